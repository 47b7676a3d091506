"""Perfect play on 3×3, with traps.

This is plain minimax on the public `Board`, and the place to start reading the engine.
"""

from functools import cache
from math import factorial

from noughts.rules import Board, Move


def is_classic(board: Board) -> bool:
    """Whether this is 3×3, whose whole tree is walked once, whatever the clock says."""
    return board.width == board.height == 3


def outcome(board: Board) -> int:
    """1 if the side to move wins with best play, -1 if it loses, and 0 for a draw.

    >>> outcome(Board()), outcome(Board.parse("XO./.../..."))
    (0, 1)
    """
    if board.is_over():
        return -1 if board.winner() else 0
    return max(-1, min(_value(board), 1))


def plies_to_win(board: Board) -> int:
    """Both sides' moves to the end of the game, where the side to move can force a win."""
    return len(board.legal_moves()) - _value(board) + 1


@cache
def best_moves(board: Board) -> tuple[Move, ...]:
    """The moves that win soonest, draw or lose latest, and among those set the best trap."""
    moves = _optimal_moves(board)
    chances = [_wins_against_chance(board, move) for move in moves]
    return tuple(move for move, wins in zip(moves, chances, strict=True) if wins == max(chances))


def _optimal_moves(board: Board) -> list[Move]:
    best = _value(board)
    return [move for move in board.legal_moves() if _score(board, move) == best]


def _score(board: Board, move: Move) -> int:
    """Positive if the move wins, 0 if it draws. The sooner the end, the farther from 0."""
    after = board.play(move)
    if after.is_over():
        return len(board.legal_moves()) if after.winner() else 0
    return -_value(after)


@cache
def _value(board: Board) -> int:
    moves = board.legal_moves()
    if any(board.play(move).winner() for move in moves):
        return len(moves)  # nothing beats winning now
    return max(_score(board, move) for move in moves)


@cache
def _wins_against_chance(board: Board, move: Move) -> int:
    """The chance that this move leads to a win against random replies.

    With n cells left after the move, the chance is given out of n!, so that it is a whole
    number and equal chances compare equal.
    """
    left = len(board.legal_moves()) - 1
    if _score(board, move) > 0:
        return factorial(left)
    after = board.play(move)
    wins = 0
    for reply in after.legal_moves():
        if not (position := after.play(reply)).is_over():
            wins += (left - 1) * _wins_against_chance(position, best_moves(position)[0])
    return wins
