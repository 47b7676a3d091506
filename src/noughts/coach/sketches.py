"""What the coach draws on a board, as data that any front end can paint."""

from collections.abc import Sequence
from functools import reduce
from typing import Literal, NamedTuple

from noughts.coach.analysis import MoveReport
from noughts.coach.facts import Stroke, strokes_for, winners_moves
from noughts.coach.variants import explainer_for
from noughts.engine import Result, Verdict
from noughts.rules import Board, Mark, Move

FEW_MOVES = 16  # with more moves than this, only the best get a badge
RANKED_MOVES = 5  # of unproven moves, how many get a badge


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
    """The moves of a line that starts in this position, numbered from 1."""
    marks = board.turn, board.turn.other
    return tuple(Ghost(n + 1, marks[n % 2], move) for n, move in enumerate(line))


def sketch(board: Board, report: MoveReport, steps: int | None = None) -> Sketch:
    """The picture of a reason. With `steps`, so many moves of its line, and the threats by then."""
    line = report.line or (report.move,)
    if steps is None:
        cells = tuple(cell for cell in report.cells if cell not in line)
        return Sketch(cells, report.strokes, ghosts(board, line), len(line))
    later = reduce(Board.play, line[:steps], board)
    lines = later.winning_runs() or explainer_for(later).threats()
    strokes = strokes_for(later.turn.other, lines)
    return Sketch((), strokes, ghosts(board, line[:steps]), len(line))


def first_sketch(board: Board, report: MoveReport, steps: int) -> Sketch:
    """The picture of a reason with only the first moves of its line, and no fork from later on."""
    line = report.line or (report.move,)
    facts = [each for each in report.facts if not each.block]
    cells = dict.fromkeys(cell for each in facts for cell in each.lit if cell not in line[:steps])
    strokes = dict.fromkeys(stroke for each in facts for stroke in each.strokes)
    return Sketch(tuple(cells), tuple(strokes), ghosts(board, line[:steps]), len(line))


def outcome_for(mover: Mark, result: Result) -> Literal["win", "draw", "loss", "unknown"]:
    """A result as the side to move sees it."""
    if isinstance(result, Mark):
        return "win" if result is mover else "loss"
    return result


def badges(board: Board, verdicts: Sequence[Verdict | MoveReport]) -> dict[Move, Badge]:
    """Every result on a small board. On a large one, only the moves that are worth a look."""
    mover, count = board.turn, len(verdicts)
    if count > FEW_MOVES and any(each.result == "unknown" for each in verdicts):
        not_lost = [each for each in verdicts if each.result != mover.other]
        wins = [each for each in not_lost if each.result == mover]
        many_lose = count - len(not_lost) > FEW_MOVES // 2
        if not wins and len(not_lost) <= FEW_MOVES and many_lose:
            return {each.move: Badge("saves") for each in not_lost}
        verdicts = wins or not_lost[:RANKED_MOVES]
    elif count > 3 * FEW_MOVES:
        best = [each for each in verdicts if each.result == verdicts[0].result]
        verdicts = best[:1] if verdicts[0].result == mover.other else best
    return {each.move: _badge(mover, each, rank) for rank, each in enumerate(verdicts, 1)}


def _badge(mover: Mark, verdict: Verdict | MoveReport, rank: int) -> Badge:
    outcome = outcome_for(mover, verdict.result)
    if outcome == "unknown":
        return Badge("ranked", rank)
    return Badge(outcome, winners_moves(verdict.plies) if verdict.plies else None)
