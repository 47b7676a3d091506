"""Reading a position from a diagram, however someone has drawn it.

Drop the decoration, find the cells, read each cell. Where a step could go two ways, both are
followed, and each that ends in a rectangle of cells is a *reading*. If there are several, the one
of the stated size wins, or else the only likely one that is square. Anything else is refused,
because a guess could be a silent misread.
"""

import re
from collections.abc import Iterator

from noughts.rules import diagram_decoration as decoration
from noughts.rules.diagram_cells import (
    MARKS_AND_SPACES,
    Layout,
    are_marks_and_spaces,
    cut_into_cells,
    list_literal_cells,
    with_spaces_restored,
)
from noughts.rules.errors import InvalidBoardError, UnclearSizeError
from noughts.rules.grid import MIN_SIDE
from noughts.rules.notation import Size
from noughts.rules.rows import read_rows
from noughts.rules.unknown_forms import is_mostly_words, unknown_form_error
from noughts.text import listed

_MIN_CELLS = MIN_SIDE * MIN_SIDE

Rows = tuple[str, ...]


def read_diagram(text: str, size: Size | None = None) -> list[str]:
    r"""A position's rows. `size` only settles a doubt: the caller must check that it fits.

    >>> read_diagram(" X |   | O\n---+---+---\n   | X |\n---+---+---\n   |   |")
    ['X.O', '.X.', '...']
    """
    is_likely: dict[Rows, bool] = {}  # for each reading
    errors = []
    for layout in _layouts(text, size):
        try:
            rows = tuple(read_rows(layout.cells))
        except InvalidBoardError as error:
            errors.append(error)
        else:
            is_likely[rows] = layout.is_likely or is_likely.get(rows, False)
    if not is_likely:
        picture = "\n".join(decoration.without_prose(text.splitlines()))
        raise unknown_form_error() if is_mostly_words(picture) else errors[0]
    return list(_best_reading(is_likely, size))


def _best_reading(is_likely: dict[Rows, bool], size: Size | None) -> Rows:
    readings = [rows for rows in is_likely if (len(rows[0]), len(rows)) == size] or list(is_likely)
    if len(readings) == 1:
        return readings[0]
    squares = [rows for rows in readings if is_likely[rows] and len(rows) == len(rows[0])]
    if len(squares) == 1:
        return squares[0]
    choices = listed((f"{'/'.join(rows)} ({len(rows[0])}x{len(rows)})" for rows in readings), "or")
    raise UnclearSizeError(choices)


def _layouts(text: str, size: Size | None) -> Iterator[Layout]:
    """Every way to see the text as cells: as a list, as several lines, or as one line."""
    text = decoration.simplified(text)
    if cells := list_literal_cells(text):
        yield Layout(cells)
        return
    unquoted = text.strip("'\"`").replace("\\n", "\n")
    lines = decoration.without_prose(unquoted.splitlines())
    written = decoration.not_blank(lines)
    has_blank_rows = len(lines) >= MIN_SIDE and all(len(line) < _MIN_CELLS for line in written)
    if len(written) > 1 or has_blank_rows:
        lines = [decoration.without_highlights(line.removesuffix("/")) for line in lines]
        yield from _layouts_of_lines(lines, size)
    else:
        yield from _layouts_of_one_line("".join(written or lines))


def _layouts_of_one_line(line: str) -> Iterator[Layout]:
    """Layouts for a line whose rows end at slashes or bars, or that is just a square's cells."""
    bars_part_cells = 0 < line.count("/") < line.count("|")
    rows = re.split("/" if bars_part_cells else "[/|]", line)
    pieces_are_cells = len(rows) >= _MIN_CELLS and all(len(row.strip()) <= 1 for row in rows)
    if len(rows) == 1 or pieces_are_cells:
        for layout in cut_into_cells([line]):
            if layout.cells:
                yield Layout(layout.cells[0], layout.is_likely)
        yield Layout(list(line))
        return
    if not rows[-1] or (rows[-1].isspace() and len(rows[-1]) < len(rows[0])):
        rows.pop()
    if not rows[0] and len(rows) > 1:
        rows.pop(0)
    is_rule = decoration.find_barless_rules(rows)
    yield from cut_into_cells([row for row, rule in zip(rows, is_rule, strict=True) if not rule])


def _layouts_of_lines(lines: list[str], size: Size | None) -> Iterator[Layout]:
    """Layouts for a diagram of several lines, both with and without what look like labels."""
    if are_marks_and_spaces(lines):
        yield from with_spaces_restored(lines, size)
    spaces_may_be_rows = all(re.fullmatch(f"{MARKS_AND_SPACES}|-+", line) for line in lines)
    lines = [line for line in lines if line.strip() or (line and spaces_may_be_rows)] or [""]
    unlabelled, width = decoration.without_column_labels(lines)
    unlabelled = decoration.without_row_labels(unlabelled)
    if unlabelled and unlabelled != lines:
        yield from _layouts_between_rules(unlabelled, width)
    yield from _layouts_between_rules(lines, None)


def _layouts_between_rules(lines: list[str], width: int | None) -> Iterator[Layout]:
    """Layouts for lines that have no labels. Those of this width are preferred, if it is known."""
    is_rule = decoration.find_rules(lines)
    if any(is_rule) and any("|" in line for line in lines):  # rules show where trimmed rows end
        longest = max(map(len, lines))
        lines = [line.ljust(longest) for line in lines]
    for rows in decoration.without_rules(lines, is_rule):
        layouts = list(cut_into_cells(rows, has_top_rule=is_rule[0]))
        fitting = [Layout(cells) for cells, _ in layouts if cells and len(cells[0]) == width]
        yield from fitting or layouts
