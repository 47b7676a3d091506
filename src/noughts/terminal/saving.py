"""The command `save FILE`, which any prompt of a game or its review takes."""

import os

from noughts.game import savefile
from noughts.session import Session
from noughts.terminal.console import Console
from noughts.text import printable


class Saver:
    """Saves a session's whole game. It asks before it replaces a file that holds anything else."""

    def __init__(self, console: Console, session: Session) -> None:
        self._console, self._session = console, session
        self._game_in: dict[str, str] = {}  # the id of the game that we wrote to each path

    def save(self, name: str = "") -> str:
        """Save the game. If the person would rather not replace a file, return what they typed."""
        say = self._console.say
        if not name:
            say("Give the file a name too, such as: save game.json")
            return ""
        if len(name) > 2 and name[0] == name[-1] and name[0] in "'\"":
            name = name[1:-1]
        path = os.path.abspath(os.path.expanduser(name)) if "\0" not in name else name
        if os.path.isfile(path) and self._game_in.get(path) != self._session.game_id:
            answer = self._console.ask(f"{printable(name)} exists. Replace it? [y/N] ").lower()
            if answer not in ("y", "yes"):
                say("Not saved.")
                return answer
        savefile.write(path, self._session.record())
        self._game_in[path] = self._session.game_id
        say(f"Saved to {printable(name)}.")
        return ""
