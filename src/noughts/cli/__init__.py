"""The `noughts` command: flags and wiring only.

A command imports what it needs when it runs, so that a game starts at once.
"""

import io
import os
import signal
import sys
from typing import Any

import click

from noughts import __version__
from noughts.cli import games
from noughts.rules import NoughtsError
from noughts.terminal.console import BAD_INPUT, INTERRUPTED, command_name, is_closed_pipe


class Commands(click.Group):
    """Makes `play` the default command, and turns our errors into one line and a status."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        wants_play = args[0].startswith("-") if args else not ctx.resilient_parsing
        if wants_play and not (args and args[0] in ("-h", "--help", "--version")):
            args = ["play", *args]
        if args[:1] != ["play"]:
            self.add_the_rest()
        return super().parse_args(ctx, args)

    def add_the_rest(self) -> None:
        """Load the commands that a game in the terminal should not wait for."""
        from noughts.cli import contests, grading, practice, serving, study, tree

        for_browsers = serving.serve, serving.site
        for_players = study.solve, study.analyze, study.review, tree.tree, practice.puzzle
        for_classes = contests.match, contests.check, contests.tournament, grading.grade
        for command in (*for_browsers, *for_players, *for_classes):
            self.add_command(command)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            return super().invoke(ctx)
        except NoughtsError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(BAD_INPUT)
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            ctx.exit(INTERRUPTED)
        except OSError as error:
            # Most likely the output has failed, so give Python somewhere to flush to as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if is_closed_pipe(error):  # the reader has seen enough
                ctx.exit(0)
            click.echo(f"Error: {error}", err=True)
            ctx.exit(BAD_INPUT)


@click.group(
    cls=Commands,
    commands=[games.play, games.gui],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="noughts %(version)s")
def noughts() -> None:
    """Tic-tac-toe on any board from 3x3 to 25x25, and ultimate. With no command, it starts a game.

    \b
    Examples:
      noughts                two people take turns
      noughts --o hard       you are X against the computer
      noughts play --help    every option of a game
    """


def main() -> None:
    """Run the command line."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed before we started
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    noughts(prog_name=command_name(), complete_var="_NOUGHTS_COMPLETE")
