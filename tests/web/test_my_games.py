"""Each browser's games, and its messages. All runs in this process, as it could in a browser."""

import asyncio
import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from itertools import count

import pytest

from noughts.game import HUMAN, savefile
from noughts.presenter.view import to_json
from noughts.rules import Board, Mark, Move
from noughts.session import InlineRunner, storage
from noughts.web import migration
from noughts.web.archive import StoredArchive
from noughts.web.client import Client
from noughts.web.database import open_store
from noughts.web.limits import RefusedError
from noughts.web.lobby import Lobby
from noughts.web.store import Store, StoreError
from support import FIXTURES

X_WINS = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]
DRAW = [(0, 0), (1, 1), (2, 2), (0, 1), (2, 1), (2, 0), (0, 2), (1, 2), (1, 0)]
ANN = "3ba3f5f43b92602683c19aee62a20342b084dd5971ddd33808d81a328879a547"  # as in the fixtures
BO = "bdb339768bc5e4fecbe55a442056919b2b325907d49bcbf3bf8de13781996a83"
LINK = "A" * 22


class Site:
    """A lobby whose jobs are all done after each request."""

    def __init__(self, store, **options):
        self.store, self.runner = store, InlineRunner()
        self.lobby = Lobby(store, self.runner, **options)

    def games(self, key):
        return StoredArchive(self.store, key).games(0, 100)

    def moves(self, key):
        return [list(kept.game.record.moves) for kept in self.games(key)]

    def alone(self, key):
        return Tab(self, key).press("opponent", "human")

    def friends(self):
        link = Tab(self, ANN).press("invite").extras["go"].removeprefix("/game/")
        return Tab(self, ANN, link), Tab(self, BO, link).press("join", "Bo")


class Tab:
    """A page's end of a `Client`."""

    def __init__(self, site, key, link=None):
        self.site, self.link, self._fields = site, link, {}
        self.client = Client(site.lobby, key, link, lambda table: f"invitation to {table}")
        self.receive()

    def receive(self):
        self.site.runner.run_all()
        self.extras = json.loads(to_json(self.client.next_message()))
        self.news = self.extras.pop("view")
        self._fields |= self.news
        return self

    @property
    def view(self):
        return self.receive()._fields

    @property
    def entries(self):
        listing = self.press("my-games").view["listing"]
        return [(entry["title"], entry["state"]) for entry in listing["entries"]]

    def press(self, action, value=""):
        self.client.press(action, value, self.receive().extras["revision"])
        return self.receive()

    def play(self, *cells):
        for cell in cells:
            self.client.play(*cell, self.receive().extras["revision"])
        return self.receive()


def play(x, o, *cells):
    for cell in cells:
        (x if x.view["board"]["legal"] else o).play(cell)


@pytest.fixture(autouse=True)
def _event_loop_and_clock(monkeypatch):
    """A loop that never runs, as a `Tab` asks for its own messages; and a clock that ticks."""
    with closing(asyncio.new_event_loop()) as loop:
        monkeypatch.setattr(asyncio, "get_running_loop", lambda: loop)
        monkeypatch.setattr(time, "time", count(1000).__next__)
        yield


@pytest.fixture
def db():
    with closing(sqlite3.connect(":memory:")) as db:
        yield db


@pytest.fixture
def site(db):
    return Site(Store(db))


def test_those_that_wait_for_me_come_first_and_then_the_newest(site):
    own = site.alone(ANN).play((2, 2)).press("new").play(*X_WINS)
    x, o = site.friends()
    x.play((1, 1))
    own.press("new").play(*DRAW).press("new").play((0, 1)).press("undo").press("new")
    assert site.moves(ANN) == [[(2, 2)], DRAW, [(1, 1)], X_WINS]
    o.play((0, 0))
    assert site.moves(ANN) == [[(1, 1), (0, 0)], [(2, 2)], DRAW, X_WINS]
    assert site.moves(BO) == [[(1, 1), (0, 0)]]
    archive = StoredArchive(site.store, ANN)
    assert (archive.count(), archive.games(1, 2)) == (4, site.games(ANN)[1:3])


def test_nobody_sees_or_opens_another_browsers_game(site):
    x, _ = site.friends()
    site.alone(ANN).play(*X_WINS)
    Tab(site, "watcher", x.link)
    stranger = Tab(site, "watcher")
    assert stranger.entries == []
    for kept in site.games(ANN):
        assert "no longer here" in stranger.press("open-game", kept.game.id).extras["notice"]
        assert "go" not in stranger.extras


