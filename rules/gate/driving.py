"""Taking one action on a real page. Things are found as a person finds them, by their labels and words."""

import re
import time
from collections.abc import Callable

from playwright.sync_api import Error, Locator, Page
from playwright.sync_api import TimeoutError as TimedOut

from rules.errors import quoted, shorten
from rules.gate.lane import Stuck, Unmet
from rules.gate.pages import squeezed
from rules.gate.sources import opened_path
from rules.state.scenarios.actions import EXPECTING
from rules.state.scenarios.scenario import Move
from rules.state.scenarios.templates import fill_in, is_yes

_ABOUT = """field => ({
  tag: field.localName,
  name: field.name || field.querySelector("[name]")?.name || field.id || "",
  options: field.options && [...field.options].map(option => [option.label, option.value]),
})"""
_HOLDS = """field => {
  if (field.options) return [...field.selectedOptions].filter(each => each.value).map(each => each.label).join(", ");
  if (field.type === "checkbox") return field.checked;
  if (field.localName !== "fieldset" && "value" in field) return field.value;
  const chosen = field.querySelector(":checked, [aria-checked=true]");
  return chosen ? (chosen.labels?.[0] ?? chosen).textContent.trim() || chosen.ariaLabel : field.innerText;
}"""


def _label(words: str) -> re.Pattern[str]:
    """Whatever the spacing, and with or without a colon or the star of a required field."""
    parts = (
        "".join(each if each.isalnum() or each > "\x7f" else f"\\x{ord(each):02x}" for each in word)
        for word in words.split()
    )
    return re.compile("^\\s*" + "\\s+".join(parts) + "[\\s:*]*$")


class Driver:
    def __init__(self, page: Page, url: str, timeout: float) -> None:
        self.page, self.url, self.timeout = page, url, timeout
        page.set_default_timeout(timeout * 1000)
        page.on("dialog", lambda dialog: dialog.accept())

    def take(self, move: Move) -> str:
        """Gives the name of the control that it set, if it set one."""
        try:
            return self._take(move)
        except TimedOut:
            raise Stuck(f"it could not be done within {self.timeout:g} s") from None
        except Error as error:  # Only the first line, since the rest repeats what was typed.
            raise Stuck(re.sub(r"^\w+\.\w+: (Error: )?", "", error.message.splitlines()[0])) from None

    def _take(self, move: Move) -> str:
        verb = move.action.verb
        target, value = fill_in(move.action.target, move.values), fill_in(move.action.value, move.values)
        if verb == "open":
            self.page.goto(self.url + opened_path(move.action.target, move.values))
        elif verb in ("press", "follow"):
            found = self.page.get_by_role("button" if verb == "press" else "link", name=_label(target))
            self._one(found, "button" if verb == "press" else "link", move.index).click()
        elif verb in EXPECTING:
            self._expect(move, target, value)
        else:
            return self._enter(verb, self._field(target, move.index), value)
        return ""

    def _field(self, label: str, index: int | None) -> Locator:
        name = _label(label)
        found = self.page.get_by_label(name)
        for role in ("combobox", "textbox", "group"):  # A label around a list or a text area takes in its text.
            found = found.or_(self.page.get_by_role(role, name=name))
        return self._one(found.filter(visible=True), "field", index)

    def _one(self, found: Locator, noun: str, index: int | None) -> Locator:
        """Of several alike, each item of a list takes its own."""
        if not (count := found.count()):
            try:
                found.first.wait_for()
            except TimedOut:
                raise Stuck(f"the page has no such {noun}") from None
            count = found.count()
        if count > 1 and index is not None and index < count:
            return found.nth(index)
        if count > 1 and not (noun == "link" and found.evaluate_all("all => new Set(all.map(a => a.href)).size") == 1):
            raise Stuck(f"the page has {count} such {noun}s")
        return found.first

    def _enter(self, verb: str, field: Locator, value: str) -> str:
        about = field.evaluate(_ABOUT)
        if verb == "fill":
            field.fill(value)
        elif verb == "tick":
            field.set_checked(is_yes(value))
        elif about["tag"] == "select":
            field.select_option(index=self._option(field, about["options"], value))
        elif value and about["tag"] in ("input", "button"):  # A script offers the choices.
            field.fill(value) if about["tag"] == "input" else field.click()
            self._one(self.page.get_by_role("option", name=_label(value)), "choice", None).click()
        elif value:
            self._one(field.get_by_role("radio", name=_label(value)), "choice", None).check()
        return str(about["name"])

    def _option(self, field: Locator, options: list[list[str]], label: str) -> int:
        def places() -> list[int]:
            return [
                at
                for at, (own, code) in enumerate(options)
                if (squeezed(own) == squeezed(label) if label else not code)
            ]

        def is_offered() -> bool:
            options[:] = field.evaluate(_ABOUT)["options"]
            return bool(places())

        if not places() and not self._soon(is_offered):
            raise Stuck(f"the list offers no such choice, only: {shorten(', '.join(own for own, _ in options), 200)}")
        if label and len({options[at][1] for at in places()}) > 1:
            raise Stuck("the list offers several choices with that label")
        return places()[0]

    def _soon(self, holds: Callable[[], bool]) -> bool:
        """The page has already had its answers, so this waits for less than a request may take."""
        deadline = time.monotonic() + self.timeout / 4
        while not holds():
            if time.monotonic() > deadline:
                return False
            self.page.wait_for_timeout(200)
        return True

    def _expect(self, move: Move, target: str, value: str) -> None:
        verb, seen = move.action.verb, ""
        field = self._field(target, move.index) if verb == "expect_field" else None
        # So that a total of 12.50 is not found in 112.50, nor 12 in 12.50.
        words = re.compile(
            r"(?:(?<!\w)(?<!\d[.,])|(?!\w))" + re.escape(squeezed(target)) + r"(?:(?<!\w)|(?!\w|[.,]\d))"
        )

        def holds() -> bool:
            nonlocal seen
            if field is None:
                seen = squeezed(self.page.inner_text("body"))
                return bool(words.search(seen)) == (verb == "expect")
            held = field.evaluate(_HOLDS)
            seen = {True: "a tick", False: "no tick"}[held] if isinstance(held, bool) else held or ""
            return (
                held == is_yes(value) if isinstance(held, bool) else seen.strip() == value.replace("\r\n", "\n").strip()
            )

        if not self._soon(holds):
            words_seen = f"it holds {quoted(seen)}" if field else f"it shows “{shorten(seen, 300)}”"
            raise Unmet(words_seen, value if field else target, shorten(seen, 300))
