"""The reports of the solver and the coach, as text."""

from collections.abc import Mapping

from noughts.coach import (
    Badge,
    Mistake,
    MoveReport,
    Reader,
    Review,
    Sketch,
    badges,
    ghosts,
    sketch,
)
from noughts.coach.places import cell_name
from noughts.coach.sketches import FEW_MOVES, outcome_for
from noughts.engine import Solution
from noughts.engine.estimates import share_of
from noughts.game import TicTacToe
from noughts.players.specs import HUMAN_PREFIX
from noughts.rules import Board, Mark, Move
from noughts.terminal.console import command_name, paint, wrap
from noughts.terminal.graph import graph_text
from noughts.terminal.sketches import draw_badges, draw_sketch, ghost_name
from noughts.text import counted, printable

LISTED_MOVES = 6  # where there are too many to list them all


def state_of(board: Board) -> str:
    """How a game stands, in a few words."""
    if board.is_over():
        return f"The game is over: {f'{board.winner()} has won' if board.winner() else 'a draw'}."
    return board.where_to_play() or f"{board.turn} to move, {board.k} in a row to win."


def ghosts_key(mover: Mark) -> str:
    """How to read a line on the board."""
    first, second = ghost_name(1, mover), ghost_name(2, mover.other)
    return f"The numbers show how it goes: first {first}, then {second}."


def solution_text(board: Board, solution: Solution, seconds: float) -> str:
    """What `solve` prints."""
    picture = Sketch(ghosts=ghosts(board, solution.line))
    lines = [draw_sketch(board, picture, star=solution.move), state_of(board)]
    if solution.result == "unknown":
        lines.append(f"Result: unknown. Nothing was proven in {seconds:g} s; --seconds gives more.")
    elif solution.move:
        result = "a draw" if solution.result == "draw" else f"{solution.result} wins"
        role = "resists with" if solution.result == board.turn.other else "gets there with"
        sign = ghost_name(1, board.turn) if solution.line else "*"
        move = f"{cell_name(board, solution.move)}, marked {sign}"
        lines.append(wrap(f"With best play: {result}. {board.turn} {role} {move}."))
    if solution.line[1:]:
        lines.append(ghosts_key(board.turn))
    return "\n".join(lines)


def analysis_text(board: Board, reports: list[MoveReport]) -> str:
    """What `analyze` prints: the results on the board, or a large one's line; then the reasons."""
    if not reports:
        return f"{draw_badges(board, {})}\n{state_of(board)}"
    best, labels, is_long = reports[0], badges(board, reports), len(reports) > FEW_MOVES
    if is_long and best.line[1:]:
        lines = [draw_sketch(board, sketch(board, best)), state_of(board), ghosts_key(board.turn)]
    else:
        lines = [draw_badges(board, labels), state_of(board), *_badges_key(board.turn, labels)]
        if best.line[1:]:
            story = ", ".join(f"{mark} {move}" for _, mark, move in ghosts(board, best.line))
            lines.append(wrap(f"With best play: {story}."))
    shown = [each for each in reports if each.move in labels][:LISTED_MOVES] if is_long else reports
    wide = max(len(str(report.move)) for report in shown)
    lines.append("")
    for report in shown:
        label: str = outcome_for(board.turn, report.result)
        if label == "unknown":
            rank = labels[report.move].number
            label = f"#{rank}" if rank else "!"
        reason = report.reason
        if report.result == "unknown" and report.estimate:
            reason += f" Estimate: {share_of(board.turn, report.estimate):.0%} for {board.turn}."
        lines.append(wrap(reason, f"{report.move!s:<{wide}}  {label:<4}  "))
    if rest := [report for report in reports if report not in shown]:
        lost = sum(report.result == board.turn.other for report in rest)
        proven = f", {'all' if lost == len(rest) else lost} proven to lose" if lost else ""
        lines.append(f"And {counted(len(rest), 'more move')}{proven}. --json lists them all.")
    return "\n".join(lines)


def review_text(game: TicTacToe, found: Review) -> str:
    """What `review` prints."""
    x, o = (printable(game.players[mark].removeprefix(HUMAN_PREFIX), 40) for mark in Mark)
    length = counted(len(game.moves), "move")
    parts = [wrap(f"{x} (X) against {o} (O), {length}. {state_of(game.board)}")]
    if found.unproven and game.moves:
        parts.append(graph_text(found))
    parts += [mistake_text(mistake) for mistake in found.findings]
    if not game.moves:
        parts.append("There are no moves to review.")
    elif found.unproven:
        parts.append(wrap(("" if found.findings else "No mistake was found. ") + doubt_text(found)))
    elif not found.mistakes:
        parts.append("Nobody gave away a win or a draw.")
    return "\n\n".join(parts)


def doubt_text(found: Review) -> str:
    """A warning that a review may be incomplete."""
    return (
        f"{counted(found.unproven, 'position')} could not be proven in the time, so mistakes may "
        f"have been missed. {command_name()} review --seconds gives more time."
    )


def mistake_text(mistake: Mistake) -> str:
    """One mistake: the board before it, with the move and what follows, and the better move."""
    board, better = mistake.board, mistake.better
    picture = sketch(board, mistake.played)
    marked = "" if better in mistake.played.line else ", marked *"  # a ghost hides the star
    fall = [fact for fact in mistake.explanation if fact.percents]
    return "\n".join(
        [
            paint(wrap(mistake.headline)),
            draw_sketch(board, picture, star=better),
            f"{ghost_name(1, board.turn)} is the move that was played"
            + (", and the numbers show what can follow." if picture.length > 1 else "."),
            wrap(mistake.reason, "Why: "),
            *(wrap(Reader().words(board, [fact])) for fact in fall),
            wrap(
                f"{cell_name(board, better)}{marked}. {mistake.better_reason}",
                f"{mistake.advice}: ",
            ),
        ]
    )


def _badges_key(mover: Mark, labels: Mapping[Move, Badge]) -> list[str]:
    kinds = {badge.kind for badge in labels.values()}
    lines = []
    if kinds & {"win", "draw", "loss"}:
        lines.append("W wins, = draws, L loses; a number counts the winner's moves.")
    if "saves" in kinds:
        lines.append(f"Every move loses for {mover}, except perhaps those marked !.")
    if "ranked" in kinds:
        lines.append("Moves marked * or ? are unproven. An estimate ranks them, and * is #1.")
    return lines
