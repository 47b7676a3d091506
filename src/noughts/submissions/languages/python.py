"""Python, which is run by the same interpreter as Noughts."""

import ast
import importlib
import platform
import re
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from noughts.submissions.languages.language import ANOTHER_SYSTEM, STUBS, Feature, Language
from noughts.submissions.languages.outline import ClassOutline, Outline, UnreadableSourceError
from noughts.submissions.languages.project import Launch, Project
from noughts.submissions.languages.tools import Version

_IMPORT = re.compile(r"^[ \t]*(?:from +([\w.]+) +import\b|import)([\w., \t]*)", re.M)
_THEN_SYNTAX_ERROR = r".*\n(?:[ ^~]*\n)?SyntaxError: "
_OTHER_SYSTEM = (
    r"getlogin\(.*\n(?:[ ^~]*\n)?\w+Error: \[|\bWinError\b|name 'WindowsError' is not"
    r"|CalledProcessError: Command\W+(?i:cls|clear|cmd|pause|color|title|mode|chcp)\b"
    r"|(?:No such file or directory|KeyError): '(?:cls|cmd|USER\w*|\w*APPDATA|HOME)'"
    r"|No module named '_?(?:msvcrt|winsound|winreg|termios|curses|fcntl|readline|pwd)'"
    r"|unsupported locale setting"
)
# Where Python says that its own library lacks a name: the module, and then that name.
_MISSING_NAME = (
    r"AttributeError: module '(?P<module>[\w.]+)' has no attribute '(?P<name>\w+)'",
    r"ImportError: cannot import name '(?P<name>\w+)' from '(?P<module>[\w.]+)'",
)
_MAY_BE_A_FUNCTION = (ast.Lambda, ast.Name, ast.Attribute, ast.Call)  # as the value in `a = b`
TYPO_SIMILARITY = 0.9  # from 0 to 1: a missing name that is so like a real one is a slip


