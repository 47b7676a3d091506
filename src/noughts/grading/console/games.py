"""One game played with a program: what its board showed and what it said, move by move."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from noughts.grading.checks import Check, block
from noughts.grading.console.dialect import NAMES, Dialect
from noughts.grading.console.doubts import excuse
from noughts.grading.console.pictures import Picture
from noughts.grading.console.program import Program, Reply
from noughts.grading.console.scenarios import CELLS, Moves
from noughts.processes.pseudoterminal import State

PASSED = Check(True)
QUOTED_LINES = 24
_GONE = Reply("", State.ENDED)


@dataclass(frozen=True)
class Game:
    """`entries` are what was typed after the opening answers, and `reply(n)` follows n of them."""

    program: Program
    dialect: Dialect
    entries: Sequence[str]
    replies: Sequence[Reply]

    @classmethod
    def play(
        cls, program: Program, dialect: Dialect, entries: Iterable[str], *, patient: bool = False
    ) -> "Game":
        """Start the program, and type all this."""
        entries = list(entries)
        replies = program.run([*dialect.answers, *entries], patient=patient).replies
        return cls(program, dialect, entries, replies[len(dialect.answers) :])

    def judged(self, judge: Callable[["Game"], Check]) -> Check:
        """The judge's verdict. A failure stands only if a second run fails in the same way."""
        if (check := judge(self)).passed is not False:
            return check
        again = judge(Game.play(self.program, self.dialect, self.entries, patient=True))
        if again.passed is False and again.headline == check.headline:
            return check
        return Check(None, f"Something went wrong once, but not a second time.\n{check.evidence}")

    def reply(self, n: int) -> Reply:
        """What came after n entries: nothing, if the program had ended."""
        return self.replies[n] if n < len(self.replies) else _GONE

    def pictures(self, n: int) -> list[Picture]:
        """The boards in a reply."""
        return self.dialect.layout.pictures(self.reply(n).text)

    def prose(self, n: int) -> str:
        """The rest of a reply."""
        return self.dialect.layout.prose(self.reply(n).text)

    def marks(self, n: int, moves: Moves) -> tuple[str, ...] | None:
        """The players' marks, first player first, if a reply shows these moves and no others."""
        for picture in self.pictures(n):
            held = dict(zip(CELLS, picture, strict=True))
            marks = tuple(held[move] for move in moves[:2])
            wanted = {move: marks[turn % 2] for turn, move in enumerate(moves)}
            if len(set(marks)) == len(marks) and wanted == {c: m for c, m in held.items() if m}:
                return marks
        return None

    def shows(self, n: int, moves: Moves) -> bool:
        """Whether a reply shows these moves and no others."""
        return self.marks(n, moves) is not None

    def followed(self, moves: Moves) -> int:
        """How many moves in a row it showed, and then waited for more."""
        for n in range(1, len(moves) + 1):
            if not (self.reply(n).is_waiting and self.shows(n, moves[:n])):
                return n - 1
        return len(moves)

    def fault(self, n: int, moves: Moves, hint: str, expected: str) -> Check:
        """A failure at entry n, told for the student. `moves` are those that were legal."""
        if reason := excuse(self.reply(n).text):
            return self.doubt(n, reason)
        marks = next(filter(None, (self.marks(at, moves[:2]) for at in range(n + 1))), "XO")
        held = {move: marks[turn % 2] for turn, move in enumerate(moves)}
        rows = (" ".join(held.get(cell, ".") for cell in CELLS[at : at + 3]) for at in (0, 3, 6))
        caption = "The board:" if len(moves) == n else "The board, by the legal moves alone:"
        board = quoted("\n".join(rows))
        lines = hint, self._typed(n), caption, board, f"Expected: {expected}", self._said(n)
        return Check(False, "\n".join(lines))

    def doubt(self, n: int, reason: str) -> Check:
        """No verdict, and why."""
        return Check(None, "\n".join([reason, self._typed(n), self._said(n)]))

    def _typed(self, n: int) -> str:
        answers, moves = (
            " ".join(f"«{line or 'Enter'}»" for entry in entries for line in entry.split("\n"))
            for entries in (self.dialect.answers, self.entries[:n])
        )
        return f"Typed: {answers} to begin, and then {moves}" if answers else f"Typed: {moves}"

    def _said(self, n: int) -> str:
        text, state = self.reply(n)
        then = "waits for input" if self.reply(n).is_waiting else state.value
        if not text.strip():
            return f"The program says nothing, and {then}."
        return f"The program says this, and {then}:\n{quoted(text)}"


def words(text: str) -> frozenset[str]:
    """The words of a text, in any language, without what tells one turn from another.

    >>> sorted(words("Ann (X), move 3: a1?"))
    ['move']
    """
    found = re.findall(r"[^\W\d_]{2,}", text.lower())
    return frozenset(found) - {name.lower() for name in NAMES} - {"one", "two"}


def quoted(text: str, most: int = QUOTED_LINES) -> str:
    """The end of some output, indented, with no run of empty lines."""
    lines = re.sub(r"\n\s*\n", "\n\n", text.replace("\0", " ")).strip("\n").rstrip().split("\n")
    return block("\n".join(lines if len(lines) <= most else ["...", *lines[-most:]]))


def overall(checks: Sequence[Check]) -> Check:
    """The first failure, with a line for each other kind; else the first doubt; else a pass."""
    failures = [check for check in checks if check.passed is False]
    if not failures:
        return next((check for check in checks if check.passed is None), PASSED)
    _, *others = dict.fromkeys(each.headline for each in failures)
    return Check(False, "\n".join([failures[0].evidence, *(f"Also: {line}" for line in others)]))
