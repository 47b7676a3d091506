"""One moment of a lesson, as a value. All that the coach says is worked out from it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from noughts.coach import Fact
from noughts.coach.lessons.drill import Drill, Question, Remark
from noughts.coach.lessons.path import DRILLS, STEPS, Step
from noughts.rules import Board, Mark, Move

# An idea is shown; a move is awaited from the learner, or from the other side; the puzzle is over,
# and was solved, or is a game that was lost.
Stage = Literal["idea", "asking", "replying", "solved", "lost"]


class Retry(NamedTuple):
    """Where a lost game is being tried again."""

    moves_before: int
    losing_move: Move


@dataclass(frozen=True)
class LessonState:
    """All that is stored of a `Lesson`."""

    step_name: str
    seed: int
    queue: tuple[str, ...]  # the drills of the puzzles that are not over, the present one first
    drill_name: str  # of the present puzzle or idea
    start: Question  # where that began
    stage: Stage = "idea"
    done: int = 0  # how many of the step's own puzzles were right first time
    moves: tuple[Move, ...] = ()  # those played since `start`
    wrong: Move | None = None  # the answer that is being refuted
    picture: int = 0  # which of its refutation's pictures is shown
    wants_hint: bool = False
    is_missed: bool = False  # the present puzzle has needed a second try or a hint
    retry: Retry | None = None
    shown: tuple[str, ...] = ()  # the drills whose ideas have been shown
    missed: tuple[str, ...] = ()  # the drills that have been missed in this lesson
    seen: tuple[str, ...] = ()  # the latest puzzles' positions
    revision: int = 0

    def __post_init__(self) -> None:
        """Refuse a damaged state, by looking up every name and playing every move."""
        _ = self.step, self.drill, [DRILLS[name] for name in self.queue + self.shown]
        self._after((*self.moves, self.wrong) if self.wrong else self.moves)

    @property
    def step(self) -> Step:
        """The step that is being taught."""
        return STEPS[self.step_name]

    @property
    def drill(self) -> Drill:
        """The kind of the present puzzle."""
        return DRILLS[self.drill_name]

    @property
    def you(self) -> Mark:
        """The learner's side."""
        return self.start.board.turn

    @cached_property
    def question(self) -> Question:
        """The position that is shown."""
        return self._after(self.moves)

    @property
    def board(self) -> Board:
        """The board that is shown."""
        return self.question.board

    @property
    def total(self) -> int:
        """How many of the step's own puzzles must be right first time."""
        return len(self.step.drills)

    @property
    def idea_move(self) -> Move | None:
        """The move that an idea shows, while the learner may still make it."""
        ghosts = self.drill.idea.remark.ghosts
        return ghosts[0] if ghosts and self.stage == "idea" and not self.moves else None

    @property
    def is_done(self) -> bool:
        """Whether the last puzzle is solved."""
        return not self.queue

    @property
    def task(self) -> Fact:
        """What is asked, while a move is awaited."""
        if self.retry and self.retry.moves_before == len(self.moves):
            return Fact("task-retry", self.you)
        return self.drill.task(self.question)

    @cached_property
    def refutation(self) -> list[Remark]:
        """The pictures of what comes of the wrong answer, if one has just been given."""
        return self.drill.refutation(self.question, self.wrong) if self.wrong else []

    @cached_property
    def remark(self) -> Remark:
        """What the coach says and draws."""
        if self.stage == "idea" and self.moves:
            shown = self.drill.idea.remark
            return Remark(
                (Fact("yes"), Fact("now-you")), strokes=shown.strokes, boards=shown.boards
            )
        if self.stage == "idea":
            return self.drill.idea.remark
        if self.stage == "lost":
            return Remark((Fact("game-lost", self.you),))
        if self.is_done and DRILLS[self.step.drills[-1]].is_game:
            return Remark((Fact("path-done", self.you),))
        if self.stage == "solved" and self.drill.is_game:
            return Remark((Fact("game-saved" if self.is_missed else "game-drawn", self.you),))
        if self.wants_hint:
            return self.drill.hint(self.question)
        if self.wrong:
            return self._refuting_remark()
        if self.stage == "asking":
            return _with(self.drill.prompt(self.question), before=self._lead_in())
        praise = self.drill.praise(self._after(self.moves[:-1]), self.moves[-1])
        is_owed = self.stage == "solved" and self.is_missed
        return _with(praise, before=self._lead_in(), after="one-more" if is_owed else "")

    def can_step(self, direction: int) -> bool:
        """Whether a refutation has a picture after (1) or before (-1) the one that is shown."""
        return 0 <= self.picture + direction < len(self.refutation)

    def _after(self, moves: tuple[Move, ...]) -> Question:
        question = self.start
        for move in moves:
            question = question._replace(board=question.board.play(move), last=move)
        return question

    def _lead_in(self) -> str:
        """The kind of fact that says how this position has come up, if that needs saying."""
        if self.retry and len(self.moves) - self.retry.moves_before in (1, 2):
            return "found-safe"
        return "" if self.moves or self.drill_name in self.step.drills else "comes-back"

    def _refuting_remark(self) -> Remark:
        remark = self.refutation[self.picture % len(self.refutation)]
        if self.picture == 0 and self.retry == (len(self.moves), self.wrong):
            return _with(remark, before="went-wrong")
        is_first_or_last = self.picture in (0, len(self.refutation) - 1)
        return _with(remark, after="try-again") if is_first_or_last else remark


def _with(remark: Remark, *, before: str = "", after: str = "") -> Remark:
    """A remark with one more fact, of the kind that is given, before its own or after them."""
    facts = (Fact(before), *remark.facts, Fact(after))
    return remark._replace(facts=tuple(fact for fact in facts if fact.kind))
