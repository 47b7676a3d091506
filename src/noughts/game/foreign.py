"""What the readers of other programs' records share: replaying the moves, and comparing rules."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from noughts.game.savefile import HUMAN, Record
from noughts.rules import Board, IllegalMoveError, Mark, Move, SavedGameError
from noughts.text import brief

_FREESTYLE_NAMES = ("", "0", "free", "freestyle", "gomoku", "gomokufreestyle", "freestylegomoku")
_OTHER_RULES = {
    "renju": "Renju rules, which forbid X six in a row, two fours and two open threes",
    "standard": "standard rules, where only exactly five win",
    "caro": "Caro rules, where five that are blocked at both ends do not win",
}


class RecordedMove(NamedTuple):
    """A move in another program's record."""

    move: Move
    label: str  # how an error names it, such as "Move 3, on line 4,"


def replay(start: Board, moves: Sequence[RecordedMove]) -> Board:
    """The position after the moves, or `SavedGameError` at the first that our rules forbid."""
    board = start
    for moves_played, (move, label) in enumerate(moves):
        if board.winner():
            raise SavedGameError(
                f"{label} comes after {board.winner()} won with {len(board.winning_cells())} in a "
                f"row at move {moves_played}. Here {board.k} or more win; was it played for "
                f"exactly {board.k}?"
            )
        try:
            board = board.play(move)
        except IllegalMoveError as error:
            raise SavedGameError(f"{label} is illegal. {error}") from None
    return board


def named_record(start: Board, moves: Sequence[RecordedMove], x_name: str, o_name: str) -> Record:
    """The record of these moves. A side whose name is empty is a human."""
    players = {Mark.X: x_name or HUMAN, Mark.O: o_name or HUMAN}
    return Record(start, players, tuple(each.move for each in moves), ())


def rules_difference(rules_name: str) -> str:
    """How the rules that a record names differ from ours, or "" if they are ours."""
    key = re.sub(r"[\W_]", "", rules_name.lower())
    if key in _FREESTYLE_NAMES:
        return ""
    for name, description in _OTHER_RULES.items():
        if name in key:
            return f"was played by {description}"
    return f"names the rules {brief(rules_name)}"


def freestyle_note(board: Board, differences: Sequence[str]) -> str:
    """One line that gives our rules, then each way in which a record differs from them."""
    return (
        f"We judge by freestyle rules: {board.k} or more in a row win, and no move is forbidden. "
        f"The record {'; and it '.join(differences)}."
    )
