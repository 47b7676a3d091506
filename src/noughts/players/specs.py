"""From a PLAYER, as it is written after --x or --o, to a `Player`.

The modules that start processes are imported only when a player needs them.
"""

import os
import re
import shlex
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from noughts.engine import LEVELS
from noughts.game import HUMAN, Player
from noughts.players.computer import AIPlayer, RandomPlayer
from noughts.players.human import HumanPlayer
from noughts.rules import Board, InvalidOptionError, require_standard
from noughts.text import brief, printable

RANDOM = "random"
BUILT_IN = (HUMAN, RANDOM, *LEVELS)
NAMED, ENGINE = "human:", "engine:"
MAX_NAME = 40
TIMEOUT = 30.0  # generous: a correct plain minimax may need many seconds for its first move

PlayerSpec = str | os.PathLike[str]


class Settings(NamedTuple):
    """How long players may take, and where a bot's printing goes, if anywhere."""

    seconds: float | None = 1.0  # for hard to think
    timeout: float = TIMEOUT  # for a bot or an outside engine, before it forfeits
    echo: Callable[[bytes], None] | None = None


def check_spec(spec: PlayerSpec) -> str:
    """Return a PLAYER in its usual spelling, or say why it is not one."""
    text = os.fspath(spec) if isinstance(spec, str | os.PathLike) else ""
    if text.strip().lower() in BUILT_IN:
        return text.strip().lower()
    if text.lower().startswith(NAMED):
        if len(name := text[len(NAMED) :].strip()) > MAX_NAME:
            raise InvalidOptionError(f"A name has at most {MAX_NAME} characters.")
        return NAMED + name if name else HUMAN
    if text.startswith(ENGINE):
        _engine_command(text)
        return text
    if not text.lower().endswith(".py"):
        raise InvalidOptionError(
            f"{brief(text or spec)} is not a player. Choose {', '.join(BUILT_IN)}, "
            f"{NAMED}NAME, a bot's .py file, or {ENGINE}COMMAND."
        )
    if not os.path.isfile(text):
        raise InvalidOptionError(f"There is no bot file {printable(text)}.")
    return text


def check_variant(spec: str, board: Board, name: str = "") -> None:
    """Refuse a checked PLAYER that cannot play this board's variant. Nothing is run to tell."""
    if board.is_plain_grid or spec in BUILT_IN or is_person(spec):
        return
    name = name or short_name(spec)
    if spec.startswith(ENGINE):
        require_standard(board, f"{name}, a Gomocup engine,")
    with suppress(OSError):  # a file that cannot be read is reported when it is loaded
        code = Path(spec).read_bytes()
        if re.search(rb"^def +minimax\b", code, re.MULTILINE) and b"choose_move" not in code:
            refuse_cs50(name, board)


def refuse_cs50(name: str, board: Board) -> None:
    """Refuse another variant to a `minimax(board)`, whose lists cannot say where it must play."""
    require_standard(board, f"{name}, a CS50 file with no choose_move(board),")


def is_person(spec: str) -> bool:
    """Whether a PLAYER is a person, with a name or without."""
    return spec == HUMAN or spec.startswith(NAMED)


def is_program(name: str) -> bool:
    """Whether a name in a saved game is that of a bot or an outside engine."""
    return not is_person(name) and (name.startswith(ENGINE) or name.lower().endswith(".py"))


def saved_spec(name: str) -> str:
    """Who takes the seat of a saved game's player: a file never gets to name a program to run.

    >>> [saved_spec(name) for name in ("hard", "Ann", "human:hard", "bot.py")]
    ['hard', 'human:Ann', 'human:hard', 'human']
    """
    if name in BUILT_IN or is_person(name):
        return name
    return HUMAN if is_program(name) or not name.strip() else NAMED + name


def saved_name(spec: str) -> str:
    """How a saved game names a player: a person goes by their bare name unless that misleads."""
    name = spec.removeprefix(NAMED)
    return name if saved_spec(name) == spec else spec


def short_name(spec: str) -> str:
    """A PLAYER as it is shown: a person goes by their name, and a bot by its file's."""
    if is_person(spec):
        return printable(spec.removeprefix(NAMED), MAX_NAME)
    return printable(spec if spec.startswith(ENGINE) else os.path.basename(spec), 80)


def make_player(spec: str, settings: Settings, seed: int) -> Player:
    """The player for a checked PLAYER."""
    if is_person(spec):
        return HumanPlayer()
    if spec == RANDOM:
        return RandomPlayer(seed=seed)
    if spec in LEVELS:
        return AIPlayer(spec, seconds=settings.seconds, seed=seed)
    if spec.startswith(ENGINE):
        from noughts.players.gomocup import EnginePlayer

        return EnginePlayer(_engine_command(spec), short_name(spec), settings.timeout)
    from noughts.players.bot import BotPlayer

    return BotPlayer(spec, short_name(spec), settings.timeout, seed, settings.echo)


def split_command(text: str, *, windows: bool) -> list[str]:
    """Split a command as the system's shell would, though no shell is run."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if windows:  # where a backslash and an apostrophe are just parts of a path
        words.escape, words.quotes = "", '"'
    return list(words)


def _engine_command(spec: str) -> list[str]:
    """The program, found, and its arguments."""
    import shutil
    import sysconfig

    text = spec.removeprefix(ENGINE)
    try:
        program, *args = split_command(text, windows=os.name == "nt")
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
