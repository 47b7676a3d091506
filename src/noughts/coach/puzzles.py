"""A position with a question, and the judging of an answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from noughts.coach import responses
from noughts.coach.analysis import Analysis, MoveReport
from noughts.coach.facts import Fact
from noughts.engine import Clock, Verdict, judge_moves, prove_moves
from noughts.rules import Board, Mark, Move

PROVING_STEPS = 3000
FOLLOW_UP_SECONDS = 0.5
WIN_IN_THEMES = {"win-in-2": 2, "win-in-3": 3, "win-in-4": 4}  # with the winner's moves


@dataclass(frozen=True)
class Puzzle:
    """A question about a position. `answers` are the right moves; `analysis` has no spoilers."""

    analysis: Analysis
    theme: str
    answers: tuple[Move, ...]

    @classmethod
    def of(cls, board: Board, theme: str, verdicts: Sequence[Verdict]) -> "Puzzle":
        """The puzzle whose answers keep the win or, if none is known, are not proven to lose."""
        best = verdicts[0].result
        right = (best,) if isinstance(best, Mark) else ("draw", "unknown")
        answers = sorted(each.move for each in verdicts if each.result in right)
        return cls(Analysis(board, tuple(verdicts), spoilers=False), theme, tuple(answers))

    @property
    def board(self) -> Board:
        """The position that is asked about."""
        return self.analysis.board

    @property
    def task(self) -> Fact:
        """What is asked."""
        if self.theme in WIN_IN_THEMES:
            return Fact("task-win-in", self.board.turn, number=WIN_IN_THEMES[self.theme])
        return Fact(f"task-{self.theme}", self.board.turn)

    def report(self, move: Sequence[int]) -> MoveReport:
        """The report on a move. One that cannot be played raises `IllegalMoveError`."""
        self.board.play(move)
        return self.analysis.report(Move(*move))

    def refutation(self, move: Sequence[int]) -> MoveReport:
        """Why a wrong answer is wrong, with the reply that shows it."""
        return responses.refutation(self.analysis, self.report(move))

    def response(self, move: Sequence[int]) -> list[Fact]:
        """What the coach says to an answer, right or wrong."""
        report = self.report(move)
        if report.move not in self.answers:
            return list(self.refutation(move).facts)
        in_doubt = [each for each in self.analysis.verdicts if each.result == "unknown"]
        is_only = len(self.answers) == 1 and len(in_doubt) <= 1
        return responses.praise(self.board, report, self.theme, is_only_answer=is_only)


def proven_puzzle(board: Board, theme: str) -> Puzzle | None:
    """The puzzle of a position, if every move can be proven and some move is wrong."""
    verdicts = prove_moves(board, PROVING_STEPS)
    if not verdicts or verdicts[0].result == verdicts[-1].result:
        return None
    return Puzzle.of(board, theme, verdicts)


def follow_up_puzzle(board: Board, line: tuple[Move, ...]) -> Puzzle:
    """The next question of a win that is being played out. `line` is one way to finish it."""
    verdicts = prove_moves(board, PROVING_STEPS) or judge_moves(board, Clock(FOLLOW_UP_SECONDS))
    if not any(each.move == line[0] and each.result == board.turn for each in verdicts):
        known = Verdict(line[0], board.turn, None, line)
        verdicts = [known, *(each for each in verdicts if each.move != known.move)]
    return Puzzle.of(board, "finish", verdicts)
