"""Tic-tac-toe for two people, in two classes. It needs nothing but Python.

Run it with: python examples/two_classes.py
"""

from collections.abc import Callable

SIZE = 3
EMPTY = " "


class GameBoard:
    """The grid, and everything that can be asked of it or done to it."""

    def __init__(self, source: Callable[[str], str] = input) -> None:
        self.input = source  # a test can pass its own answers instead of the keyboard
        self.board: list[list[str]] = []
        for row in range(SIZE):
            self.board.append([])
            for _column in range(SIZE):
                self.board[row].append(EMPTY)

    def display_board(self) -> None:
        print("    0   1   2")
        print("  -------------")
        for row in range(SIZE):
            print(f"{row} |", end="")
            for column in range(SIZE):
                print(f" {self.board[row][column]} |", end="")
            print("\n  -------------")

    def make_a_move(self, mark: str) -> None:
        """Ask until the cell is legal, then put the mark there."""
        while True:
            row = self._ask_number(f"Enter a row for player {mark}: ")
            column = self._ask_number(f"Enter a column for player {mark}: ")
            if self.board[row][column] == EMPTY:
                self.board[row][column] = mark
                return
            print(f"({row}, {column}) is taken by {self.board[row][column]}.")

    def is_won(self, mark: str) -> bool:
        columns = [[row[column] for row in self.board] for column in range(SIZE)]
        falling = [self.board[i][i] for i in range(SIZE)]
        rising = [self.board[i][SIZE - 1 - i] for i in range(SIZE)]
        return [mark] * SIZE in [*self.board, *columns, falling, rising]

    def is_draw(self) -> bool:
        # A full board is not enough: the ninth move may have won.
        is_full = all(EMPTY not in row for row in self.board)
        return is_full and not self.is_won("X") and not self.is_won("O")

    def _ask_number(self, prompt: str) -> int:
        # Comparing text, not calling int() first, also keeps out "-1", which Python would wrap.
        while (answer := self.input(prompt).strip()) not in ("0", "1", "2"):
            print("Type 0, 1 or 2.")
        return int(answer)


class TicTacToe:
    """The driver: it takes turns and judges, and leaves the rest to the board."""

    def main(self) -> None:
        board = GameBoard()
        board.display_board()
        mark = "X"
        keep_playing = True
        while keep_playing:
            board.make_a_move(mark)
            board.display_board()
            if board.is_won(mark):
                print(f"{mark} player won")
                keep_playing = False
            elif board.is_draw():
                print("No winner")
                keep_playing = False
            else:
                mark = "O" if mark == "X" else "X"


if __name__ == "__main__":
    try:
        TicTacToe().main()
    except (EOFError, KeyboardInterrupt):
        raise SystemExit("\nThe game was not finished.") from None
