import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from evisift_gateway.http.console import _HEADERS
from tests.console.driver import Console
from tests.console.review import call
from tests.support.gateway import RunningGateway

# The headless shell has no windows or menus to draw, so it takes far less CPU.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
FLAGS = (
    *("--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    # Each new window would otherwise draw the address bar's pop-ups and start a spare process, which is costly.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
)
# A wait ends as soon as it is met, so patience costs time only when a test fails.
PATIENCE_MS = 90_000
# Shortens the console's pauses between polls and between retries, which tests would otherwise sit out.
QUICK_TIMERS = """{
  const original = setTimeout;
  window.setTimeout = (work, milliseconds, ...rest) => original(work, milliseconds / 4, ...rest);
}"""


def chromium():
    return next(filter(None, map(shutil.which, NAMES)), None)


# Playwright runs an event loop in this thread, which must end before other packages' tests start theirs.
@pytest.fixture(scope="package")
def browser():
    program = chromium()
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the console's tests need chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program, args=FLAGS) as launched:
        yield launched


@pytest.fixture(scope="package")
def shared_gateway(tmp_path_factory):
    with RunningGateway(f"sqlite:///{tmp_path_factory.mktemp('console')}/store.db") as running:
        yield running


@pytest.fixture
def gateway(shared_gateway):
    """It has no sessions at the start of a test."""
    yield shared_gateway
    for session in call(shared_gateway, "ListSessions")["sessions"]:
        call(shared_gateway, "DeleteSession", name=session["name"])


@pytest.fixture(scope="package")
def idle_consoles(browser):
    """Tests reuse windows, which keep the console's files cached. A new window costs four times as much to load."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(_HEADERS, "cache-control", "max-age=3600")
        yield []


@pytest.fixture
def new_console(browser, gateway, idle_consoles):
    """Gives a browser with empty storage. A script error or a breach of the content security policy fails the test."""
    opened = {}

    def open_one(server=gateway, **options):
        reusable = server is gateway and not options
        if reusable and idle_consoles:
            console = idle_consoles.pop()
        else:
            context = browser.new_context(**options)
            context.set_default_timeout(PATIENCE_MS)
            context.add_init_script(QUICK_TIMERS)
            console = Console(context, server.url)
        opened[console] = reusable
        return console

    yield open_one
    faults = []
    for console, reusable in opened.items():
        if reusable:
            console.reset()
            idle_consoles.append(console)
        else:
            console.context.close()
        faults += console.faults
        console.faults.clear()
    assert faults == []


@pytest.fixture
def console(new_console):
    return new_console()
