"""The small boards: each side's chance to win one, and what each move there does to that."""

from __future__ import annotations

from functools import cache, cached_property

from noughts.rules.grid import grid_for, members

LINES = grid_for(3).lines
NEVER = 99  # marks needed to win a board that cannot be won

# A side's strength in a small board is the sum of these over its open lines, by the marks in each.
# The chances are the strengths' shares of a total that also has something for a draw, with each
# raised to POWER. All were tuned in self-play, as were the numbers in position.py.
LINE_STRENGTH = (1.0, 2.2, 16.0)
DRAW_STRENGTH = 30.0
POWER = 0.75


class Small:
    """A small board, seen by one side. Get one from `small`, so that each exists once."""

    def __init__(self, held: int, others: int) -> None:
        self.held, self.others = held, others
        ours, theirs = _progress(held, others), _progress(others, held)
        self.lacks = 3 - max(ours) if ours and 3 not in theirs else NEVER
        self.is_open = 3 not in ours + theirs and held | others != 0o777
        if 3 in ours + theirs:
            self.chance = float(3 in ours)
        else:
            own, rival = (sum(LINE_STRENGTH[n] for n in side) ** POWER for side in (ours, theirs))
            self.chance = own / (own + rival + DRAW_STRENGTH**POWER)

    @cached_property
    def flipped(self) -> Small:
        """The same board, seen by the other side."""
        return small(self.others, self.held)

    @cached_property
    def moves(self) -> list[tuple[int, Small, float, float]]:
        """Each move's place, the board as the opponent then sees it, and two changes in chance:
        the mover's rise, and the opponent's fall."""
        found = []
        for place in members(0o777 ^ self.held ^ self.others if self.is_open else 0):
            after = small(self.others, self.held | 1 << place)
            rise, fall = after.flipped.chance - self.chance, self.flipped.chance - after.chance
            found.append((place, after, rise, fall))
        return found

    @cached_property
    def promise(self) -> tuple[float, float]:
        """The rise and the fall of the best move."""
        return max(((rise, fall) for _, _, rise, fall in self.moves), key=sum)


small = cache(Small)


def _progress(held: int, others: int) -> list[int]:
    """The marks in each line that the others have left open."""
    return [(line & held).bit_count() for line in LINES if not line & others]


@cache
def deciders(won: int) -> int:
    """The boards that would complete a big line for the side that has won these."""
    gaps = {line & ~won for line in LINES}
    return sum(gap for gap in gaps if gap.bit_count() == 1)
