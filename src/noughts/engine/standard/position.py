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

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from random import Random

from noughts.rules import Board, require_standard
from noughts.rules.grid import Grid, grid_for, members


class Tables:
    """Look-ups between cells and numbered lines, shared by all positions on one grid."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.k = grid.k
        # remoteness[cell] grows with the distance from the centre.
        self.remoteness = [
            (2 * row + 1 - grid.height) ** 2 + (2 * col + 1 - grid.width) ** 2
            for row, col in grid.moves
        ]
        self.centre = self.remoteness.index(min(self.remoteness))
        self.cells = grid.lines  # cells[line]: the cells of that line
        self.all_lines = (1 << len(grid.lines)) - 1
        number = {line: 1 << index for index, line in enumerate(grid.lines)}
        # through[cell]: the lines that hold that cell. missing[cell]: all the others.
        self.through = [sum(number[line] for line in lines) for lines in grid.lines_through]
        self.missing = [self.all_lines ^ lines for lines in self.through]
        # mirrors[n][cell]: where a cell goes under the board's nth reflection or rotation.
        rows, cols = grid.height - 1, grid.width - 1
        images = [
            [(rows - r if flip else r, cols - c if flop else c) for r, c in grid.moves]
            for flip, flop in product((False, True), repeat=2)
        ]
        if rows == cols:
            images += [[(c, r) for r, c in image] for image in images]
        self.mirrors = [[r * grid.width + c for r, c in image] for image in images[1:]]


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
        require_standard(board, "The search for lines")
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

    def key(self) -> int:
        """A number that tells this position from every other on its grid."""
        return self.empty << self.tables.grid.size | self.held

    def mirrors(self) -> list[list[int]]:
        """The board's symmetries that keep this position. Only openings are worth checking."""
        marks = self.tables.grid.all_cells ^ self.empty
        if marks.bit_count() > 4:
            return []
        return [
            mirror
            for mirror in self.tables.mirrors
            if all(
                sum(1 << mirror[cell] for cell in members(side)) == side
                for side in (self.held, marks ^ self.held)
            )
        ]

    def is_small(self) -> bool:
        """Whether so few cells are left that an exhaustive search may well finish."""
        return self.empty.bit_count() <= 48

    def is_over(self) -> bool:
        """Whether the last move won, or filled the board."""
        return bool(self.theirs[0]) or not self.empty

    def gaps(self, lines: int) -> int:
        """The empty cells of a set of lines."""
        cells_of, cells = self.tables.cells, 0
        while lines:
            line = lines.bit_length() - 1
            lines ^= 1 << line
            cells |= cells_of[line]
        return cells & self.empty

    def a_gap(self, lines: int) -> int:
        """One empty cell of one of these lines."""
        return (self.tables.cells[lines.bit_length() - 1] & self.empty).bit_length() - 1

    def random_gap(self, lines: int, random: Random) -> int:
        """Any empty cell of these lines, each with the same chance."""
        return random.choice(list(members(self.gaps(lines))))

    def threats_to_make(self) -> dict[int, int]:
        """Each move that makes a threat, with the cells where the mover could then win.

        A move with two or more such cells is a fork.
        """
        found: dict[int, int] = {}
        for line in members(self.mine[2]):
            pair = self.tables.cells[line] & self.empty
            low = pair & -pair
            first, second = low.bit_length() - 1, pair.bit_length() - 1
            found[first] = found.get(first, 0) | pair ^ low
            found[second] = found.get(second, 0) | low
        return found

    def weights(self, cells: int, mine: Sequence[int], theirs: Sequence[int]) -> dict[int, int]:
        """Score cells by the open lines through them.

        `mine[n]` is what one of the mover's lines counts if it lacks n marks; `theirs` likewise.
        """
        through = self.tables.through
        worth = [*zip(self.mine, mine, strict=False), *zip(self.theirs, theirs, strict=False)]
        worth = [(lines, weight) for lines, weight in worth if lines and weight]
        found = {}
        for cell in members(cells):
            crossing, total = through[cell], 0
            for lines, weight in worth:
                total += (crossing & lines).bit_count() * weight
            found[cell] = total
        return found

    def central_first(self, weights: dict[int, int]) -> list[int]:
        """Like `by_weight`, but slower, and for openings: ties go to the more central cell."""
        return sorted(weights, key=lambda cell: (-weights[cell], self.tables.remoteness[cell]))

    def nearby(self) -> int:
        """The empty cells within two steps of a mark, or of the centre on an empty board."""
        grid = self.tables.grid
        cells = (grid.all_cells ^ self.empty) or 1 << self.tables.centre
        left_edge = grid.all_cells // ((1 << grid.width) - 1)  # 0b001_001_001 on 3×3
        right_edge = left_edge << (grid.width - 1)
        for _ in range(2):
            cells |= (cells & ~right_edge) << 1 | (cells & ~left_edge) >> 1
            cells |= cells << grid.width | cells >> grid.width
        return cells & self.empty


@cache
def line_weights(k: int, factor: int) -> tuple[int, ...]:
    """Line weights for `Position.weights`: every mark in a line multiplies it by `factor`.

    >>> line_weights(3, 4)
    (64, 16, 4, 1)
    """
    return tuple(factor ** (k - lack) for lack in range(k + 1))


def by_weight(weights: dict[int, int]) -> list[int]:
    """Cells by weight, the heaviest first."""
    return sorted(weights, key=weights.__getitem__, reverse=True)
