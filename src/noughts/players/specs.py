"""From a player's spec to a `Player`.

A spec is the text after --x or --o, such as "hard", "human:Ann", "bot.py" or "engine:COMMAND". The
modules that start processes are imported only when a player needs them.
"""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from noughts.engine import LEVELS
from noughts.game import HUMAN, Player
from noughts.players.commands import split_command
from noughts.players.computer import AIPlayer, RandomPlayer
from noughts.players.human import HumanPlayer
from noughts.players.standard_only import require_standard_for_cs50, require_standard_for_engine
from noughts.rules import Board, InvalidOptionError
from noughts.text import brief, printable

RANDOM = "random"
BUILT_IN = (HUMAN, RANDOM, *LEVELS)
HUMAN_PREFIX = "human:"  # the prefix of a person with a name
ENGINE_PREFIX = "engine:"  # the prefix of an outside engine's command
MAX_NAME_CHARACTERS = 40
DEFAULT_TIMEOUT_SECONDS = 30.0  # a correct plain minimax may need many for its first move

PlayerSpec = str | os.PathLike[str]


class Settings(NamedTuple):
    """How long players may take, and where a bot's printing goes, if anywhere."""

    seconds: float | None = 1.0  # for hard to think
    timeout: float = DEFAULT_TIMEOUT_SECONDS  # for a bot or an outside engine, before it forfeits
    echo: Callable[[bytes], None] | None = None


def check_spec(spec: PlayerSpec) -> str:
    """Return a spec in its usual spelling, or say why it is not one."""
    text = os.fspath(spec) if isinstance(spec, str | os.PathLike) else ""
    if text.strip().lower() in BUILT_IN:
        return text.strip().lower()
    if text.lower().startswith(HUMAN_PREFIX):
        if len(name := text[len(HUMAN_PREFIX) :].strip()) > MAX_NAME_CHARACTERS:
            raise InvalidOptionError(f"A name has at most {MAX_NAME_CHARACTERS} characters.")
        return HUMAN_PREFIX + name if name else HUMAN
    if text.startswith(ENGINE_PREFIX):
        _engine_command(text)
        return text
    if not text.lower().endswith(".py"):
        raise InvalidOptionError(
            f"{brief(text or spec)} is not a player. Choose {', '.join(BUILT_IN)}, "
            f"{HUMAN_PREFIX}NAME, a bot's .py file, or {ENGINE_PREFIX}COMMAND."
        )
    if not os.path.isfile(text):
        raise InvalidOptionError(f"There is no bot file {printable(text)}.")
    return text


def check_variant(spec: str, board: Board, name: str = "") -> None:
    """Refuse a checked spec that cannot play this board's variant. Nothing is run to tell."""
    if board.is_plain_grid or spec in BUILT_IN or is_person(spec):
        return
    name = name or short_name(spec)
    if spec.startswith(ENGINE_PREFIX):
        require_standard_for_engine(name, board)
    # A file that cannot be read is reported when it is loaded.
    with suppress(OSError), open(spec, "rb") as file:
        code = file.read()
        if re.search(rb"^def +minimax\b", code, re.MULTILINE) and b"choose_move" not in code:
            require_standard_for_cs50(name, board)


def is_person(spec: str) -> bool:
    """Whether a spec names a person, with a name or without."""
    return spec == HUMAN or spec.startswith(HUMAN_PREFIX)


def is_program(name: str) -> bool:
    """Whether a name in a saved game is that of a bot or an outside engine."""
    return not is_person(name) and (name.startswith(ENGINE_PREFIX) or name.lower().endswith(".py"))


def saved_spec(name: str) -> str:
    """The spec for a name in a saved game. A file never gets to name a program for us to run.

    >>> [saved_spec(name) for name in ("hard", "Ann", "human:hard", "bot.py")]
    ['hard', 'human:Ann', 'human:hard', 'human']
    """
    if name in BUILT_IN or is_person(name):
        return name
    return HUMAN if is_program(name) or not name.strip() else HUMAN_PREFIX + name


def saved_name(spec: str) -> str:
    """How a saved game names a player: a person goes by their bare name unless that misleads."""
    name = spec.removeprefix(HUMAN_PREFIX)
    return name if saved_spec(name) == spec else spec


def short_name(spec: str) -> str:
    """A player's name as it is shown: a person goes by their name, and a bot by its file's."""
    if is_person(spec):
        return printable(spec.removeprefix(HUMAN_PREFIX), MAX_NAME_CHARACTERS)
    return printable(spec if spec.startswith(ENGINE_PREFIX) else os.path.basename(spec), 80)


def make_player(spec: str, settings: Settings, seed: int) -> Player:
    """The player for a checked spec."""
    if is_person(spec):
        return HumanPlayer()
    if spec == RANDOM:
        return RandomPlayer(seed=seed)
    if spec in LEVELS:
        return AIPlayer(spec, seconds=settings.seconds, seed=seed)
    if spec.startswith(ENGINE_PREFIX):
        from noughts.players.gomocup import EnginePlayer

        return EnginePlayer(_engine_command(spec), short_name(spec), settings.timeout)
    from noughts.players.bot import BotPlayer

    return BotPlayer(spec, short_name(spec), settings.timeout, seed, settings.echo)


def _engine_command(spec: str) -> list[str]:
    """The full path of the program in an engine's spec, and then its arguments."""
    import shutil
    import sysconfig

    text = spec.removeprefix(ENGINE_PREFIX)
    try:
        program, *args = split_command(text)
    except ValueError:
        raise InvalidOptionError(
            f"{brief(spec)} needs a command, with its quotes closed."
        ) from None
    program = os.path.expanduser(program)
    # Our own scripts' folder comes last, so pbrain-noughts is found in a private environment.
    found = shutil.which(program) or shutil.which(program, path=sysconfig.get_path("scripts"))
    if not found:
        raise InvalidOptionError(f"There is no program {printable(program)} that can be run.")
    return [found, *args]
