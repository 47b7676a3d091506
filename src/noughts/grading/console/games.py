"""One game played with a program: what its board showed and what it said, move by move."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import compress

from noughts.grading.checks import Check, indented
from noughts.grading.console.board_layout import PrintedBoard
from noughts.grading.console.environment_errors import environment_error
from noughts.grading.console.flaws import STATE_WORDS, Flaw, Player, describe
from noughts.grading.console.input_format import InputFormat
from noughts.grading.console.program import Program, Reply
from noughts.grading.console.scenarios import CELLS, Moves
from noughts.processes.pseudoterminal import State
from noughts.rules import Move

PASSED = Check(True)
MAX_QUOTED_LINES = 24
_NO_REPLY = Reply("", State.ENDED)


@dataclass(frozen=True, kw_only=True)
class FailedGame(Check):
    """The failed check of one game, with its flaw as data. `combine` makes it a plain check."""

    flaw: Flaw


@dataclass(frozen=True)
class Game:
    """One run of a program.

    `entries` are what was typed after the opening answers, usually a move each. In every method,
    `n` is a number of entries: `reply(n)` is what the program printed after the first n.
    """

    program: Program
    input_format: InputFormat
    entries: Sequence[str]
    replies: Sequence[Reply]

    @classmethod
    def play(
        cls,
        program: Program,
        input_format: InputFormat,
        entries: Iterable[str],
        *,
        patient: bool = False,
    ) -> "Game":
        """Start the program, give the opening answers, and type the entries."""
        entries = list(entries)
        replies = program.run([*input_format.answers, *entries], patient=patient).replies
        return cls(program, input_format, entries, replies[len(input_format.answers) :])

    def player(self, move_number: int) -> Player:
        """Who makes a move. The first is number 0."""
        return (Player.FIRST, Player.SECOND)[move_number % 2]

    def players_marks(self, moves: Moves) -> tuple[str, ...] | None:
        """The mark of whoever starts and then the other's, if the program has shown them."""
        seen = (self.marks(n, moves[:2]) for n in range(len(self.replies)))
        return next(filter(None, seen), None)

    def confirmed(self, judge: Callable[["Game"], Check]) -> Check:
        """The judge's verdict. A failure stands only if a second run has the same flaw."""
        check = judge(self)
        if not isinstance(check, FailedGame):
            return check
        again = judge(Game.play(self.program, self.input_format, self.entries, patient=True))
        if isinstance(again, FailedGame) and again.flaw == check.flaw:
            return check
        return unconfirmed(check)

    def reply(self, n: int) -> Reply:
        """What came after n entries: nothing, if the program had ended."""
        return self.replies[n] if n < len(self.replies) else _NO_REPLY

    def boards(self, n: int) -> list[PrintedBoard]:
        """The boards in a reply."""
        return self.input_format.layout.boards(self.reply(n).text)

    def taken_cells(self, n: int) -> list[set[Move]]:
        """For each board in a reply, the cells that are not empty."""
        return [set(compress(CELLS, board)) for board in self.boards(n)]

    def lines(self, n: int) -> list[str]:
        """The lines of a reply, without its boards and its empty lines."""
        prose = self.input_format.layout.prose(self.reply(n).text)
        return [line.strip() for line in prose.splitlines() if line.strip()]

    def marks(self, n: int, moves: Moves) -> tuple[str, ...] | None:
        """The players' marks, first player first, if a reply shows these moves and no others."""
        for board in self.boards(n):
            cells = dict(zip(CELLS, board, strict=True))
            marks = tuple(cells[move] for move in moves[:2])
            expected = {move: marks[turn % 2] for turn, move in enumerate(moves)}
            shown = {cell: mark for cell, mark in cells.items() if mark}
            if len(set(marks)) == len(marks) and shown == expected:
                return marks
        return None

    def shows(self, n: int, moves: Moves) -> bool:
        """Whether a reply shows these moves and no others."""
        return self.marks(n, moves) is not None

    def moves_followed(self, moves: Moves) -> int:
        """How many of these moves in a row the program showed, and then waited for more."""
        for n in range(1, len(moves) + 1):
            if not (self.reply(n).is_waiting and self.shows(n, moves[:n])):
                return n - 1
        return len(moves)

    def failed(self, n: int, moves: Moves, flaw: Flaw, expected: str) -> Check:
        """The check for a flaw at entry n, after the legal `moves`. Our trouble is undecided."""
        if reason := environment_error(self.reply(n).text):
            return self.undecided(n, reason)
        if not (flaw.is_about_the_board or self.boards_agree(n, moves)):
            return self.undecided(n, "The board that it prints is not the one that was played.")
        board = self.cells_after(moves)
        lines = [
            describe(flaw),
            self.input_text(n),
            "The board, by the legal moves alone:" if flaw.bad_move else "The board:",
            quoted(
                "\n".join(" ".join(cell or "." for cell in board[at : at + 3]) for at in (0, 3, 6))
            ),
            f"Expected: {expected}",
            self._reply_text(n),
        ]
        return FailedGame(False, "\n".join(lines), board, flaw=flaw)

    def undecided(self, n: int, reason: str) -> Check:
        """A check with no verdict: the reason, and what was typed and printed at entry n."""
        return Check(None, "\n".join([reason, self.input_text(n), self._reply_text(n)]))

    def boards_agree(self, n: int, moves: Moves) -> bool:
        """Whether each board in a reply has these moves, all but the last, or a new game's."""
        return all(
            len(taken) <= 1 or taken in (set(moves), set(moves[:-1]))
            for taken in self.taken_cells(n)
        )

    def cells_after(self, moves: Moves) -> PrintedBoard:
        """The board after these moves, in the program's own marks if it has shown them."""
        marks = self.players_marks(moves) or ("X", "O")
        held = {move: marks[turn % 2] for turn, move in enumerate(moves)}
        return tuple(held.get(cell, "") for cell in CELLS)

    def input_text(self, n: int) -> str:
        """What was typed, up to entry n, in a line for the student."""
        answers = _entries_text(self.input_format.answers)
        moves = _entries_text(self.entries[:n])
        return f"Typed: {answers} to begin, and then {moves}" if answers else f"Typed: {moves}"

    def _reply_text(self, n: int) -> str:
        text, state = self.reply(n)
        then = STATE_WORDS[state]
        if not text.strip():
            return f"The program says nothing, and {then}."
        return f"The program says this, and {then}:\n{quoted(text)}"


