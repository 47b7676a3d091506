"""What every kind of submission's examiner reports."""

import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

INDENT = "    "  # begins a line of a board, code or output


@dataclass(frozen=True)
class Check:
    """One check's result. `passed` is None where it could not be told.

    `evidence` is for the student. Its first line is a sentence that stands alone, and is the same
    for everyone with the same fault. Boards, code and output are set apart by `indented`.
    """

    passed: bool | None
    evidence: str = ""

    @property
    def headline(self) -> str:
        """The first line of the evidence."""
        return self.evidence.partition("\n")[0]


@dataclass(frozen=True)
class Findings:
    """Every check of one kind, by id; the file that was run; and why a person must look, if so."""

    checks: dict[str, Check]
    main: Path | None
    note: str = ""


class Examiner(Protocol):
    """Checks one submission."""

    def run(self) -> Findings:
        """Do all the checks. The machine's trouble raises `MachineError`."""

    def close(self) -> None:
        """End its processes. Any thread may call this, also in the middle of `run`."""


def indented(text: str) -> str:
    """Indent a board, code or output, which is how evidence sets them apart from sentences."""
    return textwrap.indent(text, INDENT)
