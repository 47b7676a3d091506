"""You against a random computer, in a window, in five classes with one job each.

Run it where Noughts is installed with its `gui` extra: python examples/five_classes.py
"""

import random

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QWidget

from noughts import Board, Move

CELL = 120  # pixels


class AIPlayer:
    """The computer."""

    def choose_move(self, board: Board) -> Move:
        return random.choice(board.legal_moves())


class Referee:
    """Knows when the game is over."""

    def check_winner(self, board: Board) -> str | None:
        """The message to show, or None while the game goes on."""
        if board.is_draw():
            return "It's a draw."
        if board.is_over():
            return "You win!" if board.is_won("X") else "The computer wins."
        return None


class UserMove:
    """Turns a click into a move."""

    def get_user_move(self, board: Board, x: float, y: float) -> Move | None:
        move = Move(int(y // CELL), int(x // CELL))
        return move if move in board.legal_moves() else None


class BoardDisplay(QWidget):
    """Draws the game, and passes clicks on to it."""

    def __init__(self, game: "TicTacToe") -> None:
        super().__init__()
        self._game = game
        self.setWindowTitle("Tic-tac-toe")
        self.setFixedSize(3 * CELL, 3 * CELL + 50)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self.palette().text(), 4))
            for at in (CELL, 2 * CELL):
                painter.drawLine(at, 0, at, 3 * CELL)
                painter.drawLine(0, at, 3 * CELL, at)
            for row in range(3):
                for col in range(3):
                    box = QRectF(col * CELL + 25, row * CELL + 25, CELL - 50, CELL - 50)
                    if self._game.get_board()[row, col] == "X":
                        painter.drawLine(box.topLeft(), box.bottomRight())
                        painter.drawLine(box.topRight(), box.bottomLeft())
                    elif self._game.get_board()[row, col] == "O":
                        painter.drawEllipse(box)
            footer = QRectF(0, 3 * CELL, 3 * CELL, 50)
            painter.drawText(footer, Qt.AlignmentFlag.AlignCenter, self._game.message)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._game.play_game(event.position().x(), event.position().y())
        self.update()


class TicTacToe:
    """Owns the board and the other four."""

    def __init__(self) -> None:
        self._board = Board()
        self._input = UserMove()
        self._player = AIPlayer()
        self._referee = Referee()
        self.message = "You are X. Click a square."
        self.display = BoardDisplay(self)

    def get_board(self) -> Board:
        return self._board

    def play_game(self, x: float, y: float) -> None:
        """Play one round. A window cannot wait in a loop, so each click calls this."""
        move = self._input.get_user_move(self._board, x, y)
        if move is None:
            return
        self._board = self._board.play(move)
        if self._referee.check_winner(self._board) is None:
            self._board = self._board.play(self._player.choose_move(self._board))
        self.message = self._referee.check_winner(self._board) or "Your turn."

    @staticmethod
    def main() -> None:
        app = QApplication([])
        game = TicTacToe()
        game.display.show()
        app.exec()


if __name__ == "__main__":
    TicTacToe.main()
