"""The arena's commands. Each imports the arena and Rich only when it runs."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from noughts.cli import data, options
from noughts.cli.hangup import treat_hangup_as_ctrl_c
from noughts.players.specs import RANDOM
from noughts.terminal.console import INTERRUPTED, warn
from noughts.terminal.progress import progress
from noughts.text import printable

if TYPE_CHECKING:
    from noughts.arena.entrants import Entrant

Result = TypeVar("Result")
openings_flag = click.option(
    "--openings",
    metavar="N|FILE",
    callback=lambda ctx, param, text: (
        int(text) if re.fullmatch(r"-?\d{1,20}", text or "") else text
    ),
    help="Play N random openings, or one from each line of FILE, from both sides.",
)


def event_flags(command: options.Command) -> options.Command:
    """Add to a command the flags that a match and a tournament both take."""
    seconds = options.duration("--seconds", 1, "How long hard may think about a move.")
    command = seconds(options.timeout(options.jobs(options.as_json(command))))
    return options.board_flags(openings_flag(options.seed(command)))


def _play_with_progress(event: Callable[..., Result], games: int) -> tuple[Result, int]:
    """Run an event with a progress bar. Return its result, even if cut short, and a status."""
    from noughts.arena.options import Interrupted

    try:
        with progress("Playing", games, delay=0.3) as advance:
            return event(progress=advance), 0
    except Interrupted as stop:
        warn("Interrupted. These are the games that were finished.")
        return stop.partial, INTERRUPTED


def _find_entrants(players: Iterable[str], is_single: bool, is_class: bool) -> "list[Entrant]":
    """Find the entrants. Those that had to be unpacked last until the command ends."""
    from noughts.arena.entrants import find_entrants

    roster = find_entrants(players, layout=options.read_layout(is_single, is_class))
    click.get_current_context().with_resource(roster)
    for note in roster.notes:
        warn(note)
    return roster.entrants


@click.command(context_settings={"allow_extra_args": True})
@options.player("x", "Who plays X: random, a level, a bot's .py file, or engine:COMMAND.")
@options.player("o", "Who plays O.")
@click.option(
    "--games",
    type=int,
    metavar="N",
    help="[default: 100; 100,000 if both are random; two for each opening]",
)
@event_flags
def match(
    x: str | None,
    o: str | None,
    games: int | None,
    size: Any,
    k: Any,
    variant: str | None,
    start: Any,
    openings: int | str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Play many games; random against random by default.

    \b
    Examples:
      noughts match
      noughts match --x my_bot.py --o medium --games 500
      noughts match --x my_bot.py --o hard --openings 50
      noughts match --x my_bot.py --o easy --variant ultimate
    """
    if click.get_current_context().args:
        raise click.UsageError("Name the players with --x and --o, as in --x my_bot.py --o medium.")

    from noughts.arena.match import default_games, play_match
    from noughts.arena.openings import starting_positions
    from noughts.terminal import matches

    x, o, board = x or RANDOM, o or RANDOM, options.make_board(size, k, variant, start)
    options.warn_about_k([x, o], board)
    starts = starting_positions(openings, board, flags["seed"], warn)
    games = default_games(x, o, starts, board) if games is None else games
    event = partial(play_match, x, o, games=games, board=board, openings=starts or None, **flags)
    result, status = _play_with_progress(event, games)
    data.show(as_json, data.match_data(result), lambda: matches.match_text(result, board))
    raise SystemExit(status)


@click.command()
@click.argument(
    "bot", metavar="BOT_OR_FOLDER...", nargs=-1, required=True, type=click.Path(readable=False)
)
@options.out("FILE", "Write CSV too.")
@options.layout_flags
@options.seed
@options.timeout
@options.jobs
@options.as_json
def check(
    bot: tuple[str, ...],
    out: Path | None,
    is_single: bool,
    is_class: bool,
    seed: int | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Find out whether a 3x3 bot can lose.

    The exit status is 1 if a bot is beaten or faulty. A bot runs with your own rights: its
    process contains accidents, and is not a sandbox.

    \b
    Examples:
      noughts check my_bot.py
      noughts check submissions.zip late/ann.py --out grades.csv
    """
    from noughts.arena import exports
    from noughts.arena.check import check_class
    from noughts.arena.entrants import may_hold_many
    from noughts.arena.options import Interrupted
    from noughts.terminal.checks import check_text, class_text

    treat_hangup_as_ctrl_c()
    entrants = _find_entrants(bot, is_single, is_class)
    if out:
        exports.prepare_checks(out)
    is_table = len(bot) > 1 or may_hold_many(bot[0])
    try:
        with progress("Checking", len(entrants) if is_table else None) as advance:
            checks = check_class(entrants, seed=seed or 0, progress=advance, **flags)
        status = 1 if any(each.failed for each in checks) else 0
    except Interrupted as stop:
        if not stop.partial:
            raise
        checks, status = stop.partial, INTERRUPTED
        warn(f"Interrupted. These are the verdicts so far: {len(checks)} of {len(entrants)}.")
    bots = [data.check_data(each) for each in checks]
    try:
        if is_table:
            data.show(as_json, {"bots": bots}, lambda: class_text(checks))
        else:
            data.show(as_json, bots[0], lambda: check_text(checks[0]))
    finally:  # the file is wanted even if the report's reader has gone
        if out and (written := exports.write_checks(out, checks)) != out:
            warn(f"{printable(out)} has changed, so the verdicts are in {printable(written)}.")
    raise SystemExit(status)


@click.command()
@click.argument(
    "players",
    metavar="PLAYER_OR_FOLDER...",
    nargs=-1,
    required=True,
    type=click.Path(readable=False),
)
@click.option(
    "--games", default=1, metavar="N", show_default=True, help="For each pair, side and opening."
)
@options.out("FOLDER", "Write standings and games.")
@options.layout_flags
@event_flags
def tournament(
    players: tuple[str, ...],
    games: int,
    out: Path | None,
    is_single: bool,
    is_class: bool,
    size: Any,
    k: Any,
    variant: str | None,
    start: Any,
    openings: int | str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Play a round robin, with both sides for each pair.

    A bot runs with your own rights: its process contains accidents, and is not a sandbox.

    \b
    Examples:
      noughts tournament submissions medium hard --out results
      noughts tournament submissions.zip --openings 10 --seed 1
    """
    from noughts.arena import exports
    from noughts.arena.openings import starting_positions
    from noughts.arena.options import checked_settings
    from noughts.arena.tournament import round_robin
    from noughts.terminal import standings

    board = options.make_board(size, k, variant, start)
    starts = starting_positions(openings, board, flags["seed"], warn)
    settings = checked_settings(flags.pop("seconds"), flags.pop("timeout"))
    treat_hangup_as_ctrl_c()
    entrants = _find_entrants(players, is_single, is_class)
    options.warn_about_k([entrant.spec for entrant in entrants], board)
    if out:
        exports.prepare_tournament(out)
    total = games * len(entrants) * (len(entrants) - 1) * max(1, len(starts))
    event = partial(round_robin, entrants, games, board, starts, settings, **flags)
    result, status = _play_with_progress(event, total)
    try:
        data.show(
            as_json, data.tournament_data(result), lambda: standings.tournament_text(result, board)
        )
    finally:
        if out and result.games:
            written = exports.write_tournament(out, result)
            warn(f"The standings are in {printable(written)}, with the games beside them.")
        elif out:
            warn(f"No game was finished, so nothing was written to {printable(out)}.")
    raise SystemExit(status)
