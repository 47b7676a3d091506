"""The examiner of a console game: build it, learn how it takes a move, and play."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from noughts.grading.checks import Check, Findings
from noughts.grading.console.builds import Builder, Candidate, longest_first
from noughts.grading.console.environment_errors import NEEDS_A_PACKAGE, environment_error
from noughts.grading.console.game_checks import (
    DOES_NOTHING,
    SCORED_IDS,
    ProgramChecks,
    check_program,
)
from noughts.grading.console.games import quoted
from noughts.grading.console.program import ProcessRunner, Program
from noughts.grading.console.run_options import RunOptions
from noughts.processes import ChildError
from noughts.submissions.languages.language import OPENS_A_WINDOW
from noughts.submissions.languages.project import BuildError
from noughts.submissions.languages.tools import NoToolError

NOT_TRIED = Check(None, "Not tried.")
MAY_BE_SLOW = "It asks for no move in time. It may be stuck, or only slow: try a longer --timeout."


class ConsoleExaminer:
    """Checks a game for two people at one keyboard, or for one against the computer."""

    def __init__(
        self, folder: Path, files: Sequence[Path], options: RunOptions, *, timeout: float
    ) -> None:
        self._folder, self._files, self._options = folder, files, options
        self._runner = ProcessRunner(timeout)

    def run(self) -> Findings:
        """The findings for the longest file that plays a game, or else the one that got furthest.

        In a class, a starter file gives way to a longer one. Going by length here too means that a
        folder is graded on the same program with its classmates as without them.
        """
        tried: dict[Candidate, ProgramChecks] = {}
        with tempfile.TemporaryDirectory(prefix="noughts-", ignore_cleanup_errors=True) as scratch:
            builder = Builder(self._runner, self._folder, self._files, Path(scratch).resolve())
            candidates = builder.candidates(self._options.command())
            for candidate in longest_first(candidates):
                tried[candidate] = self._examine(builder, candidate)
                if len(tried[candidate].scored) >= len(SCORED_IDS):
                    break
        if tried:
            best = max(
                (each for each in candidates if each in tried),  # of equals, the likeliest
                key=lambda each: (
                    len(tried[each].scored),
                    not each.is_guess,
                    tried[each].scored["runs"] != DOES_NOTHING,  # as a helper file does
                ),
            )
            if tried[best].scored["runs"].passed is None:  # it may be only a part of the game
                best = next((each for each in tried if builder.opens_a_window(each.main)), best)
            main, (checks, advice) = best.main, tried[best]
        else:
            no_main = Check(None, "It has no main function, so there is no game to start.")
            main, checks, advice = None, {"runs": no_main}, {}
        note = next((check.headline for check in checks.values() if check.passed is None), "")
        return Findings(dict.fromkeys(SCORED_IDS, NOT_TRIED) | checks, main, note, advice)

    def close(self) -> None:
        """End the student's program, or its compiler."""
        self._runner.close()

    def _examine(self, builder: Builder, candidate: Candidate) -> ProgramChecks:
        """The checks in order, as far as they can be tried."""
        try:
            program = Program(self._runner, *candidate.build())
            checks = check_program(program, self._options)
        except (NoToolError, BuildError, ChildError) as error:
            return ProgramChecks({"runs": failed_start(error)}, {})
        runs = checks.scored["runs"]
        if not runs.passed and builder.opens_a_window(candidate.main):
            return ProgramChecks({"runs": _left_to_a_person(runs)}, {})
        if runs.passed is False and program.timeouts and builder.reads_input():
            # Its computer may be searching for a first move, or be in training.
            printed = runs.evidence.partition("\n")[2]
            return ProgramChecks({"runs": Check(None, f"{MAY_BE_SLOW}\n{printed}".rstrip())}, {})
        return checks


def _left_to_a_person(runs: Check) -> Check:
    """The check `runs` for a program that was refused its window, and so may stop in any way."""
    if runs.headline == NEEDS_A_PACKAGE:
        return runs
    printed = runs.evidence.partition("\n")[2]
    if OPENS_A_WINDOW in (runs.headline, environment_error(printed)):  # it only quotes our refusal
        printed = ""
    return Check(None, f"{OPENS_A_WINDOW}\n{printed}".rstrip())


def failed_start(error: NoToolError | BuildError | ChildError) -> Check:
    """The check `runs` for what cannot be built or started. Undecided if we may be the cause."""
    if isinstance(error, NoToolError):
        return Check(None, f"{error} is not installed here. Install it, and grade again.")
    if isinstance(error, ChildError):
        return Check(None, f"The command {error}.")
    errors = quoted("\n".join(error.output.splitlines()[:12]))
    if reason := error.doubt or environment_error(error.output):
        return Check(None, f"{reason}\n{errors}".rstrip())
    return Check(False, f"It does not compile.\n{errors}")
