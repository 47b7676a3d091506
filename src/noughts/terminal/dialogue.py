"""A session at the terminal: it prints each snapshot, and turns what is typed into requests."""

import contextlib

from noughts import coach
from noughts.presenter import words
from noughts.rules import IllegalMoveError, Mark, Move, NoughtsError
from noughts.session import InlineRunner, Session, Snapshot
from noughts.terminal.console import (
    INPUT_ENDED,
    INTERRUPTED,
    QUIT_WORDS,
    Console,
    Quit,
    command_name,
    wrap,
)
from noughts.terminal.help import help_text
from noughts.terminal.saving import Saver
from noughts.terminal.styles import Style
from noughts.text import printable


class _BoardChanged(Exception):  # noqa: N818  (a signal, not an error)
    """Undo, redo or a review has changed the board, so the question being asked is void."""


class Dialogue:
    """One game, then as many rematches as are wanted."""

    def __init__(
        self, console: Console, session: Session, runner: InlineRunner, style: Style
    ) -> None:
        self._console, self._session, self._runner, self._style = console, session, runner, style
        self._say = console.say
        self._saver = Saver(console, session)
        self._has_warned = self._has_told_rule = False
        self._retried: Move | None = None  # the better move, in a game that branches off a review
        self._moves_at_review = 0  # how many were on the board when the review was asked for

    def run(self) -> int:
        """Play, and return the exit status."""
        try:
            self._say(self._opening_line(self._session.snapshot()))
            while True:
                with contextlib.suppress(_BoardChanged):
                    self._take_turn(self._session.snapshot())
        except Quit:
            return self._say_goodbye("", 0)
        except EOFError:
            return self._say_goodbye("The input ended before the game did.", INPUT_ENDED)
        except KeyboardInterrupt:
            self._say()
            self._say_goodbye("Interrupted.", INTERRUPTED)
            return INTERRUPTED
        finally:
            self._session.close()

    def _opening_line(self, now: Snapshot) -> str:
        if len(now.people) == 1:
            you, rival = now.people[0], now.people[0].other
            name = printable(words.score_name(now, rival), 30)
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
        if now.forfeit:
            self._say(f"{words.status(now)}: {now.forfeit.fault}")
        else:
            self._say(self._style.draw(now.board, now.last))
            self._say_where_to_play(now)
        if self._retried and now.advice.remark and now.phase != "thinking":
            self._say_praise(now, self._retried)  # last, where no board can push it out of sight
        if now.phase == "decided":
            self._finish(now)
        elif now.phase == "asking":
            self._ask_move(now)
        else:
            self._runner.run_newest()
            after = self._session.snapshot()
            if after.trouble:
                raise NoughtsError(after.trouble)
            if not after.forfeit:
                self._say(f"{mark} ({words.score_name(now, mark)}) plays {after.last}.")

    def _say_where_to_play(self, now: Snapshot) -> None:
        """The rule comes once, just above the first prompt, where no board pushes it from sight."""
        if now.phase == "asking" and (where := now.board.where_to_play()):
            if not (self._has_told_rule or self._retried):
                self._has_told_rule = True
                explainer = coach.explainer_for(now.board)
                for rule in (explainer.goal, *explainer.rules_to_learn):
                    self._say(coach.Reader().words(now.board, [rule]))
            self._say(where)

    def _ask_move(self, now: Snapshot) -> None:
        mark = now.board.turn
        if self._console.is_terminal and len(now.people) == 2 and now.seats[mark].given_name:
            self._say(f"{words.status(now)}.")
        while True:
            try:
                move = self._style.read_move(now.board, self._ask, self._say)
                self._session.play(mark, move, now.revision)
            except IllegalMoveError as error:
                self._say(wrap(str(error)) if self._console.is_terminal else str(error))
                continue
            if self._session.revision != now.revision:
                return
            self._say_advice()  # the move was held back, with a warning

    def _finish(self, now: Snapshot) -> None:
        self._say(self._style.closing_line(now.winner))
        if not (self._console.is_terminal and now.people):
            raise Quit
        if now.winner and now.seats[now.winner].given_name:
            self._say(words.status(now))
        marks = sorted(Mark, key=lambda mark: (mark not in now.people, now.seats[mark].number))
        wins = [f"{words.score_name(now, mark)} {now.seats[mark].wins}" for mark in marks]
        self._say(f"Score: {', '.join(wins)}, draws {now.draws}")
        prompt = "Play again? [y/n/review] "
        while (answer := self._ask(prompt, default="y").lower()) not in ("y", "yes"):
            if answer in ("n", "no"):
                raise Quit
            self._say("Press Enter to play again, or type n to stop, or review to look back.")
        self._session.rematch()
        self._retried = None
        self._say(f"Sides are swapped: {_sides(self._session.snapshot())}")

    def _say_goodbye(self, cause: str, status: int) -> int:
        """Say how to resume an unfinished game. Leaving a finished one is no failure."""
        if self._session.close():
            cause = f"The game is saved. To go on with it: {command_name()} --resume"
        if self._session.is_finished:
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
                is_terminal, is_retry = self._console.is_terminal, bool(self._retried)
                self._say(help_text(now.board, is_terminal=is_terminal, is_retry=is_retry))
            case command, [] if command in QUIT_WORDS:
                raise Quit
            case "hint", []:
                session.adviser.give_hint()
                self._runner.run_all()
                self._say_advice()
            case "step", []:
                self._step_line()
            case "warn", []:
                session.adviser.give_warnings(not now.advice.warns)
                will = "will not" if now.advice.warns else "will"
                self._say(f"I {will} warn you before a move that loses at once.")
            case "review", []:
                self._review()
            case "next" | "back" as way, [] if self._retried:
                self._step_through(1 if way == "next" else -1)
            case "done", [] if self._retried:
                self._leave_review()
            case "undo" | "redo" as way, []:
                (session.undo if way == "undo" else session.redo)()
                if session.revision != now.revision:
                    raise _BoardChanged
                self._say(f"There is nothing to {way}.")
            case "save", _:
                if refusal := self._saver.save(*rest):
                    self._obey(refusal)  # it may have been quit or undo, instead of no
            case _:
                return False
        return True

    # These load the coach, which the first prompt should not wait for.

    def _say_advice(self) -> None:
        from noughts.terminal.advice import advice_text

        self._say(advice_text(self._session.snapshot()))

    def _say_praise(self, now: Snapshot, move: Move) -> None:
        from noughts.coach.places import cell_name

        praise = words.advice_words(now, coach.Reader())
        self._say(wrap(f"You tried {cell_name(now.board, move)}. {praise}"))
        self._say("The game goes on from that move. Type next to go back to the review.")

    def _step_line(self) -> None:
        from noughts.terminal.advice import step_text

        self._session.adviser.step_line(1)
        self._say(step_text(self._session.snapshot()))

    def _review(self) -> None:
        from noughts.terminal.coaching import review_text
        from noughts.terminal.progress import progress
        from noughts.terminal.reviewing import show_graph

        session = self._session
        with progress("Reviewing", len(session.game.moves)) as advance:
            session.review(jump=False)
            while self._runner.waiting:
                self._runner.run_newest()
                if share := session.snapshot().review.progress:
                    advance(int(share * len(session.game.moves)))
        now = session.snapshot()
        self._retried, self._moves_at_review = None, len(now.moves)
        if not now.review.review:
            self._say(wrap(now.advice.trouble))
        elif now.review.findings and self._console.is_terminal:
            if now.review.review.unproven:
                show_graph(self._console, now.review.review)
            self._step_through(1)
        else:
            self._say(review_text(session.game, now.review.review))

    def _step_through(self, direction: int) -> None:
        from noughts.terminal.reviewing import step_through

        self._retried = step_through(self._console, self._session, self._saver, direction)
        if not self._retried:
            self._leave_review()
        raise _BoardChanged

    def _leave_review(self) -> None:
        from noughts.terminal.reviewing import leave_review

        self._retried = None
        leave_review(self._console, self._session, self._moves_at_review)
        raise _BoardChanged


def _sides(now: Snapshot) -> str:
    """Who has which mark."""
    if len(now.people) == 1:
        return f"you are {now.people[0]}."
    return f"{words.score_name(now, Mark.X)} is X and {words.score_name(now, Mark.O)} is O."
