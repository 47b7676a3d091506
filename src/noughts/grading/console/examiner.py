"""The examiner of a console game: build it, learn how it takes a move, and play."""

import tempfile
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from noughts.grading.checks import Check, Findings
from noughts.grading.console.builds import Builder, BuildError, NoToolError
from noughts.grading.console.environment_errors import build_environment_error
from noughts.grading.console.game_checks import CHECK_IDS, check_program
from noughts.grading.console.games import quoted
from noughts.grading.console.program import ProcessRunner, Program
from noughts.grading.console.run_options import RunOptions
from noughts.processes import ChildError

MAX_MAIN_FILES = 4  # that are tried, in a project with several
NOT_TRIED = Check(None, "Not tried.")


class _Attempt(NamedTuple):
    """The checks of one main file, by id, as far as they could be tried."""

    checks: dict[str, Check]
    main: Path | None


class ConsoleExaminer:
    """Checks a game for two people at one keyboard."""

    def __init__(
        self, folder: Path, files: Sequence[Path], options: RunOptions, *, timeout: float
    ) -> None:
        self._folder, self._files, self._options = folder, files, options
        self._runner = ProcessRunner(timeout)

    def run(self) -> Findings:
        """The findings for the first file that plays a game, or else the one that got furthest."""
        attempts = []
        with tempfile.TemporaryDirectory(prefix="noughts-", ignore_cleanup_errors=True) as scratch:
            builder = Builder(self._runner, self._folder, self._files, Path(scratch))
            for main, build in islice(builder.candidates(self._options.command()), MAX_MAIN_FILES):
                checks = self._examine(build)
                attempts.append(_Attempt(checks, main))
                if len(checks) == len(CHECK_IDS):
                    break
        if not attempts:
            no_main = Check(None, "It has no main function, so there is no game to start.")
            attempts.append(_Attempt({"runs": no_main}, None))
        best = max(attempts, key=lambda each: len(each.checks))
        note = next((check.headline for check in best.checks.values() if check.passed is None), "")
        checks = dict.fromkeys(CHECK_IDS, NOT_TRIED) | best.checks
        return Findings(checks, best.main, note)

    def close(self) -> None:
        """End the student's program, or its compiler."""
        self._runner.close()

    def _examine(self, build: Callable[[], Program]) -> dict[str, Check]:
        """The checks in order, as far as they can be tried."""
        try:
            return check_program(build(), self._options)
        except NoToolError as error:
            runs = Check(None, f"{error} is not installed here. Install it, and grade again.")
        except BuildError as error:
            runs = _failed_build(str(error))
        except ChildError as error:
            runs = Check(None, f"The command {error}.")
        return {"runs": runs}


def _failed_build(compiler_output: str) -> Check:
    """The check `runs` for source that does not compile. Undecided if we may be the cause."""
    errors = quoted("\n".join(compiler_output.splitlines()[:12]))
    if reason := build_environment_error(compiler_output):
        return Check(None, f"{reason}\n{errors}")
    return Check(False, f"It does not compile.\n{errors}")
