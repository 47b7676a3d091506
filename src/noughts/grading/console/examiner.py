"""The examiner of a console game: build it, learn its dialect, and play."""

import tempfile
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

from noughts.grading.checks import Check, Findings
from noughts.grading.console import scenarios
from noughts.grading.console.builds import Builder, BuildError, NoToolError
from noughts.grading.console.dialect import FORMS, Search
from noughts.grading.console.doubts import build_excuse, excuse
from noughts.grading.console.games import PASSED, Game, quoted, words
from noughts.grading.console.program import Bench, Program, Transcript
from noughts.grading.console.refusals import Refusals
from noughts.grading.console.results import Results
from noughts.grading.console.script import Script, typed
from noughts.processes import ChildError

CHECKS = ("runs", "shows-board", "wins", "draw", "taken-cell", "out-of-range")
MAX_MAINS = 4
NOT_TRIED = Check(None, "Not tried.")


class ConsoleExaminer:
    """Checks a game for two people at one keyboard."""

    def __init__(
        self, folder: Path, files: Sequence[Path], script: Script, *, timeout: float
    ) -> None:
        self._folder, self._files, self._script = folder, files, script
        self._bench = Bench(timeout)

    def run(self) -> Findings:
        """The findings for the first file that plays a game, or else the one that got furthest."""
        tried: list[tuple[list[Check], Path | None]] = []
        with tempfile.TemporaryDirectory(prefix="noughts-", ignore_cleanup_errors=True) as scratch:
            builder = Builder(self._bench, self._folder, self._files, Path(scratch))
            for main, build in islice(builder.candidates(self._script.command()), MAX_MAINS):
                tried.append((self._examine(build), main))
                if len(tried[-1][0]) == len(CHECKS):
                    break
        nothing = [Check(None, "It has no main function, so there is no game to start.")], None
        checks, main = max(tried, key=lambda each: len(each[0]), default=nothing)
        note = next((check.headline for check in checks if check.passed is None), "")
        checks += [NOT_TRIED] * (len(CHECKS) - len(checks))
        return Findings(dict(zip(CHECKS, checks, strict=True)), main, note)

    def close(self) -> None:
        """End its processes."""
        self._bench.close()

    def _examine(self, build: Callable[[], Program]) -> list[Check]:
        """The checks in order, as far as they can be tried."""
        try:
            program = build()
            runs = _starts(program)
        except NoToolError as error:
            return [Check(None, f"{error} is not installed here. Install it, and grade again.")]
        except BuildError as error:
            why = build_excuse(str(error))
            errors = quoted("\n".join(str(error).splitlines()[:12]))
            return [Check(None if why else False, f"{why or 'It does not compile.'}\n{errors}")]
        except ChildError as error:
            return [Check(None, f"The command {error}.")]
        if not runs.passed:
            return [runs]
        trial = self._trial(program)
        if isinstance(trial, Check):
            return [runs, trial]
        results = Results(trial)
        refusals = Refusals(trial, max(results.longest_game(), _trial_moves(), key=len))
        played = results.wins(), results.draw(), refusals.taken_cell(), refusals.out_of_range()
        return [runs, PASSED, *played]

    def _trial(self, program: Program) -> Game | Check:
        """Four moves that the program shows as two people's, or the reason why there are none."""
        moves, doubt = _trial_moves(), None
        for dialect in Search(program, self._script):
            game = Game.play(program, dialect, map(dialect.typed, moves))
            if (done := game.followed(moves)) == len(moves):
                return game
            doubt = doubt or game.doubt(done + 1, "It does not seem to let two people take turns.")
        if doubt:
            return doubt
        if check := _plays_blind(program, self._script):
            return check
        attempt = [typed(self._script.move or "{number}", move) for move in moves]
        screen = program.run([*self._script.answers, *attempt]).screen
        why = excuse(screen) or "Noughts found no way to make a move show on a 3×3 board."
        return Check(None, f"{why}\nOne attempt, with the input «marked»:\n{quoted(screen, 60)}")


def _plays_blind(program: Program, script: Script) -> Check | None:
    """A failure, if a line ends the game just when it should, yet no board was ever printed."""
    games = scenarios.line_wins()[0], scenarios.draws()[0][:5]
    for form in [script.move] if script.move else FORMS[:6]:
        win, other = ([*script.answers, *(typed(form, m) for m in game)] for game in games)
        tries = (win, True), (other, False), (win, True)
        if all(_is_blind(program.run(entries), ends=ends) for entries, ends in tries):
            screen = quoted(program.run(win).screen)
            return Check(False, f"It plays a game without ever printing the board.\n{screen}")
    return None


def _is_blind(run: Transcript, *, ends: bool) -> bool:
    last = run.replies[-1]
    lines = [line for reply in run.replies[-5:] for line in reply.text.splitlines()]
    is_all_words = all(words(line) and "|" not in line for line in lines if line.strip())
    is_whole = len(run.replies) > len(run.entries) and not last.is_broken
    return is_whole and is_all_words and last.is_waiting != ends


def _trial_moves() -> scenarios.Moves:
    return scenarios.draws()[0][:4]


def _starts(program: Program) -> Check:
    """Whether it gets as far as asking for something."""
    for patient in (False, True):
        if (reply := program.run([], patient=patient).replies[0]).is_waiting:
            return PASSED
    why = excuse(reply.text) if reply.is_broken else "It ends without asking for a move."
    hint = why or f"The program {reply.state.value} before it asks for a move."
    return Check(None if why else False, f"{hint}\n{quoted(reply.text)}".rstrip())
