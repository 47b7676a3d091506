"""What a review finds: where a game was won and lost, and what was overlooked on the way."""

from dataclasses import dataclass, replace
from functools import cached_property

from noughts.coach.analysis import MoveReport, make_report
from noughts.coach.facts import Fact, move_first
from noughts.coach.puzzles import Puzzle
from noughts.coach.swings import Swing
from noughts.coach.variants import explainer_for
from noughts.coach.wording import Reader
from noughts.engine import Result, Verdict
from noughts.engine.estimates import share_of
from noughts.rules import Board, Mark, Move, winning_moves


@dataclass(frozen=True, repr=False)
class Mistake:
    """A move that gave away a win or a draw, or overlooked a win in one or a needed block.

    If `before` or `after` is "unknown", only the other one is proven. A move that `is_estimated`
    is only probably wrong. `retry` asks for a better move in the position before it.
    """

    number: int  # of the move in its game, from 1
    move: Move
    retry: Puzzle  # it has a verdict on every legal move
    is_oversight: bool
    swing: tuple[float, float] | None = None  # the estimates before and after, if it is a swing
    reply: Move | None = None  # the opponent's best, if the move `is_estimated`

    def __repr__(self) -> str:
        names = "number", "move", "before", "after", "better", "reason"
        return f"Mistake({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"

    @property
    def board(self) -> Board:
        """The position before the move."""
        return self.retry.board

    @cached_property
    def played(self) -> MoveReport:
        """The report on the move, which names the win that it passed over."""
        if self.reply:
            verdict = Verdict(self.move, self.after, None, (self.move, self.reply))
            return make_report(self.board, verdict, explainer_for(self.board).explain_loss(verdict))
        return replace(self.retry.analysis, spoilers=True).report(self.move)

    @property
    def best(self) -> MoveReport:
        """The report on the move that should have been played."""
        return self.retry.analysis.best()

    @property
    def reason(self) -> str:
        """Why the move was wrong."""
        return self.played.reason

    @property
    def explanation(self) -> list[Fact]:
        """The facts of the `reason`, in the order in which they follow the `summary`."""
        facts, mover = move_first(self.played.facts), self.board.turn
        if self.is_oversight and self.before == mover.other:
            facts = [each for each in facts if each.kind != "lost"]
            facts.append(
                Fact("could-last-longer" if self._only_delays else "too-late", mover.other)
            )
        if self.swing and self.is_estimated:
            before, after = (round(100 * share_of(mover, each)) for each in self.swing)
            if after < before:  # a small fall may be lost in rounding
                facts.append(Fact("estimate-fell", mover, percents=(before, after)))
        return facts

    @property
    def better(self) -> Move:
        """The move that should have been played."""
        return self.retry.analysis.verdicts[0].move

    @property
    def better_reason(self) -> str:
        """Why the better move is better."""
        return self.best.reason

    @property
    def before(self) -> Result:
        """The result with best play before the move."""
        return self.retry.analysis.verdicts[0].result

    @cached_property
    def after(self) -> Result:
        """The result with best play after the move."""
        return next(each.result for each in self.retry.analysis.verdicts if each.move == self.move)

    @property
    def line(self) -> tuple[Move, ...]:
        """From `board` to the end of the game: how the move loses, or else the missed win."""
        return self.played.line if self.after == self.board.turn.other else self.best.line

    @property
    def is_costly(self) -> bool:
        """Whether the result with best play got worse."""
        return is_worse(self.board.turn, self.before, self.after)

    @property
    def is_estimated(self) -> bool:
        """Whether nothing but an estimate speaks against the move."""
        return not (self.is_oversight or self.is_costly)

    @property
    def proven(self) -> bool:
        """Whether both the result before the move and the one after it are proven."""
        return "unknown" not in (self.before, self.after)

    @property
    def summary(self) -> Fact:
        """Who played the move, and what it cost."""
        if self.is_estimated:
            kind = "probable-mistake"
        elif self.best.plies == 1:
            kind = "missed-win"
        elif self.is_oversight:
            kind = explainer_for(self.board).missed_save_kind
        elif self.after == "unknown":
            kind = "let-win-go"
        elif self.before == "unknown":
            kind = "allowed-forced-win"
        elif self.before == "draw":
            kind = "draw-to-loss"
        else:
            kind = "win-to-draw" if self.after == "draw" else "win-to-loss"
        return Fact(kind, self.board.turn, self.move, number=self.number)

    @property
    def headline(self) -> str:
        """The `summary` as a sentence."""
        return Reader().words(self.board, [self.summary])

    @property
    def advice(self) -> str:
        """The words that introduce the `better` move. They say if it is only a guess."""
        if self._only_delays:
            return Reader().words(self.board, [Fact("lasts-longer")])
        is_guess = self.is_estimated or (self.before == "unknown" and not self.is_oversight)
        return Reader().words(self.board, [Fact("probably-better" if is_guess else "better")])

    @property
    def _only_delays(self) -> bool:
        """Whether the `better` move loses too, though not at once."""
        is_lost = self.before == self.board.turn.other
        return is_lost and not winning_moves(self.board.play(self.better))


@dataclass(frozen=True)
class Review:
    """What went wrong in a game, in order, and how many positions could not be proven in time."""

    findings: tuple[Mistake, ...]  # the mistakes, the oversights and the swings
    unproven: int
    estimates: tuple[float, ...] = ()  # X's expected score at the start, and after each move

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        """The moves that made the result worse."""
        return tuple(each for each in self.findings if each.is_costly)

    @property
    def oversights(self) -> tuple[Mistake, ...]:
        """The wins in one not taken and the blocks not made, whether or not that cost anything."""
        return tuple(each for each in self.findings if each.is_oversight)

    @property
    def swings(self) -> tuple[Swing, ...]:
        """The few moves of each side at which its expected score fell most, proven or not."""
        return tuple(
            Swing(each.number, each.move, *each.swing, each.better, each.reason, each.better_reason)
            for each in self.findings
            if each.swing
        )

    def no_mistake(self, moves: int) -> Fact:
        """What to say if nothing was found in so many moves. It stays true as the game goes on."""
        return Fact("no-proven-mistake" if self.unproven else "no-mistake", number=moves)


def is_worse(mover: Mark, before: Result, after: Result) -> bool:
    """Whether a move is known to have given away a win, or to have let the opponent have one."""
    return before != after and (before == mover or after == mover.other)
