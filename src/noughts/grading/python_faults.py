"""Telling a student that their Python file crashed or hung, whether it is a bot or for CS50."""

from pathlib import Path

from noughts.grading.checks import Check, Findings, indented
from noughts.players.forfeit import Fault
from noughts.submissions.languages.python import Python

NOT_RUN = Check(None, "It was not checked, as the file could not be run.")
NO_MODULE = (
    "It imports a module that this computer does not have. If the course allows that module, "
    "install it and grade again."
)


def fault_check(headline: str, details: str, fault: Fault) -> Check:
    """A failed check, with the student's part of the traceback. Our own trouble is undecided."""
    if fault.traceback:
        details += f"\nThe way there:\n{indented(fault.traceback)}"
    failure = fault.failure
    as_python_prints_it = f"{failure.traceback}\n{failure.error_type}: {failure.detail}"
    if reason := Python().explain_crash(as_python_prints_it):
        return Check(None, f"{reason}\n{details}")
    if failure.is_exception(ModuleNotFoundError):
        return Check(None, f"{NO_MODULE}\n{details}")
    return Check(False, f"{headline}\n{details}")


def findings_of(checks: dict[str, Check], path: Path) -> Findings:
    """The findings for a file. Their note is the first reason that a check was left undecided."""
    for check in checks.values():
        if check.passed is None and check is not NOT_RUN:
            return Findings(checks, path, check.headline)
    return Findings(checks, path)
