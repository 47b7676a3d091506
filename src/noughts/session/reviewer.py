"""The review of a session's game, and which of its mistakes is being looked at."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from noughts import coach
from noughts.rules import Board, Mark, Move, NoughtsError
from noughts.session.adviser import Adviser
from noughts.session.runner import Job, LatestJob, Runner


class ReviewRequest(NamedTuple):
    """A review that has been asked for. With `jump`, its first mistake is then shown."""

    moves: tuple[Move, ...]
    jump: bool
    you: Mark | None = None  # the side whose mistakes come first


class ReviewState(NamedTuple):
    """A game's review, and the place in it."""

    review: coach.Review | None = None
    moves: tuple[Move, ...] = ()  # those that were reviewed
    visited: int = 0  # the number of the move that was looked at last
    is_showing: bool = False  # whether the position before that move is on the board
    awaited: ReviewRequest | None = None
    draft: coach.ReviewDraft | None = None  # of the awaited review
    you: Mark | None = None  # the side whose mistakes come first

    @property
    def progress(self) -> float | None:
        """How far the awaited review has come, from 0 to 1; None if none is awaited."""
        if not self.awaited:
            return None
        return self.draft.progress(self.awaited.moves) if self.draft else 0.0

    def estimates_in(self, moves: tuple[Move, ...]) -> tuple[float, ...]:
        """The newest estimates for a game that begins with the reviewed moves, and else none."""
        if self.awaited and self.draft:
            reviewed, found = self.awaited.moves, self.draft.best_estimates(self.awaited.moves)
        else:
            reviewed, found = self.moves, self.review.estimates if self.review else ()
        return found if moves[: len(reviewed)] == reviewed else ()

    @property
    def findings(self) -> tuple[coach.Mistake, ...]:
        """The review's findings, in the order of play, but with yours first."""
        if not self.review:
            return ()
        return tuple(sorted(self.review.findings, key=lambda each: each.board.turn is not self.you))

    @property
    def mistake(self) -> coach.Mistake | None:
        """The mistake whose position is shown. A move made there is a try at a better one."""
        if not self.is_showing:
            return None
        return next((each for each in self.findings if each.number == self.visited), None)

    def findings_in(self, moves: tuple[Move, ...]) -> list[coach.Mistake]:
        """The findings that a game with these moves shares with the reviewed one."""
        return [each for each in self.findings if moves[: each.number] == self.moves[: each.number]]


class Reviewer:
    """Has one game reviewed, a job for each position, and keeps the place in that review.

    It calls `on_progress` after each job but the last, and then `on_ready` with the request.
    """

    def __init__(
        self,
        runner: Runner,
        adviser: Adviser,
        on_progress: Callable[[], None],
        on_ready: Callable[[ReviewRequest], None],
    ) -> None:
        self.state = ReviewState()
        self._search, self._adviser = LatestJob(runner), adviser
        self._on_progress, self._on_ready = on_progress, on_ready

    def restore(self, start: Board, state: ReviewState) -> None:
        """Go on from a stored review of a game that began at `start`."""
        self._search.cancel()
        self.state = state
        if state.awaited:
            self._start_step(start, state.awaited)

    def request(self, start: Board, request: ReviewRequest) -> None:
        """Have a game reviewed, unless that has been done."""
        self.cancel()
        if self.state.review and request.moves == self.state.moves:
            self._take_review(request, self.state.review)
        else:
            self.state = self.state._replace(awaited=request)
            self._start_step(start, request)
            self._adviser.say()

    def neighbour(self, direction: int) -> coach.Mistake | None:
        """The next mistake (1) or the one before (-1), going round at the ends."""
        findings = self.state.findings[::direction]
        numbers, visited = [each.number for each in findings], self.state.visited
        place = numbers.index(visited) + 1 if visited in numbers else 0
        return findings[place % len(findings)] if findings else None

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
        self.state = self.state._replace(awaited=None, draft=None)

    def forget(self) -> None:
        """Drop the review, as its game is gone."""
        self._search.cancel()
        self.state = ReviewState()

    def _start_step(self, start: Board, request: ReviewRequest) -> None:
        """Start the next job. The findings so far are large, so they are not sent with it."""
        draft = self.state.draft or coach.ReviewDraft()
        work = partial(coach.review_step, start, request.moves, draft._replace(findings=()))
        deliver = partial(self._take_step, start, request, draft.findings)
        self._search.start(Job("search", start, work, deliver, is_background=True))

    def _take_step(
        self,
        start: Board,
        request: ReviewRequest,
        earlier_findings: tuple[coach.Mistake, ...],
        answer: coach.ReviewDraft | NoughtsError,
    ) -> None:
        if isinstance(answer, NoughtsError):
            self.cancel()
            self._adviser.say(trouble=str(answer))
            return
        draft = answer._replace(findings=earlier_findings + answer.findings)
        if draft.progress(request.moves) == 1:
            self._take_review(request, draft.to_review())
        else:
            self.state = self.state._replace(draft=draft)
            self._start_step(start, request)
            self._on_progress()

    def _take_review(self, request: ReviewRequest, review: coach.Review) -> None:
        self.state = ReviewState(review, request.moves, you=request.you)
        self._on_ready(request)
