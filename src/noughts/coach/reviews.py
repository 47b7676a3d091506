"""How a game is reviewed: in small steps, each of which is one short search.

First every position gets a rough estimate, so that a graph can be shown. Then each is solved, or
else estimated with more care, from the last to the first, and the moves that look wrong are noted.
Last, each of those is compared with the other moves that could have been played.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from noughts.coach.mistakes import Mistake, Review, is_worse
from noughts.coach.puzzles import Puzzle
from noughts.coach.swings import estimate_with_hindsight, largest_falls
from noughts.coach.variants import explainer_for
from noughts.engine import Clock, Solution, Verdict, judge_moves, solve
from noughts.engine.estimates import PROVEN_ESTIMATES, best_move, estimate_moves, share_of
from noughts.engine.minimax import is_classic
from noughts.game import TicTacToe
from noughts.rules import Board, InvalidOptionError, Mark, Move, winning_moves
from noughts.text import brief

REVIEW_SECONDS = 0.3
ROUGH_POSITIONS = 10  # that share the time of one step
ROUGH_SHARE, SOLVING_SHARE, JUDGING_SHARE = 0.1, 0.7, 0.2  # of a review's progress
REPLY_TIME_SHARE = 0.15  # of the time for comparing a swing's moves
CONFIRMED_SHARE = 0.3  # of a swing's fall, which comparing the moves side by side must find again
RECOVERED_SHARE = 0.6  # of the best move's gain, which a move needs to be taken as better


class ReviewDraft(NamedTuple):
    """A review as far as it has come. The first three fields are of the game's last positions."""

    rough_estimates: tuple[float, ...] = ()
    solutions: tuple[Solution, ...] = ()
    estimates: tuple[float, ...] = ()
    suspects: tuple[int, ...] = ()  # the numbers of the moves that look wrong, in order
    judged: int = 0  # how many of those have been compared with the other moves
    findings: tuple[Mistake, ...] = ()

    def progress(self, moves: Sequence[Move]) -> float:
        """How much is done. It only rises, and is 1 at the end."""
        positions = len(moves) + 1
        if not self.solutions:
            return ROUGH_SHARE * len(self.rough_estimates) / positions
        if len(self.solutions) < positions:
            return ROUGH_SHARE + SOLVING_SHARE * len(self.solutions) / positions
        left = len(self.suspects) - self.judged
        return 1 - JUDGING_SHARE * left / len(self.suspects) if left else 1

    def best_estimates(self, moves: Sequence[Move]) -> tuple[float, ...]:
        """An estimate for every position, or none until each has at least a rough one."""
        if len(self.rough_estimates) <= len(moves):
            return ()
        return self.rough_estimates[: len(moves) + 1 - len(self.estimates)] + self.estimates

    def to_review(self) -> Review:
        """The review, once every step is done."""
        unproven = sum(each.result == "unknown" for each in self.solutions)
        return Review(self.findings, unproven, self.estimates)


def review(
    game: TicTacToe,
    *,
    seconds: float | None = REVIEW_SECONDS,
    progress: Callable[[int], None] | None = None,
) -> Review:
    """Find where a game was won and lost, thinking `seconds` about each move.

    `progress` is told how many moves have been looked at.

    >>> game = TicTacToe()
    >>> for move in (1, 1), (0, 1):
    ...     game.put_mark(*move)
    >>> review(game).estimates
    (0.5, 0.5, 1.0)
    """
    if not isinstance(game, TicTacToe):
        raise InvalidOptionError(f"A review needs a TicTacToe, not {brief(game)}.")
    Clock(seconds)  # which refuses a bad time
    draft, moves = ReviewDraft(), game.moves
    while draft.progress(moves) < 1:
        draft = review_step(game.start, moves, draft, seconds)
        if progress and len(draft.solutions) > 1 and not draft.judged:
            progress(len(draft.solutions) - 1)
    return draft.to_review()


def review_step(
    start: Board, moves: Sequence[Move], draft: ReviewDraft, seconds: float | None = REVIEW_SECONDS
) -> ReviewDraft:
    """Take a review one step further. That takes at most three times `seconds`."""
    if seconds and len(draft.rough_estimates) <= len(moves) and not is_classic(start):
        return _estimate_roughly(start, moves, draft, seconds)
    step = _solve_next if len(draft.solutions) <= len(moves) else _judge_next
    return step(start, moves, draft, seconds)


def _estimate_roughly(
    start: Board, moves: Sequence[Move], draft: ReviewDraft, seconds: float
) -> ReviewDraft:
    """Estimate the last few positions that have no estimate yet."""
    estimates = draft.rough_estimates
    for played in reversed(range(len(moves) + 1 - len(estimates))[-ROUGH_POSITIONS:]):
        board = reduce(Board.play, moves[:played], start)
        move = moves[played] if estimates else None
        estimate = estimate_with_hindsight(board, move, estimates, seconds / ROUGH_POSITIONS)
        estimates = (estimate, *estimates)
    return draft._replace(rough_estimates=estimates)


