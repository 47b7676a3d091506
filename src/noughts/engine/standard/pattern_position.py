"""A position that knows every empty cell's pattern code, and updates them incrementally.

All the codes are the bytes of one large integer: side 0's for each cell, then side 1's. So a move
is four look-ups and additions, one for each of its lanes, and `bytes.translate` weighs all the
cells at once. `patterns.py` says what codes and lanes are.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from noughts.engine.standard.patterns import CODE_BITS, lane_patterns
from noughts.engine.standard.position import Position
from noughts.rules.grid import DIRECTIONS, MAX_SIDE, Grid, members

# A lane's *state* is three sets of places in one integer: the free ones, side 0's and side 1's.
_FREE_SHIFT = 0
_SIDE_SHIFTS = (MAX_SIDE, 2 * MAX_SIDE)
_ALL_PLACES = (1 << MAX_SIDE) - 1


class Lanes:
    """The rows, columns and diagonals of one grid that are long enough to hold a line."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.cell_count = grid.size
        self.cells_of = [cells for cells in _all_lanes(grid) if len(cells) >= grid.k]
        # By cell, for each of its lanes: (lane, first_cell, stride, place). These are plain
        # tuples because `PatternPosition.play` unpacks those faster than named ones.
        self.through: list[list[tuple[int, int, int, int]]] = [[] for _ in grid.moves]
        for lane, cells in enumerate(self.cells_of):
            for place, cell in enumerate(cells):
                self.through[cell].append((lane, cells.start, cells.step, place))
        self.effect_of_move = lru_cache(maxsize=1 << 14)(self._effect_of_move)

    def codes(self, stride: int, state: int) -> int:
        """What a lane in this state adds to both sides' codes, if it starts at cell 0."""
        first_side, _ = self._patterns(stride, state, 0)
        second_side, _ = self._patterns(stride, state, 1)
        return first_side + (second_side << (CODE_BITS * self.cell_count))

    def _effect_of_move(
        self, stride: int, state: int, place: int, side: int
    ) -> tuple[int, int, int]:
        """A lane's new state after a move, the change in the codes, and where `side` then wins."""
        new_state = (state ^ (1 << place)) | (1 << (place + _SIDE_SHIFTS[side]))
        code_change = self.codes(stride, new_state) - self.codes(stride, state)
        _, wins = self._patterns(stride, new_state, side)
        return new_state, code_change, wins

    def _patterns(self, stride: int, state: int, side: int) -> tuple[int, int]:
        held = (state >> _SIDE_SHIFTS[side]) & _ALL_PLACES
        return lane_patterns(self.grid.k, stride, held, state & _ALL_PLACES)


_lanes_for = lru_cache(maxsize=1)(Lanes)


def _all_lanes(grid: Grid) -> Iterator[range]:
    """The cells of every row, column and diagonal."""
    on_board = set(grid.moves)
    for down, across in DIRECTIONS:
        stride = down * grid.width + across
        for first_cell, (row, col) in enumerate(grid.moves):
            if (row - down, col - across) not in on_board:
                length = 1
                while (row + down * length, col + across * length) in on_board:
                    length += 1
                yield range(first_cell, first_cell + length * stride, stride)


class PatternPosition:
    """An immutable position for the alpha-beta search. Make the first, the *root*, with `of`."""

    __slots__ = ("codes", "key", "lane_states", "lanes", "recent_cells", "side", "threats")

    def __init__(
        self,
        lanes: Lanes,
        lane_states: list[int],
        codes: int,
        key: int,
        side: int,
        threats: int,
        recent_cells: tuple[int, ...],
    ) -> None:
        self.lanes = lanes
        self.lane_states = lane_states
        self.codes = codes
        self.key = key  # a bit for each move since the root
        self.side = side  # to move: 0 for whoever was to move at the root, or 1
        self.threats = threats  # the set of cells where the side that has just moved would win
        self.recent_cells = recent_cells  # of the last two moves since the root, the last first

    @classmethod
    def of(cls, position: Position) -> PatternPosition:
        """The patterns of a position in which the mover cannot win at once."""
        lanes = _lanes_for(position.tables.grid)
        states = [0] * len(lanes.cells_of)
        for shift, cells in (
            (_FREE_SHIFT, position.empty),
            (_SIDE_SHIFTS[0], position.my_cells),
            (_SIDE_SHIFTS[1], position.passed().my_cells),
        ):
            for cell in members(cells):
                for lane, _first_cell, _stride, place in lanes.through[cell]:
                    states[lane] |= 1 << (place + shift)
        codes = 0
        for lane_cells, state in zip(lanes.cells_of, states, strict=True):
            codes += lanes.codes(lane_cells.step, state) << (CODE_BITS * lane_cells.start)
        threats = position.empty_cells_in(position.their_lines[1])
        return cls(lanes, states, codes, key=0, side=0, threats=threats, recent_cells=())

    def play(self, cell: int) -> PatternPosition:
        """The position after a move."""
        lanes, side, codes = self.lanes, self.side, self.codes
        states, effect_of_move = self.lane_states.copy(), lanes.effect_of_move
        threats = 0
        for lane, first_cell, stride, place in lanes.through[cell]:
            states[lane], code_change, wins = effect_of_move(stride, states[lane], place, side)
            codes += code_change << (CODE_BITS * first_cell)
            if wins:
                threats |= wins << first_cell
        key = self.key | (1 << (2 * cell + side))
        recent_cells = (cell, *self.recent_cells[:1])
        return PatternPosition(lanes, states, codes, key, 1 - side, threats, recent_cells)

    def cell_codes(self) -> tuple[bytes, bytes]:
        """The mover's code for each cell, and the opponent's."""
        count = self.lanes.cell_count
        both = self.codes.to_bytes(2 * count + 1, "little")  # the last code could spill over
        first_side, second_side = both[:count], both[count:-1]
        return (second_side, first_side) if self.side else (first_side, second_side)
