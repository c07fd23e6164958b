"""What an answer to each input would be worth, given the answers that are already known or asked for."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.audit.suggesting import weights
from rules.audit.suggesting.asking import Asker
from rules.audit.suggesting.closeness import Closeness
from rules.audit.suggesting.doubts import Doubts
from rules.audit.suggesting.drafting import Drafter
from rules.audit.suggesting.habits import Habits
from rules.audit.suggesting.levers import Lever
from rules.audit.suggesting.novelty import Novelty
from rules.audit.suggesting.planted import Planted
from rules.audit.suggesting.priors import Priors
from rules.audit.suggesting.probing import Probed, Prober
from rules.audit.suggesting.reading.scanned import ScannedCode
from rules.audit.suggesting.scales import Scale
from rules.audit.suggesting.showing import Examiner, Shown
from rules.audit.suggesting.traits import Trait
from rules.audit.suggesting.usage import Usage
from rules.contract.values import Value, Values

# The share of its worth that an input keeps for each odd value.
KEPT = 0.987


@dataclass(eq=False)
class Studied:
    probed: Probed
    shown: Shown
    appeal: float

    def __post_init__(self) -> None:
        self.values = {(slot.path, value) for slot, _, value in self.probed.values}
        self.levers = set(self.shown)

    @property
    def given(self) -> Values:
        return self.probed.given


class Studier:
    def __init__(
        self, asker: Asker, prober: Prober, drafter: Drafter, codes: Sequence[ScannedCode], starts: Sequence[Values]
    ) -> None:
        """`codes` has that of each candidate."""
        self.asker, self.prober, self.drafter, clues = asker, prober, drafter, drafter.clues
        self.known: dict[str, Studied] = {}
        self.pulling: dict[Lever, list[Studied]] = defaultdict(list)
        self._by_values, self._by_levers = Novelty(weights.NEW_VALUES), Novelty(weights.NEW_LEVERS)
        by_key = dict(zip(asker.keys(starts), starts, strict=True))
        probed = prober.probe(list(by_key.values()), list(by_key))
        ignored = set(clues.scales.values()) - _heeded(probed)
        closeness = Closeness(clues)
        self.examiner = Examiner(closeness, asker, ignored, Habits(clues, probed))
        usage = Usage(clues.scales.values(), codes[asker.variants.index(asker.lead)].steps())
        self._planted = Planted(asker, codes, clues, usage, self.examiner.lever, list(by_key))
        self._spent: set[Lever] = set()  # Planted mistakes that need not be run any more.
        self._add(probed)
        sample = [each.shown for each in self.known.values()]
        self.doubts = Doubts(sample, Priors(sample, closeness, usage))

    def study(self, points: Sequence[Values]) -> list[Studied | None]:
        """None for an input that is not accepted."""
        keys = self.asker.keys(points)
        fresh = {key: point for key, point in zip(keys, points, strict=True) if key not in self.known}
        fresh = {key: each for key, each in fresh.items() if self.asker.admits(each)}
        self._add(probed := self.prober.probe(list(fresh.values()), list(fresh)))
        self.doubts.heed(_heeded(probed) & self.examiner.traits.ignored)
        return list(map(self.known.get, keys))

    def _add(self, batch: Sequence[Probed]) -> None:
        planted = self._planted.pulled([each.key for each in batch], lambda lever: lever not in self._spent)
        for probed, more in zip(batch, planted, strict=True):
            appeal = KEPT ** min(self.drafter.oddness(probed.values), 800)
            appeal *= (1 + len({slot.path for slot, *_ in probed.edges})) ** weights.ON_LINES
            self.known[probed.key] = studied = Studied(probed, self.examiner.shown(probed, more), appeal)
            for lever in studied.shown:
                self.pulling[lever].append(studied)

    def worth(self, studied: Studied) -> float:
        """Even an input that settles no doubt is worth a little, the more so the simpler it is."""
        novelty = self._by_values.of(studied.values) * self._by_levers.of(studied.levers)
        weight = self.doubts.weight(studied.shown) + 0.001
        return (weight - min(weight, weights.WEAK) * (1 - novelty)) * studied.appeal

    def settle(self, answered: Iterable[Studied]) -> None:
        for studied in answered:
            self.doubts.settle(studied.shown)
            self._by_values.answered.append(studied.values)
            self._by_levers.answered.append(studied.levers)
            self._spent.update(lever for lever in studied.shown if self.doubts[lever].is_spent)

    def rivals(self, studied: Studied, count: int) -> list[Studied]:
        """Good inputs for the weightiest of the levers that do not move this one."""
        traits = min(studied.shown.values(), key=len)
        missed = {lever: self.doubts.weight({lever: traits}) for lever in self.pulling if lever not in studied.shown}
        found: list[Studied] = []
        for lever in sorted(missed, key=lambda lever: -missed[lever])[: 4 * count]:
            if len(found) < count and not any(lever in each.shown for each in found):
                pulling = self.pulling[lever]
                found.append(max(pulling[:: len(pulling) // 20 + 1], key=self.worth))
        return found


def _heeded(batch: Sequence[Probed]) -> set[Scale]:
    return {scale for each in batch for slot, scale, _ in each.values if slot.path in each.live}


class Promises:
    """Guesses, made without asking the candidate, at what other values would add to an input."""

    def __init__(self, studier: Studier, studied: Studied) -> None:
        self._doubts, self._examiner = studier.doubts, studier.examiner
        self._lefts = [left for lever in studied.shown if (left := studier.doubts[lever]).is_joint]
        self._by_trait: dict[Trait, float] = {}

    def of(self, scale: Scale, value: Value, way: int = 0) -> float:
        """`way` leads over a line."""
        total = 0.001
        for trait in self._examiner.traits.of(scale, value):
            if trait not in self._by_trait:
                self._by_trait[trait] = sum([left[trait] for left in self._lefts])
            total += self._by_trait[trait]
        if way:
            limit = self._examiner.limits.at_mark(scale, value, way)
            total += self._doubts[limit].alone if limit else 0.3
        return total
