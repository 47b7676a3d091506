"""Puzzles at the terminal: it prints each one, and turns what is typed into answers."""

from noughts.coach import Reader
from noughts.coach.places import cell_name
from noughts.players.human import parse_move
from noughts.presenter.words import advice_words, status
from noughts.rules import IllegalMoveError, NoughtsError
from noughts.session import InlineRunner, Snapshot
from noughts.session.practice import Practice
from noughts.terminal.advice import advice_text, step_text
from noughts.terminal.boards import draw_grid
from noughts.terminal.console import INPUT_ENDED, QUIT_WORDS, Console, Quit, paint, wrap
from noughts.terminal.progress import progress

HELP = """\
Type the number beside the row, then the number above the column, such as 1 2.
If you are stuck, type hint. To stop, type quit."""


class PracticeDialogue:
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
                self._say(f"{HELP}\n" if len(practice.state().posed) == 1 else "")
                self._pose()
            self._say(f"\nAll done: {status(practice.snapshot())}.")
        except Quit:
            state = practice.state()
            self._say(f"Stopped at puzzle {len(state.posed)}: {state.solved} right first time.")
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
        assert now.practice
        lead = f"Puzzle {now.practice.number} of {now.practice.total}:"
        while True:
            self._say(paint(wrap(f"{lead} {_task(now)}")))
            self._say(draw_grid(now.board, last=now.last))
            while practice.revision == now.revision:
                self._obey(self._console.ask(f"Your move, {now.board.turn}: ").lower())
            now = practice.snapshot()
            praise = wrap(advice_words(now, Reader()))
            if now.phase == "decided":
                self._say(f"{draw_grid(now.board, last=now.last)}\n{praise}")
                return
            self._say(praise)
            self._think("Thinking")
            now = practice.snapshot()
            lead = f"{now.board.turn.other} plays {cell_name(now.board, now.moves[-1])}."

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
            self._say(str(error))
            return
        if (now := self._practice.snapshot()).revision == before.revision:
            self._say(advice_text(now, headline=_task(now)))


def _task(now: Snapshot) -> str:
    """The task as a whole sentence, with a full stop unless it has its own punctuation."""
    task = status(now)
    return f"{task}." if task[-1].isalnum() else task
