"""What the site keeps in the browser: with two tabs, with no room, and through a file."""

import json

import pytest
from playwright.sync_api import expect

from browsing import (
    X_WINS,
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
    two_people,
)
from noughts import Board
from support import FIXTURES

pytestmark = only_site
OPEN = """const opening = indexedDB.open("noughts:/year-3/noughts/", 1);
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const transaction = opening.result.transaction(["table", "games"], "readwrite");
  const [table, games] = ["table", "games"].map((name) => transaction.objectStore(name));"""
# Keeps the database busy until `window.isHeld` is false, so that nobody else can write.
HOLD = f"""async () => {{ {OPEN}
  window.isHeld = true;
  const hold = () => window.isHeld && (table.get("head").onsuccess = hold);
  await new Promise((resolve) => (table.get("head").onsuccess = () => resolve(hold())));
}}"""
COUNT_CHANGES = f"""async () => {{ {OPEN}
  const head = table.get("head");
  return new Promise((resolve) => (head.onsuccess = () => resolve(head.result.change)));
}}"""
FILL = f"""async (sample) => {{ {OPEN}
  table.put(sample.head, "head");
  sample.games.forEach((game) => games.put(game));
  await new Promise((resolve) => (transaction.oncomplete = resolve));
}}"""


def listed(page):
    press(page, "My games")
    status(page).to_have_text("My games")
    return page.locator("[data-game]").evaluate_all("all => all.map((each) => each.dataset.game)")


def test_a_move_is_stored_before_it_is_shown(visit):
    page = two_people(visit())
    page.evaluate(HOLD)
    click(cell(page, "1,1"))
    page.wait_for_timeout(500)
    marks(page).to_have_count(0)
    page.evaluate("window.isHeld = false")
    marks(page).to_have_count(1)
    page.reload()
    marks(ready(page)).to_have_count(1)


def test_two_tabs_share_one_game_and_a_tab_that_is_behind_overwrites_nothing(visit, address):
    page = two_people(visit())
    other = page.context.new_page()
    other.goto(address)
    play("0,0 1,1 2,2", page, ready(other))
    changes = page.evaluate(COUNT_CHANGES)
    page.wait_for_timeout(500)
    assert page.evaluate(COUNT_CHANGES) == changes, "each tab's look makes the other write"

    other.evaluate("Object.defineProperty(document, 'hidden', { value: true })")  # it is not told
    play("0,2 2,0 0,1 2,1", page)
    play("1,1", choose(page, "Medium"))
    marks(page).to_have_count(2)
    marks(other).to_have_count(3)
    click(cell(other, "2,1"))
    marks(other).to_have_count(2)
    assert position(other) == position(page)
    assert len(listed(other)) == 2


@pytest.mark.parametrize("trouble", ["refused", "full"])
def test_play_goes_on_when_nothing_can_be_stored_and_the_page_says_so(visit, host, trouble):
    def refuse(route):
        body = "self.indexedDB.open = () => { throw Error('denied'); };" + route.fetch().text()
        route.fulfill(body=body, content_type="text/javascript")

    def prepare(page):
        if trouble == "refused":
            page.context.route("**/database.js", refuse)
        else:
            page.devtools = page.context.new_cdp_session(page)
            page.devtools.send(
                "Storage.overrideQuotaForOrigin", {"origin": host.url, "quotaSize": 1}
            )

    page = visit(prepare=prepare, service_workers="block")
    play(X_WINS, two_people(page))
    says(page, "not keeping your games")
    assert len(listed(page)) == 1
    if trouble == "full":
        page.devtools.send("Storage.overrideQuotaForOrigin", {"origin": host.url})
        press(page, "Back to the game")
        expect(page.locator("#friends-note")).to_be_empty()
        page.reload()
        status(ready(page)).to_have_text("X wins!")


def test_games_stored_at_version_1_open_and_move_to_another_browser_in_a_file(visit, tmp_path):
    page = visit()
    page.evaluate(FILL, json.loads((FIXTURES / "browser-1.json").read_text()))
    page.reload()
    assert position(ready(page)) == Board.parse("X../.O./...")
    games = listed(page)
    assert len(games) == 3
    with page.expect_download() as download:
        from_menu(page, "Export my games")
    whole = download.value.path().read_bytes()

    other = visit()
    for content, words in (
        (whole[:-9], "damaged"),
        (whole, "Imported 3 games"),
        (whole, "here already"),
    ):
        (file := tmp_path / "games.json").write_bytes(content)
        with other.expect_file_chooser() as chooser:
            from_menu(other, "Import games")
        chooser.value.set_files(file)
        says(other, words)
    other.reload()
    assert listed(ready(other)) == games
    press(other, "Learn")
    expect(other.locator("[data-step]").first).to_contain_text("1 of 3")
