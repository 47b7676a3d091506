"""The terminal's own human player."""

from noughts.game import TicTacToe
from noughts.players import HumanPlayer
from noughts.rules import IllegalMoveError
from noughts.terminal.commands import Prompt
from noughts.terminal.styles import Say, Style


class TerminalPlayer(HumanPlayer):
    """A person who is asked in a style, and who can type commands instead of a move."""

    def __init__(self, style: Style, prompt: Prompt, say: Say) -> None:
        self._style = style
        self._prompt = prompt
        self._say = say

    def make_move(self, game: TicTacToe) -> None:
        """Ask until a move has been played. A command may raise `Rewound` or `Quit` instead."""
        while True:
            try:
                game.put_mark(*self._style.read_move(game.board, self._prompt.ask, self._say))
            except IllegalMoveError as error:
                self._say(str(error))
            else:
                return
