"""Which limits of a difference are its cause, and which are only the setting in which it shows.

At the edge of a setting, such as an income limit that both candidates have, each of them changes its answer in some
input or other. At a wrong threshold only one ever does.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from rules.comparing.limits import Limit, Prober
from rules.comparing.panel import Seen
from rules.comparing.slots import Slot, is_known, value_at
from rules.contract.numbers import Number, is_number, places_of
from rules.contract.values import Value, Values

SETTINGS, MORE_THAN_CHANCE = 60, 4
Edge = tuple[Value, Value]


@dataclass(frozen=True)
class Blame:
    limit: Limit
    own: tuple[Edge, ...] = ()  # Edges that stay where they are, and that only one candidate has.
    is_loose: bool = False  # Its edges move with other slots, fade out gradually, or cannot be listed.
    is_computed: bool = False  # It is loose, and has a part in a threshold on which the candidates differ.
    is_written: bool = False  # An edge is at a constant.
    is_gradual: bool = False  # The answer varies all along it.
    is_floating: bool = False


@dataclass(frozen=True)
class _Study:
    limit: Limit
    movers: list[frozenset[int]]  # For each edge, which of the two candidates jump there.
    own: tuple[Edge, ...]
    noise: Number | None  # Where the answer varies all along the slot, the size of its rounding.
    is_written: bool

    @property
    def is_needle(self) -> bool:
        """One candidate alone singles out a constant or a range."""
        return self.is_written and len(self.movers) == 2 and self.movers[0] == self.movers[1] != frozenset()


class Blamer:
    def __init__(self, prober: Prober, seen: Seen, limits: list[Limit], bases: Sequence[Values]) -> None:
        self.prober, self.pools, self.given, self.limits, self.bases = prober, prober.pools, seen.given, limits, bases

    def blames(self) -> list[Blame]:
        studies = [self._study(limit) for limit in self.limits]
        ordered = [study for study in studies if study.limit.steps and study.limit.edges and study.limit.slot.is_leaf]
        tied = {each.limit.slot for pair in combinations(ordered, 2) if self._move_together(*pair) for each in pair}
        return [self._blame(study, ordered, study.limit.slot in tied) for study in studies]

    def _blame(self, study: _Study, ordered: list[_Study], is_tied: bool) -> Blame:
        limit, slot = study.limit, study.limit.slot
        in_long_list = bool(slot.list_path) and len(value_at(self.given, slot.list_path)) > 1
        if not any(study is each for each in ordered):
            is_open = slot.is_leaf and slot.spec.type == "text" and not study.is_written and is_known(limit.values[0])
            own = () if is_open or (in_long_list and slot.spec.type == "text") else study.own
            return Blame(limit, own, is_loose=is_open, is_written=study.is_written)
        others = [other for other in ordered if other is not study and not other.is_needle]
        floats = is_tied or (in_long_list and not study.is_written) or any(self._floats(study, each) for each in others)
        loose = floats or not any(study.movers)
        computed = loose and (len(limit.edges) == 2 or bool(study.own))
        return Blame(
            limit, () if loose else study.own, loose, computed, study.is_written, study.noise is not None, floats
        )

    def _study(self, limit: Limit) -> _Study:
        slot, noise = limit.slot, self._noise(limit)
        settings = [self.pools.put(self.given, o.slot, cure) for o in self.limits if o is not limit for cure in o.cures]
        movers, own = [], []
        for edge in limit.edges:
            movers.append(moving := self._jumpers([self.given], limit, edge, noise))
            if (
                len(moving) == 1
                and self._ends_in_agreement(limit, edge)
                and all(
                    self._jumpers(where, limit, edge, noise) <= moving for where in (settings, self.bases[:SETTINGS])
                )
            ):
                own += [] if self._is_cancelled(limit, edge, settings) else [edge]
        exact = self.pools.exact(slot)
        if limit.steps:
            is_written = slot.is_length or any(value in exact for edge in limit.edges for value in edge)
        else:
            is_written = slot.spec.type != "text" or all(
                value in exact or not is_known(value) for value in limit.values
            )
        return _Study(limit, movers, tuple(own), noise, is_written)

    def _ends_in_agreement(self, limit: Limit, edge: Edge) -> bool:
        """Past some edges there is only another kind of difference, as where an input becomes unknown."""
        if is_known(edge[0]) and not is_known(edge[1]):
            return False
        ours, [past] = self.prober.aspect, self.prober.along(self.given, limit.slot, edge[1:])
        return not past or not any(each[:2] == ours[:2] and each.output in ("", ours.output) for each in past.aspects)

    def _is_cancelled(self, limit: Limit, edge: Edge, settings: Sequence[Values]) -> bool:
        """Whether the difference only pauses at this edge, where another cause makes up for it."""
        if not limit.steps:
            return False
        slot, width = limit.slot, limit.steps[1] - limit.steps[0]
        inside, outside = map(slot.step_of, edge)
        values = [slot.read(seen.given) for seen in limit.line if self.prober.shows(seen)]
        past = [(slot.step_of(value) - outside) * (1 if outside > inside else -1) for value in filter(is_known, values)]
        if (
            not any(distance > 0 for distance in past)
            or not width
            or (len(limit.edges) == 2 and min(d for d in past if d > 0) > width)
        ):
            return False
        pairs = (self.prober.along(setting, slot, edge) for setting in settings)
        return any(self.prober.is_cured(here) and self.prober.shows(there) for here, there in pairs)

    def _noise(self, limit: Limit) -> Number | None:
        pairs = [pair for seen in limit.line if (pair := self.prober.readings(seen))]
        amounts = [{pair[side] for pair in pairs if is_number(pair[side])} for side in (0, 1)]
        if not limit.steps or max(map(len, amounts)) <= max(min(len(pairs) // 2, 8), 3):
            return None
        spec = self.prober.panel.contract.outputs[self.prober.aspect.output]
        places = max(min(places_of(amount) or 0, 9) for amount in amounts[0] | amounts[1])
        return max(
            Fraction(3, 2 * 10**places),
            max(map(abs, amounts[0] | amounts[1])) * Fraction(1, 10**13),
            Fraction(spec.tolerance or 0, 100),
        )

    def _jumpers(self, settings: Sequence[Values], limit: Limit, edge: Edge, noise: Number | None) -> frozenset[int]:
        """Those of the two candidates whose answers jump at the edge in any of the settings."""
        slot, values = limit.slot, list(edge)
        if noise is not None:
            (inside, outside), (low, high) = map(slot.step_of, edge), self.pools.span(slot)
            values += [slot.value_at(s) for s in (2 * inside - outside, 2 * outside - inside) if low <= s <= high]
            values = values if len(values) == 4 else self._one_sided(values, edge, slot)
        answers = self.prober.panel.ask([self.pools.put(each, slot, value) for each in settings for value in values])
        found = set()
        for start in range(0, len(answers), len(values)):
            rows = [seen and self.prober.readings(seen) for seen in answers[start : start + len(values)]]
            if rows[0] and rows[1]:
                found |= {side for side in (0, 1) if jumps([row[side] if row else None for row in rows], noise)}
        return frozenset(found)

    def _one_sided(self, values: list[Value], edge: Edge, slot: Slot) -> list[Value]:
        """At the end of the span, the edge's own value stands in for the neighbour that it lacks."""
        beyond = values[2:]
        is_past_outside = bool(beyond) and abs(slot.step_of(beyond[0]) - slot.step_of(edge[1])) < abs(
            slot.step_of(beyond[0]) - slot.step_of(edge[0])
        )
        return [*edge, edge[0], *(beyond or edge[1:])] if is_past_outside or not beyond else [*edge, beyond[0], edge[1]]

    def _floats(self, study: _Study, other: _Study) -> bool:
        """Whether a slot's edge is lost whichever way another slot moves, as that of weight is under a limit on BMI."""
        if study.is_written and len(study.own) == len(study.limit.edges) and not other.own:
            return False
        slot, here = other.limit.slot, other.limit.slot.step_of(other.limit.slot.read(self.given))
        stride = (
            97
            if slot.spec.type == "date"
            else max(abs(here) // 7, slot.scale if abs(here) > 3 * slot.scale or not here else 1)
        )
        (low, high), settings = self.pools.span(slot), []
        for step in (here - stride, here + stride):
            settings += [self.pools.put(self.given, slot, slot.value_at(step))] if low <= step <= high else []
        if self._stays(study, settings):
            return False
        # A threshold on a constant may need a narrow setting, and still be met in many others.
        elsewhere = [base for base in self.bases[:SETTINGS] if slot.read(base) != slot.read(self.given)]
        met = sum(self._stays(study, [base]) for base in elsewhere) if study.is_written and study.own else 0
        return met < (MORE_THAN_CHANCE if other.own else 1)

    def _stays(self, study: _Study, settings: Sequence[Values]) -> bool:
        pairs = zip(study.limit.edges, study.movers, strict=True)
        return any(movers & self._jumpers(settings, study.limit, edge, study.noise) for edge, movers in pairs)

    def _move_together(self, one: _Study, other: _Study) -> bool:
        """Whether two slots that each need one value need only be equal, or keep their sum."""
        slots = one.limit.slot, other.limit.slot
        if any(steps and steps[0] != steps[1] for steps in (one.limit.steps, other.limit.steps)):
            return False
        points = []
        for shifts in ((1, 1), (-1, -1), (1, -1), (-1, 1)):
            point: Values | None = self.given
            for slot, shift in zip(slots, shifts, strict=True):
                step, (low, high) = slot.step_of(slot.read(self.given)) + shift * slot.scale, self.pools.span(slot)
                point = self.pools.put(point, slot, slot.value_at(step)) if point and low <= step <= high else None
            points += [point] if point else []
        return any(map(self.prober.shows, self.prober.panel.ask(points)))


def jumps(readings: list[Value], noise: Number | None) -> bool:
    """`readings` are inside and outside an edge, and then, for an amount that varies, one step further each way."""
    if noise is None or not all(map(is_number, readings)):
        return bool(readings[0] != readings[1])
    inside, outside, before, after = readings
    usual = inside - before, after - outside
    return not min(usual) - noise <= outside - inside <= max(usual) + noise
