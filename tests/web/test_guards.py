"""Whom the server answers, and its limits. Nothing here listens or connects beyond loopback."""

import socket

import pytest
from websockets.exceptions import InvalidStatus

from noughts.rules import InvalidOptionError
from noughts.web import limits
from noughts.web import server as listening
from noughts.web.addresses import Addresses, checked_url
from serving import Server, play, refusal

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
    invitation = server.page(table := own.invite(), own.key).view["invitation"]
    assert (invitation["link"], invitation["warning"]) == (f"{PUBLIC}/game/{table}", "")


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
        "SEARCH_PROCESSES": {"move": 1, "coach": 2},
        "JOB_SECONDS": 0.01,
    }  # no room for a move
    with Server(home, limits=lowered) as server:
        first, second = server.page(), server.page()
        with server.socket() as third:
            assert "is full" in refusal(third.recv)[1]
        assert "Too many games" in first.send("invite").notices[0]
        first.send("custom-board", "15 15 5").send("hint")
        first.until(lambda view: "more thought than" in view["coach"]["words"])
        second.send("custom-board", "4 4 4").send("opponent", "hard").send((0, 0))
        second.until(lambda view: "too busy" in view["coach"]["words"])
        assert second.view["next_step"] == "play-on"


def test_a_database_at_its_limit_takes_no_more_games(home):
    with Server(home, limits={"DATABASE_BYTES": 4096}) as server:
        page = server.page()
        while not page.notices:
            page.send("invite")
        assert "could not be saved" in page.notices[0]
