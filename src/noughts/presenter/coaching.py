"""The coach's part of the view: which words are shown, and what is drawn with them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from noughts.coach import (
    Badge,
    Fact,
    MoveReport,
    Reader,
    Sketch,
    badges,
    explainer_for,
    first_sketch,
    sketch,
)
from noughts.coach.facts import move_first
from noughts.coach.places import short_cell_name
from noughts.coach.swings import who_is_ahead
from noughts.coach.wording import capitalised
from noughts.presenter import words
from noughts.presenter.boards import next_boards
from noughts.presenter.view import BadgeView, CoachView, Preview
from noughts.rules import Mark, Move
from noughts.session import Snapshot

LEARNING_MOVES = 6  # for so long, a variant's own rule stays on the screen


class Pointer(NamedTuple):
    """The cell that is pointed at, and how many moves of its line are shown once it is stepped."""

    cell: Move
    steps: int | None = None


def pointed_report(now: Snapshot, cell: Move) -> MoveReport | None:
    """The report to show for a cell that is pointed at, if outcomes are shown and known."""
    advice = now.advice
    if advice.warned_move or not (advice.analysis and advice.shows_outcomes):
        return None
    return advice.analysis.report(cell) if cell in now.board.legal_moves() else None


def shown_at_first(now: Snapshot, report: MoveReport) -> int:
    """How many moves of a line are drawn at first: one, and any reply that refutes it."""
    is_refuted = report.result != now.board.turn and report is not now.advice.hint
    return 2 if is_refuted else 1


def coach_view(
    now: Snapshot,
    reader: Reader,
    *,
    can_move: bool,
    pointer: Pointer | None,
    notice: str,
    all_previews: bool,
) -> CoachView:
    """What the coach shows. A `notice` comes first, and then the reason for a pointed cell."""
    board, advice, reader = now.board, now.advice, reader._replace(is_brief=True)
    outcomes: Mapping[Move, Badge] = {}
    if advice.shows_outcomes and advice.analysis:
        outcomes = badges(board, advice.analysis.verdicts)
    said = _said(now, reader, outcomes)

    def preview(cell: Move, steps: int | None = None) -> Preview | None:
        return _preview(now, reader, Pointer(cell, steps), can_move=can_move, is_silent=not said)

    hint = advice.hint.move if advice.hint else None
    text = said or _guidance(now, reader)
    progress = now.review.progress
    if progress is not None and not (advice.facts or advice.wants_hint or advice.trouble):
        text += f" {int(100 * progress)}%"
    picture = _picture(now, advice.pictured, advice.steps) if advice.pictured else Sketch()
    labels = [_badge_view(cell, badge) for cell, badge in outcomes.items()]
    answer_boards: Sequence[int] = next_boards(board, hint) if hint else []
    pointed = preview(*pointer) if pointer else None
    if pointed:
        text, answer_boards = pointed.words or text, pointed.next_boards
    if pointed and pointed.sketch:
        picture = pointed.sketch
    elif advice.refuted:
        labels = [each for each in labels if each.cell != advice.refuted.move]
        labels.append(BadgeView(advice.refuted.move, "refuted", "Not here", ""))

    steps = pointer.steps if pointer and pointed and pointed.sketch else advice.steps
    is_stepping = steps is not None and picture.length > 1
    has_steps = is_stepping or len(picture.ghosts) < picture.length
    step = f"{words.step_words(board, picture, coordinates=False)}." if is_stepping else ""
    worth_pointing_at = board.legal_moves() if can_move and board.small_boards() else outcomes
    previews = map(preview, worth_pointing_at) if all_previews else [pointed]
    return CoachView(
        words=notice or text,
        is_guidance=not (notice or said or board.small_boards()),
        spoken=notice or step or said,
        step=f"{len(picture.ghosts)} of {picture.length}" if has_steps else "",
        hint=hint,
        sketch=picture,
        next_boards=answer_boards,
        badges=labels,
        previews=list(filter(None, previews)),
        progress=progress,
    )


def cell_notes(view: CoachView) -> dict[Move, str]:
    """What the coach has put on some cells, for a screen reader."""
    notes = {each.cell: each.text.replace("\n", " ") for each in view.badges}
    if view.hint:
        notes[view.hint] = ", ".join(filter(None, ["the hint", notes.get(view.hint)]))
    return notes


def _picture(now: Snapshot, report: MoveReport, steps: int | None) -> Sketch:
    """A move's line as far as it has been stepped. Where it starts, the reason is drawn too."""
    first = shown_at_first(now, report)
    if steps in (None, first):
        return first_sketch(now.board, report, first)
    return sketch(now.board, report, steps)


