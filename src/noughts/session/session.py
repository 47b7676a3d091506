"""The game flow: turns, undo, branching, rematches, the score, saving and late answers."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from noughts import coach
from noughts.game import HUMAN, Player, Record, TicTacToe, replayed
from noughts.players.computer import think
from noughts.players.specs import (
    BUILT_IN,
    Settings,
    check_variant,
    is_person,
    saved_name,
    saved_spec,
)
from noughts.rules import Board, Mark, Move, NoughtsError
from noughts.session.adviser import Advice, Adviser
from noughts.session.open_game import Forfeit, GameState, OpenGame
from noughts.session.reviewer import Reviewer, ReviewRequest, ReviewState
from noughts.session.runner import (
    REPLY_DELAY_SECONDS,
    WATCHING_DELAY_SECONDS,
    Job,
    LatestJob,
    Runner,
)
from noughts.session.seating import Seat, Seating, SeatingState, pairing
from noughts.session.snapshot import Phase, Snapshot
from noughts.text import printable

if TYPE_CHECKING:
    from pathlib import Path

MAX_GAMES_SET_ASIDE = 6


class SessionState(NamedTuple):
    """All that is stored of a `Session`. Its attributes of the same names explain the fields."""

    game: GameState
    seating: SeatingState
    original: GameState | None = None
    advice: Advice = Advice()
    review: ReviewState = ReviewState()
    revision: int = 0
    hidden_moves: int = 0
    is_paused: bool = False  # a computer is to move, and waits to be told to
    praise: tuple[coach.Fact, ...] = ()
    trouble: str = ""
    set_aside: dict[str, GameState] = {}  # noqa: RUF012  (it is never changed)


class Session:
    """Takes requests, and calls `on_change` whenever there is a new snapshot.

    A game that has had its result is never changed again. Any game can be stepped through, and a
    different move from an earlier position begins a *retry*: a new game, with a file of its own,
    which is not scored. Each pairing of players and board keeps its score and its unfinished game.

    >>> from noughts.session import InlineRunner
    >>> session = Session(runner := InlineRunner(), saves=False)
    >>> session.open(TicTacToe(), {Mark.O: "hard"})
    >>> session.play(Mark.X, (0, 0), session.revision)
    >>> runner.run_newest()
    >>> print(session.snapshot().board, session.snapshot().phase)
    X../.O./... asking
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
        self.revision = 0  # goes up whenever the game or a seat changes
        self.revision_before_reply: int | None = None  # if only a computer has moved since then
        self.adviser = Adviser(runner, settings.seconds, on_change)
        self._runner, self._saves, self._on_change = runner, saves, on_change
        self._seating = Seating(settings, seed)
        self._thinking = LatestJob(runner)
        self._reviewer = Reviewer(runner, self.adviser, on_change, self._take_review)
        self._current = OpenGame(TicTacToe())
        self._original: OpenGame | None = None  # the game that the current one is a retry of
        self._set_aside: dict[str, OpenGame] = {}  # unfinished games by pairing, the latest last
        self._hidden_moves = 0  # how many later moves were only stepped back over, and not undone
        self._is_closed = False
        self._praise: tuple[coach.Fact, ...] = ()  # for a better move; it outlasts the reply
        self._trouble = ""  # why the computer has paused
        self._warning = ""  # why the game is not being saved

    @property
    def game(self) -> TicTacToe:
        """The game that is shown."""
        return self._current.game

    @property
    def game_id(self) -> str:
        """Tells the game that is shown from every other, its own retries included."""
        return self._current.id

    @property
    def is_finished(self) -> bool:
        """Whether the game has had its result, though an earlier position may be shown."""
        return self._current.is_finished

    @property
    def seats(self) -> Mapping[Mark, Seat]:
        """Who has each mark."""
        return self._seating.seats

    def snapshot(self) -> Snapshot:
        """The session as it is now."""
        game = self.game
        return Snapshot(
            revision=self.revision,
            phase=self._phase(),
            board=game.board,
            start=game.start,
            moves=game.moves,
            later=game.undone,
            seats=dict(self.seats),
            draws=self._seating.draws,
            seconds=self._seating.settings.seconds,
            guests=self._seating.guests,
            can_undo=self._moves_to_undo() > 0,
            is_finished=self.is_finished,
            is_retry=self._current.is_retry,
            can_go_back=bool(self._original) or self._is_looking_back(),
            final_forfeit=self._current.forfeit,
            trouble=self._trouble,
            warning=self._warning,
            advice=self.adviser.advice,
            review=self._reviewer.state,
        )

    def record(self) -> Record:
        """The game as it is to be saved. Looking back through it takes no move away."""
        return self._current.state().whole_record(self._hidden_moves)

    def state(self) -> SessionState:
        """The whole session, to be stored."""
        return SessionState(
            game=self._current.state(),
            seating=self._seating.state(),
            original=self._original.state() if self._original else None,
            advice=self.adviser.advice,
            review=self._reviewer.state,
            revision=self.revision,
            hidden_moves=self._hidden_moves,
            is_paused=self._phase() == "paused",
            praise=self._praise,
            trouble=self._trouble,
            set_aside={name: game.state() for name, game in self._set_aside.items()},
        )

    def restore(self, state: SessionState) -> None:
        """Go on from a stored session. Whatever was being thought about is started again."""
        self._stop_thinking()
        self._current = OpenGame.restored(state.game)
        self._original = OpenGame.restored(state.original) if state.original else None
        self._seating.restore(state.seating)
        self._set_aside = {name: OpenGame.restored(game) for name, game in state.set_aside.items()}
        self.revision, self._hidden_moves = state.revision, state.hidden_moves
        self._praise, self._trouble = state.praise, state.trouble
        self._reviewer.restore(self.game.start, state.review)
        if not state.is_paused:
            self._start_thinking()
        self.adviser.restore(self.game.board, state.advice)

    def close(self) -> bool:
        """End all thinking, for good. Say whether there is a game to resume, as far as is known."""
        self._is_closed = True
        self._stop_thinking()
        self._seating.close_players()
        self.adviser.close()
        self._reviewer.cancel()
        self._save()  # Ctrl-C may have come between a move and its save
        return self._current.autosave.is_current and not self.is_finished

    # Starting a game, and seating its players

    def open(
        self, game: TicTacToe, specs: Mapping[Mark, str] | None = None, *, file: Path | None = None
    ) -> None:
        """Take up a game, which goes on in the automatic save `file` if it came from one.

        Its own players sit again wherever `specs` does not say who does. The game that is
        already open may be given too, after a program has changed it.
        """
        has_other_ending = self._current.final_moves not in (None, game.moves + game.undone)
        is_same = game is self.game and not has_other_ending
        self._take_up(self._current if is_same else OpenGame(game, file), specs or {})

    def resume(self, state: GameState, *, file: Path | None = None) -> None:
        """Take up a stored game, with its own players."""
        if state.id == self.game_id:
            self._seek_last_move()
            self._after_change()
        else:
            self._take_up(OpenGame.restored(state, file), {})

    def switch_to(self, board: Board, specs: Mapping[Mark, str]) -> None:
        """Change the board or the players. If they left a game unfinished, it goes on."""
        if waiting := self._set_aside.get(pairing(board, specs)):
            is_swapped = waiting.game.players.get(Mark.X) != saved_name(specs[Mark.X])
            self._take_up(waiting, {m: specs[m.other if is_swapped else m] for m in Mark})
        else:
            self.open(TicTacToe(board), specs)

    def new_game(self, board: Board | None = None) -> None:
        """Start again with the same sides, by default on an empty board of the same size."""
        self.open(TicTacToe(board or self.game.board.emptied()), self._seating.specs())

    def set_up(self, game: TicTacToe) -> None:
        """Take up a position to study, with the same players. A computer waits to be told."""
        own_players = {mark: printable(spec) for mark, spec in game.players.items()}
        self._take_up(OpenGame(game), self._seating.specs(), may_score=False)
        if self.is_finished:  # those who sit here have not played it
            game.players = own_players
        self._after_change(is_paused=True)

    def rematch(self, board: Board | None = None) -> None:
        """Start again with sides swapped, by default from the same position."""
        self._stop_thinking()
        self._seating.swap()
        self.new_game(board or (None if self.game.start.is_over() else self.game.start))

    def seat(self, mark: Mark, spec: str) -> None:
        """Give a side to another player, in the middle of the game if need be."""
        specs, board = self._seating.specs(), self.game.board
        if spec == specs[mark]:
            return
        check_variant(spec, board)
        self._stop_thinking()
        if not (specs[mark] == HUMAN and is_person(spec)):  # a first name keeps the score
            self._seating.change_pairing(board, board, specs | {mark: spec})
        self.rename(mark, spec)

    def rename(self, mark: Mark, spec: str) -> None:
        """Give a person another name. They keep their score."""
        self._seating.rename(mark, spec)
        if not self.is_finished:  # a finished game keeps the names of those who played it
            self.game.players[mark] = saved_name(spec)
            self._save()
        self._after_change(is_paused=self._hidden_moves > 0)

    def think_for(self, seconds: float) -> None:
        """Give `hard` another time for each move. Hints keep theirs, and the score goes on."""
        self._stop_thinking()
        self._seating.set_seconds(seconds)
        self._after_change(is_paused=self._hidden_moves > 0)

    def _take_up(
        self, opened: OpenGame, specs: Mapping[Mark, str], *, may_score: bool = True
    ) -> None:
        """Show a game, and seat its players with their score. `specs` overrules the game's own.

        If it `may_score`, a finished game starts the score of a pairing that has none.
        """
        game, old_board, is_same = opened.game, self.game.board, opened is self._current
        chosen = {mark: spec for mark, spec in specs.items() if spec != HUMAN}
        for spec in chosen.values():
            check_variant(spec, game.board)
        self._stop_thinking()
        for mark, spec in specs.items():
            if spec != HUMAN or game.players.get(mark, HUMAN) in BUILT_IN:  # a name is kept
                game.players[mark] = saved_name(spec)
        seated = {mark: saved_spec(game.players.get(mark, HUMAN)) for mark in Mark} | chosen
        if not is_same:
            self._set_game_aside()
            self._set_aside.pop(pairing(game.board, seated), None)
            self._reviewer.forget()
            self._current, self._original = opened, None
        if seated != self._seating.specs() or game.board.emptied() != old_board.emptied():
            self._seating.change_pairing(old_board, game.board, seated)
            has_result = may_score and self.is_finished and not opened.is_retry
            if has_result and not self._seating.has_results():
                self._seating.add_result(opened.winner)
        self._hidden_moves = 0
        if is_same:
            self._save_and_score()
        self._after_change(clears_remark=not is_same)

    def _set_game_aside(self) -> None:
        """Keep the game that is being left, if it is under way, for when its pairing returns."""
        self._seek_last_move()
        left = self._original or self._current
        if left.game.moves and not left.is_finished:
            name = pairing(left.game.board, self._seating.specs())
            games = [*self._set_aside.items(), (name, left)]
            self._set_aside = dict(games[-MAX_GAMES_SET_ASIDE:])

    # Playing

    def play(self, mark: Mark, move: Sequence[int], revision: int) -> None:
        """Make a person's move. From the wrong seat or an old snapshot, it changes nothing.

        A person may move for a computer that is waiting to be told. A cell that cannot be played
        raises `IllegalMoveError`.
        """
        is_due = self._phase() in ("asking", "paused") and mark is self.game.board.turn
        if not is_due or revision != self.revision:
            return
        self.game.board.play(move)  # an illegal move must not begin a retry
        self._reviewer.cancel()
        if mistake := self._reviewer.state.mistake:
            if self.adviser.accepts(mistake.retry, move):
                self._begin_retry()
                self._put(move, praise=mistake.retry.response(move))
        elif not self.adviser.holds_back(move):
            self._put(move)

    def resign(self, mark: Mark, fault: str = "") -> None:
        """End the game as a loss for one side, whoever's turn it is."""
        if self._phase() == "decided":
            return
        if self._is_looking_back():
            self._begin_retry()
        elif self.game.undone:  # a game ends where it is given up
            self._current.forget_undone_moves()
        self._current.forfeit = Forfeit(mark, fault)
        self._save_and_score()
        self._after_change()

    def undo(self) -> None:
        """Go back to a person's previous turn."""
        if count := self._moves_to_undo():
            self._reviewer.cancel()
            self._current.seek(len(self.game.moves) - count)
            if self._hidden_moves:  # whoever is only looking back takes no move away
                self._hidden_moves += count
            self._save()
            self._after_change(is_paused=not self._seating.people())

    def redo(self) -> None:
        """Play an undone move again, with the computer's reply."""
        played = len(self.game.moves) + self._hidden_moves
        if self.game.redo():
            people = self._seating.people()
            if people and self.game.board.turn not in people:
                self.game.redo()
            self._hidden_moves = max(0, played - len(self.game.moves))
            self._save_and_score()
            self._after_change(is_paused=not people and bool(self.game.undone))

    def go_to(self, number: int) -> None:
        """Look at the position after so many moves. No move is undone, and computers wait."""
        played = len(self.game.moves) + self._hidden_moves
        self._current.seek(number)
        self._hidden_moves = max(0, played - len(self.game.moves))
        if len(self.game.moves) > played:  # undone moves have been played again
            self._save_and_score()
        self._after_change(is_paused=bool(self.game.undone))

    def back_to_game(self) -> None:
        """Go from a retry, a mistake or an earlier position to the game's last position."""
        self._seek_last_move()
        self.leave_review(len((self._original or self._current).game.moves))

    def play_on(self) -> None:
        """Let a computer that is waiting make its move, in the position that is shown."""
        self._after_change()

    # Reviewing

    def review(self, *, jump: bool, you: Mark | None = None) -> None:
        """Have the game reviewed, and with `jump` go to its first mistake. Yours come first.

        Meanwhile computers may move, and the game can be looked through.
        """
        self._reviewer.request(self.game.start, ReviewRequest(self.record().moves, jump, you))

    def step_review(self, direction: int) -> None:
        """Go to the position before the next mistake (1) or the one before (-1).

        There a person may try another move, whoever made the mistake. A better one is played in a
        retry, and the next step comes back to the game that was reviewed.
        """
        if mistake := self._reviewer.neighbour(direction):
            self._show_mistake(mistake)

    def look_at(self, number: int) -> None:
        """Go to the position after a move or, if the review has marked it, to the one before."""
        review = self._reviewer.state
        marked = [] if review.awaited else review.findings_in(self._current.all_moves)
        if mistake := next((each for each in marked if each.number == number), None):
            self._show_mistake(mistake)
        else:
            self.go_to(number)

    def try_again(self) -> None:
        """Clear the picture of the mistake that is shown, and ask for a better move."""
        if self._reviewer.state.mistake:
            self.adviser.say(coach.Fact("find-better", self.game.board.turn))

    def leave_review(self, number: int) -> None:
        """Go from a mistake or a retry back to the reviewed game, after `number` of its moves."""
        if self._original:  # a review that is being made is of the retry
            self._reviewer.cancel()
        self._current, self._original = self._original or self._current, None
        self._current.seek(number)
        self._hidden_moves = 0
        self._after_change(clears_remark=True)

    def _take_review(self, request: ReviewRequest) -> None:
        """A review is ready. It is of the current game, so there is none other to go back to."""
        self._original = None
        review = self._reviewer.state.review
        if review and not review.findings:
            self._praise = (review.no_mistake(len(request.moves)),)
            self.adviser.say(*self._praise)
            return
        self.adviser.say()
        if request.jump:
            self.step_review(1)

    def _show_mistake(self, mistake: coach.Mistake) -> None:
        reviewed = self._original or self._current
        if mistake not in self._reviewer.state.findings_in(reviewed.all_moves):
            # It was unfinished, and has gone another way since.
            self.review(jump=True, you=self._reviewer.state.you)
            return
        self._current, self._original = reviewed, None
        self.go_to(mistake.number - 1)
        self._reviewer.show(mistake)

    # What every change goes through

    def _phase(self) -> Phase:
        game = self.game
        if game.board.is_over() or (self._current.forfeit and not game.undone):
            return "decided"
        if self.seats[game.board.turn].is_person or self._reviewer.state.is_showing:
            return "asking"
        return "thinking" if self._thinking.is_busy() else "paused"

    def _moves_to_undo(self) -> int:
        """How many moves lead back to a person's previous turn; 0 if no person has had one."""
        people = self._seating.people()
        count = 1 if self.game.board.turn.other in people or not people else 2
        return count if count <= len(self.game.moves) else 0

    def _is_looking_back(self) -> bool:
        """Whether moves that count in the game come after the position that is shown."""
        return bool(self.game.undone) and (self.is_finished or self._hidden_moves > 0)

    def _seek_last_move(self) -> None:
        """Stop looking back."""
        self._current.seek(len(self.record().moves))
        self._hidden_moves = 0

    def _put(self, move: Sequence[int], *, praise: Sequence[coach.Fact] = ()) -> None:
        """Play a legal move: in a retry, if it would cost the game its later moves."""
        if self._is_looking_back() and self.game.undone[0] == tuple(move):
            self.game.redo()
            self._hidden_moves = max(0, self._hidden_moves - 1)
        else:
            if self._is_looking_back():
                self._begin_retry()
            self.game.put_mark(*move)
        self._save_and_score()
        self._after_change(praise=praise)

    def _begin_retry(self) -> None:
        """Leave the game whole, and go on in a copy of it as far as it is shown."""
        copy = replayed(self.game.moves, self.game.start)
        copy.players = {mark: saved_name(spec) for mark, spec in self._seating.specs().items()}
        self._seek_last_move()
        self._original = self._original or self._current
        self._current = OpenGame(copy, is_retry=True)

    def _save_and_score(self) -> None:
        """Save the game and, if it has just ended, mark it as finished and score it."""
        self._save()
        current = self._current
        if not current.is_finished and (self.game.board.is_over() or current.forfeit):
            current.final_moves = self.game.moves
            if not current.is_retry:
                self._seating.add_result(current.winner)

    def _save(self) -> None:
        if self._saves and not self.is_finished:
            work = partial(self._current.autosave.save, self.record())
            self._runner.start(Job("save", self.game.board, work, self._take_save))

    def _take_save(self, error: NoughtsError | None) -> None:
        if (warning := str(error or "")) != self._warning:
            self._warning = warning
            self._on_change()

    def _after_change(
        self,
        *,
        is_paused: bool = False,
        clears_remark: bool = False,
        praise: Sequence[coach.Fact] = (),
    ) -> None:
        """Drop the old search, start one if a computer is to move, and update the coach."""
        self._stop_thinking()
        clears_remark = clears_remark or self._reviewer.state.is_showing
        self._reviewer.hide()
        self.revision += 1
        self.revision_before_reply = None
        self._praise, self._trouble = tuple(praise), ""
        if not is_paused:
            self._start_thinking()
        self.adviser.follow(self.game.board)
        if praise or clears_remark:
            self.adviser.say(*praise)

    def _start_thinking(self) -> None:
        """Have the next move chosen, if it is a computer's turn."""
        if self._phase() == "paused" and not self._is_closed:
            board = self.game.board
            job = Job(
                "search" if self.seats[board.turn].spec == "hard" else "wait",
                board,
                partial(think, self._seating.player(board.turn), board),
                partial(self._take_move, board),
                delay_seconds=(
                    REPLY_DELAY_SECONDS if self._seating.people() else WATCHING_DELAY_SECONDS
                ),
            )
            self._thinking.start(job)

    def _take_move(self, asked: Board, answer: tuple[Move, Player] | NoughtsError) -> None:
        """Play the move that a computer has chosen, or deal with its failure to choose one."""
        from noughts.players.forfeit import ForfeitError  # the first prompt need not wait for it

        if asked != self.game.board:  # a program has changed the game behind our back
            self._after_change()
        elif isinstance(answer, ForfeitError):
            self.resign(asked.turn, str(answer))
        elif isinstance(answer, NoughtsError):  # the machine's trouble is nobody's loss
            self._trouble = str(answer)
            self._on_change()
        else:
            move, player = answer
            self._seating.replace_player(asked.turn, player)
            keeps_praise = self._praise and self._seating.people() == [asked.turn.other]
            before = self.revision
            self._put(move, praise=coach.in_the_past(self._praise) if keeps_praise else ())
            self.revision_before_reply = before

    def _stop_thinking(self) -> None:
        if self._thinking.cancel():
            self._seating.close_players(only_programs=True)
