"""The base of every player."""

from __future__ import annotations

from typing import TYPE_CHECKING

from noughts.rules import Board, refuse_if_over

if TYPE_CHECKING:
    from noughts.game.tictactoe import TicTacToe

HUMAN = "human"


class Player:
    """Something that picks moves. A bot overrides `choose_move`, and nothing else.

    >>> class FirstFree(Player):
    ...     def choose_move(self, board):
    ...         return board.legal_moves()[0]
    >>> from noughts import TicTacToe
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

    def __str__(self) -> str:
        """The name under which a game records this player."""
        return type(self).__name__
