"""The examiner of a console game: build it, learn how it takes a move, and play."""

import tempfile
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from noughts.grading.checks import Check, Findings
from noughts.grading.console.bad_moves import BadMoveChecks
from noughts.grading.console.builds import Builder, BuildError, NoToolError
from noughts.grading.console.endings import EndingChecks
from noughts.grading.console.environment_errors import build_environment_error, environment_error
from noughts.grading.console.flaws import STATE_WORDS
from noughts.grading.console.games import PASSED, Game, quoted, words
from noughts.grading.console.input_format import FORMS, InputFormatSearch
from noughts.grading.console.program import ProcessRunner, Program, Transcript
from noughts.grading.console.run_options import RunOptions, typed
from noughts.grading.console.scenarios import Moves, draws, line_wins
from noughts.processes import ChildError

CHECKS = ("runs", "shows-board", "wins", "draw", "taken-cell", "out-of-range")
MAX_MAIN_FILES = 4  # that are tried, in a project with several
NOT_TRIED = Check(None, "Not tried.")


class _Attempt(NamedTuple):
    """The checks of one main file, in the order of `CHECKS`, as far as they could be tried."""

    checks: list[Check]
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
                if len(checks) == len(CHECKS):
                    break
        if not attempts:
            no_main = Check(None, "It has no main function, so there is no game to start.")
            attempts.append(_Attempt([no_main], None))
        best = max(attempts, key=lambda each: len(each.checks))
        note = next((check.headline for check in best.checks if check.passed is None), "")
        checks = best.checks + [NOT_TRIED] * (len(CHECKS) - len(best.checks))
        return Findings(dict(zip(CHECKS, checks, strict=True)), best.main, note)

    def close(self) -> None:
        """End the student's program, or its compiler."""
        self._runner.close()

    def _examine(self, build: Callable[[], Program]) -> list[Check]:
        """The checks in order, as far as they can be tried."""
        try:
            program = build()
            runs = _check_runs(program)
        except NoToolError as error:
            return [Check(None, f"{error} is not installed here. Install it, and grade again.")]
        except BuildError as error:
            return [_failed_build(str(error))]
        except ChildError as error:
            return [Check(None, f"The command {error}.")]
        if not runs.passed:
            return [runs]
        trial = self._play_trial_game(program)
        if isinstance(trial, Check):
            return [runs, trial]
        endings = EndingChecks(trial)
        bad_moves = BadMoveChecks(trial, max(endings.longest_game(), _trial_moves(), key=len))
        shows_board = PASSED  # or there would have been no trial game
        return [
            runs,
            shows_board,
            endings.wins(),
            endings.draw(),
            bad_moves.taken_cell(),
            bad_moves.out_of_range(),
        ]

    def _play_trial_game(self, program: Program) -> Game | Check:
        """Four moves that the program shows as two people's, or the reason why there are none."""
        moves = _trial_moves()
        undecided = None
        for input_format in InputFormatSearch(program, self._options):
            game = Game.play(program, input_format, map(input_format.typed, moves))
            if (done := game.moves_followed(moves)) == len(moves):
                return game
            if not undecided:
                undecided = game.undecided(
                    done + 1, "It does not seem to let two people take turns."
                )
        if undecided:
            return undecided
        if check := _plays_without_board(program, self._options):
            return check
        attempt = [typed(self._options.move or "{number}", move) for move in moves]
        screen = program.run([*self._options.answers, *attempt]).screen
        why = (
            environment_error(screen) or "Noughts found no way to make a move show on a 3×3 board."
        )
        return Check(None, f"{why}\nOne attempt, with the input «marked»:\n{quoted(screen, 60)}")


def _failed_build(compiler_output: str) -> Check:
    """The check `runs` for source that does not compile. Undecided if we may be the cause."""
    errors = quoted("\n".join(compiler_output.splitlines()[:12]))
    if reason := build_environment_error(compiler_output):
        return Check(None, f"{reason}\n{errors}")
    return Check(False, f"It does not compile.\n{errors}")


def _plays_without_board(program: Program, options: RunOptions) -> Check | None:
    """A failure, if a line ends the game just when it should, yet no board was ever printed."""
    for form in [options.move] if options.move else FORMS[:6]:
        won = [*options.answers, *(typed(form, move) for move in line_wins()[0])]
        unfinished = [*options.answers, *(typed(form, move) for move in draws()[0][:5])]
        if (
            _shows_only_words(program.run(won), should_end=True)
            and _shows_only_words(program.run(unfinished), should_end=False)
            and _shows_only_words(program.run(won), should_end=True)
        ):
            screen = quoted(program.run(won).screen)
            return Check(False, f"It plays a game without ever printing the board.\n{screen}")
    return None


def _shows_only_words(run: Transcript, *, should_end: bool) -> bool:
    """Whether a run takes every move, prints no board, and ends just if it should."""
    last = run.replies[-1]
    lines = [line for reply in run.replies[-5:] for line in reply.text.splitlines()]
    is_all_words = all(words(line) and "|" not in line for line in lines if line.strip())
    took_every_entry = len(run.replies) > len(run.entries) and not last.is_broken
    return took_every_entry and is_all_words and last.is_waiting != should_end


def _trial_moves() -> Moves:
    """Four moves that end no game."""
    return draws()[0][:4]


def _check_runs(program: Program) -> Check:
    """The check `runs`: whether the program gets as far as asking for something."""
    for patient in (False, True):
        reply = program.run([], patient=patient).replies[0]
        if reply.is_waiting:
            return PASSED
    if not reply.is_broken:
        passed, headline = None, "It ends without asking for a move."
    elif reason := environment_error(reply.text):
        passed, headline = None, reason
    else:
        passed = False
        headline = f"The program {STATE_WORDS[reply.state]} before it asks for a move."
    return Check(passed, f"{headline}\n{quoted(reply.text)}".rstrip())
