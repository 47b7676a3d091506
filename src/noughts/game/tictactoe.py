"""A game in progress, which is the only mutable state, and the base of its players."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from operator import index
from typing import Self, cast

from noughts.game import savefile
from noughts.game.savefile import HUMAN, Record
from noughts.rules import (
    Board,
    InvalidOptionError,
    Mark,
    Move,
    check_board,
    compact,
    refuse_if_over,
)
from noughts.rules.board import Warn, ignore_note
from noughts.rules.notation import Size
from noughts.text import brief, printable


class TicTacToe:
    """A game: a starting position, the moves since, and who plays each mark.

    >>> game = TicTacToe()
    >>> game.put_mark(1, 1)
    >>> game.put_mark(0, 2)
    >>> game.undo()
    True
    >>> game.print_board()
    ---
    -X-
    ---
    """

    def __init__(self, board: Board | None = None) -> None:
        if board is None:
            board = Board()
        check_board(board)
        self.players: dict[Mark, str] = dict.fromkeys(Mark, HUMAN)
        self._automatic_names: dict[Mark, str] = {}  # those that `play_game` filled in
        # _boards[n] is the position after n moves. Undo and redo only change _move_count.
        self._boards = [board]
        self._moves: list[Move] = []
        self._move_count = 0

    @property
    def board(self) -> Board:
        """The position now."""
        return self._boards[self._move_count]

    @property
    def start(self) -> Board:
        """The position before the first move."""
        return self._boards[0]

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that lead from `start` to `board`."""
        return tuple(self._moves[: self._move_count])

    @property
    def undone(self) -> tuple[Move, ...]:
        """The moves that `redo` would play again, in order."""
        return tuple(self._moves[self._move_count :])

    def put_mark(self, row: int, col: int) -> None:
        """Mark a cell for the side whose turn it is. Undone moves are forgotten."""
        board = self.board.play((row, col))
        self._moves[self._move_count :] = [Move(index(row), index(col))]
        self._move_count += 1
        self._boards[self._move_count :] = [board]

    def undo(self) -> bool:
        """Take back one move, and say whether there was one."""
        if self._move_count == 0:
            return False
        self._move_count -= 1
        return True

    def redo(self) -> bool:
        """Play one undone move again, and say whether there was one."""
        if self._move_count == len(self._moves):
            return False
        self._move_count += 1
        return True

    def clear_board(self) -> None:
        """Start again on an empty board of the same size."""
        self._boards = [self.board.emptied()]
        self._moves, self._move_count = [], 0

    def winner(self) -> Mark | None:
        """The side that has won, or None."""
        return self.board.winner()

    def get_board(self) -> list[list[str]]:
        """A fresh list of rows, each a list of "X", "O" and "-"."""
        return [list(row) for row in compact(self.board).splitlines()]

    def print_board(self) -> None:
        """Print the board in the compact style."""
        print(compact(self.board))

    def play_game(self, x: PlayerOrFunction, o: PlayerOrFunction) -> Mark | None:
        """Let two players, or functions of a board, finish the game, and return the winner.

        A side that has not been given a name in `players` takes its player's.
        """
        seats = {Mark.X: as_player(x), Mark.O: as_player(o)}
        for mark, player in seats.items():
            if self.players.get(mark, HUMAN) in (HUMAN, self._automatic_names.get(mark)):
                self.players[mark] = self._automatic_names[mark] = str(player)
        while not self.board.is_over():
            seats[self.board.turn].make_move(self)
        return self.winner()

    def save(self, path: savefile.Pathname) -> None:
        """Write the game as JSON. The file is replaced whole or not at all."""
        savefile.write(path, record_of(self))

    @classmethod
    def load(cls, path: savefile.Pathname) -> Self:
        """Open a saved game, a .psq, an .sgf or a file of moves. An error says what is wrong.

        Anything that was assumed or left out is told in a `UserWarning`.
        """
        from noughts.game.loading import read_file

        return cls()._restore(read_file(path, warnings.warn))

    def copy(self) -> Self:
        """An independent copy: a move in one game does not change the other."""
        duplicate = object.__new__(type(self))
        vars(duplicate).update(vars(self), _automatic_names=dict(self._automatic_names))
        return duplicate._restore(record_of(self))

    __copy__ = copy

    def _restore(self, record: Record) -> Self:
        """Replace this game's players and history with those of a record."""
        self.players = dict(record.players)
        self._moves, self._move_count = [*record.moves, *record.undone], len(record.moves)
        self._boards = list(accumulate(self._moves, Board.play, initial=record.start))
        return self

    def _repr_svg_(self) -> str:
        """How Jupyter shows a game."""
        from noughts.rules.svg import draw_svg

        x, o = (printable(self.players.get(mark, HUMAN), 30) for mark in Mark)
        last = self.moves[-1] if self.moves else None
        return draw_svg(self.board, last=last, caption=f"X: {x}, O: {o}")


