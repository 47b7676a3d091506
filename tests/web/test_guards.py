"""Whom the server answers, and its limits. Nothing here listens or connects beyond loopback."""

import queue
import resource
import socket
import sys
import webbrowser
from contextlib import ExitStack
from functools import partial

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from noughts.cli import serving
from noughts.rules import InvalidOptionError
from noughts.web import limits
from noughts.web import server as listening
from noughts.web.addresses import Addresses, checked_url
from noughts.web.listener import OUT_OF_FILES
from noughts.web.lobby import NO_GAME
from serving import TIMEOUT_SECONDS, Server, play, refusal

PUBLIC = "https://games.example.org"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    lowered = {"CONNECTIONS_A_TABLE": 3, "GREETING_SECONDS": 1, "MESSAGES_A_SECOND": 0}
    with Server(tmp_path_factory.mktemp("server"), "--public-url", PUBLIC, limits=lowered) as found:
        yield found


def test_only_our_own_names_and_pages_are_answered(server):
    for host in f"localhost:{server.port}", "games.example.org":
        assert server.get("/", Host=host).status == 200
    for host in "other.example", "localhost.other.example", "a@localhost", "[", "", "10.0.0.7":
        assert server.get("/", Host=host).status == 403
    for origin in "https://other.example", "null", "http://127.0.0.1:1", f"{PUBLIC}.other.example":
        with pytest.raises(InvalidStatus, match="403"), server.socket(origin=origin):
            pass
    for origin in server.url, PUBLIC:
        with server.socket(origin=origin) as allowed:
            assert allowed.response.status_code == 101


