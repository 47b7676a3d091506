"""The immutable board: the one implementation of the rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from operator import and_, or_
from typing import ClassVar, Self

from noughts.rules.diagrams import check_text, read_diagram
from noughts.rules.errors import IllegalMoveError, InvalidBoardError, InvalidOptionError
from noughts.rules.grid import Grid, grid_for
from noughts.rules.marks import Mark, Move
from noughts.rules.notation import GOMOKU_SIDE, move_string, read_moves, read_rows
from noughts.rules.small_board import SmallBoard
from noughts.text import brief

_X, _O = Mark.X, Mark.O  # looking a member up on its enum is slow, and `play` is hot

# 3×3 has only 5,478 positions, so each is kept and shared. No larger board is kept.
_known_3x3: dict[int, Board] = {}
_openings_3x3: dict[int, Board] = {}


class Board:
    """A position. It never changes: `play` returns a new board.

    >>> board = Board().play((1, 1)).play((0, 2))
    >>> print(board)
    ..O/.X./...
    >>> board.turn == board[1, 1] == "X"
    True

    A variant is a subclass. It overrides `variant`, `is_plain_grid`, `emptied`, `winning_runs`,
    `small_boards` and `where_to_play`, so no caller needs to ask which variant it has.
    """

    __slots__ = ("_grid", "_legal", "_next", "_o", "_turn", "_winner", "_x")

    variant: ClassVar[str] = "standard"
    is_plain_grid: ClassVar[bool] = True  # any empty cell may be played, and any k in a row win

    def __init__(self, width: int = 3, height: int | None = None, *, k: int | None = None) -> None:
        """An empty board on which `k` in a row win: by default the shorter side, at most 5."""
        self._grid = grid_for(width, height, k)
        self._x = self._o = 0  # the cells that each side holds, as bits
        self._turn = _X
        self._winner: Mark | None = None
        self._legal = self._grid.moves
        # On 3×3, where each move that was tried has led. Empty on any other board.
        self._next = _openings_3x3 if self._grid.size == 9 and type(self) is Board else {}

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[object]], *, k: int | None = None) -> Board:
        """Build a position from rows of cells, or one flat list. A game must be able to reach it.

        >>> print(Board.from_rows([["X", None, "O"], " X ", "..."]))
        X.O/.X./...
        """
        texts = read_rows(rows)
        board = cls(len(texts[0]), len(texts), k=k)
        grid, cells = board._grid, "".join(texts)
        board._x = x = sum(1 << cell for cell, mark in enumerate(cells) if mark == "X")
        board._o = o = sum(1 << cell for cell, mark in enumerate(cells) if mark == "O")
        board._next, board._turn = {}, turn_in(texts)
        board._winner = winner_of(grid, x, o, board._turn)
        board._legal = () if board._winner else grid.moves_in(grid.all_cells ^ x ^ o)
        return board

    @classmethod
    def parse(cls, text: str, *, k: int | None = None) -> Board:
        """Read a diagram, a list or a move string. Given `k`, it is the inverse of `str(board)`.

        >>> print(Board.parse("X O X/X O O/O X X"))
        XOX/XOO/OXX
        """
        board = read_standard(text, k=k)
        return board if cls is Board else cls.from_rows(str(board).split("/"), k=board.k)

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._grid.width

    @property
    def height(self) -> int:
        """The number of rows."""
        return self._grid.height

    @property
    def k(self) -> int:
        """How many in a row win."""
        return self._grid.k

    @property
    def turn(self) -> Mark:
        """The side that moves next, or would if the game were not over."""
        return self._turn

    def __getitem__(self, move: Sequence[int]) -> Mark | None:
        """`board[row, col]` is the mark in that cell, or None."""
        return self._mark_in(self._grid.cell_of(move))

    def legal_moves(self) -> Sequence[Move]:
        """The empty cells in reading order; none once the game is over."""
        return self._legal

    def play(self, move: Sequence[int]) -> Board:
        """The board after the side to move has marked this cell."""
        cell = self._grid.cell_of(move)
        if known := self._next.get(cell):
            return known
        board = self._after(cell)
        if self._grid.size == 9 and type(self) is Board:
            board = self._next[cell] = _known_3x3.setdefault(board._x << 9 | board._o, board)
        return board

    def winner(self) -> Mark | None:
        """The side that has a line, or None."""
        return self._winner

    def is_won(self, mark: Mark | str) -> bool:
        """Whether this side has a line."""
        if mark not in (_X, _O):
            raise InvalidOptionError(f'A mark is "X" or "O", not {brief(mark)}.')
        return self._winner == mark

    def is_draw(self) -> bool:
        """Whether the board is full and nobody has a line."""
        return not self._legal and not self._winner

    def is_over(self) -> bool:
        """Whether the game is won or drawn."""
        return not self._legal

    def winning_cells(self) -> Sequence[Move]:
        """Every cell of the winner's lines, in reading order; none without a winner.

        >>> [tuple(cell) for cell in Board.parse("XXX/OO./...").winning_cells()]
        [(0, 0), (0, 1), (0, 2)]
        """
        if not self._winner:
            return ()
        lines = self._grid.lines_in(self._x if self._winner is _X else self._o)
        return self._grid.moves_in(reduce(or_, lines))

    def winning_runs(self) -> list[tuple[Move, Move]]:
        """The first and last cell of each run that wins: where to strike the board through."""
        return self._grid.runs_in(self.winning_cells())

    def emptied(self) -> Self:
        """An empty board with the same rules: the same variant, size and k."""
        return type(self)(self.width, self.height, k=self.k)

    def small_boards(self) -> Sequence[SmallBoard]:
        """The parts that are won by themselves, in reading order. A standard board has none."""
        return ()

    def where_to_play(self) -> str:
        """A sentence on where the next move must be, or "" if the variant has no such rule."""
        return ""

    def __str__(self) -> str:
        cells = "".join([self._mark_in(cell) or "." for cell in range(self._grid.size)])
        return "/".join(cells[at : at + self.width] for at in range(0, len(cells), self.width))

    def __repr__(self) -> str:
        return f"{type(self).__name__}.parse({str(self)!r}, k={self.k})"

    def _repr_svg_(self) -> str:
        """How Jupyter shows a board."""
        return picture(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash((self._x, self._o))

    def __reduce__(self) -> tuple[Callable[[str], Board], tuple[str]]:
        return partial(self.parse, k=self.k), (str(self),)

    def _identity(self) -> tuple[object, ...]:
        return self._x, self._o, self._grid.width, self._grid.height, self._grid.k, self.variant

    def _mark_in(self, cell: int) -> Mark | None:
        return _X if self._x >> cell & 1 else _O if self._o >> cell & 1 else None

    def _after(self, cell: int) -> Board:
        """The next board, built from this one: only lines through `cell` can have been made."""
        x, o, bit = self._x, self._o, 1 << cell
        if (x | o) & bit or self._winner:
            refuse_if_over(self)
            raise IllegalMoveError(f"{self._grid.moves[cell]} is taken by {self._mark_in(cell)}.")
        board = object.__new__(type(self))
        board._grid, board._next = self._grid, {}
        if self._turn is _X:
            held = x | bit
            board._x, board._o, board._turn = held, o, _O
        else:
            held = o | bit
            board._x, board._o, board._turn = x, held, _X
        for line in self._grid.lines_through[cell]:
            if line & held == line:
                board._winner, board._legal = self._turn, ()
                return board
        place = cell - ((x | o) & (bit - 1)).bit_count()  # the empty cells before it
        board._winner, board._legal = None, self._legal[:place] + self._legal[place + 1 :]
        return board


def read_standard(text: str, size: tuple[int, int] | None = None, *, k: int | None = None) -> Board:
    """`Board.parse`, with a size for a move string, or for a diagram that could be two boards."""
    check_text(text)
    if "@" in text:
        raise InvalidBoardError("With an @ it is an ultimate position: use UltimateBoard.parse.")
    if not (moves := read_moves(text)):
        return Board.from_rows(read_diagram(text, size), k=k)
    return after_moves(Board(*size or (GOMOKU_SIDE, GOMOKU_SIDE), k=k), moves)


def after_moves(board: Board, moves: Iterable[Move]) -> Board:
    """The position that a move string describes."""
    for number, move in enumerate(moves, 1):
        try:
            board = board.play(move)
        except IllegalMoveError as error:
            raise InvalidBoardError(f"Move {number}, {move_string([move])}: {error}") from None
    return board


def compact(board: Board) -> str:
    """One character a cell and one line a row, with `-` for an empty cell."""
    return str(board).partition("@")[0].replace(".", "-").replace("/", "\n")


def winning_moves(board: Board) -> list[Move]:
    """The moves that win at once."""
    return [move for move in board.legal_moves() if board.play(move).winner()]


def small_board_at(board: Board, cell: Move) -> SmallBoard | None:
    """The small board that a cell is in, if the board has any."""
    return next((small for small in board.small_boards() if cell in small.cells), None)


def picture(board: Board, *, last: Move | None = None, caption: str = "") -> str:
    """The board as SVG."""
    from noughts.rules.svg import svg

    return svg(board, last, caption)


def refuse_if_over(board: Board) -> None:
    """Raise `IllegalMoveError` if nobody can move."""
    if board.is_over():
        result = f"{board.winner()} has won" if board.winner() else "it is a draw"
        raise IllegalMoveError(f"The game is over: {result}.")


def turn_in(rows: Sequence[str]) -> Mark:
    """Whose turn it is, provided that the players can have taken turns."""
    x, o = ("".join(rows).count(mark) for mark in Mark)
    if x - o in (0, 1):
        return _O if x > o else _X
    swapped = "/".join(rows).translate(str.maketrans("XO", "OX"))
    raise InvalidBoardError(
        f"The position has {x} X and {o} O. X moves first, so X must have as many marks as O, or "
        "one more." + (f" If O began, swap the marks: {swapped}" if o == x + 1 else "")
    )


def winner_of(grid: Grid, x: int, o: int, turn: Mark) -> Mark | None:
    """Who has won, provided that a game can reach these marks."""
    x_lines, o_lines = grid.lines_in(x), grid.lines_in(o)
    if not x_lines and not o_lines:
        return None
    if x_lines and o_lines:
        raise InvalidBoardError("Both X and O have a line, but a game ends at the first.")
    winner = _X if x_lines else _O
    if winner is turn:
        raise InvalidBoardError(f"{winner.other} moved after {winner} had won.")
    if not reduce(and_, x_lines or o_lines):
        raise InvalidBoardError(f"No single last move makes all of {winner}'s lines.")
    return winner


def check_board(board: object) -> None:
    """Refuse anything but a `Board`, and say how text becomes one."""
    if not isinstance(board, Board):
        raise InvalidBoardError(
            f"A Board is needed, not {brief(board)}. Board.parse(text) makes one from text, and "
            "Board.from_rows(rows) from lists."
        )
