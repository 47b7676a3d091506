"""How a game is reviewed: in small steps, each of which searches one position.

First every position is solved, from the last to the first, and the moves that look wrong are noted.
Then each of those is compared with the other moves that could have been played.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from noughts.coach.mistakes import Mistake, Review, is_worse
from noughts.coach.puzzles import Puzzle
from noughts.coach.variants import explainer_for
from noughts.engine import Clock, Solution, Verdict, judge_moves, solve
from noughts.game import TicTacToe
from noughts.rules import Board, Move, winning_moves

REVIEW_SECONDS = 0.3


class ReviewDraft(NamedTuple):
    """A review as far as it has come. `solutions` are those of the game's last positions."""

    solutions: tuple[Solution, ...] = ()
    suspects: tuple[int, ...] = ()  # the numbers of the moves that look wrong, in order
    judged: int = 0  # how many of those have been compared with the other moves
    findings: tuple[Mistake, ...] = ()

    def progress(self, moves: Sequence[Move]) -> float:
        """The share of the steps that are done. It only rises, and is 1 at the end."""
        return (len(self.solutions) + self.judged) / (len(moves) + 1 + len(self.suspects))

    def to_review(self) -> Review:
        """The review, once every step is done."""
        return Review(self.findings, sum(each.result == "unknown" for each in self.solutions))


def review(
    game: TicTacToe,
    *,
    seconds: float | None = REVIEW_SECONDS,
    progress: Callable[[int], None] | None = None,
) -> Review:
    """Find the mistakes and oversights, thinking `seconds` about each move.

    `progress` is told how many moves have been looked at.
    """
    draft, moves = ReviewDraft(), game.moves
    while draft.progress(moves) < 1:
        draft = review_step(game.start, moves, draft, seconds)
        if progress and len(draft.solutions) > 1 and not draft.judged:
            progress(len(draft.solutions) - 1)
    return draft.to_review()


def review_step(
    start: Board, moves: Sequence[Move], draft: ReviewDraft, seconds: float | None = REVIEW_SECONDS
) -> ReviewDraft:
    """Take a review one search further. That takes at most twice `seconds`."""
    step = _solve_next if len(draft.solutions) <= len(moves) else _judge_next
    return step(start, moves, draft, seconds)


def _solve_next(
    start: Board, moves: Sequence[Move], draft: ReviewDraft, seconds: float | None
) -> ReviewDraft:
    """Solve the last position that has no solution yet, and note if its move looks wrong."""
    played = len(moves) - len(draft.solutions)
    board = reduce(Board.play, moves[:played], start)
    if not draft.solutions:
        return ReviewDraft((solve(board, seconds=seconds),))
    move, after = moves[played], draft.solutions[0]
    if after.result == board.turn:  # a proof carries over: a move into a won position was a win
        before = Solution(board.turn, move, (move, *after.line))
    else:
        before = solve(board, seconds=seconds)
    solutions = (before, *draft.solutions)
    is_suspect = _looks_costly(board, solutions) or _overlooked(board, move)
    return ReviewDraft(solutions, (played + 1, *draft.suspects) if is_suspect else draft.suspects)


def _judge_next(
    start: Board, moves: Sequence[Move], draft: ReviewDraft, seconds: float | None
) -> ReviewDraft:
    """Compare the next suspect with the other moves, and keep it if it really was wrong."""
    number = draft.suspects[draft.judged]
    board, move = reduce(Board.play, moves[: number - 1], start), moves[number - 1]
    solutions = draft.solutions[number - 1 :]
    if seconds and _looks_costly(board, solutions):
        seconds *= 2
    verdicts = _with_solutions(judge_moves(board, Clock(seconds)), move, *solutions[:2])
    mistake = _mistake(number, board, move, verdicts, _overlooked(board, move))
    found = (mistake,) if mistake.is_oversight or mistake.is_costly else ()
    return draft._replace(judged=draft.judged + 1, findings=draft.findings + found)


def _looks_costly(board: Board, solutions: Sequence[Solution]) -> bool:
    """Whether a move made its result worse. `solutions` begin with the position before it."""
    before, after, *later = solutions
    # A win that is proven again a move later was most likely never gone.
    is_kept = after.result == "unknown" and later and later[0].result == board.turn
    return is_worse(board.turn, before.result, after.result) and not is_kept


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
    if needed and not is_worse(board.turn, verdicts[0].result, played.result):
        retry = replace(retry, answers=tuple(needed))
    return Mistake(number, move, retry, is_oversight=bool(needed))