@pytest.mark.parametrize("path", ["/", "/game/any", "/page/index.html", "/missing"])
def test_every_response_has_the_policy(server, path):
    policy = server.get(path).headers["Content-Security-Policy"]
    assert {"default-src 'none'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert not any(loose in policy for loose in ("unsafe", "*", "http"))


def test_links_use_the_public_url(server):
    own = server.page()
    invitation = server.page(table := own.invite(), own.key, origin=PUBLIC).view["invitation"]
    assert (invitation["link"], invitation["warning"]) == (f"{PUBLIC}/game/{table}", "")


def test_the_host_is_sent_to_the_shared_address_and_warned_at_any_other(server, monkeypatch):
    assert server.address == f"{PUBLIC}/"
    own = server.page()
    warning = server.page(own.invite(), own.key).view["invitation"]["warning"]
    assert f"Your seat is at {server.url}" in warning
    assert f"open Noughts at {PUBLIC}" in warning
    opened = queue.SimpleQueue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("BROWSER", "any")
    serving._announce(f"{server.url}/", PUBLIC)
    assert opened.get(timeout=TIMEOUT_SECONDS) == f"{PUBLIC}/"


def test_the_policy_names_the_socket_of_the_host_that_was_asked_for_and_of_no_stranger(server):
    def sockets(host):
        policy = server.get("/", Host=host).headers["Content-Security-Policy"]
        return set(policy.partition("connect-src ")[2].partition(";")[0].split())

    public = {"'self'", "wss://games.example.org"}
    assert sockets("localhost:80") == public | {"ws://localhost:80", "wss://localhost:80"}
    assert sockets("[::1]:80") == public
    assert sockets("other.example") == sockets("localhost; script-src *") == {"'self'"}


def test_a_link_with_more_after_it_gives_the_game_and_one_cut_short_says_so(server):
    own = server.page()
    table = own.invite()
    for tail in ".", ")", ").", "%22", "%E3%80%82":
        with server.page(table + tail, own.key) as page:
            assert page.view["invitation"]["link"] == f"{PUBLIC}/game/{table}"
    for link in table[:-1], table[:-1] + ".", table[:3], "", "é\0", f"own:{own.key}":
        assert refusal(partial(server.page, link)) == (4000, NO_GAME)
    for path in f"/game/{table}).", f"/game/{table}/", "/game/":
        assert server.get(path).status == 200
    assert (server.get("/ga").status, server.get("/ga").text) == (404, NO_GAME)


@pytest.mark.parametrize("url", ["games.example.org", f"{PUBLIC}/x", f"{PUBLIC}:x", "ftp://a.test"])
def test_a_bad_public_url_is_refused(url):
    with pytest.raises(InvalidOptionError, match="is like https://"):
        checked_url(url)


@pytest.mark.parametrize(("lan", "wanted"), [(False, "127.0.0.1"), (True, "")])
def test_only_lan_listens_to_the_network(monkeypatch, lan, wanted):
    asked, told, create_server = [], [], socket.create_server

    def listen_on_loopback(address, **options):
        asked.append(address[0])
        return create_server(("127.0.0.1", 0), **options)

    async def stop_at_once(listener, store, addresses):
        told.append(listener.getsockname()[1])

    monkeypatch.setattr(socket, "create_server", listen_on_loopback)
    monkeypatch.setattr(listening, "lan_address", lambda: "192.0.2.7")
    monkeypatch.setattr(listening, "_run", stop_at_once)
    listening.serve(0, lan=lan, public_url=None, announce=lambda _, shared: told.append(shared))
    shared, port = told
    assert (asked, shared) == ([wanted], f"http://192.0.2.7:{port}" if lan else None)


def test_on_a_network_any_address_names_us_but_no_strangers_name_does():
    ours = Addresses("http://192.0.2.7:8333", is_on_lan=True)
    assert all(map(ours.allows_host, ["192.0.2.7:8333", "192.0.2.8", socket.gethostname()]))
    assert not ours.allows_host("other.example:8333")
    assert ours.invitation("T", "http://localhost")["link"] == "http://192.0.2.7:8333/game/T"


def test_too_large_too_fast_too_many_and_too_silent(server):
    assert refusal(lambda: server.page().send("paste", "." * limits.MESSAGE_BYTES))[0] == 1009
    hasty = server.page()
    for _ in range(limits.MESSAGE_BURST):
        hasty.sync()
    assert refusal(hasty.sync) == (4000, "Too many messages came at once.")
    x, o = server.friends()
    watcher = server.page(x.table)
    assert "Too many people" in refusal(lambda: server.page(x.table))[1]
    with server.socket() as silent:
        assert refusal(silent.recv)[0] == 4000
    play(x, o, (0, 0))
    assert watcher.sync().moves == [(0, 0)]


def test_connections_games_and_thinking_are_refused_past_their_limits(home):
    lowered = {"CONNECTIONS": 2, "TABLE_BURST": 2, "TABLES_A_SECOND": 0, "WAITING_SEARCHES": -1}
    lowered |= {
        "SEARCH_PROCESSES": {"move": 1, "coach": 2, "review": 1},
        "JOB_SECONDS": 0.01,
    }  # no room for a move
    with Server(home, limits=lowered) as server:
        first, second = server.page(), server.page()
        assert "is full" in refusal(server.page)[1]
        assert "Too many games" in first.send("invite").notices[0]
        first.send("custom-board", "15 15 5").send("hint")
        first.until(lambda view: "more thought than" in view["coach"]["words"])
        second.send("custom-board", "4 4 4").send("opponent", "hard").send((0, 0))
        second.until(lambda view: "too busy" in view["coach"]["words"])
        assert second.view["next_step"] == "play-on"


def test_no_crowd_keeps_a_seated_player_out(home):
    lowered = {"CONNECTIONS": 4, "CONNECTIONS_A_TABLE": 3, "RESERVED_PAGES": 2}
    with Server(home, limits=lowered) as server:
        x, o = server.friends()
        alone = server.page().send((0, 0))
        for page in o, alone:
            page.socket.close()
        x.until(lambda view: view["game"]["seats"][1]["is_away"])
        server.page(x.table), server.page(x.table), server.page()
        assert "Too many people" in refusal(lambda: server.page(x.table))[1]
        assert "is full" in refusal(server.page)[1]
        play(x, o.again(), (1, 1), (2, 2))
        assert alone.again().moves[0] == (0, 0)
        server.page(x.table, x.key)  # as when a lost connection has not been noticed yet
        assert "Too many people" in refusal(lambda: server.page(x.table, x.key))[1]


@pytest.mark.parametrize("is_any_left", [True, False])
def test_short_of_files_visitors_are_refused_at_once_and_nobody_waits_for_ever(home, is_any_left):
    with Server(home) as server, ExitStack() as visitors:
        page = server.page().send("custom-board", "4 4 4").send("opponent", "hard")
        small, pid = server.page(), server.process.pid
        room = resource.prlimit(pid, resource.RLIMIT_NOFILE)
        most = 60 if is_any_left else psutil.Process(pid).num_fds()
        resource.prlimit(pid, resource.RLIMIT_NOFILE, (most, room[1]))
        address = "127.0.0.1", server.port
        for _ in range(80):
            last = visitors.enter_context(socket.create_connection(address, TIMEOUT_SECONDS))
        assert last.recv(100).startswith(b"HTTP/1.1 503")
        for each in page, small:
            each.send((0, 0)).until(lambda view: "thinking" not in view["status"])
        assert (len(page.moves), len(small.moves)) == (2 if is_any_left else 1, 2)
        assert server.errors() == f"{OUT_OF_FILES}\n"
        resource.prlimit(pid, resource.RLIMIT_NOFILE, room)
        page = page.again().send("play-on")
        assert page.until(lambda view: view["game"]["current_move"] == 2).notices == []


def test_a_database_at_its_limit_takes_no_more_games(home):
    with Server(home, limits={"DATABASE_BYTES": 4096}) as server:
        page = server.page()
        while not page.notices:
            page.send("invite")
        assert "could not be saved" in page.notices[0]
