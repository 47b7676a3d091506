"""What every kind of submission's examiner reports."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, Protocol, TypeVar

INDENT = "    "  # begins a line of a board, code or output
SMALL_SEARCH_CELLS = 5  # with no more empty, a search that is out of time is not just slow

Subject = TypeVar("Subject")


@dataclass(frozen=True)
class Check:
    """One check's result. `passed` is None where it could not be told.

    `evidence` is for the student. Its first line is a sentence that stands alone, and is the same
    for everyone with the same fault. Boards, code and output are set apart by `indented`.
    `board` has the nine cells of the game that went wrong, if there is one, with "" where empty.
    """

    passed: bool | None
    evidence: str = ""
    board: tuple[str, ...] = ()

    @property
    def headline(self) -> str:
        """The first line of the evidence."""
        return self.evidence.partition("\n")[0]


CheckFunction = Callable[[Subject], Check]


class CheckTable(Generic[Subject]):
    """The checks of one kind of submission. Each is a function of the same subject.

    >>> table = CheckTable[str]()
    >>> @table.check("is-word")
    ... def is_word(text):
    ...     return Check(text.isalpha())
    >>> @table.check("is-title", needs=is_word)
    ... def is_title(text):
    ...     return Check(text.istitle())
    >>> list(table.run("Ann")), list(table.run("42"))
    (['is-word', 'is-title'], ['is-word'])
    """

    def __init__(self) -> None:
        self._ids: dict[CheckFunction[Subject], str] = {}
        self._needs: dict[CheckFunction[Subject], CheckFunction[Subject] | None] = {}

    @property
    def ids(self) -> tuple[str, ...]:
        """The id of every check, in order."""
        return tuple(self._ids.values())

    def check(
        self, check_id: str | None, *, needs: CheckFunction[Subject] | None = None
    ) -> Callable[[CheckFunction[Subject]], CheckFunction[Subject]]:
        """A decorator that adds a check, to be tried only if the one that it `needs` has passed.

        With None for an id it is not reported, and is only there for others to need.
        """

        def add(function: CheckFunction[Subject]) -> CheckFunction[Subject]:
            self._needs[function] = needs
            if check_id:
                self._ids[function] = check_id
            return function

        return add

    def run(self, subject: Subject) -> dict[str, Check]:
        """The result of each check that could be tried, by id."""
        results: dict[CheckFunction[Subject], Check] = {}
        for function, needed in self._needs.items():
            if needed is None or (needed in results and results[needed].passed):
                results[function] = function(subject)
        return {self._ids[each]: check for each, check in results.items() if each in self._ids}


@dataclass(frozen=True)
class Findings:
    """Every check of one kind, by id; the file that was run; and why a person must look, if so.

    `advice` has the other checks that apply, which count only if a rubric lists them.
    """

    checks: dict[str, Check]
    main: Path | None
    note: str = ""
    advice: dict[str, Check] = field(default_factory=dict)


class Examiner(Protocol):
    """Checks one submission."""

    def run(self) -> Findings:
        """Do all the checks. The machine's trouble raises `MachineError`."""

    def close(self) -> None:
        """End its processes. Any thread may call this, also in the middle of `run`."""


def indented(text: str) -> str:
    """Indent a board, code or output, which is how evidence sets them apart from sentences."""
    return textwrap.indent(text, INDENT)
