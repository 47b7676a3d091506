"""The commands that start a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import click
from click.core import ParameterSource

from noughts.cli import options
from noughts.game import HUMAN, TicTacToe, open_game, replayed
from noughts.game.autosave import newest_game
from noughts.players.specs import Settings, is_program
from noughts.rules import Board, InvalidOptionError, Mark
from noughts.rules.notation import Size
from noughts.rules.variants import rules_of
from noughts.session import InlineRunner, Session
from noughts.terminal.console import Console, echo_bot, warn
from noughts.terminal.dialogue import Dialogue
from noughts.terminal.styles import STYLES
from noughts.text import printable

if TYPE_CHECKING:
    from pathlib import Path


class Setup(NamedTuple):
    """A game as the flags describe it."""

    game: TicTacToe
    specs: dict[Mark, str]  # for the sides that a flag fills
    resumed: Path | None  # the automatic save that --resume opened


def game_flags(command: options.Command) -> options.Command:
    """The flags that the terminal and the window have in common."""
    for flag in reversed(
        [
            options.player(
                "x",
                "Who plays X: human, human:NAME, random, easy, medium, hard, BOT.py or "
                "engine:COMMAND.",
            ),
            options.player("o", "Who plays O."),
            options.board_flags,
            options.seed,
            options.duration("--seconds", 1, "How long hard, or a hint, may think."),
            options.timeout,
            click.option(
                "--load",
                metavar="FILE",
                type=click.Path(readable=False),
                help="Open a saved game, a .psq or .sgf record, or a file of moves.",
            ),
            click.option("--resume", is_flag=True, help="Go on with the newest unfinished game."),
        ]
    ):
        command = flag(command)
    return command


def set_up(
    x: str | None,
    o: str | None,
    size: Size | None,
    k: int | None,
    variant: str | None,
    start: str | None,
    load: str | None,
    resume: bool,
) -> Setup:
    """Make or open the game, and decide who sits where."""
    resumed = None
    if load is not None and resume:
        raise InvalidOptionError("Give --load or --resume, not both.")
    if resume:
        saved = newest_game(warn, unfinished=True)
        game, resumed = saved.game, saved.path
    elif load is not None:
        game = open_game(load, warn, size=size, k=k, variant=variant)
    else:
        given = options.read_board_flags(size, k, variant, start)
        game = replayed(given.moves, given.start)
    if resume or load is not None:
        _check_flags_agree(game.start, size, k, variant, start)

    specs = {mark: flag for mark, flag in zip(Mark, (x, o), strict=True) if flag}
    for mark, name in game.players.items():
        if mark not in specs and is_program(name) and not game.board.is_over():
            warn(
                f"{mark} was played by {printable(name, 60)}. A saved game never runs a program, "
                f"so a {HUMAN} plays {mark} unless you give --{mark.lower()}."
            )
    options.warn_about_k(specs.values(), game.board)
    return Setup(game, specs, resumed)


def _check_flags_agree(
    saved: Board, size: Size | None, k: int | None, variant: str | None, start: str | None
) -> None:
    """Refuse flags that ask for another board than a saved game's own."""
    if variant not in (None, saved.variant):
        raise InvalidOptionError(
            f"The saved game is {saved.variant}, but --variant says {variant}. Leave it out."
        )
    is_other_size = size not in (None, (saved.width, saved.height))
    if start is not None or is_other_size or k not in (None, saved.k):
        raise InvalidOptionError(
            f"The saved game has its own board, {rules_of(saved)}. Leave out --size, -k and --from."
        )


@click.command()
@game_flags
@click.option(
    "--style", type=click.Choice(list(STYLES)), default="grid", help="How the dialogue looks."
)
@click.option("--warn", "warns", is_flag=True, help="Say Careful before a move that loses at once.")
def play(
    seed: int | None, seconds: float, timeout: float, style: str, warns: bool, **flags: Any
) -> None:
    """Play in the terminal; two humans by default.

    \b
    Examples:
      noughts --o medium
      noughts --x hard --size 15
      noughts --variant ultimate --o easy
      noughts --x human:Ann --o human:Ben
      noughts --resume
    """
    game, specs, resumed = set_up(**flags)
    console, runner, settings = Console(), InlineRunner(), Settings(seconds, timeout, echo_bot)
    session = Session(runner, settings, seed=seed, saves=console.is_terminal)
    session.adviser.give_warnings(warns)
    session.open(game, specs, file=resumed)
    raise SystemExit(Dialogue(console, session, runner, STYLES[style]).run())


@click.command()
@game_flags
def gui(seed: int | None, seconds: float, timeout: float, **flags: Any) -> None:
    """Play in a window; you against medium by default.

    \b
    Examples:
      noughts gui
      noughts gui --size 15 --o hard
      noughts gui --variant ultimate
    """
    from noughts.window.application import Application

    game, specs, resumed = set_up(**flags)
    application = Application()
    from noughts.window import preferences
    from noughts.window.window import GameWindow

    is_fresh = flags["load"] is None and not resumed
    if is_fresh:  # what no flag says is as it was last time
        specs = {mark: specs.get(mark) or preferences.last_spec(mark) for mark in Mark}
        if all(flags[name] is None for name in ("size", "k", "variant", "start")):
            game = TicTacToe(preferences.last_board())
    window = GameWindow(game, specs, Settings(seconds, timeout, echo_bot), seed=seed, file=resumed)
    window.restoreGeometry(preferences.last_geometry())
    if click.get_current_context().get_parameter_source("seconds") is ParameterSource.DEFAULT:
        window.restore_thinking_time()
    if is_fresh and flags["start"] is None:
        window.offer_to_continue()
    raise SystemExit(application.run(window))
