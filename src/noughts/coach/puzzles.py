"""A position with a question, and the judging of an answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from noughts.coach.analysis import Analysis, MoveReport
from noughts.coach.facts import Fact, move_first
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

    def response(self, move: Sequence[int]) -> list[Fact]:
        """What the coach says to an answer, right or wrong."""
        report, mover = self.report(move), self.board.turn
        if report.move in self.answers:
            if report.result == mover.other:
                return [Fact("holds-longer"), Fact("lost", mover)]
            is_sure = report.result != "unknown" or len(self.answers) == 1
            return [Fact("right" if is_sure else "probably-right"), *report.facts]
        if report.result == "draw":
            why = [Fact("only-draw", mover)]
        elif report.result == mover:
            why = [Fact("quicker-win")]
        elif report.result == "unknown":
            why = [Fact("wrong"), Fact("no-sure-win")]
        else:
            why = [Fact("wrong"), *self._missed_win(), *move_first(report.facts)]
        return [*why, Fact("try-again")]

    def _missed_win(self) -> list[Fact]:
        """That there is a win to be found, if there is one. It does not say where."""
        best = self.analysis.verdicts[0]
        if best.result != self.board.turn:
            return []
        return [Fact("wrong-misses-win-now" if best.plies == 1 else "wrong-misses-win")]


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
