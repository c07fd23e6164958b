"""What a page offers to someone who runs none of its scripts: its fields, choices, links and forms."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any
from urllib.parse import urljoin

from lxml import etree, html

NUMBERED = "{n}"
_DIGITS = re.compile("[0-9]{1,9}")
# XPath knows only ASCII's white space. Pages also use the kinds that do not break, as in "10&nbsp;kg".
_WORDS = "normalize-space(translate(., '\xa0\u2009\u202f\u3000', '    '))"
_BUTTONS = ("submit", "button", "image", "reset", "file")


def pattern_of(name: str) -> str:
    """The name that all the rows of a list share, as quantity-{n}."""
    return _DIGITS.sub(NUMBERED, name, count=1)


def number_in(name: str) -> int | None:
    return int(found[0]) if (found := _DIGITS.search(name)) else None


def fits(name: str, pattern: str) -> bool:
    return name == pattern or pattern_of(name) == pattern


def squeezed(text: str) -> str:
    return " ".join(text.split())


class Page:
    def __init__(self, text: str, url: str) -> None:
        self.url = url
        try:
            self._root: Any = html.document_fromstring(text.encode(), parser=html.HTMLParser(encoding="utf-8"))
        except etree.LxmlError:
            self._root = html.Element("html")

    @cached_property
    def _controls(self) -> list[Any]:
        return [each for each in self._root.iter("input", "select", "textarea") if _type(each) not in _BUTTONS]

    @cached_property
    def _labels(self) -> dict[str, Any]:
        return {label.get("for"): label for label in self._root.iter("label") if label.get("for")}

    @property
    def control_names(self) -> set[str]:
        return {_identity(control) for control in self._controls} - {""}

    def submitted(self, pattern: str, button: str) -> list[tuple[str, str]] | None:
        """What the fields so named would send if left alone: those of the button's form, or else of the first."""
        named = [each for each in self._controls if fits(_identity(each), pattern) and not _within(each, "template")]
        if not named:
            return None
        forms = [_within(each, "form") for each in named]
        pressed = (_within(each, "form") for each in self._buttons(button))
        form = next((each for each in pressed if each in forms), forms[0])
        own = (each for each, its in zip(named, forms, strict=True) if its == form and "disabled" not in each.attrib)
        return [(_identity(control), value) for control in own for value in _values(control)]

    def choices(self, pattern: str, label: str) -> set[str]:
        """The values of the options and radio buttons that bear this label."""
        found, label = set(), squeezed(label)
        for control in self._controls:
            if not fits(_identity(control), pattern):
                continue
            if control.tag == "select":
                options = control.xpath(f".//option[{_WORDS}=$label or @label=$label]", label=label)
                found |= set(map(_option_value, options))
            elif _type(control) == "radio" and self._label_of(control) == label:
                found.add(control.get("value", "on"))
        return found

    def _label_of(self, control: Any) -> str:
        labels = [self._labels.get(control.get("id")), *_within(control, "label")]
        return squeezed(
            next((each.text_content() for each in labels if each is not None), control.get("aria-label", ""))
        )

    def links(self, words: str) -> set[str]:
        path = f"//a[@href][{_WORDS}=$words or @aria-label=$words]/@href"
        return {urljoin(self.url, href) for href in self._root.xpath(path, words=squeezed(words))}

    def form_targets(self, button: str) -> set[str]:
        return {
            urljoin(self.url, each.get("formaction") or form.get("action") or "")
            for each in self._buttons(button)
            for form in _within(each, "form")
        }

    def _buttons(self, words: str) -> list[Any]:
        path = f"//button[{_WORDS}=$words or @aria-label=$words] | //input[@type='submit'][@value=$words]"
        return list(self._root.xpath(path, words=squeezed(words)))

    @cached_property
    def meta(self) -> dict[str, str]:
        return {each.get("name"): each.get("content", "") for each in self._root.iter("meta") if each.get("name")}


def _type(control: Any) -> str:
    return str(control.get("type", "")).lower()


def _identity(control: Any) -> str:
    return str(control.get("name") or control.get("id") or "")


def _within(element: Any, tag: str) -> list[Any]:
    return list(element.iterancestors(tag))[:1]


def _option_value(option: Any) -> str:
    return str(option.get("value", squeezed(option.text_content())))


def _values(control: Any) -> Iterator[str]:
    if control.tag == "textarea":
        yield control.text_content().replace("\r\n", "\n").removeprefix("\n")
    elif control.tag == "select":
        selected = control.xpath(".//option[@selected]")
        if "multiple" not in control.attrib:
            selected = selected[-1:] or control.xpath("(.//option[not(@disabled)])[1]")
        yield from (_option_value(option) for option in selected if "disabled" not in option.attrib)
    elif _type(control) not in ("checkbox", "radio"):
        yield control.get("value", "")
    elif "checked" in control.attrib:
        yield control.get("value", "on")
