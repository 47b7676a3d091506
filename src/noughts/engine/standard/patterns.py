"""What each side would make in each empty cell, kept up to date move by move.

Along one *lane* (a row, a column or a diagonal) a mark makes one of the patterns below. A cell's
*code* is the sum over its four lanes, so it shows where lines cross: a four-three is FOUR +
OPEN_THREE. The codes are the bytes of one large integer. So a move is four look-ups and additions,
and `bytes.translate` weighs all the cells at once.

A sum can be misread, as four open twos are for a three. That is rare, and no proof rests on it.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import count, takewhile

from noughts.engine.standard.position import Position
from noughts.rules.grid import DIRECTIONS, MAX_SIDE, Grid, members

OPEN_TWO, THREE, OPEN_THREE, FOUR, OPEN_FOUR = 1, 4, 13, 40, 80
_FIVE = -1
_A_MARK_BEFORE = {_FIVE: FOUR, OPEN_FOUR: OPEN_THREE, FOUR: THREE, OPEN_THREE: OPEN_TWO}
_LANE = (1 << MAX_SIDE) - 1


def parts(code: int) -> tuple[int, int, int, int]:
    """A code's fours (an open one counts twice), open threes, closed threes and open twos.

    >>> parts(FOUR + OPEN_THREE + 2 * OPEN_TWO)
    (1, 1, 0, 2)
    """
    fours, rest = divmod(code, FOUR)
    open_threes, rest = divmod(rest, OPEN_THREE)
    return fours, open_threes, *divmod(rest, THREE)


@lru_cache(maxsize=1 << 14)
def _pattern(k: int, held: int, free: int) -> int:
    """The pattern through the middle of 2k - 1 cells, named after what one more mark can make."""
    lines = ((1 << k) - 1 << start for start in range(k))
    gaps = [line & free for line in lines if line & (held | free) == line]
    lack = min(map(int.bit_count, gaps), default=MAX_SIDE)
    if not 0 < lack <= 3:
        return 0 if lack else _FIVE
    cells = {cell for gap in gaps if gap.bit_count() == lack for cell in members(gap)}
    sequels = [_pattern(k, held | 1 << cell, free ^ 1 << cell) for cell in cells]
    return OPEN_FOUR if sequels.count(_FIVE) > 1 else max(_A_MARK_BEFORE.get(s, 0) for s in sequels)


@lru_cache(maxsize=1 << 14)
def _codes(k: int, stride: int, held: int, free: int) -> tuple[int, int]:
    """One side's codes along a lane whose cells are `stride` apart, and the cells that win."""
    codes = wins = 0
    window, middle = (1 << 2 * k - 1) - 1, 1 << k - 1
    for place in members(free):
        ours, gaps = held << k - 1 >> place & window, free << k - 1 >> place & window
        if (pattern := _pattern(k, ours | middle, gaps ^ middle)) == _FIVE:
            wins |= 1 << place * stride
        else:
            codes += pattern << 8 * place * stride
    return codes, wins


class Lanes:
    """The lanes of one grid. A lane's *state* is its free cells, and above them each side's."""

    def __init__(self, grid: Grid) -> None:
        self.k, self.size = grid.k, grid.size
        self.cells: list[range] = []
        # For each cell, its lanes: the number, the first cell, the stride, and the cell's place.
        self.through: list[list[tuple[int, int, int, int]]] = [[] for _ in grid.moves]
        on_board = set(grid.moves)
        for down, across in DIRECTIONS:
            stride = down * grid.width + across
            for first, (row, col) in enumerate(grid.moves):
                if (row - down, col - across) not in on_board:
                    ahead = ((row + down * n, col + across * n) for n in count())
                    length = len(list(takewhile(on_board.__contains__, ahead)))
                    if length >= grid.k:
                        self._add(range(first, first + length * stride, stride))
        self.change = lru_cache(maxsize=1 << 14)(self._change)

    def codes(self, stride: int, state: int) -> int:
        """Both sides' codes along a lane that begins at the first cell."""
        first, second = (self._view(stride, state, side)[0] for side in (0, 1))
        return first + (second << 8 * self.size)

    def _add(self, cells: range) -> None:
        for place, cell in enumerate(cells):
            self.through[cell].append((len(self.cells), cells.start, cells.step, place))
        self.cells.append(cells)

    def _change(self, stride: int, state: int, place: int, side: int) -> tuple[int, int, int]:
        """A move's effect on a lane: its new state, what to add to the codes, and where it wins."""
        after = state ^ 1 << place | 1 << place + MAX_SIDE * (side + 1)
        difference = self.codes(stride, after) - self.codes(stride, state)
        return after, difference, self._view(stride, after, side)[1]

    def _view(self, stride: int, state: int, side: int) -> tuple[int, int]:
        return _codes(self.k, stride, state >> MAX_SIDE * (side + 1) & _LANE, state & _LANE)


_lanes_for = lru_cache(maxsize=1)(Lanes)


class Patterns:
    """An immutable position. `threats` are the cells where the side that has just moved wins.

    `side` is 0 for whoever was to move at the start, and `key` has a bit for each move since.
    """

    __slots__ = ("codes", "key", "lanes", "side", "states", "threats")

    def __init__(
        self, lanes: Lanes, states: list[int], codes: int, key: int, side: int, threats: int
    ) -> None:
        self.lanes, self.states, self.codes = lanes, states, codes
        self.key, self.side, self.threats = key, side, threats

    @classmethod
    def of(cls, position: Position) -> Patterns:
        """The patterns of a position in which the mover cannot win at once."""
        lanes = _lanes_for(position.tables.grid)
        states = [0] * len(lanes.cells)
        for layer, cells in enumerate((position.empty, position.held, position.passed().held)):
            for cell in members(cells):
                for number, _, _, place in lanes.through[cell]:
                    states[number] |= 1 << place + MAX_SIDE * layer
        pairs = zip(lanes.cells, states, strict=True)
        codes = sum(lanes.codes(cells.step, state) << 8 * cells.start for cells, state in pairs)
        return cls(lanes, states, codes, 0, 0, position.gaps(position.theirs[1]))

    def play(self, cell: int) -> Patterns:
        """The position after a move."""
        lanes, side, codes, threats = self.lanes, self.side, self.codes, 0
        states, change = self.states.copy(), lanes.change
        for number, first, stride, place in lanes.through[cell]:
            states[number], difference, wins = change(stride, states[number], place, side)
            codes += difference << 8 * first
            if wins:
                threats |= wins << first
        return Patterns(lanes, states, codes, self.key | 1 << 2 * cell + side, 1 - side, threats)

    def planes(self) -> tuple[bytes, bytes]:
        """The mover's codes and the opponent's, by cell."""
        size = self.lanes.size
        both = self.codes.to_bytes(2 * size + 1, "little")  # the last code could spill over
        return (both[size:-1], both[:size]) if self.side else (both[:size], both[size:-1])
