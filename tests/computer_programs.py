"""Students' games against the computer, made from the parts in `student_programs`."""

from textwrap import indent

from student_programs import BOARDS, MOVES

GAME = """
import random
from functools import cache
with open("runs", "a") as runs:  # each run is different, yet every test of it is the same
    random.seed(runs.tell()), runs.write(".")
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

def has_won(cells, mark):
    lines = [cells[a] for a, b, c in LINES if cells[a] == cells[b] == cells[c]]
    return mark in (lines[:1] if "empty line hides" in OPTIONS else lines)

def after(cells, cell, mark):
    return cells[:cell] + (mark,) + cells[cell + 1:]

def free(cells):
    return [cell for cell in (4, 0, 2, 6, 8, 1, 3, 5, 7) if not cells[cell]]

@cache
def value(cells, mark):
    if has_won(cells, THEIRS) or has_won(cells, OURS) or all(cells):
        return has_won(cells, THEIRS) - has_won(cells, OURS)
    other = THEIRS if mark == OURS else OURS
    values = (value(after(cells, cell, mark), other) for cell in free(cells))
    return max(values) if mark == THEIRS else min(values)

def think(cells):
    if skill == "random": return random.choice(free(cells))
    if skill == "minimax":
        to_move = THEIRS if "wrong flag" in OPTIONS else OURS
        return max(free(cells), key=lambda cell: value(after(cells, cell, THEIRS), to_move))
    urgent = [c for m in (THEIRS, OURS) for c in free(cells) if has_won(after(cells, c, m), m)]
    return (urgent or free(cells))[0]

def result(cells):
    words = []
    if has_won(cells, OURS) and "person never wins" not in OPTIONS: words.append(WORDS[0])
    elif has_won(cells, THEIRS): words.append(WORDS["swapped" not in OPTIONS])
    if all(cells) and (not words or "win and tie" in OPTIONS): words.append(WORDS[2])
    return "\\n".join(words)

def their_turn(cells):
    cell = think(cells)
    if "overwrites" in OPTIONS: cell = random.randrange(9)
    if "skips" in OPTIONS and random.random() < 0.1: return cells
    return after(cells, cell, THEIRS)

skill = SKILL
if skill == "levels":
    skill = {"1": "random", "2": "minimax"}[input("1. Easy\\n2. Hard\\nLevel: ")]
they_start = "computer starts" in OPTIONS or "coin" in OPTIONS and random.random() < 0.5
if "asks" in OPTIONS: they_start = input("Do you want to go first? (y/n) ") == "n"
cells = their_turn(("",) * 9) if they_start else ("",) * 9
show(cells)
while not result(cells):
    try:
        row, col = ask("Your move")
    except ValueError:
        row = col = -1
    if 0 <= row < 3 and 0 <= col < 3 and not cells[3 * row + col]:
        cells = after(cells, 3 * row + col, OURS)
        if "board between" in OPTIONS: show(cells), print("The computer is thinking")
    else:
        print("Not there.")
        if "costs turn" not in OPTIONS: continue
    if not result(cells) or all(cells) and "tenth move" in OPTIONS:
        cells = their_turn(cells)
    if not (has_won(cells, THEIRS) and "hides its win" in OPTIONS): show(cells)
print(result(cells))
"""


def computer_program(
    skill, *options, board="bars", move="1 to 9", marks="XO", words=("You win!", "I win!", "Draw")
):
    """A program's source. `skill` is "random", "rules", "minimax" or "levels"."""
    return "\n".join(
        [
            f"SKILL, OPTIONS, (OURS, THEIRS), WORDS = {skill!r}, {options!r}, {marks!r}, {words!r}",
            "def show(cells):\n    rows = cells[:3], cells[3:6], cells[6:]",
            indent(BOARDS[board].strip(), "    "),
            "def ask(prompt):",
            indent(MOVES[move].strip(), "    "),
            GAME,
        ]
    )
