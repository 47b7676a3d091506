"""A student's evidence, cut into the parts that the report lays side by side."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import groupby
from textwrap import dedent
from typing import NamedTuple

from noughts.grading.checks import INDENT, Check
from noughts.grading.grades import headline, safe_lines


class Block(NamedTuple):
    """A sentence of evidence, or else some lines of a board, code or output."""

    text: str
    is_output: bool


class Exhibit(NamedTuple):
    """One piece of evidence, and the checks that have it."""

    check_ids: list[str]
    passed: bool | None
    headline: str
    board: tuple[str, ...]
    caption: str  # of the board
    columns: list[list[Block]]


def exhibits_of(checks: Mapping[str, Check]) -> list[Exhibit]:
    """The evidence of these checks. What several share, such as "Not tried", comes once."""
    check_ids = defaultdict(list)
    for name, check in checks.items():
        if check.evidence:
            check_ids[Check(check.passed, check.evidence, check.board)].append(name)
    exhibits: list[Exhibit] = []
    for check, names in check_ids.items():
        exhibit = _exhibit(names, check)
        for earlier in exhibits:  # which may be the reason that this one was not tried
            shorter = exhibit.headline.removesuffix(f" {earlier.headline}")
            exhibit = exhibit._replace(headline=shorter)
        exhibits.append(exhibit)
    return exhibits


def without_repeats(note: list[Block], exhibits: list[Exhibit]) -> list[Block]:
    """A note without the sentences that an exhibit already has for its headline."""
    headlines = tuple(exhibit.headline for exhibit in exhibits if exhibit.headline)
    return [block for block in note if not block.text.startswith(headlines)]


def blocks_of(text: str) -> list[Block]:
    """A text as its sentences, and the indented lines that are set apart from them."""
    blocks = []
    # An empty line belongs to the output around it.
    for is_output, lines in groupby(
        safe_lines(text), lambda line: line[: len(INDENT)] in (INDENT, "")
    ):
        if is_output:
            blocks.append(Block(dedent("\n".join(lines)).strip("\n"), True))
        else:
            blocks += [Block(line, False) for line in lines]
    return [block for block in blocks if block.text.strip()]


def _exhibit(check_ids: list[str], check: Check) -> Exhibit:
    blocks = blocks_of(check.evidence.partition("\n")[2])
    caption = ""
    # The board is drawn, so its copy in text goes, and a sentence that led to it is its caption.
    first = _first_output(blocks)
    if first and blocks[first].text.split() == [mark or "." for mark in check.board]:
        del blocks[first]
        if blocks[first - 1].text.endswith(":"):
            caption = blocks.pop(first - 1).text.removesuffix(":")
    # The output, with the sentence before it, stands beside what was typed and expected.
    middle = max(_first_output(blocks) - 1, 0)
    columns = [column for column in (blocks[:middle], blocks[middle:]) if column]
    return Exhibit(check_ids, check.passed, headline(check.evidence), check.board, caption, columns)


def _first_output(blocks: list[Block]) -> int:
    """The index of the first block of output, or 0 if there is none."""
    return next((index for index, block in enumerate(blocks) if block.is_output), 0)
