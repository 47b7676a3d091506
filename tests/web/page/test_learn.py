"""One person's lessons, on the page."""

from playwright.sync_api import expect

from browsing import (
    PHONE,
    Screens,
    action,
    button,
    cell,
    check_reload,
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


def answer(page, *, wins):
    """A cell that wins at once, or one that does not."""
    expect(button(page, "Hint")).to_be_enabled()
    board = position(page)
    row, col = next(move for move in board.legal_moves() if bool(board.play(move).winner()) == wins)
    return cell(page, f"{row},{col}")


def test_the_browsers_back_button_leaves_a_lesson_and_then_the_list(visit):
    page = visit()
    press(page, "Learn")
    press(page, "Start step 1")
    expect(page.get_by_role("button", name="Back to the list")).to_be_visible()
    for words in "Learn", "Your turn, X":
        page.evaluate("history.back()")
        status(page).to_have_text(words)


def test_a_lesson_with_double_taps_and_reloads_over_a_slow_link(visit, slow_link):
    page = visit(prepare=slow_link, **PHONE)
    go_on, progress = action(page, "next-puzzle"), page.locator("#progress")
    double_tap(button(page, "Learn"))
    status(page).to_have_text("Learn")
    check_reload(page)
    double_tap(page.locator("[data-step]").first)
    expect(go_on).to_have_text("Start")
    check_reload(page)
    double_tap(go_on)
    double_tap(answer(page, wins=False))
    expect(page.locator("[data-badge=refuted]")).to_be_visible()
    check_reload(page)
    double_tap(answer(page, wins=True))
    expect(go_on).to_be_enabled()
    check_reload(page)
    double_tap(go_on)
    double_tap(answer(page, wins=True))
    expect(progress).to_have_js_property("value", 1)
    check_reload(page)
    double_tap(action(page, "leave"))
    expect(page.locator("[data-step]").first).to_contain_text("1 of")
    check_reload(page)


def test_a_lost_game_points_to_a_step_and_each_screen_fits_each_size(visit, address):
    page, screens = visit(f"{address}#position=OO./X../.X."), Screens()
    play("1,2", page)
    status(page).to_have_text("O wins!")
    screens.check(page)
    click(action(page, "suggested-step"))
    expect(page.locator("#practice")).to_contain_text("Block")
    screens.check(page)
    press(page, "Learn")
    status(page).to_have_text("Learn")
    screens.check(page)


def test_practice_leaves_the_game_as_it_was(visit):
    page = two_people(visit())
    play("1,1", page)
    from_menu(page, "Practice")
    expect(page.locator("#practice")).to_contain_text("Puzzle 1 of 8")
    press(page, "Hint")
    page.get_by_role("button", name="the hint").click()
    press(page, "Next puzzle")
    expect(page.locator("#practice")).to_contain_text("Puzzle 2 of 8")
    press(page, "Back to the game")
    marks(page).to_have_count(1)
    assert position(page) == Board.parse(".../.X./...")
