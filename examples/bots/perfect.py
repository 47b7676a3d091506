"""Minimax with a memory: it never loses on 3×3. (A larger board would take it for ever.)"""

from functools import cache

from noughts import Board, Move, Player


@cache
def value(board: Board) -> int:
    """1 if the side to move wins with best play, -1 if it loses, and 0 for a draw."""
    if board.is_over():
        return -1 if board.winner() else 0  # a winner can only be the side that has just moved
    return max(-value(board.play(move)) for move in board.legal_moves())


class Perfect(Player):
    def choose_move(self, board: Board) -> Move:
        return min(board.legal_moves(), key=lambda move: value(board.play(move)))
