"""From the requests that the pages sent, their shapes: a rule is kept only if it reproduces every one of them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from rules.errors import quoted
from rules.gate.guessing import Done, Sighting, guesses
from rules.gate.messages import BODY, HEADER, PATH, QUERY, Request, Unrecordable
from rules.gate.pages import fits, pattern_of
from rules.gate.recording import Field, Shape, Way
from rules.gate.sources import Absent, Rule, Scene, masked, write


@dataclass(frozen=True)
class Exchange:
    request: Request
    status: int
    scene: Scene


@dataclass
class Sample:
    """What one action of one scenario sent. `done` ends with that action."""

    position: str
    traits: frozenset[tuple[str, str]]
    done: tuple[Done, ...]
    exchanges: list[Exchange]
    flaw: str = ""


def learn(samples: Iterable[Sample], secrets: Collection[str]) -> dict[str, tuple[Way, ...]]:
    groups: dict[str, dict[object, list[Sample]]] = defaultdict(lambda: defaultdict(list))
    for sample in samples:
        requests = (each.request for each in sample.exchanges if not each.request.is_read)
        outline = tuple((each.method, len(each.fields[PATH]), each.encoding, each.navigates) for each in requests)
        groups[sample.position][outline, sample.flaw].append(sample)
    return {position: tuple(_way(each, secrets) for each in ways.values()) for position, ways in groups.items()}


def in_doubt(actions: dict[str, tuple[Way, ...]]) -> list[str]:
    """The positions of the actions with a field that fits one value of the scenario, and something else as well."""

    def is_doubtful(field: Field) -> bool:
        return (
            len({rule.source.name if rule.source.kind == "count" else rule.source.template for rule in field.rules}) > 1
        )

    return [
        position
        for position, ways in actions.items()
        if any(is_doubtful(field) for way in ways for shape in way.shapes for field in shape.fields)
    ]


def _way(samples: list[Sample], secrets: Collection[str]) -> Way:
    traits = tuple(sorted({trait for sample in samples for trait in sample.traits}))
    if samples[0].flaw:
        return Way(traits, flaw=samples[0].flaw)
    shapes, lined_up = [], list(map(_by_place, samples))
    for place, first in lined_up[0].items():
        # A read that only some pages made, or that cannot be explained, is left out. What needs it is then unexplained.
        if all(place in each for each in lined_up):
            try:
                shapes.append(_shape([each[place] for each in lined_up], samples, secrets))
            except Unrecordable as error:
                if not first.request.is_read:
                    return Way(traits, flaw=f"{first.request.method} {masked(first.request.path)}: {error}")
    return Way(traits, tuple(shapes))


def _by_place(sample: Sample) -> dict[tuple[int, str], Exchange]:
    """Reads arrive in any order and may be repeated, so each is known by its path and by what came before it."""
    placed, before = {}, 0
    for exchange in sample.exchanges:
        before += not exchange.request.is_read
        placed[before, masked(exchange.request.path) if exchange.request.is_read else ""] = exchange
    return placed


def _shape(exchanges: list[Exchange], samples: list[Sample], secrets: Collection[str]) -> Shape:
    first, fields = exchanges[0].request, []

    def explain(place: str, name: str) -> Field | None:
        seen = [
            Sighting([pair for pair in each.request.fields[place] if fits(pair[0], name)], each.scene, sample.done)
            for each, sample in zip(exchanges, samples, strict=True)
        ]
        rules = _best_rules(place, name, place == BODY and first.encoding.endswith("json"), seen, secrets)
        return Field(place, name, rules) if rules else None

    for place in (PATH, QUERY, HEADER, BODY):
        names = dict.fromkeys(name for each in exchanges for name, _ in each.request.fields[place])
        for pattern in dict.fromkeys(names if place in (PATH, HEADER) else map(pattern_of, names)):
            if field := explain(place, pattern):
                fields.append(field)
                continue
            for name in (name for name in names if fits(name, pattern)):  # Such as address1 and address2.
                if name == pattern or not (field := explain(place, name)):
                    what = f"part {int(name) + 1} of its path" if place == PATH else f"its field {quoted(name)}"
                    raise Unrecordable(f"{what} comes neither from the scenario nor from an earlier response")
                fields.append(field)
    parts = zip(*(each.request.fields[PATH] for each in exchanges), strict=True)
    path = masked("/" + "/".join(same[0][1] if len(set(same)) == 1 else "*" for same in parts))
    statuses = tuple(sorted({each.status for each in exchanges}))
    return Shape(first.method, path, first.encoding, first.navigates, statuses, tuple(fields))


def _best_rules(
    place: str, name: str, in_json: bool, seen: Sequence[Sighting], secrets: Collection[str]
) -> tuple[Rule, ...]:
    kept: dict[object, Rule] = {}
    best = None
    for rank, rule in sorted(guesses(place, name, in_json, seen), key=lambda guess: guess[0]):
        if best is not None and rank > best:
            break
        if (rule.source, rule.each) in kept or _gives_away(rule, place, name, secrets):
            continue
        if all(_reproduces(rule, name, each) for each in seen):
            best, kept[rule.source, rule.each] = rank, rule
    return tuple(kept.values())


def _gives_away(rule: Rule, place: str, name: str, secrets: Collection[str]) -> bool:
    """Whether the recording would hold a credential as it was sent."""
    source = rule.source
    kept = [source.name] if source.kind == "constant" else [value for _, value in source.table]
    return any((place, name) == (HEADER, "authorization") or any(each in text for each in secrets) for text in kept)


def _reproduces(rule: Rule, name: str, sighting: Sighting) -> bool:
    try:
        pairs = write(rule, name, sighting.scene)
    except (Absent, KeyError):
        return False
    if rule.source.kind == "random":
        return [(own, len(value)) for own, value in pairs] == [(own, len(value)) for own, value in sighting.pairs]
    return pairs == sighting.pairs
