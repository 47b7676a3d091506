"""Dropping what surrounds a diagram's cells: sentences, highlights, labels and rules.

A *rule* here is a drawn line, such as `---+---+---`, that parts two rows or frames the board.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from string import ascii_lowercase

from noughts.rules.diagram_cells import cells_in, has_separators
from noughts.rules.grid import MIN_SIDE
from noughts.rules.rows import SIGNS

_TO_ASCII = str.maketrans(
    dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+")  # the box-drawing characters
    | dict.fromkeys("─━═—–", "=")
    | dict.fromkeys("│┃║｜", "|")
    | {sign: cell for sign, cell in SIGNS.items() if not sign.isascii()}
    | dict.fromkeys("“”‘’", '"')
    | dict.fromkeys("\xa0\u3000", " ")
    | dict.fromkeys("\ufeff\ufe0f\u200b", "")
)
_RULE = r"(?!.* = )[+|:\s]*[-=_][-=_+|:\s]*"  # a lone = is our reports' label for a draw
_RULE_BETWEEN_BARRED_ROWS = r"\s*[-=_+:.*~#][-=_+:.*~#\s]*"
_LEFT_LABEL = r"^[\s|]*(\d+|[a-zA-Z])(?:[:.)](?= )|\b)"
_RIGHT_LABEL = r"\b(\d+|[a-zA-Z])\s*$"
_LABEL_SEQUENCES = (
    [str(number) for number in range(30)],
    [str(number) for number in range(1, 30)],
    list(ascii_lowercase),
    list(ascii_lowercase.replace("i", "")),  # as on a Go board
)


def simplified(text: str) -> str:
    """Text with ASCII for its signs and lines, and with no colour codes or Markdown fences."""
    text = re.sub(r"\x1b\[[\d;]*m|^```.*\n?", "", text.translate(_TO_ASCII), flags=re.MULTILINE)
    text = re.sub(r":([xo]):", r"\1", text)  # emoji by name, as chat programs copy them
    return re.sub(r":white_\w+_square:", ".", text)


def without_prose(lines: list[str]) -> list[str]:
    """The lines of the picture among any sentences. With several pictures, nothing is dropped."""
    blocks = [list(block) for is_prose, block in groupby(lines, _is_prose) if not is_prose]
    for least_lines in (MIN_SIDE, 1):
        pictures = [block for block in blocks if len(not_blank(block)) >= least_lines]
        if pictures:
            return pictures[0] if len(pictures) == 1 else lines
    return lines


def not_blank(lines: list[str]) -> list[str]:
    """The lines that hold more than white space."""
    return [line for line in lines if line.strip()]


def _is_prose(line: str) -> bool:
    """Whether a line has a word with two letters that are not signs for cells."""
    words = re.findall(r"[a-z]{2,}", line)
    return "|" not in line and any(len(re.sub("[xoe]", "", word)) > 1 for word in words)


def without_highlights(line: str) -> str:
    """Turn `[X]` and `*X*` between bars into X. In `[X][ ][O]` the brackets become the bars."""
    if "|" in line:
        return re.sub(r"\[([XO])\]|\*([XO])\*", r" \1\2 ", line)
    return re.sub(r"\]\s*\[|[\[\]]", "|", line)


def without_column_labels(lines: list[str]) -> tuple[list[str], int | None]:
    """The lines between any column labels above and below, and how many columns those name."""
    width = None
    for is_top in (True, False):
        written = [at for at, line in enumerate(lines) if re.search(r"[^\W_]", line)]
        if not written:
            break
        at = written[0] if is_top else written[-1]
        labels = re.findall(r"[^\W_]+", lines[at])
        if _are_labels(labels):
            width = len(labels)
            lines = lines[at + 1 :] if is_top else lines[:at]
    return lines, width


def without_row_labels(lines: list[str]) -> list[str]:
    """The lines with any row labels, on the left or the right, taken out."""
    lines = list(lines)
    rows = [at for at, line in enumerate(lines) if line.strip() and not re.fullmatch(_RULE, line)]
    for pattern in (_LEFT_LABEL, _RIGHT_LABEL):
        labels = {at: found for at in rows if (found := re.search(pattern, lines[at]))}
        all_have_one = all(at in labels or not lines[at].strip(" |") for at in rows)
        if all_have_one and _are_labels([label[1] for label in labels.values()]):
            for at, label in labels.items():
                before = lines[at][: label.start()] or " " * len(label[0])  # cells stay aligned
                lines[at] = before + lines[at][label.end() :]
    return lines


def _are_labels(words: Sequence[str]) -> bool:
    """Whether these count from 0, 1 or a, forwards or backwards."""
    given = [word.lower() for word in words]
    return len(given) >= MIN_SIDE and any(
        sequence[: len(given)] in (given, given[::-1]) for sequence in _LABEL_SEQUENCES
    )


def find_barless_rules(lines: list[str]) -> list[bool]:
    """For each line, whether it is punctuation with no bars, in a diagram whose rows have bars."""
    barred = [line for line in lines if "|" in line]
    has_barless_row = any(re.search("[XOxo]", line) for line in lines if "|" not in line)
    has_barred_rows = len(barred) > 1 and not has_barless_row
    return [
        has_barred_rows and bool(re.fullmatch(_RULE_BETWEEN_BARRED_ROWS, line)) for line in lines
    ]


def find_rules(lines: list[str]) -> list[bool]:
    """For each line, whether it is a rule. A line of dashes may instead be a row of empty cells."""
    is_barless_rule = find_barless_rules(lines)
    may_be_rule = [
        is_barless or bool(re.fullmatch(_RULE, line))
        for line, is_barless in zip(lines, is_barless_rule, strict=True)
    ]
    sure_rows = [line for line, maybe in zip(lines, may_be_rule, strict=True) if not maybe]
    widths = [len(cells_in(row)) for row in sure_rows]
    barred = [line for line in lines if "|" in line] if any(is_barless_rule) else []
    width = max(widths, default=min(len(cells_in(line)) for line in barred or lines))
    signs = {cell for row in sure_rows for cell in cells_in(row)}
    shows_empty_cells = bool(signs - set("XOxo")) or any(each < width for each in widths)
    separator_styles = {has_separators(row) for row in sure_rows if len(cells_in(row)) == width}

    def is_empty_row(line: str) -> bool:
        cells = cells_in(line)
        if len(cells) != width or set(cells) not in ({"-"}, {"_"}):
            return False
        if not sure_rows:
            return True
        is_every_other_line = len(lines) > 4 and {line} in (set(lines[0::2]), set(lines[1::2]))
        if is_every_other_line and has_separators(line) not in separator_styles:
            return False  # such as --- between rows like X O -
        if cells[0] in signs:
            return True
        return not is_every_other_line and not (shows_empty_cells and "|" in line)

    return [
        is_barless or (maybe and not is_empty_row(line))
        for line, is_barless, maybe in zip(lines, is_barless_rule, may_be_rule, strict=True)
    ]


def without_rules(lines: list[str], is_rule: list[bool]) -> Iterator[list[str]]:
    """Each way to take the lines between the rules as the board's rows."""
    groups = groupby(zip(is_rule, lines, strict=True), key=lambda pair: pair[0])
    bands = [[line for _, line in group] for are_rules, group in groups if not are_rules]
    written = [[line for line in band if line.strip(" |")] for band in bands]
    if len(bands) >= MIN_SIDE and all(len(each) <= 1 for each in written):
        # Each band is one row, whose cells may be several lines tall.
        rows = [(each or band)[0] for each, band in zip(written, bands, strict=True)]
    else:
        rows = [line for band in bands for line in band]
    if len(rows) >= MIN_SIDE or (rows and any(find_barless_rules(lines))):
        yield rows
    else:
        yield lines  # with so few rows, what looked like rules must be rows too
    if len(bands) == 2 and len(bands[0]) == 1 and not written[0]:  # a Markdown table's empty head
        yield bands[1]
