"""One open page: what it may do, and passing its intents on."""

import asyncio
import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

from noughts.game import pasted_game, savefile
from noughts.rules import Mark, empty_board
from noughts.session import Practice, Session
from noughts.web import messages
from noughts.web.runner import AsyncRunner
from noughts.web.tables import Lobby

Actions = dict[str, Callable[[], object]]


class Visitor:
    """Sits at one table. Practice, or the study of a friends' game, is an *aside* of its own."""

    def __init__(self, lobby: Lobby, key: str, link: str | None) -> None:
        self.key = key
        self.aside: Session | Practice | None = None
        self.extras: dict[str, Any] = {}  # what goes with the next view only
        self.has_news = asyncio.Event()
        self._lobby, self._aside_epoch = lobby, ""
        self.table = lobby.enter(self, link)

    @property
    def sitting(self) -> Session | Practice:
        """What the page shows."""
        return self.aside or self.table.session

    @property
    def revision(self) -> str:
        """Names the position that is shown, among all that ever were."""
        epoch = self._aside_epoch if self.aside else self.table.epoch
        return f"{epoch}.{self.sitting.revision}"

    def marks(self) -> list[Mark]:
        """The sides that this page may play."""
        if self.aside or not (friends := self.table.friends):
            return list(Mark)
        return [mark for mark in Mark if friends.key_of(mark) == self.key]

    def refresh(self, notice: str = "") -> None:
        """Have a new view sent. The coach falls silent when friends begin another game."""
        if self.table.friends and not self.table.session.is_finished:
            self._step_aside(None)
        if notice:
            self.extras["notice"] = notice
        self.has_news.set()

    def leave(self) -> None:
        """The page has gone. That changes nothing in its game."""
        self._step_aside(None)
        self._lobby.leave(self, self.table)

    def obey(self, intent: messages.AnyIntent) -> None:
        """Carry out an intent, unless it is not this visitor's to give, or was made too late."""
        sitting, friends = self.sitting, self.table.friends
        is_current = intent.revision == self.revision
        own = sitting if isinstance(sitting, Session) and not friends else None
        study = sitting if isinstance(sitting, Session) and self.aside else None
        match intent:
            case messages.Play(row=row, col=col) if is_current:
                now = sitting.snapshot()
                if now.board.turn in self.marks():
                    sitting.play(now.board.turn, (row, col), now.revision)
            case messages.Press(action=action) if is_current or action not in _WEIGHTY:
                self.actions().get(action, lambda: None)()
            case messages.GoTo(number=number) if session := own or study:
                session.look_at(number)
            case messages.Name(type="join", name=name) if friends:
                friends.join(self.key, name)
            case messages.Name(name=name) if friends:
                friends.rename(self.key, name)
            case messages.Opponent(player=player) if own:
                people = own.snapshot().people
                own.seat(people[0].other if len(people) == 1 else Mark.O, player)
            case messages.NewBoard(size=size, k=k, variant=variant) if own or self._is_host():
                self.table.session.new_game(empty_board(size, k=k, variant=variant))
            case messages.Thinking(seconds=seconds) if own:
                own.think_for(seconds)
            case messages.Paste(text=text) if own:
                own.set_up(pasted_game(text, own.game.board))
                self.extras["pasted"] = True
        self.has_news.set()

    def actions(self) -> Actions:
        """The buttons that may be pressed now."""
        sitting = self.sitting
        found: Actions = {"download": self._download} if isinstance(sitting, Session) else {}
        if self.table.friends and not self.aside:
            return found | self._between_friends()
        now = sitting.snapshot()
        offers: list[tuple[str, Callable[[], object], object]] = [
            ("leave", partial(self._step_aside, None), self.aside),
            ("line-back", partial(sitting.adviser.step_line, -1), now.advice.sketch.length > 1),
            ("line-on", partial(sitting.adviser.step_line, 1), now.advice.sketch.length > 1),
        ]
        if isinstance(sitting, Practice):
            offers += [
                ("hint", sitting.give_hint, now.phase == "asking"),
                ("next", sitting.next, now.phase == "decided" and not sitting.is_done),
                ("practice", self._practise, sitting.is_done),
            ]
        else:
            moments = now.advice.review and now.advice.review.moments
            is_own = not self.aside
            offers += [
                ("undo", sitting.undo, now.can_undo),
                ("redo", sitting.redo, now.later),
                ("play-on", sitting.play_on, now.phase == "paused"),
                ("hint", sitting.adviser.give_hint, now.phase in ("asking", "paused")),
                ("outcomes", self._toggle_outcomes, True),
                ("warn", self._toggle_warning, True),
                ("review", partial(sitting.review, jump=True), now.moves or now.later),
                ("next-mistake", partial(sitting.step_review, 1), moments),
                ("previous-mistake", partial(sitting.step_review, -1), moments),
                ("try-again", sitting.try_again, now.advice.moment),
                ("new", sitting.new_game, is_own),
                ("rematch", sitting.rematch, is_own),
                ("practice", self._practise, is_own),
                ("invite", self._invite, is_own),
            ]
        return found | {name: action for name, action, is_offered in offers if is_offered}

    def _between_friends(self) -> Actions:
        session, friends = self.table.session, self.table.friends
        assert friends
        is_over, request = session.is_finished, friends.request()
        found: Actions = {"review": self._study} if is_over else {}
        for mark in self.marks():
            if request and request.mark is not mark:
                found["accept"] = partial(friends.answer, mark, is_agreed=True)
                found["decline"] = partial(friends.answer, mark, is_agreed=False)
            if is_over and not (request and request.mark is mark):
                found["rematch"] = partial(friends.ask, "rematch", mark)
            if friends.can_undo(mark) and not request:
                found["undo"] = partial(friends.ask, "undo", mark)
            if not is_over and not friends.is_waiting:
                found["resign"] = partial(session.resign, mark)
        return found

    def _is_host(self) -> bool:
        """Whether this is the maker of a link that is still unused, who may change its board."""
        friends = self.table.friends
        return bool(friends and friends.is_waiting and self.key in friends.keys)

    def _step_aside(self, aside: Session | Practice | None) -> None:
        old, self.aside = self.aside, aside
        if old is not aside:
            self._aside_epoch = secrets.token_hex(4)
        if old:
            old.close()

    def _practise(self) -> None:
        empty = self.table.session.game.board.emptied()
        runner = AsyncRunner(self._lobby.pools, lambda: practice.snapshot().board)
        practice: Practice = Practice(runner, empty, on_change=self.has_news.set)
        self._step_aside(practice)
        practice.next()

    def _study(self) -> None:
        study = self._lobby.session(self.has_news.set)
        study.open(self.table.session.game.copy())
        self._step_aside(study)
        study.review(jump=True)

    def _invite(self) -> None:
        name = self._lobby.invite(self.key, self.table.session.game.board.emptied())
        self.extras["go"] = f"/game/{name}"

    def _download(self) -> None:
        assert isinstance(self.sitting, Session)
        self.extras["file"] = savefile.encode(self.sitting.record()).decode()

    def _toggle_outcomes(self) -> None:
        adviser = self.sitting.adviser
        adviser.show_outcomes(not adviser.shows_outcomes)

    def _toggle_warning(self) -> None:
        self.sitting.adviser.warns ^= True


# These act on a position, so they count only from the view that shows it.
_WEIGHTY = {"undo", "redo", "rematch", "accept", "decline", "resign", "play-on", "next"}
