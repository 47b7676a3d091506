"""A position with a question, and the judging of an answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from noughts.coach.analysis import MoveReport, reports_on
from noughts.coach.reasons import lost_game, with_subjects
from noughts.engine import Clock, Verdict, judge_moves, prove_moves
from noughts.rules import Board, Mark, Move

PROVING_STEPS = 3000
SEQUEL_SECONDS = 0.5


@dataclass(frozen=True)
class Puzzle:
    """`answers` are the right moves. `reports` has every move's, best first, with no spoilers."""

    board: Board
    theme: str
    answers: tuple[Move, ...]
    reports: tuple[MoveReport, ...]

    @classmethod
    def of(cls, board: Board, theme: str, verdicts: Sequence[Verdict]) -> "Puzzle":
        """The puzzle whose answers keep the win or, if none is known, are not proven to lose."""
        best = verdicts[0].result
        right = (best,) if isinstance(best, Mark) else ("draw", "unknown")
        answers = sorted(each.move for each in verdicts if each.result in right)
        reports = reports_on(board, verdicts, spoilers=False)
        return cls(board, theme, tuple(answers), tuple(reports))

    @property
    def task(self) -> str:
        """What is asked, in a few words."""
        me, them = self.board.turn, self.board.turn.other
        if self.theme.startswith("win-in-"):
            return f"{me} wins in {self.theme.removeprefix('win-in-')} moves. How?"
        return {
            "win": f"Win the game for {me}",
            "block": f"Stop {them} from winning",
            "fork": f"Give {me} two ways to win",
            "stop-fork": f"Don't let {them} get two ways to win",
            "mistake": f"Find a better move for {me}",
            "finish": f"Finish the win for {me}",
        }[self.theme]

    def report(self, move: Sequence[int]) -> MoveReport:
        """The report on a move. One that cannot be played raises `IllegalMoveError`."""
        self.board.play(move)
        return next(report for report in self.reports if report.move == tuple(move))

    def response(self, report: MoveReport) -> str:
        """What the coach says to a move."""
        reason = with_subjects(report.reason)
        if report.move in self.answers:
            if report.result == self.board.turn.other:
                return f"Yes, that holds out longer. {lost_game(self.board.turn)}"
            is_sure = report.result != "unknown" or len(self.answers) == 1
            return f"{'Yes!' if is_sure else 'That is probably better.'} {reason}"
        if report.result == "draw":
            return f"That is only a draw, and {self.board.turn} can win. Try again."
        if report.result == self.board.turn:
            return "There is a quicker win. Try again."
        why = "That is not a sure win." if report.result == "unknown" else reason
        return f"Not that one. {why} Try again."


def proven_puzzle(board: Board, theme: str) -> Puzzle | None:
    """The puzzle of a position, if every move can be proven and some move is wrong."""
    verdicts = prove_moves(board, PROVING_STEPS)
    if not verdicts or verdicts[0].result == verdicts[-1].result:
        return None
    return Puzzle.of(board, theme, verdicts)


def sequel(board: Board, line: tuple[Move, ...]) -> Puzzle:
    """The next question of a win that is played out. `line` is one way to finish it."""
    verdicts = prove_moves(board, PROVING_STEPS) or judge_moves(board, Clock(SEQUEL_SECONDS))
    if not any(each.move == line[0] and each.result == board.turn for each in verdicts):
        known = Verdict(line[0], board.turn, None, line)
        verdicts = [known, *(each for each in verdicts if each.move != known.move)]
    return Puzzle.of(board, "finish", verdicts)
