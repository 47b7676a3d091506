"""An ultimate position as the engine sees it, with an estimate of each move."""

from __future__ import annotations

import math
from operator import itemgetter
from typing import NamedTuple

from noughts.engine.ultimate.evaluation import (
    BIG_LINES,
    SAFE_MOVES_BONUS,
    board_importances,
    free_move_value,
    prospects,
)
from noughts.engine.ultimate.small_boards import SmallPosition, game_winning_boards, small_position
from noughts.rules import Board, Mark, Move
from noughts.rules.grid import members
from noughts.rules.ultimate import board_of, cell_in

WIN_SCORE = 1000.0  # less the marks on the board at the end, so that a sooner win scores higher
DECISIVE_SCORE = WIN_SCORE / 2  # a score beyond this, either way, is a win or a loss
ANY_BOARD = 9  # the target of a side that may play in any open board

_TARGET_BITS = 4  # at the bottom of a position's key
_BONUS_BY_SAFE_MOVES = [SAFE_MOVES_BONUS[min(count, 2)] for count in range(10)]


class ScoredMove(NamedTuple):
    """A legal move, and what the evaluation makes of it. Both scores are for the mover."""

    estimate: float  # allowing for the reply. If it is decisive, the move wins or loses at once.
    board: int
    place: int
    board_after: SmallPosition  # as the opponent sees it
    score_after: float  # not allowing for the reply

    def as_move(self) -> Move:
        """The row and column of this move."""
        return cell_in(self.board, self.place)


estimate_of = itemgetter(ScoredMove._fields.index("estimate"))


