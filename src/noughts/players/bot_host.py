"""The process in which a bot runs. It answers each line of JSON with a line of JSON."""

import builtins
import contextlib
import importlib.util
import inspect
import json
import linecache
import os
import signal
import sys
import traceback
from collections.abc import Callable
from functools import lru_cache
from types import ModuleType
from typing import Any, NoReturn

from noughts.game import Player
from noughts.players.bot_dice import Dice
from noughts.processes.printout import END_MARK
from noughts.rules import Board, MalformedMoveError, read_position
from noughts.rules.grid import grid_for
from noughts.submissions.sources import misspelt_entry
from noughts.text import brief, listed, printable

MoveFunction = Callable[[Board], Any]
Reply = dict[str, Any]

MAX_FRAMES = 8  # the innermost calls that a traceback shows

_read_position = lru_cache(maxsize=1024)(read_position)  # a check asks about each several times


class NotABotError(Exception):
    """The file runs, but it is not clear how to ask it for a move."""


class _Cs50:
    """A CS50 file's `minimax`, as a move function."""

    def __init__(self, minimax: Callable[..., Any]) -> None:
        self._minimax = minimax

    def __call__(self, board: Board) -> Any:
        return self._minimax(as_lists(board))


def _imported(path: str) -> ModuleType:
    """Run the file as if it were imported from its own folder. This changes the process."""
    folder, name = os.path.split(os.path.splitext(path)[0])
    name = name.replace(".", "_")
    while name in sys.modules or importlib.util.find_spec(name):
        name += "_"  # a bot may well be called random.py
    os.chdir(folder)
    sys.path.append(folder)  # last, as a classmate's file may be called heapq.py
    sys.argv = [path]
    sys.dont_write_bytecode = True  # leave no litter among a class's submissions
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = path
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec"), vars(module))
    return module


def _move_function(module: ModuleType) -> MoveFunction:
    function: MoveFunction | None = getattr(module, "choose_move", None)
    if callable(function) and _takes_a_board(function):
        return function
    classes = {
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Player)
        if value.__module__ == module.__name__
    }
    leaves = [each for each in classes if not classes.intersection(each.__subclasses__())]
    if len(leaves) > 1:
        names = listed(sorted(each.__name__ for each in leaves))
        raise NotABotError(f"defines several Player classes, {names}; keep one")
    if leaves:
        return leaves[0]().choose_move
    if callable(minimax := getattr(module, "minimax", None)):
        return _Cs50(minimax)
    if callable(function):
        raise NotABotError("has a choose_move that cannot be called as choose_move(board)")
    if name := misspelt_entry(name for name, value in vars(module).items() if callable(value)):
        raise NotABotError(f"defines no choose_move(board); rename {name} to choose_move")
    raise NotABotError("defines no choose_move(board), Player subclass or minimax(board)")


def _takes_a_board(function: MoveFunction) -> bool:
    """Whether one argument will do. If not, it is a helper that happens to have our name."""
    try:
        with contextlib.suppress(ValueError):  # a compiled function may not tell
            inspect.signature(function, follow_wrapped=False).bind("board")
    except TypeError:
        return False
    return True


def as_lists(board: Board) -> list[list[str | None]]:
    """The board as the CS50 AI exercise has it."""
    return [[None if cell == "." else cell for cell in row] for row in str(board).split("/")]


class _Stopped(BaseException):
    """Unwinds a bot. It is no `Exception`, so the bot's own handlers let it pass."""


