"""The console as a reviewer works it: by roles, labels and keys."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

# The words that a line break runs through.
BROKEN_WORDS = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const broken = [];
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""


class Console:
    def __init__(self, context, url):
        self.context, self.url, self.faults = context, url, []
        context.on("weberror", lambda error: self.faults.append(error.error.message))
        context.on("console", lambda message: "Content Security" in message.text and self.faults.append(message.text))
        self.open_tab()

    def open_tab(self):
        self.use_tab(self.context.new_page())

    def use_tab(self, page):
        self.page = page
        self.title = page.get_by_role("article").get_by_role("heading")
        self.note = page.get_by_label("Note")
        self.dialog = page.get_by_role("dialog")
        self.listed = self.section("Records").get_by_role("heading")
        self.verdict = self.section("Can we stop?").get_by_role("status").first

    def reset(self):
        """Leaves one tab, with the console not running and nothing stored."""
        for page in self.context.pages:
            if page is not self.page:
                page.close()
        self.page.goto(f"{self.url}/icon.svg")
        self.let_through()
        self.page.evaluate("localStorage.clear(); sessionStorage.clear()")

    def visit(self, session="", page=""):
        self.page.goto(f"{self.url}/#/{session}/{page}" if session else self.url)

    def sign_in(self, session, page, reviewer="first"):
        self.visit(session, page)
        self.answer("Your name", reviewer)

    def start_screening(self, session, reviewer="first"):
        self.sign_in(session, "screen", reviewer)

    def answer(self, label, text):
        self.dialog.get_by_label(label).fill(text)
        self.page.keyboard.press("Enter")

    def turn_to(self, tab):
        link = self.page.get_by_role("navigation").get_by_role("link", name=tab)
        link.click()
        expect(link).to_have_attribute("aria-current", "page")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def section(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def choose_file(self, name, text, source="", date=""):
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        self.page.get_by_label("Drop files here").set_input_files(file)
        self.page.get_by_label("Source").last.fill(source)
        self.page.get_by_label("Searched on").last.fill(date)

    def add_file(self, *file):
        self.choose_file(*file)
        self.button("Add to the session").click()

    def search(self, words):
        self.page.get_by_role("searchbox").fill(words)
        self.page.keyboard.press("Enter")

    def open_record(self, title):
        """Its row in the history."""
        row = self.section("Records").locator("details", has=self.page.get_by_role("heading", name=title))
        row.locator("summary").click()
        return row

    def decide(self, within, label, state):
        """Presses a button on a listed record, and waits until the record is in that state."""
        within.get_by_role("button", name=label, exact=True).first.click()
        expect(self.page.locator(":focus")).to_have_text(f"Saved. Now: {state}.")

    def second_click(self, target):
        """The late half of a double click, which comes after the page has answered the first."""
        target.hover()
        self.page.mouse.down(click_count=2)
        self.page.mouse.up(click_count=2)

    def tab_to(self, target, then=None):
        target.wait_for()
        for _ in range(100):
            if target.evaluate("(element) => element === document.activeElement"):
                return then and self.page.keyboard.press(then)
            self.page.keyboard.press("Tab")
        raise AssertionError(f"The Tab key does not reach {target}")

    def barriers(self):
        """What axe-core objects to, and the words that are broken."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        violations = self.page.evaluate("axe.run({ resultTypes: ['violations'] }).then((all) => all.violations)")
        found = [(each["id"], node["html"]) for each in violations for node in each["nodes"]]
        return found + self.page.evaluate(BROKEN_WORDS)

    def record(self):
        """The title on screen, once there is a record."""
        expect(self.button("Include")).to_be_enabled()
        return self.title.text_content()

    def vote(self, key):
        """Returns the title that was voted on."""
        title = self.record()
        self.page.keyboard.press(key)
        return title

    def wait_until_saved(self):
        expect(self.page.get_by_role("banner")).to_contain_text("All votes saved")

    def download(self, label):
        with self.page.expect_download() as started:
            self.button(label).click()
        return Path(started.value.path())

    def intercept(self, method, handler):
        """Stands between the browser and the gateway, until `let_through`."""
        self.context.route(f"**/{method}", handler)

    def let_through(self):
        self.context.unroute_all(behavior="ignoreErrors")
