"""Every move's result, with its reason.

A reason says first if the game is lost. Then comes what a good move does, or what a bad one misses
or allows, and last how the game ends. Of what is not proven, nothing is said.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from noughts.coach.facts import Fact, Stroke, winners_moves
from noughts.coach.variants import explainer_for
from noughts.coach.wording import Reader
from noughts.engine import Clock, Result, Verdict, judge_moves
from noughts.engine.estimates import PROVEN_ESTIMATES, estimate_moves, share_of, unproven
from noughts.rules import Board, Move, check_board, winning_moves

PROOF_TIME_SHARE = 0.85  # of `analyze`. The rest is for estimates, if anything is left unproven.


@dataclass(frozen=True)
class MoveReport:
    """A move, its result with best play, and why.

    `plies` counts both sides' moves to the end of a won game, this one included. It is None
    for a draw, or where the exact distance is not proven. If a side is proven to win, `line` is
    one way in which it does, from this move to the end. `cells` and `strokes` show the reason.
    `estimate` is X's expected score after the move. `analyze` gives one for every move.
    """

    move: Move
    result: Result
    plies: int | None
    reason: str
    line: tuple[Move, ...] = ()
    cells: tuple[Move, ...] = ()
    strokes: tuple[Stroke, ...] = ()
    facts: tuple[Fact, ...] = field(default=(), repr=False, compare=False)  # behind `reason`
    estimate: float | None = None


@dataclass(frozen=True)
class Analysis:
    """The engine's verdicts on a position's moves, best first. Reports are made when asked for.

    Without `spoilers`, the reason for a move never names a better one.
    """

    board: Board
    verdicts: tuple[Verdict, ...]
    spoilers: bool = True

    @classmethod
    def of(cls, board: Board, *, seconds: float | None) -> "Analysis":
        """Search a position for at most so many seconds."""
        return cls(board, tuple(judge_moves(board, Clock(seconds))))

    def report(self, move: Move) -> MoveReport:
        """The report on one of the legal moves."""
        if move not in self._reports:
            verdict = next(each for each in self.verdicts if each.move == move)
            self._reports[move] = make_report(self.board, verdict, self._reason(verdict))
        return self._reports[move]

    def reports(self) -> list[MoveReport]:
        """The report on every move, best first."""
        return [self.report(verdict.move) for verdict in self.verdicts]

    def best(self) -> MoveReport:
        """The report on the best move."""
        return self.report(self.verdicts[0].move)

    def hint(self) -> list[Fact]:
        """A hint: that the game is lost, if it is; then the best move; then why.

        >>> board = Board.parse("XX./OO./...")
        >>> Reader().words(board, Analysis.of(board, seconds=None).hint())
        'Try the top right corner (0, 2). It wins now, with the top row.'
        """
        best = self.best()
        if not self._moves_that_hold:
            lost, *reason = best.facts
            return [lost, Fact("try", cell=best.move), *reason]
        is_guess = best.result == "unknown" and not self._is_only_move(best.move)
        return [Fact("best-guess" if is_guess else "try", cell=best.move), *best.facts]

    @cached_property
    def _reports(self) -> dict[Move, MoveReport]:
        return {}

    @cached_property
    def _moves_that_hold(self) -> list[Move]:
        """The moves that are not proven to lose."""
        return [each.move for each in self.verdicts if each.result != self.board.turn.other]

    def _is_only_move(self, move: Move) -> bool:
        return self._moves_that_hold == [move] and len(self.verdicts) > 1

    def _reason(self, verdict: Verdict) -> list[Fact]:
        explainer, mover, best = explainer_for(self.board), self.board.turn, self.verdicts[0]
        delays_win_in_one = best.plies == 1 and verdict.plies != 1
        misses_win = best.result == mover and (verdict.result != mover or delays_win_in_one)
        facts = [] if self._moves_that_hold else [Fact("lost", mover)]
        if misses_win and self.spoilers:
            facts.append(explainer.explain_miss(best, verdict))
        if verdict.result == mover.other:
            facts += explainer.explain_loss(verdict)
        elif not misses_win or (verdict.result == mover and not self.spoilers):
            facts += explainer.explain_move(verdict)
        return facts + self._ending(verdict)

    def _ending(self, verdict: Verdict) -> list[Fact]:
        """How the game ends after a move, with best play."""
        only_move = [Fact("only-move")] if self._is_only_move(verdict.move) else []
        if verdict.result == "unknown":
            return only_move
        if verdict.result == "draw":
            return [Fact("keeps-draw" if only_move else "draw"), *only_move]
        if verdict.plies is None:
            return [Fact("forced-win", verdict.result)]
        if verdict.plies <= 2:  # a win in one has been named already
            return []
        return [Fact("wins-in", verdict.result, number=winners_moves(verdict.plies))]


def analyze(board: Board, *, seconds: float | None = 10.0) -> list[MoveReport]:
    """One report for each legal move, best first. Unproven moves are "unknown".

    >>> best = analyze(Board.parse("XX./OO./..."))[0]
    >>> print(best.move, best.result, best.plies, best.reason)
    (0, 2) X 1 Wins now, with the top row.
    """
    check_board(board)
    clock = Clock(seconds)
    with clock.budget(PROOF_TIME_SHARE):
        verdicts = judge_moves(board, clock)
    guesses = _estimates_of_unproven(board, verdicts, clock)
    by_move, in_order = {each.move: each for each in verdicts}, iter(guesses)
    verdicts = [by_move[next(in_order)] if each.move in guesses else each for each in verdicts]
    return [
        replace(each, estimate=PROVEN_ESTIMATES.get(each.result, guesses.get(each.move)))
        for each in Analysis(board, tuple(verdicts)).reports()
    ]


def _estimates_of_unproven(
    board: Board, verdicts: Sequence[Verdict], clock: Clock
) -> dict[Move, float]:
    """The estimates of the unproven moves, the best first.

    The verdicts' own first stays first, with the best estimate, as a longer search has chosen it.
    """
    if not (moves := [each.move for each in verdicts if each.result == "unknown"]):
        return {}
    estimates = estimate_moves(board, moves, clock)
    best = next(iter(estimates.values()))
    return {moves[0]: best} | {move: each for move, each in estimates.items() if move != moves[0]}


def estimate_of(board: Board, reports: list[MoveReport]) -> float:
    """A position's own estimate, from the reports that `analyze` has given on its moves."""
    if (result := result_of(board, reports)) != "unknown":
        return PROVEN_ESTIMATES[result]
    best = max(share_of(board.turn, each.estimate or 0) for each in reports)
    return unproven(share_of(board.turn, best))


