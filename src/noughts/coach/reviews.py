"""Where a game was won and lost, and what was overlooked on the way."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from noughts.coach.analysis import MoveReport
from noughts.coach.facts import Fact, move_first
from noughts.coach.puzzles import Puzzle
from noughts.coach.variants import explainer_for
from noughts.coach.wording import Reader
from noughts.engine import Clock, Result, Solution, Verdict, judge_moves, solve
from noughts.game import TicTacToe
from noughts.rules import Board, Mark, Move, winning_moves

REVIEW_SECONDS = 0.3


@dataclass(frozen=True)
class Mistake:
    """A move that gave away a win or a draw, or overlooked a win in one or a needed block.

    If `before` or `after` is "unknown", only the other one is proven. `retry` asks for a better
    move in the position before it.
    """

    number: int  # of the move in its game, from 1
    move: Move
    retry: Puzzle
    is_oversight: bool

    @property
    def board(self) -> Board:
        """The position before the move."""
        return self.retry.board

    @cached_property
    def played(self) -> MoveReport:
        """The report on the move, which names the win that it passed over."""
        return replace(self.retry.analysis, spoilers=True).report(self.move)

    @property
    def best(self) -> MoveReport:
        """The report on the move that should have been played."""
        return self.retry.analysis.best()

    @property
    def reason(self) -> str:
        """Why the move was wrong."""
        return self.played.reason

    @property
    def explanation(self) -> list[Fact]:
        """The facts of the `reason`, in the order in which they follow the `summary`."""
        return move_first(self.played.facts)

    @property
    def better(self) -> Move:
        """The move that should have been played."""
        return self.retry.analysis.verdicts[0].move

    @property
    def better_reason(self) -> str:
        """Why the better move is better."""
        return self.best.reason

    @property
    def before(self) -> Result:
        """The result with best play before the move."""
        return self.retry.analysis.verdicts[0].result

    @property
    def after(self) -> Result:
        """The result with best play after the move."""
        return self.played.result

    @property
    def line(self) -> tuple[Move, ...]:
        """From `board` to the end of the game: how the move loses, or else the missed win."""
        return self.played.line if self.after == self.board.turn.other else self.best.line

    @property
    def is_costly(self) -> bool:
        """Whether the result with best play got worse."""
        return _is_worse(self.board.turn, self.before, self.after)

    @property
    def proven(self) -> bool:
        """Whether both the result before the move and the one after it are proven."""
        return "unknown" not in (self.before, self.after)

    @property
    def summary(self) -> Fact:
        """Who played the move, and what it cost."""
        if self.best.plies == 1:
            kind = "missed-win"
        elif self.is_oversight:
            kind = explainer_for(self.board).missed_save_kind
        elif self.after == "unknown":
            kind = "let-win-go"
        elif self.before == "unknown":
            kind = "allowed-forced-win"
        elif self.before == "draw":
            kind = "draw-to-loss"
        else:
            kind = "win-to-draw" if self.after == "draw" else "win-to-loss"
        return Fact(kind, self.board.turn, self.move, number=self.number)

    @property
    def headline(self) -> str:
        """The `summary` as a sentence."""
        return Reader().words(self.board, [self.summary])

    @property
    def advice(self) -> str:
        """The words that introduce the `better` move. They say if it is only a guess."""
        is_guess = self.before == "unknown" and not self.is_oversight
        return Reader().words(self.board, [Fact("probably-better" if is_guess else "better")])


@dataclass(frozen=True)
class Review:
    """What went wrong in a game, in order, and how many positions could not be proven in time."""

    findings: tuple[Mistake, ...]  # both the costly moves and the oversights
    unproven: int

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        """The moves that made the result worse."""
        return tuple(each for each in self.findings if each.is_costly)

    @property
    def oversights(self) -> tuple[Mistake, ...]:
        """The wins in one not taken and the blocks not made, whether or not that cost anything."""
        return tuple(each for each in self.findings if each.is_oversight)


def review(
    game: TicTacToe,
    *,
    seconds: float | None = REVIEW_SECONDS,
    progress: Callable[[int], None] | None = None,
) -> Review:
    """Find the mistakes and oversights, thinking `seconds` about each move.

    `progress` is told how many moves have been looked at.
    """
    moves = game.moves
    boards = list(accumulate(moves, Board.play, initial=game.start))
    solutions = [solve(boards[-1], seconds=seconds)]
    for board, move in zip(reversed(boards[:-1]), reversed(moves), strict=True):
        # Going backwards lets a proof carry over: a move into a won position was itself a win.
        carried = Solution(board.turn, move, (move, *solutions[0].line))
        is_won = solutions[0].result == board.turn
        solutions.insert(0, carried if is_won else solve(board, seconds=seconds))
        if progress:
            progress(len(solutions) - 1)

    suspects = []
    for index, move in enumerate(moves):
        board, (before, after, *later) = boards[index], solutions[index:]
        # A win that is proven again a move later was most likely never gone.
        is_kept = after.result == "unknown" and later and later[0].result == board.turn
        is_costly = _is_worse(board.turn, before.result, after.result) and not is_kept
        if (needed := _overlooked(board, move)) or is_costly:
            clock = Clock(None if seconds is None else (4 if is_costly else 1) * seconds)
            verdicts = _with_solutions(judge_moves(board, clock), move, before, after)
            suspects.append(_mistake(index + 1, board, move, verdicts, needed))
    findings = tuple(each for each in suspects if each.is_oversight or each.is_costly)
    return Review(findings, sum(each.result == "unknown" for each in solutions))


def _is_worse(mover: Mark, before: Result, after: Result) -> bool:
    """Whether a move is known to have given away a win, or to have let the opponent have one."""
    return before != after and (before == mover or after == mover.other)


def _overlooked(board: Board, move: Move) -> list[Move]:
    """The wins in one that a move passes over, or else the blocks that it fails to make."""
    if wins := winning_moves(board):
        return [] if move in wins else wins
    if not winning_moves(board.play(move)):
        return []
    return explainer_for(board).saving_moves(move)


def _with_solutions(
    verdicts: list[Verdict], move: Move, before: Solution, after: Solution
) -> list[Verdict]:
    """The verdicts, with what `solve` has proven of the positions before and after a move."""
    known = {each.move: each for each in verdicts}
    if known[move].result == "unknown":
        known[move] = Verdict(move, after.result, None, after.line and (move, *after.line))
    if before.move and known[before.move].result != before.result:
        del known[before.move]
        known = {before.move: Verdict(before.move, before.result, None, before.line)} | known
    return list(known.values())


def _mistake(
    number: int, board: Board, move: Move, verdicts: list[Verdict], needed: list[Move]
) -> Mistake:
    """A suspect move with its verdicts, which may show that there was nothing better after all."""
    # The best comes first: of the moves that were needed, or else of any but the one played.
    verdicts = sorted(verdicts, key=lambda each: (each.move not in needed, each.move == move))
    played = next(each for each in verdicts if each.move == move)
    retry = Puzzle.of(board, "mistake", verdicts)
    if needed and not _is_worse(board.turn, verdicts[0].result, played.result):
        retry = replace(retry, answers=tuple(needed))
    return Mistake(number, move, retry, is_oversight=bool(needed))
