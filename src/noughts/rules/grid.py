"""The geometry of a board: its cells and its lines.

Cells are numbered in reading order, and a set of cells is an integer with one bit for each:

    0 1 2
    3 4 5      the diagonal {0, 4, 8} is 0b100_010_001
    6 7 8

A line is any k cells in a row. A longer run holds several lines, which is why k or more wins.
"""

import operator
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from functools import lru_cache
from typing import Any

from noughts.rules.errors import IllegalMoveError, InvalidBoardError, MalformedMoveError
from noughts.rules.marks import Mark, Move
from noughts.text import brief

MIN_SIDE = 3  # cells
MAX_SIDE = 25  # cells
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))  # (rows down, columns across) for one step


def members(bits: int) -> Iterator[int]:
    """The numbers in a set of bits, lowest first.

    >>> list(members(0b100_010_001))
    [0, 4, 8]
    """
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def cells_held(rows: Iterable[str], mark: Mark) -> int:
    """The set of cells in which a mark stands, given rows of `X`, `O` and `.`.

    >>> bin(cells_held(["X.O", ".X.", "..."], Mark.X))
    '0b10001'
    """
    digits = "".join(rows).replace(mark, "1").replace(mark.other, "0").replace(".", "0")
    return int(digits[::-1], 2)  # cell 0 is the lowest bit


def default_k(width: int, height: int) -> int:
    """How many in a row win unless someone says otherwise."""
    return min(width, height, 5)


class Grid:
    """What all boards of one size and k share. Get one from `grid_for`."""

    def __init__(self, width: int, height: int, k: int) -> None:
        self.width, self.height, self.k = width, height, k
        self.size = width * height
        self.all_cells = (1 << self.size) - 1
        self.moves = tuple(Move(row, col) for row in range(height) for col in range(width))
        self.lines: list[int] = []
        self.lines_through: list[list[int]] = [[] for _ in self.moves]
        for down, across in DIRECTIONS:
            for row, col in self.moves:
                if row + down * (k - 1) < height and 0 <= col + across * (k - 1) < width:
                    cells = [(row + down * i) * width + col + across * i for i in range(k)]
                    line = sum(1 << cell for cell in cells)
                    self.lines.append(line)
                    for cell in cells:
                        self.lines_through[cell].append(line)

    def cell_of(self, move: Any) -> int:
        """The number of the cell that a move names."""
        if type(move) is not Move and isinstance(move, (Set, Mapping, bytes)):
            raise _malformed_move_error(move)  # these unpack, but not as a row and a column
        try:
            row, col = move
            if type(row) is not int or type(col) is not int:
                row, col = _as_integer(row), _as_integer(col)
        except (TypeError, ValueError):
            raise _malformed_move_error(move) from None
        if 0 <= row < self.height and 0 <= col < self.width:
            return row * self.width + col
        raise IllegalMoveError(f"({brief(row)}, {brief(col)}) is off the board. {self.ranges()}")

    def ranges(self) -> str:
        """A sentence that says which rows and columns there are."""
        if self.width == self.height:
            return f"Counting starts at 0: rows and columns go from 0 to {self.width - 1}."
        return (
            f"Counting starts at 0: rows go from 0 to {self.height - 1}, "
            f"columns from 0 to {self.width - 1}."
        )

    def moves_in(self, cells: int) -> tuple[Move, ...]:
        """A set of cells as moves, in reading order."""
        return tuple(self.moves[cell] for cell in members(cells))

    def lines_in(self, cells: int) -> list[int]:
        """The lines that lie wholly within a set of cells."""
        return [line for line in self.lines if line & cells == line]

    def runs_in(self, cells: Collection[Move]) -> list[tuple[Move, Move]]:
        """The first and last cell of each straight run of k or more among these cells."""
        runs = []
        for down, across in DIRECTIONS:
            for row, col in cells:
                length = 1
                while (row + down * length, col + across * length) in cells:
                    length += 1
                if length >= self.k and (row - down, col - across) not in cells:
                    last = Move(row + down * (length - 1), col + across * (length - 1))
                    runs.append((Move(row, col), last))
        return runs


_cached_grid = lru_cache(maxsize=32)(Grid)


def grid_for(width: int, height: int | None = None, k: int | None = None) -> Grid:
    """Check a size, fill in its defaults, and return its grid."""
    width = _checked_length("The width", width, MAX_SIDE)
    height = width if height is None else _checked_length("The height", height, MAX_SIDE)
    if k is None:
        return _cached_grid(width, height, default_k(width, height))
    k = _checked_length(f"On a {width}x{height} board, k", k, max(width, height))
    return _cached_grid(width, height, k)


def _checked_length(what: str, value: int, most: int) -> int:
    """A side or k as an `int`, if it is from `MIN_SIDE` to `most`. `what` names it in an error."""
    try:
        if MIN_SIDE <= (number := _as_integer(value)) <= most:
            return number
    except TypeError:
        pass
    allowed = f"a whole number from {MIN_SIDE} to {most}" if most > MIN_SIDE else most
    raise InvalidBoardError(f"{what} must be {allowed}, not {brief(value)}.")


def _as_integer(value: Any) -> int:
    """Accept integers of any kind, NumPy's too, but not 1.0 or True."""
    if isinstance(value, bool):
        raise TypeError
    return operator.index(value)


def _malformed_move_error(move: object) -> MalformedMoveError:
    return MalformedMoveError(
        f"A cell is two whole numbers, (row, column), not {brief(move)}. "
        "Write board[1, 2] or board.play((1, 2)). For lists of marks, use board.to_rows()."
    )
