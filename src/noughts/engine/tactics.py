"""Wins, threats and forks on a standard board, as moves instead of bits, for the coach."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from noughts.rules import Board, Move
from noughts.rules.grid import members

if TYPE_CHECKING:
    from noughts.engine.standard.position import Position


class OpenLine(NamedTuple):
    """A line that one side can still complete."""

    marks: int  # how many that side has in it
    first: Move
    last: Move


class Tactics:
    """What the side to move could do at once.

    >>> print(*Tactics.of(Board.parse("XX./OO./...")).wins())
    (0, 2)
    """

    def __init__(self, position: Position) -> None:
        self._position = position
        self._grid = position.tables.grid
        self._passed: Tactics | None = None
        self._forks: dict[Move, tuple[Move, ...]] | None = None

    @classmethod
    def of(cls, board: Board) -> Tactics:
        """The tactics of the side to move on a standard board."""
        from noughts.engine.standard.position import Position  # not before a game's first prompt

        return cls(Position.of(board))

    def after(self, move: Move) -> Tactics:
        """The opponent's tactics after this move."""
        return Tactics(self._position.play(self._grid.cell_of(move)))

    def passed(self) -> Tactics:
        """The opponent's tactics if the mover could skip a turn."""
        if self._passed is None:
            self._passed = Tactics(self._position.passed())
        return self._passed

    def wins(self) -> tuple[Move, ...]:
        """The cells that would complete a line."""
        return self._grid.moves_in(self._position.empty_cells_in(self._position.my_lines[1]))

    def forks(self) -> dict[Move, tuple[Move, ...]]:
        """The moves that would make two or more new threats, each with its threats."""
        if self._forks is None:
            self._forks = {
                self._grid.moves[cell]: self._grid.moves_in(wins)
                for cell, wins in sorted(self._position.threatening_moves().items())
                if wins.bit_count() > 1
            }
        return self._forks

    def threats(self) -> list[tuple[Move, Move]]:
        """The two ends of each of the mover's lines that lacks one mark."""
        return [self._ends_of(line) for line in members(self._position.my_lines[1])]

    def fullest_line(self, move: Move) -> OpenLine | None:
        """Of the mover's open lines through this cell, the one with the most marks."""
        through_cell = self._position.tables.lines_through[self._grid.cell_of(move)]
        for lacking, lines in enumerate(self._position.my_lines):
            if lines & through_cell:
                first, last = self._ends_of(next(members(lines & through_cell)))
                return OpenLine(self._grid.k - lacking, first, last)
        return None

    def _ends_of(self, line: int) -> tuple[Move, Move]:
        cells = self._grid.moves_in(self._position.tables.cells_of[line])
        return cells[0], cells[-1]
