"""The flags that several commands share, so that each means the same everywhere."""

import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from noughts.players.specs import BUILT_IN, DEFAULT_TIMEOUT_SECONDS, ENGINE_PREFIX, check_spec
from noughts.rules import Board, InvalidBoardError, NoughtsError, empty_board
from noughts.rules.board import ParsedGame
from noughts.rules.grid import default_k
from noughts.rules.notation import Size, parse_size
from noughts.rules.variants import STANDARD, VARIANTS, read_game
from noughts.terminal.console import warn
from noughts.text import brief

if TYPE_CHECKING:
    from pathlib import Path

    from click.shell_completion import CompletionItem

    from noughts.submissions import Layout

Command = TypeVar("Command", bound=Callable[..., Any])
MAX_SECONDS = 1_000_000


def _callback_for(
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


def _complete_player(ctx: click.Context, param: object, start: str) -> "list[CompletionItem]":
    from click.shell_completion import CompletionItem

    names = [CompletionItem(name) for name in BUILT_IN if name.startswith(start)]
    return names or [CompletionItem(start, type="file")]


def player(mark: str, help_text: str) -> Callable[[Command], Command]:
    """The flag --x or --o, which says who plays that mark."""
    return click.option(
        f"--{mark}",
        metavar="PLAYER",
        callback=_callback_for(check_spec),
        shell_complete=_complete_player,
        help=help_text,
    )


def duration(flag: str, default: float, help_text: str) -> Callable[[Command], Command]:
    """A flag that takes a number of seconds, such as --seconds or --timeout."""
    return click.option(
        flag,
        metavar="S",
        type=str,
        default=f"{default:g}",
        show_default=True,
        callback=_callback_for(_read_seconds),
        help=help_text,
    )


def out(metavar: str, help_text: str) -> Callable[[Command], Command]:
    """The flag --out. It refuses an empty name, which an unset shell variable would give."""
    from pathlib import Path

    def to_path(ctx: click.Context, param: click.Parameter, name: str | None) -> "Path | None":
        if name is not None and not name.strip():
            raise click.BadParameter("The name is empty.")
        return None if name is None else Path(name)

    return click.option(
        "--out", metavar=metavar, type=click.Path(), callback=to_path, help=help_text
    )


size = click.option(
    "--size",
    metavar="N|WxH",
    callback=_callback_for(parse_size),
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
    "--from",
    "start",
    metavar="POSITION",
    help="Start from a position or moves, such as X.O/.X./... or h8i9.",
)
seed = click.option("--seed", type=int, metavar="N", help="Repeat the same random choices.")
timeout = duration(
    "--timeout", DEFAULT_TIMEOUT_SECONDS, "How long a bot or an engine may take for a move."
)
jobs = click.option(
    "--jobs", type=int, metavar="N", help="How many to run at once.  [default: cores]"
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text.")


def layout_flags(command: Command) -> Command:
    """Add --single and --class, whose values `read_layout` takes."""
    single = click.option(
        "--single", "is_single", is_flag=True, help="Each folder or zip is one student's work."
    )
    whole_class = click.option(
        "--class", "is_class", is_flag=True, help="Each folder or zip is a class."
    )
    return single(whole_class(command))


def read_layout(is_single: bool, is_class: bool) -> "Layout | None":
    """The layout that --single or --class states, or None if it is to be found out."""
    if is_single and is_class:
        raise click.UsageError("Give --single or --class, but not both.")
    if is_single:
        return "single"
    return "class" if is_class else None


def board_flags(command: Command) -> Command:
    """Add --size, -k, --variant and --from, whose values `make_board` takes."""
    return size(k(variant(start(command))))


def make_board(size: Size | None, k: int | None, variant: str | None, start: str | None) -> Board:
    """The position that --size, -k, --variant and --from describe."""
    return read_board_flags(size, k, variant, start).board


def read_board_flags(
    size: Size | None, k: int | None, variant: str | None, start: str | None
) -> ParsedGame:
    """The game that --size, -k, --variant and --from describe, with any moves that --from lists."""
    if start is None:
        board = empty_board(size, k=k, variant=variant or STANDARD)
        return ParsedGame(board, (), board)
    game = read_game(start, size, k=k, variant=variant or STANDARD, warn=warn)
    board = game.board
    if variant and variant != board.variant:
        sign = "@" if "@" in start else "sentence"
        raise InvalidBoardError(
            f"The position's {sign} makes it {board.variant}, but --variant says {variant}."
        )
    if size and size != (board.width, board.height):
        raise InvalidBoardError(
            f"The position is {board.width}x{board.height}, but --size says {size[0]}x{size[1]}."
        )
    return game


def warn_about_k(specs: Iterable[str], board: Board) -> None:
    """Warn if an outside engine is to play with an unusual k, which its protocol cannot tell it."""
    usual = default_k(board.width, board.height)
    has_engine = any(spec.startswith(ENGINE_PREFIX) for spec in specs)
    if has_engine and board.is_plain_grid and board.k != usual:
        warn(
            f"Warning: engines are sent INFO k {board.k}, but all except pbrain-noughts ignore it "
            f"and play for {usual} in a row."
        )
