"""A session at the terminal: it prints each snapshot, and turns what is typed into intents."""

import contextlib
import os

from noughts.coach import place
from noughts.rules import IllegalMoveError, Mark, Move, NoughtsError, UltimateBoard
from noughts.rules.ultimate import SENDING_RULE
from noughts.session import InlineRunner, Session, Snapshot
from noughts.terminal.advice import advice_text, step_text
from noughts.terminal.coaching import review_text
from noughts.terminal.console import (
    INPUT_ENDED,
    INTERRUPTED,
    QUIT_WORDS,
    Console,
    Quit,
    command_name,
    wrap,
)
from noughts.terminal.progress import progress
from noughts.terminal.reviewing import step_through
from noughts.terminal.styles import Style
from noughts.text import printable

RULES = """\
Get {k} in a row: across, down or diagonally. Rows and columns count from 0 at the
top left. You can give both at once, row first: 1 2"""
ULTIMATE_RULES = """\
Three in a row win a small board, and three small boards in a row win the game.
Your cell picks the next board: a top right cell sends the other player to the
top right board. If that one is won or full, they may play in any open board.
Rows and columns count from 0 to 8. You can give both at once, row first: 4 5
The @ under the board numbers the board to play in, for when you paste it."""
HELP = """\
  hint         suggest a move, and say why
  review       show where a win or a draw has been given away
  undo, redo   take back your last move, or play it again
  save FILE    keep this game; --load FILE opens it
  quit         stop playing"""
TERMINAL_HELP = """\
  step         watch the coach's numbered moves, one at a time
  warn         say Careful before a move that loses at once, or stop saying it"""


class _Rewound(Exception):  # noqa: N818  (a signal, not an error)
    """Undo, redo or a review has changed the board, so the question being asked is void."""


