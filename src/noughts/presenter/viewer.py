"""Who is looking at a sitting: someone alone, a friend with a seat, or a watcher."""

from dataclasses import dataclass

from noughts.presenter.view import Mode
from noughts.rules import Mark
from noughts.session import Session, Snapshot
from noughts.session.practice import Practice
from noughts.session.sitting import Sitting


@dataclass(frozen=True)
class Viewer:
    """One person at a sitting, who is known to it by `key`."""

    sitting: Sitting
    key: str

    @property
    def active(self) -> Session | Practice:
        """What they see."""
        return self.sitting.active_session(self.key)

    @property
    def session(self) -> Session:
        """The session of the game that they see, or that waits for them during practice."""
        return self.active if isinstance(self.active, Session) else self.sitting.session

    @property
    def mode(self) -> Mode:
        """What they are doing."""
        active = self.active
        if isinstance(active, Practice):
            return "practice"
        if active is not self.sitting.session:
            return "study"
        return "friends" if self.sitting.friends else "own"

    def own_side(self, now: Snapshot) -> Mark | None:
        """The side that is "you": a friend's seat, or that of the one person against a computer."""
        if self.sitting.friends:
            return self.sitting.friends.mark_of(self.key)
        if now.practice or len(now.people) != 1:
            return None
        you = now.people[0]  # unless the computer has sat down since the game was finished
        has_played = self.session.game.players.get(you.other) == now.seats[you.other].spec
        return you if has_played else None

    def plays_both_sides(self, now: Snapshot) -> bool:
        """Whether they are playing on alone, in their own copy of a game between friends."""
        return self.mode == "study" and now.phase == "asking" and not now.review.mistake

    def can_move(self, now: Snapshot) -> bool:
        """Whether a move is wanted, and is theirs to make."""
        if now.phase != "asking":
            return False
        return self.mode != "friends" or now.board.turn is self.own_side(now)
