"""Ultimate tic-tac-toe: nine small boards, where each move says where the next must be."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from operator import or_
from typing import Self

from noughts.rules.board import Board, after_moves, refuse_if_over, turn_in, winner_of
from noughts.rules.diagrams import check_text, read_diagram
from noughts.rules.errors import IllegalMoveError, InvalidBoardError
from noughts.rules.grid import grid_for, members
from noughts.rules.marks import Mark, Move
from noughts.rules.notation import read_moves, read_rows
from noughts.rules.small_board import SmallBoard
from noughts.text import brief

SENDING_RULE = "The cell that you pick in a small board picks the small board for the next move."
BOARD_NAMES = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)

_X, _O = Mark.X, Mark.O
_GRID, _BIG = grid_for(9, 9, 3), grid_for(3)


def board_of(move: Move) -> int:
    """The small board that a cell is in, from 0 to 8 in reading order."""
    return move.row // 3 * 3 + move.col // 3


def sends_to(move: Move) -> int:
    """The small board that a move in this cell names."""
    return move.row % 3 * 3 + move.col % 3


def cell_in(board: int, place: int) -> Move:
    """The inverse of those two.

    >>> move = cell_in(2, 6)
    >>> print(move, board_of(move), sends_to(move))
    (2, 6) 2 6
    """
    return Move(board // 3 * 3 + place // 3, board % 3 * 3 + place % 3)


def _cells(board: int, places: int) -> int:
    return sum(1 << _GRID.cell_of(cell_in(board, place)) for place in members(places))


_CELLS = [_cells(board, _BIG.all_cells) for board in range(9)]
_LINES = [_cells(board, line) for board in range(9) for line in _BIG.lines]
# For each cell: its bit, its board, that board's cells, and the board that it sends to.
_PLACES = [
    (1 << cell, board_of(move), _CELLS[board_of(move)], sends_to(move))
    for cell, move in enumerate(_GRID.moves)
]
_OWN_MOVES = {id(move): cell for cell, move in enumerate(_GRID.moves)}  # these need no checking
_ROWS = [0o777 << 9 * row for row in range(9)]
_moves_in = cache(_GRID.moves_in)  # only ever for one board or one row, so it stays small


_has_big_line = cache(_BIG.lines_in)


@cache
def _lines_in(held: int) -> list[int]:
    """The lines among one side's cells in one small board."""
    return [line for line in _LINES if line & held == line]


