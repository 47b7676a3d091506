"""Finding by experiment how to get past a program's opening questions, and how it takes a move.

The words of a question only suggest what to try first. The proof is in the board that comes back.
"""

import heapq
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from noughts.grading.console.board_layout import BoardLayout, could_be_boards, filled_column
from noughts.grading.console.computer.layout import MIN_BOARDS, USUAL_ORDERS, learn_layout
from noughts.grading.console.program import Program, Reply, Transcript
from noughts.grading.console.questions import (
    TEXTBOOK_FORM,
    asks_about_sides,
    listed_names,
    suggested_answers,
)
from noughts.grading.console.run_options import RunOptions, typed
from noughts.grading.console.vocabulary import NAMES, could_be_row, tokens
from noughts.rules import Board, Move

MAX_TIMEOUTS = 2
MAX_PROCESSOR_SECONDS = 120  # for a program that thinks hard in every run
MAX_QUESTIONS = 8  # before the first move

# Counting from 1 comes first, as a Python program that does so also takes 0: index -1 wraps.
FORMS = (
    "{number}",
    "{index}",
    *(f"{{row{z}}}{gap}{{col{z}}}" for gap in ("\n", " ", ",", "", ", ", "-") for z in ("", "0")),
    *(
        form.replace("L", letter).replace("N", number)
        for form in ("LN", "NL", "L\nN", "N\nL", "L N", "N L", "L,N")
        for letter in ("{LETTER}", "{letter}")
        for number in ("{col}", "{col0}")
    ),
    TEXTBOOK_FORM,
)
_BOARD_LINE = r"^\w?(?=.*[^\w\s])(?:[^\w\n]|[\d_])+$|^ *\w +\w +\w *$"
_GUESSES = ("1", None, "2", "", "X", "y", "O", "3")


class InputFormat(NamedTuple):
    """How to talk to one program."""

    answers: tuple[str, ...]  # to its opening questions
    form: str  # the template of a move, such as "{row} {col}"
    layout: BoardLayout

    def typed(self, move: Move) -> str:
        """The text that marks this cell of the board as it is drawn, however it is numbered."""
        return typed(self.form, self.typed_cell(move))

    def typed_cell(self, move: Move) -> Move:
        """The cell to name so as to mark `move`. They differ if the board is like a keypad."""
        return Move(*divmod(self.layout.order[3 * move.row + move.col], 3))


class _Attempt(NamedTuple):
    """Something to try. The search takes the cheapest first, and of equals the earliest."""

    cost: float
    order: int
    answers: tuple[str, ...]
    form: str  # a form of move to try after the answers, or "" to see what is asked next


def is_too_slow(program: Program) -> bool:
    """Whether a program has used up the time that we spend on finding out how to play it."""
    return program.timeouts >= MAX_TIMEOUTS or program.processor_seconds > MAX_PROCESSOR_SECONDS


