"""What the coach says at a prompt, in a game, a review or a puzzle. On 15×15 it fits 80×24."""

from noughts.coach import Reader, Sketch, sketch
from noughts.presenter.words import advice_words, step_words
from noughts.session import Snapshot
from noughts.terminal.boards import TALL_ROWS
from noughts.terminal.coaching import ghosts_key
from noughts.terminal.console import paint, wrap
from noughts.terminal.sketches import draw_sketch

SCREEN_LINES = 23  # above the prompt


def advice_text(now: Snapshot, *, headline: str = "", words: str = "") -> str:
    """The coach's picture under a `headline`, and then its words, unless others are given."""
    picture = _picture(now)
    lines = [
        *map(paint, wrap(headline).splitlines()),
        *draw_sketch(now.board, picture).splitlines(),
        *wrap(words or advice_words(now, Reader())).splitlines(),
    ]
    if picture.length > 1 and (len(lines) < SCREEN_LINES or now.board.height > TALL_ROWS):
        lines.append(wrap(f"{ghosts_key(now.board.turn)} Type step to watch."))
    return "\n".join(lines)


def step_text(now: Snapshot) -> str:
    """The line that is shown, as far as it has been stepped through."""
    picture = _picture(now)
    if picture.length < 2:
        return "There are no numbered moves to step through. A hint may have some."
    end = ". Type step for the next."
    if len(picture.ghosts) == picture.length:
        is_drawn = now.advice.pictured and now.advice.pictured.result == "draw"
        end = "." if is_drawn else " and wins."
    words = f"Step {step_words(now.board, picture, coordinates=True)}{end}"
    return f"{draw_sketch(now.board, picture)}\n{wrap(words)}"


def _picture(now: Snapshot) -> Sketch:
    report = now.advice.pictured
    return sketch(now.board, report, now.advice.steps) if report else Sketch()
