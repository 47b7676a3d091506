"""Any enabled action, in any order, with slow work finishing at any time.

Nothing raises, no move is lost, no game is scored twice, and storing changes nothing in the view.
"""

import json
from dataclasses import replace

import pytest
from hypothesis import note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from noughts import Board, Mark, Move, TicTacToe, UltimateBoard
from noughts.coach.lessons.path import PATH
from noughts.players.specs import Settings
from noughts.presenter.presenter import Presenter
from noughts.presenter.view import to_json
from noughts.session import InlineRunner, storage
from noughts.session.sitting import Sitting
from support import game_of

pytestmark = pytest.mark.timeout(600)  # each is thousands of steps, all stored and read back

SETTINGS = Settings(seconds=0.01)
NUMBERS = st.integers(0, 10**6)
CARELESS = [(0, 0), (0, 1), (1, 1), (0, 2), (2, 2)]
VALUES = {
    "go-to": ["0", "1", "2", "4", "99"],
    "paste": ["X.O/.../...", "XXX/OO./...", "a1 a2 b1 b2", "XO../XO../..../...."],
    "custom-board": ["4 3 3", "3 3 3"],
    "board": ["standard 3 3 3"],  # the others are too slow to review; a game may begin on one
    "position": ["position=XO./.X./...", "position=XXX/OO./..."],
    "open-step": [step.name for step in PATH],
    "thinking": ["0.0", "0.01"],
    **{name: ["Ann", "hard", "山田　太郎", ""] for name in ("name-X", "name-O", "join", "rename")},
}
NEW_GAME = {"new", "swap-sides", "rematch", "board", "custom-board", "paste", "accept"}
NEW_GAME |= {"position", "opponent", "player-X", "player-O", "name-X", "name-O"}
BACK = {"next-mistake", "previous-mistake", "go-to", "review", "back-to-game"}


def pick(items, number):
    return items[number % len(items)]


def starts_with(moves, start):
    return moves[: len(start)] == start


