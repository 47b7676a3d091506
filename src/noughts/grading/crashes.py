"""Telling a student that their Python file crashed or hung, whether it is a bot or for CS50."""

from pathlib import Path

from noughts.grading.checks import Check, Findings, block
from noughts.players.forfeit import Fault

NOT_RUN = Check(None, "It was not checked, as the file could not be run.")
NO_MODULE = (
    "It imports a module that this computer does not have. If the course allows that module, "
    "install it and grade again."
)


def fault_check(headline: str, story: str, fault: Fault) -> Check:
    """A failure, with the student's part of the traceback. A missing package is not theirs."""
    details = f"{story}\nThe way there:\n{block(fault.traceback)}" if fault.traceback else story
    if fault.cause.startswith("raised ModuleNotFoundError"):
        return Check(None, f"{NO_MODULE}\n{details}")
    return Check(False, f"{headline}\n{details}")


def findings(checks: dict[str, Check], path: Path) -> Findings:
    """The checks, with the first reason that they give for a person to look."""
    doubts = [each.headline for each in checks.values() if each.passed is None and each != NOT_RUN]
    return Findings(checks, path, doubts[0] if doubts else "")
