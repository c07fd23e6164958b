"""Where a value in a request comes from, and fetching it from there for any scenario."""

import html
import json
import re
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation
from urllib.parse import quote, unquote, urlsplit

import msgspec

from rules.errors import quoted
from rules.gate.messages import Pairs, Response, number_text, url_fields
from rules.gate.pages import NUMBERED, fits, number_in, pattern_of
from rules.state.scenarios.templates import fill_in, is_yes, substitute

_REMEMBERED = 12


class Absent(Exception):
    """The value is not where it was recorded to be."""


class Source(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`template` is filled in from the scenario. What `name` and `key` name depends on the kind; see `_KINDS`."""

    kind: str
    name: str = ""
    template: str = ""
    key: str = ""
    answer: str = ""  # Of JSON: the path that answered with it, as `masked` gives it.
    part: tuple[str, str] | None = None  # Of an address: the place and name of the part that is wanted.
    table: tuple[tuple[str, str], ...] = ()


class Rule(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How one field, or one for each item of a list, is written."""

    source: Source
    written: str = "plain"  # Or in JSON: "text", "number" or "flag". A constant is already written.
    prefix: str = ""
    blank: tuple[str, ...] | None = None  # What stands for a blank, if anything special does. Empty leaves it out.
    each: str = ""
    start: int = 0  # The number in the first item's name.
    spare_rows: bool = False  # The page's further rows are sent too, as they stand.


@dataclass(frozen=True)
class Scene:
    """All that the pages could know at one moment. It holds only what a person enters, and nothing else of the gold."""

    values: Mapping[str, str]
    items: Mapping[str, Sequence[Mapping[str, str]]]
    pressed: str
    history: tuple[Response, ...]  # The latest first.
    cookies: Mapping[str, str]

    def of_items(self, name: str) -> Iterator["Scene"]:
        return (replace(self, values={**self.values, **item}) for item in self.items[name])

    @property
    def address(self) -> str:
        return next((each.url for each in self.history if each.navigates), "")


class Memory:
    """The responses that a scenario has had since it last opened a page, and those of signing in."""

    def __init__(self, lasting: tuple[Response, ...] = ()) -> None:
        self.lasting, self.recent = lasting, list[Response]()

    def add(self, response: Response) -> None:
        kept = [response, *self.recent]
        page = [each for each in kept if each.navigates][:1]
        self.recent = kept[:_REMEMBERED] + [each for each in page if not any(each is one for one in kept[:_REMEMBERED])]

    @property
    def history(self) -> tuple[Response, ...]:
        return (*self.recent, *self.lasting)


def masked(url: str) -> str:
    """A path without the parts that look like ids."""
    return re.sub("(?<![^/])[^/0-9%]*[0-9%][^/]*", "*", urlsplit(url).path)


def opened_path(template: str, values: Mapping[str, str]) -> str:
    return substitute(template, lambda name: quote(values[name], safe=""))


def _only(found: Iterable[set[str]], what: str) -> str:
    """The first that has any must have one."""
    values = next(filter(None, found), set())
    if len(values) != 1:
        raise Absent(f"the pages have {'more than one' if values else 'no'} {what}")
    return values.pop()


def _first(found: Iterable[str | None], what: str) -> str:
    return _only(({each} for each in found if each is not None), what)


def _choice(source: Source, scene: Scene) -> str:
    label = fill_in(source.template, scene.values)
    found = (each.page.choices(source.name, label) for each in scene.history if each.page)
    return _only(found, f"choice {quoted(label)}") if label else ""


def _link(source: Source, scene: Scene) -> str:
    words = fill_in(source.template, scene.values)
    return _only((each.page.links(words) for each in scene.history if each.page), f"link {quoted(words)}")


def _form(source: Source, scene: Scene) -> str:
    found = (each.page.form_targets(scene.pressed) for each in scene.history if each.page)
    return _only(found, f"form with the button {quoted(scene.pressed)}")


def _answers(source: Source, scene: Scene) -> Iterator[dict[str, str]]:
    return (each.data for each in scene.history if each.data and masked(each.url) == source.answer)


def _listed(source: Source, scene: Scene) -> str:
    """In a JSON list, the value at `name` of the item that has this label at `key`."""
    label = fill_in(source.template, scene.values)

    def matches(data: dict[str, str]) -> set[str]:
        rows = (number_in(name) for name, value in data.items() if value == label and pattern_of(name) == source.key)
        return {data[name] for row in rows if (name := source.name.replace(NUMBERED, str(row))) in data}

    return _only(map(matches, _answers(source, scene)), f"choice {quoted(label)}") if label else ""


def _in_text(source: Source, scene: Scene) -> str:
    after = re.compile(re.escape(source.name) + r"""([^"'\s<>,;]*)""")
    found = (after.search(each.text) for each in scene.history if each.page)
    return html.unescape(_first((each and each[1] for each in found), f"text {quoted(source.name)}"))


def _by_value(source: Source, scene: Scene) -> str:
    value = fill_in(source.template, scene.values)
    return _first([dict(source.table).get(value)], f"recorded request for {quoted(value)}")


def _ticked(source: Source, scene: Scene) -> str:
    return source.name if is_yes(fill_in(source.template, scene.values)) else source.key


_KINDS: dict[str, Callable[[Source, Scene], str]] = {
    "constant": lambda source, scene: source.name,
    "entered": lambda source, scene: fill_in(source.template, scene.values),
    "ticked": _ticked,
    "count": lambda source, scene: str(len(scene.items[source.name]) + int(source.key)),
    "by_value": _by_value,
    "choice": _choice,
    "listed": _listed,
    "opened": lambda source, scene: opened_path(source.template, scene.values),
    "link": _link,
    "form": _form,
    "address": lambda source, scene: scene.address,
    "meta": lambda source, scene: _first(
        (each.page.meta.get(source.name) for each in scene.history if each.page), f"meta tag {quoted(source.name)}"
    ),
    "cookie": lambda source, scene: unquote(_first([scene.cookies.get(source.name)], f"cookie {quoted(source.name)}")),
    "header": lambda source, scene: _first(
        (each.headers.get(source.name) for each in scene.history), f"header {quoted(source.name)}"
    ),
    "text": _in_text,
    "random": lambda source, scene: str(uuid.uuid4()),
}


def page_fields(pattern: str, scene: Scene) -> Pairs:
    found = (each.page.submitted(pattern, scene.pressed) for each in scene.history if each.page)
    if (pairs := next((each for each in found if each is not None), None)) is None:
        raise Absent(f"the pages have no field {quoted(pattern)}")
    return pairs


def _named_values(source: Source, scene: Scene) -> Pairs:
    """Most sources give one value. A page's fields and a JSON answer give as many as fit the name."""
    if source.kind == "page":
        pairs = page_fields(source.name, scene)
    elif source.kind == "answer":
        if (data := next(_answers(source, scene), None)) is None:
            raise Absent(f"the pages had no answer from {source.answer}")
        pairs = [(name, value) for name, value in data.items() if fits(name, source.name)]
    else:
        pairs = [("", _KINDS[source.kind](source, scene))]
    if source.part is None:
        return pairs
    try:
        return [("", dict(url_fields(value)[source.part[0]])[source.part[1]]) for _, value in pairs]
    except (KeyError, ValueError):
        raise Absent("an address on the page is not of the recorded pattern") from None


def _written(rule: Rule, value: str) -> Sequence[str]:
    if not value and rule.blank is not None:
        return rule.blank
    if rule.written == "text":
        return [json.dumps(value, ensure_ascii=False)]
    if rule.written == "number":
        try:
            if (number := Decimal(value)).is_finite():
                return [number_text(number)]
        except InvalidOperation:
            pass
        raise Absent(f"{quoted(value)} is not a number, as the recorded values were")
    if rule.written == "flag":
        return ["true" if is_yes(value) else "false"]
    return [rule.prefix + value]


def write(rule: Rule, name: str, scene: Scene) -> Pairs:
    """The fields that the rule gives. A name that holds {n} takes each item's number."""
    if rule.each:
        scenes = enumerate(scene.of_items(rule.each), rule.start)
        values = [(number, value) for number, each in scenes for _, value in _named_values(rule.source, each)]
    else:
        values = [(number_in(own) or 0, value) for own, value in _named_values(rule.source, scene)]
    pairs = [(name.replace(NUMBERED, str(number)), text) for number, value in values for text in _written(rule, value)]
    if rule.spare_rows:
        pairs += page_fields(name, scene)[len(scene.items[rule.each]) :]
    return pairs
