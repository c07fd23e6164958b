"""A person at a real browser."""

import re
from contextlib import suppress

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect

_AXE = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
    "resultTypes": ["violations"],
}
# A refusal, and a request that a later one replaced. One that could not be sent also logs htmx:sendError.
_EXPECTED = re.compile(r"status of 4|^htmx:(sendAbort|afterRequest)")
PASSWORD = "correct horse battery"
_SELECT = """([text, words]) => {
  const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const at = walker.currentNode.data.indexOf(words);
    if (at < 0) continue;
    const range = new Range();
    range.setStart(walker.currentNode, at);
    range.setEnd(walker.currentNode, at + words.length);
    const boxes = [...range.getClientRects()];
    return [boxes[0], boxes.at(-1)].map((box, end) => [end ? box.right - 1 : box.left + 1, box.top + box.height / 2]);
  }
}"""


class Visitor:
    def __init__(self, page, pictures):
        self.page, self.pictures = page, pictures
        self.complaints, self.pictured = [], set()
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", self._heard)

    def _heard(self, message):
        if message.type == "error" and not _EXPECTED.search(message.text):
            self.complaints.append(message.text)

    def click(self, name):
        """A button or link, by the start of what it says. Waits for the page that follows."""
        pattern = re.compile(rf"^\s*{re.escape(name)}")
        main = self.page.get_by_role("main")
        main.get_by_role("button", name=pattern).or_(main.get_by_role("link", name=pattern)).first.click()
        self.page.wait_for_load_state()

    def _on_a_steady_page(self, action):
        """A page that follows a job reloads itself when that ends, which breaks off whatever else was under way."""
        for _ in range(3):
            with suppress(Error):
                return action()
            self.page.wait_for_timeout(500)
        return action()

    def reload(self):
        self._on_a_steady_page(self.page.reload)

    def tab(self, name):
        self.page.get_by_role("navigation", name="This oracle").get_by_role("link", name=name).click()
        self.page.wait_for_load_state()

    def start_reviewing(self):
        self.tab("Review")
        self.press("n")

    def press(self, key):
        with self.page.expect_navigation():
            self.page.keyboard.press(key)

    def fill(self, values, within=None):
        for label, value in values.items():
            control = (within or self.page).get_by_label(label, exact=True)
            if isinstance(value, bool):
                control.set_checked(value)
            elif control.get_attribute("role") == "radiogroup":
                control.get_by_label(value).check()
            elif control.evaluate("element => element.tagName") == "SELECT":
                control.select_option(label=value)
            else:
                control.fill(value)

    def upload(self, name, content, label=""):
        (self.page.get_by_label(label) if label else self.page.locator("input[type=file]").last).set_input_files(
            {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        )

    def select_in_source(self, words):
        """Drag the mouse over the words."""
        start, end = self.page.evaluate(_SELECT, [self.page.locator("[data-source]").first.element_handle(), words])
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()
        expect(self.page.locator(".chips q").last).to_have_text(words)

    def register(self, link, name):
        self.page.goto(link)
        self.picture("register")
        self.fill({"Username": name, "Password": PASSWORD, "Password again": PASSWORD})
        self.click("Create")

    def invite(self, role):
        self.tab("People")
        self.page.get_by_role("form", name="Invite someone").get_by_label(role).check()
        self.click("Make an invitation link")
        return self.page.locator(".copy code").inner_text()

    def become(self, account):
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=account, exact=True).click()

    def sees(self, *texts):
        for text in texts:
            expect(self.page.get_by_role("main")).to_contain_text(text, timeout=30_000)

    def picture(self, name):
        """Every page that is pictured is also checked by axe-core, and must fit its window."""
        if name in self.pictured:
            return
        self.pictured.add(name)
        self._on_a_steady_page(lambda: self._examine(name))

    def _examine(self, name):
        for violation in Axe().run(self.page, options=_AXE).response["violations"]:
            self.complaints += [f"{name}: {violation['id']}: {node['html'][:200]}" for node in violation["nodes"]]
        if self.page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            self.complaints.append(f"{name}: the page scrolls sideways")
        if self.pictures:
            self.page.evaluate("scrollTo(0, 0)")
            self.page.screenshot(path=self.pictures / f"{name}.png", full_page=True, caret="initial")
