"""Rich, set up so that users' text is never taken for markup and never cut short."""

import shutil
import sys

from rich import box
from rich.console import Console
from rich.table import Table

from noughts.terminal.console import can_colour, can_draw


def new_table(*headings: str) -> Table:
    """A light table. A heading that starts with > has its column aligned to the right."""
    table = Table(box=box.SIMPLE_HEAD if can_draw() else None, show_edge=False, pad_edge=False)
    for heading in headings:
        if heading.startswith(">"):
            table.add_column(heading[1:], justify="right", overflow="fold")
        else:
            table.add_column(heading, overflow="fold")
    return table


def render(table: Table, *, always_fit: bool = False) -> str:
    """A table as text. Outside a terminal a row stays whole, to be searched, unless it must fit."""
    piped_width = shutil.get_terminal_size().columns if always_fit else 10_000
    console = Console(
        width=None if sys.stdout.isatty() else piped_width,
        color_system="auto" if can_colour() else None,
        markup=False,
        emoji=False,
        highlight=False,
    )
    with console.capture() as captured:
        console.print(table)
    return "\n".join(line.rstrip() for line in captured.get().splitlines())
