"""Proofs, without search, that an attacker can never complete any of their lines.

Both let the defender do nothing but block, as in a Maker-Breaker game. That is sound in the real
game too, where a line of the defender's own could only end it sooner, and not in the attacker's
favour. In both, `lines[n]` is the set of the attacker's open lines that lack n marks.
"""

from collections.abc import Sequence

from noughts.engine.standard.position import Position
from noughts.rules.grid import members


def erdos_selfridge_holds(lines: Sequence[int]) -> bool:
    """Whether the Erdős–Selfridge theorem shows that an attacker who is to move cannot win.

    Weigh a line that lacks n marks as 1 / 2**n. An attacker's mark doubles the lines through it; a
    defender's removes them. A defender who always takes the heaviest cell removes at least what
    the next attack adds. So a total below 1/2, which one move cannot raise to 1, never reaches 1:
    the weight of a finished line.
    """
    scale = len(lines)  # weights are multiplied by 2**scale, to make them whole numbers
    total = sum(each.bit_count() << (scale - lacking) for lacking, each in enumerate(lines))
    return 2 * total < 1 << scale


def has_pairing_strategy(position: Position, lines: Sequence[int]) -> bool:
    """Whether separate pairs of empty cells were found such that every line holds a pair.

    Then the defender answers a mark in a pair by taking its partner, and so gets into every
    line. Pairs are picked greedily, which may miss a pairing but never invents one.
    """
    cells_of, lines_through = position.tables.cells_of, position.tables.lines_through
    free_cells, unpaired_lines = position.empty, sum(lines)
    if unpaired_lines.bit_count() > free_cells.bit_count():
        return False  # too many lines to be worth trying
    while unpaired_lines:
        choices = [cells_of[line] & free_cells for line in members(unpaired_lines)]
        fewest = min(choices, key=int.bit_count)  # serve the line with the least choice first
        cells = [(cell, lines_through[cell] & unpaired_lines) for cell in members(fewest)]
        if len(cells) < 2:
            return False
        # The best pair serves many lines, and takes few cells from lines that it does not serve.
        _, first, second = max(
            (2 * (lines_a & lines_b).bit_count() - (lines_a ^ lines_b).bit_count(), a, b)
            for index, (a, lines_a) in enumerate(cells)
            for b, lines_b in cells[:index]
        )
        free_cells ^= (1 << first) | (1 << second)
        unpaired_lines &= ~(lines_through[first] & lines_through[second])
    return True
