"""Putting a call of a CS50 function, its board and its answer into words."""

import reprlib
from typing import NamedTuple

from noughts.coach.places import LINES
from noughts.grading.checks import block
from noughts.rules import Board
from noughts.text import brief, listed, printable


class Question(NamedTuple):
    """What a function is asked about. Only `result` gets an action."""

    board: Board
    action: tuple[int, int] | None = None


def question_text(function: str, question: Question, deed: str) -> str:
    """What a function did, and the board, written so that it can be pasted into the file."""
    if function == "initial_state":
        return f"`initial_state` {deed}."
    action = f"the action {question.action} on " if question.action else ""
    state = "" if question.action else f", {_state(question.board)}"
    return f"`{function}` {deed} for {action}this board{state}:\n{literal(question.board)}"


def literal(board: Board) -> str:
    """A board in the assignment's own Python."""
    rows = [", ".join(row).replace(".", "EMPTY") for row in str(board).split("/")]
    return block("[[" + "],\n [".join(rows) + "]]")


def shown(answer: object) -> str:
    """Any answer, with room for a whole board or all nine actions."""
    writer = reprlib.Repr()
    writer.maxlist = writer.maxtuple = writer.maxset = 10
    return brief(answer) if isinstance(answer, int) else printable(writer.repr(answer), 120)


def lines_of(board: Board, mark: str | None) -> list[str]:
    """The names of the lines that are all this mark, or all empty."""
    return [name for cells, name in LINES.items() if all(board[cell] == mark for cell in cells)]


def _state(board: Board) -> str:
    if winner := board.winner():
        return f"where {winner} has {listed(lines_of(board, winner))}"
    return "which is full with no line" if board.is_draw() else f"where {board.turn} is to move"
