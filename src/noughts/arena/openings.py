"""The positions that the games of a match or a tournament start from: random, or from a list."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from numbers import Integral
from random import Random

from noughts.arena.options import checked_count, event_seed
from noughts.rules import (
    Board,
    InvalidBoardError,
    InvalidOptionError,
    Move,
    NoughtsError,
    read_position,
    refuse_if_over,
)
from noughts.rules.board import Warn, ignore_note
from noughts.rules.variants import rules_of
from noughts.text import brief, counted, decoded, printable

MAX_OPENINGS = 1000
MAX_FILE_BYTES = 1_000_000
OPENING_LENGTHS = (2, 3, 4)  # moves in a random opening
CENTRAL_CELLS = 25  # its marks are among these, so that on a large board they are close
MAX_FAILED_ATTEMPTS = 5000  # in a row, that give no new opening

Openings = int | str | os.PathLike[str] | Iterable[Board | str] | None


def starting_positions(
    openings: Openings, board: Board, seed: int | None, warn: Warn = ignore_note
) -> tuple[Board, ...]:
    """The openings that a number, a file or a list stands for, on a board like `board`.

    `warn` is told of anything that had to be assumed in reading one.
    """
    if openings is None:
        return ()
    if isinstance(openings, int | Integral):
        count = checked_count("openings", openings, MAX_OPENINGS)
        return _random_openings(count, board, Random(event_seed(seed)))
    if isinstance(openings, str | os.PathLike):
        if board != board.emptied():
            raise InvalidOptionError(
                "Give a file of openings or a position to start from, not both."
            )
        found = [
            _checked_opening(line, board, place, warn) for place, line in _lines_of_file(openings)
        ]
    elif isinstance(openings, Iterable):
        found = [
            _checked_opening(each, board, f"Opening {n}", warn)
            for n, each in enumerate(openings, 1)
        ]
    else:
        raise InvalidOptionError(f"openings is a number, a file or a list, not {brief(openings)}.")
    checked_count("The number of openings", len(found), MAX_OPENINGS)
    return tuple(found)


def _random_openings(count: int, board: Board, random: Random) -> tuple[Board, ...]:
    """Different unfinished positions, each a few random moves on from `board`."""
    row, col = (board.height - 1) / 2, (board.width - 1) / 2
    cells = sorted(board.legal_moves(), key=lambda m: (m.row - row) ** 2 + (m.col - col) ** 2)
    found: dict[Board, None] = {}  # a set that keeps its order
    failed_attempts = 0
    while len(found) < count:
        opening = _after_random_moves(board, cells[:CENTRAL_CELLS], random)
        if opening in found or opening.is_over():
            failed_attempts += 1
        else:
            found[opening] = None
            failed_attempts = 0
        if failed_attempts > MAX_FAILED_ATTEMPTS:
            raise InvalidOptionError(
                f"Only {counted(len(found), 'opening')} could be found from {board}, not {count:,}."
            )
    return tuple(found)


def _after_random_moves(board: Board, cells: Sequence[Move], random: Random) -> Board:
    """The board after a few random moves: in `cells`, or wherever a variant's rules allow."""
    marks = random.choice(OPENING_LENGTHS)
    if board.is_plain_grid:
        for move in random.sample(cells, min(marks, len(cells))):
            board = board if board.is_over() else board.play(move)
    else:
        for _ in range(marks):
            board = board if board.is_over() else board.play(random.choice(board.legal_moves()))
    return board


def _lines_of_file(path: str | os.PathLike[str]) -> list[tuple[str, str]]:
    """The place in words, and the text, of each line that is neither blank nor a comment."""
    name = printable(os.fspath(path))
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InvalidOptionError(f"Cannot read the openings in {name}: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise InvalidOptionError(f"{name} is too large for a list of openings.")
    lines = [line.partition("#")[0].strip() for line in decoded(data).splitlines()]
    return [(f"{name}, line {number}", line) for number, line in enumerate(lines, 1) if line]


def _checked_opening(opening: Board | str, like: Board, place: str, warn: Warn) -> Board:
    """An unfinished position with the rules of `like`. An error starts with `place`."""
    try:
        board = opening
        if not isinstance(board, Board):
            board = _read_opening(board, like, lambda note: warn(f"{place}: {note}"))
        if board.emptied() != like.emptied():
            raise InvalidBoardError(f"It is {rules_of(board)}, but the games are {rules_of(like)}.")
        refuse_if_over(board)
    except NoughtsError as error:
        raise InvalidBoardError(f"{place}: {error}") from None
    return board


def _read_opening(text: str, like: Board, warn: Warn) -> Board:
    """A position read by the rules of `like`, unless the text itself names another variant."""
    try:
        return read_position(
            text, (like.width, like.height), k=like.k, variant=like.variant, warn=warn
        )
    except InvalidBoardError:
        with suppress(NoughtsError):
            if not (board := read_position(text)).is_plain_grid:
                return board
        raise
