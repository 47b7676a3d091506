"""The coach in a session. It speaks of the position that is shown, and of no other."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from noughts import coach
from noughts.rules import Board, Move, NoughtsError, refuse_if_over
from noughts.session.runner import Job, LatestJob, Runner


class Advice(NamedTuple):
    """The coach's two switches, and what it has to say about the position that is shown."""

    shows_outcomes: bool = False
    warns: bool = False  # whether a move that loses at once is held back
    analysis: coach.Analysis | None = None  # None until it has been needed
    wants_hint: bool = False
    remark: tuple[coach.Fact, ...] = ()  # what is said while no hint is wanted
    refuted: coach.MoveReport | None = None  # the bad move that the remark is about
    steps: int | None = None  # how many moves of the pictured line are shown, once it is stepped
    held_back: Move | None = None  # the move that has just been warned of
    trouble: str = ""  # why the coach could not do what it was asked

    @property
    def hint(self) -> coach.MoveReport | None:
        """The move to point out, once it has been asked for and found."""
        return self.analysis.best() if self.wants_hint and self.analysis else None

    @property
    def facts(self) -> Sequence[coach.Fact]:
        """What the coach says now."""
        return self.analysis.hint() if self.wants_hint and self.analysis else self.remark

    @property
    def pictured(self) -> coach.MoveReport | None:
        """The move whose reason and line are drawn on the board."""
        return self.hint or self.refuted

    @property
    def warned_move(self) -> Move | None:
        """The move that is held back, while its warning is shown."""
        return self.held_back if self.refuted and self.refuted.move == self.held_back else None


def next_step(shown: int | None, length: int, direction: int) -> int:
    """How many moves of a line to show after a step. After the whole line comes its first move.

    >>> next_step(None, 5, +1), next_step(1, 5, +1), next_step(1, 5, -1)
    (1, 2, 5)
    """
    return ((shown or length) - 1 + direction) % length + 1


class Adviser:
    """Keeps `advice` up to date. It searches only when something is wanted."""

    def __init__(
        self, runner: Runner, seconds: float | None, on_change: Callable[[], None]
    ) -> None:
        self.advice = Advice()
        self._board = Board()
        self._search, self._seconds, self._on_change = LatestJob(runner), seconds, on_change

    def restore(self, board: Board, advice: Advice) -> None:
        """Go on from stored advice about a position."""
        self._search.cancel()
        self._board, self.advice = board, advice
        self._update()

    def follow(self, board: Board, analysis: coach.Analysis | None = None) -> None:
        """Be told which position is shown, with its analysis if that is known already."""
        if board != self._board:
            self._search.cancel()
            self._board = board
            self.advice = Advice(self.advice.shows_outcomes, self.advice.warns)
        self._update(self.advice._replace(analysis=analysis) if analysis else None)

    def say(
        self, *remark: coach.Fact, refuted: coach.MoveReport | None = None, trouble: str = ""
    ) -> None:
        """Replace what the coach says and draws. With no arguments it falls silent."""
        advice = self.advice._replace(wants_hint=False, steps=None)
        self._update(advice._replace(remark=remark, refuted=refuted, trouble=trouble))

    def give_hint(self) -> None:
        """Point out the best move."""
        refuse_if_over(self._board)
        advice = self.advice._replace(remark=(), refuted=None, steps=None, trouble="")
        self._update(advice._replace(wants_hint=True))

    def step_line(self, direction: int, *, shown_at_first: int | None = None) -> None:
        """Show one move more (1) or less (-1) of the pictured line, which by default was whole."""
        pictured = self.advice.pictured
        if pictured and len(pictured.line) > 1:
            steps = next_step(self.advice.steps or shown_at_first, len(pictured.line), direction)
            self._update(self.advice._replace(steps=steps))

    def show_outcomes(self, is_on: bool) -> None:
        """Give every move's result from now on, or stop."""
        self._update(self.advice._replace(shows_outcomes=is_on, trouble=""))

    def give_warnings(self, is_on: bool) -> None:
        """Hold back a move that loses at once from now on, or stop."""
        self._update(self.advice._replace(warns=is_on))
        if self.advice.warned_move and not is_on:
            self.take_back()

    def accepts(self, puzzle: coach.Puzzle, move: Sequence[int]) -> bool:
        """Whether an answer is right. A wrong one is shown its refutation."""
        is_right = tuple(move) in puzzle.answers
        if not is_right:
            refutation = puzzle.refutation(move)
            self.say(*refutation.facts, refuted=refutation)
        return is_right

    def holds_back(self, move: Sequence[int]) -> bool:
        """Warn of a move that loses at once, unless it has just been warned of."""
        if not self.advice.warns or tuple(move) == self.advice.held_back:
            return False
        if report := coach.warning(self._board, Move(*move)):
            self.advice = self.advice._replace(held_back=report.move)
            self.say(*report.facts, refuted=report)
        return report is not None

    def take_back(self) -> None:
        """Drop the move that is held back, with its warning. It would be held back again."""
        self.advice = self.advice._replace(held_back=None)
        self.say()

    def close(self) -> None:
        """Stop searching."""
        self._search.cancel()

    def _update(self, advice: Advice | None = None) -> None:
        """Take new advice, start or stop the search that it needs, and tell the front end."""
        self.advice = advice = advice or self.advice
        is_wanted = (advice.wants_hint or advice.shows_outcomes) and not advice.trouble
        if not is_wanted or advice.analysis or self._board.is_over():
            self._search.cancel()
        elif not self._search.is_busy():
            work = partial(coach.Analysis.of, self._board, seconds=self._seconds)
            self._search.start(Job("search", self._board, work, self._take_analysis))
        self._on_change()

    def _take_analysis(self, answer: coach.Analysis | NoughtsError) -> None:
        if isinstance(answer, NoughtsError):
            self.say(trouble=str(answer))
        else:
            self._update(self.advice._replace(analysis=answer))
