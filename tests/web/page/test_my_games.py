"""Finding a game again: in "My games", or by a position's link."""

from playwright.sync_api import expect

from browsing import (
    PHONE,
    X_WINS,
    action,
    check_access,
    choose,
    click,
    double_tap,
    from_menu,
    marks,
    play,
    position,
    press,
    status,
    two_people,
)
from noughts import Board


def test_every_game_is_listed_and_one_tap_goes_on_with_it(visit):
    page = visit(locale="de-DE", timezone_id="Asia/Tokyo", **PHONE)
    play("1,1", page)
    marks(page).to_have_count(2)
    unfinished = position(page)
    play("7,7", choose(page, "15×15, gomoku", "Two people"))
    play(X_WINS, choose(page, "3×3, classic"))
    press(page, "My games")
    games = page.locator("[data-game]")
    expect(games.locator("bdi")).to_contain_text(["Two people", "Medium", "Two people"])
    expect(games.locator("time")).to_contain_text([". "] * 3)  # as in "5. Jan."
    drawn = games.last.locator(".picture [data-side]").evaluate_all(
        "paths => paths.map((path) => path.getAttribute('d').split('M').length - 1)"
    )
    assert drawn == [4, 3]

    stranger = visit()
    press(stranger, "My games")
    status(stranger).to_have_text("My games")
    assert stranger.locator("[data-game]").count() == 0

    double_tap(games.filter(has_text="Medium"))
    status(page).to_have_text("Your turn, X")
    page.reload()
    expect(action(page, "setup")).to_have_text("Medium · 3×3")
    assert position(page) == unfinished


def test_a_shared_tablet_is_cleared_after_a_question(visit, address):
    page = visit()
    play("1,1", page)
    other_tab = page.context.new_page()
    other_tab.goto(address)
    marks(other_tab).to_have_count(2)
    press(page, "My games")
    double_tap(action(page, "clear"))
    check_access(page)
    click(page.locator("#no"))
    expect(page.locator("[data-game]")).to_have_count(1)
    click(action(page, "clear"))
    click(page.locator("#yes"))
    for tab in page, other_tab:
        marks(tab).to_have_count(0)
        status(tab).to_have_text("Your turn, X")
    press(page, "My games")
    status(page).to_have_text("My games")
    assert page.locator("[data-game]").count() == 0


def test_a_position_is_copied_as_a_link_and_opens_in_another_browser(visit, address):
    teacher = two_people(
        visit(permissions=["clipboard-read", "clipboard-write"]), "6×6, 4 in a row"
    )
    play("0,0 2,3 5,5", teacher)
    from_menu(teacher, "Copy a link to this board")
    expect(teacher.locator("#copy")).to_have_text("Copied")
    link = teacher.evaluate("navigator.clipboard.readText()")
    assert link.startswith(f"{address}#position=")

    pupil = visit(link)
    expect(pupil.locator("[data-cell]")).to_have_count(36)
    marks(pupil).to_have_count(3)
    assert pupil.url == address
    play("1,1", pupil)
    pupil.reload()
    expect(pupil.locator('[data-cell="1,1"]')).to_have_attribute("data-mark", "O")


def test_a_bad_link_gets_a_message_and_costs_no_game(visit, address):
    page = visit(f"{address}#position=XO./.X./...")
    play("2,2", page)
    marks(page).to_have_count(5)
    before = position(page)
    page.goto(f"{address}#position=XXX/XXX/%3Cb%3E")
    expect(page.locator("#notice")).to_contain_text("link")
    assert position(page) == before != Board()
    page.goto(f"{address}#my-games")
    expect(page.locator("[data-game]")).to_have_count(1)
