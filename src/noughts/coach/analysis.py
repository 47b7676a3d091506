"""Every move's result, with its reason."""

from collections.abc import Sequence
from dataclasses import dataclass

from noughts.coach.places import at, place
from noughts.coach.reasons import (
    ONLY_HOPE,
    Explainer,
    Reason,
    Stroke,
    ending,
    joined,
    lost_game,
    winning_strokes,
    with_subjects,
)
from noughts.coach.ultimate import UltimateExplainer
from noughts.engine import Clock, Result, Verdict, judge_moves
from noughts.rules import Board, Mark, Move, UltimateBoard, check_board, winning_moves


@dataclass(frozen=True)
class MoveReport:
    """A move, its result with best play, and why.

    `plies` counts both sides' moves to the end of a won game, this one included. It is None
    for a draw, or where the exact distance is not proven. If a side is proven to win, `line` is
    one way in which it does, from this move to the end. `cells` and `strokes` show the reason.
    """

    move: Move
    result: Result
    plies: int | None
    reason: str
    line: tuple[Move, ...] = ()
    cells: tuple[Move, ...] = ()
    strokes: tuple[Stroke, ...] = ()


def outcome_for(mover: Mark, report: MoveReport) -> str:
    """A result as the mover sees it: "win", "draw", "loss" or "unknown"."""
    if isinstance(report.result, Mark):
        return "win" if report.result is mover else "loss"
    return report.result


def analyze(board: Board, *, seconds: float | None = 10.0) -> list[MoveReport]:
    """One report for each legal move, best first. Unproven moves are "unknown".

    >>> best = analyze(Board.parse("XX./OO./..."))[0]
    >>> print(best.move, best.result, best.plies, best.reason)
    (0, 2) X 1 Wins now, with the top row.
    """
    check_board(board)
    return reports_on(board, judge_moves(board, Clock(seconds)))


def reports_on(
    board: Board, verdicts: Sequence[Verdict], *, spoilers: bool = True
) -> list[MoveReport]:
    """Reasons for verdicts that are best first. Without `spoilers`, none names a better move."""
    explainer = UltimateExplainer(board) if isinstance(board, UltimateBoard) else Explainer(board)
    me, them = board.turn, board.turn.other
    holding = [verdict for verdict in verdicts if verdict.result != them]
    reports = []
    for verdict in verdicts:
        best = verdicts[0]
        is_miss = best.result == me and (verdict.result != me or best.plies == 1 != verdict.plies)
        parts: list[Reason | str] = [] if holding else [lost_game(me)]
        if is_miss and spoilers:
            parts.append(explainer.missed(best, verdict))
        if verdict.result == them:
            parts.append(explainer.refutation(verdict))
        elif not is_miss or (verdict.result == me and not spoilers):
            parts.append(explainer.deed(verdict))
        parts.append(ending(me, verdict, only_hope=holding == [verdict] and len(verdicts) > 1))
        text, cells, strokes = joined(parts)
        reports.append(
            MoveReport(
                verdict.move, verdict.result, verdict.plies, text, verdict.line, cells, strokes
            )
        )
    return reports


def result_of(board: Board, reports: list[MoveReport]) -> Result:
    """A position's own result, from the reports on its moves."""
    if not reports:
        return board.winner() or "draw"
    may_win = reports[0].result == "draw" and any(each.result == "unknown" for each in reports)
    return "unknown" if may_win else reports[0].result


def hint_words(board: Board, best: MoveReport) -> str:
    """A hint: that the game is lost, if it is; then the move; then why.

    >>> board = Board.parse("XX./OO./...")
    >>> hint_words(board, analyze(board)[0])
    'Try the top right corner (0, 2). It wins now, with the top row.'
    """
    lost, cell, reason = lost_game(board.turn), place(board, best.move), with_subjects(best.reason)
    if reason.startswith(lost):
        return f"{lost} Try {cell}.{reason.removeprefix(lost)}"
    is_guess = best.result == "unknown" and ONLY_HOPE not in reason
    return f"{'My best guess is' if is_guess else 'Try'} {cell}. {reason}"


def warning(board: Board, move: Move) -> MoveReport | None:
    """The report on a move that loses at once, if some other move would not."""
    if not (wins := winning_moves(after := board.play(move))):
        return None
    others = sorted(board.legal_moves(), key=lambda other: other not in wins)
    if all(_loses_at_once(board.play(other), wins) for other in others):
        return None
    reply = wins[0]
    strokes = winning_strokes(after, reply)
    text = f"Then {after.turn} can win {at(board, reply)}."
    return MoveReport(move, after.turn, 2, text, (move, reply), (reply,), strokes)


def _loses_at_once(after: Board, likely: list[Move]) -> bool:
    legal = after.legal_moves()
    return any(after.play(reply).winner() for reply in (*likely, *legal) if reply in legal)
