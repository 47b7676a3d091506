"""Putting a call of a CS50 function, its board and its answer into words."""

import reprlib
from typing import NamedTuple

from noughts.coach.places import LINES
from noughts.grading.checks import indented
from noughts.rules import Board
from noughts.text import brief, listed, printable


class Question(NamedTuple):
    """What a function is asked about. Only `result` gets an action."""

    board: Board
    action: tuple[int, int] | None = None


def question_text(function: str, question: Question, what_it_did: str) -> str:
    """What a function did, and the board, written so that it can be pasted into the file."""
    if function == "initial_state":
        return f"`initial_state` {what_it_did}."
    action = f"the action {question.action} on " if question.action else ""
    state = "" if question.action else f", {_state_text(question.board)}"
    board = board_literal(question.board)
    return f"`{function}` {what_it_did} for {action}this board{state}:\n{board}"


def board_literal(board: Board) -> str:
    """A board in the assignment's own Python."""
    rows = [", ".join(row).replace(".", "EMPTY") for row in str(board).split("/")]
    return indented("[[" + "],\n [".join(rows) + "]]")


def answer_text(answer: object) -> str:
    """Any answer of a student's function as safe text, with room for a board or nine actions."""
    writer = reprlib.Repr()
    writer.maxlist = writer.maxtuple = writer.maxset = 10
    return brief(answer) if isinstance(answer, int) else printable(writer.repr(answer), 120)


def line_names(board: Board, mark: str | None) -> list[str]:
    """The names of the lines that are all this mark, or all empty."""
    return [name for cells, name in LINES.items() if all(board[cell] == mark for cell in cells)]


def _state_text(board: Board) -> str:
    if winner := board.winner():
        return f"where {winner} has {listed(line_names(board, winner))}"
    return "which is full with no line" if board.is_draw() else f"where {board.turn} is to move"
