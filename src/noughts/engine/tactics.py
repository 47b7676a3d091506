"""The plain facts of a position, in moves instead of bits, for those who explain it."""

from __future__ import annotations

from noughts.engine.standard.position import Position
from noughts.rules import Board, Move
from noughts.rules.grid import members


class Tactics:
    """What the side to move could do at once."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._grid = position.tables.grid
        self._passed: Tactics | None = None
        self._forks: dict[Move, tuple[Move, ...]] | None = None

    @classmethod
    def of(cls, board: Board) -> Tactics:
        """The facts of a board."""
        return cls(Position.of(board))

    def after(self, move: Move) -> Tactics:
        """The opponent's view after this move."""
        return Tactics(self._position.play(self._grid.cell_of(move)))

    def passed(self) -> Tactics:
        """The opponent's view if the mover did nothing."""
        self._passed = self._passed or Tactics(self._position.passed())
        return self._passed

    def wins(self) -> tuple[Move, ...]:
        """The cells that would complete a line."""
        return self._grid.moves_in(self._position.gaps(self._position.mine[1]))

    def forks(self) -> dict[Move, tuple[Move, ...]]:
        """The moves that would make two or more new threats, each with its threats."""
        if self._forks is None:
            self._forks = {
                self._grid.moves[cell]: self._grid.moves_in(wins)
                for cell, wins in sorted(self._position.threats_to_make().items())
                if wins.bit_count() > 1
            }
        return self._forks

    def threats(self) -> list[tuple[Move, Move]]:
        """The two ends of each line that lacks one mark."""
        return [self._ends(line) for line in members(self._position.mine[1])]

    def fullest_line(self, move: Move) -> tuple[int, Move, Move] | None:
        """The mover's open line through a cell that has the most marks: how many, and its ends."""
        through = self._position.tables.through[self._grid.cell_of(move)]
        for lack, lines in enumerate(self._position.mine):
            if lines & through:
                return self._grid.k - lack, *self._ends(next(members(lines & through)))
        return None

    def _ends(self, line: int) -> tuple[Move, Move]:
        cells = self._grid.moves_in(self._position.tables.cells[line])
        return cells[0], cells[-1]
