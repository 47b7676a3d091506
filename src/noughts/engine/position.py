"""A position as the engine sees it: the lines that each side can still complete.

A line is *open* for a side while the opponent has no mark in it. Lines are numbered, and a set
of lines is an integer with one bit for each, just as a set of cells is. For each side we keep
one such set for every number of marks that a line may still lack:

    X X .      X lacks 1: the top row
    . O .      X lacks 2: the left column
    . . .      X lacks 3: the bottom row and the right column

A move shifts the mover's lines through its cell down by one, and closes the opponent's. That
is a few operations on integers, however large the board.
"""

from __future__ import annotations

from functools import lru_cache

from noughts.rules import Board
from noughts.rules.grid import Grid, grid_for, members


class Tables:
    """Look-ups between cells and numbered lines, shared by all positions on one grid."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.cells = grid.lines  # cells[line]: the cells of that line
        self.all_lines = (1 << len(grid.lines)) - 1
        number = {line: 1 << index for index, line in enumerate(grid.lines)}
        # through[cell]: the lines that hold that cell. missing[cell]: all the others.
        self.through = [sum(number[line] for line in lines) for lines in grid.lines_through]
        self.missing = [self.all_lines ^ lines for lines in self.through]


_tables_for = lru_cache(maxsize=8)(Tables)


class Position:
    """An immutable position, seen by the side to move.

    `mine[n]` is the set of the mover's open lines that lack n marks; `theirs[n]` is the
    opponent's. So `mine[1]` means a win in one move, and `theirs[0]` a game that is lost.
    """

    __slots__ = ("empty", "held", "mine", "tables", "theirs")

    def __init__(
        self, tables: Tables, empty: int, held: int, mine: list[int], theirs: list[int]
    ) -> None:
        self.tables = tables
        self.empty = empty
        self.held = held  # the mover's cells
        self.mine = mine
        self.theirs = theirs

    @classmethod
    def of(cls, board: Board) -> Position:
        """The engine's view of a board."""
        tables = _tables_for(grid_for(board.width, board.height, board.k))
        marks = str(board).replace("/", "")
        untouched = [0] * board.k + [tables.all_lines]
        position = cls(tables, tables.grid.all_cells, 0, untouched, untouched)
        for mark in (board.turn, board.turn.other):
            for cell, found in enumerate(marks):
                if found == mark:
                    position = position.play(cell).passed()
            position = position.passed()
        return position

    def play(self, cell: int) -> Position:
        """The position after a move, seen by the opponent."""
        tables = self.tables
        through, missing = tables.through[cell], tables.missing[cell]
        advanced = [lines & missing for lines in self.mine]
        for lack in range(1, len(advanced)):
            advanced[lack - 1] |= self.mine[lack] & through
        return Position(
            tables,
            self.empty ^ 1 << cell,
            tables.grid.all_cells ^ self.empty ^ self.held,
            [lines & missing for lines in self.theirs],
            advanced,
        )

    def passed(self) -> Position:
        """The same marks with the opponent to move: the way to ask what they threaten."""
        others = self.tables.grid.all_cells ^ self.empty ^ self.held
        return Position(self.tables, self.empty, others, self.theirs, self.mine)

    def gaps(self, lines: int) -> int:
        """The empty cells of a set of lines."""
        cells_of, cells = self.tables.cells, 0
        while lines:
            line = lines.bit_length() - 1
            lines ^= 1 << line
            cells |= cells_of[line]
        return cells & self.empty

    def weights(self, cells: int, base: int) -> dict[int, int]:
        """How much each cell matters: the open lines through it, both sides' alike.

        A line counts `base` times as much as one that lacks a mark more.
        """
        through, k = self.tables.through, len(self.mine) - 1
        found = dict.fromkeys(members(cells), 0)
        for lack in range(1, k + 1):
            weight = base ** (k - lack)
            for lines in (self.mine[lack], self.theirs[lack]):
                if lines:
                    for cell in found:
                        found[cell] += (through[cell] & lines).bit_count() * weight
        return found
