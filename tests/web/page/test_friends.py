"""Two friends, each in a browser of their own."""

from playwright.sync_api import expect

from browsing import (
    PHONE,
    X_WINS,
    Screens,
    action,
    button,
    cell,
    check_access,
    choose,
    click,
    double_tap,
    from_menu,
    marks,
    only_server,
    play,
    press,
    says,
    status,
)

pytestmark = only_server

# Headless Chromium hides no tab and has no speaker, so this stands in for both.
HIDING = """{
  window.tones = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (when) { window.tones += 1; start.call(this, when); };
  window.hide = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
}"""


def invite(page):
    press(page, "Play a friend")
    page.wait_for_url("**/game/*")
    says(page, "Waiting for your friend")
    return page.url


def join(page, name=""):
    page.get_by_label("Your name (optional)").fill(name)
    double_tap(button(page, "Join"))
    expect(button(page, "Undo")).to_be_visible()
    expect(page.get_by_role("dialog")).to_be_hidden()
    return page


def test_friends_play_undo_rematch_and_resign_while_another_watches(visit, slow_link):
    maker = visit()
    link = invite(maker)
    watcher, friend = visit(link), visit(link, prepare=slow_link, **PHONE)
    expect(button(watcher, "Join")).to_be_visible()
    join(friend, "Sam")
    says(watcher, "You are watching.")
    play("1,1", maker, friend)
    for page in (maker, watcher):
        cell(page, "0,1").click(force=True)
    for answer, left in ("Say no", 1), ("Agree", 0):
        press(maker, "Undo")
        double_tap(button(friend, answer))
        expect(button(maker, "Undo")).to_have_attribute("aria-disabled", str(not left).lower())
        marks(maker).to_have_count(left)
    expect(button(friend, "Hint")).to_be_hidden()
    play(X_WINS, maker, friend)
    status(watcher).to_have_text("X wins!")
    press(friend, "Rematch")
    double_tap(button(maker, "Agree"))
    status(friend).to_have_text("Your turn, Sam")
    from_menu(friend, "Resign")
    press(friend, "Play on")
    play("0,0", friend, maker)
    from_menu(friend, "Resign")
    double_tap(button(friend, "Yes, resign"))
    status(watcher).to_have_text("Sam resigns. O wins!")
    expect(maker.locator(".seat b")).to_have_text(["0", "2"])
    press(maker, "Review")
    expect(action(maker, "leave")).to_be_visible()


def test_each_screen_fits_each_size_and_long_names_stay_text(visit):
    names = ["<img src=x onerror=alert(1)>", "</bdi><h3>" + "W" * 30]
    maker, screens = visit(), Screens()
    link = invite(maker)
    expect(maker.locator("#invitation")).to_contain_text(link)
    screens.check(maker)
    friend = visit(link)
    button(friend, "Join").wait_for()
    screens.check(friend)
    join(friend, names[1])
    from_menu(maker, "Add my name")
    check_access(maker)
    maker.get_by_role("textbox", name="Your name").fill(names[0])
    press(maker, "Save")
    for page in (maker, friend):
        expect(page.locator(".seat bdi")).to_contain_text([name[:20] for name in names])
        assert page.locator("h3, img[src=x]").count() == 0
    play("1,1 0,0", maker, friend)
    press(friend, "Undo")
    button(maker, "Agree").wait_for()
    screens.check(maker)
    from_menu(friend, "Resign")
    press(friend, "Yes, resign")
    status(maker).to_have_text("O resigns. You win!")
    screens.check(maker)


def test_the_link_is_copied_even_without_the_clipboard_of_a_secure_page(visit):
    page = visit(prepare=lambda new: new.add_init_script("delete Navigator.prototype.clipboard"))
    link = invite(page)
    press(page, "Copy link")
    expect(page.get_by_label("The link", exact=True)).to_have_value(link)
    expect(page.locator("#warning")).to_contain_text("--lan")
    check_access(page)
    friend = join(visit(f"{link})."))
    expect(page.get_by_role("dialog")).to_be_hidden()
    from_menu(page, "Add my name")
    field = page.get_by_role("textbox", name="Your name")
    field.press("ControlOrMeta+v")
    expect(field).to_have_value(link[:40])
    page.keyboard.press("Escape")
    choose(page, "Ultimate")
    says(friend, "asks to change the board to")
    press(friend, "Agree")
    expect(page.locator("[data-cell]")).to_have_count(81)


def test_a_hidden_tab_says_that_the_friend_has_moved_with_a_sound_that_can_be_off(visit):
    maker = visit(prepare=lambda new: new.add_init_script(HIDING))
    friend = join(visit(invite(maker)))

    def tones_for(own_move, reply):
        play(own_move, maker, friend)
        maker.evaluate("window.tones = 0; hide(true)")
        assert "●" not in maker.title()
        play(reply, friend, maker)
        assert maker.title().startswith("● ")
        maker.evaluate("hide(false)")
        assert maker.title() == "Your turn, X · Noughts"
        return maker.evaluate("window.tones")

    assert tones_for("0,0", "1,1") > 0
    from_menu(maker, "Sound")
    maker.reload()
    assert tones_for("2,2", "0,2") == 0


def test_a_friends_game_is_found_again_without_its_link(visit, address):
    maker = visit()
    friend = join(visit(link := invite(maker)), "Sam")
    play("0,0 1,1", maker, friend)
    press(maker, "My games")
    game = maker.locator("[data-game]")
    expect(game).to_contain_text("Sam")
    expect(game).to_contain_text("Your turn")
    assert maker.url == address
    click(game)
    maker.wait_for_url(link)
    play("2,2", maker, friend)
    press(maker, "My games")
    press(maker, "Back to the game")
    maker.wait_for_url(link)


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
        says(page, "offline")
    server.start()
    play("2,0 0,1 2,1", maker, friend)
    status(friend).to_have_text("X wins!")
    expect(friend.locator("#connection")).to_be_empty()
