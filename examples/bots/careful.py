"""Wins if it can, blocks if it must, and otherwise likes the centre, then the corners.

That sounds unbeatable, and is not. `noughts check examples/bots/careful.py` finds the flaw.
"""

from noughts import Board

FAVOURITES = [(1, 1), (0, 0), (0, 2), (2, 0), (2, 2)]


def choose_move(board: Board) -> tuple[int, int]:
    moves = board.legal_moves()
    for move in moves:
        if board.play(move).winner():
            return move
    for move in moves:
        after = board.play(move)
        for reply in after.legal_moves():
            if after.play(reply).winner():
                return reply  # the opponent would win there, so take it first
    return next((move for move in FAVOURITES if move in moves), moves[0])