def quoted(text: str, max_lines: int = MAX_QUOTED_LINES) -> str:
    """The end of some output, indented, with no run of empty lines."""
    # That heading would make it look as if Noughts itself had crashed.
    text = text.replace("Traceback (most recent call last):\n", "")
    lines = re.sub(r"\n\s*\n", "\n\n", text.replace("\0", " ")).strip("\n").rstrip().split("\n")
    return indented("\n".join(lines if len(lines) <= max_lines else ["...", *lines[-max_lines:]]))


def unconfirmed(failure: Check) -> Check:
    """The undecided check for a failure that did not come again."""
    headline = "Something went wrong once, but not a second time."
    return Check(None, f"{headline}\n{failure.evidence}", failure.board)


def combine(checks: Sequence[Check]) -> Check:
    """Many games' checks as one: the first failure, or else the first undecided, or else a pass."""
    failures = [check for check in checks if isinstance(check, FailedGame)]
    if not failures:
        return next((check for check in checks if check.passed is None), PASSED)
    _, *other_flaws = dict.fromkeys(each.flaw for each in failures)
    lines = [failures[0].evidence, *(f"Also: {describe(flaw)}" for flaw in other_flaws)]
    return Check(False, "\n".join(lines), failures[0].board)


def until_failure(checks: Iterable[Check]) -> Check:
    """Many games' checks as one, without playing any game after the first that fails."""
    done = []
    for check in checks:
        done.append(check)
        if check.passed is False:
            break
    return combine(done)


def _entries_text(entries: Sequence[str]) -> str:
    return " ".join(f"«{line or 'Enter'}»" for entry in entries for line in entry.split("\n"))
