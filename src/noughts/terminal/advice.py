"""What the coach says at a prompt, in a game, a review or a puzzle. On 15×15 it fits 80×24."""

from noughts.coach import place
from noughts.session import Snapshot
from noughts.terminal.boards import TALL
from noughts.terminal.coaching import ghosts_key
from noughts.terminal.console import paint, wrap
from noughts.terminal.sketches import draw_sketch

SCREEN = 23  # lines above the prompt


def advice_text(now: Snapshot, headline: str = "") -> str:
    """The coach's picture and words, under a `headline` that the words do not repeat."""
    advice = now.advice
    lines = [
        *map(paint, wrap(headline).splitlines()),
        *draw_sketch(now.board, advice.sketch).splitlines(),
        *wrap(advice.words.removeprefix(headline).strip()).splitlines(),
    ]
    if advice.sketch.length > 1 and (len(lines) < SCREEN or now.board.height > TALL):
        lines.append(wrap(f"{ghosts_key(now.board.turn)} Type step to watch."))
    return "\n".join(lines)


def step_text(now: Snapshot) -> str:
    """The line that is shown, as far as it has been stepped through."""
    sketch = now.advice.sketch
    if sketch.length < 2:
        return "There are no numbered moves to step through. A hint may have some."
    number, mark, move = sketch.ghosts[-1]
    end = " and wins." if number == sketch.length else ". Type step for the next."
    words = f"Step {number} of {sketch.length}: {mark} plays {place(now.board, move)}{end}"
    return f"{draw_sketch(now.board, sketch)}\n{wrap(words)}"