class Dialogue:
    """One game, then as many rematches as are wanted."""

    def __init__(
        self, console: Console, session: Session, runner: InlineRunner, style: Style
    ) -> None:
        self._console, self._session, self._runner, self._style = console, session, runner, style
        self._say = console.say
        self._own_files: set[str] = set()
        self._has_warned = self._has_told_rule = False
        self._retried: Move | None = None  # the better move, in a game that branches off a review

    def run(self) -> int:
        """Play, and return the exit status."""
        try:
            self._say(self._opening_line(self._session.snapshot()))
            while True:
                with contextlib.suppress(_Rewound):
                    self._take_turn(self._session.snapshot())
        except Quit:
            return self._take_leave("", 0)
        except EOFError:
            return self._take_leave("The input ended before the game did.", INPUT_ENDED)
        except KeyboardInterrupt:
            self._say()
            self._take_leave("Interrupted.", INTERRUPTED)
            return INTERRUPTED
        finally:
            self._session.close()

    def _opening_line(self, now: Snapshot) -> str:
        if len(now.people) == 1:
            you, rival = now.people[0], now.people[0].other
            name = printable(now.name(rival), 30)
            return f"You are {you} against {name} (--{rival.lower()} picks another). Type help."
        if not now.people:
            return "To play the computer yourself, start with --x human, then type help."
        if self._console.is_terminal and any(seat.given_name for seat in now.seats.values()):
            return f"{_sides(now)} Type help for more."
        return "To play the computer, start with --o easy, medium or hard. Type help for more."

    def _take_turn(self, now: Snapshot) -> None:
        if now.warning and not self._has_warned:
            self._has_warned = True
            self._say(now.warning)
        mark = now.board.turn
        if now.fault:
            self._say(f"{mark} forfeits: {now.fault}")
        else:
            self._say(self._style.draw(now.board, now.last))
            self._say_where_to_play(now)
        if self._retried and now.advice.words and now.phase != "thinking":
            # The praise comes last, where no board can push it out of sight.
            self._say(wrap(f"You tried {place(now.board, self._retried)}. {now.advice.words}"))
            self._say("The game goes on from that move. Type next to go back to the review.")
        if now.phase == "decided":
            self._finish(now)
        elif now.phase == "asking":
            self._ask_move(now)
        else:
            self._runner.run_newest()
            after = self._session.snapshot()
            if after.trouble:
                raise NoughtsError(after.trouble)
            if not after.fault:
                self._say(f"{mark} ({now.name(mark)}) plays {after.last}.")

    def _say_where_to_play(self, now: Snapshot) -> None:
        """The rule comes once, just above the first prompt, where no board pushes it from sight."""
        if isinstance(now.board, UltimateBoard) and now.phase == "asking":
            if not self._has_told_rule:
                self._has_told_rule = True
                self._say(f"Win three small boards in a row.\n{SENDING_RULE}")
            self._say(now.board.where_to_play())

    def _ask_move(self, now: Snapshot) -> None:
        mark = now.board.turn
        if self._console.is_terminal and len(now.people) == 2 and now.seats[mark].given_name:
            self._say(f"{now.status}.")
        while True:
            try:
                move = self._style.read_move(now.board, self._ask, self._say)
                self._session.play(mark, move, now.revision)
            except IllegalMoveError as error:
                self._say(wrap(str(error)) if self._console.is_terminal else str(error))
                continue
            if (after := self._session.snapshot()).revision != now.revision:
                return
            self._say(advice_text(after))  # the move was held back, with a warning

    def _finish(self, now: Snapshot) -> None:
        self._say(self._style.closing_line(now.winner))
        if not (self._console.is_terminal and now.people):
            raise Quit
        if now.winner and now.seats[now.winner].given_name:
            self._say(now.status)
        marks = sorted(Mark, key=lambda mark: (mark not in now.people, now.seats[mark].number))
        wins = [f"{now.name(mark)} {now.seats[mark].wins}" for mark in marks]
        self._say(f"Score: {', '.join(wins)}, draws {now.draws}")
        prompt = "Play again? [y/n/review] "
        while (answer := self._ask(prompt, default="y").lower()) not in ("y", "yes"):
            if answer in ("n", "no"):
                raise Quit
            self._say("Press Enter to play again, or type n to stop, or review to look back.")
        self._session.rematch()
        self._retried = None
        self._own_files.clear()  # they hold the last game
        self._say(f"Sides are swapped: {_sides(self._session.snapshot())}")

    def _take_leave(self, cause: str, status: int) -> int:
        """Say how to resume an unfinished game. Leaving a finished one is no failure."""
        if self._session.close():
            cause = f"The game is saved. To go on with it: {command_name()} --resume"
        if self._session.snapshot().is_finished:
            return 0
        if cause:
            self._say(cause)
        return status

    def _ask(self, prompt: str, *, default: str = "") -> str:
        """The first line that is neither empty nor a command."""
        while True:
            answer = self._console.ask(prompt) or default
            try:
                if answer and not self._obey(answer):
                    return answer
            except NoughtsError as error:
                self._say(str(error))

    def _obey(self, line: str) -> bool:
        """Carry out a command, or return False if the line is not one."""
        session, now = self._session, self._session.snapshot()
        word, *rest = line.split(maxsplit=1)
        match word.lower(), rest:
            case "help" | "?", _:
                is_ultimate = isinstance(now.board, UltimateBoard)
                self._say(ULTIMATE_RULES if is_ultimate else RULES.format(k=now.board.k))
                self._say(HELP)
                if self._console.is_terminal:
                    self._say(TERMINAL_HELP)
            case command, [] if command in QUIT_WORDS:
                raise Quit
            case "hint", []:
                session.adviser.give_hint()
                self._runner.run_all()
                self._say(advice_text(session.snapshot()))
            case "step", []:
                session.adviser.step_line(1)
                self._say(step_text(session.snapshot()))
            case "warn", []:
                session.adviser.warns = not session.adviser.warns
                will = "will" if session.adviser.warns else "will not"
                self._say(f"I {will} warn you before a move that loses at once.")
            case "review", []:
                self._review()
            case "next", [] if self._retried:
                self._step_through()
            case "undo" | "redo" as way, []:
                (session.undo if way == "undo" else session.redo)()
                if session.snapshot().revision != now.revision:
                    raise _Rewound
                self._say(f"There is nothing to {way}.")
            case "save", []:
                self._say("Give the file a name too, such as: save game.json")
            case "save", [name]:
                self._save(name)
            case _:
                return False
        return True

    def _review(self) -> None:
        session = self._session
        with progress("Reviewing", len(session.game.moves)) as advance:
            session.review(jump=False, progress=advance)
            self._runner.run_all()
        advice = session.snapshot().advice
        self._retried = None
        if not advice.review:
            self._say(wrap(advice.words))
        elif advice.review.moments and self._console.is_terminal:
            self._step_through()
        else:
            self._say(review_text(session.game, advice.review))

    def _step_through(self) -> None:
        self._retried = step_through(self._console, self._session)
        self._own_files.clear()  # they may hold another branch
        raise _Rewound

    def _save(self, name: str) -> None:
        if len(name) > 2 and name[0] == name[-1] and name[0] in "'\"":
            name = name[1:-1]
        path = os.path.abspath(os.path.expanduser(name)) if "\0" not in name else name
        if os.path.isfile(path) and path not in self._own_files:
            answer = self._console.ask(f"{printable(name)} exists. Replace it? [y/N] ").lower()
            if answer not in ("y", "yes"):
                self._say("Not saved.")
                self._obey(answer or "no")  # it may have been quit or undo instead
                return
        self._session.game.save(path)
        self._own_files.add(path)
        self._say(f"Saved to {printable(name)}.")


def _sides(now: Snapshot) -> str:
    if len(now.people) == 1:
        return f"you are {now.people[0]}."
    return f"{now.name(Mark.X)} is X and {now.name(Mark.O)} is O."
