"""The rules: marks, moves, the immutable board, and their forms as text. No input or output."""

from noughts.rules.board import (
    Board,
    check_board,
    compact,
    refuse_if_over,
    small_board_at,
    winning_moves,
)
from noughts.rules.errors import (
    IllegalMoveError,
    InvalidBoardError,
    InvalidOptionError,
    MalformedMoveError,
    NoughtsError,
    SavedGameError,
)
from noughts.rules.marks import Mark, Move
from noughts.rules.small_board import SmallBoard
from noughts.rules.ultimate import UltimateBoard
from noughts.rules.variants import (
    empty_board,
    read_position,
    read_stored_position,
    require_standard,
)

__all__ = [
    "Board",
    "IllegalMoveError",
    "InvalidBoardError",
    "InvalidOptionError",
    "MalformedMoveError",
    "Mark",
    "Move",
    "NoughtsError",
    "SavedGameError",
    "SmallBoard",
    "UltimateBoard",
    "check_board",
    "compact",
    "empty_board",
    "read_position",
    "read_stored_position",
    "refuse_if_over",
    "require_standard",
    "small_board_at",
    "winning_moves",
]
