"""Proofs, without search, that an attacker can never complete any of their lines.

Both let the defender do nothing but block. That is sound in the real game too, where a line of
the defender's own could only end it sooner, and not in the attacker's favour.
"""

from collections.abc import Sequence

from noughts.engine.standard.position import Position
from noughts.rules.grid import members


def is_too_thin(lines: Sequence[int]) -> bool:
    """The Erdős–Selfridge bound, for an attacker who is to move. `lines[n]` lack n marks.

    Weigh each line as 1 / 2**n. An attacker's mark doubles the lines through it; a defender's
    removes them. A defender who always takes the heaviest cell removes at least what the next
    attack adds. So a total below 1/2, which one move cannot raise to 1, never reaches 1: the
    weight of a finished line.
    """
    longest = len(lines)
    total = sum(each.bit_count() << (longest - lack) for lack, each in enumerate(lines))
    return 2 * total < 1 << longest


def can_be_paired(position: Position, lines: Sequence[int]) -> bool:
    """Whether separate pairs of empty cells were found such that every line holds a pair.

    Then the defender answers a mark in a pair by taking its partner, and so gets into every
    line. Pairs are picked greedily, which may miss a pairing but never invents one.
    """
    cells_of, through = position.tables.cells, position.tables.through
    free, left = position.empty, sum(lines)
    if left.bit_count() > free.bit_count():
        return False  # too crowded to be worth trying
    while left:
        tightest = min([cells_of[line] & free for line in members(left)], key=int.bit_count)
        cells = [(cell, through[cell] & left) for cell in members(tightest)]
        if len(cells) < 2:
            return False
        # The best pair serves many lines, and takes few cells from lines that it does not serve.
        _, first, second = max(
            (2 * (a & b).bit_count() - (a ^ b).bit_count(), one, other)
            for index, (one, a) in enumerate(cells)
            for other, b in cells[:index]
        )
        free ^= 1 << first | 1 << second
        left &= ~(through[first] & through[second])
    return True
