"""Solving an ultimate position, and a verdict on each of its moves, within one budget."""

from noughts.engine.clock import Clock
from noughts.engine.results import DRAW, LOSS, WIN, Solution, Verdict, result_for, sort_key
from noughts.engine.ultimate.alpha_beta import AlphaBetaSearch
from noughts.engine.ultimate.position import Position, ScoredMove
from noughts.engine.ultimate.proof_search import NO_LIMIT, ProofSearch
from noughts.rules import Board, Mark

ESTIMATE_TIME_SHARE, ESTIMATE_STEPS = 0.5, 40_000  # for ordering the moves, before any is proven
FIRST_TURN_STEPS = 50  # for each move; doubled in every round


def judge_moves(board: Board, clock: Clock) -> list[Verdict]:
    """Every legal move, best first: wins, draws and unproven moves by estimate, then losses."""
    position = Position.of(board)
    moves = position.moves()
    with clock.budget(ESTIMATE_TIME_SHARE, steps=ESTIMATE_STEPS):
        moves = AlphaBetaSearch(clock).rank_moves(position, moves)
    analyses = _prove_in_turns(position, moves, clock, stop_when_solved=False)
    with clock.unlimited():
        return [analysis.verdict(board.turn) for analysis in analyses]


def solve(board: Board, clock: Clock) -> Solution:
    """Who wins an ultimate board with best play, or "unknown" if that is not proven in time."""
    position = Position.of(board)
    analyses = _prove_in_turns(position, position.moves_best_first(), clock, stop_when_solved=True)
    if not _is_solved(analyses):
        return Solution("unknown", None)
    with clock.unlimited():
        best = analyses[0].verdict(board.turn)
    return Solution(best.result, best.move, best.line)


class _MoveAnalysis:
    """What is known so far about one move."""

    def __init__(self, position: Position, move: ScoredMove, search: ProofSearch) -> None:
        self._position = position
        self._move = move
        self._search = search
        self._limit_tried = 0  # the most moves of the winner's that `try_next_limit` has allowed
        self.value: int | None = None  # to the side that makes the move
        self.winner_moves = NO_LIMIT  # until the exact number is known

    def try_next_limit(self) -> None:
        """Look for a win or a loss that is one move longer than the last that was ruled out."""
        limit = self._limit_tried + 1
        if self.value != LOSS and self._search.move_wins(self._position, self._move, limit):
            self.value, self.winner_moves = WIN, limit
        elif self.value != WIN and self._search.move_loses(self._position, self._move, limit):
            self.value, self.winner_moves = LOSS, limit
        self._limit_tried = limit

    def take_turn(self, clock: Clock, steps: int) -> None:
        """Spend `steps` on the move's value, and as many on the exact length of a win or loss."""
        if self.value is None:
            with clock.budget(steps=steps):
                if self._search.move_wins(self._position, self._move, NO_LIMIT):
                    self.value = WIN
                elif self._search.move_loses(self._position, self._move, NO_LIMIT):
                    self.value = LOSS
                else:
                    self.value = DRAW
        with clock.budget(steps=steps):
            while not self.is_finished() and self._limit_tried < NO_LIMIT - 1:
                self.try_next_limit()

    def is_finished(self) -> bool:
        """Whether the move is a proven draw, or a win or loss whose exact length is known."""
        return self.value == DRAW or self.winner_moves < NO_LIMIT

    def verdict(self, mover: Mark) -> Verdict:
        """What has been found, with a line for a win or a loss."""
        move, result = self._move.as_move(), result_for(mover, self.value)
        if self.value is None or self.value == DRAW:
            return Verdict(move, result, None)
        line = self._search.line_to_end(self._position, self._move, self.value, self.winner_moves)
        return Verdict(move, result, len(line) if self.is_finished() else None, line)


def _prove_in_turns(
    position: Position, moves: list[ScoredMove], clock: Clock, *, stop_when_solved: bool
) -> list[_MoveAnalysis]:
    """Analyse the moves, and return them best first.

    Each gets a turn, then one twice as long, so that a hard move does not starve the rest.
    """
    search = ProofSearch(clock)
    analyses = [_MoveAnalysis(position, move, search) for move in moves]
    with clock.unlimited():  # wins and losses in one need no search
        for analysis in analyses:
            analysis.try_next_limit()
    steps = FIRST_TURN_STEPS
    while unfinished := [analysis for analysis in analyses if not analysis.is_finished()]:
        if clock.is_out() or (stop_when_solved and _is_solved(analyses)):
            break
        for analysis in unfinished:
            analysis.take_turn(clock, steps)
        steps *= 2
    return sorted(analyses, key=lambda each: sort_key(each.value, each.winner_moves), reverse=True)


def _is_solved(analyses: list[_MoveAnalysis]) -> bool:
    """Whether the position's value is known: one move wins, or every move is proven."""
    values = {analysis.value for analysis in analyses}
    return WIN in values or None not in values
