"""A position as the engine sees it: bitboards of the lines that each side can still complete.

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

from random import Random

from noughts.engine.standard.grid_tables import GridTables, tables_for
from noughts.rules import Board, require_standard
from noughts.rules.grid import grid_for, members

SMALL_POSITION_CELLS = 48  # with no more empty cells, an exhaustive search may well finish
MAX_SYMMETRIC_MARKS = 4  # with more marks, a position is seldom symmetric


class Position:
    """An immutable position, seen by the side to move.

    `my_lines[n]` is the set of the mover's open lines that lack n marks, and `their_lines[n]` the
    opponent's. So `my_lines[1]` means a win in one move, and `their_lines[0]` a lost game.
    """

    __slots__ = ("empty", "my_cells", "my_lines", "tables", "their_lines")

    def __init__(
        self,
        tables: GridTables,
        empty: int,
        my_cells: int,
        my_lines: list[int],
        their_lines: list[int],
    ) -> None:
        self.tables = tables
        self.empty = empty  # the set of empty cells
        self.my_cells = my_cells
        self.my_lines = my_lines
        self.their_lines = their_lines

    @classmethod
    def of(cls, board: Board) -> Position:
        """The engine's view of a standard board."""
        require_standard(board, "The search for lines")
        tables = tables_for(grid_for(board.width, board.height, board.k))
        marks = str(board).replace("/", "")
        empty_lines = [0] * board.k + [tables.all_lines]
        position = cls(tables, tables.grid.all_cells, 0, empty_lines, empty_lines)
        for side in (board.turn, board.turn.other):  # place all of one side's marks, then swap
            for cell, mark in enumerate(marks):
                if mark == side:
                    position = position.play(cell).passed()
            position = position.passed()
        return position

    def play(self, cell: int) -> Position:
        """The position after a move, seen by the opponent."""
        tables = self.tables
        through, avoiding = tables.lines_through[cell], tables.lines_avoiding[cell]
        mover_lines = [lines & avoiding for lines in self.my_lines]
        for lacking in range(1, len(mover_lines)):
            mover_lines[lacking - 1] |= self.my_lines[lacking] & through
        opponent_lines = [lines & avoiding for lines in self.their_lines]
        opponent_cells = tables.grid.all_cells ^ self.empty ^ self.my_cells
        empty = self.empty ^ (1 << cell)
        return Position(tables, empty, opponent_cells, opponent_lines, mover_lines)

    def passed(self) -> Position:
        """The same marks with the opponent to move. This *null move* shows what they threaten."""
        opponent_cells = self.tables.grid.all_cells ^ self.empty ^ self.my_cells
        return Position(self.tables, self.empty, opponent_cells, self.their_lines, self.my_lines)

    def key(self) -> int:
        """A number that tells this position from every other on its grid."""
        return (self.empty << self.tables.grid.size) | self.my_cells

    def symmetries(self) -> list[list[int]]:
        """The grid's symmetries that leave this position as it is. Only openings are checked."""
        marked = self.tables.grid.all_cells ^ self.empty
        if marked.bit_count() > MAX_SYMMETRIC_MARKS:
            return []
        sides = self.my_cells, marked ^ self.my_cells
        return [
            image
            for image in self.tables.symmetries
            if all(sum(1 << image[cell] for cell in members(side)) == side for side in sides)
        ]

    def is_small(self) -> bool:
        """Whether so few cells are left that an exhaustive search may well finish."""
        return self.empty.bit_count() <= SMALL_POSITION_CELLS

    def is_over(self) -> bool:
        """Whether the last move won, or filled the board."""
        return bool(self.their_lines[0]) or not self.empty

    def moves_left(self) -> int:
        """How many moves the mover gets if the game goes on until the board is full."""
        return (self.empty.bit_count() + 1) // 2

    def empty_cells_in(self, lines: int) -> int:
        """The set of empty cells in a set of lines."""
        cells_of, cells = self.tables.cells_of, 0
        while lines:
            line = lines.bit_length() - 1
            lines ^= 1 << line
            cells |= cells_of[line]
        return cells & self.empty

    def one_empty_cell_in(self, lines: int) -> int:
        """An empty cell in a set of lines: always the same one, and quick to find."""
        last_line = lines.bit_length() - 1
        return (self.tables.cells_of[last_line] & self.empty).bit_length() - 1

    def random_empty_cell_in(self, lines: int, random: Random) -> int:
        """An empty cell in a set of lines, each with the same chance."""
        return random.choice(list(members(self.empty_cells_in(lines))))

    def threatening_moves(self) -> dict[int, int]:
        """Each cell that makes a threat, with the set of cells where the mover could then win.

        A move with two or more such cells is a fork.
        """
        wins_after: dict[int, int] = {}
        cells_of = self.tables.cells_of
        for line in members(self.my_lines[2]):
            pair = cells_of[line] & self.empty
            lowest_bit = pair & -pair
            first, second = lowest_bit.bit_length() - 1, pair.bit_length() - 1
            wins_after[first] = wins_after.get(first, 0) | (pair ^ lowest_bit)
            wins_after[second] = wins_after.get(second, 0) | lowest_bit
        return wins_after

    def can_fork(self) -> bool:
        """Whether the mover has a move that makes two threats at once."""
        return any(wins.bit_count() > 1 for wins in self.threatening_moves().values())

    def cells_near_marks(self) -> int:
        """The empty cells within two steps of a mark, or of the centre on an empty board."""
        grid = self.tables.grid
        cells = (grid.all_cells ^ self.empty) or 1 << self.tables.centre
        left_edge = grid.all_cells // ((1 << grid.width) - 1)  # 0b001_001_001 on 3×3
        right_edge = left_edge << (grid.width - 1)
        for _ in range(2):
            cells |= ((cells & ~right_edge) << 1) | ((cells & ~left_edge) >> 1)
            cells |= (cells << grid.width) | (cells >> grid.width)
        return cells & self.empty
