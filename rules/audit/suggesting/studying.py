"""What an answer to each input would be worth, given the answers that are already known or asked for."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from rules.audit.mistakes.planting import files_of
from rules.audit.mistakes.trying import Variants
from rules.audit.suggesting.asking import Asker
from rules.audit.suggesting.clues import Clues
from rules.audit.suggesting.doubts import Doubt, Doubter
from rules.audit.suggesting.drafting import Drafter
from rules.audit.suggesting.probing import Probed, Prober
from rules.audit.suggesting.scales import Scale
from rules.checking.constants import constants_in_code
from rules.contract.numbers import is_number
from rules.contract.values import Value, Values, first_violation

PLANTED = {"boundary": 0.5, "constant": 0.12, "and_or": 0.2, "dropped": 0.15}
OTHER_PLANTED, ALL_PLANTED, MAX_PLANTED_IN = 0.4, 25, 3
UNSTATED, SPLIT = 0.6, 1000
# The share of its worth that an input keeps for each odd value. With no candidate, nothing tells whether one odd value
# hides another, so few are odd at once.
KEPT, KEPT_UNSEEN = 0.975, 0.4
WEIGHTY = 0.3


@dataclass(eq=False)
class Studied:
    probed: Probed
    doubts: dict[Hashable, Doubt]
    appeal: float

    @property
    def given(self) -> Values:
        return self.probed.given


def _weights_of(variants: Variants, clues: Clues) -> list[float]:
    """A constant for which the source gives no grounds is the likeliest of all to be wrong."""
    weights = [PLANTED.get(mistake.kind, OTHER_PLANTED) for mistake in variants.mistakes]
    edited = {at: each.edits[0] for at, each in enumerate(variants.mistakes) if each.kind == "constant" and each.edits}
    files = files_of(variants.session.candidate) if edited else {}
    for at, edit in edited.items():
        found = constants_in_code({edit.file: files[edit.file][edit.start : edit.end].decode(errors="replace")})
        if len(found) == 1 and is_number(found[0]) and clues.is_unstated(found[0]):
            weights[at] = UNSTATED
    return weights


class Studier:
    def __init__(self, asker: Asker, prober: Prober, doubter: Doubter, drafter: Drafter) -> None:
        self.asker, self.prober, self.doubter, self.drafter = asker, prober, doubter, drafter
        self.known: dict[str, Studied] = {}
        self.left: dict[Hashable, float] = {}  # The share of a doubt that remains, where it is less than all.
        self.showing: dict[Hashable, Studied] = {}  # The simplest input that shows each weighty doubt.
        self._planted_in = asker.variants[:MAX_PLANTED_IN]
        self._weights = []
        for variants in self._planted_in:
            weights = _weights_of(variants, drafter.clues)
            scaling = min(ALL_PLANTED / (sum(weights) or 1), 1) / len(self._planted_in)
            self._weights.append([weight * scaling for weight in weights])

    def study(self, points: Sequence[Values]) -> list[Studied | None]:
        """None for an input that is not accepted."""
        inputs = self.asker.contract.inputs
        fitting = [point for point in points if not first_violation(inputs, point) and self.asker.accepts(point)]
        keys = dict(zip(map(id, fitting), self.asker.keys(fitting), strict=True))
        fresh = {keys[id(point)]: point for point in fitting if keys[id(point)] not in self.known}
        self.add(self.prober.probe(list(fresh.values()), list(fresh)))
        return [self.known[keys[id(point)]] if id(point) in keys else None for point in points]

    def add(self, batch: Sequence[Probed]) -> None:
        others: dict[int, list[Doubt]] = defaultdict(list)
        for position, doubt in [*self._planted(batch), *self._splits(batch)] if batch else []:
            others[position].append(doubt)
        for position, probed in enumerate(batch):
            doubts = {doubt.key: doubt for doubt in (*self.doubter.doubts(probed), *others[position])}
            appeal = KEPT ** min(self.drafter.oddness(probed.values), 500)
            appeal *= 1 if self.asker.lead else KEPT_UNSEEN ** min(self.drafter.departures(probed.values), 50)
            self.known[probed.key] = studied = Studied(probed, doubts, appeal)
            for key in (key for key, doubt in doubts.items() if doubt.weight >= WEIGHTY):
                if key not in self.showing or self.showing[key].appeal < appeal:
                    self.showing[key] = studied

    def _planted(self, batch: Sequence[Probed]) -> Iterator[tuple[int, Doubt]]:
        keys = [probed.key for probed in batch]
        for number, (variants, weights) in enumerate(zip(self._planted_in, self._weights, strict=True)):
            wanted = [at for at in range(len(weights)) if self.left.get(("planted", number, at), 1) > 0.01]
            for at, differences in enumerate(variants.differences(keys, wanted)):
                doubt = Doubt(("planted", number, at), weights[at], 1, ("planted",))
                yield from ((position, doubt) for position in differences)

    def _splits(self, batch: Sequence[Probed]) -> Iterator[tuple[int, Doubt]]:
        """Where candidates differ, one of them is surely wrong."""
        asker, keys = self.asker, [probed.key for probed in batch]
        columns = [asker.answers(variants, keys) for variants in asker.variants] if len(asker.variants) > 1 else []
        for position, row in enumerate(zip(*columns, strict=True)):
            for one, answer in enumerate(row):
                for other in (at for at in range(one) if asker.differ(row[at], answer)):
                    pair = ("split", one, other)
                    yield position, Doubt(pair, SPLIT, 1, ("split",))
                    yield position, Doubt((pair, asker.sort(answer), asker.sort(row[other])), SPLIT / 10, 1, ("split",))
                    for slot, scale, value in batch[position].values:
                        for trait in self.doubter.traits.of(scale, value)[:1] if slot.is_leaf else []:
                            yield position, Doubt((pair, trait.name), 3, 0.9, ("split",))

    def worth(self, studied: Studied) -> float:
        """Even an input that settles no doubt is worth a little, the more so the simpler it is."""
        left = self.left.get
        gain = sum([weight * chance * left(key, 1) for key, weight, chance, _ in studied.doubts.values()])
        return (gain + 0.001) * studied.appeal

    def gains(self, studied: Studied) -> list[tuple[Doubt, float]]:
        return [(each, each.weight * each.chance * self.left.get(each.key, 1)) for each in studied.doubts.values()]

    def rivals(self, studied: Studied, count: int) -> list[Studied]:
        """Inputs that show the weightiest of the doubts that this one leaves."""
        missed: dict[Studied, float] = defaultdict(float)
        for key, other in self.showing.items():
            if key not in studied.doubts:
                missed[other] += other.doubts[key].weight * self.left.get(key, 1)
        return sorted(missed, key=lambda other: -missed[other])[:count]

    def settle(self, answered: Iterable[Studied]) -> None:
        for doubt in (doubt for studied in answered for doubt in studied.doubts.values()):
            self.left[doubt.key] = self.left.get(doubt.key, 1) * (1 - doubt.chance)

    def promise(self, probed: Probed, scale: Scale, value: Value, way: int = 0) -> float:
        """A guess, made without asking the candidate, at what one more value would add. `way` leads over a line."""
        left = self.left.get
        tests = {(self.drafter.clues.scale_at(path).name, side) for path, side in probed.live}
        total = 0.0
        for name, weight, *_ in self.doubter.traits.of(scale, value):
            shares = [
                left((name, probed.sort, test), 1) * self.doubter.closeness(scale.name, test[0]) for test in tests
            ]
            total += weight * (left((name, probed.sort), 1) / 2 + math.fsum(shares))
        if way:
            limit = self.doubter.limit(scale, value, way)
            total += limit.weight * left(limit.key, 1) if limit else 0.6
        elif value in scale.levels:
            limits = filter(None, (self.doubter.limit(scale, value, side) for side in (-1, 1)))
            total += min((limit.weight * left(limit.key, 1) for limit in limits), default=0) / 2
        return total + 0.01
