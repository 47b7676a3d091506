"""The commands that study a position or a game."""

import re
import sys
from typing import Any

import click

from noughts import coach, engine
from noughts.cli import data, options
from noughts.coach.reviews import REVIEW_SECONDS
from noughts.game import open_game
from noughts.game.autosave import newest_game
from noughts.rules import Board, InvalidOptionError
from noughts.rules.notation import MAX_CHARACTERS
from noughts.terminal import coaching
from noughts.terminal.console import warn
from noughts.terminal.progress import progress
from noughts.text import decoded

# A dash, then either a row separator with no = before it, or nothing but cells.
_DASHED_POSITION = re.compile(r"-[^=]*[/|\n].*|-[-._xXoO0-9 ,]{8,}", re.DOTALL)


class PositionCommand(click.Command):
    """Takes `---/-X-/---` for the position that it is, not for an unknown option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # With a byte-order mark in front, Click sees no dash. The position's reader skips it.
        escaped = ["\ufeff" + arg if _DASHED_POSITION.fullmatch(arg) else arg for arg in args]
        return super().parse_args(ctx, escaped)


def position_flags(command: options.Command) -> options.Command:
    """Add the argument and the flags that `solve` and `analyze` both take."""
    seconds = options.duration("--seconds", 10, "How long to think, in all.")
    position = click.argument("position", required=False)
    return position(options.board_flags(seconds(options.as_json(command))))


def given_board(position: str | None, start: str | None, **flags: Any) -> Board:
    """The position from the argument, from --from or from standard input."""
    if position is not None and start is not None:
        raise InvalidOptionError("Give the position once: as an argument or with --from.")
    text = start if position is None else position
    if text == "-":
        # Enough bytes to show that text is too long, at four bytes a character at most.
        text = decoded(sys.stdin.buffer.read(4 * (MAX_CHARACTERS + 1)))
    return options.make_board(start=text, **flags)


@click.command(cls=PositionCommand)
@position_flags
def solve(seconds: float, as_json: bool, **flags: Any) -> None:
    """Prove who wins with best play.

    POSITION is a diagram, a list or a move string, or - to read one from standard input.

    \b
    Examples:
      noughts solve X../.O./..X
      noughts solve --size 6x5 -k 4
      noughts solve h8i9h9
    """
    board = given_board(**flags)
    with progress(f"Solving, for up to {seconds:g} s"):
        solution = engine.solve(board, seconds=seconds)
    data.show(
        as_json,
        data.solution_data(board, solution),
        lambda: coaching.solution_text(board, solution, seconds),
    )


@click.command(cls=PositionCommand)
@position_flags
def analyze(seconds: float, as_json: bool, **flags: Any) -> None:
    """Show every move's result, and why.

    POSITION is a diagram, a list or a move string, or - to read one from standard input.

    \b
    Example:
      noughts analyze X../.O./..X
    """
    board = given_board(**flags)
    with progress(f"Analyzing, for up to {seconds:g} s"):
        reports = coach.analyze(board, seconds=seconds)
    data.show(
        as_json, data.analysis_data(board, reports), lambda: coaching.analysis_text(board, reports)
    )


@click.command()
@click.argument("file", type=click.Path(readable=False), required=False)
@options.duration("--seconds", REVIEW_SECONDS, "How long to think about each move.")
@options.as_json
def review(file: str | None, seconds: float, as_json: bool) -> None:
    """Show where a game was won and lost.

    With no FILE, it reviews the last game that you played. FILE is a saved game, a .psq or
    .sgf record, or a file of moves such as h8 i9 h9.

    \b
    Example:
      noughts review game.json
    """
    game = newest_game(warn, unfinished=False).game if file is None else open_game(file, warn)
    with progress("Reviewing", len(game.moves)) as advance:
        found = coach.review(game, seconds=seconds, progress=advance)
    data.show(as_json, data.review_data(found), lambda: coaching.review_text(game, found))
