"""Choosing our moves against a student's computer, so as to reach what is still to be seen.

This is expectimax: we take the move after which we expect to see most that is new. The computer is
expected to reply as it has before, and in a new position with any move that is like its others.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from functools import cache
from statistics import fmean

from noughts.grading.console.computer.course import ComputerGame
from noughts.grading.console.scenarios import CELLS, Moves, board_after, threats
from noughts.rules import Board, Mark, Move

TIMES_WANTED = 2  # that each sight is to be seen: once to meet a fault, and once to confirm it
NEW_POSITION_WORTH = 0.05  # beside 1 for a sight
AIM_WORTH = 10.0


class Steering:
    """Remembers what the computer has done in each position, and what has been seen."""

    def __init__(self) -> None:
        self.is_random = False  # whether it has had two replies to one position
        self._is_careful = True  # whether it has always taken a win, or else blocked
        self._replies: defaultdict[Board, set[Board]] = defaultdict(set)
        self._sights: Counter[Hashable] = Counter()
        self._aims: set[Board] = set()
        self._worths: dict[tuple[Board, Mark], float] = {}

    def choose(self, moves: Moves) -> Move:
        """Our move after these."""
        board = board_after(moves)
        return max(board.legal_moves(), key=lambda move: self._worth(board.play(move), board.turn))

    def has_more_to_see(self, opening: Moves) -> bool:
        """Whether a game that begins so could reach anything new."""
        board = board_after(opening)
        return self._worth(board, board.turn) > 0

    def aim_at(self, games: Iterable[Moves]) -> None:
        """From now on, keep as near as can be to one of these games."""
        self._aims = {board_after(game[:n]) for game in games for n in range(1, len(game) + 1)}
        self._worths.clear()

    def learn(self, game: ComputerGame) -> None:
        """Take note of a game that has been played."""
        our_mark = Mark.O if game.opening else Mark.X
        if len(game.opening) == 1:
            self._learn_reply(Board(), game.opening[0])
        for turn in game.turns:
            self._sights.update(_sights(turn.board, our_mark))
            self._learn_reply(turn.board, turn.reply)
            if turn.reply:
                self._sights.update(_sights(turn.board.play(turn.reply), our_mark))
        self._worths.clear()

    def _learn_reply(self, board: Board, reply: Move | None) -> None:
        replies = self._replies[board]  # so that a position with no reply is not new either
        if reply:
            replies.add(board.play(reply))
            self.is_random |= len(replies) > 1
            self._is_careful &= board.play(reply) in _careful_replies(board) or _has_fork(board)

    def _worth(self, board: Board, our_mark: Mark) -> float:
        """How much that is new we expect to see, from this position on."""
        if (board, our_mark) not in self._worths:
            sights = _sights(board, our_mark)
            worth = sum(max(0, 1 - self._sights[each] / TIMES_WANTED) for each in sights)
            worth += AIM_WORTH * (board in self._aims) + self._worth_to_come(board, our_mark)
            self._worths[board, our_mark] = worth
        return self._worths[board, our_mark]

    def _worth_to_come(self, board: Board, our_mark: Mark) -> float:
        if board.turn is our_mark or board.is_over():
            return max((self._worth(each, our_mark) for each in _next_boards(board)), default=0)
        known = self._replies.get(board)
        replies = list(known or ())
        if known is None or self.is_random:
            replies += _careful_replies(board) if self._is_careful else _next_boards(board)
        expected = fmean([self._worth(each, our_mark) for each in replies] or [0])
        return expected + NEW_POSITION_WORTH * (known is None)


@cache
def _sights(board: Board, our_mark: Mark) -> list[Hashable]:
    """What there is to see in a position: a kind of ending, or a chance for the computer."""
    moves_made = len(CELLS) - sum(board[cell] is None for cell in CELLS)
    if board.is_draw():
        return [("draw", our_mark)]
    if board.is_over():
        stage = "early" if moves_made < 7 else "late" if moves_made < 9 else "ninth move"
        line = tuple(board.winning_cells())[:3]
        return [("win", our_mark, board.winner(), stage), (board.is_won(our_mark), line, stage)]
    if board.turn is our_mark:
        return []
    wins, blocks = threats(board, board.turn), threats(board, our_mark)
    if wins:
        return [("chance to win", wins[0], bool(blocks))]
    return [("chance to block", blocks[0])] if len(blocks) == 1 else []


@cache
def _next_boards(board: Board) -> list[Board]:
    return [board.play(move) for move in board.legal_moves()]


@cache
def _careful_replies(board: Board) -> list[Board]:
    """The positions after each win in one move, or else after each block, or else after any."""
    urgent = threats(board, board.turn) or threats(board, board.turn.other)
    return [board.play(each.cell) for each in urgent] or _next_boards(board)


def _has_fork(board: Board) -> bool:
    """Whether the side to move faces two threats, so that a minimax may give up."""
    return len(threats(board, board.turn.other)) > 1
