"""Look-up tables that all positions on one grid share.

Cells and lines are both numbered, and a set of either is an integer with one bit for each.
"""

from functools import lru_cache
from itertools import product

from noughts.rules.grid import Grid


class GridTables:
    """Which cells are on which lines, and the grid's symmetries. Get one from `tables_for`."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.k = grid.k
        self.all_lines = (1 << len(grid.lines)) - 1
        self.cells_of = grid.lines  # by line: its set of cells
        bit_of = {line: 1 << number for number, line in enumerate(grid.lines)}
        # By cell: the set of lines that hold it, and the set of all the others.
        self.lines_through = [sum(bit_of[line] for line in lines) for lines in grid.lines_through]
        self.lines_avoiding = [self.all_lines ^ lines for lines in self.lines_through]
        # By cell: the square of its distance from the centre, measured in half cells.
        self.centre_distance = [
            (2 * row + 1 - grid.height) ** 2 + (2 * col + 1 - grid.width) ** 2
            for row, col in grid.moves
        ]
        self.centre = self.centre_distance.index(min(self.centre_distance))
        self.symmetries = _symmetries(grid)


tables_for = lru_cache(maxsize=8)(GridTables)


def _symmetries(grid: Grid) -> list[list[int]]:
    """Each reflection and rotation of the grid, as a list of where every cell goes."""
    last_row, last_col = grid.height - 1, grid.width - 1
    images = [
        [
            (last_row - row if flip_rows else row, last_col - col if flip_cols else col)
            for row, col in grid.moves
        ]
        for flip_rows, flip_cols in product((False, True), repeat=2)
    ]
    if grid.width == grid.height:
        images += [[(col, row) for row, col in image] for image in images]
    del images[0]  # it moves nothing
    return [[row * grid.width + col for row, col in image] for image in images]
