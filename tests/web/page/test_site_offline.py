"""The site with its host gone, beside another site, and when a new release comes."""

import gzip
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from browsing import cell, choose, marks, only_site, play, position, ready
from noughts.web.site.build import site_files
from noughts.web.site.pyodide_package import pyodide_in

pytestmark = only_site
# Resolves once the browser has tried the host's release, with the state that it has come to.
UPDATE = """async () => {
  const registration = await (await navigator.serviceWorker.ready).update();
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve));
  }
  return worker.state;
}"""


@pytest.fixture(scope="module")
def next_release(built_site, pyodide_folder, tmp_path_factory):
    """The same site, but for one more byte after its zip of Python."""
    folder, tomorrow = tmp_path_factory.mktemp("next"), time.time() + 24 * 3600
    python = gzip.decompress(next(built_site.glob("*/python.bin")).read_bytes())
    with ThreadPoolExecutor() as apart:  # Playwright has this thread's event loop
        files = apart.submit(site_files, pyodide_in(pyodide_folder), python + b"\0").result()
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)
        os.utime(folder / name, (tomorrow, tomorrow))
    return folder


def kept_offline(page):
    page.evaluate("""async () => {
      while (!navigator.serviceWorker.controller) await new Promise(requestAnimationFrame);
    }""")
    return page


def release_in(folder):
    return next(folder.glob("release-*")).name


def script_of(page, folder):
    return expect(page.locator(f'script[src="{release_in(folder)}/main.js"]'))


def test_after_one_visit_it_can_be_installed_and_works_with_the_host_gone(visit, host, address):
    page = kept_offline(visit())
    devtools = page.context.new_cdp_session(page)
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    assert devtools.send("Page.getAppManifest")["manifest"]["startUrl"] == address
    play("1,1", page)
    marks(page).to_have_count(2)
    board = position(page)

    host.go_away()
    devtools.send("Network.clearBrowserCache")
    page.goto(f"{address}index.html?from=a-link")
    assert position(ready(page)) == board
    play("7,7", choose(page, "15×15, gomoku"))  # the second worker has never been started
    marks(page).to_have_count(2)


def test_a_new_release_waits_for_the_next_visit_and_keeps_the_games(
    visit, host, address, built_site, next_release
):
    page = kept_offline(visit())
    play("1,1", page)
    marks(page).to_have_count(2)
    board = position(page)
    host.folders["/year-3/noughts/"] = next_release

    host.cut_short = "python.bin"
    assert page.evaluate(UPDATE) == "redundant"
    host.cut_short = None
    assert page.evaluate(UPDATE) == "activated"
    play("7,7", choose(page, "15×15, gomoku"))  # with files that the host no longer has
    marks(page).to_have_count(2)
    script_of(page, built_site).to_be_attached()
    choose(page, "3×3, classic")

    host.go_away()
    page.reload()
    script_of(page, next_release).to_be_attached()
    assert position(ready(page)) == board


def test_a_visit_moves_to_a_new_release_at_once_if_play_has_not_begun(
    visit, host, address, next_release
):
    page = kept_offline(visit())
    page.goto("about:blank")
    host.folders["/year-3/noughts/"] = next_release
    page.goto(f"{address}#position=X../.O./...")
    script_of(page, next_release).to_be_attached()
    marks(ready(page)).to_have_count(2)


def test_two_sites_on_one_host_keep_their_own_games_and_files(
    visit, host, address, built_site, next_release
):
    host.folders["/year-3/noughts/other/"] = next_release
    page = kept_offline(visit())
    play("0,0", page)
    marks(page).to_have_count(2)
    other = page.context.new_page()
    other.goto(f"{address}other/")
    play("2,2", ready(other))
    marks(other).to_have_count(2)
    other.wait_for_function("() => navigator.serviceWorker.controller.scriptURL.includes('other')")

    host.go_away()
    for tab, folder, key in (page, built_site, "0,0"), (other, next_release, "2,2"):
        tab.reload()
        script_of(ready(tab), folder).to_be_attached()
        expect(cell(tab, key)).to_have_attribute("data-mark", "X")
        marks(tab).to_have_count(2)
