"""Finding by experiment how to get past a program's opening questions, and how it takes a move.

The words of a question only suggest what to try first. The proof is in the board that comes back.
"""

import heapq
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from noughts.grading.console.board_layout import BoardLayout, could_be_boards, filled_column
from noughts.grading.console.program import Program, Reply, Transcript
from noughts.grading.console.run_options import RunOptions, typed
from noughts.grading.console.vocabulary import NAMES, words
from noughts.rules import Board, Move

MAX_TIMEOUTS = 2
MAX_QUESTIONS = 8  # before the first move

# Counting from 1 comes first, as a Python program that does so also takes 0: index -1 wraps.
FORMS = (
    "{number}",
    "{index}",
    *(f"{{row{z}}}{gap}{{col{z}}}" for gap in ("\n", " ", ",", "", ", ") for z in ("", "0")),
    *(
        form.replace("L", letter).replace("N", number)
        for form in ("LN", "NL", "L\nN", "N\nL", "L N", "N L", "L,N")
        for letter in ("{LETTER}", "{letter}")
        for number in ("{col}", "{col0}")
    ),
    "|".join(f"{row}-{col}" for row in ("top", "mid", "low") for col in "LMR"),  # a textbook's
)
_BOARD_LINE = r"^\w?(?=.*[^\w\s])(?:[^\w\n]|[\d_])+$|^ *\w +\w +\w *$"
_MENU_ITEM = r"^\W*(?:\w+ )?[(\[]?(\d|[A-Za-z](?=[).\]]))\b[).:\]\s-]+((?:\d\W?)?[^\W\d_].*)"
# A choice has some sign on each side that is no part of a sentence: (y/n), 'go', «да» or 「はい」.
_QUOTED_CHOICE = (
    r"(?<=[^\w\s.,:;!?-])\w{1,12}(?=[^\w\s.:;!?-])|\b\w{1,12}(?=/\w)|(?<=\w/)\w{1,12}|\b\w(?=\))"
    r"|\b\w(?= or \w\b)|(?<=\b\w or )\w\b"  # or it is one of two letters, as in "S or M"
)
_TWO_PEOPLE = (
    r"(2|two|dois|dos|multi)\W?(pl|j|sp)|friend|pvp|(player|human)\W+v\w*\W+(player|human)"
)
_COMPUTER = r"bot|ai|cpu|pc|comp.*"
_CUES = {  # a question, and the answers that it suggests; None stands for a name
    r"\bname|\bnom(e|bre)?\b|naam|nama|имя|isim|imi[eę]": (None,),
    r"\bx\b.{1,12}\b[o0]\b|\b[o0]\b.{1,12}\bx\b|symbol|marker|s[ií]mbolo": ("X", "O", "x", "o"),
    r"\by(es)?\b.{1,20}\bno?\b|ready|instructions|rules\?": ("y", "yes", "n", "Y", "no"),
    r"\b(press|hit|pressione|presione)\b.*\b(enter|return|key|tecla)|enter to ": ("",),
    r"\bsize|dimension|width|height|how many (rows|col)": ("3",),
    r"(how many|number of) (human )?players|\b1 \w+ 2\b": ("2",),
    r"how many (games|rounds)|first|start": ("1",),
}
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
        self._replies: dict[tuple[str, ...], Reply] = {}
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
        return self._program.runs >= self._last_run or self._program.timeouts >= MAX_TIMEOUTS

    def _reply(self, *entries: str) -> Reply:
        """What the program prints after the last of these entries. Each list is run only once."""
        if entries not in self._replies:
            self._replies[entries] = self._program.run(entries).replies[-1]
        return self._replies[entries]

    def _learn_layout(self, answers: Sequence[str], form: str) -> BoardLayout | None:
        """The board that the nine first moves in this form show. None as soon as one fails."""
        texts = [typed(form, move) for move in Board().legal_moves()]
        replies = []
        # A move with no 0 suits counting from 0 and from 1 alike, so its run serves both forms.
        for text in sorted(texts, key=lambda text: ("0" in text, text)):
            reply = self._reply(*answers, text)
            replies.append(reply.text)
            if len(replies) == 1 and self._fills_columns(answers, texts, reply):
                self.filled_column = self._program.run([*answers, text])
                return None
            if reply.is_broken or not could_be_boards(replies):
                return None
        return BoardLayout.learn([self._reply(*answers, text).text for text in texts])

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
        suggested = _suggested_answers(question.text)
        if len(re.findall(_BOARD_LINE, question.text, re.M)) >= 3:  # a board, so it wants a move
            move_cost, guess_cost = 0.0, 3.5
            if (with_marks := self._with_marks_for_digits(answers)) != answers:
                self._push(cost - 0.1, with_marks, "")
        else:
            move_cost, guess_cost = (2 if suggested else 0.5), 1.5
        forms = [self._known_form] if self._known_form else [*_listed_names(question.text), *FORMS]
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


def _listed_names(question: str) -> Iterator[str]:
    r"""A form for each list of nine names in a question, on one line or as a grid.

    >>> list(_listed_names("Keys:\nq | w | e\n--+---+--\na | s | d\nz | x | c\nYour move:"))
    ['q|w|e|a|s|d|z|x|c']
    """
    lines = [line.rpartition(":")[2] for line in question.splitlines()]
    rows = list(filter(None, (re.findall(r"[^\W\d_][\w-]*", line) for line in lines)))
    lists = [row for row in rows if len({len(name) for name in row}) == 1]
    lists += [re.findall(r"\w[\w -]*", line) for line in lines if line.count(",") == 8]
    grids = [rows[at : at + 3] for at in range(len(rows))]
    lists += [[*itertools.chain(*grid)] for grid in grids if {*map(len, grid)} == {3}]
    for names in lists:
        if len(names) == len(set(names)) == 9 and not "".join(names).isdigit():
            yield "|".join(names)


def _suggested_answers(question: str) -> list[str | None]:
    """The answers that a question's last lines, its menu and its quoted words suggest."""
    found: list[str | None] = []
    worded = [line for line in question.splitlines() if re.search(r"[^\W\d_]", line)]
    for line in reversed(worded[-2:]):
        for cue, answers in _CUES.items():
            if re.search(cue, line, re.I):
                found += answers
        choices = re.findall(_QUOTED_CHOICE, line)
        found += sorted(choices, key=lambda choice: bool(re.fullmatch(_COMPUTER, choice, re.I)))
    # A menu on one line, such as "Single player (1) or two players (2)".
    for item in re.split(r" or |[,;/|]", "".join(worded[-1:])):
        if re.search(_TWO_PEOPLE, item, re.I):
            found[:0] = re.findall(r"\b\d\b", item)[:1]
    menu = [item for item in re.findall(_MENU_ITEM, question, re.M) if words(item[1])]
    menu.sort(key=lambda item: not re.search(_TWO_PEOPLE, item[1], re.I))
    keys = [key for key, _ in menu[:3]] if len(menu) > 1 else []
    asks_for_name = found[:1] == [None]
    return [None, *keys] if asks_for_name else [*keys, *found]
