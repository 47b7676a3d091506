"""Games on a real server, as its pages see them."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from noughts import TicTacToe
from noughts.game.autosave import Autosave
from noughts.game.tictactoe import record_of
from serving import PATIENCE, Server, play, refusal
from support import eventually, game_of, processes_marked

X_WINS = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]
COACHING = ["hint", "outcomes", "warn", "review", "practice", "next-mistake", "try-again"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), limits={"MESSAGE_BURST": 10**6}) as server:
        yield server


def score(page):
    return {seat["mark"]: (seat["name"], seat["wins"]) for seat in page.view["seats"]}


def is_settled(view):
    return view["phase"] != "thinking"


def test_a_whole_game_against_hard_can_be_reviewed_and_downloaded(server, tmp_path):
    page = server.page()
    assert score(page) == {"X": ("you", 0), "O": ("medium", 0)}
    page.send("opponent", player="hard")
    while page.view["phase"] == "asking":
        page.play(page.view["board"]["legal"][0]).until(is_settled)
    assert (page.view["status"], score(page)["O"]) == ("O wins!", ("hard", 1))
    moves = page.moves
    page.press("review").until(lambda view: view["status"] == "Find a better move for X")
    (tmp_path / "game.json").write_text(page.sync().view["file"])
    assert list(TicTacToe.load(tmp_path / "game.json").moves) == moves
    assert page.again().moves == moves
    page = server.page().send("paste", text="XX./OO./...")
    assert page.play((0, 2)).view["status"] == "You win!"


def test_practice_leaves_the_game_as_it_was(server):
    page = server.page().send("opponent", player="human").play((1, 1))
    page.post("press", action="practice")
    page.until(lambda view: view["mode"] == "practice" and view["phase"] == "asking")
    page.post("press", action="hint")
    row, col = page.until(lambda view: view["coach"]["hint"]).view["coach"]["hint"]
    page.post("play", row=row, col=col)
    page.until(lambda view: view["status"] == "Solved!")
    assert page.send("press", action="leave").moves == [(1, 1)]


def test_a_wrong_seat_a_stale_tab_a_double_tap_and_a_resend_change_nothing(server):
    x, o = server.friends()
    first = x.view["revision"]
    o.play((2, 2))
    for cell in (0, 0), (0, 0), (0, 1):
        x.post("play", row=cell[0], col=cell[1], revision=first)
    x.play((0, 2))
    o.play((1, 1))
    x.play((0, 1), revision=first).press("resign", revision=first).press("undo", revision=first)
    assert (x.moves, x.view["status"], x.view["aside"]) == ([(0, 0), (1, 1)], "Your turn, X", "")
    assert x.notices == o.notices == []
    assert "taken" in x.play((1, 1)).notices[0]


def test_opening_a_link_takes_no_seat_and_a_third_person_only_watches(server):
    own = server.page()
    x = server.page(table := own.invite(), own.key)
    assert x.view["invitation"]["link"] == f"{server.url}/game/{table}"
    assert "--lan" in x.view["invitation"]["warning"]
    assert server.get(f"/game/{table}").status == 200
    third, o = server.page(table), server.page(table)
    assert (third.view["you"], third.view["can_join"]) == (None, True)
    assert x.send("join").view["seats"][1]["presence"] == "free"
    o.send("join", name="<b>Bo\x1b")
    third.send("join", name="Cy").send("name", name="Cy").play((2, 2))
    play(x, o, (0, 0))
    for action in "resign", "undo", "accept", "new", "rematch":
        third.press(action)
    third.send("board", size=[4, 4]).send("paste", text="X../.O./...").send("go-to", number=0)
    assert (third.view["you"], third.moves, third.view["board"]["legal"]) == (None, [(0, 0)], [])
    assert third.view["status"].startswith("<b>Bo")
    assert "\x1b" not in third.view["status"]
    assert not any(key in json.dumps(third.view) for key in (x.key, o.key))


def test_undo_needs_the_friends_consent(server):
    x, o = server.friends()
    play(x, o, (0, 0), (1, 1))
    x.press("undo").press("accept")
    assert o.sync().view["aside"] == "Your friend asks to take back a move."
    o.press("decline").press("accept")
    assert (len(x.sync().moves), x.view["aside"]) == (2, "Your friend says no.")
    x.press("undo")
    o.press("accept")
    assert x.sync().moves == []


def test_the_coach_is_silent_for_all_until_the_game_is_over(server):
    x, o = server.friends()
    pages = x, o, server.page(x.table)
    play(x, o, *X_WINS[:4])
    for page in pages:
        for action in COACHING:
            coach = page.press(action).view["coach"]
            assert not any(coach[part] for part in ("words", "hint", "badges", "reasons"))
    play(x, o, X_WINS[4])
    assert [page.sync().view["status"] for page in pages] == ["You win!", "X wins!", "X wins!"]
    for page, names in zip(pages, ["you guest", "host you", "host guest"], strict=True):
        seats = page.view["seats"]
        page.press("review").until(lambda view: view["status"] == "Find a better move for O")
        assert (page.view["seats"], [seat["name"] for seat in seats]) == (seats, names.split())
    x.press("leave").press("rematch")
    assert x.moves == X_WINS
    assert [page.sync().view["aside"] for page in pages] == [
        "You have asked for a rematch.",
        "Your friend asks for a rematch. Go back to answer.",
        "",
    ]
    o.press("leave").press("accept")
    assert [(page.sync().view["mode"], page.moves) for page in pages] == [("friends", [])] * 3


def test_resigning_and_rematches_swap_sides_and_keep_the_score(server):
    ann, bo = server.friends()
    ann.send("name", name="Ann")
    bo.send("name", name="Bo")
    play(ann, bo, (0, 0))
    assert ann.press("rematch").press("resign").view["status"] == "Ann resigns. Bo wins!"
    assert bo.press("resign").play((1, 1)).press("undo").moves == [(0, 0)]
    ann.press("rematch").press("rematch")
    assert ann.view["phase"] == "decided"
    bo.press("rematch")
    play(bo, ann, *X_WINS)
    assert (ann.view["you"], score(ann)) == ("O", {"X": ("Bo", 2), "O": ("Ann", 0)})


def test_leaving_changes_nothing(server):
    x, o = server.friends()
    play(x, o, (0, 0))
    o.socket.close()
    x.until(lambda view: "is away" in view["aside"])
    x.socket.close()
    o = o.again()
    assert (o.view["you"], o.moves, o.view["status"]) == ("O", [(0, 0)], "Your turn, O")


@pytest.mark.parametrize("player", ["engine:true", "bot.py", "human:Ann"])
def test_only_people_and_levels_are_seated(server, player):
    page = server.page()
    assert refusal(lambda: page.send("opponent", player=player))[0] == 4000
    assert page.again().view["seats"][1]["player"] == "medium"


def test_a_name_is_never_taken_for_a_player(server):
    x, o = server.friends()
    x.send("name", name="hard")
    o.send("name", name="engine:true").socket.close()
    seats = x.again().view["seats"]
    assert [(s["name"], s["player"]) for s in seats] == [
        ("hard", "human"),
        ("engine:true", "human"),
    ]


def test_the_hosts_saved_games_are_neither_read_nor_written(server, monkeypatch):
    monkeypatch.setenv("NOUGHTS_HOME", str(server.home))
    Autosave().save(record_of(game_of((2, 2))))
    [saved] = server.home.rglob("*.json")
    page = server.page().send("paste", text=str(saved))
    assert (page.moves, len(page.notices)) == ([], 1)
    page.play((0, 0))
    assert list(server.home.rglob("*.json")) == [saved]
    for path in f"/page/{saved}", "/page/../app.py", "/page/%2e%2e/app.py", "/server.sqlite3":
        assert server.get(path).status == 404


def test_a_slow_search_delays_no_other_table_and_ctrl_c_ends_it_quietly(home):
    with Server(home, limits={"THINKING_SECONDS": 100}) as server:
        slow = server.page().send("board", size=[15, 15]).send("opponent", player="hard")
        slow.send("paste", text="h8 i9 c3 m4 d12 n13").press("hint")
        assert eventually(lambda: len(processes_marked(home)) > 1)
        other = server.page().send("board", size=[4, 4]).send("opponent", player="hard")
        assert len(other.play((0, 0)).until(is_settled).moves) == 2
        play(*server.friends(), *X_WINS)
        assert slow.sync().view["coach"]["words"] == "Thinking…"
        assert (server.interrupt(), server.errors().strip()) == (130, "Interrupted.")
        assert eventually(lambda: not processes_marked(home))


ACTIONS = [*COACHING, "undo", "redo", "new", "rematch", "accept", "decline", "resign", "leave"]
ACTIONS += ["play-on", "next", "previous-mistake", "line-on", "line-back", "invite"]
SIDES = st.integers(0, 4)


def intents(type, **fields):
    return st.fixed_dictionaries({"type": st.just(type), **fields})


SENSE = st.one_of(
    intents("play", row=SIDES, col=SIDES),
    intents("play", row=st.integers(0, 2), col=st.integers(0, 2)),
    intents("press", action=st.sampled_from(ACTIONS)),
    intents("press", action=st.sampled_from(["review", "practice", "undo", "accept"])),
    intents("opponent", player=st.sampled_from(["human", "random", "hard"])),
    intents("board", variant=st.sampled_from(["standard", "ultimate"]), k=st.none() | SIDES),
    intents("board", size=st.tuples(SIDES, SIDES)),
    intents("go-to", number=st.integers(0, 12)),
    intents("paste", text=st.text() | st.sampled_from(["XXX/OO./...", "a1 a2 b1 b2 c1", "b2 a2"])),
    intents("name", name=st.text(max_size=40)),
)
VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(st.characters(exclude_categories=[])),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=3,
)
FIELDS = st.sampled_from(["type", "revision", "row", "size", "k", "text", "name", "key", "table"])
NONSENSE = st.one_of(
    st.binary(),
    st.text(),
    st.builds(
        lambda intent, junk: json.dumps({"revision": ""} | intent | junk),
        SENSE,
        st.dictionaries(FIELDS, VALUES, min_size=1, max_size=2),
    ),
)


@settings(max_examples=40)
@given(st.booleans(), st.lists(st.tuples(st.booleans(), SENSE), min_size=10, max_size=30))
def test_any_run_of_intents_is_answered_and_leaves_a_table_that_opens(server, is_alone, run):
    pages = [server.page()] * 2 if is_alone else server.friends()
    for who, intent in run:
        page = pages[who]
        with suppress(TimeoutError):  # catch up, so that most intents are current
            while True:
                page.view = json.loads(page.socket.recv(0.002))
        page.post(**intent)
        page.view = json.loads(page.socket.recv(PATIENCE))
    for page in pages:
        page.socket.close()
    with pages[0].again() as back:
        assert back.view["mode"] == ("own" if is_alone else "friends")
    assert server.errors() == ""


@given(st.booleans(), NONSENSE)
def test_nonsense_is_ignored_or_ends_only_its_own_connection(server, is_first, message):
    with server.socket() if is_first else server.page().socket as socket:
        socket.send(message)
        try:
            assert "board" in json.loads(socket.recv(PATIENCE))
        except ConnectionClosed as closed:
            assert closed.rcvd.code == 4000
    assert server.errors() == ""