def test_a_friends_table_is_listed_from_the_moment_that_one_sits_at_it(site):
    own = Tab(site, ANN)
    link = own.press("invite").extras["go"].removeprefix("/game/")
    [kept] = site.games(ANN)
    assert (kept.you, kept.link, site.games(BO)) == (Mark.X, link, [])
    assert own.press("my-games").press("open-game", kept.game.id).extras["go"] == f"/game/{link}"
    assert StoredArchive(site.store, ANN).game_with_friend() is None
    x, o = Tab(site, ANN, link), Tab(site, BO, link).press("join", "Bo")
    assert [(each.you, each.link) for each in site.games(BO)] == [(Mark.O, link)]
    own.receive()
    x.play((0, 0))
    assert own.client.has_news.is_set()
    assert own.entries == [("Bo", "Their turn")]
    back = Tab(site, BO)
    assert back.view["coach"]["words"] == "You have a game with your friend. It is your turn."
    assert back.press("continue").extras["go"] == f"/game/{link}"
    o.press("resign")
    assert "continue" not in Tab(site, BO + "2").view["actions"]
    assert StoredArchive(site.store, BO).game_with_friend() is None


def test_friends_moves_are_listed_with_their_own_time_however_late_anyone_looks(site):
    x, o = site.friends()
    play(x, o, (0, 0), (1, 1))
    site.alone(ANN).play((2, 2))
    x.press("rename", "Ann")
    play(x, o, (0, 1))
    site.alone(BO).play((2, 1))
    after_a_crash = Site(site.store)
    assert after_a_crash.moves(BO) == [[(2, 1)], [(0, 0), (1, 1), (0, 1)]]
    [own, shared] = before = after_a_crash.games(ANN)
    assert (own.time < shared.time, shared.game.record.players[Mark.X]) == (True, "Ann")
    o.press("rename", "Bob")
    assert [each.time for each in site.games(ANN)] == [each.time for each in before]
    o.play((0, 2)).press("undo")
    x.press("accept")
    assert site.moves(BO) == [[(0, 0), (1, 1), (0, 1)], [(2, 1)]]


def test_after_a_rematch_each_friend_keeps_their_side_and_the_result(site):
    x, o = site.friends()
    play(x, o, (0, 0))
    o.press("resign").press("rematch")
    x.press("accept")
    o.press("board", "ultimate 9 9 3")
    x.press("accept")
    assert [(each.you, each.link) for each in site.games(ANN)] == [(Mark.O, x.link), (Mark.X, "")]
    assert Tab(site, BO).entries == [("A friend", "Your turn"), ("A friend", "You resigned")]


def test_looking_at_a_game_changes_nothing_in_the_list_and_a_retry_is_a_game_of_its_own(site):
    x, o = site.friends()
    play(x, o, *X_WINS)
    own = site.alone(BO).play(*DRAW[:3]).press("new").play(*DRAW)
    before = site.games(BO)
    own.press("go-to", "2").press("review")
    o.press("review").press("leave")
    for kept in before:
        own.press("my-games").press("open-game", kept.game.id).press("go-to", "1").press("hint")
        assert site.games(BO) == before
    own.press("go-to", "3").play((0, 2))
    [retry] = [each for each in site.games(BO) if each not in before]
    assert (retry.game.is_retry, retry.game.record.moves[3:]) == (True, ((0, 2),))
    assert [each for each in site.games(BO) if each != retry] == before
    own.press("my-games").press("open-game", before[0].game.id).play((2, 0))
    assert site.games(BO)[0].game.id == before[0].game.id
    assert site.games(BO)[0].time > retry.time
    assert (site.moves(BO)[0], site.moves(ANN)) == ([*DRAW[:3], (2, 0)], [X_WINS])


def test_a_game_that_is_set_aside_goes_on_as_the_same_game(site):
    own = Tab(site, ANN).play((0, 0)).press("opponent", "hard").play((1, 1))
    own.press("opponent", "medium")
    own.play(own.view["board"]["legal"][0])
    assert [len(moves) for moves in site.moves(ANN)] == [4, 2]
    assert own.entries == [("Medium", "Your turn"), ("Hard", "Your turn")]