class Position:
    """An immutable position, seen by the side to move. Make the first, the *root*, with `of`."""

    __slots__ = (
        "key",
        "lost",
        "marks",
        "my_boards",
        "my_chances",
        "my_safe_boards",
        "score",
        "target",
        "their_boards",
        "their_chances",
        "their_safe_boards",
        "won",
    )

    my_boards: list[SmallPosition]  # the nine small boards as the mover sees them
    their_boards: list[SmallPosition]  # and as the opponent does
    my_chances: list[float]  # each board's `win_chance`, kept at hand for speed
    their_chances: list[float]
    my_safe_boards: int  # the set of boards to which the mover can safely send the opponent
    their_safe_boards: int
    won: int  # the set of boards that the mover has won
    lost: int  # the set that the opponent has
    target: int  # the board that the mover must play in, or ANY_BOARD
    score: float  # the mover's prospects less the opponent's
    marks: int  # how many there are on the whole grid
    key: int  # the target, and above it a bit for each move since the root

    @classmethod
    def of(cls, board: Board) -> Position:
        """The engine's view of an ultimate board."""

        def places(number: int, mark: Mark) -> int:
            return sum(1 << place for place in range(9) if board[cell_in(number, place)] == mark)

        mover, opponent = board.turn, board.turn.other
        boards = [small_position(places(n, mover), places(n, opponent)) for n in range(9)]
        playable = {board_of(move) for move in board.legal_moves()}
        root = cls()
        root.my_boards = boards
        root.their_boards = [small.flipped for small in boards]
        root.my_chances = [small.win_chance for small in boards]
        root.their_chances = [small.win_chance for small in root.their_boards]
        root.my_safe_boards = sum(1 << n for n in range(9) if boards[n].is_safe)
        root.their_safe_boards = sum(1 << n for n in range(9) if boards[n].flipped.is_safe)
        root.won = sum(1 << n for n in range(9) if boards[n].is_won)
        root.lost = sum(1 << n for n in range(9) if boards[n].is_lost)
        root.target = playable.pop() if len(playable) == 1 else ANY_BOARD
        root.score = prospects(root.my_chances) - prospects(root.their_chances)
        root.marks = sum((small.my_places | small.their_places).bit_count() for small in boards)
        root.key = root.target
        return root

    def moves(self) -> list[ScoredMove]:
        """Every legal move, by board and then by place."""
        # This is `ScoredMove(*fields)`, at half the cost.
        return [tuple.__new__(ScoredMove, fields) for fields in self._score_moves()]

    def moves_best_first(self) -> list[ScoredMove]:
        """Every legal move, the highest estimate first."""
        return sorted(self.moves(), key=estimate_of, reverse=True)

    def best_estimate(self, enough: float = math.inf) -> float:
        """The highest estimate of any legal move, or 0 if the game is drawn.

        To save time, the first estimate that reaches `enough` is taken for the highest.
        """
        moves = self._score_moves(enough)
        return max(moves)[0] if moves else 0.0

    def play(self, move: ScoredMove) -> Position:
        """The position after a move, seen by the opponent."""
        _, board, place, board_after, score_after = move
        as_mover_sees_it, board_bit = board_after.flipped, 1 << board
        after = Position()
        after.my_boards = self.their_boards.copy()
        after.my_boards[board] = board_after
        after.their_boards = self.my_boards.copy()
        after.their_boards[board] = as_mover_sees_it
        after.my_chances = self.their_chances.copy()
        after.my_chances[board] = board_after.win_chance
        after.their_chances = self.my_chances.copy()
        after.their_chances[board] = as_mover_sees_it.win_chance
        after.my_safe_boards = self.their_safe_boards
        if not board_after.is_safe:
            after.my_safe_boards &= ~board_bit
        after.their_safe_boards = self.my_safe_boards & ~board_bit
        if as_mover_sees_it.is_safe:
            after.their_safe_boards |= board_bit
        after.won = self.lost
        after.lost = self.won | board_bit if board_after.is_lost else self.won
        after.target = place if after.my_boards[place].is_open else ANY_BOARD
        after.score = -score_after
        after.marks = self.marks + 1
        move_bit = 1 << (_TARGET_BITS + 2 * (9 * board + place) + self.marks % 2)
        after.key = self.key - self.target + after.target + move_bit
        return after

    def could_win_within(self, moves: int) -> bool:
        """Whether the mover could complete a big line in so many moves, if never blocked."""
        boards = self.my_boards
        for a, b, c in BIG_LINES:
            if boards[a].marks_needed + boards[b].marks_needed + boards[c].marks_needed <= moves:
                return True
        return False

    def _score_moves(
        self, enough: float = math.inf
    ) -> list[tuple[float, int, int, SmallPosition, float]]:
        """The fields of each `ScoredMove`, up to the first whose estimate reaches `enough`.

        The search spends most of its time here.
        """
        my_boards, their_boards, score = self.my_boards, self.their_boards, self.score
        to_me, to_them = board_importances(self.my_chances), board_importances(self.their_chances)
        my_last_boards = game_winning_boards(self.won)
        their_last_boards = game_winning_boards(self.lost)
        free_reply = None  # worked out when it is first needed
        moves = []
        for board in range(9) if self.target == ANY_BOARD else (self.target,):
            my_weight, their_weight = to_me[board], to_them[board]
            safe_elsewhere = self.their_safe_boards & ~(1 << board)
            for place, after, my_gain, their_loss in my_boards[board].moves:
                score_after = score + my_weight * my_gain + their_weight * their_loss
                sent_to = after if place == board else their_boards[place]
                if after.is_lost and (my_last_boards >> board) & 1:  # it wins the game
                    estimate = WIN_SCORE - (self.marks + 1)
                elif sent_to.is_open:
                    if sent_to.marks_needed == 1 and (their_last_boards >> place) & 1:
                        estimate = (self.marks + 2) - WIN_SCORE  # the reply wins the game
                    else:
                        their_gain, my_loss, bonus = sent_to.turn_value
                        safe = self.their_safe_boards if after.is_safe else safe_elsewhere
                        bonus += _BONUS_BY_SAFE_MOVES[(sent_to.free_places & safe).bit_count()]
                        reply = to_them[place] * their_gain + to_me[place] * my_loss + bonus
                        estimate = score_after - reply
                elif their_last_boards and self._free_reply_wins(board, after):
                    estimate = (self.marks + 2) - WIN_SCORE
                else:
                    if free_reply is None:
                        free_reply = free_move_value(their_boards, to_them, to_me)
                    estimate = score_after - free_reply
                moves.append((estimate, board, place, after, score_after))
                if estimate >= enough:
                    return moves
        return moves

    def _free_reply_wins(self, changed_board: int, after: SmallPosition) -> bool:
        """Whether an opponent who may play anywhere wins at once, when one board is now `after`."""
        for board in members(game_winning_boards(self.lost)):
            small = after if board == changed_board else self.their_boards[board]
            if small.marks_needed == 1:
                return True
        return False
