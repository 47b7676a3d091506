"""The small boards: each side's chance to win one, and what each move there does to that.

A *place* is a cell of a small board, from 0 to 8 in reading order. A set of places, or of small
boards, is an integer with one bit for each.
"""

from __future__ import annotations

from functools import cache, cached_property

from noughts.rules.grid import grid_for, members

LINES = grid_for(3).lines  # as sets of places, or of small boards
ALL_PLACES = 0b111_111_111
UNWINNABLE = 99  # the marks needed to win a board that cannot be won

# A side's strength in a small board is the sum of these over its open lines, by the marks in each.
# The chances are the strengths' shares of a total that also has something for a draw, with each
# raised to STRENGTH_POWER. All were tuned in self-play.
LINE_STRENGTH = (1.0, 2.2, 16.0)
DRAW_STRENGTH = 30.0
STRENGTH_POWER = 0.75


class SmallPosition:
    """A small board as one side sees it. Get one from `small_position`, so each exists once."""

    def __init__(self, my_places: int, their_places: int) -> None:
        self.my_places = my_places
        self.their_places = their_places
        my_lines = _marks_in_open_lines(my_places, their_places)
        their_lines = _marks_in_open_lines(their_places, my_places)
        self.is_won = 3 in my_lines
        self.is_lost = 3 in their_lines
        self.is_open = not (self.is_won or self.is_lost or my_places | their_places == ALL_PLACES)
        self.marks_needed = 3 - max(my_lines) if my_lines and not self.is_lost else UNWINNABLE
        if self.is_won or self.is_lost:
            self.win_chance = float(self.is_won)
        else:
            mine, theirs = _strength(my_lines), _strength(their_lines)
            self.win_chance = mine / (mine + theirs + DRAW_STRENGTH**STRENGTH_POWER)

    @cached_property
    def flipped(self) -> SmallPosition:
        """This small board as the other side sees it."""
        return small_position(self.their_places, self.my_places)

    @cached_property
    def moves(self) -> list[tuple[int, SmallPosition, float, float]]:
        """Each move here, as (place, after, my_gain, their_loss). Plain tuples unpack faster.

        `after` is the small board as the opponent then sees it. The other two are the changes in
        each side's chance of winning it.
        """
        if not self.is_open:
            return []
        moves = []
        for place in members(ALL_PLACES ^ self.my_places ^ self.their_places):
            after = small_position(self.their_places, self.my_places | (1 << place))
            my_gain = after.flipped.win_chance - self.win_chance
            their_loss = self.flipped.win_chance - after.win_chance
            moves.append((place, after, my_gain, their_loss))
        return moves

    @cached_property
    def best_move_effect(self) -> tuple[float, float]:
        """The (my_gain, their_loss) of the move here that changes the chances most."""
        return max(((my_gain, their_loss) for _, _, my_gain, their_loss in self.moves), key=sum)


small_position = cache(SmallPosition)


@cache
def game_winning_boards(boards_won: int) -> int:
    """The set of small boards that would complete a big line for a side that has won these."""
    gaps = {line & ~boards_won for line in LINES}
    return sum(gap for gap in gaps if gap.bit_count() == 1)


def _marks_in_open_lines(places: int, opponent_places: int) -> list[int]:
    """How many marks a side has in each line that its opponent has not entered."""
    return [(line & places).bit_count() for line in LINES if not line & opponent_places]


def _strength(open_lines: list[int]) -> float:
    """A side's strength in a small board, given the marks in each of its open lines."""
    return float(sum(LINE_STRENGTH[marks] for marks in open_lines) ** STRENGTH_POWER)