def _said(now: Snapshot, reader: Reader, outcomes: Mapping[Move, Badge]) -> str:
    """The most pressing thing that there is to say, if there is any."""
    fault = now.forfeit.fault if now.forfeit else ""
    advice = words.advice_words(now, reader)
    board = now.board
    drawn = reader.words(board, explainer_for(board).why_drawn()) if board.is_draw() else ""
    return fault or now.trouble or advice or _legend(now, outcomes) or now.warning or drawn


def _legend(now: Snapshot, outcomes: Mapping[Move, Badge]) -> str:
    """What the badges mean, while outcomes are shown."""
    if not now.advice.shows_outcomes or now.board.is_over():
        return ""
    if not now.advice.analysis:
        return words.THINKING
    turn, kinds = now.board.turn, {badge.kind for badge in outcomes.values()}
    if "saves" in kinds:
        meaning = f"{turn} must play a marked cell: every other move loses."
    elif "ranked" in kinds:
        meaning = f"My best guesses for {turn}, with 1 the best."
    else:
        meaning = f"Outcomes for {turn}, if both sides play well."
    return f"{meaning} Point at a cell to see why."


def _guidance(now: Snapshot, reader: Reader) -> str:
    """For while the coach has nothing to say: the rules that matter now, or who was ahead."""
    if now.practice or now.phase == "decided":
        return ""
    played = len(now.moves)
    estimates = now.review.estimates_in(now.moves + now.later) if now.later else ()
    if 0 < played < len(estimates):
        ahead = who_is_ahead(estimates[played], played, reader.you or Mark.X)
        return reader.words(now.board, [ahead])
    explainer = explainer_for(now.board)
    is_first_turn = not now.moves or (len(now.moves) == 1 and now.board.turn is reader.you)
    goal = [explainer.goal] if is_first_turn else []
    where = explainer.where_to_play() if now.moves or now.board != now.board.emptied() else []
    return reader.words(now.board, goal + _rules_to_learn(now) + where)


def _rules_to_learn(now: Snapshot) -> list[Fact]:
    is_learning = len(now.moves) < LEARNING_MOVES
    return list(explainer_for(now.board).rules_to_learn) if is_learning else []


def _preview(
    now: Snapshot, reader: Reader, pointer: Pointer, *, can_move: bool, is_silent: bool
) -> Preview | None:
    """What pointing at a cell shows: its reason, or else what the rules make of it."""
    board, cell = now.board, pointer.cell
    if now.advice.warned_move:  # the warning stays until it is answered
        return None
    if report := pointed_report(now, cell):
        name = capitalised(short_cell_name(board, cell))
        reason = reader.words(board, move_first(report.facts), is_label=True)
        picture = _picture(now, report, pointer.steps)
        return Preview(cell, f"{name}: {reason}", picture, next_boards(board, cell))
    if can_move and cell in board.legal_moves() and (facts := explainer_for(board).preview(cell)):
        text = reader.words(board, _rules_to_learn(now) + facts) if is_silent else ""
        return Preview(cell, text, None, next_boards(board, cell))
    return None


def _badge_view(cell: Move, badge: Badge) -> BadgeView:
    when = f"\nin {badge.number}" if badge.number else ""
    text, sign = {
        "win": ("Win\nnow" if badge.number == 1 else f"Win{when}", "W"),
        "draw": ("Draw", "="),
        "loss": (f"Loss{when}", "L"),
        "saves": ("Play\nhere", "!"),
        "ranked": (f"No. {badge.number}", str(badge.number)),
    }[badge.kind]
    return BadgeView(cell, badge.kind, text, sign)
