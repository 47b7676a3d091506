"""The commands that work at every prompt."""

import os
from collections.abc import Collection

from noughts.coach import hint
from noughts.game import TicTacToe
from noughts.game.turns import redo_turn, undo_turn
from noughts.rules import Mark, NoughtsError
from noughts.rules.wording import printable
from noughts.terminal.coaching import hint_text, review_text, review_with_progress
from noughts.terminal.console import Console

HELP = """\
Get {k} in a row: across, down or diagonally. Rows and columns count from 0 at the
top left. You can give both at once, row first: 1 2
  hint         suggest a move, and say why
  review       show where a win or a draw has been given away
  undo, redo   take back your last move, or play it again
  save FILE    keep this game; --load FILE opens it
  quit         stop playing"""


class Quit(Exception):  # noqa: N818  (a request, not an error)
    """The person wants to stop."""


class Rewound(Exception):  # noqa: N818
    """Undo or redo has changed the board, so the question that was being asked is void."""


class Prompt:
    """Asks questions about one game, and carries out any commands typed instead of an answer."""

    def __init__(
        self, console: Console, game: TicTacToe, humans: Collection[Mark], seconds: float
    ) -> None:
        self._console = console
        self._game = game
        self._humans = humans
        self._seconds = seconds
        self._own_files: set[str] = set()

    def ask(self, prompt: str) -> str:
        """The first line that is neither empty nor a command."""
        while True:
            answer = self._console.ask(prompt)
            try:
                if answer and not self._obey(answer):
                    return answer
            except NoughtsError as error:
                self._console.say(str(error))

    def _obey(self, line: str) -> bool:
        """Carry out a command, or return False if the line is not one."""
        word, *rest = line.split(maxsplit=1)
        match word.lower(), rest:
            case "help" | "?", _:
                self._console.say(HELP.format(k=self._game.board.k))
            case "quit" | "q" | "exit", []:
                raise Quit
            case "hint", []:
                self._console.say(hint_text(hint(self._game.board, seconds=self._seconds)))
            case "review", []:
                self._console.say(review_text(self._game, review_with_progress(self._game)))
            case "undo", []:
                if undo_turn(self._game, self._humans):
                    raise Rewound
                self._console.say("There is nothing to undo.")
            case "redo", []:
                if redo_turn(self._game, self._humans):
                    raise Rewound
                self._console.say("There is nothing to redo.")
            case "save", []:
                self._console.say("Give the file a name too, such as: save game.json")
            case "save", [name]:
                self._save(name)
            case _:
                return False
        return True

    def _save(self, name: str) -> None:
        if len(name) > 2 and name[0] == name[-1] and name[0] in "'\"":
            name = name[1:-1]
        path = os.path.abspath(os.path.expanduser(name)) if "\0" not in name else name
        if os.path.isfile(path) and path not in self._own_files:
            answer = self._console.ask(f"{printable(name)} exists. Replace it? [y/N] ").lower()
            if answer not in ("y", "yes"):
                self._console.say("Not saved.")
                self._obey(answer or "no")  # it may have been quit or undo instead
                return
        self._game.save(path)
        self._own_files.add(path)
        self._console.say(f"Saved to {printable(name)}.")