class Host:
    """Loads a user's file, and puts into words whatever goes wrong in it."""

    def __init__(self) -> None:
        self._folder = ""
        self._reserve = bytearray(4_000_000)  # given up so as to report a lack of memory
        self._dice = Dice()
        sys.meta_path.insert(0, self._dice)

    def take(self, module: ModuleType) -> None:
        """Be given the file, once it has run."""
        raise NotImplementedError

    def describe(self) -> Reply:
        """The reply to the request to load."""
        return {}

    def obey(self, request: dict[str, Any]) -> Reply:
        """Do any request that comes after the one to load."""
        raise NotImplementedError

    def answer(self, request: dict[str, Any]) -> Reply:
        """The reply to any request. A failure's has a "cause"."""
        try:
            try:
                _on_alarm(_ring)
                return self._dispatch(request)
            finally:
                _on_alarm(signal.SIG_IGN)
        except BaseException as error:
            if isinstance(error, MemoryError):
                self._reserve.clear()
            can_go_on = not isinstance(error, MemoryError)
            return {"cause": _cause(error), "can_go_on": can_go_on} | self._trace(error)

    def _dispatch(self, request: dict[str, Any]) -> Reply:
        if (seed := request.get("seed")) is not None:
            self._dice.seed(seed)
        if "load" not in request:
            return self.obey(request)
        self._folder = os.path.dirname(request["load"])
        self.take(_imported(request["load"]))
        self._dice.is_loading = False
        return self.describe()

    def _trace(self, error: BaseException) -> Reply:
        """The calls in the user's own files, as Python would show them, and the innermost one."""
        frames = [
            (at.f_code.co_filename, line, f", in {at.f_code.co_name}")
            for at, line in traceback.walk_tb(error.__traceback__)
        ]
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            frames.append((error.filename, error.lineno, ""))
        # Each is kept once, in its last place, as a recursion repeats them a thousand times.
        own = [each for each in dict.fromkeys(reversed(frames)) if self._is_own(each[0])]
        where, lines = None, []
        for file, line, function in reversed(own[:MAX_FRAMES]):
            name = os.path.relpath(file, self._folder)
            where = f"{name}, line {line}"
            lines += [f'File "{name}", line {line}{function}']
            lines += [f"  {code}"] if (code := linecache.getline(file, line).strip()) else []
        return {"where": where, "traceback": "\n".join(map(printable, lines))}

    def _is_own(self, file: str) -> bool:
        libraries = (os.path.dirname(os.path.dirname(__file__)), os.path.dirname(os.__file__))
        is_library = file.startswith(libraries) or "site-packages" in file
        return file.startswith(self._folder) and not is_library


class _BotHost(Host):
    def take(self, module: ModuleType) -> None:
        self._choose = _move_function(module)

    def describe(self) -> Reply:
        return {"is_cs50": isinstance(self._choose, _Cs50)}

    def obey(self, request: dict[str, Any]) -> Reply:
        board = _read_position(request["board"], k=request["k"], variant=request["variant"])
        move = self._choose(board)
        grid = grid_for(board.width, board.height, board.k)
        try:
            cell = grid.moves[grid.cell_of(move)]
            board.play(cell)
            return {"move": cell}
        except MalformedMoveError:
            cause = f"returned {brief(move)}, not a (row, column) pair of whole numbers"
            cause += "; it needs a return statement" if move is None else ""
        except ValueError as error:
            cause = f"made an illegal move: {error}"
        return {"cause": cause, "can_go_on": True}


def _cause(error: BaseException) -> str:
    if isinstance(error, _Stopped | NotABotError):
        return str(error)
    if isinstance(error, SystemExit):
        return "called sys.exit()"
    if isinstance(error, MemoryError):
        return "ran out of memory"
    if isinstance(error, SyntaxError):
        return f"does not parse: {type(error).__name__}: {error.msg}"
    message = ""
    with contextlib.suppress(Exception):
        message = printable(error)
    return f"raised {type(error).__name__}{f': {message}' if message else ''}"


def _on_alarm(handler: Callable[..., None] | signal.Handlers) -> None:
    """The clock is the parent's, which rings to learn the line of a bot that is out of time."""
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, handler)


def _ring(*_: object) -> NoReturn:
    raise _Stopped("timed out")


def _no_input(*_: object) -> NoReturn:
    raise _Stopped("called input(), but a bot has no keyboard")


def _no_debugger(*_: object, **__: object) -> NoReturn:
    raise _Stopped("called breakpoint(), but a bot has no debugger")


def serve(make_host: Callable[[], Host]) -> None:
    """Serve requests on private copies of the standard streams, so the bot can print."""
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "w") as replies:
        printout = os.dup(2)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        builtins.input = _no_input
        sys.breakpointhook = _no_debugger
        _on_alarm(signal.SIG_IGN)
        host = make_host()
        print("ready", file=replies, flush=True)
        for line in requests:
            reply = host.answer(json.loads(line))
            with contextlib.suppress(Exception):
                sys.stderr.flush()
            os.write(printout, END_MARK)
            print(json.dumps(reply), file=replies, flush=True)


def main() -> None:
    """Be a bot's process."""
    serve(_BotHost)
