"""The flags that several commands share, so that each means the same everywhere."""

import math
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from noughts.players.specs import BUILT_IN, ENGINE, TIMEOUT, check_spec
from noughts.rules import Board, InvalidBoardError, NoughtsError, empty_board, read_position
from noughts.rules.grid import default_k
from noughts.rules.notation import parse_size
from noughts.rules.variants import STANDARD, VARIANTS
from noughts.terminal.console import warn
from noughts.text import brief

Command = TypeVar("Command", bound=Callable[..., Any])
MAX_SECONDS = 1_000_000


def _checked(
    read: Callable[[str], object],
) -> Callable[[click.Context, object, str | None], object]:
    """A callback that reads a flag's value, and blames that flag for a bad one."""

    def callback(ctx: click.Context, param: object, value: str | None) -> object:
        try:
            return None if value is None else read(value)
        except NoughtsError as error:
            raise click.BadParameter(str(error)) from None

    return callback


def _read_seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= MAX_SECONDS:
        raise NoughtsError(f"Give seconds above 0 and up to {MAX_SECONDS:,}, not {brief(text)}.")
    return seconds


def _complete_player(ctx: click.Context, param: object, start: str) -> list[CompletionItem]:
    names = [CompletionItem(name) for name in BUILT_IN if name.startswith(start)]
    return names or [CompletionItem(start, type="file")]


def player(mark: str, text: str) -> Callable[[Command], Command]:
    """--x or --o."""
    return click.option(
        f"--{mark}",
        metavar="PLAYER",
        callback=_checked(check_spec),
        shell_complete=_complete_player,
        help=text,
    )


def duration(flag: str, default: float, text: str) -> Callable[[Command], Command]:
    """--seconds or --timeout."""
    return click.option(
        flag,
        metavar="S",
        type=str,
        default=f"{default:g}",
        show_default=True,
        callback=_checked(_read_seconds),
        help=text,
    )


def out(metavar: str, text: str) -> Callable[[Command], Command]:
    """--out. An empty name, as an unset shell variable gives, is not the current folder."""

    def to_path(ctx: click.Context, param: click.Parameter, name: str | None) -> Path | None:
        if name is not None and not name.strip():
            raise click.BadParameter("The name is empty.")
        return None if name is None else Path(name)

    return click.option("--out", metavar=metavar, type=click.Path(), callback=to_path, help=text)


size = click.option(
    "--size",
    metavar="N|WxH",
    callback=_checked(parse_size),
    help="The board, such as 15 or 7x6. Sides are 3 to 25.  [default: 3]",
)
k = click.option(
    "-k", type=int, metavar="K", help="How many in a row win.  [default: shorter side, at most 5]"
)
variant = click.option(
    "--variant",
    type=click.Choice(VARIANTS),
    help="Ultimate is nine small boards in a big one.  [default: standard]",
)
start = click.option(
    "--from", "start", metavar="POSITION", help="Start from a position, such as X.O/.X./..."
)
seed = click.option("--seed", type=int, metavar="N", help="Repeat the same random choices.")
timeout = duration("--timeout", TIMEOUT, "How long a bot or an engine may take for a move.")
jobs = click.option(
    "--jobs", type=int, metavar="N", help="How many to run at once.  [default: cores]"
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text.")


def board_flags(command: Command) -> Command:
    """--size, -k, --variant and --from; `make_board` reads them."""
    return size(k(variant(start(command))))


def make_board(
    size: tuple[int, int] | None, k: int | None, variant: str | None, start: str | None
) -> Board:
    """The board that the flags describe."""
    if start is None:
        return empty_board(size, k=k, variant=variant or STANDARD)
    board = read_position(start, size, k=k, variant=variant or STANDARD)
    if variant and variant != board.variant:
        raise InvalidBoardError(
            f"The position's @ makes it {board.variant}, but --variant says {variant}."
        )
    if size and size != (board.width, board.height):
        raise InvalidBoardError(
            f"The position is {board.width}x{board.height}, but --size says {size[0]}x{size[1]}."
        )
    return board


def warn_about_k(specs: Iterable[str], board: Board) -> None:
    """The Gomocup protocol has no field for k, so an engine may be playing another game."""
    usual = default_k(board.width, board.height)
    has_engine = any(spec.startswith(ENGINE) for spec in specs)
    if has_engine and board.is_plain_grid and board.k != usual:
        warn(
            f"Warning: engines are sent INFO k {board.k}, but all except pbrain-noughts ignore it "
            f"and play for {usual} in a row."
        )