def result_of(board: Board, reports: list[MoveReport]) -> Result:
    """A position's own result, from the reports on its moves."""
    if not reports:
        return board.winner() or "draw"
    may_win = reports[0].result == "draw" and any(each.result == "unknown" for each in reports)
    return "unknown" if may_win else reports[0].result


def warning(board: Board, move: Move) -> MoveReport | None:
    """The report on a move that loses at once, if some other move would not."""
    after = board.play(move)
    if not (wins := winning_moves(after)):
        return None
    blocks_first = sorted(board.legal_moves(), key=lambda other: other not in wins)
    if all(_can_win_at_once(board.play(other), likely=wins) for other in blocks_first):
        return None
    reply = wins[0]
    strokes = explainer_for(after).winning_strokes(reply)
    fact = Fact("careful", after.turn, reply, lit=(reply,), strokes=strokes)
    return make_report(board, Verdict(move, after.turn, 2, (move, reply)), [fact])


def _can_win_at_once(board: Board, *, likely: list[Move]) -> bool:
    """Whether the side to move has a winning move. The `likely` ones are tried first."""
    legal = board.legal_moves()
    return any(board.play(move).winner() for move in (*likely, *legal) if move in legal)


def make_report(board: Board, verdict: Verdict, facts: Sequence[Fact]) -> MoveReport:
    """The report on a move, with the words and the picture of these facts."""
    return MoveReport(
        verdict.move,
        verdict.result,
        verdict.plies,
        Reader().words(board, facts, is_label=True),
        verdict.line,
        cells=tuple(dict.fromkeys(cell for fact in facts for cell in fact.lit)),
        strokes=tuple(dict.fromkeys(stroke for fact in facts for stroke in fact.strokes)),
        facts=tuple(facts),
    )
