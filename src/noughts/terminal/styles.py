"""The two dialogues: how each shows the board, asks for a move and gives the result."""

from collections.abc import Callable
from typing import Protocol

from noughts.game import TicTacToe
from noughts.rules import Board, IllegalMoveError, Mark, Move
from noughts.rules.answers import parse_column, parse_move, parse_row
from noughts.rules.pictures import compact
from noughts.terminal.boards import draw_grid

Ask = Callable[[str], str]
Say = Callable[[str], None]


class Style(Protocol):
    """A dialogue. `read_move` makes one attempt, and raises `IllegalMoveError` to refuse it."""

    def draw(self, game: TicTacToe) -> str: ...
    def read_move(self, board: Board, ask: Ask, say: Say) -> Move: ...
    def closing_line(self, winner: Mark | None) -> str: ...


class GridStyle:
    """A numbered grid; the row is asked for, then the column."""

    def draw(self, game: TicTacToe) -> str:
        return draw_grid(game.board, last=game.moves[-1] if game.moves else None)

    def read_move(self, board: Board, ask: Ask, say: Say) -> Move:
        row = parse_row(ask(f"Enter a row for player {board.turn}: "), board)
        if isinstance(row, Move):
            return row
        while True:
            try:
                col = parse_column(ask(f"Enter a column for player {board.turn}: "), board)
            except IllegalMoveError as error:
                say(str(error))  # the row was good, so only the column is asked for again
            else:
                return col if isinstance(col, Move) else Move(row, col)

    def closing_line(self, winner: Mark | None) -> str:
        return f"{winner} player won" if winner else "No winner"


class CompactStyle:
    """A character for each cell; row and column on one line."""

    def draw(self, game: TicTacToe) -> str:
        return compact(game.board) + "\n"

    def read_move(self, board: Board, ask: Ask, say: Say) -> Move:
        return parse_move(ask(f"Player {board.turn}: "), board)

    def closing_line(self, winner: Mark | None) -> str:
        return f"Player {winner} wins!" if winner else "TIE!"


STYLES: dict[str, Style] = {"grid": GridStyle(), "compact": CompactStyle()}
