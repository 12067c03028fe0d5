"""Times the history page on a large made-up session: `python -m tests.console.time_history`."""

import statistics
import tempfile
import time

from playwright.sync_api import sync_playwright

from tests.console.conftest import FLAGS, chromium
from tests.console.driver import Console
from tests.console.review import call, cast, create_session, papers
from tests.support.gateway import RunningGateway

RECORDS, VOTES, BATCH, RUNS = 100_000, 2000, 1000, 5
# Each is the view, the words, and whether it has a second page.
LISTS = (
    ("mine", "", True),
    ("all", "", True),
    ("all", "zebrafish", True),
    ("all", f"site{RECORDS - 1}", False),
    ("mine", "site1999", False),
)
# From the press to the frame that shows the new rows, by the browser's clock.
PRESS = """async (button) => {
  const last = () => [...document.querySelectorAll("main li")].at(-1);
  const [before, start] = [last(), performance.now()];
  button.click();
  do await new Promise(requestAnimationFrame);
  while (!last() || last() === before);
  return performance.now() - start;
}"""


def large_session(gateway):
    session, records = create_session(gateway, [], preset="words"), papers(RECORDS)
    for start in range(0, RECORDS, BATCH):
        call(gateway, "AddRecords", session=session, records=records[start : start + BATCH])
    for number in range(VOTES):
        cast(gateway, session, "first", {f"r{number}": "exclude" if number % 4 else "include"})
    return session


def time_list(console, session, view, words, has_more):
    console.visit(session, f"history?show={view}&q={words}")
    console.listed.first.wait_for()
    for label in ("Search", "Show more")[: 1 + has_more]:
        start = time.process_time()
        times = [console.button(label).evaluate(PRESS) for _ in range(RUNS)]
        # The server runs in this process.
        server = 1000 * (time.process_time() - start) / RUNS
        figures = f"median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms, server's CPU {server:.0f} ms"
        print(f"{view:5}{words:10}{label:10} {figures}")


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        RunningGateway(f"sqlite:///{folder}/store.db") as gateway,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium(), args=FLAGS) as browser,
    ):
        session, console = large_session(gateway), Console(browser.new_context(), gateway.url)
        console.sign_in(session, "history")
        for each in LISTS:
            time_list(console, session, *each)


if __name__ == "__main__":
    main()
