"""The immutable board: the one implementation of the rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from operator import or_
from typing import ClassVar, NamedTuple, Self

from noughts.rules.errors import IllegalMoveError, InvalidBoardError, InvalidOptionError
from noughts.rules.grid import MAX_SIDE, cells_held, grid_for, members
from noughts.rules.marks import Mark, Move
from noughts.rules.notation import Size, check_text, move_string, plain_rows
from noughts.rules.reachability import whose_turn, winner_of
from noughts.rules.rows import read_rows
from noughts.rules.small_board import SmallBoard
from noughts.text import brief, listed

Warn = Callable[[str], None]  # takes a note for the user, as the rules print nothing themselves

_X, _O = Mark.X, Mark.O  # looking a member up on its enum is slow, and `play` must be fast

# 3×3 has only 5,478 positions, so each is kept and shared. No larger board is kept.
_known_3x3: dict[int, Board] = {}  # by the bits of both sides
_after_first_move_3x3: dict[int, Board] = {}  # by the cell played


class Board:
    """A position. It never changes: `play` returns a new board.

    >>> board = Board().play((1, 1)).play((0, 2))
    >>> print(board)
    ..O/.X./...
    >>> board.turn == board[1, 1] == "X"
    True

    A variant is a subclass. It overrides `variant`, `is_plain_grid`, `emptied`, `winning_runs`,
    `small_boards` and `where_to_play`, so no caller needs to ask which variant it has. To be made
    and read from text, it overrides `_empty`, `_is_named_in`, `_from_diagram` and
    `_check_last_move`, which only this package calls.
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
        self._next = _after_first_move_3x3 if self._grid.size == 9 and type(self) is Board else {}

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[object]], *, k: int | None = None) -> Board:
        """Build a position from rows of cells, or one flat list. A game must be able to reach it.

        >>> print(Board.from_rows([["X", None, "O"], " X ", "..."]))
        X.O/.X./...
        """
        texts = read_rows(rows)
        board = cls(len(texts[0]), len(texts), k=k)
        grid = board._grid
        x, o = cells_held(texts, _X), cells_held(texts, _O)
        board._x, board._o = x, o
        board._next, board._turn = {}, whose_turn(texts)
        board._winner = winner_of(grid, x, o, board._turn)
        board._legal = () if board._winner else grid.moves_in(grid.all_cells ^ x ^ o)
        return board

    @classmethod
    def parse(cls, text: str, *, k: int | None = None) -> Board:
        """Read a diagram, a list of cells or a list of moves. It reads what `str(board)` writes.

        >>> print(Board.parse("X O X/X O O/O X X"))
        XOX/XOO/OXX
        """
        check_text(text)
        board = parse_game(cls, text, None, k).board
        board._check_last_move()
        return board

    def to_rows(self) -> list[list[str | None]]:
        """New lists of "X", "O" and None, one for each row: the inverse of `from_rows`.

        They hold only the marks, so neither `k` nor where the mover must play.

        >>> Board.parse("X.O/.X./...").to_rows()
        [['X', None, 'O'], [None, 'X', None], [None, None, None]]
        """
        rows = compact(self).splitlines()
        return [[None if cell == "-" else cell for cell in row] for row in rows]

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
        width = self._grid.width
        rows = [["."] * width for _ in range(self._grid.height)]
        for mark, held in (("X", self._x), ("O", self._o)):
            for cell in members(held):
                rows[cell // width][cell % width] = mark
        return "/".join(map("".join, rows))

    def __repr__(self) -> str:
        return f"{type(self).__name__}.parse({str(self)!r}, k={self.k})"

    def _repr_svg_(self) -> str:
        """How Jupyter shows a board."""
        from noughts.rules.svg import draw_svg

        return draw_svg(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash((self._x, self._o))

    def __reduce__(self) -> tuple[Callable[[str], Board], tuple[str]]:
        return partial(self.parse, k=self.k), (str(self),)

    @classmethod
    def _empty(cls, size: Size | None, k: int | None) -> Board:
        """The empty board of this variant, with its own default for a size or k that is None."""
        return cls(*size or (3, 3), k=k)

    @classmethod
    def _is_named_in(cls, text: str) -> bool:
        """Whether text has a sign that only this variant's positions have."""
        return False

    @classmethod
    def _from_diagram(cls, text: str, size: Size | None, k: int | None, warn: Warn) -> Board:
        """Read a position that is drawn, and not given as moves."""
        for other in Board.__subclasses__():
            if other._is_named_in(text):
                raise InvalidBoardError(
                    f"It is a position of {other.variant}: use {other.__name__}.parse."
                )
        return cls.from_rows(diagram_rows(text, size), k=k)

    def _check_last_move(self) -> None:
        """Raise `InvalidBoardError` if the variant's own rules let no last move lead here."""

    def _identity(self) -> tuple[object, ...]:
        """Everything in which two boards must agree to be equal."""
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


class ParsedGame(NamedTuple):
    """What some text describes. A diagram has no moves, so its `start` is its `board`."""

    start: Board
    moves: tuple[Move, ...]
    board: Board  # the position after the moves


def ignore_note(note: str) -> None:
    """A `Warn` for a caller that has nowhere to show a note."""


def parse_game(
    kind: type[Board], text: str, size: Size | None, k: int | None, warn: Warn = ignore_note
) -> ParsedGame:
    """Read a list of moves, or else a diagram, for a board of the class `kind`."""
    begins_with_cells = len(text) > 3 and not text[:3].strip("XO.-")
    if not begins_with_cells and (game := _parse_moves(kind, text, size, k, warn)):
        return game
    try:
        board = kind._from_diagram(text, size, k, warn)
    except InvalidBoardError:
        from noughts.rules.move_lists import refuse_damaged_move_list

        refuse_damaged_move_list(text)  # which is then the more useful error
        raise
    return ParsedGame(board, (), board)


def _parse_moves(
    kind: type[Board], text: str, size: Size | None, k: int | None, warn: Warn
) -> ParsedGame | None:
    """The game that text lists the moves of, or None if the text may be a diagram."""
    # These are imported here because a plain game never needs them.
    from noughts.rules.move_lists import read_move_list
    from noughts.rules.unknown_forms import refuse_other_forms

    if not kind.is_plain_grid:  # such a variant has a size of its own
        empty = kind._empty(size, k)
        size = empty.width, empty.height
    found = read_move_list(text, size)
    if not found:
        refuse_other_forms(text)
        return None
    start = kind._empty(size or found.default_size, k)
    board = _after_moves(start, found.moves)
    if found.ignored_headers:
        names = listed(found.ignored_headers)
        warn(f"The moves are played as {rules_of(board)}, whatever is said under {names}.")
    return ParsedGame(start, tuple(found.moves), board)


def diagram_rows(text: str, size: Size | None) -> list[str]:
    """The rows of a diagram. The general reader is loaded only for one that we did not write."""
    if rows := plain_rows(text, size):
        return rows
    from noughts.rules.diagrams import read_diagram

    return read_diagram(text, size)


def _after_moves(board: Board, moves: Iterable[Move]) -> Board:
    for number, move in enumerate(moves, 1):
        try:
            board = board.play(move)
        except IllegalMoveError as error:
            name = move_string([move]) if move.col < MAX_SIDE else move
            raise InvalidBoardError(f"Move {number}, {name}: {error}") from None
    return board


def compact(board: Board) -> str:
    """The board with one character a cell and one line a row, and `-` for an empty cell."""
    return Board.__str__(board).replace(".", "-").replace("/", "\n")


def winning_moves(board: Board) -> list[Move]:
    """The moves that win at once."""
    return [move for move in board.legal_moves() if board.play(move).winner()]


def small_board_at(board: Board, cell: Move) -> SmallBoard | None:
    """The small board that a cell is in, if the board has any."""
    return next((small for small in board.small_boards() if cell in small.cells), None)


def rules_of(board: Board) -> str:
    """A board's size and k, or its variant's name, for a message that compares two boards.

    >>> rules_of(Board(7, 6))
    '7x6 with k=5'
    """
    size = f"{board.width}x{board.height} with k={board.k}"
    return size if board.is_plain_grid else board.variant


def refuse_if_over(board: Board) -> None:
    """Raise `IllegalMoveError` if nobody can move."""
    if board.is_over():
        result = f"{board.winner()} has won" if board.winner() else "it is a draw"
        raise IllegalMoveError(f"The game is over: {result}.")


def check_board(board: object) -> None:
    """Refuse anything but a `Board`, and say how text becomes one."""
    if not isinstance(board, Board):
        raise InvalidBoardError(
            f"A Board is needed, not {brief(board)}. Board.parse(text) makes one from text, and "
            "Board.from_rows(rows) from lists."
        )
