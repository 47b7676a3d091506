"""Nothing is lost: the server's database, through crashes, full disks and damage."""

import json
import resource
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from noughts.web.database import open_store
from noughts.web.store import StoreError
from serving import Server, play, refusal
from support import FIXTURES, run

X_WINS = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]
VERSION_1 = FIXTURES / "server-1.sql"
FRIENDS, ANN, BO = "A" * 22, "a" * 32, "b" * 32  # the fixture's link, and its browsers' secrets


def execute(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def stored_moves(server):
    """Every game's moves, once the server has been killed."""
    server.kill()
    with closing(sqlite3.connect(server.database)) as db:
        games = {id: json.loads(state) for id, state in db.execute("SELECT id, state FROM games")}
        for id, state in db.execute("SELECT game, state FROM tables WHERE state LIKE '%session%'"):
            games[id] = json.loads(state)["session"]["game"]
    records = [game["record"] for game in games.values()]
    moves = [[tuple(move) for move in r["moves"] + r.get("undone", [])] for r in records]
    return sorted(filter(None, moves))


def test_after_kill_9_every_page_goes_on_where_it_was(home):
    with Server(home) as server:
        x, o = server.friends()
        play(x, o, *X_WINS[:3])
        quitter, winner = server.friends()
        play(quitter, winner, (1, 1))
        quitter.send("resign")
        alone, old = server.page(), o.view["revision"]
        alone.post((2, 2))
        alone.until(
            lambda view: view["game"]["current_move"]
        )  # the kill follows the sight of it at once
        server.restart()

        assert alone.again().until(lambda view: view["game"]["current_move"] == 2).moves[0] == (
            2,
            2,
        )
        x, o = x.again(), o.again().send((2, 2), revision=old)
        play(x, o, *X_WINS[3:])
        assert (o.moves, o.view["status"]) == (X_WINS, "X wins!")
        winner = winner.again().send((0, 0))
        assert (winner.moves, winner.view["status"]) == ([(1, 1)], "X resigns. You win!")
        assert winner.seats == [("Host", 0), ("You", 1)]
        assert x.key.encode() not in b"".join(path.read_bytes() for path in home.glob("server*"))


def test_a_game_with_moves_outlives_later_games_and_only_others_expire(home, monkeypatch):
    with Server(home) as server:
        page = server.page().send("opponent", "human")
        unused = page.invite()
        for cell in X_WINS:
            page.send(cell)
        page.send("go-to", "1").send((2, 2))  # a branch
        page.send("new").send((1, 1)).send("undo").send("new").send("new").send("swap-sides")
        x, o = server.friends()
        play(x, o, (2, 0))
        x.send("resign").send("rematch")
        o.send("accept")
        played = [X_WINS, [(0, 0), (2, 2)], [(1, 1)], [(2, 0)]]
        assert stored_moves(server) == sorted(played)
    now = time.time()
    for days, is_kept in (6, True), (8, False), (9999, False):
        monkeypatch.setattr(time, "time", lambda days=days: now + days * 24 * 3600)
        with closing(open_store(server.database)) as store:
            store.expire()
            assert (bool(store.read(unused)), bool(store.read(x.table))) == (is_kept, True)
    assert stored_moves(server) == sorted(played)


def test_on_a_full_disk_a_move_is_not_shown_and_play_goes_on_when_there_is_room(home):
    with Server(home) as server:
        x, o = server.friends()
        play(x, o, (0, 0))
        alone = server.page()
        before = {path: path.read_bytes() for path in home.iterdir()}
        room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, room[1]))
        o.post((1, 1))
        x.until(lambda view: "notice" in view or view["game"]["current_move"] != 1)
        assert x.moves == o.sync().moves == [(0, 0)]
        assert o.notices == [
            "That could not be saved, so it was not done: the server's disk is full or failing."
        ]
        assert {path: path.read_bytes() for path in home.iterdir()} == before
        alone.send("hint").until(lambda view: view["coach"]["hint"])  # which need not be stored
        assert alone.notices == []
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
        play(x, o, (2, 2))
        assert stored_moves(server) == [[(0, 0), (2, 2)]]


def test_version_1_opens_and_a_damaged_game_spoils_no_other(home):
    execute(home / "server.sqlite3", VERSION_1.read_text())
    execute(
        home / "server.sqlite3",
        f"INSERT INTO tables SELECT '{'B' * 22}', '{{', id, NULL FROM games LIMIT 1",
    )
    with Server(home) as server:
        assert "database is damaged" in refusal(lambda: server.page("B" * 22))[1]
        assert "no game at this link" in refusal(lambda: server.page("C" * 22))[1]
        ann, bo = server.page(FRIENDS, ANN), server.page(FRIENDS, BO)
        assert (ann.view["status"], bo.view["status"]) == ("Your turn, Ann", "Ann to move")
        assert (ann.seats, bo.moves) == ([("Bo", 0), ("Ann", 1)], [(1, 1)])
        own = server.page(key=ANN)
        assert (own.view["board"]["variant"], own.moves) == ("ultimate", [(4, 4)])
        ann.send((0, 0))
        assert stored_moves(server) == sorted([X_WINS, [(4, 4)], [(1, 1), (0, 0)]])
        with closing(sqlite3.connect(server.database)) as db:
            assert db.execute("PRAGMA user_version").fetchall() == [(2,)]
        ann = server.start().page(FRIENDS, ANN)
        assert (ann.seats, ann.rows) == ([("Bo", 0), ("Ann", 1)], "O--/-X-/---")


