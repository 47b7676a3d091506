"""All that goes on at one table: its games, the friends who share it, and what is done on the side.

A *side session* hides the game from one viewer for a while. It is a practice, a lesson, or a
*study*: a copy of a finished game, to review.
A viewer is known by a key, which is "" in a window.
"""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Literal, NamedTuple

from noughts.coach.lessons.path import Step
from noughts.players.specs import Settings
from noughts.rules import Mark
from noughts.session.archive import KeptGame
from noughts.session.friends import Friends, FriendsState
from noughts.session.lesson import Lesson, new_lesson
from noughts.session.lesson_state import LessonState
from noughts.session.my_mistakes import MyGame
from noughts.session.practice import Practice, PracticeState, new_practice
from noughts.session.progress import Progress, ProgressKeeper
from noughts.session.runner import Runner
from noughts.session.session import Session, SessionState


class Screen(NamedTuple):
    """A list that is shown in place of the game, beneath any side session."""

    kind: Literal["games", "steps"]
    start: int = 0  # the number of its first entry


class SideState(NamedTuple):
    """All that is stored of one viewer's side session: a practice, a lesson or a study."""

    number: int
    practice: PracticeState | None = None
    study: SessionState | None = None
    you: Mark | None = None
    lesson: LessonState | None = None


class SittingState(NamedTuple):
    """A whole `Sitting`, as `storage` writes it."""

    session: SessionState
    friends: FriendsState | None = None
    sides: dict[str, SideState] = {}  # noqa: RUF012  (it is never changed)
    sides_begun: int = 0
    screen: Screen | None = None
    progress: Progress = Progress()


class _Side(NamedTuple):
    number: int  # from 1, so that no two side sessions' revisions are taken for each other
    session: Session | Practice | Lesson
    you: Mark | None = None  # the viewer's side, in the study of an earlier game with a friend


