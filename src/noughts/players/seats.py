"""From a PLAYER, as it is written after --x or --o, to a `Player`.

The modules that start processes are imported only when a seat needs them.
"""

import os
import shlex
from collections.abc import Callable
from typing import NamedTuple

from noughts.engine import LEVELS
from noughts.game import HUMAN, Player
from noughts.players.computer import AIPlayer, RandomPlayer
from noughts.players.human import HumanPlayer
from noughts.rules import InvalidOptionError
from noughts.rules.wording import brief, printable

RANDOM = "random"
BUILT_IN = (HUMAN, RANDOM, *LEVELS)
ENGINE = "engine:"
TIMEOUT = 30.0  # generous: a correct plain minimax may need many seconds for its first move

Seat = str | os.PathLike[str]


class Settings(NamedTuple):
    """How long players may take, and where a bot's printing goes, if anywhere."""

    seconds: float | None = 1.0  # for hard to think
    timeout: float = TIMEOUT  # for a bot or an outside engine, before it forfeits
    echo: Callable[[bytes], None] | None = None


def check_seat(seat: Seat) -> str:
    """Return a PLAYER in its usual spelling, or say why it is not one."""
    text = os.fspath(seat) if isinstance(seat, str | os.PathLike) else ""
    if text.strip().lower() in BUILT_IN:
        return text.strip().lower()
    if text.startswith(ENGINE):
        _engine_command(text)
        return text
    if not text.lower().endswith(".py"):
        raise InvalidOptionError(
            f"{brief(text or seat)} is not a player. Choose {', '.join(BUILT_IN)}, "
            f"a bot's .py file, or {ENGINE}COMMAND."
        )
    if not os.path.isfile(text):
        raise InvalidOptionError(f"There is no bot file {printable(text)}.")
    return text


def saved_seat(name: str) -> str:
    """Who takes the seat of a saved game's player: a file never gets to name a program to run."""
    return name if name in BUILT_IN else HUMAN


def short_name(seat: str) -> str:
    """A PLAYER as it is shown: a bot goes by its file's name."""
    return printable(seat if seat.startswith(ENGINE) else os.path.basename(seat), 80)


def make_player(seat: str, settings: Settings, seed: int, *, apart: bool = False) -> Player:
    """The player for a checked PLAYER. With `apart`, `hard` thinks in a process of its own."""
    if seat == HUMAN:
        return HumanPlayer()
    if seat == RANDOM:
        return RandomPlayer(seed=seed)
    if seat == "hard" and apart:
        from noughts.players.apart import ApartAIPlayer

        return ApartAIPlayer(AIPlayer(seat, seconds=settings.seconds, seed=seed))
    if seat in LEVELS:
        return AIPlayer(seat, seconds=settings.seconds, seed=seed)
    if seat.startswith(ENGINE):
        from noughts.players.gomocup import EnginePlayer

        return EnginePlayer(_engine_command(seat), short_name(seat), settings.timeout)
    from noughts.players.bot import BotPlayer

    return BotPlayer(seat, short_name(seat), settings.timeout, seed, settings.echo)


def dismiss(player: Player) -> None:
    """End a player's process, if it has one."""
    if close := getattr(player, "close", None):
        close()


def _engine_command(seat: str) -> list[str]:
    """Split a command as a shell would, though no shell is run."""
    import shutil
    import sysconfig

    text = seat.removeprefix(ENGINE)
    try:
        program, *args = shlex.split(text.replace("\\", "\\\\") if os.name == "nt" else text)
    except ValueError:
        raise InvalidOptionError(
            f"{brief(seat)} needs a command, with its quotes closed."
        ) from None
    program = os.path.expanduser(program)
    # Our own scripts' folder comes last, so pbrain-noughts is found in a private environment.
    found = shutil.which(program) or shutil.which(program, path=sysconfig.get_path("scripts"))
    if not found:
        raise InvalidOptionError(f"There is no program {printable(program)} that can be run.")
    return [found, *args]
