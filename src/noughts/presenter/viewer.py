"""Who is looking at a sitting: someone alone, a friend with a seat, or a watcher."""

from dataclasses import dataclass

from noughts.presenter.view import Mode
from noughts.rules import Mark
from noughts.session import Session, Snapshot
from noughts.session.archive import Archive
from noughts.session.lesson import Lesson
from noughts.session.practice import Practice
from noughts.session.sitting import Sitting


@dataclass(frozen=True)
class Viewer:
    """One person at a sitting, who is known to it by `key`. `archive` has their earlier games."""

    sitting: Sitting
    key: str
    archive: Archive | None = None

    @property
    def active(self) -> Session | Practice | Lesson:
        """What they see."""
        return self.sitting.active_session(self.key)

    @property
    def session(self) -> Session:
        """The session of the game that they see, or that waits for them during practice."""
        return self.active if isinstance(self.active, Session) else self.sitting.session

    @property
    def mode(self) -> Mode:
        """What they are doing."""
        sitting = self.sitting
        active = sitting.active_session(self.key)
        if active is not sitting.session:
            return "study" if isinstance(active, Session) else "practice"
        if sitting.screen:
            return "list"
        return "friends" if sitting.friends else "own"

    def own_side(self, now: Snapshot) -> Mark | None:
        """The side that is "you": a friend's seat, or that of the one person against a computer."""
        if self.sitting.friends:
            return self.sitting.friends.mark_of(self.key)
        if isinstance(self.active, Practice):
            return None
        return now.people[0] if len(now.people) == 1 else self.sitting.studied_side(self.key)

    def plays_both_sides(self, now: Snapshot) -> bool:
        """Whether they are playing on alone, in their own copy of a game between two people."""
        is_playing = now.phase == "asking" and not now.review.mistake
        return self.mode == "study" and len(now.people) == 2 and is_playing

    def can_move(self, now: Snapshot) -> bool:
        """Whether a move is wanted, and is theirs to make."""
        if now.phase not in ("asking", "paused") or self.mode == "list":
            return False
        return self.mode != "friends" or now.board.turn is self.own_side(now)
