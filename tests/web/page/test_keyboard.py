"""One person, with no mouse and no finger."""

import re

from playwright.sync_api import expect

from browsing import action, button, cell, marks, status


def keys(page, presses):
    for press in presses.split():
        page.keyboard.press(press)


def tab_to(locator):
    """Press Tab until this has the focus."""
    locator.wait_for()
    for _ in range(30):
        if locator.evaluate("(each) => each === document.activeElement"):
            return locator.page
        locator.page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {locator}")


def test_a_whole_game_is_announced_and_keeps_the_focus(visit):
    page = visit()
    keys(tab_to(action(page, "setup")), "Enter ArrowRight ArrowRight Enter")
    status(page).to_have_text("X to move")
    expect(action(page, "setup")).to_be_focused()
    turns = {
        "1,1": "Tab Enter",
        "1,0": "Home ArrowLeft Space",
        "0,0": "ArrowUp Enter",
        "0,2": "End Enter",
        "2,2": "ArrowDown ArrowDown Enter",
    }
    for key, presses in turns.items():
        keys(page, presses)
        expect(cell(page, key)).to_have_attribute("data-mark", re.compile("[XO]"))
        expect(cell(page, key)).to_be_focused()
    status(page).to_have_text("X wins!")
    expect(page.locator("#news")).to_have_text("X played the bottom right corner.")
    expect(cell(page, "2,2")).to_have_accessible_name("Bottom right, X")

    keys(tab_to(page.locator("#moves [aria-current=true]")), "ArrowLeft ArrowUp Enter")
    marks(page).to_have_count(3)
    keys(tab_to(button(page, "Menu")), "Enter")
    keys(tab_to(button(page, "Swap sides")), "Enter")
    marks(page).to_have_count(0)
    expect(button(page, "Menu")).to_be_focused()

    keys(tab_to(button(page, "My games")), "Enter")
    keys(tab_to(page.locator("[data-game]")), "Enter")
    status(page).not_to_have_text("My games")
    expect(page.locator("#screen :focus")).to_be_visible()


def test_arrow_keys_in_the_lists_change_no_game(visit):
    page = visit()
    keys(tab_to(cell(page, "1,1")), "Enter")
    marks(page).to_have_count(2)
    keys(tab_to(action(page, "setup")), "ArrowDown Enter ArrowRight Tab ArrowRight")
    expect(page.get_by_role("radio", name="Ultimate")).to_be_checked()
    keys(page, "Escape")
    page.reload()
    expect(action(page, "setup")).to_have_text("Medium · 3×3")
    marks(page).to_have_count(2)


def test_a_key_that_is_held_down_presses_a_button_once(visit):
    page = visit()
    tab_to(button(page, "Menu"))
    for _ in range(2):
        page.keyboard.down("Enter")
    expect(button(page, "Close")).to_be_focused()
