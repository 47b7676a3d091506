"""The rules that the path teaches for 3×3. Whoever keeps to them cannot be beaten.

The first rule that names a cell is the one to follow, and if none does, any cell will do. Each is
just what its idea in `lesson_wording` says. tests/coach/test_lessons.py holds the proof.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from noughts.engine import Tactics
from noughts.rules import Board, Move

CENTRE = Move(1, 1)
CORNERS = (Move(0, 0), Move(0, 2), Move(2, 0), Move(2, 2))


def win(board: Board) -> Sequence[Move]:
    """If you can make three in a row, do."""
    return Tactics.of(board).wins()


def block(board: Board) -> Sequence[Move]:
    """If the other side has two in a row, take the third cell."""
    return Tactics.of(board).passed().wins()


def fork(board: Board) -> Sequence[Move]:
    """If you can make two ways to win at once, do."""
    return tuple(Tactics.of(board).forks())


def take_danger_cell(board: Board) -> Sequence[Move]:
    """If there is just one danger cell, take it."""
    danger = danger_cells(board)
    return danger if len(danger) == 1 else ()


def force_block(board: Board) -> Sequence[Move]:
    """If there are more danger cells, make two in a row that must be blocked somewhere else."""
    danger = set(danger_cells(board))
    if len(danger) < 2:
        return ()
    return [move for move in board.legal_moves() if set(block(board.play(move))) - danger]


def open_as_x(board: Board) -> Sequence[Move]:
    """As X, start in the centre, and then take a corner."""
    return _centre_or_corner(board) if marks_on(board) in (0, 2) else ()


def open_as_o(board: Board) -> Sequence[Move]:
    """As O, start in the centre, or in a corner if X has the centre."""
    return _centre_or_corner(board) if marks_on(board) == 1 else ()


RULES: dict[str, Callable[[Board], Sequence[Move]]] = {
    "win": win,
    "block": block,
    "fork": fork,
    "take-danger": take_danger_cell,
    "force-block": force_block,
    "open-x": open_as_x,
    "open-o": open_as_o,
}


class Ruling(NamedTuple):
    """The rule to follow in a position, and the moves that it allows."""

    rule: str  # a key of `RULES`, or "any" if none of them names a cell
    moves: tuple[Move, ...]


def ruling(board: Board) -> Ruling:
    """What the rules say of a position.

    >>> rule, moves = ruling(Board.parse("X../.O./..X"))
    >>> print(rule, *moves)
    force-block (0, 1) (1, 0) (1, 2) (2, 1)
    """
    for name, rule in RULES.items():
        if moves := rule(board):
            return Ruling(name, tuple(moves))
    return Ruling("any", tuple(board.legal_moves()))


def danger_cells(board: Board) -> Sequence[Move]:
    """The cells in which the other side could make two ways to win."""
    return tuple(Tactics.of(board).passed().forks())


def marks_on(board: Board) -> int:
    """How many moves have been played in an unfinished game on a plain grid."""
    return board.width * board.height - len(board.legal_moves())


def _centre_or_corner(board: Board) -> Sequence[Move]:
    return [cell for cell in CORNERS if not board[cell]] if board[CENTRE] else [CENTRE]
