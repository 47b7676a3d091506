"""What a lesson must know about one kind of puzzle. Each kind has an instance of `Drill`."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from random import Random
from typing import ClassVar, NamedTuple

from noughts.coach.facts import Fact, Stroke
from noughts.rules import Board, Move

FRESH_TRIES = 20  # puzzles that are passed over before one may be posed a second time


class Question(NamedTuple):
    """A position in which a move is wanted."""

    board: Board
    last: Move | None = None  # the move that led to it, if that matters
    goal: Move | None = None  # a cell that the task speaks of


class Remark(NamedTuple):
    """What the coach says in a lesson, and draws to go with it.

    The kinds of its facts are keys of `lesson_wording.SENTENCES`.
    """

    facts: tuple[Fact, ...]
    lit: tuple[Move, ...] = ()  # cells to light up
    strokes: tuple[Stroke, ...] = ()
    ghosts: tuple[Move, ...] = ()  # moves that have not been played, in order
    boards: tuple[int, ...] = ()  # small boards to light up, by their numbers
    hint: Move | None = None


class Idea(NamedTuple):
    """One thing to learn, shown on a position in which the learner is to move."""

    question: Question
    remark: Remark


class Drill(ABC):
    """Poses the puzzles of one kind, judges the answers, and says why."""

    is_game: ClassVar[bool] = False  # a wrong move is not stopped, but is shown afterwards

    def __init__(self, idea: Idea) -> None:
        self.idea = idea

    def pose(self, random: Random, seen: Collection[str] = ()) -> Question:
        """A puzzle. Its position's text is not among those `seen`, unless there are few others."""
        questions = self.questions(random)
        for _ in range(FRESH_TRIES):
            question = next(questions)
            if str(question.board) not in seen and question.board != self.idea.question.board:
                break
        return question

    @abstractmethod
    def questions(self, random: Random) -> Iterator[Question]:
        """Puzzles of this kind, without end."""

    @abstractmethod
    def task(self, question: Question) -> Fact:
        """What is asked, in a few words."""

    @abstractmethod
    def prompt(self, question: Question) -> Remark:
        """What is said while an answer is awaited. It does not give the answer away."""

    @abstractmethod
    def answers(self, question: Question) -> list[Move]:
        """Every right move."""

    @abstractmethod
    def hint(self, question: Question) -> Remark:
        """One right move, and why."""

    @abstractmethod
    def praise(self, question: Question, move: Move) -> Remark:
        """What a right move has done, to be drawn on the position after it."""

    @abstractmethod
    def refutation(self, question: Question, move: Move) -> list[Remark]:
        """What comes of a wrong move: first in one picture, and then in any that follow it up."""

    def goes_on(self, board: Board) -> bool:
        """Whether the other side replies, in the position after a right move."""
        return False

    def reply(self, board: Board, seed: int) -> Move:
        """The other side's move, where the puzzle `goes_on`."""
        return Random(seed).choice(board.legal_moves())


def random_questions(empty: Board, random: Random, most_marks: int) -> Iterator[Question]:
    """The unfinished positions of one random game after another, up to so many marks."""
    while True:
        question = Question(empty)
        for _ in range(most_marks + 1):
            if question.board.is_over():
                break
            yield question
            move = random.choice(question.board.legal_moves())
            question = Question(question.board.play(move), move)
