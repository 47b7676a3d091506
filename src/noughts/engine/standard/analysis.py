"""A verdict on every legal move of a standard board, within one budget."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from random import Random

from noughts.engine import minimax
from noughts.engine.clock import Clock
from noughts.engine.results import DRAW, LOSS, WIN, Verdict, result_for, sort_key
from noughts.engine.standard.hard import rank_cells
from noughts.engine.standard.move_ordering import (
    candidate_cells,
    highest_then_central,
    score_cells_evenly,
)
from noughts.engine.standard.position import Position
from noughts.engine.standard.solver import ANALYSIS_TABLE_BYTES, Solver
from noughts.rules import Board

TOP_MOVES = 8  # on a large board, the moves that get nearly all of the time

# Each phase may use this share of the time that is left when it begins.
FOURS_TIME_SHARE = 0.3  # finding the moves that lose to a win by fours
PROVE_ALL_TIME_SHARE = 0.7  # on a small board, proving every move
FORCED_WIN_TIME_SHARE = 0.2  # on a large one, looking for a forcing win instead
LENGTHS_TIME_SHARE = 0.3  # the exact lengths of what is proven so far
ESTIMATE_TIME_SHARE, ESTIMATE_STEPS = 0.5, 500_000  # ordering what is not
PROVE_TOP_TIME_SHARE = 0.9  # proving the best of those; what is left goes on lengths

FOURS_STEPS = 200  # for each move, to look for the opponent's win by fours
FIRST_TURN_STEPS, MAX_DOUBLINGS = 500, 12  # for each move's turns at being proven
PUZZLE_LENGTHS_STEPS = 1000  # for all the exact lengths in `prove_moves`


def judge_moves(board: Board, clock: Clock) -> list[Verdict]:
    """Every legal move, best first: wins, draws and unproven moves by estimate, then losses."""
    analysis = _Analysis(board, clock)
    analysis.run_all_phases()
    return analysis.verdicts()


def prove_moves(board: Board, steps: int) -> list[Verdict] | None:
    """A proven verdict on every legal move, best first, or None if `steps` are too few.

    There is no limit on time, so the answer is the same on any computer.
    """
    clock = Clock(None)
    analysis = _Analysis(board, clock)
    with clock.budget(steps=steps):
        analysis.run_proof_phases()
    return None if analysis.unproven_moves() else analysis.verdicts()


@dataclass
class _MoveAnalysis:
    """What is known so far about one move."""

    cell: int
    after: Position
    value: int | None = None  # to the side that makes the move
    continuation: Sequence[int] = ()  # the cells after it, to the end of a won or lost game
    plies: int | None = None  # the exact length of that game, counting this move

    def judge_without_search(self) -> None:
        """Give the verdicts that need no search, and so are given however little time there is."""
        after = self.after
        if after.their_lines[0]:  # it completes a line
            self.value, self.plies = WIN, 1
        elif not after.empty:
            self.value = DRAW
        elif after.my_lines[1]:  # the opponent completes a line
            self.value, self.plies = LOSS, 2
            self.continuation = [after.one_empty_cell_in(after.my_lines[1])]
        elif after.empty_cells_in(after.their_lines[1]).bit_count() > 1:  # it is a fork
            self.value, self.plies = WIN, 3


class _Analysis:
    """Shares the time among a position's moves: the cheap and promising first, lengths last."""

    def __init__(self, board: Board, clock: Clock) -> None:
        self._board = board
        self._position = position = Position.of(board)
        self._clock = clock
        self._solver = Solver(position, clock, ANALYSIS_TABLE_BYTES)
        self._is_lost = False  # whether every move is proven to lose
        scores = score_cells_evenly(position, position.empty, factor=3)
        cells = highest_then_central(position, scores)
        self._moves = [_MoveAnalysis(cell, position.play(cell)) for cell in cells]
        self._candidates = candidate_cells(position, Random(0))
        self._put_first(self._candidates)
        for move in self._moves:
            move.judge_without_search()

    def run_all_phases(self) -> None:
        """Prove what can be proven in the time, and order the other moves by estimate."""
        clock = self._clock
        with clock.budget(FOURS_TIME_SHARE):
            self._find_losses_to_fours()
        if self._position.is_small():
            with clock.budget(PROVE_ALL_TIME_SHARE):
                self._prove_in_turns(len(self._moves))
        else:
            with clock.budget(FORCED_WIN_TIME_SHARE):
                self._find_forcing_win()
        with clock.budget(LENGTHS_TIME_SHARE):
            self._find_lengths()
        with clock.budget(ESTIMATE_TIME_SHARE, steps=ESTIMATE_STEPS):
            self._order_by_estimate()
        with clock.budget(PROVE_TOP_TIME_SHARE):
            self._prove_in_turns(TOP_MOVES)
        if self._is_lost:
            for move in self.unproven_moves():
                move.value = LOSS
        with clock.budget():
            self._find_lengths()

    def run_proof_phases(self) -> None:
        """Try to prove every move, and spend nothing on estimates."""
        with self._clock.budget():
            self._find_losses_to_fours()
            self._prove_in_turns(len(self._moves))
        with self._clock.budget(steps=PUZZLE_LENGTHS_STEPS):
            self._find_lengths()

    def unproven_moves(self) -> list[_MoveAnalysis]:
        """The moves whose value is not known yet, the most promising first."""
        return [move for move in self._moves if move.value is None]

    def verdicts(self) -> list[Verdict]:
        """What has been found, best first, with a line for every win and loss."""
        with self._clock.unlimited():
            for move in self._moves:
                if move.value and not move.continuation:
                    move.continuation = self._solver.line_to_end(move.after, -move.value)
        if minimax.is_classic(self._board):  # among equals, `hard`'s choices, then reading order
            best, move_at = minimax.best_moves(self._board), self._position.tables.grid.moves
            self._moves.sort(key=lambda move: (move_at[move.cell] not in best, move.cell))
        self._moves.sort(
            key=lambda move: sort_key(move.value, len(move.continuation)), reverse=True
        )
        return [self._verdict_on(move) for move in self._moves]

    def _verdict_on(self, move: _MoveAnalysis) -> Verdict:
        move_at = self._position.tables.grid.moves
        cells = [move.cell, *move.continuation] if move.value in (WIN, LOSS) else []
        result = result_for(self._board.turn, move.value)
        return Verdict(move_at[move.cell], result, move.plies, tuple(move_at[c] for c in cells))

    def _put_first(self, cells: list[int]) -> None:
        """Move these cells, in this order, to the front of the list of moves."""
        rank_of = {cell: rank for rank, cell in enumerate(cells)}
        self._moves.sort(key=lambda move: rank_of.get(move.cell, len(cells)))

    def _find_losses_to_fours(self) -> None:
        """Mark the moves after which the opponent wins by fours."""
        for move in self.unproven_moves():
            self._clock.tick()
            with self._clock.budget(steps=FOURS_STEPS):
                if win := self._solver.threat_search.shortest_win_by_fours(move.after):
                    move.value, move.continuation = LOSS, win.line
                    if win.moves == 2:  # nothing is quicker, as a win in one needs no search
                        move.plies = 4

    def _find_forcing_win(self) -> None:
        """Search the position itself, as a forcing win may start with an unlikely move."""
        proof = self._solver.prove(self._position, exhaustive=False)
        self._is_lost = proof is not None and proof.value == LOSS
        if proof and proof.value == WIN:
            cell = self._solver.best_cell(self._position, proof)
            self._put_first([cell])
            self._moves[0].value = WIN

    def _prove_in_turns(self, moves_at_once: int) -> None:
        """Give the first unproven moves a turn each, then one twice as long, so none starves."""
        for doublings in count():
            moves = self.unproven_moves()[:moves_at_once]
            if not moves:
                return
            for move in moves:
                self._clock.tick()
                with self._clock.budget(steps=FIRST_TURN_STEPS << min(doublings, MAX_DOUBLINGS)):
                    if proof := self._solver.prove(move.after):
                        move.value = -proof.value

    def _order_by_estimate(self) -> None:
        """Put the candidate moves that are still unproven in the order that `hard` would."""
        cells = [move.cell for move in self.unproven_moves() if move.cell in self._candidates]
        if len(cells) > 1:
            self._put_first(rank_cells(self._position, cells, self._solver))

    def _find_lengths(self) -> None:
        """Find the exact lengths of wins and losses, by asking for ever longer wins."""
        search = self._solver.proof_search
        for winner_moves in count(1):  # those after the move that is being judged
            moves = [move for move in self._moves if move.value and move.plies is None]
            if not moves:
                return
            for move in moves:
                self._clock.tick()
                if move.value == WIN:
                    is_found = search.defending_cell(move.after, winner_moves) is None
                    plies = 2 * winner_moves + 1
                else:
                    is_found = search.winning_cell(move.after, winner_moves) is not None
                    plies = 2 * winner_moves
                if is_found:
                    if len(move.continuation) != plies - 1:
                        move.continuation = self._solver.principal_variation(move.after, plies - 1)
                    move.plies = plies