class Player:
    """Something that picks moves. A bot overrides `choose_move`, and nothing else.

    >>> class FirstFree(Player):
    ...     def choose_move(self, board):
    ...         return board.legal_moves()[0]
    >>> print(TicTacToe().play_game(FirstFree(), FirstFree()))
    X
    """

    def choose_move(self, board: Board) -> tuple[int, int]:
        """Return a legal move for the side whose turn it is, and change nothing."""
        raise NotImplementedError(f"{type(self).__name__} must define choose_move(self, board).")

    def make_move(self, game: TicTacToe) -> None:
        """Choose a move, then play it in `game`."""
        refuse_if_over(game.board)
        move = self.choose_move(game.board)
        game.board[move]  # a bot that returns something odd is told the right form
        game.put_mark(*move)

    def close(self) -> None:
        """End the player's process, if it has one. Any thread may call this, also mid-move."""

    def __str__(self) -> str:
        """The name under which a game records this player."""
        return type(self).__name__


MoveFunction = Callable[[Board], tuple[int, int]]
PlayerOrFunction = Player | MoveFunction


class FunctionPlayer(Player):
    """Plays the moves that a function of a board returns, under that function's name."""

    def __init__(self, function: MoveFunction) -> None:
        self._function = function

    def choose_move(self, board: Board) -> tuple[int, int]:
        return self._function(board)

    def __str__(self) -> str:
        named = self._function.func if isinstance(self._function, partial) else self._function
        return getattr(named, "__name__", type(named).__name__)


def as_player(player: PlayerOrFunction) -> Player:
    """A `Player` as it is, or a function of a board as a `Player`. Anything else is refused."""
    if isinstance(player, type):
        name = player.__name__
        raise InvalidOptionError(f"{name} is a class. Make a player from it first: {name}().")
    if hasattr(player, "make_move"):  # it need not inherit from `Player`
        return cast(Player, player)
    if not callable(player):
        raise InvalidOptionError(
            f"{brief(player)} is not a player. Give a function of a board, without calling it, "
            "or a Player such as AIPlayer()."
        )
    return FunctionPlayer(player)


def replayed(moves: Sequence[Move], start: Board | None = None) -> TicTacToe:
    """The game in which these moves were played."""
    game = TicTacToe(start)
    for move in moves:
        game.put_mark(*move)
    return game


def record_of(game: TicTacToe) -> Record:
    """A game as it stands, as a value that later moves do not change."""
    return Record(game.start, dict(game.players), game.moves, game.undone)


def game_from(record: Record) -> TicTacToe:
    """A new game with the players, the moves and the undone moves of a record."""
    return TicTacToe()._restore(record)


def open_game(
    path: savefile.Pathname,
    warn: Warn,
    *,
    size: Size | None = None,
    k: int | None = None,
    variant: str | None = None,
) -> TicTacToe:
    """Open a game's file, and tell `warn` of anything that was assumed or left out.

    `size`, `k` and `variant` choose the board for a file that holds only moves.
    """
    from noughts.game.loading import read_file

    return game_from(read_file(path, warn, size, k, variant))


def pasted_game(text: str, like: Board, *, warn: Warn = ignore_note) -> TicTacToe:
    """The game that pasted text describes: a saved game, a record, a position or moves.

    A position or moves that fit the board `like` get its rules. `warn` is told of anything that
    was assumed or left out.
    """
    from noughts.game.loading import read_pasted

    return game_from(read_pasted(text, like, warn))
