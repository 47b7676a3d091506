"""One verdict from many games that need not repeat."""

from collections import Counter
from collections.abc import Iterable

from noughts.grading.checks import Check
from noughts.grading.console.games import FailedGame, combine


def confirmed(checks: Iterable[Check], seen: str = "") -> Check:
    """The games' checks as one. A flaw stands only if two games have it. `seen` explains a pass."""
    checks = sorted(checks, key=lambda check: len(check.evidence))  # the shortest game first
    counts = Counter(check.flaw for check in checks if isinstance(check, FailedGame))
    failures = [check for check in checks if isinstance(check, FailedGame)]
    if repeated := [check for check in failures if counts[check.flaw] > 1]:
        return combine(repeated)
    if failures:
        once = failures[0].evidence
        return Check(None, f"Something went wrong once, but not a second time.\n{once}")
    return next((check for check in checks if check.passed is None), Check(True, seen))
