"""The page when its socket is lost, silent, blocked or refused."""

import json

import pytest
from playwright.sync_api import expect

from browsing import cell, check_access, only_server, play, says, status

pytestmark = only_server


def test_a_connection_that_has_gone_silent_is_replaced(visit):
    sockets, lost = [], []

    def relay(socket):
        """Nothing but its greeting gets through the first socket."""
        far = socket.connect_to_server()
        if not sockets:
            socket.on_message(
                lambda text: lost.append(text) if "revision" in text else far.send(text)
            )
        sockets.append(socket)

    def prepare(page):
        page.clock.install()
        page.route_web_socket("**/socket", relay)

    page = visit(prepare=prepare)
    cell(page, "0,0").click()
    page.clock.run_for(7000)
    while len(sockets) < 2:
        page.wait_for_timeout(20)
    expect(page.locator("#connection")).to_be_empty()
    play("1,1", page)
    assert json.loads(lost[0])["type"] == "play"
    expect(cell(page, "0,0")).not_to_have_attribute("data-mark", "X")


def test_a_network_that_blocks_sockets_is_named_and_play_begins_once_it_does_not(visit):
    """The page's socket is sent to a path at which the server refuses it."""
    blocker = """window.WebSocket = class extends WebSocket {
      constructor(url) { super(window.isAllowed ? url : `${url}-blocked`); }
    }"""
    page = visit(prepare=lambda new: new.add_init_script(blocker), waits=False)
    says(page, "seems to block WebSockets")
    check_access(page)
    page.evaluate("window.isAllowed = true")
    status(page).to_have_text("Your turn, X")
    expect(page.locator("#connection")).to_be_empty()


@pytest.mark.parametrize("name", ["a" * 22, "cut-short", "%F0%9F)"])
def test_a_link_to_no_game_says_so_and_offers_one(visit, address, name):
    page = visit(f"{address}game/{name}", waits=False)
    says(page, "There is no game at this link.")
    page.get_by_role("link", name="Play on your own").click()
    status(page).to_have_text("Your turn, X")