class UltimateBoard(Board):
    """A position in ultimate tic-tac-toe. A move is an ordinary (row, column) of the 9×9 grid.

    >>> board = UltimateBoard().play((4, 3))
    >>> print(board.legal_moves()[0], str(board)[-22:])
    (3, 0) ........./.........@3
    """

    __slots__ = ("_due", "_open", "_target", "_won_o", "_won_x")

    variant = "ultimate"
    is_plain_grid = False

    def __init__(self) -> None:
        """The empty board."""
        super().__init__(9, k=3)
        self._won_x = self._won_o = 0  # small boards, as bits
        self._open = _GRID.all_cells  # the empty cells of the boards that nobody has won
        self._due = self._open  # the cells that may be played
        self._target: int | None = None  # the small board that the mover must play in

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[object]], *, k: int | None = None) -> UltimateBoard:
        """Build a position from nine rows of cells. The mover may play in any open board."""
        texts = read_rows(rows)
        if (len(texts[0]), len(texts)) != (9, 9) or k not in (None, 3):
            raise InvalidBoardError("An ultimate board is 9x9, and three in a row win.")
        board, cells = cls(), "".join(texts)
        board._turn = turn_in(texts)
        board._x, board._o = (sum(1 << n for n in range(81) if cells[n] == mark) for mark in Mark)
        board._open ^= board._x | board._o
        for small, name in enumerate(BOARD_NAMES):
            x, o = (_lines_in(held & _CELLS[small]) for held in (board._x, board._o))
            if x and o:
                raise InvalidBoardError(f"Both X and O have a line in the {name} board.")
            board._won_x |= bool(x) << small
            board._won_o |= bool(o) << small
            board._open &= ~_CELLS[small] if x or o else -1
        board._winner = winner_of(_BIG, board._won_x, board._won_o, board._turn)
        board._send(None)
        return board

    @classmethod
    def parse(cls, text: str, *, k: int | None = None) -> Board:
        """Read a diagram, with `@N` if the mover is sent to small board N; or a move string."""
        check_text(text)
        diagram, at, target = text.partition("@")
        if not at and (moves := read_moves(text)):
            return after_moves(cls.from_rows(["." * 9] * 9, k=k), moves)
        target = target.lstrip().partition("\n")[0]  # a report's words may follow
        if at and target.strip() not in tuple("012345678"):
            raise InvalidBoardError(f"After @ comes a small board, 0 to 8, not {brief(target)}.")
        board = cls.from_rows(read_diagram(diagram, (9, 9)), k=k)
        board._send(int(target) if at else None)
        return board

    def play(self, move: Sequence[int]) -> Board:
        """The board after the side to move has marked this cell."""
        return self._after(_OWN_MOVES.get(id(move)) or _GRID.cell_of(move))

    def small_winner(self, row: int, col: int) -> Mark | None:
        """Who has won one of the nine small boards. Its row and column are from 0 to 2."""
        small = _BIG.cell_of((row, col))
        return _X if self._won_x >> small & 1 else _O if self._won_o >> small & 1 else None

    def winning_cells(self) -> Sequence[Move]:
        """The cells that won the small boards of the winner's lines."""
        held = self._x if self._winner is _X else self._o
        boards = (_BIG.cell_of(move) for move in self._winning_boards())
        lines = (line for small in boards for line in _lines_in(held & _CELLS[small]))
        return _GRID.moves_in(reduce(or_, lines, 0))

    def winning_runs(self) -> list[tuple[Move, Move]]:
        """The middle cells of the first and last small board of each line that wins the game."""
        runs = _BIG.runs_in(self._winning_boards())
        return [(cell_in(_BIG.cell_of(a), 4), cell_in(_BIG.cell_of(b), 4)) for a, b in runs]

    def emptied(self) -> Self:
        """An empty ultimate board."""
        return type(self)()

    def small_boards(self) -> Sequence[SmallBoard]:
        """The nine small boards, in reading order."""
        return [
            SmallBoard(
                name,
                _moves_in(cells),
                winner=self.small_winner(*divmod(small, 3)),
                is_closed=not self._open & cells,
                is_due=bool(self._due & cells),
            )
            for small, (name, cells) in enumerate(zip(BOARD_NAMES, _CELLS, strict=True))
        ]

    def where_to_play(self) -> str:
        """A sentence on which cells the side to move may take, or "" once the game is over.

        >>> UltimateBoard().play((4, 3)).where_to_play()
        'O must play in the middle left board: rows 3 to 5, columns 0 to 2.'
        """
        if self._target is None:
            return "" if self.is_over() else f"{self.turn} may play in any open board."
        row, col = cell_in(self._target, 0)
        return (
            f"{self.turn} must play in the {BOARD_NAMES[self._target]} board: "
            f"rows {row} to {row + 2}, columns {col} to {col + 2}."
        )

    def __str__(self) -> str:
        return super().__str__() + ("" if self._target is None else f"@{self._target}")

    def __repr__(self) -> str:
        return f"{type(self).__name__}.parse({str(self)!r})"

    def _identity(self) -> tuple[object, ...]:
        return *super()._identity(), self._target

    def _winning_boards(self) -> Sequence[Move]:
        lines = _BIG.lines_in(self._won_x) + _BIG.lines_in(self._won_o)
        return _BIG.moves_in(reduce(or_, lines, 0))

    def _after(self, cell: int) -> Board:
        bit, small, cells, target = _PLACES[cell]
        if not self._due & bit:
            raise self._refusal(cell)
        board = object.__new__(type(self))
        board._grid, board._winner, board._open = _GRID, None, self._open ^ bit
        board._won_x, board._won_o, board._next = self._won_x, self._won_o, self._next
        if self._turn is _X:
            held = board._x = self._x | bit
            board._o, board._turn = self._o, _O
        else:
            held = board._o = self._o | bit
            board._x, board._turn = self._x, _X
        if _lines_in(held & cells):
            board._open &= ~cells
            board._won_x |= (self._turn is _X) << small
            board._won_o |= (self._turn is _O) << small
            if _has_big_line(board._won_x if self._turn is _X else board._won_o):
                board._winner = self._turn
        elif due := board._open & _CELLS[target]:  # the usual case, which spares a call
            board._target, board._due, board._legal = target, due, _moves_in(due)
            return board
        board._send(target)
        return board

    def _send(self, target: int | None) -> None:
        """Finish a new board: the mover must play in `target`, unless that is closed."""
        if self._winner:
            self._target, self._due, self._legal = None, 0, ()
        elif target is not None and (cells := self._open & _CELLS[target]):
            self._target, self._due, self._legal = target, cells, _moves_in(cells)
        else:
            rows = [_moves_in(self._open & row) for row in _ROWS]
            self._target, self._due, self._legal = None, self._open, sum(rows, ())

    def _refusal(self, cell: int) -> IllegalMoveError:
        refuse_if_over(self)
        small = _PLACES[cell][1]
        if mark := self._mark_in(cell):
            cause = f"{_GRID.moves[cell]} is taken by {mark}."
        elif self._open >> cell & 1:
            cause = f"{_GRID.moves[cell]} is in the {BOARD_NAMES[small]} board."
        else:
            cause = f"The {BOARD_NAMES[small]} board is already won."
        return IllegalMoveError(f"{cause} {self.where_to_play()}")
