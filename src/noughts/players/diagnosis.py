"""Turning an error in a user's Python, or a wrong answer from it, into a `Failure`."""

import contextlib
import linecache
import os
import traceback
from collections.abc import Callable
from typing import NamedTuple

from noughts.players.failures import Failure, FailureError, FailureKind
from noughts.rules import Board, MalformedMoveError, Move
from noughts.rules.grid import grid_for
from noughts.text import brief, printable

MAX_FRAMES = 8  # the innermost calls that a traceback shows


class _Frame(NamedTuple):
    """One call in a traceback."""

    file: str
    line: int
    function: str = ""  # a syntax error is in none


def checked_move(board: Board, answer: object) -> Move:
    """A bot's answer as a `Move`. Anything but a legal move raises `FailureError`."""
    grid = grid_for(board.width, board.height, board.k)
    try:
        move = grid.moves[grid.cell_of(answer)]
        board.play(move)
    except MalformedMoveError:
        kind = FailureKind.RETURNED_NONE if answer is None else FailureKind.RETURNED_NO_MOVE
        raise FailureError(Failure(kind, brief(answer))) from None
    except ValueError as error:
        raise FailureError(Failure(FailureKind.ILLEGAL_MOVE, str(error))) from None
    return move


def failure_of(error: BaseException) -> Failure:
    """The failure that an exception from a user's code stands for."""
    if isinstance(error, FailureError):
        return error.failure
    if isinstance(error, SystemExit):
        return Failure(FailureKind.CALLED_EXIT)
    if isinstance(error, MemoryError):
        return Failure(FailureKind.OUT_OF_MEMORY)
    if isinstance(error, SyntaxError):
        return Failure(FailureKind.DOES_NOT_PARSE, str(error.msg), type(error).__name__)
    message = ""
    with contextlib.suppress(Exception):  # the user's own __str__ may fail too
        message = printable(error)
    return Failure(FailureKind.RAISED, message, type(error).__name__)


def with_traceback(
    failure: Failure, error: BaseException, shown_name: Callable[[str], str | None]
) -> Failure:
    """Add to a failure the calls in the user's own files, as Python would show them.

    `shown_name` gives the name to show for a file's path, or None to leave its calls out.
    """
    frames = [
        frame
        for frame in _frames_of(error)
        if not _is_library(frame.file) and shown_name(frame.file)
    ]
    where = None
    lines = []
    for file, line, function in frames[-MAX_FRAMES:]:
        name = shown_name(file)
        where = f"{name}, line {line}"
        lines.append(f'File "{name}", line {line}' + (f", in {function}" if function else ""))
        if code := linecache.getline(file, line).strip():
            lines.append(f"  {code}")
    return failure._replace(where=where, traceback="\n".join(map(printable, lines)))


def _is_library(file: str) -> bool:
    our_package = os.path.dirname(os.path.dirname(__file__))
    standard_library = os.path.dirname(os.__file__)
    return file.startswith((our_package, standard_library, "<frozen ")) or "site-packages" in file


def _frames_of(error: BaseException) -> list[_Frame]:
    """The calls that led to an error, outermost first."""
    frames = [
        _Frame(frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        frames.append(_Frame(error.filename, error.lineno))
    # Each is kept once, in its last place, as a recursion repeats them a thousand times.
    innermost_first = dict.fromkeys(reversed(frames))
    return list(reversed(innermost_first))
