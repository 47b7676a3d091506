"""One person's screens, at each size: few controls, in their places, and nothing covered."""

from playwright.sync_api import expect

from browsing import (
    PHONE,
    X_WINS,
    Screens,
    action,
    button,
    cell,
    check_access,
    click,
    from_menu,
    marks,
    play,
    press,
    says,
    settle,
    status,
    two_people,
)
from support import WASTED_MOVE


def test_a_game_its_review_and_my_games(visit):
    page, screens = visit(), Screens()
    for label in "My games", "Learn":
        expect(button(page, label)).to_be_in_viewport(ratio=1)
    screens.check(page)
    play(X_WINS, two_people(page))
    status(page).to_have_text("X wins!")
    screens.check(page)
    press(page, "Review")
    expect(cell(page, "0,2")).to_have_text("Not here")
    screens.check(page)
    press(page, "Try again")
    play("0,1", page)
    expect(page.locator("#game-note")).to_contain_text("retry")
    screens.check(page)
    press(page, "My games")
    page.locator("[data-game]").first.wait_for()
    screens.check(page)


def test_ultimate_with_a_finger_held_on_a_cell(visit):
    page, screens = (
        two_people(visit(has_touch=True, viewport=PHONE["viewport"]), "Ultimate"),
        Screens(),
    )
    screens.check(page)
    cell(page, "3,5").tap()
    says(page, "to the top right board")
    screens.check(page)


def test_the_board_fills_a_tablet(visit):
    page = visit(viewport={"width": 810, "height": 1080})
    page.wait_for_selector("[data-cell]")
    assert page.locator("#board").bounding_box()["width"] > 0.9 * 810


def test_a_reviews_graph_is_tapped_and_the_moves_can_still_be_reached_by_key(visit):
    page = two_people(visit(viewport=PHONE["viewport"]), "Ultimate")
    play(" ".join(f"{row},{col}" for row, col in WASTED_MOVE), page)
    from_menu(page, "Review")
    says(page, "probably a mistake")
    Screens().check(page)
    graph = page.get_by_role("img", name="A graph of who was ahead")
    for share, count in (0.02, 0), (0.97, 8):
        settle(page)
        graph.click(position={"x": share * graph.bounding_box()["width"], "y": 10})
        marks(page).to_have_count(count)
    says(page, "Move 9")
    page.locator("#moves [aria-current=true]").focus()
    expect(page.locator("#moves [aria-current=true]")).to_be_in_viewport(ratio=0.9)


def test_every_dialog_is_accessible_and_has_its_way_out_in_sight(visit):
    page = visit(viewport={"width": 800, "height": 340})

    def check(way_out):
        expect(button(page, way_out)).to_be_in_viewport(ratio=1)
        check_access(page)
        page.keyboard.press("Escape")

    press(page, "Menu")
    check("Close")
    click(action(page, "setup"))
    click(page.get_by_role("radio", name="Custom board…"))
    check("Play")
    from_menu(page, "Paste position")
    check("Set up")
    from_menu(page, "How to play")
    check("Close")
    from_menu(page, "Copy a link to this board")
    check("Close")
