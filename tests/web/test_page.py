"""The page, in a real browser, against a real server on loopback."""

import json
import re
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from noughts import Board
from noughts.game import game_from, savefile
from serving import TIMEOUT_SECONDS, Server
from support import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
X_WINS = "0,0 1,1 2,2 0,2 2,0 0,1 2,1"  # O goes wrong at move 4
# Chromium would load two pages for the address bar of each context, at more cost than our own.
# This list replaces Playwright's, so it repeats those that keep tests steady and the network quiet.
UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,MediaRouter,OptimizationHints,"
    "NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch,SkipListAccountsWithoutGaiaCookies"
)

expect.set_options(timeout=TIMEOUT_SECONDS * 1000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        flags = [f"--disable-features={UNWANTED}", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens a page as a new visitor. None may fail, break its policy or ask another site."""
    contexts, faults = [], []

    def check_request(request):
        if urlsplit(request.url).netloc != f"127.0.0.1:{server.port}":
            faults.append(request.url)

    def open_page(url=server.url, *, prepare=lambda page: None, **options):
        contexts.append(browser.new_context(reduced_motion="reduce", **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(TIMEOUT_SECONDS * 1000)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        page.on("request", check_request)
        prepare(page)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def cell(page, key):
    return page.locator(f'[data-cell="{key}"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def status(page):
    return expect(page.get_by_role("status"))


def marks(page):
    return expect(page.locator("[data-mark]"))


def says(page, words):
    expect(page.locator("#coach")).to_contain_text(words)


def play(moves, *pages):
    """The pages take turns. Each move must reach them all."""
    for number, key in enumerate(moves.split()):
        cell(pages[number % len(pages)], key).click()
        for page in pages:
            expect(cell(page, key)).to_have_attribute("data-mark", re.compile("[XO]"))


def position(page):
    found = page.locator("[data-cell]").evaluate_all("all => all.map(c => c.dataset.mark ?? '.')")
    return Board.parse("/".join("".join(found[start : start + 3]) for start in (0, 3, 6)))


def two_people(page):
    page.get_by_label("Opponent").select_option("Two people")
    status(page).to_have_text("X to move")
    return page


def choose_board(page, title, cells):
    page.locator("#board-choice").select_option(label=title)
    expect(page.locator("[data-cell]")).to_have_count(cells)


def invite(page):
    button(page, "Play a friend").click()
    page.wait_for_url("**/game/*")
    return page.url


def join(page, name=""):
    page.get_by_label("Your name (optional)").fill(name)
    button(page, "Join").click()
    expect(button(page, "Resign")).to_be_visible()
    return page


def check_access(page):
    """axe-core finds nothing, in the light or the dark, and nothing sticks out sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    for scheme, only in ("light", None), ("dark", ["color-contrast"]):
        page.emulate_media(color_scheme=scheme)
        options = {"resultTypes": ["violations"]} | ({"runOnly": only} if only else {})
        found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
        assert [(each["id"], node["html"]) for each in found for node in each["nodes"]] == []
    assert page.locator("[role=status], output").count() == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_the_page_is_small():
    files = (ROOT / "src" / "noughts" / "web" / "page").iterdir()
    assert 0 < sum(file.stat().st_size for file in files) < 150_000


def test_it_opens_into_a_game_against_medium_which_a_phone_plays_to_the_end(visit):
    page = visit(**PHONE)
    status(page).to_have_text("Your turn, X")
    expect(page.get_by_label("Opponent")).to_have_value("medium")
    check_access(page)
    while not (board := position(page)).is_over():
        row, col = board.legal_moves()[0]
        cell(page, f"{row},{col}").tap()
        expect(cell(page, f"{row},{col}")).to_have_attribute("data-mark", "X")
        status(page).not_to_contain_text("thinking")
    endings = {"X": "You win!", "O": "O wins!", None: "It's a draw"}
    status(page).to_have_text(endings[board.winner()])
    page.reload()
    expect(button(page, "Rematch")).to_be_visible()
    assert position(page) == board


def test_a_whole_game_by_keyboard_is_announced_and_keeps_the_focus(visit):
    page = two_people(visit())
    button(page, "Play a friend").focus()
    turns = {
        "1,1": "Tab Enter",
        "1,0": "Home ArrowLeft Space",
        "0,0": "ArrowUp Enter",
        "0,2": "End Enter",
        "2,2": "ArrowDown ArrowDown Enter",
    }
    for key, presses in turns.items():
        for press in presses.split():
            page.keyboard.press(press)
        expect(cell(page, key)).to_have_attribute("data-mark", re.compile("[XO]"))
        expect(cell(page, key)).to_be_focused()
    status(page).to_have_text("X wins!")
    expect(page.locator("#news")).to_have_text("X played the bottom right corner.")
    expect(cell(page, "2,2")).to_have_accessible_name("Bottom right, X")
    page.keyboard.press("Tab")
    expect(button(page, "Rematch")).to_be_focused()
    page.keyboard.press("Enter")
    marks(page).to_have_count(0)
    expect(cell(page, "2,2")).to_be_focused()


def test_the_coach_hints_explains_and_warns(visit):
    page = two_people(visit())
    play("0,0 0,1 1,1", page)
    button(page, "Warn me").click()
    expect(button(page, "Warn me")).to_have_attribute("aria-pressed", "true")
    cell(page, "2,0").click()
    says(page, "Careful!")
    marks(page).to_have_count(3)
    button(page, "Undo").click()
    marks(page).to_have_count(2)
    button(page, "Hint").click()
    expect(page.locator("[data-number]")).to_have_count(5)
    button(page, "On along the line").click()
    expect(page.locator("[data-number]")).to_have_count(1)
    expect(page.locator("[data-number]")).to_have_accessible_name(re.compile("the hint"))
    button(page, "Outcomes").click()
    expect(cell(page, "0,2")).to_have_text("Draw")
    check_access(page)
    cell(page, "0,2").hover()
    says(page, "Top right: ")
    expect(cell(page, "0,2")).to_have_attribute("data-side", "X")
    page.mouse.move(0, 0)
    expect(cell(page, "0,2")).to_have_text("Draw")


def test_the_review_marks_a_mistake_and_takes_a_better_move(visit):
    page = two_people(visit(**PHONE))
    play(X_WINS, page)
    button(page, "Review").tap()
    expect(cell(page, "0,2")).to_have_text("Not here")
    summary = "Move 4: O played the top right corner and gave away the draw."
    expect(button(page, f"4. top right, O, a mistake. {summary}")).to_contain_text("??")
    page.evaluate("scrollTo(0, 0)")
    expect(button(page, "Try again")).to_be_in_viewport(ratio=1)
    check_access(page)
    button(page, "Try again").tap()
    says(page, "Where should O have played?")
    play("0,1", page)
    status(page).to_have_text("X to move")
    button(page, "Start").tap()
    marks(page).to_have_count(0)


def test_practice_leaves_the_game_as_it_was(visit):
    page = two_people(visit())
    play("1,1", page)
    button(page, "Practice").click()
    expect(page.locator("#practice")).to_contain_text("Puzzle 1 of 8")
    button(page, "Hint").click()
    check_access(page)
    page.get_by_role("button", name="the hint").click()
    status(page).to_have_text("Solved!")
    button(page, "Next puzzle").click()
    expect(page.locator("#practice")).to_contain_text("Puzzle 2 of 8")
    button(page, "Back to the game").click()
    status(page).to_have_text("O to move")
    assert position(page) == Board.parse(".../.X./...")


def test_a_position_is_pasted_and_the_game_downloaded(visit):
    page = two_people(visit())

    def paste(text):
        page.get_by_role("textbox").fill(text)
        button(page, "Set up").click()

    button(page, "Paste position").click()
    for text, reason in ("é" * 20_000, "too long"), ("XXX/XXX/...", "X"):
        paste(text)
        expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text(reason)
        expect(page.get_by_role("textbox")).to_have_value(text)
    paste("X.O/.X./...")
    play("2,2", page)
    with page.expect_download() as download:
        button(page, "Download").click()
    game = game_from(savefile.parse(download.value.path().read_bytes()))
    assert game.board == Board.parse("X.O/.X./..O")
    play("2,0", page)
    button(page, "Paste position").click()
    paste(download.value.path().read_text())
    expect(cell(page, "2,0")).not_to_have_attribute("data-mark", "X")
    assert position(page) == game.board
    page.locator("#board-choice").select_option("Custom board…")
    check_access(page)
    page.get_by_label("Columns").fill("5")
    page.get_by_role("dialog").get_by_role("button", name="Start").click()
    expect(page.locator("#board-choice :checked")).to_have_text("5×7, 4 in a row")


def test_on_small_cells_a_finger_aims_first_and_a_mouse_does_not(visit):
    page = two_people(visit(**PHONE))
    choose_board(page, "15×15, gomoku", 225)
    for key in ("7,6", "7,7"):
        cell(page, key).tap()
    button(page, "Play (7, 7)").tap()
    for key in ("0,13", "0,14", "0,14"):
        cell(page, key).tap()
    expect(cell(page, "0,14")).to_have_attribute("data-mark", "O")
    play("14,0", page)
    marks(page).to_have_count(3)
    expect(cell(page, "7,7")).to_have_attribute("data-mark", "X")


def test_ultimate_shows_where_to_play_and_where_a_move_sends(visit):
    page = two_people(visit(**PHONE))
    choose_board(page, "Ultimate", 81)
    cell(page, "3,5").tap()
    says(page, "to the top right board")
    play("3,4", page)
    expect(page.locator("[data-cell][aria-disabled=false]")).to_have_count(9)
    play("1,4 4,4 3,3 1,1 4,3 4,1 5,3", page)
    expect(cell(page, "5,5")).to_have_accessible_name("(5, 5), empty, centre board, won by O")
    marks(page).to_have_count(8)
    button(page, "Outcomes").tap()
    expect(page.locator("[data-badge]").first).to_be_visible()
    check_access(page)


def test_friends_play_undo_rematch_and_resign_while_another_watches(visit):
    maker = visit()
    link = invite(maker)
    expect(maker.get_by_label("The game’s link")).to_have_value(link)
    expect(maker.locator("#warning")).to_contain_text("--lan")
    check_access(maker)
    watcher, friend = visit(link), visit(link, **PHONE)
    expect(button(watcher, "Join")).to_be_visible()
    check_access(friend)
    join(friend, "Sam")
    says(watcher, "You are watching.")
    play("1,1", maker, friend)
    for page in (maker, watcher):
        cell(page, "0,1").click(force=True)
    for answer, left in ("Say no", 1), ("Agree", 0):
        button(maker, "Undo").click()
        button(friend, answer).tap()
        expect(button(maker, "Undo")).to_have_attribute("aria-disabled", str(not left).lower())
        marks(maker).to_have_count(left)
    expect(button(friend, "Hint")).to_be_hidden()
    play(X_WINS, maker, friend)
    status(watcher).to_have_text("X wins!")
    check_access(friend)
    button(friend, "Rematch").tap()
    button(maker, "Agree").click()
    status(friend).to_have_text("Your turn, Sam")
    button(friend, "Resign").tap()
    button(friend, "Keep playing").tap()
    play("0,0", friend, maker)
    button(friend, "Resign").tap()
    button(friend, "Yes, resign").tap()
    status(watcher).to_have_text("Sam resigns. O wins!")
    expect(maker.locator(".seat b")).to_have_text(["0", "2"])
    button(maker, "Review").click()
    expect(button(maker, "Hint")).to_be_visible()


def test_the_link_is_copied_even_without_the_clipboard_of_a_secure_page(visit):
    page = visit(prepare=lambda new: new.add_init_script("delete Navigator.prototype.clipboard"))
    link = invite(page)
    button(page, "Copy link").click()
    field = page.get_by_label("Your name", exact=True)
    field.press("ControlOrMeta+v")
    expect(field).to_have_value(link[:40])


def test_names_stay_text_and_are_shown_whole(visit):
    names = ["<img src=x onerror=alert(1)>", "</bdi><h3>" + "W" * 30]
    maker = visit(**PHONE)
    link, field = invite(maker), maker.get_by_label("Your name", exact=True)
    expect(field).to_be_in_viewport(ratio=1)
    friend = join(visit(link), names[1])
    field.fill(names[0])
    button(maker, "Save").tap()
    for page in (maker, friend):
        expect(page.locator(".seat bdi")).to_contain_text([name[:20] for name in names])
        assert page.locator("h3, img[src=x]").count() == 0
        for name in page.locator(".seat bdi").all():
            assert name.evaluate("each => each.scrollWidth <= each.clientWidth")
    play("1,1", maker)
    check_access(maker)


def test_seats_outlast_a_reload_an_absence_and_a_killed_server(visit, server):
    maker = visit()
    friend = join(visit(link := invite(maker), **PHONE))
    play("0,0 1,1", maker, friend)
    friend.goto("about:blank")
    says(maker, "Your friend is away.")
    friend.goto(link)
    maker.reload()
    play("2,2 0,2", maker, friend)
    server.kill()
    for page in (maker, friend):
        expect(page.get_by_role("alert")).to_contain_text("offline")
    server.start()
    play("2,0 0,1 2,1", maker, friend)
    status(friend).to_have_text("X wins!")
    expect(friend.get_by_role("alert")).to_have_text("")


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
    play("1,1", page)
    assert json.loads(lost[0])["type"] == "play"
    expect(cell(page, "0,0")).not_to_have_attribute("data-mark", "X")


def test_a_link_to_no_game_says_so_and_offers_one(visit, server):
    page = visit(f"{server.url}/game/{'a' * 22}")
    expect(page.get_by_role("alert")).to_contain_text("There is no game at this link.")
    page.get_by_role("link", name="Play on your own").click()
    status(page).to_have_text("Your turn, X")


def test_hards_thinking_time_is_chosen_and_kept(visit):
    page = visit()
    page.select_option("#opponent", "hard")
    page.select_option("#board-choice", "standard 6 6 4")
    expect(page.locator("#thinking")).to_have_value("1.0")
    page.select_option("#thinking", label="Hard plays at once")
    page.select_option("#board-choice", "standard 15 15 5")
    expect(page.locator("[data-cell]")).to_have_count(225)
    page.reload()
    expect(page.locator("#thinking")).to_have_value("0.0")
    page.select_option("#board-choice", "standard 3 3 3")
    expect(page.locator("#thinking")).to_be_hidden()
