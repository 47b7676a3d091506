"""The site while it starts, what it asks of its host, and what needs its second worker."""

import pytest
from playwright.sync_api import expect

from browsing import (
    PHONE,
    Screens,
    action,
    button,
    cell,
    choose,
    click,
    from_menu,
    marks,
    only_site,
    play,
    position,
    press,
    ready,
    says,
    status,
)

pytestmark = only_site


def test_the_board_comes_before_python_and_a_tap_meanwhile_is_shown_and_kept(visit, host):
    host.may_send_python.clear()
    page = visit(waits=False, **PHONE)
    says(page, "Getting ready")
    Screens().check(page)
    expect(page.locator("#reviewing")).to_have_js_property("value", 0)
    cell(page, "0,2").tap()
    expect(cell(page, "0,2")).to_have_attribute("data-mark", "X")
    cell(page, "0,0").tap(force=True)
    marks(page).to_have_count(1)
    status(page).to_have_text("One moment…")
    host.may_send_python.set()
    marks(page).to_have_count(2)
    expect(cell(page, "0,2")).to_have_attribute("data-mark", "X")
    expect(page.locator("#reviewing")).to_be_hidden()


def test_a_later_visit_shows_its_own_game_before_python_and_takes_a_tap_on_it(visit, host, address):
    page = visit(service_workers="block")
    play("1,1", page)
    marks(page).to_have_count(2)
    board = position(page)
    host.may_send_python.clear()
    page.route("**/*.bin", lambda route: route.continue_())  # which turns the browser's cache off
    page.reload()
    says(page, "Getting ready")
    assert position(page) == board
    play(key := "{},{}".format(*board.legal_moves()[0]), page)
    host.may_send_python.set()
    marks(page).to_have_count(4)
    expect(cell(page, key)).to_have_attribute("data-mark", "X")


@pytest.mark.parametrize("name", ["wasm.bin", "python.bin", "pyodide.asm.js", "table-worker.js"])
def test_an_interrupted_download_is_named_and_a_reload_mends_it(visit, host, name):
    host.cut_short = name
    page = visit(waits=False)
    says(page, "did not finish downloading")
    expect(page.locator("[data-cell][aria-disabled=false]")).to_have_count(0)
    if name == "wasm.bin":
        host.cut_short = None
        page.reload()
        play("1,1", ready(page))


def test_a_browser_without_webassembly_is_told_which_it_needs(visit):
    page = visit(prepare=lambda new: new.add_init_script("delete self.WebAssembly"), waits=False)
    says(page, "It needs Safari 16.4")


def test_opening_the_file_from_a_disk_says_what_to_do(browser, built_site, address):
    with browser.new_page() as page:
        page.goto((built_site / "index.html").as_uri())
        expect(page.get_by_text("straight from a disk")).to_be_visible()


def test_the_host_learns_nothing_and_no_friend_is_offered(visit, host, built_site):
    page = visit()
    play("1,1", page)
    press(page, "Menu")
    expect(page.get_by_role("dialog")).to_contain_text("friend on another device needs a server")
    expect(button(page, "Play a friend")).to_have_count(0)
    files = {path.relative_to(built_site).as_posix() for path in built_site.rglob("*")}
    assert set(host.requests) <= {("GET", f"/year-3/noughts/{name}") for name in {"", *files}}
    assert page.context.cookies() == []
    page.keyboard.press("Escape")
    click(action(page, "setup"))
    expect(page.get_by_role("dialog")).to_contain_text("friend on another device needs a server")


def test_large_boards_get_replies_hints_reviews_and_puzzles(visit):
    page = choose(visit(), "Ultimate", "Hard")
    play("4,4", page)
    marks(page).to_have_count(2)
    from_menu(page, "Paste position")
    sgf = "(;GM[4]SZ[15];B[hh];W[aa];B[hi];W[ac];B[hj];W[ae];B[hk];W[ag];B[hl])"
    page.get_by_role("textbox").fill(sgf)
    press(page, "Set up")
    marks(page).to_have_count(9)
    press(page, "Review")
    expect(page.locator("#moves-title")).to_contain_text("1 of")
    from_menu(page, "Practice")
    expect(page.locator("#practice")).to_contain_text("Puzzle 1 of 8")
    click(action(page, "hint"))
    expect(page.get_by_role("button", name="the hint")).to_be_visible()
    status(page).to_contain_text("in")
