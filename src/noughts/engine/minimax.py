"""Perfect play on 3×3, by minimax in its negamax form, with memoization.

It uses only the public `Board`, and is the place to start reading the engine.
"""

from functools import cache
from math import factorial

from noughts.rules import Board, Move


def is_classic(board: Board) -> bool:
    """Whether this is 3×3, whose whole game tree is searched once, whatever the clock says."""
    return board.width == board.height == 3


def outcome(board: Board) -> int:
    """1 if the side to move wins with best play, -1 if it loses, and 0 for a draw.

    >>> outcome(Board()), outcome(Board.parse("XO./.../..."))
    (0, 1)
    """
    if board.is_over():
        return -1 if board.winner() else 0
    return max(-1, min(_position_score(board), 1))


def plies_to_win(board: Board) -> int:
    """How many moves, of both sides, the game lasts if the side to move can force a win."""
    return len(board.legal_moves()) - _position_score(board) + 1


@cache
def best_moves(board: Board) -> tuple[Move, ...]:
    """The moves that win soonest, draw or lose latest, and of those, beat random play most."""
    best_score = _position_score(board)
    moves = [move for move in board.legal_moves() if _move_score(board, move) == best_score]
    chances = {move: _chance_against_random(board, move) for move in moves}
    best_chance = max(chances.values())
    return tuple(move for move in moves if chances[move] == best_chance)


def _move_score(board: Board, move: Move) -> int:
    """Positive if the move wins, 0 if it draws. The sooner the end, the farther from 0."""
    after = board.play(move)
    if after.is_over():
        return len(board.legal_moves()) if after.winner() else 0
    return -_position_score(after)


@cache
def _position_score(board: Board) -> int:
    """The score of the best move, for the side to move."""
    moves = board.legal_moves()
    if any(board.play(move).winner() for move in moves):
        return len(moves)  # nothing beats winning now
    return max(_move_score(board, move) for move in moves)


@cache
def _chance_against_random(board: Board, move: Move) -> int:
    """The chance that this move leads to a win against random replies, by expectimax.

    With n cells left after the move, the chance is given out of n!, so that it is a whole
    number and equal chances compare equal.
    """
    cells_left = len(board.legal_moves()) - 1
    if _move_score(board, move) > 0:
        return factorial(cells_left)
    after = board.play(move)
    chance = 0
    for reply in after.legal_moves():
        later = after.play(reply)
        if not later.is_over():
            chance += (cells_left - 1) * _chance_against_random(later, best_moves(later)[0])
    return chance
