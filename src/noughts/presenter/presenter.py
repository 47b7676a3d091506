"""The presenter of one viewer: it gives the view, and takes moves and actions back."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from noughts.coach import Reader
from noughts.game import Record, TicTacToe, pasted_game
from noughts.presenter import (
    boards,
    coaching,
    friends,
    layout,
    learning,
    lessons,
    my_games,
    scores,
    words,
)
from noughts.presenter.actions import Actions, actions_for
from noughts.presenter.coaching import Pointer
from noughts.presenter.handlers import Handlers, handlers_for, open_kept_game
from noughts.presenter.position_links import fragment_for
from noughts.presenter.view import GameView, ListView, View
from noughts.presenter.viewer import Viewer
from noughts.rules import IllegalMoveError, InvalidOptionError, Mark, Move
from noughts.rules.errors import UnclearSizeError
from noughts.rules.notation import move_string
from noughts.session import Snapshot
from noughts.session.adviser import next_step
from noughts.session.archive import Archive, KeptGame
from noughts.session.lesson import Lesson
from noughts.session.sitting import Sitting
from noughts.text import brief

# These act on a position, so they count only when they come from a view that shows it.
_NEEDS_CURRENT_REVISION = {
    *("undo", "redo", "step-back", "step-forward", "play-on", "next-puzzle"),
    *("rematch", "swap-sides", "accept", "decline", "resign", "play-anyway"),
}


class _Moment(NamedTuple):
    """What a viewer was looking at. A notice or a pointer lapses when this has moved on."""

    revision: str
    remark: str


class Presenter:
    """`key` says who the viewer is, `present` who is looking on, and `archive` what they played.

    >>> from noughts.session import InlineRunner
    >>> sitting = Sitting(InlineRunner(), saves=False)
    >>> sitting.session.open(TicTacToe())
    >>> presenter = Presenter(sitting)
    >>> presenter.play((1, 1))
    >>> view = presenter.view()
    >>> view.board.rows, view.status, view.actions["undo"].is_enabled
    (['---', '-X-', '---'], 'O to move', True)
    >>> presenter.press("undo"), presenter.press("undo")
    (True, False)
    """

    def __init__(
        self,
        sitting: Sitting,
        key: str = "",
        present: Collection[str] = (),
        *,
        archive: Archive | None = None,
    ) -> None:
        self._viewer, self._sitting, self._present = Viewer(sitting, key, archive), sitting, present
        self._notice: tuple[str, _Moment] | None = None
        self._pointer: tuple[Pointer, _Moment] | None = None
        self._offer: KeptGame | None = None

    # What the viewer sees

    def view(self, *, all_previews: bool = True) -> View:
        """Everything that a front end paints. One that calls `point_at` needs only one preview."""
        now = self._viewer.active.snapshot()
        can_move, you = self._viewer.can_move(now), self._viewer.own_side(now)
        is_hint_for_other = now.advice.hint and now.board.turn is not you
        reader = Reader(you, needs_coordinates=False)
        coach = coaching.coach_view(
            now,
            reader._replace(you=None) if is_hint_for_other else reader,
            can_move=can_move,
            pointer=self._live_pointer(),
            notice=self._live_notice() or self._offer_words(),
            all_previews=all_previews,
        )
        if not coach.words and (advice := learning.spare_words(self._viewer, now)):
            coach = replace(coach, words=advice, spoken=advice, is_guidance=False)
        actions = self._actions(now)
        places, listing = layout.layout_for(self._viewer, now, actions), self._listing()
        plays_both_sides = self._viewer.plays_both_sides(now)
        status = words.status(now, you, plays_both_sides=plays_both_sides, is_brief=True)
        view = View(
            revision=self.revision,
            mode=self._viewer.mode,
            status=words.LIST_TITLES[listing.kind] if listing else status,
            status_mark=None if listing else self._status_mark(now),
            is_over=now.phase == "decided",
            announcement="" if listing else boards.announcement(now),
            friends_note=self._friends_note(now, you),
            board=boards.board_view(
                now.board,
                legal=now.legal_moves if can_move else (),
                last=now.last,
                winner=now.winner,
                notes=coaching.cell_notes(coach),
            ),
            coach=coach,
            game=None if now.practice else self._game_view(now, reader),
            practice=scores.practice_view(now.practice) if now.practice else None,
            actions=actions,
            is_watching=self._viewer.mode == "friends" and not you,
            next_step=layout.next_step(now, actions, places),
            layout=places,
            listing=listing,
            alert=self._alert(now, you),
        )
        if isinstance(lesson := self._viewer.active, Lesson):
            return lessons.lesson_view(view, lesson.state(), self._live_notice())
        return view

    @property
    def revision(self) -> str:
        """Names the position that the viewer sees."""
        return self._sitting.revision(self._viewer.key)

    def position_link(self) -> str:
        """What follows "#" in a link to the position that is shown, for the action "copy-link"."""
        return fragment_for(self._viewer.active.snapshot().board)

    def link_to(self, game_id: str) -> str:
        """The friends' table where "open-game" must take the viewer, if that game goes on at one.

        The game on offer has the id "", which is the value of the action "continue".
        """
        archive = self._viewer.archive
        kept = (archive and archive.find(game_id)) if game_id else self._offer
        return kept.link if kept and not kept.game.is_finished else ""

    def record(self) -> Record:
        """The whole game, for the action "save"."""
        return self._viewer.session.record()

    def position_text(self) -> str:
        """The position that is shown, for the action "copy-position"."""
        return str(self._viewer.active.snapshot().board)

    def moves_text(self) -> str:
        """The moves to the position that is shown, for the action "copy-moves"."""
        return move_string(self._viewer.session.game.moves)

    # What the viewer does

    def play(self, cell: Sequence[int], *, revision: str | None = None) -> None:
        """Make a move, if it is the viewer's to make and `revision` is not an old one.

        A cell that cannot be played raises `IllegalMoveError`.
        """
        now = self._viewer.active.snapshot()
        if not self._viewer.can_move(now) or revision not in (None, self.revision):
            return
        if refusal := boards.refusal_words(now.board, cell, self._viewer.own_side(now)):
            raise IllegalMoveError(refusal)
        self._offer = self._notice = None
        if tuple(cell) == now.advice.warned_move:  # only "play-anyway" plays it, not a double tap
            return
        if tuple(cell) == now.advice.held_back:  # its warning has gone, and must be given again
            self._viewer.session.adviser.take_back()
        self._viewer.active.play(now.board.turn, cell, now.revision)

    def press(self, name: str, value: str = "", *, revision: str | None = None) -> bool:
        """Do an action, and say whether it was allowed. A bad `value` raises a `NoughtsError`.

        Some actions need a file, a clipboard or a link. The front end does those if this allows it.
        """
        now = self._viewer.active.snapshot()
        action = self._actions(now).get(name)
        if not action or not action.is_enabled or self._is_late(name, revision):
            return False
        if action.options and value not in (option.value for option in action.options):
            raise InvalidOptionError(f"{brief(value)} is not one of the choices.")
        if not (action.options and value == action.chosen):
            self._notice = None
            self._handlers(now, value).get(name, lambda: None)()
            if name != "continue" or not self.link_to(""):
                self._offer = None
        return True

    def point_at(self, cell: Move | None) -> None:
        """Have the view show a cell's preview. A far-off page picks from `previews` instead."""
        self._pointer = (Pointer(cell), self._moment()) if cell else None
        if cell and coaching.pointed_report(self._viewer.active.snapshot(), cell):
            self._notice = None

    def say(self, notice: str) -> None:
        """Show some words in the coach's place, until the game or the coach has moved on."""
        self._notice = notice, self._moment()

    def open_game(self, game: TicTacToe) -> None:
        """Take up a game with its own players."""
        self._sitting.show(self._viewer.key, None)
        self._sitting.session.open(game)

    def offer_to_continue(self, kept: KeptGame | None) -> None:
        """Offer an unfinished game, until the viewer does anything else."""
        self._offer = kept

    # The parts of the view that depend on the viewer

    def _status_mark(self, now: Snapshot) -> Mark | None:
        if now.practice:
            return now.start.turn
        return now.winner if now.phase == "decided" else now.board.turn

    def _game_view(self, now: Snapshot, reader: Reader) -> GameView:
        if pair := self._sitting.friends:
            is_studying = self._viewer.mode == "study"
            seats = friends.friends_seats(
                now, pair, reader.you, self._present, is_studying=is_studying
            )
        else:
            seats = [
                scores.seat_view(now, mark, name="you" if mark is reader.you else "")
                for mark in Mark
            ]
        return scores.game_view(now, reader, seats)

    def _listing(self) -> ListView | None:
        screen, archive = self._sitting.screen, self._viewer.archive
        if not screen or self._viewer.mode != "list":
            return None
        if screen.kind == "games" and archive:
            return my_games.games_view(archive, screen.start)
        return learning.path_view(self._viewer)

    def _alert(self, now: Snapshot, you: Mark | None) -> str:
        pair = self._sitting.friends
        return (
            friends.alert(now, pair, you) if pair and you and self._viewer.mode == "friends" else ""
        )

    def _friends_note(self, now: Snapshot, you: Mark | None) -> str:
        if not (pair := self._sitting.friends):
            return ""
        is_studying = self._viewer.mode == "study"
        game = self._sitting.session.snapshot() if is_studying else now
        note = friends.friends_note(game, pair, you, self._present, is_studying=is_studying)
        return (
            f"{friends.BOTH_SIDES} {note}".strip() if self._viewer.plays_both_sides(now) else note
        )

    def _moment(self) -> _Moment:
        return _Moment(self.revision, words.advice_words(self._viewer.active.snapshot(), Reader()))

    def _live_notice(self) -> str:
        if not self._notice:
            return ""
        notice, moment = self._notice
        return notice if moment == self._moment() else ""

    def _live_pointer(self) -> Pointer | None:
        """The pointer, unless the coach has said something since: news comes first."""
        if not self._pointer:
            return None
        (pointer, then), now = self._pointer, self._moment()
        if now.remark and now.remark != then.remark:
            return None
        return pointer if now.revision == then.revision else Pointer(pointer.cell)

    def _offer_words(self) -> str:
        is_shown = self._viewer.mode == "own"
        return my_games.offer_words(self._offer) if self._offer and is_shown else ""

    # The actions that depend on a notice, the pointer or the offer

    def _actions(self, now: Snapshot) -> Actions:
        line_length, has_offer = self._line_length(now), bool(self._offer)
        return actions_for(self._viewer, now, line_length=line_length, has_offer=has_offer)

    def _is_late(self, name: str, revision: str | None) -> bool:
        """Whether an action came from an old view. An undo may cross the computer's reply."""
        if name == "undo" and revision == self._sitting.revision_before_reply(self._viewer.key):
            return False
        return name in _NEEDS_CURRENT_REVISION and revision not in (None, self.revision)

    def _handlers(self, now: Snapshot, value: str) -> Handlers:
        return handlers_for(self._viewer, now, value) | {
            "line-back": lambda: self._step_line(now, -1),
            "line-on": lambda: self._step_line(now, 1),
            "paste": lambda: self._paste(value),
            "continue": self._continue,
        }

    def _line_length(self, now: Snapshot) -> int:
        pointer = self._live_pointer()
        report = (pointer and coaching.pointed_report(now, pointer.cell)) or now.advice.pictured
        if report and len(report.line) > coaching.shown_at_first(now, report):
            return len(report.line)
        return 0  # all that there is to see is drawn already

    def _step_line(self, now: Snapshot, direction: int) -> None:
        """Step along the line of the cell that is pointed at, or else along the coach's."""
        pointer = self._live_pointer()
        if pointer and (report := coaching.pointed_report(now, pointer.cell)):
            shown = pointer.steps or coaching.shown_at_first(now, report)
            steps = next_step(shown, len(report.line), direction)
            self._pointer = Pointer(pointer.cell, steps), self._moment()
        elif isinstance(active := self._viewer.active, Lesson):
            active.step_line(direction)
        elif report := now.advice.pictured:
            active.adviser.step_line(direction, shown_at_first=coaching.shown_at_first(now, report))

    def _paste(self, text: str) -> None:
        """Set up a position or a game, and tell of anything that had to be assumed."""
        session, notes = self._viewer.session, list[str]()
        try:
            session.set_up(pasted_game(text, session.game.board, warn=notes.append))
        except UnclearSizeError as error:
            raise InvalidOptionError(f"That could be {error.boards}. Paste just one.") from None
        self.say(" ".join(notes))

    def _continue(self) -> None:
        if self._offer:
            open_kept_game(self._viewer, self._offer.game.id)
