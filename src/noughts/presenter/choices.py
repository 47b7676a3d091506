"""The lists to choose from: boards, players and thinking times."""

import re
from functools import lru_cache

from noughts.game import HUMAN
from noughts.players.specs import BUILT_IN, short_name
from noughts.presenter.view import Option
from noughts.rules import Board, InvalidBoardError, empty_board
from noughts.rules.grid import MAX_SIDE, MIN_SIDE
from noughts.rules.variants import STANDARD, VARIANTS

# Each variant's usual board comes first. The standard one has a title of its own.
BOARD_TITLES = {empty_board(variant=name): name.capitalize() for name in VARIANTS} | {
    Board(): "3×3, classic",
    Board(6, k=4): "6×6, 4 in a row",
    Board(15): "15×15, gomoku",
}
PLAYERS = tuple(Option(spec, spec.capitalize()) for spec in BUILT_IN)
OPPONENTS = (*(each for each in PLAYERS if each.value != HUMAN), Option(HUMAN, "Two people"))
THINKING_SECONDS = (0.0, 0.01, 0.1, 1.0)  # the steps from `medium` up to the whole of `hard`


def board_title(board: Board) -> str:
    """A board's size and k in words, or the name that it is known by."""
    return BOARD_TITLES.get(board.emptied(), f"{board.width}×{board.height}, {board.k} in a row")


def short_board_title(board: Board) -> str:
    """A board's size, or its variant's name."""
    return f"{board.width}×{board.height}" if board.is_plain_grid else board_title(board)


def board_value(board: Board) -> str:
    """A board's variant, width, height and k, as the value of an option."""
    return f"{board.variant} {board.width} {board.height} {board.k}"


def board_from(value: str) -> Board:
    """The empty board that a `board_value` describes.

    >>> board_from("standard 7 6 4") == Board(7, 6, k=4)
    True
    """
    if not (found := re.fullmatch(r"(\w+) (\d{1,9}) (\d{1,9}) (\d{1,9})", value)):
        raise InvalidBoardError("A board needs whole numbers for its columns, rows and line.")
    width, height, k = map(int, found.groups()[1:])
    if not all(MIN_SIDE <= side <= MAX_SIDE for side in (width, height)):
        raise InvalidBoardError(f"A board has from {MIN_SIDE} to {MAX_SIDE} columns and rows.")
    if k < MIN_SIDE:
        raise InvalidBoardError(f"It takes at least {MIN_SIDE} in a row to win.")
    if k > max(width, height):
        raise InvalidBoardError(f"{k} in a row does not fit on a {width}×{height} board.")
    return empty_board((width, height), k=k, variant=found[1])


def custom_board(value: str) -> Board:
    """The empty standard board with the columns, rows and line of a text such as "7 6 4"."""
    return board_from(f"{STANDARD} {value}")


@lru_cache(maxsize=32)
def board_options(empty: Board) -> tuple[Option, ...]:
    """The usual boards, and the present one if it is none of them."""
    boards = dict.fromkeys([*BOARD_TITLES, empty])
    return tuple(Option(board_value(board), board_title(board)) for board in boards)


def player_options(guests: tuple[str, ...]) -> tuple[Option, ...]:
    """A person and the levels, and then the named people and programs that have had a seat."""
    return (*PLAYERS, *(Option(spec, short_name(spec)) for spec in guests))


def thinking_options(present: float) -> tuple[Option, ...]:
    """The usual times for `hard`, and the present one if it is none of them."""
    return tuple(
        Option(str(seconds), f"Hard thinks {seconds:g} s" if seconds else "Hard plays at once")
        for seconds in dict.fromkeys([*THINKING_SECONDS, float(present)])
    )
