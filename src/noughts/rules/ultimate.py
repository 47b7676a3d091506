"""Ultimate tic-tac-toe: nine small boards, where each move says where the next must be."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial, reduce
from operator import or_
from typing import NamedTuple, Self

from noughts.rules.board import Board, Warn, diagram_rows, ignore_note, refuse_if_over
from noughts.rules.errors import IllegalMoveError, InvalidBoardError
from noughts.rules.grid import cells_held, grid_for, members
from noughts.rules.marks import Mark, Move
from noughts.rules.notation import Size
from noughts.rules.reachability import whose_turn, winner_of
from noughts.rules.rows import read_rows
from noughts.rules.small_board import SmallBoard
from noughts.text import brief, listed

BOARD_NAMES = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)

_X, _O = Mark.X, Mark.O
_GRID = grid_for(9, 9, 3)  # the 81 cells
_BIG = grid_for(3)  # the nine small boards, or the nine places in one of them

# The sentences of `where_to_play`, which may have been wrapped or retyped.
_SENT_SENTENCE = (
    r"(?i)\b([XO])\s+must\s+play\s+in\s+the\s+"
    r"((?:top|middle|bottom)[\s-]+(?:left|middle|right)|centre|center)\s+board"
)
_FREE_SENTENCE = r"(?i)\b([XO])\s+may\s+play\s+in\s+any\s+open\s+board"


def board_of(move: Move) -> int:
    """The small board that a cell is in, from 0 to 8 in reading order."""
    return move.row // 3 * 3 + move.col // 3


def sends_to(move: Move) -> int:
    """The small board to which a move sends the opponent: the cell's place in its own board."""
    return move.row % 3 * 3 + move.col % 3


