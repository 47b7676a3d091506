"""What the text of a Python file tells about it. Nothing is run."""

import ast
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from noughts.text import decoded

# For a file that does not parse, as what it imports matters too.
_IMPORT = re.compile(r"^[ \t]*(?:from +(\w+)[\w.]* +import\b|import +([\w., \t]+))", re.MULTILINE)
_DEF = re.compile(r"^def +(\w+)", re.MULTILINE)
_INTERACTIVE = re.compile(
    r"^[^#\n]*(?:\b(?:raw_)?input *\(|\bstdin\b|\b(?:import|from) +(?:tkinter|pygame|curses)\b)",
    re.MULTILINE,
)
_OUR_BOARD = re.compile(r"\b(?:import|from) +noughts\b|\.legal_moves\(")
_PARTIAL_PLAYER = "<class>"  # stands for a Player with no choose_move, or the other way round
_CS50_FUNCTIONS = {
    "initial_state",
    "player",
    "actions",
    "result",
    "winner",
    "terminal",
    "utility",
    "minimax",
}


class Source(NamedTuple):
    """A Python file, and how much it looks like a bot."""

    path: Path
    imports: frozenset[str]
    is_broken: bool = False
    is_bot: bool = False  # it has choose_move, as a function or in a Player class
    may_be_bot: bool = False  # it has that, or something that a bot's helper could have too
    has_move_function: bool = False  # choose_move, even misspelt, or a minimax(board)
    is_cs50: bool = False
    is_starter: bool = False  # most of its functions are still to be written
    runs_code: bool = False  # it has more than definitions
    is_interactive: bool = False  # it reads the keyboard or opens a window
    uses_our_board: bool = False  # it is written for our `Board`


def read_source(path: Path) -> Source:
    """Find what kind of program a Python file is, even if it does not parse."""
    data = b""
    try:
        data = path.read_bytes()
        with warnings.catch_warnings(action="ignore"):
            source = _source_from_tree(path, ast.parse(data))
    except (SyntaxError, ValueError, RecursionError, MemoryError, OSError):
        source = _source_from_text(path, decoded(data))
    text = decoded(data)
    is_interactive = bool(_INTERACTIVE.search(text))
    is_misspelt = not is_interactive and bool(misspelt_choose_move(_DEF.findall(text)))
    return source._replace(
        may_be_bot=source.may_be_bot or is_misspelt,
        has_move_function=source.has_move_function or is_misspelt,
        is_interactive=is_interactive,
        uses_our_board=bool(_OUR_BOARD.search(text)) and "def legal_moves" not in text,
    )


def main_sources(sources: list[Source]) -> list[Source]:
    """The files that may be bots, less those that another of them imports."""
    likely = [source for source in sources if source.may_be_bot or source.is_broken]
    imported = {name for source in likely for name in source.imports}
    return [source for source in likely if source.path.stem not in imported] or likely


def _source_from_tree(path: Path, tree: ast.Module) -> Source:
    names = _names_bound_in(tree)
    signs = names & {"choose_move", "minimax", _PARTIAL_PLAYER}
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    minimax = functions.get("minimax")
    return Source(
        path,
        _local_imports(path, _modules_imported_in(tree)),
        is_bot="choose_move" in signs,
        may_be_bot=bool(signs),
        has_move_function="choose_move" in signs
        or bool(minimax and _takes_one_argument(minimax.args)),
        is_cs50=_is_cs50(functions),
        is_starter=2 * sum(map(_is_stub, functions.values())) > len(functions),
        runs_code=any(map(_calls_something, tree.body)),
    )


def _source_from_text(path: Path, text: str) -> Source:
    """What regular expressions can tell about a file that does not parse."""
    modules = []
    for after_from, after_import in _IMPORT.findall(text):
        modules += re.findall(r"\w+", after_from or after_import)
    functions = _DEF.findall(text)
    return Source(
        path,
        _local_imports(path, modules),
        is_broken=True,
        has_move_function="def choose_move" in text or "minimax" in functions,
        is_cs50=_is_cs50(functions),
    )


def _is_cs50(functions: Iterable[str]) -> bool:
    """Whether these are most of the CS50 assignment's functions. A few may be missing."""
    found = _CS50_FUNCTIONS.intersection(functions)
    return len(found) >= (4 if "initial_state" in found else 6)


def _takes_one_argument(parameters: ast.arguments) -> bool:
    count = len(parameters.posonlyargs) + len(parameters.args)
    required = count - len(parameters.defaults)
    return required <= 1 <= count


def _is_stub(function: ast.FunctionDef) -> bool:
    """Whether a function is still to be written: its body only passes or raises."""
    body = function.body[1:] if ast.get_docstring(function) else function.body
    return all(
        isinstance(node, ast.Pass | ast.Raise) or ast.unparse(node) == "..." for node in body
    )


def _calls_something(node: ast.stmt) -> bool:
    """Whether a top-level statement calls anything when the file is run."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return False
    return any(isinstance(each, ast.Call) for each in ast.walk(node))


def _local_imports(path: Path, modules: Iterable[str]) -> frozenset[str]:
    """Those of a file's imports that could be files or folders beside it."""
    tops = frozenset(module.partition(".")[0] for module in modules)
    return tops - sys.stdlib_module_names - {path.stem}


def _modules_imported_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Import():
                yield from (alias.name for alias in node.names)
            case ast.ImportFrom(module=str(module)):
                yield module


def _names_bound_in(block: ast.AST) -> set[str]:
    """The names that a block binds, looking into `if` and `try` but not into functions."""
    names = set()
    for node in ast.iter_child_nodes(block):
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                names.add(node.name)
            case ast.ClassDef():
                is_player = any(ast.unparse(base).endswith("Player") for base in node.bases)
                chooses = "choose_move" in _names_bound_in(node)
                if is_player or chooses:
                    names.add("choose_move" if is_player and chooses else _PARTIAL_PLAYER)
            case ast.Name(ctx=ast.Store()):
                names.add(node.id)
            case ast.alias() if (node.asname or node.name) == "choose_move":
                names.add("choose_move")  # but importing minimax, as a CS50 runner may, is no sign
            case ast.stmt() | ast.excepthandler():
                names |= _names_bound_in(node)
    return names


def misspelt_choose_move(functions: Iterable[str]) -> str | None:
    """The function that is `choose_move` but for its capitals, or one letter more or less.

    >>> misspelt_choose_move(["score", "chooseMove"])
    'chooseMove'
    >>> print(misspelt_choose_move(["choose_mode", "ai_choose_move"]))
    None
    """
    names = {name.lower(): name for name in functions}
    matches = get_close_matches("choose_move", names, n=1, cutoff=0.92)
    return names[matches[0]] if matches else None
