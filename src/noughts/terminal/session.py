"""A sitting at the terminal: one game, then as many rematches as are wanted."""

import contextlib
from collections import Counter
from pathlib import Path

from noughts.game import HUMAN, Player, TicTacToe
from noughts.game.autosave import Autosave
from noughts.players import HumanPlayer
from noughts.players.forfeit import ForfeitError
from noughts.rules import Mark, emptied
from noughts.rules.wording import printable
from noughts.terminal.commands import Prompt, Quit, Rewound
from noughts.terminal.console import INPUT_ENDED, INTERRUPTED, Console, command_name
from noughts.terminal.player import TerminalPlayer
from noughts.terminal.styles import Style


class Session:
    """Shows the board, lets each side move, and judges the game after every move."""

    def __init__(
        self,
        game: TicTacToe,
        seats: dict[Mark, Player],
        style: Style,
        *,
        seconds: float,
        resumed: Path | None,
    ) -> None:
        self._console = Console()
        self._say = self._console.say
        self._game = game
        self._seats = seats
        self._style = style
        self._seconds = seconds
        self._autosave = Autosave(self._say, resumed=resumed)
        self._score: Counter[str] = Counter()

    def run(self) -> int:
        """Play, and return the exit status."""
        self._say(self._opening_line())
        try:
            while self._play_game():
                self._rematch()
        except Quit:
            self._take_leave("")
        except EOFError:
            return self._take_leave("The input ended before the game did.", INPUT_ENDED)
        except KeyboardInterrupt:
            self._say()
            self._take_leave("Interrupted.")
            return INTERRUPTED
        return 0

    @property
    def _humans(self) -> list[Mark]:
        return [mark for mark in Mark if isinstance(self._seats[mark], HumanPlayer)]

    def _opening_line(self) -> str:
        if len(self._humans) == 1:
            you = self._humans[0]
            rival = printable(self._seats[you.other], 30)
            return (
                f"You are {you} against {rival} (--{you.other.lower()} picks another). Type help."
            )
        if self._humans:
            return "To play the computer, start with --o easy, medium or hard. Type help for more."
        return "To play the computer yourself, start with --x human, then type help."

    def _play_game(self) -> bool:
        """Play one game to its end, and return whether another is wanted."""
        game = self._game
        prompt = Prompt(self._console, game, self._humans, self._seconds)
        human = TerminalPlayer(self._style, prompt, self._say)
        while True:
            self._say(self._style.draw(game))
            with contextlib.suppress(Rewound):
                mark = game.board.turn
                if game.board.is_over():
                    return self._finish(prompt, game.winner())
                if mark in self._humans:
                    human.make_move(game)
                elif not self._computer_moves(mark):
                    return self._finish(prompt, mark.other)
            if self._console.is_terminal:
                self._autosave.save(game)

    def _computer_moves(self, mark: Mark) -> bool:
        """Let a program move and announce it, or announce its forfeit and return False."""
        try:
            self._seats[mark].make_move(self._game)
        except ForfeitError as error:
            self._say(f"{mark} forfeits: {error}")
            return False
        self._say(f"{mark} ({printable(self._seats[mark])}) plays {self._game.moves[-1]}.")
        return True

    def _finish(self, prompt: Prompt, winner: Mark | None) -> bool:
        """Give the result and offer a rematch. The score changes only when the game is left."""
        self._say(self._style.closing_line(winner))
        if not (self._console.is_terminal and self._humans):
            return False
        score = self._score + Counter([self._side(winner) if winner else "draws"])
        sides = [self._side(mark) for mark in sorted(Mark, key=lambda m: m not in self._humans)]
        self._say("Score: " + ", ".join(f"{side} {score[side]}" for side in [*sides, "draws"]))
        while (answer := prompt.ask("Play again? [y/n/review] ").lower()) not in ("n", "no"):
            if answer in ("y", "yes"):
                self._score = score
                return True
            self._say("Type y to play again, n to stop, or review to see where the game turned.")
        return False

    def _side(self, mark: Mark) -> str:
        """Whose points a mark wins. Against the computer they follow the player, not the mark."""
        if len(self._humans) == 2:
            return mark
        return "you" if mark in self._humans else printable(self._seats[mark], 30)

    def _rematch(self) -> None:
        start, names = self._game.start, self._game.players
        if start.is_over():
            start = emptied(start)
        if len(self._humans) == 1:
            self._seats = {mark: self._seats[mark.other] for mark in Mark}
            names = {mark: names.get(mark.other, HUMAN) for mark in Mark}
            self._say(f"Sides are swapped: you are {self._humans[0]}.")
        self._game = TicTacToe(start)
        self._game.players = names
        self._autosave.new_game()

    def _take_leave(self, cause: str, status: int = 0) -> int:
        """Say how to resume an unfinished game. Leaving a finished one is no failure."""
        if self._game.board.is_over():
            return 0
        if self._console.is_terminal:
            self._autosave.save(self._game)  # Ctrl-C may have come between a move and its save
            if self._autosave.is_current:
                cause = f"The game is saved. To go on with it: {command_name()} --resume"
        if cause:
            self._say(cause)
        return status
