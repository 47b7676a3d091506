"""The game flow: turns, undo, branching, rematches, the score, saving and late answers."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from noughts.coach import Mistake
from noughts.game import HUMAN, Player, TicTacToe, record_of, replayed
from noughts.game.autosave import Autosave
from noughts.game.savefile import Record
from noughts.players.computer import think
from noughts.players.forfeit import ForfeitError
from noughts.players.specs import (
    BUILT_IN,
    Settings,
    check_variant,
    is_person,
    saved_name,
    saved_spec,
)
from noughts.rules import Board, Mark, Move, NoughtsError
from noughts.session.adviser import Adviser
from noughts.session.reviewer import Reviewer
from noughts.session.runner import Errand, Job, Runner
from noughts.session.seating import Seating
from noughts.session.snapshot import Phase, Scoresheet, Seat, Snapshot

# Seconds before a computer's move appears, so that the eye can follow.
REPLY_PACE, WATCHING_PACE = 0.35, 0.7


class _Forfeit(NamedTuple):
    """Who has lost without a line on the board. A person who resigns has no `fault`."""

    mark: Mark
    fault: str = ""


class _Trunk(NamedTuple):
    """The reviewed game, as it was left for a branch."""

    game: TicTacToe
    file: Autosave
    is_finished: bool
    forfeit: _Forfeit | None


class Session:
    """Takes intents, and calls `on_change` whenever there is a new snapshot to draw.

    A game that has had its result is never changed again. It can be stepped through, and a
    different move from an earlier position begins a new game, with a file of its own.

    >>> from noughts.session import InlineRunner
    >>> session = Session(runner := InlineRunner(), saves=False)
    >>> session.open(TicTacToe(), {Mark.O: "hard"})
    >>> session.play(Mark.X, (0, 0), session.snapshot().revision)
    >>> runner.run_newest()
    >>> print(session.snapshot().board, session.snapshot().status)
    X../.O./... Your turn, X
    """

    def __init__(
        self,
        runner: Runner,
        settings: Settings | None = None,
        *,
        seed: int | None = None,
        saves: bool = True,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        settings = settings or Settings()
        self.game = TicTacToe()
        self.adviser = Adviser(runner, settings.seconds, on_change)
        self._runner, self._saves, self._on_change = runner, saves, on_change
        self._seating = Seating(settings, seed)
        self._thinking = Errand(runner)
        self._reviewer = Reviewer(runner, self.adviser)
        self._trunk: _Trunk | None = None
        self._file = Autosave()
        self.revision = 0
        self._counted: set[tuple[Move, ...]] = set()  # the endings of this game and its branches
        self.is_finished = self._is_stepping = self._is_closed = False
        self._forfeit: _Forfeit | None = None
        self._trouble = self._warning = ""

    @property
    def seats(self) -> Mapping[Mark, Seat]:
        """Who has each mark. This, `revision` and `is_finished` cost less than a snapshot."""
        return self._seating.seats

    def snapshot(self) -> Snapshot:
        """The session as it is now."""
        game, phase = self.game, self._phase()
        forfeit = self._forfeit if phase == "decided" else None
        return Snapshot(
            revision=self.revision,
            phase=phase,
            board=game.board,
            start=game.start,
            moves=game.moves,
            later=game.undone,
            seats=dict(self._seating.seats),
            draws=self._seating.draws,
            seconds=self._seating.settings.seconds,
            can_undo=self._moves_to_undo() > 0,
            is_finished=self.is_finished,
            conceded=forfeit.mark if forfeit else None,
            fault=forfeit.fault if forfeit else "",
            trouble=self._trouble,
            warning=self._warning,
            advice=self.adviser.advice()._replace(
                review=self._reviewer.found,
                moment=self._reviewer.moment,
                marked=self._reviewer.marked(game.moves + game.undone),
            ),
        )

    def open(
        self, game: TicTacToe, specs: Mapping[Mark, str] | None = None, *, file: Path | None = None
    ) -> None:
        """Take up a game, which goes on in the automatic save `file` if it came from one.

        Its own players sit again wherever `specs` does not say who does. The game that is
        already open may be given too, after a program has changed it.
        """
        chosen = {mark: spec for mark, spec in (specs or {}).items() if spec != HUMAN}
        for spec in chosen.values():
            check_variant(spec, game.board)
        self._stop_thinking()
        is_changed = self.is_finished and game.moves + game.undone not in self._counted
        if is_other := game is not self.game or is_changed:
            self._reviewer.forget()
            self._file, self._forfeit = Autosave(file, record_of(game)), None
            self.is_finished = game.board.is_over()
            self._counted = {game.moves} if self.is_finished else set()
        for mark, spec in (specs or {}).items():
            if spec != HUMAN or game.players.get(mark, HUMAN) in BUILT_IN:  # a name is kept
                game.players[mark] = saved_name(spec)
        seated = {mark: saved_spec(game.players.get(mark, HUMAN)) for mark in Mark} | chosen
        if seated != self._seating.specs() or game.board.emptied() != self.game.board.emptied():
            self._seating.start_over(seated)
            if game.board.is_over():
                self._seating.count(game.winner())
        self.game = game
        if not is_other:
            self._settle()
        self._go_on()

    def record(self) -> Record:
        """The game as it is to be kept. Looking back through it takes no move away."""
        record = record_of(self.game)
        is_whole = self.is_finished or self._is_stepping
        return (
            record._replace(moves=record.moves + record.undone, undone=()) if is_whole else record
        )

    def scoresheet(self) -> Scoresheet:
        """What a saved game leaves out."""
        seats = self._seating.seats
        conceded = self._forfeit.mark if self._forfeit else None
        seconds = self._seating.settings.seconds
        return Scoresheet((seats[Mark.X], seats[Mark.O]), self._seating.draws, conceded, seconds)

    def restore(self, game: TicTacToe, scoresheet: Scoresheet, *, waiting: bool = False) -> None:
        """Go on from a `record` and a `scoresheet`. If `waiting`, a computer waits to be told."""
        if scoresheet.seconds is not None:
            self._seating.settings = self._seating.settings._replace(seconds=scoresheet.seconds)
        self.open(game)
        self._seating.seats = dict(zip(Mark, scoresheet.seats, strict=True))
        self._seating.draws = scoresheet.draws
        self._seating.close()
        if scoresheet.conceded:
            self._forfeit, self.is_finished = _Forfeit(scoresheet.conceded), True
            self._counted = {game.moves}
        self._go_on(waiting=waiting)

    def new_game(self, board: Board | None = None) -> None:
        """Start again with the same sides, by default on an empty board of the same size."""
        self.open(TicTacToe(board or self.game.board.emptied()), self._seating.specs())

    def set_up(self, game: TicTacToe) -> None:
        """Take up a position to study, with the same players. A computer waits to be told."""
        self.open(game, self._seating.specs())
        self._go_on(waiting=True)

    def rematch(self) -> None:
        """Start again from the same position, with sides swapped."""
        self._stop_thinking()
        self._seating.swap()
        self.new_game(None if self.game.start.is_over() else self.game.start)

    def seat(self, mark: Mark, spec: str) -> None:
        """Give a side to another player, in the middle of the game if need be."""
        specs = self._seating.specs()
        if spec == specs[mark]:
            return
        check_variant(spec, self.game.board)
        self._stop_thinking()
        if specs[mark] == HUMAN and is_person(spec):
            self._seating.rename(mark, spec)
        else:
            self._seating.start_over(specs | {mark: spec})
        if not self.is_finished:  # a finished game keeps the names of those who played it
            self.game.players[mark] = saved_name(spec)
            self._save()
        self._go_on(stepping=self._is_stepping)

    def think_for(self, seconds: float) -> None:
        """Give `hard` another time for each move. Hints keep theirs, and the score goes on."""
        self._stop_thinking()
        self._seating.settings = self._seating.settings._replace(seconds=seconds)
        self._seating.close()
        self._go_on(stepping=self._is_stepping)

    def resign(self, mark: Mark, fault: str = "") -> None:
        """End the game as a loss for one side, whoever's turn it is."""
        if self._phase() == "decided":
            return
        if self.game.undone:  # a game ends where it is given up
            self._branch()
        self._forfeit = _Forfeit(mark, fault)
        self._settle()
        self._go_on()

    def play(self, mark: Mark, move: Sequence[int], revision: int) -> None:
        """A person's move. From the wrong seat or an old snapshot, it changes nothing.

        A cell that cannot be played raises `IllegalMoveError`.
        """
        is_due = self._phase() == "asking" and mark is self.game.board.turn
        if not is_due or revision != self.revision:
            return
        self.game.board.play(move)  # an illegal move must not begin a branch
        if moment := self._reviewer.moment:
            if praise := self.adviser.judge(moment.retry, move):
                self._branch()
                self._put(move, words=praise)
        elif not self.adviser.holds_back(move):
            self._put(move)

    def undo(self) -> None:
        """Go back to a person's previous turn."""
        if count := self._moves_to_undo():
            self._wind(len(self.game.moves) - count)
            self._save()
            self._go_on(stepping=not self._seating.people())

    def redo(self) -> None:
        """Play an undone move again, with the computer's reply."""
        if self.game.redo():
            people = self._seating.people()
            if people and self.game.board.turn not in people:
                self.game.redo()
            self._settle()
            self._go_on(stepping=not people)

    def go_to(self, number: int) -> None:
        """Look at the position after so many moves. Nothing is saved, and computers wait."""
        self._wind(number)
        self._go_on(stepping=True)

    def play_on(self) -> None:
        """Let a computer that is waiting make its move."""
        self._go_on()

    def review(self, *, jump: bool, progress: Callable[[int], None] | None = None) -> None:
        """Have the coach look through the game, and with `jump` go to its first mistake."""
        game = self.game
        later = game.undone if self._is_stepping or self.is_finished else ()

        def arrive() -> None:
            self._trunk = None
            if jump:
                self.step_review(1)

        self._reviewer.start(replayed(game.moves + later, game.start), arrive, progress)

    def step_review(self, steps: int) -> None:
        """Go to the position before the next mistake (1) or the one before (-1).

        There a person may try another move, whoever made the mistake. A better one is played in a
        branch, and the next step comes back to the game that was reviewed.
        """
        if moment := self._reviewer.neighbour(steps):
            self._open_moment(moment)

    def look_at(self, number: int) -> None:
        """Go to the position after a move or, if the review has marked it, to the one before."""
        marked = self._reviewer.marked(self.game.moves + self.game.undone)
        if moment := next((each for each in marked if each.number == number), None):
            self._open_moment(moment)
        else:
            self.go_to(number)

    def _open_moment(self, moment: Mistake) -> None:
        trunk = self._trunk.game if self._trunk else self.game
        if moment not in self._reviewer.marked(trunk.moves + trunk.undone):
            self.review(jump=True)  # it was unfinished, and has gone another way since
            return
        if self._trunk:
            self.game, self._file, self.is_finished, self._forfeit = self._trunk
            self._trunk = None
        self.go_to(moment.number - 1)
        self._reviewer.show(moment)

    def try_again(self) -> None:
        """Clear the picture of the mistake that is shown, and ask for a better move."""
        if self._reviewer.moment:
            self.adviser.say(f"Where should {self.game.board.turn} have played?")

    def close(self) -> bool:
        """End all thinking, for good. Say whether there is a game to resume, as far as is known."""
        self._is_closed = True
        self._stop_thinking()
        self._seating.close()
        self.adviser.close()
        self._reviewer.leave()
        if not self._is_stepping:
            self._save()  # Ctrl-C may have come between a move and its save
        return self._file.is_current and not self.is_finished

    def _phase(self) -> Phase:
        game = self.game
        if game.board.is_over() or (self._forfeit and not game.undone):
            return "decided"
        if self._seating.seats[game.board.turn].is_person or self._reviewer.moment:
            return "asking"
        return "thinking" if self._thinking.is_busy() else "paused"

    def _moves_to_undo(self) -> int:
        """How many moves lead back to a person's previous turn; 0 if no person has had one."""
        people = self._seating.people()
        count = 1 if self.game.board.turn.other in people or not people else 2
        return count if count <= len(self.game.moves) else 0

    def _wind(self, number: int) -> None:
        while len(self.game.moves) > max(number, 0):
            self.game.undo()
        while len(self.game.moves) < number and self.game.redo():
            pass

    def _put(self, move: Sequence[int], *, words: str = "") -> None:
        if self.is_finished and self.game.undone[:1] == (tuple(move),):
            self.game.redo()
        else:
            if self.is_finished:
                self._branch()
            self.game.put_mark(*move)
        self._settle()
        self._go_on(words=words)

    def _branch(self) -> None:
        """Leave the game whole, and go on in a copy of it as far as it is shown."""
        twin = replayed(self.game.moves, self.game.start)
        twin.players = {mark: saved_name(spec) for mark, spec in self._seating.specs().items()}
        self._wind(len(self.game.moves + self.game.undone))
        self._trunk = self._trunk or _Trunk(self.game, self._file, self.is_finished, self._forfeit)
        self.game, self._file = twin, Autosave()
        self.is_finished, self._forfeit = False, None

    def _settle(self) -> None:
        """Save the game and, if it has just ended, count it."""
        self._save()
        game = self.game
        if not self.is_finished and (game.board.is_over() or self._forfeit):
            self.is_finished = True
            if game.moves not in self._counted:  # a branch can come back to an old ending
                self._counted.add(game.moves)
                self._seating.count(self._forfeit.mark.other if self._forfeit else game.winner())

    def _save(self) -> None:
        if self._saves and not self.is_finished:
            work = partial(self._file.save, record_of(self.game))
            self._runner.start(Job("save", work, self._take_save))

    def _take_save(self, error: NoughtsError | None) -> None:
        if (warning := str(error or "")) != self._warning:
            self._warning = warning
            self._on_change()

    def _go_on(self, *, stepping: bool = False, waiting: bool = False, words: str = "") -> None:
        """After any change: drop the old search, and start one if a computer is to move."""
        self._stop_thinking()
        self._reviewer.leave()
        self.revision += 1
        self._is_stepping, self._trouble = stepping and bool(self.game.undone), ""
        board = self.game.board
        if self._phase() == "paused" and not (waiting or self._is_stepping or self._is_closed):
            seats = self._seating.seats
            job = Job(
                "search" if seats[board.turn].spec == "hard" else "wait",
                partial(think, self._seating.player(board.turn), board),
                partial(self._take_move, board, words),
                pace=REPLY_PACE if self._seating.people() else WATCHING_PACE,
            )
            self._thinking.start(job)
        self.adviser.follow(board, words=words)

    def _take_move(
        self, asked: Board, words: str, answer: tuple[Move, Player] | NoughtsError
    ) -> None:
        """`words` were said of the move before, and are left up until they can have been read."""
        if asked != self.game.board:  # a program has changed the game behind our back
            self._go_on()
        elif isinstance(answer, ForfeitError):
            self.resign(asked.turn, str(answer))
        elif isinstance(answer, NoughtsError):  # the machine's trouble is nobody's loss
            self._trouble = str(answer)
            self._on_change()
        else:
            self._seating.keep(asked.turn, answer[1])
            self._put(
                answer[0], words=words if self._seating.people() == [asked.turn.other] else ""
            )

    def _stop_thinking(self) -> None:
        if self._thinking.drop():
            self._seating.close(only_programs=True)
