"""Every position of 3×3, linked to those that follow it, and with what there is to see in it."""

import threading
from collections.abc import Hashable
from functools import cache

from noughts.coach.places import LINES
from noughts.grading.console.scenarios import CELLS, Moves, threats
from noughts.rules import Board, Mark

Sights = dict[Hashable, int]  # each kind of thing to see, with its weight

_LOCK = threading.Lock()  # so that two threads do not each make their own positions


class Position:
    """One position. There is just one object for each, so it is quicker to look up than a board."""

    def __init__(self, board: Board) -> None:
        self.turn = board.turn
        self.after = {move: _position_of(board.play(move)) for move in board.legal_moves()}
        wins, blocks = threats(board, board.turn), threats(board, board.turn.other)
        urgent = [] if board.is_over() else wins or blocks
        # After each win in one move, or else after each block, or else after any move.
        careful_moves = [each.cell for each in urgent] or list(self.after)
        self.after_careful_moves = [self.after[move] for move in careful_moves]
        self.has_fork = len({each.cell for each in blocks}) > 1  # against the side to move
        # What there is to see here, by the mark that we play: an ending, or the computer's chance.
        self.sights: dict[Mark, Sights] = {mark: _endings(board, mark) for mark in Mark}
        if urgent and (wins or not self.has_fork):
            self.sights[board.turn.other]["chance", urgent[0], bool(wins), bool(blocks)] = 1


def positions_in(moves: Moves) -> list[Position]:
    """The positions of a game, from the empty board on."""
    with _LOCK:
        positions = [_position_of(Board())]
    for move in moves:
        positions.append(positions[-1].after[move])
    return positions


@cache
def _position_of(board: Board) -> Position:
    return Position(board)


def _endings(board: Board, our_mark: Mark) -> Sights:
    """The kinds of ending that a position is one of: none, unless the game is over."""
    if not board.is_over():
        return {}
    if board.is_draw():
        return {("draw", our_mark): 8}
    empty_cells = sum(board[cell] is None for cell in CELLS)
    stage = "early" if empty_cells > 2 else "late" if empty_cells else "ninth move"
    is_ours, line = board.is_won(our_mark), tuple(board.winning_cells())[:3]
    loser_was_near = bool(threats(board, board.turn))  # one more move, and both would have a line
    sights: Sights = {("win", is_ours, stage, our_mark): 3}
    sights["win", is_ours, stage, line, loser_was_near] = 1
    for other in LINES:  # three empty cells are often taken for a line, which hides the real one
        if all(board[cell] is None for cell in other):
            sights["win beside an empty line", line, other] = 3
    return sights
