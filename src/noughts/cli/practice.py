"""The command that poses puzzles."""

import click

from noughts.cli import data, options
from noughts.coach import Puzzle
from noughts.rules import InvalidOptionError
from noughts.session import InlineRunner
from noughts.session.practice import (
    DEFAULT_COUNT,
    Practice,
    PracticeState,
    my_puzzles,
    new_practice,
    next_puzzle,
)
from noughts.terminal.console import Console
from noughts.terminal.practice import PracticeDialogue
from noughts.terminal.progress import progress

MAX_COUNT = 100


@click.command()
@click.option(
    "--count",
    metavar="N",
    type=click.IntRange(1, MAX_COUNT),
    default=DEFAULT_COUNT,
    show_default=True,
    help="How many puzzles.",
)
@click.option("--mine", is_flag=True, help="Pose your own mistakes, from your saved games.")
@options.size
@options.k
@options.variant
@options.seed
@options.as_json
def puzzle(
    count: int,
    mine: bool,
    size: tuple[int, int] | None,
    k: int | None,
    variant: str | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Practise on puzzles that the solver has proven.

    \b
    Examples:
      noughts puzzle
      noughts puzzle --size 15 --count 3
      noughts puzzle --mine
    """
    if not options.make_board(None, None, variant, None).is_plain_grid:
        raise InvalidOptionError(f"Puzzles are for standard boards only, not for {variant}.")
    if mine and (size or k is not None):
        raise InvalidOptionError("Your saved games have their own boards. Leave out --size and -k.")
    state = new_practice(
        options.make_board(size, k, variant, None), count=count, mine=mine, seed=seed
    )
    if not as_json:
        runner = InlineRunner()
        practice = Practice(runner, state)
        raise SystemExit(PracticeDialogue(Console(), practice, runner).run())
    with progress("Finding puzzles"):
        puzzles = my_puzzles(count) if mine else _all_puzzles(state)
    data.show_json(data.puzzles_data(puzzles))


def _all_puzzles(state: PracticeState) -> list[Puzzle]:
    """What a new practice poses to someone who misses none."""
    puzzles = []
    for theme in state.queue:
        puzzles.append(next_puzzle(state, str(theme)))
        state = state._replace(posed=(*state.posed, puzzles[-1].board))
    return puzzles