class Sitting:
    """`on_change` is given the key of the one viewer who has something new to see, or None for all.

    Without `saves`, nothing here reads or writes the saved games of the computer that runs it.
    Without `can_invite`, the front end has no way to reach a friend on another device.
    """

    def __init__(
        self,
        runner: Runner,
        settings: Settings | None = None,
        *,
        seed: int | None = None,
        saves: bool = True,
        can_invite: bool = True,
        on_change: Callable[[str | None], None] = lambda key: None,
    ) -> None:
        self.saves, self.can_invite, self._seed = saves, can_invite, seed
        self.session = Session(runner, settings, seed=seed, saves=saves, on_change=self._changed)
        self.friends: Friends | None = None
        self.screen: Screen | None = None  # friends have none, so it has only one viewer
        self.keeper = ProgressKeeper(runner, saves=saves, on_change=partial(on_change, None))
        self._runner, self._settings, self._on_change = runner, settings, on_change
        self._sides: dict[str, _Side] = {}
        self._sides_begun = 0

    def state(self) -> SittingState:
        """The whole sitting, to be stored. Only the watchers' studies are left out."""
        sides = {}
        for key, (number, side, you) in self._sides.items():
            if isinstance(side, Practice):
                sides[key] = SideState(number, practice=side.state())
            elif isinstance(side, Lesson):
                sides[key] = SideState(number, lesson=side.state())
            elif not self.is_watcher(key):
                sides[key] = SideState(number, study=side.state(), you=you)
        friends = self.friends.state() if self.friends else None
        return SittingState(
            self.session.state(),
            friends,
            sides,
            self._sides_begun,
            self.screen,
            self.keeper.progress,
        )

    def restore(self, state: SittingState) -> None:
        """Make a new sitting go on from a stored one."""
        self.session.restore(state.session)
        if state.friends:
            self.friends = Friends(self.session, state.friends, self._changed)
        for key, side in state.sides.items():
            if side.practice:
                self._sides[key] = _Side(side.number, self._practice(key, side.practice))
            elif side.lesson:
                self._sides[key] = _Side(side.number, self._lesson(key, side.lesson))
            elif side.study:
                self._sides[key] = _Side(side.number, study := self._new_study(key), side.you)
                study.restore(side.study)
        self._sides_begun, self.screen = state.sides_begun, state.screen
        self.keeper.add(state.progress)

    def share(self, host: str) -> None:
        """Make this a game between friends. The host has X, and O's seat is free."""
        self.friends = Friends(self.session, FriendsState((host, None)), self._changed)

    def is_watcher(self, key: str) -> bool:
        """Whether this is a game between friends, in which a viewer has no seat."""
        return self.friends is not None and key not in self.friends.keys

    def active_session(self, key: str) -> Session | Practice | Lesson:
        """What a viewer sees: their side session if they have one, and otherwise the game."""
        return self._sides[key].session if key in self._sides else self.session

    def revision(self, key: str) -> str:
        """Tells the position that a viewer sees from every other that this sitting has shown."""
        side = self._sides.get(key) or _Side(0, self.session)
        return f"{side.number}.{side.session.revision}"

    def revision_before_reply(self, key: str) -> str | None:
        """The revision that a viewer saw last, if only a computer's move has come since."""
        side = self._sides.get(key) or _Side(0, self.session)
        before = side.session.revision_before_reply if isinstance(side.session, Session) else None
        return None if before is None else f"{side.number}.{before}"

    def studied_side(self, key: str) -> Mark | None:
        """The side that a viewer had, if they are studying an earlier game with a friend."""
        return self._sides[key].you if key in self._sides else None

    def show(self, key: str, screen: Screen | None) -> None:
        """Bring a viewer to a list, or with None to the game."""
        self.screen = screen
        self.end_side_session(key)
        self._on_change(key)

    def open_kept_game(self, key: str, kept: KeptGame) -> None:
        """Go on with an earlier game or, if it is finished, review it in a study."""
        if kept.game.is_finished:
            self._begin_side(key, study := self._new_study(key), kept.you)
            study.resume(kept.game)
            people = study.snapshot().people
            study.review(jump=True, you=people[0] if len(people) == 1 else kept.you)
        else:
            self.show(key, None)
            self.session.resume(kept.game, file=kept.file)

    def start_practice(self, key: str, *, games: tuple[MyGame, ...] | None = None) -> None:
        """Pose puzzles on boards like the game's, or else the person's mistakes in some `games`."""
        empty = self.session.game.board.emptied()
        state = new_practice(empty, mine=games is not None, seed=self._next_seed())
        practice = self._practice(key, state._replace(games=games))
        self._begin_side(key, practice)
        practice.next()

    def start_lesson(self, key: str, step: Step) -> None:
        """Teach a step of the path, to which the viewer comes back afterwards."""
        self.screen = Screen("steps")
        state = new_lesson(step, self.keeper.progress, self._next_seed())
        self._begin_side(key, self._lesson(key, state))
        self._on_change(key)

    def start_study(self, key: str) -> None:
        """Review the finished game in a copy, which nobody else sees."""
        self._begin_side(key, study := self._new_study(key))
        study.restore(self.session.state()._replace(set_aside={}))
        study.review(jump=True, you=self.friends.mark_of(key) if self.friends else None)

    def end_side_session(self, key: str) -> None:
        """Bring a viewer back to the game, or to the list from which they came."""
        if side := self._sides.pop(key, None):
            side.session.close()
            self._on_change(key)

    def close(self) -> None:
        """End all thinking, for good."""
        for side in self._sides.values():
            side.session.close()
        self.session.close()

    def _changed(self) -> None:
        if self.friends and not self.session.is_finished:  # the coach must not help in a new game
            for key in list(self._sides):
                self.end_side_session(key)
        self._on_change(None)

    def _begin_side(
        self, key: str, session: Session | Practice | Lesson, you: Mark | None = None
    ) -> None:
        if earlier := self._sides.get(key):
            earlier.session.close()
        self._sides_begun += 1
        self._sides[key] = _Side(self._sides_begun, session, you)

    def _practice(self, key: str, state: PracticeState) -> Practice:
        return Practice(self._runner, state, partial(self._on_change, key))

    def _lesson(self, key: str, state: LessonState) -> Lesson:
        return Lesson(self._runner, state, self.keeper, partial(self._on_change, key))

    def _next_seed(self) -> int:
        return Random().getrandbits(48) if self._seed is None else self._seed + self._sides_begun

    def _new_study(self, key: str) -> Session:
        on_change = partial(self._on_change, key)
        return Session(self._runner, self._settings, saves=False, on_change=on_change)
