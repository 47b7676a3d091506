"""One person's games, with the coach, on the page."""

import re

from playwright.sync_api import expect

from browsing import (
    PHONE,
    X_WINS,
    action,
    button,
    cell,
    check_access,
    choose,
    click,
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
from noughts.game import game_from, savefile


def test_it_opens_into_a_game_against_medium_which_a_phone_plays_to_the_end(visit):
    page = visit(**PHONE)
    status(page).to_have_text("Your turn, X")
    expect(action(page, "setup")).to_have_text("Medium · 3×3")
    while not (board := position(page)).is_over():
        row, col = board.legal_moves()[0]
        cell(page, f"{row},{col}").tap()
        expect(cell(page, f"{row},{col}")).to_have_attribute("data-mark", "X")
        status(page).not_to_contain_text("thinking")
    endings = {"X": "You win!", "O": "O wins!", None: "It's a draw"}
    status(page).to_have_text(endings[board.winner()])
    expect(page.locator("#screen .primary:visible")).to_have_text("Rematch")


def test_the_coach_hints_and_explains(visit):
    page = two_people(visit())
    play("0,0 0,1", page)
    press(page, "Hint")
    expect(page.locator("[data-number]")).to_have_count(1)
    expect(page.locator("[data-number]")).to_have_accessible_name(re.compile("the hint"))
    press(page, "Show next")
    expect(page.locator("[data-number]")).to_have_count(2)
    expect(button(page, "Show next")).to_contain_text("2 of 5")
    from_menu(page, "Outcomes")
    expect(page.locator("[data-action=outcomes]")).to_have_attribute("aria-pressed", "true")
    expect(cell(page, "0,2")).to_have_text("Draw")
    cell(page, "0,2").hover()
    says(page, "Top right: ")
    expect(cell(page, "0,2")).to_have_attribute("data-side", "X")
    page.mouse.move(0, 0)
    expect(cell(page, "0,2")).to_have_text("Draw")


def test_a_warning_stays_wherever_the_mouse_goes(visit):
    page = two_people(visit())
    play("0,0 0,1 1,1", page)
    from_menu(page, "Outcomes")
    from_menu(page, "Warn me")
    click(cell(page, "2,0"))
    says(page, "Careful!")
    cell(page, "1,2").hover()
    says(page, "Careful!")
    marks(page).to_have_count(3)
    press(page, "Play anyway")
    expect(cell(page, "2,0")).to_have_attribute("data-mark", "O")


def test_a_move_in_the_list_is_shown_with_the_board_and_there_is_a_way_back(visit):
    page = two_people(visit(**PHONE))
    play(X_WINS, page)
    expect(page.locator("#moves [aria-current=true]")).to_be_in_viewport(ratio=0.9)
    button(page, "2. centre, O").tap()
    marks(page).to_have_count(2)
    for part in "#board", "#moves":
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    play("0,1", page)
    press(page, "Back to the game")
    status(page).to_have_text("X wins!")


def test_a_position_is_pasted_and_the_game_downloaded(visit):
    page = two_people(visit())

    def paste(text):
        page.get_by_role("textbox").fill(text)
        press(page, "Set up")

    from_menu(page, "Paste position")
    for text, reason in ("é" * 20_000, re.compile("too long|no position")), ("XXX/XXX/...", "X"):
        paste(text)
        expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text(reason)
        expect(page.get_by_role("textbox")).to_have_value(text)
    paste("X.O/.X./...")
    play("2,2", page)
    with page.expect_download() as download:
        from_menu(page, "Download")
    game = game_from(savefile.parse(download.value.path().read_bytes()))
    assert game.board == Board.parse("X.O/.X./..O")
    play("2,0", page)
    from_menu(page, "Paste position")
    paste(download.value.path().read_text())
    expect(cell(page, "2,0")).not_to_have_attribute("data-mark", "X")
    assert position(page) == game.board


def test_a_custom_board_is_refused_in_its_dialog_or_else_set_up(visit):
    page = visit(**PHONE)
    click(action(page, "setup"))
    for label in "Hard", "Custom board…":
        click(page.get_by_role("radio", name=label))
    page.get_by_label("Columns").fill("5")
    page.get_by_label("In a row", exact=True).fill("9")
    press(page, "Play")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("9")
    expect(action(page, "setup")).to_have_text("Medium · 3×3")
    page.get_by_label("In a row", exact=True).fill("4")
    press(page, "Play")
    expect(action(page, "setup")).to_have_text("Hard · 5×7")
    choose(page, "Hard plays at once").reload()
    click(action(page, "setup"))
    for label in "Hard plays at once", "5×7, 4 in a row":
        expect(page.get_by_role("radio", name=label)).to_be_checked()


def test_on_small_cells_a_finger_aims_first_and_a_mouse_does_not(visit):
    page = two_people(visit(**PHONE), "15×15, gomoku")
    for key in ("7,6", "7,7"):
        cell(page, key).tap()
    press(page, "Play (7, 7)")
    marks(page).to_have_count(1)
    for key in ("0,13", "0,14", "0,14"):
        cell(page, key).tap()
    expect(cell(page, "0,14")).to_have_attribute("data-mark", "O")
    play("14,0", page)
    marks(page).to_have_count(3)
    expect(cell(page, "7,7")).to_have_attribute("data-mark", "X")


def test_ultimate_shows_where_to_play_and_explains_a_tap_elsewhere(visit):
    page = two_people(visit(**PHONE), "Ultimate")
    cell(page, "3,5").tap()
    says(page, "to the top right board")
    play("3,4", page)
    expect(page.locator("[data-cell][aria-disabled=false]")).to_have_count(9)
    cell(page, "8,8").tap(force=True)
    expect(page.locator("#notice")).to_contain_text("top middle board")
    play("1,4 4,4 3,3 1,1 4,3 4,1 5,3", page)
    expect(page.locator("#notice")).to_be_empty()
    expect(cell(page, "5,5")).to_have_accessible_name("(5, 5), empty, centre board, won by O")
    marks(page).to_have_count(8)
    from_menu(page, "Outcomes")
    expect(page.locator("[data-badge]").first).to_be_visible()
    check_access(page)
    press(page, "How to play")
    expect(page.get_by_role("dialog")).to_contain_text("small board")
    settle(page)
    page.touchscreen.tap(2, 2)
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_browser_that_is_too_old_is_told_which_it_needs(visit):
    page = visit(
        prepare=lambda new: new.add_init_script("delete window.HTMLDialogElement"), waits=False
    )
    expect(page.get_by_text(re.compile("too old .* needs Safari 1"))).to_be_visible()
    expect(page.locator("main")).to_be_hidden()


def test_a_browser_that_stores_nothing_can_still_play(visit):
    blocked = "Object.defineProperty(window, 'localStorage', { get() { throw Error('no'); } })"
    page = visit(prepare=lambda new: new.add_init_script(blocked))
    play("1,1", page)
    marks(page).to_have_count(2)