class InputFormatSearch:
    """A best-first search through opening answers and forms of move, within a budget of runs.

    Iterating gives each format in which first moves show on a board. Asking for the next one means
    that the last was no good, as when its answers chose a game against the computer.
    """

    def __init__(self, program: Program, options: RunOptions, max_runs: int) -> None:
        self.filled_column: Transcript | None = None  # a run, if each first move fills a column
        self._program = program
        self._last_run = program.runs + max_runs
        self._guesses: set[tuple[str, ...]] = set()  # the answers whose last one nothing suggested
        self._known_form = options.move
        self._runs: dict[tuple[str, ...], Transcript] = {}
        self._questions: set[str] = set()
        self._counter = itertools.count()
        self._queue = [_Attempt(0, 0, options.answers, "")]  # a heap

    def __iter__(self) -> Iterator[InputFormat]:
        while self._queue and not self.filled_column and not self._is_over_budget():
            cost, _, answers, form = heapq.heappop(self._queue)
            if not form:
                self._expand(cost, answers)
            elif self._known_form in (None, form) and (layout := self._learn_layout(answers, form)):
                yield InputFormat(answers, form, layout)
                self._known_form = form
                # These answers were no good, and so is any list of answers that starts with them.
                self._queue = sorted(
                    each for each in self._queue if each.answers[: len(answers)] != answers
                )

    def _is_over_budget(self) -> bool:
        return is_too_slow(self._program) or self._program.runs >= self._last_run

    def _reply(self, *entries: str) -> Reply:
        """What the program prints after the last of these entries. Each list is run only once."""
        if entries not in self._runs:
            self._runs[entries] = self._program.run(entries)
        return self._runs[entries].replies[-1]

    def _was_cell_taken(self, *entries: str) -> bool:
        """Whether the computer had started, and the reply to this first move has no board."""
        *earlier, last = self._runs[entries].replies
        rows = [line for each in earlier[-1:] for line in each.text.split("\n") if len(line) > 2]
        has_mark = any({"x", "o"} & set(tokens(row)) for row in rows if could_be_row(row))
        return has_mark and last.is_waiting and not could_be_boards([last.text])

    def _learn_layout(self, answers: Sequence[str], form: str) -> BoardLayout | None:
        """The board that the nine first moves in this form show. None as soon as one fails."""
        texts = [typed(form, move) for move in Board().legal_moves()]
        replies: list[str] = []
        refusals = 0
        # A move with no 0 suits counting from 0 and from 1 alike, so its run serves both forms.
        for text in sorted(texts, key=lambda text: ("0" in text, text)):
            reply = self._reply(*answers, text)
            if refusals < 9 - MIN_BOARDS and self._was_cell_taken(*answers, text):
                refusals += 1
                continue
            replies.append(reply.text)
            if len(replies) == 1 and self._fills_columns(answers, texts, reply):
                self.filled_column = self._program.run([*answers, text])
                return None
            if reply.is_broken or not could_be_boards(replies):
                return None
        replies = [self._reply(*answers, text).text for text in texts]
        layout = BoardLayout.learn(replies)
        # A cell that the computer nearly always takes would be thought empty with its mark in it.
        # And rows that are out of order may be from two boards: before its reply, and after.
        is_doubtful = (
            not layout
            or {"x", "o"} & set(tokens(" ".join(layout.blanks)))
            or layout.order not in USUAL_ORDERS
        )
        return (learn_layout(replies) or layout) if is_doubtful else layout

    def _fills_columns(self, answers: Sequence[str], texts: Sequence[str], first: Reply) -> bool:
        """Whether each of the nine first moves, typed as in `texts`, fills its whole column."""
        if filled_column(first.text) is None:
            return False
        columns = [filled_column(self._reply(*answers, text).text) for text in texts]
        by_row = columns[0::3] == columns[1::3] == columns[2::3]  # it takes the column first
        by_column = columns[:3] == columns[3:6] == columns[6:]
        return None not in columns and len(set(columns)) == 3 and (by_row or by_column)

    def _expand(self, cost: float, answers: tuple[str, ...]) -> None:
        """Queue what may be typed after these answers: a move in some form, or one more answer."""
        question = self._reply(*answers)
        is_ignored = answers[-1:] == ("",) and not question.text  # as scanf ignores Enter
        if is_ignored or not question.is_waiting or len(answers) > MAX_QUESTIONS:
            return
        # A question that comes again mostly means that an answer was refused, or changed nothing.
        without_names = re.sub("|".join(NAMES), "", question.text)
        if without_names in self._questions:
            cost += 3
        self._questions.add(without_names)
        suggested = suggested_answers(question.text)
        has_board = len(re.findall(_BOARD_LINE, question.text, re.M)) >= 3
        if has_board and not asks_about_sides(question.text):  # so it wants a move
            # If it offers only digits, those are its cells. Then the usual forms come before other
            # answers to earlier questions, which may make a slow computer start.
            is_sure = all(answer and answer.isdigit() for answer in suggested)
            move_cost, guess_cost = (-2.0 if is_sure else 0.0), 3.5
            if (with_marks := self._with_marks_for_digits(answers)) != answers:
                self._push(cost - 0.1, with_marks, "")
        else:
            move_cost, guess_cost = (2 if suggested else 0.5), 1.5
        forms = [self._known_form] if self._known_form else [*listed_names(question.text), *FORMS]
        for rank, form in enumerate(forms):
            self._push(cost + rank**0.5 + move_cost, answers, form)
        name = NAMES[len(answers) % len(NAMES)]
        for rank, answer in enumerate(dict.fromkeys([*suggested, *_GUESSES])):
            extra = 0.1 + 0.7 * rank + (0 if answer in suggested else guess_cost)
            if answer in ("X", "x") and answer in answers:  # the other player has taken it
                extra += 1
            longer = (*answers, name if answer is None else answer)
            self._push(cost + extra, longer, "")
            if answer not in suggested:
                self._guesses.add(longer)

    def _with_marks_for_digits(self, answers: tuple[str, ...]) -> tuple[str, ...]:
        """These answers, with X and O for the digits that we guessed.

        If the question was for a mark, a digit could not be told from a numbered cell.
        """
        marks = itertools.cycle("XO")
        return tuple(
            next(marks) if answer.isdigit() and answers[: at + 1] in self._guesses else answer
            for at, answer in enumerate(answers)
        )

    def _push(self, cost: float, answers: tuple[str, ...], form: str) -> None:
        heapq.heappush(self._queue, _Attempt(cost, next(self._counter), answers, form))
