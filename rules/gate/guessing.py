"""Every source that might have given a value, each with a rank: the lower, the better the evidence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.gate.messages import HEADER, PATH, QUERY, Pairs, unquoted, url_fields
from rules.gate.pages import NUMBERED, fits, number_in, pattern_of
from rules.gate.sources import Absent, Rule, Scene, Source, masked, write
from rules.state.scenarios.actions import ENTERING, Action
from rules.state.scenarios.templates import fill_in, names_in

TOUCHED, UNTOUCHED, COUNTED, ENTERED, NAMED, LOOKED_UP, OF_THE_SCENARIO, BY_PLACE, RANDOM = range(9)
CONSTANT, DOUBTFUL = range(9, 11)
_FLAGS = re.compile('"?(true|false|on|off|yes|no|y|n|1|0|)"?', re.IGNORECASE)
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_SMALL_NUMBER = re.compile("[0-9]{0,4}")
_KEY_BEFORE = re.compile(r"""[\w:.-]{1,60}["']?\s{0,2}[:=]\s{0,2}["']?\Z""")
_TOKEN_LENGTH, _MAX_PLACES = 12, 20

Guess = tuple[int, Source]


@dataclass(frozen=True)
class Done:
    """An action that was taken, the list that it was taken for, and the name of the control that it set."""

    action: Action
    each: str = ""
    control: str = ""


@dataclass(frozen=True)
class Sighting:
    """One field of one request, as the browser sent it, after these actions of the step."""

    pairs: Pairs
    scene: Scene
    done: tuple[Done, ...]


def guesses(place: str, name: str, in_json: bool, seen: Sequence[Sighting]) -> Iterator[tuple[int, Rule]]:
    sent = list(dict.fromkeys(value for each in seen for _, value in each.pairs))
    prefix = found[0] if place == HEADER and (found := re.match(r"\w+ ", sent[0])) else ""
    values = [unquoted(value) if in_json else value.removeprefix(prefix) for value in sent]
    # A short word that never changes is likelier to be fixed than to have been copied from somewhere.
    is_plain = len(sent) == 1 and not re.search("[0-9]", sent[0]) and (place == PATH or len(sent[0]) < _TOKEN_LENGTH)
    # A new store numbers every table from 1, so small numbers agree by chance. Then all that fit are kept.
    may_be_chance = all(map(_SMALL_NUMBER.fullmatch, values))
    start = min((number_in(own) or 0 for each in seen for own, _ in each.pairs), default=0)
    for each_of in ["", *seen[0].scene.items]:
        found_here = dict.fromkeys(_sources(place, name, each_of, values, seen))
        rules = [(rank, rule) for rank, source in found_here for rule in _ways(source, in_json, prefix)]
        rules += _literal(name, each_of, sent, seen)
        for rank, rule in rules:
            rank = DOUBTFUL if is_plain and rank in (LOOKED_UP, BY_PLACE) else rank
            rank = ENTERED if may_be_chance and rank in (NAMED, LOOKED_UP) else rank
            for spare_rows in (False, True) if each_of and not in_json else (False,):
                yield rank, Rule(rule.source, rule.written, rule.prefix, rule.blank, each_of, start, spare_rows)


def _ways(source: Source, in_json: bool, prefix: str) -> Iterator[Rule]:
    """With the plainest first, which is the one kept where several fit."""
    for written in ("text", "number", "flag") if in_json else ("plain",):
        for blank in (None, (), ("null",), ('""',)) if in_json else (None, ()):
            yield Rule(source, written, prefix, blank)


def _is_its_own(control: str, name: str) -> bool:
    """A script that sends JSON mostly names a value after its control, as in customerId for customer."""

    def stem(text: str) -> str:
        return re.sub("[^a-z]", "", text.lower()).removesuffix("id")

    last_key = re.search(r'"([^"]*)"\]$', name)
    return fits(control, name) or bool(last_key and stem(control) and stem(control) == stem(last_key[1]))


def _entering(each_of: str, seen: Sequence[Sighting]) -> list[Done]:
    taken = dict.fromkeys(done for each in seen for done in each.done if done.action.verb in ENTERING)
    known = set(seen[0].scene.values)
    return [done for done in taken if (done.each == each_of if each_of else known >= set(names_in(done.action.value)))]


def _literal(name: str, each_of: str, sent: list[str], seen: Sequence[Sighting]) -> Iterator[tuple[int, Rule]]:
    """Values that the page supplies itself, as they were sent."""
    if len(sent) == 1:
        yield CONSTANT, Rule(Source("constant", sent[0]))
    for done in _entering(each_of, seen):
        is_own, template = _is_its_own(done.control, name), done.action.value
        if done.action.verb == "tick" and len(sent) <= 2 and (is_own or all(map(_FLAGS.fullmatch, sent))):
            for yes in [*sent, ""]:
                for no in (other for other in [*sent, ""] if other != yes):
                    yield TOUCHED if is_own else ENTERED, Rule(Source("ticked", yes, template, no), blank=())
        # A script may hold the code for each choice. What has digits is likelier to be worked out from other things.
        if done.action.verb == "choose" and not any(re.search("[0-9]{2}", value) for value in sent):
            table = {
                fill_in(template, scene.values): value
                for each in seen
                for scene, (_, value) in zip(_scenes(each, each_of), each.pairs, strict=False)
            }
            yield DOUBTFUL, Rule(Source("by_value", template=template, table=tuple(sorted(table.items()))))


def _scenes(sighting: Sighting, each_of: str) -> list[Scene]:
    return list(sighting.scene.of_items(each_of)) if each_of else [sighting.scene]


def _sources(place: str, name: str, each_of: str, values: list[str], seen: Sequence[Sighting]) -> Iterator[Guess]:
    entering = _entering(each_of, seen)
    telling = max(seen, key=lambda each: sum(value not in ("", '""', "null") for _, value in each.pairs))
    scene = next(iter(_scenes(telling, each_of)), telling.scene)
    controls = sorted({own for each in scene.history if each.page for own in each.page.control_names})
    for done in entering:
        rank, template = TOUCHED if _is_its_own(done.control, name) else ENTERED, done.action.value
        yield rank, Source("entered", template=template)
        if done.action.verb == "choose":
            for control in [done.control] if done.control else controls:
                yield rank, Source("choice", pattern_of(control), template)
        if set(names_in(template)) <= set(scene.values):
            yield from ((rank, source) for source in _in_lists(template, values, scene))
    for own in sorted(set(scene.values) - (set(telling.scene.values) if each_of else set())):
        yield OF_THE_SCENARIO, Source("entered", template=f"{{{own}}}")
        yield from ((LOOKED_UP, source) for source in _in_lists(f"{{{own}}}", values, scene))
    if each_of:
        return
    touched = {pattern_of(done.control) for each in seen for done in each.done}
    for control in dict.fromkeys([name, *controls, *map(pattern_of, controls)]):
        if pattern_of(control) not in touched and (control != name or place != PATH):
            yield UNTOUCHED if control == name else LOOKED_UP, Source("page", control)
    yield from _counts(values, telling, is_control=name in controls)
    yield from _in_responses(name, values, scene)
    if place in (PATH, QUERY):
        yield from _in_addresses(values, telling)
    if all(map(_UUID.fullmatch, values)) and len(values) == len(seen):
        yield RANDOM, Source("random")


def _counts(values: list[str], sighting: Sighting, *, is_control: bool) -> Iterator[Guess]:
    """As in the hidden field where a script keeps the number of rows, spare ones included."""
    sent = unquoted(sighting.pairs[0][1]) if sighting.pairs else ""
    for name, items in sighting.scene.items.items() if re.fullmatch("[0-9]{1,6}", sent) else ():
        spare = int(sent) - len(items)
        if is_control and len(values) > 1:
            yield COUNTED, Source("count", name, key=str(spare))
        elif not spare:
            yield ENTERED if len(values) > 1 else CONSTANT, Source("count", name, key="0")


def _in_lists(template: str, values: list[str], scene: Scene) -> Iterator[Source]:
    label = fill_in(template, scene.values)
    for response in scene.history:
        for key in (key for key, value in response.data.items() if label and value == label):
            row = number_in(key)
            for name, value in response.data.items():
                if row is not None and value in values and name != key and number_in(name) == row:
                    yield Source("listed", pattern_of(name), template, pattern_of(key), masked(response.url))


def _in_responses(name: str, values: list[str], scene: Scene) -> Iterator[Guess]:
    yield LOOKED_UP, Source("address")
    yield from ((LOOKED_UP, Source("cookie", cookie)) for cookie in sorted(scene.cookies))
    for response in scene.history:
        for key in (key for key, value in response.data.items() if value in values):
            is_namesake = key.rpartition(" ")[2].lstrip("[") == name.rpartition(" ")[2].lstrip("[")
            if NUMBERED in name or number_in(key) is None:
                yield (
                    NAMED if is_namesake else LOOKED_UP,
                    Source("answer", pattern_of(key), answer=masked(response.url)),
                )
            if number_in(key) is not None:
                yield BY_PLACE, Source("answer", key, answer=masked(response.url))
        yield from ((BY_PLACE, Source("header", key)) for key, value in response.headers.items() if value in values)
        if response.page:
            yield from ((LOOKED_UP, Source("meta", key)) for key in response.page.meta)
            for value in filter(None, values):
                for found in list(re.finditer(re.escape(value), response.text))[:_MAX_PLACES]:
                    if before := _KEY_BEFORE.search(response.text[max(0, found.start() - 70) : found.start()]):
                        yield BY_PLACE if len(value) >= _TOKEN_LENGTH else DOUBTFUL, Source("text", before[0])


def _in_addresses(values: list[str], sighting: Sighting) -> Iterator[Guess]:
    last = sighting.done[-1].action
    own = {"open": Source("opened", template=last.target), "follow": Source("link", template=last.target)}
    holders = [(UNTOUCHED, own.get(last.verb, Source("form"))), (LOOKED_UP, Source("address"))]
    for response in sighting.scene.history[:3]:
        holders += [(LOOKED_UP, Source("header", key)) for key, value in response.headers.items() if "/" in value]
        addresses = (key for key, value in response.data.items() if value.startswith(("/", "http")))
        holders += [(LOOKED_UP, Source("answer", key, answer=masked(response.url))) for key in addresses]
    for rank, holder in holders:
        try:
            parts = [url_fields(address) for _, address in write(Rule(holder), "", sighting.scene)]
        except (Absent, ValueError, KeyError):
            continue
        for place, pairs in (each for fields in parts for each in fields.items()):
            for part in (part for part, value in pairs if value in values):
                yield rank, Source(holder.kind, holder.name, holder.template, answer=holder.answer, part=(place, part))
