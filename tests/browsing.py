"""Using the page as a visitor does, and the checks that every screen of it must pass."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from noughts import Board
from support import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
SIZES = [(375, 553), (390, 664), (800, 340), (810, 1080), (1366, 768)]
PHONE = {"viewport": {"width": 375, "height": 553}, "has_touch": True, "is_mobile": True}
X_WINS = "0,0 1,1 2,2 0,2 2,0 0,1 2,1"  # O goes wrong at move 4

only_server = pytest.mark.parametrize("address", ["server"], indirect=True)
only_site = pytest.mark.parametrize("address", ["site"], indirect=True)

# Until nothing is guarded against a double tap. Playwright would wait too, but by longer steps.
_SETTLED = """async () => {
  do await new Promise(requestAnimationFrame); while (document.querySelector(".guarded"));
}"""
# Both taps are made within the page, so that a busy machine cannot stretch the time between them.
_DOUBLE_TAP = """async (element, gap) => {
  const box = element.getBoundingClientRect();
  const [clientX, clientY] = [box.x + box.width / 2, box.y + box.height / 2];
  const tap = () => document.elementFromPoint(clientX, clientY).dispatchEvent(
    new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY }));
  const later = new Promise((resolve) => setTimeout(() => resolve(tap()), gap));
  tap();
  await later;
}"""
# The box of each thing in sight. A list is one control, and the board is one part.
_MEASURE = """async () => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const boxes = (selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }) && each.offsetWidth > 1)
    .map((each) => {
      const { left, top, right, bottom } = each.getBoundingClientRect();
      const isCut = each.scrollHeight > each.clientHeight + 1
        || each.scrollWidth > each.clientWidth + 1;
      const name = each.dataset.action ?? each.id;
      const isList = each.matches("#moves, #listing");
      return { name, box: [left, top, right, bottom].map(Math.round), isCut, isList };
    });
  const { scrollWidth, scrollHeight } = document.documentElement;
  return {
    controls: boxes(`#moves, #listing,
      :is(a, button, input, select):not(#cells *, #moves *, #listing *)`),
    parts: boxes("#board, #banner, #coach, #summary, #invitation"),
    page: [scrollWidth, scrollHeight],
  };
}"""


def cell(page, key):
    return page.locator(f'[data-cell="{key}"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def action(page, name):
    """The button that is in sight for an action, whatever its label."""
    return page.locator(f'#screen [data-action="{name}"]')


def status(page):
    return expect(page.get_by_role("status"))


def marks(page):
    return expect(page.locator("[data-mark]"))


def says(page, words):
    expect(page.locator("#coach")).to_contain_text(words, use_inner_text=True)


def ready(page):
    """Wait until the page has its first real view. The site has a stand-in while Python starts."""
    page.wait_for_selector("body:not([data-screen=start], .starting)", state="attached")
    return page


def settle(page):
    page.evaluate(_SETTLED)


def click(locator):
    locator.wait_for()
    settle(locator.page)
    locator.click()


def press(page, label):
    click(button(page, label))


def double_tap(locator, gap_ms=280):
    """By default the second tap comes just after a slow link's answer to the first."""
    expect(locator).to_be_enabled()
    settle(locator.page)
    locator.evaluate(_DOUBLE_TAP, gap_ms)


def from_menu(page, label):
    press(page, "Menu")
    click(page.get_by_role("dialog").get_by_role("button", name=label, exact=True))


def choose(page, *labels):
    """Choose an opponent, a board or a thinking time."""
    click(action(page, "setup"))
    settle(page)
    for label in labels:
        page.get_by_role("radio", name=label, exact=True).check()
    press(page, "Play")
    page.get_by_role("dialog").wait_for(state="hidden")
    return page


def two_people(page, *board):
    return choose(page, "Two people", *board)


def play(moves, *pages):
    """The pages take turns. Each move must reach them all."""
    for number, key in enumerate(moves.split()):
        cell(pages[number % len(pages)], key).click()
        for page in pages:
            expect(cell(page, key)).to_have_attribute("data-mark", re.compile("[XO]"))


def position(page):
    found = page.locator("[data-cell]").evaluate_all("all => all.map(c => c.dataset.mark ?? '.')")
    return Board.parse("/".join("".join(found[start : start + 3]) for start in (0, 3, 6)))


def check_reload(page):
    """A reload changes nothing that can be read on the screen."""
    page.mouse.move(0, 0)
    before = page.locator("main").aria_snapshot()
    page.reload()
    assert ready(page).locator("main").aria_snapshot() == before


def check_access(page):
    """axe-core finds nothing, in the light or the dark."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    for scheme, only in ("dark", ["color-contrast"]), ("light", None):
        page.emulate_media(color_scheme=scheme)
        options = {"resultTypes": ["violations"]} | ({"runOnly": only} if only else {})
        found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
        assert [(each["id"], node["html"]) for each in found for node in each["nodes"]] == []
    assert page.locator("[role=status], output").count() == 1


class Screens:
    """Checks one screen after another at every size, and that nothing moves between them."""

    def __init__(self):
        self.places = {}  # by the size and the thing's name

    def check(self, page):
        first_size = page.viewport_size
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            self._check_size(page.evaluate(_MEASURE), width, height)
        page.set_viewport_size(first_size)
        assert page.locator("#screen .primary:visible").count() <= 1
        check_access(page)

    def _check_size(self, found, width, height):
        controls, things = found["controls"], found["controls"] + found["parts"]
        is_list = not any(each["name"] == "board" for each in things)
        assert found["page"] == [width, height], "the page scrolls"
        assert len(controls) <= 9
        for each in things:
            left, top, right, bottom = box = each["box"]
            where = width, height, each["name"]
            assert min(left, top, width - right, height - bottom) >= 0, where
            assert each["isList"] or each["name"] == "board" or not each["isCut"], where
            if each in controls:
                assert min(right - left, bottom - top) >= 40, where
            if not each["isList"] and (each in controls or not is_list):
                assert self.places.setdefault(where, box) == box, where
        for one, other in combinations(things, 2):
            assert not _overlap(one["box"], other["box"]), (width, one["name"], other["name"])


def _overlap(one, other):
    return all(one[n] < other[n + 2] and other[n] < one[n + 2] for n in (0, 1))
