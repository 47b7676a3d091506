"""Games on a real server, as its pages see them."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from noughts import TicTacToe
from noughts.game.autosave import Autosave
from noughts.game.tictactoe import record_of
from serving import TIMEOUT_SECONDS, Server, play
from support import eventually, game_of, processes_marked

X_WINS = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), limits={"MESSAGE_BURST": 10**6}) as server:
        yield server


def is_settled(view):
    return view["board"]["legal"] or view["is_over"]


def test_a_whole_game_against_hard_can_be_reviewed_and_downloaded(server, tmp_path):
    page = server.page()
    assert page.seats == [("You", 0), ("Medium", 0)]
    page.send("opponent", "hard")
    while not page.view["is_over"]:
        page.send(page.view["board"]["legal"][0]).until(is_settled)
    assert (page.view["status"], page.seats[1]) == ("O wins!", ("Hard", 1))
    last_position = page.rows
    page.send("review").until(lambda view: view["status"] == "Find a better move for X")
    (tmp_path / "game.json").write_text(page.sync().view["file"])
    assert str(TicTacToe.load(tmp_path / "game.json").board).replace(".", "-") == last_position
    page = server.page().send("paste", "XX./OO./...")
    assert page.send((0, 2)).view["status"] == "You win!"


def test_practice_goes_on_after_a_reload_and_leaves_the_game_as_it_was(server):
    page = server.page().send("opponent", "human").send((1, 1))
    page.post("practice")
    page.until(lambda view: view["mode"] == "practice" and view["board"]["legal"])
    page.post("hint")
    hint = page.until(lambda view: view["coach"]["hint"]).view["coach"]["hint"]
    (page := page.again()).post(hint)
    page.until(lambda view: view["status"] == "Solved!").post("leave")
    assert page.moves == [(1, 1)]


def test_a_wrong_seat_a_stale_tab_a_double_tap_and_a_resend_change_nothing(server):
    x, o = server.friends()
    first = x.view["revision"]
    o.send((2, 2))
    for cell in (0, 0), (0, 0), (0, 1):
        x.post(cell, revision=first)
    x.send((0, 2))
    o.send((1, 1))
    x.send((0, 1), revision=first).send("resign", revision=first).send("undo", revision=first)
    assert (x.moves, x.view["status"]) == ([(0, 0), (1, 1)], "Your turn, X")
    assert (x.view["friends_note"], x.notices, o.notices) == ("", [], [])
    assert "taken" in x.send((1, 1)).notices[0]


def test_opening_a_link_takes_no_seat_and_a_third_person_only_watches(server):
    own = server.page()
    x = server.page(table := own.invite(), own.key)
    assert x.view["invitation"]["link"] == f"{server.url}/game/{table}"
    assert "--lan" in x.view["invitation"]["warning"]
    assert server.get(f"/game/{table}").status == 200
    third, o = server.page(table), server.page(table)
    assert ("join" in third.view["actions"], "invitation" in third.view) == (True, False)
    assert x.send("join").view["game"]["seats"][1]["note"] == "free seat"
    o.send("join", "<b>Bo\x1b")
    third.send("join", "Cy").send("rename", "Cy").send((2, 2))
    play(x, o, (0, 0))
    for action in "resign", "undo", "accept", "new", "rematch":
        third.send(action)
    third.send("custom-board", "4 4 4").send("paste", "X../.O./...").send("go-to", "0")
    assert (third.view["is_watching"], third.rows) == (True, "X--/---/---")
    assert (third.view["board"]["legal"], third.view["status"][:5]) == ([], "<b>Bo")
    assert "\x1b" not in third.view["status"]
    assert not any(key in json.dumps(third.view) for key in (x.key, o.key))


def test_each_page_studies_the_finished_game_alone_until_the_next_begins(server):
    x, o = server.friends()
    pages = x, o, server.page(x.table)
    play(x, o, *X_WINS)
    assert [page.sync().view["status"] for page in pages] == ["You win!", "X wins!", "X wins!"]
    for page in pages:
        assert page.sync().view["mode"] == "friends"
        page.send("review").until(lambda view: view["status"] == "Find a better move for O")
    x.send("leave").send("rematch")
    o.send("leave").send("accept")
    assert [(page.moves, page.view["mode"]) for page in pages] == [([], "friends")] * 3


def test_leaving_changes_nothing(server):
    x, o = server.friends()
    play(x, o, (0, 0))
    x.send("undo")
    o.socket.close()
    x.until(lambda view: view["game"]["seats"][1]["is_away"]).socket.close()
    o = o.again()
    assert (o.moves, o.view["status"]) == ([(0, 0)], "Your turn, O")
    assert o.view["friends_note"] == "Your friend asks to take back the last move."


@pytest.mark.parametrize("action", ["opponent", "player-O"])
@pytest.mark.parametrize("player", ["engine:true", "bot.py"])
def test_only_people_and_levels_are_seated(server, action, player):
    page = server.page().send(action, player)
    assert "not one of the choices" in page.notices[0]
    assert page.again().view["actions"]["opponent"]["chosen"] == "medium"


def test_a_name_is_never_taken_for_a_player(server):
    x, o = server.friends()
    x.send("rename", "hard")
    o.send("rename", "engine:true").socket.close()
    x, o = x.again(), o.again()
    play(x, o, (0, 0), (1, 1))
    assert (x.seats, x.moves) == ([("hard", 0), ("engine:true", 0)], [(0, 0), (1, 1)])


def test_the_hosts_saved_games_are_neither_read_nor_written(server, monkeypatch):
    monkeypatch.setenv("NOUGHTS_HOME", str(server.home))
    Autosave().save(record_of(game_of((2, 2))))
    [saved] = server.home.rglob("*.json")
    page = server.page().send("paste", str(saved)).send("practise-mine").send("recent")
    assert (page.moves, page.view["mode"], len(page.notices)) == ([], "own", 1)
    page.send((0, 0))
    assert list(server.home.rglob("*.json")) == [saved]
    for path in f"/page/{saved}", "/page/../app.py", "/page/%2e%2e/app.py", "/server.sqlite3":
        assert server.get(path).status == 404


def test_a_slow_search_delays_no_other_table_and_ctrl_c_ends_it_quietly(home):
    with Server(home, limits={"THINKING_SECONDS": 100}) as server:
        slow = server.page().send("paste", "h8 i9 c3 m4 d12 n13").send("hint")
        assert eventually(lambda: len(processes_marked(home)) > 1)
        other = server.page().send("custom-board", "4 4 4").send("opponent", "hard")
        assert len(other.send((0, 0)).until(is_settled).moves) == 2
        play(*server.friends(), *X_WINS)
        assert slow.sync().view["coach"]["words"] == "Thinking…"
        assert (server.interrupt(), server.errors().strip()) == (130, "Interrupted.")
        assert eventually(lambda: not processes_marked(home))


ACTIONS = ["hint", "outcomes", "warn", "review", "practice", "next-mistake", "try-again", "undo"]
ACTIONS += ["redo", "new", "rematch", "swap-sides", "accept", "decline", "resign", "leave"]
ACTIONS += ["play-on", "next-puzzle", "previous-mistake", "line-on", "line-back", "invite"]
SIDES = st.integers(0, 4)


def moves(sides):
    return st.fixed_dictionaries({"type": st.just("play"), "row": sides, "col": sides})


def presses(actions, values=None):
    fields = {"type": st.just("press"), "action": st.sampled_from(actions)}
    return st.fixed_dictionaries(fields | ({} if values is None else {"value": values}))


SENSE = st.one_of(
    moves(SIDES),
    moves(st.integers(0, 2)),
    presses(ACTIONS),
    presses(["review", "practice", "undo", "accept"]),
    presses(["opponent"], st.sampled_from(["human", "random", "hard"])),
    presses(["board"], st.sampled_from(["standard 3 3 3", "ultimate 9 9 3", "ultimate 3 3 3"])),
    presses(["custom-board"], st.builds("{} {} {}".format, SIDES, SIDES, SIDES)),
    presses(["go-to"], st.integers(-1, 12).map(str)),
    presses(["paste"], st.text() | st.sampled_from(["XXX/OO./...", "a1 a2 b1 b2 c1", "b2 a2"])),
    presses(["rename", "name-X", "go-to", "thinking", "custom-board"], st.text(max_size=50)),
)
VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(st.characters(exclude_categories=[])),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=3,
)
FIELDS = st.sampled_from(["type", "revision", "row", "action", "value", "key", "table"])
NONSENSE = st.one_of(
    st.binary(),
    st.text(),
    st.builds(
        lambda request, junk: json.dumps({"revision": ""} | request | junk),
        SENSE,
        st.dictionaries(FIELDS, VALUES, min_size=1, max_size=2),
    ),
)


@given(st.booleans(), st.lists(st.tuples(st.booleans(), SENSE), min_size=10, max_size=30))
def test_any_run_of_requests_is_answered_and_leaves_a_table_that_opens(server, is_alone, run):
    pages = [server.page()] * 2 if is_alone else server.friends()
    for who, request in run:
        page = pages[who]
        with suppress(TimeoutError):  # catch up, so that most requests are current
            while True:
                page.receive(0.002)
        page.socket.send(json.dumps(request | {"revision": page.view["revision"]}))
        page.receive()
    for page in pages:
        page.socket.close()
    with pages[0].again() as back:
        assert back.view["mode"] in (("own", "practice") if is_alone else ("friends", "study"))
    assert server.errors() == ""


@given(st.booleans(), NONSENSE)
def test_nonsense_is_ignored_or_ends_only_its_own_connection(server, is_first, message):
    with server.socket() if is_first else server.page().socket as socket:
        socket.send(message)
        try:
            assert "view" in json.loads(socket.recv(TIMEOUT_SECONDS))
        except ConnectionClosed as closed:
            assert closed.rcvd.code == 4000
    assert server.errors() == ""
