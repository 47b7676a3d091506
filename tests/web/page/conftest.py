"""A real browser, and on loopback a real server and the built site.

The tests for one person run against both. They use only `visit`, `address` and `slow_link`, and
know nothing of sockets or workers. Other tests are marked `only_server` or `only_site`.
"""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from browsing import ready
from hosting import FileServer
from serving import TIMEOUT_SECONDS, Server

# Chromium would load two pages for the address bar of each context, at more cost than our own.
# This list replaces Playwright's, so it repeats those that keep tests steady and the network quiet.
UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,MediaRouter,OptimizationHints,"
    "NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch,SkipListAccountsWithoutGaiaCookies"
)
DELAY_SCRIPT = """
for (const [{ prototype }, name] of [[WebSocket, "send"], [Worker, "postMessage"]]) {
  const send = prototype[name];
  prototype[name] = function (...parts) { setTimeout(() => send.apply(this, parts), 200); };
}"""

expect.set_options(timeout=TIMEOUT_SECONDS * 1000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        flags = [f"--disable-features={UNWANTED}", "--disable-quic", "--disable-gpu"]
        flags.append("--js-flags=--liftoff-only")  # no page lives to repay optimising Pyodide
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def host(built_site):
    """A plain file server, with the site in a sub-folder."""
    with FileServer({"/year-3/noughts/": built_site}) as running:
        yield running


@pytest.fixture(params=["server", "site"])
def address(request):
    """Where the page is, with a slash at the end."""
    if request.param == "site":
        return f"{request.getfixturevalue('host').url}/year-3/noughts/"
    return f"{request.getfixturevalue('server').url}/"


@pytest.fixture
def slow_link():
    """A `prepare` for `visit`, after which every answer to the page takes 200 ms."""
    return lambda page: page.add_init_script(DELAY_SCRIPT)


@pytest.fixture
def visit(browser, address):
    """Opens a page as a new visitor. None may fail, break its policy or ask another site."""
    contexts, faults = [], []

    def check_request(request):
        if urlsplit(request.url).netloc != urlsplit(address).netloc:
            faults.append(request.url)

    def open_page(url=address, *, prepare=lambda page: None, waits=True, **options):
        contexts.append(browser.new_context(reduced_motion="reduce", **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(TIMEOUT_SECONDS * 1000)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        page.context.on("request", check_request)
        prepare(page)
        page.goto(url)
        if waits:
            ready(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