class Python(Language):
    """Nothing is built, so all that is wrong with the source shows as a crash."""

    name = "Python"
    suffixes = (".py",)
    tools = r"python[\d.]*|pypy[\d.]*|py"
    comments_and_strings = (
        r'"""(?s:.*?)"""|'
        r"'''(?s:.*?)'''|"
        r"""#.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
    )
    window_pattern = (
        r"\b(C?Tk|set_mode|QApplication|Turtle|GraphWin|wx\.App)\s*\(|\(\s*(\w+\.)?C?Tk\s*\)\s*:"
        r"|\b(import|from) +(kivy|arcade|pyglet|pgzrun|PySimpleGUI)\b|\bturtle\.\w+\(|\bmainloop\("
    )
    library_classes = r"object|ABC|Protocol|Generic|\w*Enum|NamedTuple|list|dict|C?Tk|Frame|Canvas"
    features = (  # as they look in a traceback
        Feature("3.12", "a `type` statement", rf"^\s*type \w+(\[.*\])? *={_THEN_SYNTAX_ERROR}"),
        Feature("3.12", "type parameters", rf"\b(def|class) \w+ *\[{_THEN_SYNTAX_ERROR}"),
        Feature(
            "3.12",
            "quotes, a backslash or a line break inside an f-string's braces",
            rf"\{{.*[\"'].*\}}{_THEN_SYNTAX_ERROR}f-string|^SyntaxError: f-string.*cannot include"
            rf"|\bf[\"'].*\{{[^}}\"'\n]*${_THEN_SYNTAX_ERROR}unterminated",
        ),
        Feature("3.12", "`int.is_integer`", r"'int' object has no attribute 'is_integer\b"),
        Feature("3.12", "`Path.walk`", r"Path' object has no attribute 'walk\b"),
        Feature("3.13", "defaults for type parameters", rf"\w\[\w+ *={_THEN_SYNTAX_ERROR}invalid"),
        Feature("3.13", "`count=` in `str.replace`", r"str\.replace\(\) takes no keyword"),
        Feature("3.14", "`strict=` in `map`", r"\bmap\(\) takes no keyword"),
        Feature("3.14", "a t-string", rf"(?<![\w\"'\\])t[\"'].*\{{{_THEN_SYNTAX_ERROR}"),
        Feature("3.14", "`except` without brackets", r"\bmultiple exception types must be"),
    )

    def uses(self, source: str) -> set[str]:
        return set(re.findall(r"\w+", " ".join(map(" ".join, _IMPORT.findall(source)))))

    def outline(self, source: str) -> Outline:
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(source)
        except (SyntaxError, ValueError, MemoryError) as error:
            raise UnreadableSourceError from error
        outline = Outline(functions={each.name for each in _functions_in(tree)})
        for node in ast.walk(tree):
            match node:
                case ast.ClassDef():
                    _read_class(node, outline.classes[node.name])
                case ast.Assign(value=value) if isinstance(value, _MAY_BE_A_FUNCTION):
                    outline.unsure_names |= set(map(_last_name, node.targets))
                case ast.alias():
                    outline.unsure_names.add(node.asname or node.name)
                case ast.Name(id="setattr") | ast.FunctionDef(name="__getattr__"):
                    outline.has_hidden_methods = True
        return outline

    def version(self) -> Version:
        return Version("Python", platform.python_version())

    def build(self, project: Project, main: Path) -> Launch:
        if re.search(r"^from \.", project.sources[main], re.M):  # it is part of a package
            module = f"{main.parent.name}.{main.stem}"
            return Launch([sys.executable, "-m", module], main.parent.parent)
        return Launch([sys.executable, str(main)], main.parent)

    def environment(self, *, by_hand: bool = False) -> Mapping[str, str]:
        return {
            "PYTHONPATH": str(STUBS / "python"),
            "PYTHONUTF8": "1",
            "PYTHONUNBUFFERED": "1",
            "NOUGHTS_BY_HAND": "1" if by_hand else "",
        }

    def explain_crash(self, output: str) -> str | None:
        if re.search(r"parentheses in call to 'print'|'raw_input' is not", output):
            return (
                f"It is written for Python 2, and this computer has {self.version()}. "
                'Grade it with --run "python2 {}".'
            )
        if re.search(_OTHER_SYSTEM, output) or re.search(r"'ctypes'.*'(win|Win|ole)", output):
            return self.explain(ANOTHER_SYSTEM)
        if _fails_in_an_annotation(output):
            return self.explain_if_too_new("a name in an annotation before it is defined", "3.14")
        if name := _name_missing_from_library(output):
            return self.explain_unknown_name(name)
        return self.explain_new_feature(output)


def _functions_in(block: ast.AST) -> Iterator[ast.FunctionDef | ast.AsyncFunctionDef]:
    """The functions of a file or a class, also under an `if`, but not those inside others."""
    for node in ast.iter_child_nodes(block):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            yield node
        elif not isinstance(node, ast.ClassDef | ast.expr):
            yield from _functions_in(node)


def _read_class(node: ast.ClassDef, outline: ClassOutline) -> None:
    """Add a class's parents and methods to its outline."""
    outline.parents |= set(map(_last_name, node.bases))
    for function in _functions_in(node):
        is_abstract = "abstractmethod" in map(_last_name, function.decorator_list)
        (outline.abstract_methods if is_abstract else outline.methods).add(function.name)


def _last_name(node: ast.expr) -> str:
    """The name that an expression ends with: `Frame` for `tk.Frame`, and `list` for `list[int]`."""
    return ast.unparse(node).partition("[")[0].rpartition(".")[2]


def _name_missing_from_library(output: str) -> str | None:
    """The name that a traceback says the standard library lacks, unless it is just misspelt."""
    for pattern in _MISSING_NAME:
        found = re.search(pattern, output)
        if not found or found["module"].partition(".")[0] not in sys.stdlib_module_names:
            continue
        names = [each.lower() for each in _names_in(found["module"])]
        if not get_close_matches(found["name"].lower(), names, cutoff=TYPO_SIMILARITY):
            return f"{found['module']}.{found['name']}"
    return None


def _names_in(module: str) -> list[str]:
    """What a module of the standard library defines, if games use it. Others may act on import."""
    is_safe = module in sys.modules or module in ("random", "copy", "math", "string", "time")
    return dir(importlib.import_module(module)) if is_safe else []


def _fails_in_an_annotation(output: str) -> bool:
    """Whether a traceback ends with a name that is not defined, and that is only an annotation."""
    found = re.search(r"^(.*\w.*)\n(?:[ ^~]*\n)?NameError: name '(\w+)'", output, re.M)
    if not found:
        return False
    line, name = found[1].strip(), found[2]
    # The line may be a whole statement, or the start, the middle or the end of a function's head.
    for form in ("{}", "{} pass", "{}): pass", "def f({}): pass", "def f({} pass"):
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(form.format(line))))
            parts = [getattr(n, field, None) for n in nodes for field in ("annotation", "returns")]
            inside = [node for part in parts if part for node in ast.walk(part)]
            return any(isinstance(node, ast.Name) and node.id == name for node in inside)
    return False
