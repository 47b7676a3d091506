"""A part of a board that can be won by itself. Ultimate has nine, and a standard board has none."""

from typing import NamedTuple

from noughts.rules.marks import Mark, Move


class SmallBoard(NamedTuple):
    """One small board as it stands in a position. `Board.small_boards` lists them."""

    name: str  # such as "top left"
    cells: tuple[Move, ...]  # in reading order
    winner: Mark | None
    is_closed: bool  # it is won or full
    is_due: bool  # the side to move may play in it

    @property
    def corner(self) -> Move:
        """The top left cell."""
        return self.cells[0]
