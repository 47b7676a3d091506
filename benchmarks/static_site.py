"""The site in Chromium, beside a bare Pyodide, at full speed and slowed four times.

It needs Chromium, and the Pyodide that `./test` puts in node_modules.
"""

import gzip
import shutil
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT / "tests"))

from browsing import from_menu, play, press, ready, two_people  # noqa: E402
from common import heading, report  # noqa: E402
from hosting import FileServer  # noqa: E402
from noughts.game import record_of, savefile  # noqa: E402
from support import run  # noqa: E402
from web import KEPT_GAMES, long_game  # noqa: E402

PYODIDE = ROOT / "node_modules" / "pyodide"
ROUNDS, PATIENCE_MS = 5, 300_000
BARE = {
    "index.html": """<script>
      const worker = new Worker("bare.js", { type: "module" });
      worker.onmessage = () => (window.times = [performance.now()]);
    </script>""",
    "bare.js": """import { loadPyodide } from "/pyodide/pyodide.mjs";
      await loadPyodide();
      postMessage("ready");""",
}
# Taps a cell as soon as there is one. Notes that time, and that of the computer's reply.
EAGER_CHILD = """{
  let drawn = null, marks = null;
  const count = () => document.querySelectorAll("[data-mark]").length;
  new MutationObserver(() => {
    const cell = document.querySelector("[data-cell][aria-disabled=false]");
    if (cell && marks === null) {
      marks = count();
      requestAnimationFrame(() => { drawn = performance.now(); cell.click(); });
    }
    if (drawn && count() === marks + 2) window.times ??= [drawn, performance.now()];
  }).observe(document, { subtree: true, childList: true, attributes: true });
}"""
# Presses a button in the menu, and gives the milliseconds until the board has changed.
TIME_PRESS = """async (action) => {
  const count = () => document.querySelectorAll("[data-mark]").length;
  const [marks, started] = [count(), performance.now()];
  document.querySelector(`[data-action="${action}"]`).click();
  while (count() === marks) await new Promise(requestAnimationFrame);
  return performance.now() - started;
}"""
COPY_GAME = """async (copies) => {
  const done = (request) =>
    new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open("noughts:/site/"));
  const games = database.transaction("games", "readwrite").objectStore("games");
  const [game] = await done(games.getAll());
  for (let number = 1; number < copies; number++) games.put({ ...game, id: `${number}` });
  await new Promise((resolve) => (games.transaction.oncomplete = resolve));
}"""


@contextmanager
def slowed() -> Iterator[None]:
    """Stop our browser's pages for three quarters of the time. Its own throttle spares workers."""

    def throttle() -> None:
        while not is_done.is_set():
            with suppress(psutil.Error):
                children = psutil.Process().children(recursive=True)
                pages = [each for each in children if "--type=renderer" in " ".join(each.cmdline())]
            for act, seconds in 5 * [(psutil.Process.suspend, 0.03), (psutil.Process.resume, 0.01)]:
                for page in pages:
                    with suppress(psutil.Error):
                        act(page)
                time.sleep(seconds)

    is_done = threading.Event()
    (thread := threading.Thread(target=throttle)).start()
    try:
        yield
    finally:
        is_done.set()
        thread.join()


@contextmanager
def new_visitor(browser: Browser) -> Iterator[Page]:
    with browser.new_context(reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        yield context.new_page()


def start_times(page: Page, url: str) -> list[float]:
    page.add_init_script(EAGER_CHILD)
    page.goto(url)
    while not (times := page.evaluate("window.times")):
        time.sleep(0.25)
    return [each / 1000 for each in times]


def starting(browser: Browser, host: str) -> None:
    rounds = []
    for _ in range(ROUNDS):
        rounds.append([])
        for folder in "bare", "site":
            with new_visitor(browser) as page:
                rounds[-1] += start_times(page, f"{host}/{folder}/")
    bare, board, reply = map(statistics.median, zip(*rounds, strict=True))
    report("The board is drawn", f"{board:.2f} s", board <= 0.5)
    report("The first reply", f"{reply:.2f} s; bare Pyodide {bare:.2f} s", reply - bare <= 1)


def reviewing(browser: Browser, host: str) -> None:
    saved = savefile.encode(record_of(long_game())).decode()
    with new_visitor(browser) as page:
        page.goto(f"{host}/site/")
        two_people(ready(page))
        for action in "undo", "new":
            waits = []
            for _ in range(ROUNDS):
                from_menu(page, "Paste position")
                page.get_by_role("textbox").fill(saved)
                press(page, "Set up")
                from_menu(page, "Review")
                page.wait_for_function("() => document.querySelector('#reviewing').value > 0")
                waits.append(page.evaluate(TIME_PRESS, action))
            figure = f"median {statistics.median(waits):.0f} ms, at most {max(waits):.0f} ms"
            report(f"'{action}' during a review of 15×15", figure, max(waits) <= 200)


def with_many_games(browser: Browser, host: str) -> None:
    with new_visitor(browser) as page:
        page.goto(f"{host}/site/")
        play("1,1", ready(page))
        page.locator("[data-mark=O]").wait_for()
        page.evaluate(COPY_GAME, KEPT_GAMES)
        _, reply = start_times(page, f"{host}/site/?again")
        report(f"The first reply, beside {KEPT_GAMES:,} games", f"{reply:.2f} s")


def main() -> None:
    heading("Site")
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        site, bare = Path(home, "site"), Path(home, "bare")
        run("site", "--out", site, "--pyodide", PYODIDE).check_returncode()
        files = [path for path in site.rglob("*") if path.is_file()]
        size = sum(len(gzip.compress(path.read_bytes())) for path in files)
        report("The whole download, compressed", f"{size / 1e6:.1f} MB", size <= 7e6)
        bare.mkdir()
        for name, text in BARE.items():
            (bare / name).write_text(text)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with FileServer({"/site/": site, "/bare/": bare, "/pyodide/": PYODIDE}) as host:
            for title, speed in ("At full speed", nullcontext), ("Slowed four times", slowed):
                print(title)
                with speed():
                    for stage in starting, reviewing, with_many_games:
                        stage(browser, host.url)


if __name__ == "__main__":
    main()
