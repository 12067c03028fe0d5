"""The console as a reviewer works it: by roles, labels and keys."""

from pathlib import Path

from playwright.sync_api import expect


class Console:
    def __init__(self, context, url):
        self.context, self.url, self.faults = context, url, []
        context.on("weberror", lambda error: self.faults.append(error.error.message))
        context.on("console", lambda message: "Content Security" in message.text and self.faults.append(message.text))
        context.on("request", lambda request: url in request.url or self.faults.append(request.url))
        self.open_tab()

    def open_tab(self):
        self.page = self.context.new_page()
        self.title = self.page.get_by_role("article").get_by_role("heading")
        self.note = self.page.get_by_label("Note")

    def visit(self, session="", page=""):
        self.page.goto(f"{self.url}/#/{session}/{page}" if session else self.url)

    def start_screening(self, session, reviewer="first"):
        self.visit(session, "screen")
        self.answer("Your name", reviewer)

    def answer(self, label, text):
        self.page.get_by_role("dialog").get_by_label(label).fill(text)
        self.page.keyboard.press("Enter")

    def turn_to(self, tab):
        self.page.get_by_role("navigation").get_by_role("link", name=tab).click()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def section(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def add_file(self, name, text):
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        self.page.get_by_label("Drop files here").set_input_files(file)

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
