"""A person at the console, with no frills."""

from noughts.game import HUMAN, Player
from noughts.rules import Board, IllegalMoveError, Move, refuse_if_over
from noughts.rules.answers import parse_move, tidy
from noughts.rules.pictures import compact


class HumanPlayer(Player):
    """Shows the board, and asks on the console until the answer is a legal move."""

    def choose_move(self, board: Board) -> Move:
        """Ask for a move. Like `input`, this raises `EOFError` when the input ends."""
        refuse_if_over(board)
        print(f"\n{compact(board)}\n")
        while True:
            try:
                if answer := tidy(input(f"Player {board.turn}: ")):
                    return parse_move(answer, board)
            except UnicodeDecodeError:
                print("That was not readable as text.")
            except IllegalMoveError as error:
                print(error)

    def __str__(self) -> str:
        return HUMAN