def cell_in(board: int, place: int) -> Move:
    """The cell at a place in a small board. Both count from 0 to 8 in reading order.

    >>> move = cell_in(2, 6)
    >>> print(move, board_of(move), sends_to(move))
    (2, 6) 2 6
    """
    return Move(board // 3 * 3 + place // 3, board % 3 * 3 + place % 3)


def _cells_at(board: int, places: int) -> int:
    """A set of places in a small board, as a set of cells of the whole grid."""
    return sum(1 << _GRID.cell_of(cell_in(board, place)) for place in members(places))


class _CellFacts(NamedTuple):
    """What a move needs to know of its cell, worked out once."""

    bit: int
    board: int  # the small board that it is in
    board_cells: int  # that board's cells, as bits
    target: int  # the small board that it sends to


_BOARD_CELLS = [_cells_at(board, _BIG.all_cells) for board in range(9)]
_ROW_CELLS = [0b111_111_111 << 9 * row for row in range(9)]
_SMALL_LINES = [_cells_at(board, line) for board in range(9) for line in _BIG.lines]
_CELL_FACTS = [
    _CellFacts(1 << cell, board_of(move), _BOARD_CELLS[board_of(move)], sends_to(move))
    for cell, move in enumerate(_GRID.moves)
]
# The very objects that `legal_moves` returns need no checking when they are played.
_CELL_BY_MOVE_ID = {id(move): cell for cell, move in enumerate(_GRID.moves)}
_moves_in = cache(_GRID.moves_in)  # only ever for one board or one row, so it stays small
_big_lines_in = cache(_BIG.lines_in)


@cache
def _small_lines_in(held: int) -> list[int]:
    """The lines among one side's cells in one small board."""
    return [line for line in _SMALL_LINES if line & held == line]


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
        board = cls()
        board._turn = whose_turn(texts)
        board._x, board._o = cells_held(texts, _X), cells_held(texts, _O)
        board._open ^= board._x | board._o
        for small, cells in enumerate(_BOARD_CELLS):
            x_has_won = bool(_small_lines_in(board._x & cells))
            o_has_won = bool(_small_lines_in(board._o & cells))
            if x_has_won and o_has_won:
                name = BOARD_NAMES[small]
                raise InvalidBoardError(f"Both X and O have a line in the {name} board.")
            board._won_x |= x_has_won << small
            board._won_o |= o_has_won << small
            if x_has_won or o_has_won:
                board._open &= ~cells
        board._winner = winner_of(_BIG, board._won_x, board._won_o, board._turn)
        board._send_to(None)
        return board

    def play(self, move: Sequence[int]) -> Board:
        """The board after the side to move has marked this cell."""
        return self._after(_CELL_BY_MOVE_ID.get(id(move)) or _GRID.cell_of(move))

    def small_winner(self, row: int, col: int) -> Mark | None:
        """Who has won one of the nine small boards. Its row and column are from 0 to 2."""
        small = _BIG.cell_of((row, col))
        return _X if self._won_x >> small & 1 else _O if self._won_o >> small & 1 else None

    def winning_cells(self) -> Sequence[Move]:
        """The cells that won the small boards of the winner's lines."""
        held = self._x if self._winner is _X else self._o
        boards = (_BIG.cell_of(move) for move in self._winning_boards())
        lines = (line for small in boards for line in _small_lines_in(held & _BOARD_CELLS[small]))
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
            for small, (name, cells) in enumerate(zip(BOARD_NAMES, _BOARD_CELLS, strict=True))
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

    def __reduce__(self) -> tuple[Callable[[str], Board], tuple[str]]:
        # Not `parse`, which would refuse the start of some games that earlier releases saved.
        return partial(self._from_diagram, size=None, k=None, warn=ignore_note), (str(self),)

    @classmethod
    def _empty(cls, size: Size | None, k: int | None) -> Board:
        if size not in (None, (9, 9)) or k not in (None, 3):
            raise InvalidBoardError(
                "Ultimate takes no size or k: it is 9x9, and three in a row win."
            )
        return cls()

    @classmethod
    def _is_named_in(cls, text: str) -> bool:
        """Whether text has an `@N`, or a sentence of `where_to_play`."""
        if "@" in text and re.search(r'@(?![^\n"]{0,255}"\s*\])', text):  # but not in a PGN header
            return True
        return "play" in text.lower() and bool(
            re.search(_SENT_SENTENCE, text) or re.search(_FREE_SENTENCE, text)
        )

    @classmethod
    def _from_diagram(cls, text: str, size: Size | None, k: int | None, warn: Warn) -> Board:
        """Read nine rows, and where the mover is sent: from `@N`, or from our own sentence."""
        cls._empty(size, k)  # refuses any other size or k
        diagram, at_sign, after_sign = text.partition("@")
        sentences = _sentences_in(text)
        targets = {target for _, target in sentences}
        if sentences:  # one that shares the diagram's line gets a line of its own
            diagram = _with_sentences_on_new_lines(diagram)
            after_sign = _with_sentences_on_new_lines(after_sign)
        if at_sign:
            targets.add(_read_target(after_sign))
        if len(targets) > 1:
            places = sorted("any open board" if each is None else f"@{each}" for each in targets)
            raise InvalidBoardError(f"The text sends the mover to {listed(places)}. Keep only one.")
        board = cls.from_rows(diagram_rows(diagram, (9, 9)))
        for mover, _ in sentences:
            if mover is not board.turn:
                raise InvalidBoardError(
                    f"The text says where {mover} plays, but it is {board.turn}'s turn."
                )
        if targets:
            board._send_to(targets.pop())
        elif board._x and not board.is_over():
            warn(
                f"A free move was assumed: {board.turn} may play in any open board. If "
                f"{board.turn} is sent to a small board, end the position with @N, where N is "
                "from 0 (top left) to 8 (bottom right) in reading order."
            )
        return board

    def _check_last_move(self) -> None:
        """Refuse an `@N` unless some mark of the side that has just moved sends the mover there."""
        if self._target is None:
            return
        last_mover = self._turn.other
        held = self._x if last_mover is _X else self._o
        for cell in members(held):
            facts = _CELL_FACTS[cell]
            if facts.target == self._target:
                others = facts.board_cells ^ facts.bit  # its board must not have been won before
                if not (_small_lines_in(self._x & others) or _small_lines_in(self._o & others)):
                    return
        name = BOARD_NAMES[self._target]
        raise InvalidBoardError(
            f"No last move sends {self._turn} to the {name} board (@{self._target}): "
            f"{last_mover} cannot have just played the {name} cell of a small board."
        )

    def _identity(self) -> tuple[object, ...]:
        return *super()._identity(), self._target

    def _winning_boards(self) -> Sequence[Move]:
        """The small boards in the winner's lines, each as a row and a column from 0 to 2."""
        lines = _BIG.lines_in(self._won_x) + _BIG.lines_in(self._won_o)
        return _BIG.moves_in(reduce(or_, lines, 0))

    def _after(self, cell: int) -> Board:
        bit, small, cells, target = _CELL_FACTS[cell]
        if not self._due & bit:
            raise self._illegal_move_error(cell)
        board = object.__new__(type(self))
        board._grid, board._winner, board._open = _GRID, None, self._open ^ bit
        board._won_x, board._won_o, board._next = self._won_x, self._won_o, self._next
        if self._turn is _X:
            held = board._x = self._x | bit
            board._o, board._turn = self._o, _O
        else:
            held = board._o = self._o | bit
            board._x, board._turn = self._x, _X
        if _small_lines_in(held & cells):
            board._open &= ~cells
            board._won_x |= (self._turn is _X) << small
            board._won_o |= (self._turn is _O) << small
            if _big_lines_in(board._won_x if self._turn is _X else board._won_o):
                board._winner = self._turn
        elif due := board._open & _BOARD_CELLS[target]:  # the usual case, which spares a call
            board._target, board._due, board._legal = target, due, _moves_in(due)
            return board
        board._send_to(target)
        return board

    def _send_to(self, target: int | None) -> None:
        """Finish a new board: the mover must play in `target`, unless that is closed."""
        if self._winner:
            self._target, self._due, self._legal = None, 0, ()
        elif target is not None and (cells := self._open & _BOARD_CELLS[target]):
            self._target, self._due, self._legal = target, cells, _moves_in(cells)
        else:
            rows = [_moves_in(self._open & row) for row in _ROW_CELLS]
            self._target, self._due, self._legal = None, self._open, sum(rows, ())

    def _illegal_move_error(self, cell: int) -> IllegalMoveError:
        refuse_if_over(self)
        small = _CELL_FACTS[cell].board
        if mark := self._mark_in(cell):
            cause = f"{_GRID.moves[cell]} is taken by {mark}."
        elif self._open >> cell & 1:
            cause = f"{_GRID.moves[cell]} is in the {BOARD_NAMES[small]} board."
        else:
            cause = f"The {BOARD_NAMES[small]} board is already won."
        return IllegalMoveError(f"{cause} {self.where_to_play()}")


def _sentences_in(text: str) -> list[tuple[Mark, int | None]]:
    """For each sentence of `where_to_play` in the text: the mover, and any board that it names."""
    if "play" not in text.lower():
        return []
    found: list[tuple[Mark, int | None]] = []
    for mover, words in re.findall(_SENT_SENTENCE, text):
        name = re.sub(r"[\s-]+", " ", words.lower())
        is_centre = name in ("center", "middle middle")
        found.append((Mark(mover.upper()), BOARD_NAMES.index("centre" if is_centre else name)))
    for mover in re.findall(_FREE_SENTENCE, text):
        found.append((Mark(mover.upper()), None))
    return found


def _with_sentences_on_new_lines(text: str) -> str:
    for sentence in (_SENT_SENTENCE, _FREE_SENTENCE):
        text = re.sub(sentence, lambda found: "\n" + " ".join(found[0].split()), text)
    return text


def _read_target(after_sign: str) -> int:
    """The small board that follows a position's `@`. A report's words may be on later lines."""
    number = after_sign.lstrip().partition("\n")[0].strip()
    if number not in tuple("012345678"):
        raise InvalidBoardError(f"After @ comes a small board, 0 to 8, not {brief(number)}.")
    return int(number)
