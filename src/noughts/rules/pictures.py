"""Boards as pictures."""

from noughts.rules.board import Board


def compact(board: Board) -> str:
    """One character a cell and one line a row, with `-` for an empty cell."""
    return str(board).replace(".", "-").replace("/", "\n")
