"""The steps of the path, in order, and the puzzles that each one poses."""

from typing import NamedTuple

from noughts.coach.lessons import classic, ultimate
from noughts.coach.lessons.drill import Drill, Idea

DRILLS: dict[str, Drill] = classic.DRILLS | ultimate.DRILLS


class Step(NamedTuple):
    """One lesson. Names of steps and of drills are stored, so they must not change."""

    name: str
    drills: tuple[str, ...]  # one name for each puzzle, in order

    @property
    def idea(self) -> Idea:
        """What it shows first."""
        return DRILLS[self.drills[0]].idea

    @property
    def variant(self) -> str:
        """The game that it is about."""
        return self.idea.question.board.variant


PATH = (
    Step("win", ("win",) * 3),
    Step("block", ("block",) * 3),
    Step("fork", ("fork",) * 3),
    Step("stop-fork", ("take-danger",) * 2 + ("force-block",) * 2),
    Step("first-as-x", ("x-first", "x-after-corner", "x-after-side")),
    Step("first-as-o", ("o-after-corner", "o-after-centre", "o-after-side", "o-trap")),
    Step("hold-hard", ("game-as-x", "game-as-o")),
    Step("sending", ("send",) * 3),
    Step("small-boards", ("win-board",) * 2 + ("win-game",) * 2),
    Step("closed-boards", ("anywhere",) * 2 + ("avoid-closed",) * 2),
)
STEPS = {step.name: step for step in PATH}


def step_of(drill: str) -> Step:
    """The step that teaches a drill."""
    return next(step for step in PATH if drill in step.drills)


def steps_like(step: Step) -> list[Step]:
    """The steps on the same game as this one, itself included."""
    return [each for each in PATH if each.variant == step.variant]
