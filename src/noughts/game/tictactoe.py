"""A game in progress, which is the only mutable state, and the base of its players."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from itertools import accumulate
from operator import index
from typing import Self

from noughts.game import records, savefile
from noughts.game.savefile import HUMAN, Record
from noughts.rules import (
    Board,
    Mark,
    Move,
    check_board,
    compact,
    picture,
    read_position,
    refuse_if_over,
)
from noughts.rules.diagrams import check_text, read_diagram
from noughts.rules.notation import read_moves
from noughts.text import printable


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
        check_board(board := Board() if board is None else board)
        self.players: dict[Mark, str] = dict.fromkeys(Mark, HUMAN)
        self._taken_names: dict[Mark, str] = {}  # those that `play_game` filled in
        # _boards[n] is the position after n moves. Undo and redo only shift _played.
        self._boards = [board]
        self._moves: list[Move] = []
        self._played = 0

    @property
    def board(self) -> Board:
        """The position now."""
        return self._boards[self._played]

    @property
    def start(self) -> Board:
        """The position before the first move."""
        return self._boards[0]

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that lead from `start` to `board`."""
        return tuple(self._moves[: self._played])

    @property
    def undone(self) -> tuple[Move, ...]:
        """The moves that `redo` would play again, in order."""
        return tuple(self._moves[self._played :])

    def put_mark(self, row: int, col: int) -> None:
        """Mark a cell for the side whose turn it is. Undone moves are forgotten."""
        board = self.board.play((row, col))
        self._moves[self._played :] = [Move(index(row), index(col))]
        self._played += 1
        self._boards[self._played :] = [board]

    def undo(self) -> bool:
        """Take back one move, and say whether there was one."""
        if self._played == 0:
            return False
        self._played -= 1
        return True

    def redo(self) -> bool:
        """Play one undone move again, and say whether there was one."""
        if self._played == len(self._moves):
            return False
        self._played += 1
        return True

    def clear_board(self) -> None:
        """Start again on an empty board of the same size."""
        self._boards = [self.board.emptied()]
        self._moves, self._played = [], 0

    def winner(self) -> Mark | None:
        """The side that has won, or None."""
        return self.board.winner()

    def get_board(self) -> list[list[str]]:
        """A fresh list of rows, each a list of "X", "O" and "-"."""
        return [list(row) for row in compact(self.board).splitlines()]

    def print_board(self) -> None:
        """Print the board in the compact style."""
        print(compact(self.board))

    def play_game(self, x: Player, o: Player) -> Mark | None:
        """Let two players finish the game, and return the winner.

        A side that has not been given a name in `players` takes its player's.
        """
        seats = {Mark.X: x, Mark.O: o}
        for mark, player in seats.items():
            if self.players.get(mark, HUMAN) in (HUMAN, self._taken_names.get(mark)):
                self.players[mark] = self._taken_names[mark] = str(player)
        while not self.board.is_over():
            seats[self.board.turn].make_move(self)
        return self.winner()

    def save(self, path: savefile.Pathname) -> None:
        """Write the game as JSON. The file is replaced whole or not at all."""
        savefile.write(path, record_of(self))

    @classmethod
    def load(cls, path: savefile.Pathname) -> Self:
        """Open a saved game, a .psq or an .sgf, or raise an error that says what is wrong."""
        return cls()._take(records.read(path, warnings.warn))

    def copy(self) -> Self:
        """The same game, which can go its own way."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _taken_names=dict(self._taken_names))
        return twin._take(record_of(self))

    __copy__ = copy

    def _take(self, record: Record) -> Self:
        self.players = dict(record.players)
        self._moves, self._played = [*record.moves, *record.undone], len(record.moves)
        self._boards = list(accumulate(self._moves, Board.play, initial=record.start))
        return self

    def _repr_svg_(self) -> str:
        """How Jupyter shows a game."""
        x, o = (printable(self.players.get(mark, HUMAN), 30) for mark in Mark)
        last = self.moves[-1] if self.moves else None
        return picture(self.board, last=last, caption=f"X: {x}, O: {o}")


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
    """The inverse of `record_of`."""
    return TicTacToe()._take(record)


def open_game(path: savefile.Pathname, warn: records.Warn) -> TicTacToe:
    """`TicTacToe.load`, for a front end that has its own way to say what was left out."""
    return game_from(records.read(path, warn))


def pasted_game(text: str, like: Board) -> TicTacToe:
    """A saved game, a position or a move string. At the size of `like`, it has its rules too."""
    size = like.width, like.height
    check_text(text)
    if '"version"' in text:
        return game_from(savefile.parse(text.strip().encode(errors="replace")))
    if "@" in text:
        return TicTacToe(read_position(text))
    if moves := read_moves(text):
        fits = all(row < like.height and col < like.width for row, col in moves)
        board = (
            read_position(text, size, k=like.k, variant=like.variant)
            if fits
            else read_position(text)
        )
        return replayed(moves, board.emptied())
    rows = read_diagram(text, size)
    is_alike = (len(rows[0]), len(rows)) == size
    return TicTacToe(like.from_rows(rows, k=like.k) if is_alike else Board.from_rows(rows))
