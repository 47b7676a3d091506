"""What the coach says to an answer: one reason for a right one, and the reply to a wrong one."""

from collections.abc import Sequence
from dataclasses import replace

from noughts.coach.analysis import Analysis, MoveReport, make_report
from noughts.coach.facts import Fact
from noughts.coach.variants import explainer_for
from noughts.engine import Clock, Verdict, judge_moves
from noughts.engine.estimates import best_move
from noughts.engine.minimax import is_classic
from noughts.rules import Board, Move, winning_moves

REPLY_SECONDS = 0.05  # to find the reply to a wrong answer, which is awaited meanwhile

# The kinds of fact that are worth praising, the foremost first.
_ATTACKS = ("wins-now", "wins-twice", "wins-board-and-game", "makes", "wins-board")
_DEFENCES = ("blocks", "stops-open-three", "stops-shape", "takes-cell", "blocks-in-board")


def praise(board: Board, report: MoveReport, theme: str, *, is_only_answer: bool) -> list[Fact]:
    """That an answer is right, and at most one reason."""
    mover = board.turn
    if report.result == mover.other:
        kind = "blocks-in-vain" if winning_moves(board.play(report.move)) else "holds-longer"
        return [Fact(kind), Fact("can-still-win", mover.other)]
    kinds = _ATTACKS + _DEFENCES if report.result == mover else _DEFENCES + _ATTACKS
    reasons = [fact for kind in kinds for fact in report.facts if fact.kind == kind]
    if theme == "stop-fork" and not reasons:
        reasons = [Fact("forces-safe-block", mover.other)]
    elif report.result == mover:
        reasons = [each for each in reasons if each.kind in _ATTACKS] or [Fact("leads-to-win")]
    elif report.result == "draw":
        reasons = reasons or [Fact("safe")]
    is_sure = report.result != "unknown" or is_only_answer
    return [Fact("right" if is_sure else "probably-right"), *reasons[:1]]


def refutation(analysis: Analysis, report: MoveReport) -> MoveReport:
    """Why a wrong answer fails to do what could be done. Its line goes on with the reply."""
    board, best = analysis.board, analysis.verdicts[0]
    if best.result != board.turn and report.result != board.turn.other:  # it is judged by estimate
        return _likely_refutation(board, report)
    if best.result != board.turn:  # the task is to defend, and the answer loses
        return replace(report, facts=(Fact("wrong"), *_how_it_loses(report), Fact("try-again")))
    line = report.line or (report.move, *_drawing_reply(board, report, best.move))
    can_win_now = Fact("can-win-now", board.turn)
    if report.result == board.turn:  # it wins too, so no reply refutes it
        line, facts = line[:1], [can_win_now]
    elif winning_moves(board):
        facts = [can_win_now, *_after_missed_win(board, report, line)]
    elif report.result == "unknown":
        facts = [Fact("wrong"), Fact("no-sure-win")]
    elif best.plies == 3 and board.is_plain_grid:
        facts = _instead_of_fork(board, report, line)
    else:
        facts = [Fact("wrong-misses-win"), *_after_missed_win(board, report, line)]
    verdict = Verdict(report.move, report.result, report.plies, line)
    return make_report(board, verdict, [*facts, Fact("try-again")])


def _likely_refutation(board: Board, report: MoveReport) -> MoveReport:
    """That an answer is probably wrong, and the reply that a short search likes best."""
    after = board.play(report.move)
    reply = None if after.is_over() else best_move(after, Clock(REPLY_SECONDS))
    line = (report.move, reply.move) if reply else (report.move,)
    verdict = Verdict(report.move, report.result, None, line)
    allowed = explainer_for(board).explain_loss(verdict) if reply else []
    return make_report(board, verdict, [Fact("probably-wrong"), *allowed, Fact("try-again")])


def _how_it_loses(report: MoveReport) -> list[Fact]:
    """The reason for a losing move. Once a shape is named, the length of the win adds nothing."""
    has_shape = any(fact.shape for fact in report.facts)
    left_out = ("lost", "wins-in") if has_shape else ("lost",)
    return [fact for fact in report.facts if fact.kind not in left_out]


def _drawing_reply(board: Board, report: MoveReport, winning_move: Move) -> list[Move]:
    """The reply that holds a proven draw, if it is found in time. Best is the cell that won."""
    if report.result != "draw":
        return []
    verdicts = judge_moves(
        board.play(report.move), Clock(None if is_classic(board) else REPLY_SECONDS)
    )
    replies = [each.move for each in verdicts if each.result == "draw"]
    return [winning_move] if winning_move in replies else replies[:1]


def _instead_of_fork(board: Board, report: MoveReport, line: Sequence[Move]) -> list[Fact]:
    """What an answer makes where it could have made two ways to win, and what the reply does."""
    after = board.play(report.move)
    threats = explainer_for(after).threat_strokes()
    if not threats:
        return [Fact("no-way-to-win"), *_after_missed_win(board, report, line)]
    if len(line) > 1 and not winning_moves(after):  # so the reply is the block
        return [Fact("one-way-to-win", after.turn, strokes=threats)]
    return [Fact("wrong-misses-win"), *_after_missed_win(board, report, line)]


def _after_missed_win(board: Board, report: MoveReport, line: Sequence[Move]) -> list[Fact]:
    """What the reply to an answer does, if one is known, where there was a win to be had."""
    if len(line) < 2:
        return []
    after, reply = board.play(report.move), line[1]
    if after.play(reply).winner():
        strokes = explainer_for(after).winning_strokes(reply)
        return [Fact("reply-wins", after.turn, reply, strokes=strokes)]
    if board.is_plain_grid and reply in winning_moves(board):
        strokes = explainer_for(board).winning_strokes(reply)
        return [Fact("reply-blocks", after.turn, reply, strokes=strokes)]
    kind = "reply-draws" if report.result == "draw" else "reply-can-win"
    return [Fact(kind, after.turn, reply)]