def _solve_next(
    start: Board, moves: Sequence[Move], draft: ReviewDraft, seconds: float | None
) -> ReviewDraft:
    """Solve the last position that has no solution yet, and note if its move looks wrong."""
    played = len(moves) - len(draft.solutions)
    board = reduce(Board.play, moves[:played], start)
    move = moves[played] if draft.solutions else None
    if move and draft.solutions[0].result == board.turn:  # a move into a won position was a win
        solution = Solution(board.turn, move, (move, *draft.solutions[0].line))
    else:
        solution = solve(board, seconds=seconds)
    if solution.result == "unknown":
        estimate = estimate_with_hindsight(board, move, draft.estimates, seconds and seconds / 2)
    else:
        estimate = PROVEN_ESTIMATES[solution.result]
    solutions, estimates = (solution, *draft.solutions), (estimate, *draft.estimates)
    suspects = set(draft.suspects)
    if move and (_looks_costly(board, solutions) or _overlooked(board, move)):
        suspects.add(played + 1)
    if not played:
        suspects.update(largest_falls(start, estimates))
    return draft._replace(
        solutions=solutions, estimates=estimates, suspects=tuple(sorted(suspects))
    )


def _judge_next(
    start: Board, moves: Sequence[Move], draft: ReviewDraft, seconds: float | None
) -> ReviewDraft:
    """Compare the next suspect with the other moves, and keep it if it really was wrong."""
    number = draft.suspects[draft.judged]
    board, move = reduce(Board.play, moves[: number - 1], start), moves[number - 1]
    solutions, needed = draft.solutions[number - 1 :], _overlooked(board, move)
    looks_costly = _looks_costly(board, solutions)
    # A move that only an estimate speaks against keeps most of its time for `_confirmed`.
    proving = seconds and seconds * (2 if looks_costly else 1 if needed else 0.5)
    verdicts = _with_solutions(judge_moves(board, Clock(proving)), move, *solutions[:2])
    mistake = _mistake(number, board, move, verdicts, needed)
    if number in largest_falls(start, draft.estimates):
        mistake = replace(mistake, swing=(draft.estimates[number - 1], draft.estimates[number]))
    kept: Mistake | None = mistake
    if mistake.is_estimated:
        time_left = seconds and 3 * seconds - (proving or 0)
        kept = _confirmed(mistake, time_left)
    elif mistake.after == "unknown" and not needed and _is_won_again(board, solutions):
        kept = None  # only an estimate has fallen, which does not show that the win was let go
    found = (kept,) if kept else ()
    return draft._replace(judged=draft.judged + 1, findings=draft.findings + found)


def _confirmed(suspect: Mistake, seconds: float | None) -> Mistake | None:
    """A swing with its better moves and its reply, or None if no other move looks much better."""
    board, played, verdicts = suspect.board, suspect.move, suspect.retry.analysis.verdicts
    if not suspect.swing or isinstance(suspect.after, Mark):
        return None
    clock, mover = Clock(seconds), board.turn
    with clock.budget(REPLY_TIME_SHARE):
        reply = best_move(board.play(played), clock)
    unknown = [each.move for each in verdicts if each.result == "unknown"]
    guesses = estimate_moves(board, unknown, clock, keep=played)
    draws = {each.move: PROVEN_ESTIMATES["draw"] for each in verdicts if each.result == "draw"}
    shares = {move: share_of(mover, estimate) for move, estimate in (guesses | draws).items()}
    gain = max(shares.values()) - shares[played]
    if not reply or gain < CONFIRMED_SHARE * abs(suspect.swing[0] - suspect.swing[1]):
        return None
    ranked = sorted(verdicts, key=lambda each: -shares.get(each.move, 0))
    answers = (move for move in shares if shares[move] - shares[played] >= RECOVERED_SHARE * gain)
    retry = replace(Puzzle.of(board, "mistake", ranked), answers=tuple(sorted(answers)))
    return replace(suspect, retry=retry, reply=reply.move)


def _looks_costly(board: Board, solutions: Sequence[Solution]) -> bool:
    """Whether a move made its result worse. `solutions` begin with the position before it."""
    before, after = solutions[:2]
    return is_worse(board.turn, before.result, after.result) and not _is_won_again(board, solutions)


def _is_won_again(board: Board, solutions: Sequence[Solution]) -> bool:
    """Whether an unproven move is a proven win after the reply, and so most likely always was."""
    return [each.result for each in solutions[1:3]] == ["unknown", board.turn]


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