class AnyOrder(RuleBasedStateMachine):
    """Subclasses give the sitting its first game, and its viewers."""

    keys = ("",)
    too_slow = frozenset()

    def begin(self, game, opponent):
        self.runner = InlineRunner()
        self.sitting = Sitting(self.runner, SETTINGS, seed=1, saves=False)
        self.sitting.session.open(game, {Mark.O: opponent})
        self.finished = {}  # the moves of every game that has had its result, by its id
        self.places = {}  # where each action has been seen
        self.scored = set()  # the ids of the games that owe the score nothing more
        self.counted = self.results()
        self.note_new_game()

    def presenter(self, key, sitting=None):
        return Presenter(sitting or self.sitting, key, self.keys)

    def results(self):
        """How many games are in the scores of all pairings."""
        seating = self.sitting.session.state().seating
        others = sum(sum(score.wins) + score.draws for score in seating.other_scores.values())
        return others + seating.draws + sum(seat.wins for seat in seating.seats.values())

    def note_new_game(self):
        """A game that comes finished is shown with its result if its pairing has no other."""
        if self.sitting.session.is_finished:
            assert self.results() - self.counted in (0, 1)
            self.counted = self.results()
            self.scored.add(self.sitting.session.game_id)

    def game(self):
        record = self.sitting.session.record()
        return self.sitting.session.game_id, record.moves, record.moves + record.undone

    @rule(who=NUMBERS, which=NUMBERS, value=NUMBERS, prefers_main=st.booleans())
    def press(self, who, which, value, prefers_main):
        presenter = self.presenter(pick(self.keys, who))
        view, (game_id, played, known) = presenter.view(), self.game()
        enabled = [n for n, a in view.actions.items() if a.is_enabled and n not in self.too_slow]
        in_sight = [name for name in enabled if name in (view.layout.corner, *view.layout.buttons)]
        name = pick(in_sight if prefers_main and in_sight else enabled, which)
        values = VALUES.get(name) or [option.value for option in view.actions[name].options]
        was_reviewing = self.sitting.active_session(pick(self.keys, who)).snapshot().review.awaited

        value = pick(values or [""], value)
        note(f"presses {name} {value}")
        assert presenter.press(name, value, revision=view.revision)
        if name in ("try-again", "next-mistake", "previous-mistake"):
            assert replace(presenter.view(), revision=view.revision) != view or was_reviewing

        now_id, now_played, now_known = self.game()
        if name == "play-anyway":
            assert now_played[:-1] == played or view.mode == "study"
            self.each_game_is_scored_once()
        elif now_id == game_id:
            assert now_known == (played if name == "resign" else known)
            assert starts_with(now_played, played) or name in ("undo", "accept")
        elif name in NEW_GAME:
            self.note_new_game()
        else:  # back from a retry
            assert name in BACK

    @rule(choices=st.lists(NUMBERS, min_size=1, max_size=6), waits=st.booleans())
    def play(self, choices, waits):
        for choice in choices:
            for key in self.keys:
                if legal := self.presenter(key).view().board.legal:
                    self.play_one(self.presenter(key), Move(*pick(legal, choice)))
                    break
            while waits and self.runner.waiting and self.sitting.session.snapshot().people:
                self.finish_slow_work(0)

    def play_one(self, presenter, cell):
        before = presenter.view()
        presenter.play(cell, revision=before.revision)
        after = presenter.view()
        is_refuted = any(
            each.cell == cell and each.kind == "refuted" for each in after.coach.badges
        )
        if is_refuted and after.revision == before.revision:
            assert (after.board.rows, bool(after.coach.words)) == (before.board.rows, True)
        else:
            assert (after.board.last, after.board.turn) == (cell, before.board.turn.other)
        self.each_game_is_scored_once()

    @rule()
    def finish_reviews(self):
        while steps := [n for n, job in enumerate(self.runner.waiting) if job.is_background]:
            self.finish_slow_work(steps[0])

    @rule(which=NUMBERS)
    def finish_slow_work(self, which):
        if not self.runner.waiting:  # a precondition would make the draws depend on timed searches
            return
        (game_id, _, _), shown = self.game(), self.sitting.session.game.moves
        self.runner.waiting.remove(job := pick(self.runner.waiting, which))
        job.deliver(job.work())
        if self.sitting.session.game_id == game_id:
            assert starts_with(self.game()[2], shown)
        self.each_game_is_scored_once()

    @rule()
    def go_on_from_the_store(self):
        self.runner = InlineRunner()
        self.sitting = self.restored(self.runner)

    def restored(self, runner):
        twin = Sitting(runner, SETTINGS, seed=1, saves=False)
        twin.restore(storage.loads(storage.dumps(self.sitting.state())))
        return twin

    @invariant()
    def storing_and_restoring_changes_nothing(self):
        twin = self.restored(runner := InlineRunner())
        assert twin.state() == self.sitting.state()
        unstored = [key for key in self.keys if self.is_watchers_study(key)]
        for key in set(self.keys) - set(unstored):
            assert self.presenter(key, twin).view() == self.presenter(key).view()
        assert unstored or bool(runner.waiting) == bool(self.runner.waiting)

    def is_watchers_study(self, key):
        return self.sitting.is_watcher(key) and self.presenter(key).view().mode == "study"

    @invariant()
    def each_game_is_scored_once(self):
        session = self.sitting.session
        if session.is_finished and session.game_id not in self.scored:
            self.scored.add(session.game_id)
            self.counted += not session.snapshot().is_retry
        assert self.results() == self.counted

    @invariant()
    def a_finished_game_never_changes(self):
        game_id, played, _ = self.game()
        if self.sitting.session.is_finished or game_id in self.finished:
            assert self.finished.setdefault(game_id, played) == played

    @invariant()
    def what_is_not_enabled_does_nothing(self):
        before = self.sitting.state()
        for presenter in map(self.presenter, self.keys):
            disabled = [
                n for n, action in presenter.view().actions.items() if not action.is_enabled
            ]
            assert not any(map(presenter.press, [*disabled, "no-such-action", "practise-mine"]))
        assert self.sitting.state() == before

    @invariant()
    def the_mistakes_that_are_counted_are_those_that_are_flagged(self):
        for key in self.keys:
            if game := self.presenter(key).view().game:
                flags = sum(bool(row.flag) for row in game.moves)
                counts = [int(word) for word in game.mistakes.split() if word.isdigit()]
                side = game.moves[game.current_move].mark
                one_side = sum(bool(row.flag) for row in game.moves if row.mark is side)
                assert counts[-1:] in (([flags], [one_side]) if flags else ([],))

    @invariant()
    def the_view_is_plain_data_and_nobody_is_stuck(self):
        for key in self.keys:
            view = self.presenter(key).view()
            assert json.loads(to_json(view))["status"]
            can_go_on = view.board.legal or view.next_step or self.runner.waiting
            assert can_go_on or view.mode in ("friends", "study", "list")

    @invariant()
    def few_actions_are_in_sight_and_each_keeps_its_place(self):
        for key in self.keys:
            view = self.presenter(key).view()
            in_sight = [*view.layout.top, view.layout.corner, *view.layout.buttons]
            assert len(in_sight) == 7  # and the menu, and a list
            for place, name in enumerate(in_sight):
                assert not name or self.places.setdefault(name, place) == place
            assert view.next_step in in_sight or not view.next_step
            assert not view.next_step or view.actions[view.next_step].is_enabled


