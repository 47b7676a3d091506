"""The review of a session's game, and which of its mistakes is being looked at."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from noughts import coach
from noughts.game import replayed
from noughts.rules import Board, Move, NoughtsError
from noughts.session.adviser import Adviser
from noughts.session.runner import Job, LatestJob, Runner


class ReviewRequest(NamedTuple):
    """A review that has been asked for. With `jump`, its first mistake is then shown."""

    moves: tuple[Move, ...]
    jump: bool


class ReviewState(NamedTuple):
    """A game's review, and the place in it."""

    review: coach.Review | None = None
    moves: tuple[Move, ...] = ()  # those that were reviewed
    visited: int = 0  # the number of the move that was looked at last
    is_showing: bool = False  # whether the position before that move is on the board
    awaited: ReviewRequest | None = None

    @property
    def findings(self) -> tuple[coach.Mistake, ...]:
        """The review's mistakes and oversights, in order; none if there is no review."""
        return self.review.findings if self.review else ()

    @property
    def mistake(self) -> coach.Mistake | None:
        """The mistake whose position is shown. A move made there is a try at a better one."""
        shown = (each for each in self.findings if each.number == self.visited)
        return next(shown, None) if self.is_showing else None

    def findings_in(self, moves: tuple[Move, ...]) -> list[coach.Mistake]:
        """The findings that a game with these moves shares with the reviewed one."""
        return [each for each in self.findings if moves[: each.number] == self.moves[: each.number]]


class Reviewer:
    """Keeps one game's review while it is stepped through. `on_ready` is given `jump`."""

    def __init__(self, runner: Runner, adviser: Adviser, on_ready: Callable[[bool], None]) -> None:
        self.state = ReviewState()
        self._search, self._adviser, self._on_ready = LatestJob(runner), adviser, on_ready

    def restore(self, start: Board, state: ReviewState) -> None:
        """Go on from a stored review of a game that began at `start`."""
        self._search.cancel()
        self.state = state
        if state.awaited:
            self._start_search(start, state.awaited, None)

    def request(
        self, start: Board, request: ReviewRequest, progress: Callable[[int], None] | None
    ) -> None:
        """Have a game reviewed, unless that has been done."""
        self.cancel()
        if self.state.review and request.moves == self.state.moves:
            self._take_review(request, self.state.review)
        else:
            self.state = self.state._replace(awaited=request)
            self._start_search(start, request, progress)
            self._adviser.say()

    def neighbour(self, direction: int) -> coach.Mistake | None:
        """The next mistake (1) or the one before (-1), going round at the ends."""
        findings = self.state.findings[::direction]
        beyond = (each for each in findings if (each.number - self.state.visited) * direction > 0)
        return next(beyond, findings[0] if findings else None)

    def show(self, mistake: coach.Mistake) -> None:
        """Speak of a mistake whose position is now on the board."""
        self.cancel()
        self.state = self.state._replace(visited=mistake.number, is_showing=True)
        self._adviser.follow(mistake.board, mistake.retry.analysis)
        self._adviser.say(mistake.summary, *mistake.explanation, refuted=mistake.played)

    def hide(self) -> None:
        """Stop showing a mistake, if one is shown."""
        self.state = self.state._replace(is_showing=False)

    def cancel(self) -> None:
        """Stop waiting for a review. An earlier one is kept."""
        self._search.cancel()
        self.state = self.state._replace(awaited=None)

    def forget(self) -> None:
        """Drop the review, as its game is gone."""
        self._search.cancel()
        self.state = ReviewState()

    def _start_search(
        self, start: Board, request: ReviewRequest, progress: Callable[[int], None] | None
    ) -> None:
        work = partial(coach.review, replayed(request.moves, start), progress=progress)
        self._search.start(Job("search", start, work, partial(self._take_review, request)))

    def _take_review(self, request: ReviewRequest, answer: coach.Review | NoughtsError) -> None:
        if isinstance(answer, NoughtsError):
            self.cancel()
            self._adviser.say(trouble=str(answer))
            return
        self.state = ReviewState(answer, request.moves)
        if answer.findings:
            self._adviser.say()
        else:
            self._adviser.say(coach.Fact("no-proven-mistake" if answer.unproven else "no-mistake"))
        self._on_ready(request.jump)
