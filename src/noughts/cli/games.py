"""The commands that start a game."""

from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import click

from noughts.cli import options
from noughts.game import HUMAN, TicTacToe
from noughts.game.autosave import newest_game
from noughts.players.seats import Settings, dismiss, make_player, saved_seat
from noughts.rules import InvalidOptionError, Mark
from noughts.rules.wording import printable
from noughts.terminal.console import echo_bot, warn
from noughts.terminal.session import Session
from noughts.terminal.styles import STYLES


class Setup(NamedTuple):
    """A game as the flags describe it."""

    game: TicTacToe
    seats: dict[Mark, str]
    resumed: Path | None


def game_flags(command: options.Command) -> options.Command:
    """The flags that the terminal and the window have in common."""
    for flag in reversed(
        [
            options.player(
                "x",
                "Who plays X: human, random, easy, medium, hard, BOT.py or engine:COMMAND.",
            ),
            options.player("o", "Who plays O."),
            options.board_flags,
            options.seed,
            options.duration("--seconds", 1, "How long hard, or a hint, may think."),
            options.timeout,
            click.option(
                "--load", metavar="FILE", type=click.Path(readable=False), help="Open a saved game."
            ),
            click.option("--resume", is_flag=True, help="Go on with the newest unfinished game."),
        ]
    ):
        command = flag(command)
    return command


def set_up(
    x: str | None,
    o: str | None,
    size: tuple[int, int] | None,
    k: int | None,
    start: str | None,
    load: str | None,
    resume: bool,
) -> Setup:
    """Make or open the game, and decide who sits where."""
    resumed = None
    if load is not None and resume:
        raise InvalidOptionError("Give --load or --resume, not both.")
    if load is None and not resume:
        game = TicTacToe(options.make_board(size, k, start))
    else:
        if load is None:
            game, resumed = newest_game(warn, unfinished=True)
        else:
            game = TicTacToe.load(load)
        own = game.start
        if (
            start is not None
            or size not in (None, (own.width, own.height))
            or k not in (None, own.k)
        ):
            raise InvalidOptionError(
                f"The saved game has its own board, {own.width}x{own.height} with k={own.k}. "
                "Leave out --size, -k and --from."
            )

    seats = {}
    for mark, flag in zip(Mark, (x, o), strict=True):
        name = game.players[mark]
        seats[mark] = flag or saved_seat(name)
        if flag:
            game.players[mark] = flag
        elif seats[mark] != name and not game.board.is_over():
            warn(
                f"{mark} was played by {printable(name, 60)}. A saved game never runs a program, "
                f"so a {HUMAN} plays {mark} unless you give --{mark.lower()}."
            )
    options.warn_about_k(seats.values(), game.board)
    return Setup(game, seats, resumed)


@click.command()
@game_flags
@click.option(
    "--style", type=click.Choice(list(STYLES)), default="grid", help="How the dialogue looks."
)
def play(seed: int | None, seconds: float, timeout: float, style: str, **flags: Any) -> None:
    """Play in the terminal; two humans by default.

    \b
    Examples:
      noughts --o medium
      noughts --x hard --size 15
      noughts --resume
    """
    game, seats, resumed = set_up(**flags)
    seeds, settings = Random(seed), Settings(seconds, timeout, echo_bot)
    players = {mark: make_player(seats[mark], settings, seeds.getrandbits(64)) for mark in Mark}
    try:
        status = Session(game, players, STYLES[style], seconds=seconds, resumed=resumed).run()
    finally:
        for player in players.values():
            dismiss(player)
    raise SystemExit(status)


@click.command()
@game_flags
def gui(seed: int | None, seconds: float, timeout: float, **flags: Any) -> None:
    """Play in a window; you against medium by default.

    \b
    Examples:
      noughts gui
      noughts gui --size 15 --o hard
    """
    from noughts.window.launch import run_qt, start_qt

    game, seats, resumed = set_up(**flags)
    start_qt()
    from noughts.window import choices
    from noughts.window.start import open_window

    if flags["load"] is None and not resumed:  # what no flag says is as it was last time
        seats = {mark: flags[mark.lower()] or choices.last_seat(mark) for mark in Mark}
        if all(flags[name] is None for name in ("size", "k", "start")):
            game = TicTacToe(choices.last_board())
    window = open_window(game, seats, Settings(seconds, timeout, echo_bot), seed, resumed)
    status = run_qt()
    window.close()
    raise SystemExit(status)
