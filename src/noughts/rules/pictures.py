"""Boards as pictures."""

from noughts.rules.board import Board
from noughts.rules.grid import DIRECTIONS
from noughts.rules.marks import Move


def compact(board: Board) -> str:
    """One character a cell and one line a row, with `-` for an empty cell."""
    return str(board).replace(".", "-").replace("/", "\n")


def winning_runs(board: Board) -> list[tuple[Move, Move]]:
    """The first and last cell of each run that wins: where to strike the board through."""
    cells = board.winning_cells()
    runs = []
    for down, across in DIRECTIONS:
        for row, col in cells:
            length = 1
            while (row + down * length, col + across * length) in cells:
                length += 1
            if length >= board.k and (row - down, col - across) not in cells:
                last = Move(row + down * (length - 1), col + across * (length - 1))
                runs.append((Move(row, col), last))
    return runs
