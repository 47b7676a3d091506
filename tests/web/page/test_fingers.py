"""Double taps and reloads at each step, for one person whose every answer takes 200 ms."""

import pytest
from playwright.sync_api import expect

from browsing import (
    PHONE,
    X_WINS,
    action,
    button,
    cell,
    check_reload,
    double_tap,
    from_menu,
    marks,
    play,
    position,
    press,
    says,
    settle,
    status,
    two_people,
)
from noughts import Board


@pytest.fixture
def page(visit, slow_link):
    return visit(prepare=slow_link, **PHONE)


def test_a_game(page):
    double_tap(action(page, "setup"))
    expect(page.get_by_role("radio", name="Medium")).to_be_checked()
    page.get_by_role("radio", name="Two people").check()
    double_tap(button(page, "Play"))
    status(page).to_have_text("X to move")
    for count, key in enumerate(["0,0", "1,0", "1,1", "2,0", "2,2"], 1):
        double_tap(cell(page, key))
        marks(page).to_have_count(count)
        check_reload(page)
    status(page).to_have_text("X wins!")
    double_tap(button(page, "Rematch"))
    marks(page).to_have_count(0)
    check_reload(page)
    expect(page.locator(".seat b")).to_have_text(["0", "1"])


def test_a_review(page):
    play(X_WINS, two_people(page))
    double_tap(button(page, "Review"))
    expect(cell(page, "0,2")).to_have_text("Not here")
    check_reload(page)
    press(page, "Show next")
    expect(page.locator("[data-number]")).to_have_count(3)
    check_reload(page)
    for number in 2, 1:
        double_tap(button(page, "Next mistake"))
        expect(page.locator("#moves-title")).to_have_text(f"Mistake {number} of 2")
        check_reload(page)
    double_tap(button(page, "Try again"))
    expect(cell(page, "0,2")).to_be_empty()
    check_reload(page)
    marks(page).to_have_count(3)
    double_tap(cell(page, "0,1"))
    status(page).to_have_text("X to move")
    check_reload(page)
    double_tap(button(page, "Back to the game"))
    status(page).to_have_text("X wins!")
    expect(page.get_by_role("dialog")).to_be_hidden()
    check_reload(page)


@pytest.mark.parametrize("gap_ms", [60, 280])
def test_a_move_that_is_warned_of_stays_held(page, gap_ms):
    play("0,0 0,1 1,1", two_people(page))
    press(page, "Menu")
    double_tap(button(page, "Warn me"), gap_ms)
    double_tap(cell(page, "2,0"), gap_ms)
    says(page, "Careful!")
    check_reload(page)
    double_tap(button(page, "Take it back"), gap_ms)
    button(page, "Undo").wait_for()
    check_reload(page)
    assert position(page) == Board.parse("XO./.X./...")


def test_quick_moves_on_different_cells_are_all_made(page):
    settle(two_people(page))
    page.evaluate(
        "(keys) => keys.forEach((key) => document.querySelector(`[data-cell='${key}']`).click())",
        ["0,0", "1,1", "1,1", "2,2"],
    )
    marks(page).to_have_count(3)
    assert position(page) == Board.parse("X../.O./..X")


def test_a_move_made_before_the_computers_reply_is_seen_is_not_kept_for_later(page):
    cell(page, "0,0").wait_for()
    page.locator("[data-cell]").evaluate_all("(cells) => cells.forEach((each) => each.click())")
    marks(page).to_have_count(2)
    from_menu(page, "Outcomes")
    page.locator("[data-badge]").first.wait_for()
    marks(page).to_have_count(2)