def test_clearing_forgets_one_browser_for_good_and_its_friend_keeps_their_games(site, db):
    x, o = site.friends()
    play(x, o, *X_WINS[:3])
    closed = site.friends()
    for tab in closed:
        tab.client.leave()
    own, other_tab = site.alone(ANN).play(*X_WINS), Tab(site, ANN)
    unused = own.press("invite").extras["go"].removeprefix("/game/")
    guest, kept_by_bo = Tab(site, "guest", unused), site.games(BO)
    own.press("practice").press("my-games").press("clear")
    assert site.games(BO) == kept_by_bo
    for tab in own, other_tab, x:
        assert tab.press("new").play((2, 2)).press("invite").extras["forget"] is True
    o.play((2, 2)).press("resign")
    Tab(site, BO, closed[0].link).press("resign")
    with pytest.raises(RefusedError, match="no game at this link"):
        guest.receive()
    back = Tab(site, ANN)
    for tab in own, other_tab, x, guest:
        tab.client.leave()
    assert ANN not in "".join(db.iterdump())
    assert unused not in "".join(db.iterdump())
    assert Tab(site, BO).entries == [("A friend", "You resigned")] * 2
    assert (back.view["board"]["rows"], back.entries) == (["---"] * 3, [])
    watcher = Tab(site, ANN, x.link).view
    assert (watcher["is_watching"], "join" in watcher["actions"]) == (True, False)


def test_if_clearing_cannot_be_stored_nothing_is_cleared(site, db):
    own = site.alone(ANN).play(*X_WINS)
    db.execute("PRAGMA query_only = 1")
    assert "could not be saved" in own.press("clear").extras["notice"]
    assert ("forget" in own.extras, site.moves(ANN)) == (False, [X_WINS])


def test_only_a_table_with_no_move_and_no_practice_expires(site, monkeypatch):
    Tab(site, "learner").press("practice")
    site.alone("idler").press("invite")
    monkeypatch.setattr(time, "time", lambda: 1e10)
    site.store.expire()
    assert site.store.read("own:learner")
    assert (site.store.read("own:idler"), site.games("idler")) == (None, [])


def test_a_damaged_game_spoils_no_other(site, db):
    site.alone(ANN).play(*X_WINS).press("new").play(*DRAW)
    db.execute("UPDATE games SET state = '[' WHERE rowid = 1")
    assert site.moves(ANN) == [DRAW]


def test_no_question_about_a_browsers_games_reads_another_browsers_or_sorts_them_all(site, db):
    queries, archive = [], StoredArchive(site.store, ANN)
    db.set_trace_callback(queries.append)
    archive.games(20, 20), archive.count(), archive.find("id"), site.store.links(ANN)
    db.set_trace_callback(None)
    plans = [row[-1] for query in queries for row in db.execute(f"EXPLAIN QUERY PLAN {query}")]
    assert {plan.split()[0] for plan in plans} == {"SEARCH"}


def test_a_message_holds_only_what_has_changed_and_together_they_make_the_whole_view(site):
    x, o = site.friends()
    assert x.extras["invitation"] == f"invitation to {x.link}"
    for cell in X_WINS:
        play(x, o, cell)
        assert x.view == Tab(site, ANN, x.link).news
        assert (x.press("").news, list(x.extras)) == ({}, ["revision"])


def test_the_front_ends_own_actions_are_answered_with_extras(site):
    x, _ = site.friends()
    ways = {"home": "/", "my-games": f"/#my-games={x.link}", "learn": f"/#learn={x.link}"}
    for action, address in ways.items():
        assert (x.press(action).extras["go"], x.extras["done"]) == (address, action)
        assert "go" not in Tab(site, ANN).press(action).extras
    copied = site.alone(BO).play((0, 0), (1, 1)).press("copy-link").extras["copy"]
    pupil = Tab(site, "pupil").press("position", copied)
    assert pupil.view["board"]["rows"] == ["X--", "-O-", "---"]


def test_a_front_end_with_no_links_offers_no_friend(db):
    own = Tab(Site(Store(db), can_invite=False), ANN)
    assert "invite" not in own.view["actions"]
    assert list(own.press("invite").extras) == ["revision"]


def test_a_client_needs_only_the_standard_library_and_no_processes():
    program = "import sys; old = set(sys.modules); import noughts.web.client; "
    program += "print(*set(sys.modules) - old)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"noughts"}
    assert "noughts.processes" not in loaded


# A database of version 1


