"""Letting the teacher play one student's program, in their own terminal or in its window."""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

from noughts.grading.console.builds import BUILD_SECONDS, Builder, longest_first
from noughts.grading.console.examiner import failed_start
from noughts.grading.console.program import ProcessRunner
from noughts.grading.console.run_options import RunOptions
from noughts.processes import ChildError, python_command
from noughts.processes.foreground import run_in_foreground
from noughts.submissions import Submission, python_entry
from noughts.submissions.languages.project import BuildError
from noughts.submissions.languages.tools import NoToolError
from noughts.text import printable

DONE, FAILED, INTERRUPTED = 0, 1, 130  # exit statuses
NOTHING_TO_START = "It has no program that Noughts can start. Give its command with --run."


def play_by_hand(submission: Submission, options: RunOptions) -> int:
    """Build a submission's program, and hand it the terminal until it ends. Return our exit status.

    A bot or a CS50 file has no game of its own, so it plays O in a game of Noughts.
    """
    try:
        with tempfile.TemporaryDirectory(prefix="noughts-", ignore_cleanup_errors=True) as scratch:
            if submission.problem:
                return _cannot_play(submission, submission.problem)
            if entry := python_entry(submission):
                return _play_against(entry[1], Path(scratch))
            return _play_program(submission, options, Path(scratch).resolve())
    except KeyboardInterrupt:
        _say("\nStopped.")
        return INTERRUPTED


def _play_against(bot: Path, scratch: Path) -> int:
    """Play X against a bot. The game is saved in `scratch`, and not among the teacher's own."""
    _say(f"{printable(bot.name)} only chooses moves, so it plays O against you. Ctrl-C stops it.")
    command = [*python_command("noughts.__main__"), "play", "--o", f"./{bot.name}"]
    status = run_in_foreground(command, bot.parent, {"NOUGHTS_HOME": str(scratch)})
    return FAILED if status else DONE


def _play_program(submission: Submission, options: RunOptions, scratch: Path) -> int:
    """Start the first program that can be built, in the order in which grading tries them."""
    with closing(ProcessRunner(BUILD_SECONDS)) as runner:
        builder = Builder(runner, submission.folder, submission.files, scratch, by_hand=True)
        candidates = longest_first(builder.candidates(options.command()))
        for candidate in candidates:
            name = printable(candidate.main.name if candidate.main else options.run)
            try:
                built = candidate.build()
                _say(f"Starting {name}, from a temporary copy. Ctrl-C stops it.")
                status = run_in_foreground(built.command, built.folder, built.env)
            except (NoToolError, BuildError, ChildError) as error:
                _say(f"{name}: {failed_start(error).evidence}")
                continue
            ending = f"It ended with status {status}." if status else "It ended."
            _say("It crashed." if status < 0 else ending)  # a signal ended it
            return FAILED if status else DONE
    return _cannot_play(submission, "" if candidates else NOTHING_TO_START)


def _cannot_play(submission: Submission, reason: str) -> int:
    _say(f"The work of {printable(submission.name)} cannot be played. {reason}".rstrip())
    return FAILED


def _say(message: str) -> None:
    """Tell the teacher something, on standard error. A compiler's errors may quote any text."""
    for line in message.split("\n"):
        print(printable(line, 400), file=sys.stderr, flush=True)
