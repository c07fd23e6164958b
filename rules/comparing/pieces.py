"""A piece: one differing input, studied, and the test of which other inputs differ for the same reason."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from rules.comparing.blaming import Blame
from rules.comparing.limits import Extent, Limit, Prober
from rules.comparing.panel import Seen
from rules.comparing.slots import ABSENT, Path, is_known, replaced, value_at
from rules.comparing.texts import traits
from rules.contract.numbers import is_number
from rules.contract.values import Value, Values

MAX_VIEWS = 16


@dataclass(eq=False)
class Piece:
    prober: Prober
    seen: Seen
    blames: list[Blame]
    members: list[Seen] = field(default_factory=list)
    is_scattered: bool = False  # Its own edges recur along their slot, as leap days do.

    @property
    def own(self) -> list[Blame]:
        return [blame for blame in self.blames if blame.own]

    @cached_property
    def computed(self) -> list[Blame]:
        return [blame for blame in self.blames if blame.is_computed]

    @cached_property
    def open_texts(self) -> list[Limit]:
        return [each.limit for each in self.blames if each.is_loose and each.limit.slot.spec.type == "text"]

    @property
    def key(self) -> list[Limit]:
        """The limits that are its cause, as well as can be told."""
        with_edges = [blame for blame in self.blames if blame.limit.edges]
        return (
            [blame.limit for blame in self.own or self.computed]
            or self.open_texts
            or [blame.limit for blame in with_edges]
        )

    @cached_property
    def extents(self) -> set[Extent]:
        return {blame.limit.extent for blame in self.blames}

    @cached_property
    def lists(self) -> dict[Path, int]:
        """The lists whose items matter, with their lengths."""
        places = [blame.limit.slot.path for blame in self.blames]
        paths = [place[:at] for place in places for at, step in enumerate(place) if isinstance(step, int)]
        return {path: len(value_at(self.seen.given, path)) for path in paths}

    @cached_property
    def traits(self) -> frozenset[str]:
        return self._traits(self.seen.given)

    def _traits(self, given: Values) -> frozenset[str]:
        found: set[str] = set()
        for limit in self.open_texts:
            if is_known(text := limit.slot.read(given)):
                found |= traits(text) - self._usual_traits[limit.slot.path]
        return frozenset(found)

    @cached_property
    def _usual_traits(self) -> dict[Path, frozenset[str]]:
        texts = {limit.slot.path: filter(is_known, self.prober.pools.options(limit.slot)) for limit in self.open_texts}
        return {path: frozenset.intersection(*([*map(traits, each)] or [frozenset()])) for path, each in texts.items()}

    @cached_property
    def is_stepped(self) -> bool:
        """Whether the answer is one of a few along its loose slots, so that each threshold has answers of its own."""
        return not any(blame.is_gradual for blame in self.blames)

    @cached_property
    def flavour(self) -> Value:
        return flavour(self.prober, self.seen)

    @property
    def is_narrow(self) -> bool:
        return any(blame.limit.steps and len(blame.limit.edges) == 2 for blame in self.own)

    def meets(self, seen: Seen) -> bool:
        return all(blame.limit.holds(seen.given) for blame in self.own)

    def yield_edges_to(self, other: "Piece") -> bool:
        """An edge is not its own where that is one end of a narrower cause, which it merely runs across."""
        if other.prober.aspect[:2] != self.prober.aspect[:2]:
            return False
        before = [blame.own for blame in self.blames]
        for theirs in (blame for blame in other.own if blame.limit.steps and len(blame.own) == 2):
            self.blames = [self._without(ours, theirs) for ours in self.blames]
        return before != [blame.own for blame in self.blames]

    def _without(self, ours: Blame, theirs: Blame) -> Blame:
        slot, steps = ours.limit.slot, ours.limit.steps
        if slot.role != theirs.limit.slot.role or not steps:
            return ours
        crossed = any(steps[0] <= slot.step_of(outside) <= steps[1] for _, outside in theirs.own)
        return replace(ours, own=tuple(edge for edge in ours.own if edge not in theirs.own)) if crossed else ours

    def contains(self, points: Sequence[Seen]) -> list[Seen]:
        """Those within every limit, unless the limits slant and so prove nothing together. It asks nothing."""
        if any(blame.is_floating for blame in self.blames):
            return []
        for blame in self.blames:
            points = [seen for seen in points if blame.limit.holds(seen.given)]
        return list(points)

    def claims(self, points: Sequence[Seen]) -> tuple[list[Seen], list[Seen]]:
        """Those that surely differ for its reason, and those that do as far as its loose slots can tell."""
        sure = self.contains(points)
        taken = set(sure)
        views = [(seen, view) for seen in points if seen not in taken for view in self._views(seen.given)]
        at_edge = self._with_its_edges(views) if self.own else set()
        likely = self._transplanted([(seen, view) for seen, view in views if seen not in at_edge])
        return sure + [seen for seen in points if seen in at_edge], [seen for seen in points if seen in likely]

    def _views(self, given: Values) -> list[Values]:
        """Where one item is enough for the difference, the input with each of its items alone."""
        views = [given]
        for path in [path for path, length in self.lists.items() if length == 1]:
            views = [each for view in views for each in _with_one_item(view, path)][:MAX_VIEWS]
        return views

    def _with_its_edges(self, views: list[tuple[Seen, Values]]) -> set[Seen]:
        """Those whose difference ends at the same edges, whatever their setting."""
        prober, ask = self.prober, self.prober.panel.ask
        views = [(seen, view) for seen, view in views if all(blame.limit.holds(view) for blame in self.own)]
        for blame in self.own:
            slot, (inside, outside) = blame.limit.slot, blame.own[0]
            tests = [(outside, prober.is_cured), (inside, prober.shows)]
            if blame.limit.steps and len(blame.own) == 1:  # A narrower cause may begin at the same edge.
                tests.append((slot.value_at(sum(blame.limit.steps) // 2), prober.shows))
            for value, test in tests:
                answers = ask([prober.pools.put(view, slot, value) for _, view in views])
                views = [each for each, answer in zip(views, answers, strict=True) if test(answer)]
        return {seen for seen, _ in views}

    def _transplanted(self, views: list[tuple[Seen, Values]]) -> set[Seen]:
        """Those whose loose slots, set into its own input, give the same kind of difference there."""
        long_lists = [path for path, length in self.lists.items() if length > 1]
        outside = [blame for blame in self.blames if blame.limit.slot.list_path not in long_lists]
        loose = [each for each in outside if each.is_loose or (self.is_scattered and each.own and each.limit.steps)]
        paths = [blame.limit.slot.path for blame in loose] + long_lists
        if not paths and not self.lists:
            return set()
        fixed = [blame.limit for blame in outside if not any(blame is each for each in loose)]
        if not self.own and (self.computed or self.open_texts or long_lists):
            fixed = []  # The cause lies in the loose slots, so the setting may be any.
        views = [
            (seen, view)
            for seen, view in views
            if all(limit.holds(view) for limit in fixed) and (not self.traits or self.traits <= self._traits(view))
        ]
        moved = [(seen, point) for seen, view in views if (point := self.with_parts_of(view, paths))]
        answers = self.prober.panel.ask([point for _, point in moved])
        return {seen for (seen, _), answer in zip(moved, answers, strict=True) if answer and self.is_like(answer)}

    def with_parts_of(self, given: Values, paths: Sequence[Path]) -> Values | None:
        point = self.seen.given
        for path in paths:
            if (value := value_at(given, path)) is ABSENT:
                return None
            point = replaced(point, path, value)
        return point

    def is_like(self, seen: Seen) -> bool:
        if not self.prober.shows(seen):
            return False
        if len(self.open_texts) > 1 or self.traits:
            return True
        if self.computed and self.is_stepped and not self.is_scattered:
            return self.prober.readings(seen) == self.prober.readings(self.seen)
        found = flavour(self.prober, seen)
        return bool(found == self.flavour or (not self.computed and "rounding" in (found, self.flavour)))


def _with_one_item(given: Values, path: Path) -> list[Values]:
    items = value_at(given, path)
    if not isinstance(items, tuple) or len(items) < 2:
        return [given]
    return [replaced(given, path, (item,)) for at, item in enumerate(items) if item not in items[:at]]


def flavour(prober: Prober, seen: Seen) -> Value:
    """For amounts, which is the greater, or that they differ only in the last place. For choices, the two given."""
    one, other = prober.readings(seen) or (ABSENT, ABSENT)
    spec = prober.panel.contract.outputs.get(prober.aspect.output)
    if spec and is_number(one) and is_number(other):
        last_place = max(Fraction(1, 10 ** (2 if spec.places is None else spec.places)), 2 * (spec.tolerance or 0))
        return "rounding" if spec.type == "number" and abs(one - other) <= last_place else one > other
    if spec and spec.type == "date" and is_known(one) and is_known(other):
        return one > other
    return (one, other) if spec and spec.type in ("boolean", "choice") else "other"