def version_1(home, fixture, script=""):
    with closing(sqlite3.connect(path := home / "server.sqlite3")) as db:
        db.executescript((FIXTURES / fixture).read_text() + script)
    return path


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return [*db.iterdump(), *db.execute("PRAGMA user_version")]


def friends_history(home, wins, *games):
    """A database in which Ann is X again, after these games against Bo, and has these wins."""
    path = version_1(home, "server-1.sql", "DELETE FROM games; DELETE FROM tables;")
    seats = [[HUMAN, number, count] for number, count in enumerate(wins)]
    state = json.dumps({"standing": [seats, 0, None], "keys": [ANN, BO]})
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO tables VALUES (?, ?, ?, NULL)", (LINK, state, f"{-len(games)}"))
        for number, (moves, undone) in enumerate([*games, ([], [])]):
            record = savefile.unnamed_record(Board(), tuple(Move(*move) for move in moves))
            saved = savefile.encode(record._replace(undone=undone))
            db.execute("INSERT INTO games VALUES (?, ?, ?)", (f"{-number}", LINK, saved))
    return path


def test_the_games_of_version_1_are_listed_with_their_sides_and_no_date(home):
    with closing(open_store(version_1(home, "server-1.sql"))) as store:
        site = Site(store)
        assert site.moves(ANN) == [[(1, 1)], [(4, 4)], X_WINS]
        assert [(each.you, each.link, each.time) for each in site.games(BO)] == [
            (Mark.X, LINK, 0),
            (Mark.O, "", 0),
        ]
        own = Tab(site, ANN)
        assert own.entries == [("Bo", "Your turn"), ("Two people", "O to move"), ("Bo", "You won")]
        Tab(site, ANN, LINK).press("save")
        own.press("open-game", site.games(ANN)[1].game.id).press("go-to", "0")
        assert {each.time for each in site.games(ANN)} == {0}


@pytest.mark.parametrize(
    ("wins", "games", "states"),
    [
        ((1, 1), [X_WINS, X_WINS], ["You lost", "You won"]),
        ((1, 1), [X_WINS, DRAW[:1]], ["You resigned", "You won"]),
        ((2, 0), [DRAW[:2], DRAW[:1]], ["You won", "You won"]),
        ((1, 1), [DRAW[:2], DRAW[:1]], ["Resigned", "Resigned"]),  # nothing says who did which
    ],
)
def test_who_resigned_in_version_1_is_told_from_the_score_if_it_can_be(home, wins, games, states):
    path = friends_history(home, wins, *((moves, []) for moves in games))
    with closing(open_store(path)) as store:
        assert [state for _, state in Tab(Site(store), ANN).entries] == ["Your turn", *states]


def test_a_resignation_after_an_undo_in_version_1_is_one_game(home):
    path = friends_history(home, (2, 0), (X_WINS, []), (DRAW[:1], DRAW[1:2]), (DRAW[:1], []))
    with closing(open_store(path)) as store:
        assert [each.you for each in Site(store).games(ANN)] == [Mark.X, Mark.O, Mark.X]
        assert StoredArchive(store, ANN).find("-1").game.record.undone == ((1, 1),)


def test_what_cannot_be_read_in_version_1_is_kept_as_it_is(home):
    damage = f"""UPDATE tables SET state = '[' WHERE id LIKE 'own:%';
    INSERT INTO games VALUES ('torn', '{LINK}', 'half a game');"""
    with closing(open_store(path := version_1(home, "server-1.sql", damage))) as store:
        assert Site(store).moves(ANN) == [[(1, 1)], [(4, 4)], X_WINS]
        assert store.read(f"own:{ANN}").state == "["
    assert [line for line in dump(path) if 'INTO "games_1"' in line] == [
        f"INSERT INTO \"games_1\" VALUES('torn','{LINK}','half a game');"
    ]


def test_a_migration_that_fails_part_way_leaves_version_1_whole(home, monkeypatch):
    before, calls = dump(path := version_1(home, "server-1.sql")), count()

    def fill_the_disk_late(state, dumps=storage.dumps):
        if next(calls) == 4:
            raise OSError("No space left on device")
        return dumps(state)

    monkeypatch.setattr(migration.storage, "dumps", fill_the_disk_late)
    with pytest.raises(StoreError, match="No space left"):
        open_store(path)
    assert dump(path) == before
    with closing(open_store(path)) as store:
        assert len(Site(store).games(ANN)) == 3
