"""The positions that an event's games start from: drawn by a seed, or listed in a file."""

import os
from collections.abc import Iterable, Sequence
from numbers import Integral
from random import Random

from noughts.arena.options import event_seed, whole_number
from noughts.rules import (
    Board,
    InvalidBoardError,
    InvalidOptionError,
    Move,
    NoughtsError,
    read_position,
    refuse_if_over,
)
from noughts.rules.variants import rules_of
from noughts.text import brief, counted, decoded, printable

MAX_OPENINGS = 1000
MAX_BYTES = 1_000_000
MARKS = (2, 3, 4)  # in a drawn opening
CELLS = 25  # nearest the centre, so that on a large board its marks bear on each other
PATIENCE = 5000  # draws in a row that give nothing new

Openings = int | str | os.PathLike[str] | Iterable[Board | str] | None


def starting_positions(openings: Openings, board: Board, seed: int | None) -> tuple[Board, ...]:
    """The openings that a number, a file or a list stands for, on a board like `board`."""
    if openings is None:
        return ()
    if isinstance(openings, int | Integral):
        count = whole_number("openings", openings, MAX_OPENINGS)
        return _drawn(count, board, Random(event_seed(seed)))
    if isinstance(openings, str | os.PathLike):
        if board != board.emptied():
            raise InvalidOptionError(
                "Give a file of openings or a position to start from, not both."
            )
        found = [_checked(line, board, place) for place, line in _lines(openings)]
    elif isinstance(openings, Iterable):
        found = [_checked(each, board, f"Opening {n}") for n, each in enumerate(openings, 1)]
    else:
        raise InvalidOptionError(f"openings is a number, a file or a list, not {brief(openings)}.")
    whole_number("The number of openings", len(found), MAX_OPENINGS)
    return tuple(found)


def _drawn(count: int, board: Board, random: Random) -> tuple[Board, ...]:
    """Different unfinished positions, each a few random moves on from `board`."""
    row, col = (board.height - 1) / 2, (board.width - 1) / 2
    cells = sorted(board.legal_moves(), key=lambda m: (m.row - row) ** 2 + (m.col - col) ** 2)
    found: dict[Board, None] = {}
    misses = 0
    while len(found) < count:
        opening = _moved_on(board, cells[:CELLS], random)
        if opening not in found and not opening.is_over():
            found[opening], misses = None, 0
        elif (misses := misses + 1) > PATIENCE:
            raise InvalidOptionError(
                f"Only {counted(len(found), 'opening')} could be found from {board}, not {count:,}."
            )
    return tuple(found)


def _moved_on(board: Board, cells: Sequence[Move], random: Random) -> Board:
    """A few moves later: in some of these cells, or wherever a variant's rules send the players."""
    marks = random.choice(MARKS)
    if board.is_plain_grid:
        for move in random.sample(cells, min(marks, len(cells))):
            board = board if board.is_over() else board.play(move)
    else:
        for _ in range(marks):
            board = board if board.is_over() else board.play(random.choice(board.legal_moves()))
    return board


def _lines(path: str | os.PathLike[str]) -> list[tuple[str, str]]:
    """Each line that is neither blank nor a comment, after its place in words."""
    name = printable(os.fspath(path))
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InvalidOptionError(f"Cannot read the openings in {name}: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise InvalidOptionError(f"{name} is too large for a list of openings.")
    lines = enumerate((line.partition("#")[0].strip() for line in decoded(data).splitlines()), 1)
    return [(f"{name}, line {number}", line) for number, line in lines if line]


def _checked(opening: Board | str, like: Board, place: str) -> Board:
    try:
        board = opening
        if isinstance(board, str) and "@" in board:
            board = read_position(board)
        elif not isinstance(board, Board):
            board = read_position(board, (like.width, like.height), k=like.k, variant=like.variant)
        if board.emptied() != like.emptied():
            raise InvalidBoardError(f"It is {rules_of(board)}, but the games are {rules_of(like)}.")
        refuse_if_over(board)
    except NoughtsError as error:
        raise InvalidBoardError(f"{place}: {error}") from None
    return board
