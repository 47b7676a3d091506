"""Puzzles at the terminal: it prints each one, and turns what is typed into intents."""

from noughts.coach import place
from noughts.players.human import parse_move
from noughts.rules import IllegalMoveError, NoughtsError
from noughts.session import InlineRunner, Practice, Snapshot
from noughts.terminal.advice import advice_text, step_text
from noughts.terminal.boards import draw_grid
from noughts.terminal.console import INPUT_ENDED, QUIT_WORDS, Console, Quit, paint, wrap
from noughts.terminal.progress import progress

HELP = """\
Type the number beside the row, then the number above the column, such as 1 2.
If you are stuck, type hint. To stop, type quit."""


class Quiz:
    """One puzzle after another, then the score."""

    def __init__(self, console: Console, practice: Practice, runner: InlineRunner) -> None:
        self._console, self._practice, self._runner = console, practice, runner
        self._say = console.say

    def run(self) -> int:
        """Pose the puzzles, and return the exit status."""
        practice = self._practice
        try:
            while not practice.is_done:
                practice.next()
                self._think("Finding a puzzle")
                self._say(f"{HELP}\n" if practice.number == 1 else "")
                self._pose()
            self._say(f"\nAll done: {practice.snapshot().status}.")
        except Quit:
            self._say(f"Stopped at puzzle {practice.number}: {practice.solved} right first time.")
        except EOFError:
            self._say("The input ended before the puzzles did.")
            return INPUT_ENDED
        finally:
            practice.close()
        return 0

    def _think(self, label: str) -> None:
        with progress(label):
            self._runner.run_all()
        if trouble := self._practice.snapshot().trouble:
            raise NoughtsError(trouble)

    def _pose(self) -> None:
        """Ask one puzzle, and play a win out to its end."""
        practice = self._practice
        now = practice.snapshot()
        lead = f"Puzzle {practice.number} of {practice.count}:"
        while True:
            self._say(paint(wrap(f"{lead} {_task(now)}")))
            self._say(draw_grid(now.board, last=now.last))
            while practice.snapshot().revision == now.revision:
                self._obey(self._console.ask(f"Your move, {now.board.turn}: ").lower())
            now = practice.snapshot()
            if now.phase == "decided":
                return self._say(f"{draw_grid(now.board, last=now.last)}\n{wrap(now.advice.words)}")
            self._say(wrap(now.advice.words))
            self._think("Thinking")
            now = practice.snapshot()
            lead = f"{now.board.turn.other} plays {place(now.board, now.moves[-1])}."

    def _obey(self, line: str) -> None:
        practice = self._practice
        match line:
            case "":
                pass
            case "help" | "?":
                self._say(HELP)
            case "hint":
                practice.give_hint()
                self._say(advice_text(practice.snapshot()))
            case "step":
                practice.adviser.step_line(1)
                self._say(step_text(practice.snapshot()))
            case _ if line in QUIT_WORDS:
                raise Quit
            case _:
                self._answer(line)

    def _answer(self, line: str) -> None:
        before = self._practice.snapshot()
        try:
            self._practice.play(before.board.turn, parse_move(line, before.board), before.revision)
        except IllegalMoveError as error:
            return self._say(str(error))
        if (now := self._practice.snapshot()).revision == before.revision:
            self._say(advice_text(now, _task(now)))
        return None


def _task(now: Snapshot) -> str:
    return now.status if now.status.endswith("?") else f"{now.status}."
