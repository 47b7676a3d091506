"""What the coach draws on a board, as data that any front end can paint."""

from collections.abc import Sequence
from functools import reduce
from typing import Literal, NamedTuple

from noughts.coach.analysis import MoveReport, outcome_for
from noughts.coach.reasons import Stroke, winners_moves
from noughts.engine import Tactics
from noughts.rules import Board, Mark, Move

LABEL_ALL = 16  # with more moves than this, only the best few get a badge
BEST_FEW = 5


class Ghost(NamedTuple):
    """A mark that has not been played. `number` counts from 1 along a line."""

    number: int
    mark: Mark
    move: Move


class Sketch(NamedTuple):
    """Cells to light up, lines to strike, and the first moves of a line of `length` moves."""

    cells: tuple[Move, ...] = ()
    strokes: tuple[Stroke, ...] = ()
    ghosts: tuple[Ghost, ...] = ()
    length: int = 0


class Badge(NamedTuple):
    """A cell's label in the overlay of outcomes.

    `number` is the winner's moves for a win or a loss, where that is known, and the place for a
    move that is only "ranked". A move "saves" if it is one of few that are not proven to lose.
    """

    kind: Literal["win", "draw", "loss", "saves", "ranked"]
    number: int | None = None


def ghosts(board: Board, line: Sequence[Move]) -> tuple[Ghost, ...]:
    """A line's moves, numbered."""
    marks = board.turn, board.turn.other
    return tuple(Ghost(n + 1, marks[n % 2], move) for n, move in enumerate(line))


def sketch(board: Board, report: MoveReport, steps: int | None = None) -> Sketch:
    """The picture of a reason. With `steps`, so many moves of its line, and the threats by then."""
    line = report.line or (report.move,)
    if steps is None:
        cells = tuple(cell for cell in report.cells if cell not in line)
        return Sketch(cells, report.strokes, ghosts(board, line), len(line))
    later = reduce(Board.play, line[:steps], board)
    lines = later.winning_runs()
    if not lines and later.is_plain_grid:
        lines = Tactics.of(later).passed().threats()
    strokes = tuple(Stroke(later.turn.other, *ends) for ends in lines)
    return Sketch((), strokes, ghosts(board, line[:steps]), len(line))


def badges(board: Board, reports: Sequence[MoveReport]) -> dict[Move, Badge]:
    """Every result on a small board. On a large one, only the moves that are worth a look."""
    outcomes = {report.move: outcome_for(board.turn, report) for report in reports}
    if len(reports) > LABEL_ALL and "unknown" in outcomes.values():
        hopes = [report for report in reports if outcomes[report.move] != "loss"]
        wins = [report for report in hopes if outcomes[report.move] == "win"]
        if not wins and len(hopes) <= LABEL_ALL < 2 * (len(reports) - len(hopes)):
            return {report.move: Badge("saves") for report in hopes}
        reports = wins or hopes[:BEST_FEW]
    elif len(reports) > 3 * LABEL_ALL:
        best = [report for report in reports if report.result == reports[0].result]
        reports = best[:1] if outcomes[reports[0].move] == "loss" else best
    return {each.move: _badge(outcomes[each.move], each, n) for n, each in enumerate(reports, 1)}


def _badge(outcome: str, report: MoveReport, rank: int) -> Badge:
    if outcome == "unknown":
        return Badge("ranked", rank)
    moves = winners_moves(report.plies) if report.plies else None
    return Badge("win" if outcome == "win" else "loss" if outcome == "loss" else "draw", moves)
