"""What the text of a Python file tells about it. Nothing is run."""

import ast
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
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
_HALF_A_PLAYER = "<class>"  # a Player with no choose_move, or a choose_move in some other class
_CS50 = {"initial_state", "player", "actions", "result", "winner", "terminal", "utility", "minimax"}


class Source(NamedTuple):
    """A file, and how much it looks like a bot."""

    path: Path
    imports: frozenset[str]
    is_broken: bool = False
    is_bot: bool = False  # it has choose_move, as a function or in a Player class
    may_be_bot: bool = False  # it has that, or something that a bot's helper could have too
    has_entry: bool = False  # choose_move, even misspelt, or a minimax that takes just a board
    is_cs50: bool = False
    is_starter: bool = False  # most of its functions are still to be written
    does_something: bool = False  # it has more than definitions
    is_interactive: bool = False  # it reads the keyboard or opens a window
    knows_board: bool = False  # it is written for our `Board`


def read_source(path: Path) -> Source:
    """Look at one file."""
    data = b""
    try:
        data = path.read_bytes()
        with warnings.catch_warnings(action="ignore"):
            source = _parsed(path, ast.parse(data))
    except (SyntaxError, ValueError, RecursionError, MemoryError, OSError):
        source = _unparsed(path, decoded(data))
    text = decoded(data)
    is_interactive = bool(_INTERACTIVE.search(text))
    is_misspelt = not is_interactive and bool(misspelt_entry(_DEF.findall(text)))
    return source._replace(
        may_be_bot=source.may_be_bot or is_misspelt,
        has_entry=source.has_entry or is_misspelt,
        is_interactive=is_interactive,
        knows_board=bool(_OUR_BOARD.search(text)) and "def legal_moves" not in text,
    )


def not_helpers(sources: list[Source]) -> list[Source]:
    """The files that may be bots, less those that another of them imports."""
    likely = [source for source in sources if source.may_be_bot or source.is_broken]
    imported = {name for source in likely for name in source.imports}
    return [source for source in likely if source.path.stem not in imported] or likely


def _parsed(path: Path, tree: ast.Module) -> Source:
    names = _bound_in(tree)
    signs = names & {"choose_move", "minimax", _HALF_A_PLAYER}
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    minimax = functions.get("minimax")
    return Source(
        path,
        _neighbours(path, _imported_in(tree)),
        is_bot="choose_move" in signs,
        may_be_bot=bool(signs),
        has_entry="choose_move" in signs or bool(minimax and _takes_one(minimax.args)),
        is_cs50=_is_cs50(functions),
        is_starter=2 * sum(map(_is_stub, functions.values())) > len(functions),
        does_something=any(map(_acts, tree.body)),
    )


def _unparsed(path: Path, text: str) -> Source:
    modules = re.findall(r"\w+", " ".join(map("".join, _IMPORT.findall(text))))
    functions = _DEF.findall(text)
    return Source(
        path,
        _neighbours(path, modules),
        is_broken=True,
        has_entry="def choose_move" in text or "minimax" in functions,
        is_cs50=_is_cs50(functions),
    )


def _is_cs50(functions: Iterable[str]) -> bool:
    """Most of the assignment's functions will do, as some may be missing or misspelt."""
    found = _CS50.intersection(functions)
    return len(found) >= (4 if "initial_state" in found else 6)


def _takes_one(parameters: ast.arguments) -> bool:
    count = len(parameters.posonlyargs) + len(parameters.args)
    return count - len(parameters.defaults) <= 1 <= count


def _is_stub(function: ast.FunctionDef) -> bool:
    body = function.body[bool(ast.get_docstring(function)) :]
    return all(
        isinstance(node, ast.Pass | ast.Raise) or ast.unparse(node) == "..." for node in body
    )


def _acts(node: ast.stmt) -> bool:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return False
    return any(isinstance(each, ast.Call) for each in ast.walk(node))


def _neighbours(path: Path, modules: Iterable[str]) -> frozenset[str]:
    """Those of a file's imports that could be files or folders beside it."""
    tops = frozenset(module.partition(".")[0] for module in modules)
    return tops - sys.stdlib_module_names - {path.stem}


def _imported_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Import():
                yield from (alias.name for alias in node.names)
            case ast.ImportFrom(module=str(module)):
                yield module


def _bound_in(block: ast.AST) -> set[str]:
    """The names that a block binds, looking into `if` and `try` but not into functions."""
    names = set()
    for node in ast.iter_child_nodes(block):
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                names.add(node.name)
            case ast.ClassDef():
                is_player = any(ast.unparse(base).endswith("Player") for base in node.bases)
                chooses = "choose_move" in _bound_in(node)
                if is_player or chooses:
                    names.add("choose_move" if is_player and chooses else _HALF_A_PLAYER)
            case ast.Name(ctx=ast.Store()):
                names.add(node.id)
            case ast.alias() if (node.asname or node.name) == "choose_move":
                names.add("choose_move")  # but importing minimax, as a CS50 runner may, is no sign
            case ast.stmt() | ast.excepthandler():
                names |= _bound_in(node)
    return names


def misspelt_entry(functions: Iterable[str]) -> str | None:
    """The function that is `choose_move` but for its capitals, or one letter more or less.

    >>> misspelt_entry(["score", "chooseMove"]), misspelt_entry(["choose_mode", "ai_choose_move"])
    ('chooseMove', None)
    """
    from difflib import get_close_matches

    names = {name.lower(): name for name in functions}
    return next((names[each] for each in get_close_matches("choose_move", names, 1, 0.92)), None)
