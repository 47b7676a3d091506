"""From a PLAYER, as it is written after --x or --o, to a `Player`."""

from typing import NamedTuple

from noughts.engine import LEVELS
from noughts.game import HUMAN, Player
from noughts.players.computer import AIPlayer, RandomPlayer
from noughts.players.human import HumanPlayer
from noughts.rules import InvalidOptionError
from noughts.rules.wording import brief, printable

RANDOM = "random"
BUILT_IN = (HUMAN, RANDOM, *LEVELS)


class Settings(NamedTuple):
    """How long players may take."""

    seconds: float | None = 1.0  # for hard to think


def check_seat(seat: str) -> str:
    """Return a PLAYER in its usual spelling, or say why it is not one."""
    if seat.strip().lower() in BUILT_IN:
        return seat.strip().lower()
    raise InvalidOptionError(f"{brief(seat)} is not a player. Choose {', '.join(BUILT_IN)}.")


def saved_seat(name: str) -> str:
    """Who takes the seat of a saved game's player: a file never gets to name a program to run."""
    return name if name in BUILT_IN else HUMAN


def short_name(seat: str) -> str:
    """A PLAYER as it is shown."""
    return printable(seat, 40)


def make_player(seat: str, settings: Settings, seed: int | None, *, apart: bool = False) -> Player:
    """The player for a checked PLAYER. With `apart`, `hard` thinks in a process of its own."""
    if seat == HUMAN:
        return HumanPlayer()
    if seat == RANDOM:
        return RandomPlayer(seed=seed)
    player = AIPlayer(seat, seconds=settings.seconds, seed=seed)
    if apart and seat == "hard":
        from noughts.players.apart import ApartAIPlayer

        return ApartAIPlayer(player)
    return player
