"""A student's feedback as a Markdown page, in which nothing that they wrote is markup."""

import re
from itertools import groupby

from noughts.grading.checks import INDENT
from noughts.grading.grades import MAX_LINE_CHARACTERS, Grade, safe_lines
from noughts.text import printable

_MARKUP = re.compile(
    r"""
    (?P<code> (?<!`) `[\w.(), -]+` (?!`) )  # plain code in backticks is harmless, and is left alone
    | [\\`*\[\]<>&|~\#$@]                   # what has a meaning anywhere
    | (?<![a-z0-9])_ | _(?![a-z0-9])        # emphasis, which cannot begin inside a word
    | :(?=\S) | (?<=www)\.                  # links and emoji
    | ^[-+=:]                               # lists and rules
    """,
    re.VERBOSE | re.IGNORECASE,
)


def feedback_page(grade: Grade) -> str:
    """A student's feedback as Markdown: the text of `str(grade)`, with a heading for each check."""
    parts = [
        f"# {escaped(printable(grade.name))}: {grade.verdict}",
        f"Graded: {escaped(printable(grade.path, MAX_LINE_CHARACTERS))}",
        *_blocks(grade.note),
    ]
    for section in grade.sections() + grade.advice_sections():
        parts += [f"## {escaped(section.name)}: {section.outcome}", *_blocks(section.text)]
    return "\n\n".join(parts) + "\n"


def escaped(line: str) -> str:
    r"""A line that Markdown shows as it is.

    >>> print(escaped("`winner` said <b>*X*</b> at (1, 2)."))
    `winner` said \<b\>\*X\*\</b\> at (1, 2).
    """
    line = _MARKUP.sub(lambda found: found["code"] or f"\\{found[0]}", line.strip())
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", line)  # a numbered list


def _blocks(text: str) -> list[str]:
    """Paragraphs, and blocks of code. An indented block, unlike a fence, cannot be closed early."""
    blocks: list[str] = []
    for is_code, group in groupby(safe_lines(text), lambda line: line.startswith(INDENT)):
        lines = list(group)
        blocks += ["\n".join(lines)] if is_code else map(escaped, lines)
    return [block for block in blocks if block.strip()]