class Alone(AnyOrder):
    @initialize(moves=st.integers(0, 5), opponent=st.sampled_from(["human", "easy", "hard"]))
    def sit_down(self, moves, opponent):
        self.begin(game_of(*CARELESS[:moves]), opponent)


class AloneOnOtherBoards(AnyOrder):
    too_slow = frozenset({"review", "board"})

    @initialize(board=st.sampled_from([UltimateBoard(), Board(6, k=4)]), is_easy=st.booleans())
    def sit_down(self, board, is_easy):
        self.begin(TicTacToe(board), "easy" if is_easy else "human")


class Learning(AnyOrder):
    """Begins in a lesson, and is not let far from the path."""

    too_slow = frozenset({"position", "rules", "copy-link", "copy-position", "invite"})

    @initialize(step=st.sampled_from(PATH))
    def sit_down(self, step):
        self.begin(TicTacToe(), "hard")
        self.sitting.start_lesson("", step)
        self.progress = self.sitting.state().progress

    @rule(choices=st.lists(NUMBERS, min_size=1, max_size=8))
    def go_on_and_answer(self, choices):
        for choice in choices:
            presenter = self.presenter("")
            if presenter.view().next_step == "next-puzzle":
                presenter.press("next-puzzle")
            elif presenter.view().mode == "practice":
                self.play([choice], waits=True)

    @invariant()
    def progress_is_never_lost(self):
        before, self.progress = self.progress, self.sitting.state().progress
        assert before.merged(self.progress) == self.progress


class Friends(AnyOrder):
    keys = ("host", "guest", "third")

    @initialize(moves=st.integers(0, 5), has_joined=st.booleans())
    def sit_down(self, moves, has_joined):
        self.begin(game_of(*CARELESS[:moves]), "human")
        self.sitting.share("host")
        if has_joined:
            self.presenter("guest").press("join")


TestAlone, TestFriends = Alone.TestCase, Friends.TestCase
TestAloneOnOtherBoards = AloneOnOtherBoards.TestCase
TestLearning = Learning.TestCase
TestLearning.settings = settings(max_examples=40, stateful_step_count=30)
TestAlone.settings = settings(max_examples=150, stateful_step_count=50)
TestFriends.settings = settings(max_examples=60, stateful_step_count=50)
TestAloneOnOtherBoards.settings = settings(max_examples=20, stateful_step_count=30)
