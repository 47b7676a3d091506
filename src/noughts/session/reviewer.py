"""The review of a session's game, and which of its mistakes is being looked at."""

from collections.abc import Callable
from functools import partial

from noughts.coach import Mistake, Review, review
from noughts.coach.reasons import with_subjects
from noughts.game import TicTacToe
from noughts.rules import Move, NoughtsError
from noughts.session.adviser import Adviser
from noughts.session.runner import Errand, Job, Runner


class Reviewer:
    """Keeps one game's review while it is stepped through and branched from."""

    def __init__(self, runner: Runner, adviser: Adviser) -> None:
        self._errand, self._adviser = Errand(runner), adviser
        self.moves: tuple[Move, ...] = ()  # those that were reviewed
        self.found: Review | None = None
        self.moment: Mistake | None = None
        self._visited = 0  # the number of the last move that was looked at

    def start(
        self, game: TicTacToe, then: Callable[[], None], progress: Callable[[int], None] | None
    ) -> None:
        """Look through a game, unless that has been done."""
        if self.found and game.moves == self.moves:
            return self._take(game.moves, then, self.found)
        work = partial(review, game, progress=progress)
        self._errand.start(Job("search", work, partial(self._take, game.moves, then)))
        self._adviser.say("Looking back through the game…")
        return None

    def neighbour(self, steps: int) -> Mistake | None:
        """The next mistake or the one before, going round at the ends."""
        moments = (self.found.moments if self.found else ())[::steps]
        beyond = (each for each in moments if (each.number - self._visited) * steps > 0)
        return next(beyond, moments[0] if moments else None)

    def show(self, moment: Mistake) -> None:
        """Speak of a mistake whose position is now on the board."""
        self.moment, self._visited = moment, moment.number
        others = (report for report in moment.retry.reports if report.move != moment.better)
        self._adviser.follow(moment.board, (moment.best, *others))
        self._adviser.say(f"{moment.headline} {with_subjects(moment.reason)}", moment.played)

    def marked(self, moves: tuple[Move, ...]) -> tuple[Mistake, ...]:
        """The mistakes that are among these moves too."""
        moments = self.found.moments if self.found else ()
        return tuple(m for m in moments if moves[: m.number] == self.moves[: m.number])

    def leave(self) -> None:
        """Another position is shown."""
        self._errand.drop()
        self.moment = None

    def forget(self) -> None:
        """The reviewed game is gone."""
        self.leave()
        self.found = None

    def _take(
        self, moves: tuple[Move, ...], then: Callable[[], None], found: Review | NoughtsError
    ) -> None:
        if isinstance(found, NoughtsError):
            return self._adviser.say(str(found))
        self.moves, self.found, self._visited = moves, found, 0
        if found.moments:
            self._adviser.say("")
        elif found.unproven:
            self._adviser.say("No mistake could be proven in this game.")
        else:
            self._adviser.say("Well played: nobody made a mistake.")
        return then()