def test_version_1_keeps_a_resignation_a_thinking_time_and_undone_moves(home):
    execute(home / "server.sqlite3", (FIXTURES / "server-1-more.sql").read_text())
    with Server(home) as server:
        bo = server.page(FRIENDS, BO)
        assert (bo.view["status"], bo.seats) == ("Ann resigns. You win!", [("Ann", 0), ("Bo", 1)])
        own = server.page(key=ANN)
        assert own.view["actions"]["thinking"]["chosen"] == "0.1"
        assert (own.moves, own.seats) == ([], [("You", 0), ("Hard", 0)])
        assert len(own.send("redo").moves) == 2
        assert "invitation" in server.page("W" * 22, ANN).view


def test_version_2_opens_in_the_middle_of_a_review_and_of_practice(home):
    execute(home / "server.sqlite3", (FIXTURES / "server-2.sql").read_text())
    with Server(home) as server:
        bo = server.page(FRIENDS, BO)
        assert (bo.view["mode"], bo.view["game"]["mistakes"]) == ("study", "Mistake 1 of 2")
        assert bo.view["friends_note"] == "Ann asks for a rematch. Go back to answer."
        assert server.page(key=ANN).view["practice"]["title"] == "Puzzle 1 of 8"
        (own := server.page(key=BO)).post("my-games")
        [entry] = own.until(lambda view: view["listing"]).view["listing"]["entries"]
        assert (entry["title"], entry["state"], entry["time"] > 0) == ("Ann", "You lost", True)


def test_a_reload_and_a_kill_change_nothing_in_a_retry(home):
    with Server(home) as server:
        page = server.page().send("opponent", "human")
        for cell in X_WINS:
            page.send(cell)
        page.send("warn").send("review").until(lambda view: view["next_step"] == "try-again")
        before = page.send((1, 1)).view | {"revision": None}
        assert before["coach"]["words"].startswith("Yes!")
        for interrupt in page.socket.close, server.restart:
            interrupt()
            page = page.again().sync()
            assert page.view | {"revision": None} == before
        assert page.send("next-mistake").moves == X_WINS


def scribble(path):
    """Overwrite the fifth page, where the fixture has the index of its tables."""
    data = path.read_bytes()
    path.write_bytes(data[: 4 * 4096] + b"\xff" * 4096 + data[5 * 4096 :])


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.write_text("A shopping list. " * 99), "it is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "it is damaged"),
        (scribble, "it is damaged"),
        (lambda path: path.write_text("x"), "it is damaged"),
        (lambda path: execute(path, "PRAGMA application_id = 0"), "another program's"),
        (lambda path: execute(path, "PRAGMA user_version = 3"), "a newer Noughts"),
    ],
)
def test_a_database_that_cannot_be_used_is_left_byte_for_byte(home, spoil, words):
    execute(path := home / "server.sqlite3", VERSION_1.read_text() + "PRAGMA journal_mode = WAL")
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=words):
        open_store(path)
    assert {each: each.read_bytes() for each in home.iterdir()} == {path: before}


@pytest.mark.parametrize("spoil", [lambda path: path.write_bytes(b""), Path.unlink])
def test_a_log_whose_database_is_empty_or_gone_is_left_as_it_is(home, spoil):
    with Server(home) as server:
        play(*server.friends(), (0, 0))
    spoil(server.database)
    before = {path: path.read_bytes() for path in home.iterdir()}
    assert before[home / "server.sqlite3-wal"]
    refused = run("serve", "--port", "0")
    assert (refused.returncode, "it is damaged" in refused.stderr) == (2, True)
    assert {path: path.read_bytes() for path in home.iterdir()} == before


def test_a_second_server_is_refused_and_so_is_a_database_damaged_in_a_crash(home):
    execute(home / "server.sqlite3", VERSION_1.read_text())
    with Server(home) as server:
        page = server.page(FRIENDS, ANN)
        for port, words in (0, "another Noughts server is using it"), (server.port, "it is in use"):
            second = run("serve", "--port", str(port))
            assert (second.returncode, second.stdout, words in second.stderr) == (2, "", True)
        assert len(page.send((0, 0)).moves) == 2
    scribble(server.database)
    before = {path: path.read_bytes() for path in home.iterdir()}
    refused = run("serve", "--port", "0")
    assert (refused.returncode, "it is damaged" in refused.stderr) == (2, True)
    assert {path: path.read_bytes() for path in before} == before
