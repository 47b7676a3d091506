"""Showing a student a game that their bot or their computer has lost, and why."""

from collections.abc import Sequence

from noughts.coach import Mistake
from noughts.game import replayed
from noughts.grading.checks import indented
from noughts.rules import Board, Move


def lost_game_text(title: str, moves: Sequence[Move], mistake: Mistake) -> str:
    """The moves after a title, the final board, and the move that lost it."""
    listed_moves = ", ".join(f"{'XO'[n % 2]} {move}" for n, move in enumerate(moves))
    return (
        f"{title}, as {mistake.board.turn}: {listed_moves}.\n"
        f"{board_text(replayed(moves).board)}\n{mistake_text(mistake)}"
    )


def mistake_text(mistake: Mistake) -> str:
    """A mistake with its board, the coach's reason and a better move."""
    return (
        f"{mistake.headline} The board before that move:\n{board_text(mistake.board)}\n"
        f"Why: {mistake.reason}\n{mistake.advice}: {mistake.better}. {mistake.better_reason}"
    )


def board_text(board: Board) -> str:
    """A board as evidence shows it."""
    return indented("\n".join(" ".join(row) for row in str(board).split("/")))


def cells_of(board: Board) -> tuple[str, ...]:
    """A board as a `Check` keeps it."""
    return tuple(str(board[row, col] or "") for row in range(3) for col in range(3))
