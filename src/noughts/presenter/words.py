"""How a game stands, and who plays it, in words. Every front end takes these from here."""

from __future__ import annotations

from noughts import coach
from noughts.players.specs import short_name
from noughts.rules import Board, Mark
from noughts.session import Snapshot

THINKING = "Thinking…"
BRIEF_NAME_LENGTH = 20
LIST_TITLES = {"games": "My games", "steps": "Learn"}


def status(
    now: Snapshot,
    you: Mark | None = None,
    *,
    plays_both_sides: bool = False,
    is_brief: bool = False,
) -> str:
    """How a game or a practice stands, in a few words. `you` is the reader's side, if any.

    If it `is_brief`, a player whose name would not fit on a phone's one line is called by the mark.
    """

    def name(mark: Mark) -> str:
        return mark if is_brief and len(title(now, mark)) > BRIEF_NAME_LENGTH else title(now, mark)

    turn = now.board.turn
    if now.practice:
        return _practice_status(now)
    if now.review.mistake:
        return coach.Reader().words(now.board, [now.review.mistake.retry.task])
    if now.forfeit and now.forfeit.fault:
        return f"{now.forfeit.mark} forfeits"
    if now.winner:
        result = "You win!" if now.winner is you else f"{name(now.winner)} wins!"
        return f"{name(now.forfeit.mark)} resigns. {result}" if now.forfeit else result
    if now.phase == "decided":
        return "It's a draw"
    if now.phase == "thinking":
        return f"{turn} is thinking…"
    if plays_both_sides:
        return f"Your turn, as {turn}"
    is_yours = turn is you or now.people == [turn]
    return f"Your turn, {name(turn)}" if is_yours else f"{name(turn)} to move"


def title(now: Snapshot, mark: Mark) -> str:
    """A side in a sentence: a person's name, or else the mark."""
    return now.seats[mark].given_name or mark


def score_name(now: Snapshot, mark: Mark) -> str:
    """Whose score a mark adds to. The name stays with its player when sides are swapped."""
    seat = now.seats[mark]
    if seat.given_name or not seat.is_person:
        return short_name(seat.spec)
    return "you" if len(now.people) == 1 else f"Player {('One', 'Two')[seat.number]}"


def advice_words(now: Snapshot, reader: coach.Reader) -> str:
    """What the coach has been asked and has to say, or that it is still thinking."""
    advice = now.advice
    if advice.trouble:
        return advice.trouble
    if advice.wants_hint and not advice.hint:
        return THINKING
    facts = advice.facts or ([coach.Fact("reviewing")] if now.review.awaited else [])
    return reader.words(now.board, facts)


def step_words(board: Board, sketch: coach.Sketch, *, coordinates: bool) -> str:
    """The last ghost mark of a sketch, with no full stop: "2 of 5: X plays the centre"."""
    from noughts.coach.places import cell_name

    number, mark, move = sketch.ghosts[-1]
    cell = cell_name(board, move, coordinates=coordinates)
    return f"{number} of {sketch.length}: {mark} plays {cell}"


def _practice_status(now: Snapshot) -> str:
    progress = now.practice
    assert progress
    if progress.task:
        return coach.Reader().words(now.board, [progress.task])
    if now.phase == "thinking":
        return THINKING
    if now.trouble:
        return "No puzzle"
    if progress.is_done:
        return f"{progress.solved} of {progress.total} right first time"
    return "Solved!"
