"""Where a game was won and lost, and what was overlooked on the way."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate

from noughts.coach.analysis import MoveReport, reports_on
from noughts.coach.places import place
from noughts.coach.puzzles import Puzzle
from noughts.engine import Clock, Result, Solution, Verdict, judge_moves, solve
from noughts.game import TicTacToe
from noughts.rules import Board, Mark, Move, winning_moves

REVIEW_SECONDS = 0.3


@dataclass(frozen=True)
class Mistake:
    """A move that gave away a win or a draw, or overlooked a win in one or a needed block.

    `board` is the position before it. If `before` or `after` is "unknown", only the other half of
    the story is proven. `retry` asks for a better move.
    """

    number: int
    played: MoveReport
    best: MoveReport
    retry: Puzzle
    is_oversight: bool

    @property
    def board(self) -> Board:
        return self.retry.board

    @property
    def move(self) -> Move:
        return self.played.move

    @property
    def reason(self) -> str:
        return self.played.reason

    @property
    def better(self) -> Move:
        return self.best.move

    @property
    def better_reason(self) -> str:
        return self.best.reason

    @property
    def before(self) -> Result:
        return self.best.result

    @property
    def after(self) -> Result:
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
    def advice(self) -> str:
        """The words that introduce `better`."""
        return "Probably better" if self.before == "unknown" and not self.is_oversight else "Better"

    @property
    def headline(self) -> str:
        """The mistake in one sentence."""
        mover = self.board.turn
        if self.best.plies == 1:
            cost = "missed a win"
        elif self.is_oversight:
            cost = "missed a block" if self.board.is_plain_grid else "allowed a win in one"
        elif self.after == "unknown":
            cost = "let a sure win go"
        elif self.before == "unknown":
            cost = "allowed a forced win"
        elif self.before == "draw":
            cost = "gave away the draw"
        else:
            cost = f"turned a win into a {'draw' if self.after == 'draw' else 'loss'}"
        return f"Move {self.number}: {mover} played {place(self.board, self.move)} and {cost}."


@dataclass(frozen=True)
class Review:
    """What went wrong in a game, in order, and how many positions could not be proven in time."""

    moments: tuple[Mistake, ...]
    unproven: int

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        """The moves that made the result worse."""
        return tuple(each for each in self.moments if each.is_costly)

    @property
    def oversights(self) -> tuple[Mistake, ...]:
        """The wins in one not taken and the blocks not made, whether or not that cost anything."""
        return tuple(each for each in self.moments if each.is_oversight)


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

    moments = []
    for index, move in enumerate(moves):
        board, (before, after, *later) = boards[index], solutions[index:]
        # A win that is proven again a move later was most likely never gone.
        is_kept = after.result == "unknown" and later and later[0].result == board.turn
        is_costly = _is_worse(board.turn, before.result, after.result) and not is_kept
        if (needed := _overlooked(board, move)) or is_costly:
            clock = Clock(None if seconds is None else (4 if is_costly else 1) * seconds)
            verdicts = _with(judge_moves(board, clock), move, before, after)
            moments.append(_moment(index + 1, board, move, verdicts, needed))
    found = tuple(each for each in moments if each.is_oversight or each.is_costly)
    return Review(found, sum(each.result == "unknown" for each in solutions))


def _is_worse(mover: Mark, before: Result, after: Result) -> bool:
    return before != after and (before == mover or after == mover.other)


def _overlooked(board: Board, move: Move) -> list[Move]:
    """The wins in one, or else the blocks, unless the move is one of them."""
    if wins := winning_moves(board):
        return [] if move in wins else wins
    if not (blocks := winning_moves(board.play(move))):
        return []
    if not board.is_plain_grid:  # a threat is met by sending the opponent elsewhere
        return [other for other in board.legal_moves() if not winning_moves(board.play(other))]
    # With two ways to lose, blocking either one is the best that can be done.
    return [] if winning_moves(board.play(blocks[0])).count(move) else blocks


def _with(verdicts: list[Verdict], move: Move, before: Solution, after: Solution) -> list[Verdict]:
    """Add what `solve` has proven, as it had one position to itself."""
    known = {each.move: each for each in verdicts}
    if known[move].result == "unknown":
        known[move] = Verdict(move, after.result, None, after.line and (move, *after.line))
    if before.move and known[before.move].result != before.result:
        del known[before.move]
        known = {before.move: Verdict(before.move, before.result, None, before.line)} | known
    return list(known.values())


def _moment(
    number: int, board: Board, move: Move, verdicts: list[Verdict], needed: list[Move]
) -> Mistake:
    """A closer look, which may show that there was nothing better after all."""
    # The best comes first: of the moves that were needed, or else of any but the one played.
    verdicts = sorted(verdicts, key=lambda each: (each.move not in needed, each.move == move))
    reports = reports_on(board, verdicts)
    played = next(report for report in reports if report.move == move)
    retry = Puzzle.of(board, "mistake", verdicts)
    if needed and not _is_worse(board.turn, reports[0].result, played.result):
        retry = replace(retry, answers=tuple(needed))
    return Mistake(number, played, reports[0], retry, is_oversight=bool(needed))
