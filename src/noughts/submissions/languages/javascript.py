"""JavaScript, which is run by Node."""

import json
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from noughts.submissions.languages.braces import read_outline
from noughts.submissions.languages.language import (
    ANOTHER_SYSTEM,
    NEEDS_A_LIBRARY,
    STUBS,
    Feature,
    Language,
)
from noughts.submissions.languages.outline import Outline
from noughts.submissions.languages.project import Launch, Project, write_file
from noughts.submissions.languages.tools import Version, find_tool, version_of

_BROWSER = r"ReferenceError: (document|window|prompt|alert|confirm|localStorage|\$) is not defined"
_THEN_SYNTAX_ERROR = r".*\n[ \t^]*\n+SyntaxError"

_FUNCTION = r"(?:async\s*)?(?:function\b|(?:\([^()]*\)|\w+)\s*=>)"
# A method, or a name that is given a function. Semicolons are optional, so only the end counts.
_METHOD_HEAD = (
    r"(?<![\w.])(?!(?:if|for|while|switch|catch|function)\b)"
    rf"(?P<name>\w+)\s*(?:\(\)$|=\s*{_FUNCTION})"
)
_HIDDEN_METHODS = r"\bprototype\b(?!\.)|\bObject\.(assign|define\w+)\(\s*this\b"


def _new_functions(release: str, names: str) -> Feature:
    pattern = rf"\b({names})(\(\.\.\.\))? is not (a function|defined)|export named '({names})'"
    return Feature(release, "a newer function", pattern)


class JavaScript(Language):
    """A copy is run, with stubs for the packages that students use to ask and to colour."""

    name = "JavaScript"
    suffixes = (".js", ".mjs", ".cjs")
    tools = r"node(js)?|npm|deno|bun"
    comments_and_strings = (
        r"""//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?s:\\.|[^`\\])*`"""
        r"|(?:(?<=[(=,!])|(?<=[(=,:&|] )|(?<=return ))/(?:\\.|[^/\\\n])+/"  # a regular expression
    )
    crash_pattern = r"^\w*Error\b.*\n(.*\n)*? +at .*:\d+:\d+|^Node\.js v\d"
    features = (  # as they look in a crash
        Feature("24", "`using`", rf"\busing \w+ *={_THEN_SYNTAX_ERROR}"),
        Feature("23", "`require` of an ES module", r"\bERR_REQUIRE_ESM\b"),
        Feature("22", "`import … with`", rf"\bimport .* with *\{{{_THEN_SYNTAX_ERROR}"),
        _new_functions("22", "groupBy|withResolvers|fromAsync|styleText|union|intersection"),
        _new_functions(
            "22",
            r"difference|isSubsetOf|isSupersetOf|Iterator|(keys|values|entries)\(\.\.\.\)\.\w+",
        ),
        _new_functions("20", "toSorted|toReversed|toSpliced|with"),
        _new_functions("18", "findLast|findLastIndex|structuredClone|at|hasOwn|replaceAll"),
        Feature("18", "`readline/promises`", r"\b(module|MODULE)\b.*\b(readline|timers)/promises"),
        Feature(
            "16",
            "a newer operator",
            rf"(\?\.|\?\?|\|\|=|&&=|#\w+\(|['\"]node:){_THEN_SYNTAX_ERROR}",
        ),
    )

    def uses(self, source: str) -> set[str]:
        paths = re.findall(r"""\b(?:require|import|from)\s*\(?\s*["'`](\..+?)["'`]""", source)
        return {Path(part).stem for path in paths for part in path.split("/")}

    def outline(self, source: str) -> Outline:
        # `const Board = class {` is read as `class Board {`.
        code = re.sub(
            r"\b(\w+)\s*=\s*class\b(?:\s+(?!extends)\w+)?", r"class \1", self.code(source)
        )
        outline = read_outline(code, _METHOD_HEAD)
        for name, method in re.findall(rf"\b(\w+)\.prototype\.(\w+)\s*=\s*{_FUNCTION}", code):
            outline.classes[name].methods.add(method)
        # Any function or object may serve as a class, and be given its methods in many ways.
        holders = re.findall(r"\b(?:function|const|let|var|as|import)\s+([A-Z]\w*)", code)
        members = re.findall(r"\.(\w+)\s*=(?!=)", code)
        fields = re.findall(r"^\s*(?:static\s+)?(\w+)\s*=(?!=)", code, re.M)
        outline.unsure_names.update(holders, members, fields)
        outline.has_hidden_methods = bool(re.search(_HIDDEN_METHODS, code))
        return outline

    def version(self) -> Version:
        return version_of("node")

    def build(self, project: Project, main: Path) -> Launch:
        node, copy = find_tool("node"), project.scratch / "project"
        shutil.copytree(project.folder, copy)
        shutil.copytree(STUBS / "javascript" / "packages", project.scratch / "node_modules")
        start = copy / main.relative_to(project.folder)
        # Only since version 22 does Node see for itself that a file is an ES module.
        is_module = re.search(r"^(import|export)\b[^(]", self.code(project.sources[main]), re.M)
        if is_module and main.suffix == ".js":
            for folder in (copy, start.parent):
                write_file(folder / "package.json", json.dumps({"type": "module"}))
        return Launch([node, str(start)], copy)

    def environment(self, *, by_hand: bool = False) -> Mapping[str, str]:
        packages = str(STUBS / "javascript" / "packages")
        if by_hand:
            return {"NODE_PATH": packages}
        stub = (STUBS / "javascript" / "skip_pauses.cjs").as_posix()
        return {
            "NODE_OPTIONS": f'--no-warnings --require="{stub}"',
            "NODE_PATH": packages,
            "NODE_EXTRA_CA_CERTS": "",  # reading certificates would double the time of each start
        }

    def explain_crash(self, output: str) -> str | None:
        if not re.search(self.crash_pattern, output, re.M):
            return None
        if re.search(_BROWSER, output):
            return f"It is written for a browser, and not for {self.version()}. Try it by hand."
        if re.search(r"Command failed: (cls|pause|chcp)\b|\bENXIO\b", output):
            return self.explain(ANOTHER_SYSTEM)
        if note := self.explain_new_feature(output):
            return note
        if re.search(r"MODULE_NOT_FOUND|\bStubError\b|node_modules|\bCommonJS module", output):
            return self.explain(NEEDS_A_LIBRARY)
        return None
