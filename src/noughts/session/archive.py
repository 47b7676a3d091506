"""The games that one person has played. Each front end keeps them in its own way."""

from pathlib import Path
from typing import NamedTuple, Protocol

from noughts.rules import Mark
from noughts.session.open_game import GameState


class KeptGame(NamedTuple):
    """A game in an `Archive`. Its record has every move that was played, and the players."""

    game: GameState
    time: float  # when its moves last changed, in seconds since 1970
    you: Mark | None = None  # the person's side, if it was played with a far-off friend
    link: str = ""  # the name of the friends' table, while it is the present game there
    file: Path | None = None  # its automatic save, if it has one

    @property
    def is_my_turn(self) -> bool:
        """Whether the game waits for the person: not for a friend, and not as a mere retry."""
        record = self.game.record
        turn = record.start.turn.other if len(record.moves) % 2 else record.start.turn
        return not (self.game.is_finished or self.game.is_retry) and self.you in (None, turn)


class Archive(Protocol):
    """One person's games: all that have a move, and any at a friends' table where they sit."""

    def games(self, start: int, count: int) -> list[KeptGame]:
        """Some of the games, from number `start`: first those that wait for me, then the newest."""

    def count(self) -> int:
        """How many games there are."""

    def find(self, game_id: str) -> KeptGame | None:
        """The game with this id, if it is one of the person's."""

    def game_with_friend(self) -> KeptGame | None:
        """The newest unfinished game that has a `link` and a friend who has joined, if any."""
