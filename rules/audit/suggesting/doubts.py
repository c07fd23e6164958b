"""The ways in which a candidate might be wrong, and how much doubt is left about each.

A doubt is that some lever should be pulled: always, or only on inputs with some trait. "The limit on income should be
waived for pensioners" is the lever that lowers the income, with the trait of being a pensioner. An input shows it if
that lever moves its answer, and it has that trait.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from rules.audit.suggesting import weights
from rules.audit.suggesting.levers import Lever, Reason
from rules.audit.suggesting.priors import Part, Priors, joint
from rules.audit.suggesting.scales import Scale
from rules.audit.suggesting.showing import Shown
from rules.audit.suggesting.traits import SUSPECTS, Trait

VAGUE = frozenset({"worked", "calendar", "order", "reread", "astray"})
STEP_LIFE = 5  # Answers for which a dropped step is still run, to be seen together with others.
MOST_ALIKE = 2  # Past this many answers, those that show only a like doubt take no more from one.


class _Left(dict[Trait, float]):
    """What is left of the doubts about one lever: alone, and with each trait."""

    def __init__(self, lever: Lever, doubts: "Doubts") -> None:
        self.lever, self.kind, self.doubts = lever, lever.kind, doubts
        self.alone = doubts.priors.alone(lever)
        self.is_joint = lever.kind in weights.JOINT
        self.seen, self.pairs = 0, Counter[Trait]()

    @cached_property
    def part(self) -> Part:
        return self.doubts.priors.of_lever(self.lever)

    def __missing__(self, trait: Trait) -> float:
        part = self.doubts.part_of(trait)
        is_suspect, weight = part.kind in SUSPECTS, joint(self.part, part)
        if self.kind != "suspect swap":  # Its sign of a mistake still stands, whatever other levers were tried.
            left = weights.LEFT_IGNORED if part.kind == "ignored" else weights.LEFT_BY_TRAIT[is_suspect]
            weight *= left ** min(self.doubts.seen[trait], MOST_ALIKE)
        weight *= 1 if is_suspect else weights.LEFT_BY_LEVER ** min(self.seen, MOST_ALIKE)
        has_sign = is_suspect or self.kind == "suspect swap"
        weight = self[trait] = weight * weights.LEFT_JOINT[has_sign] ** self.pairs.get(trait, 0)
        return weight

    @property
    def is_spent(self) -> bool:
        return self.seen > (STEP_LIFE if self.kind == "dropped" else self.is_joint)


class Doubts(dict[Lever, _Left]):
    def __init__(self, sample: Sequence[Shown], priors: Priors) -> None:
        self.priors = priors
        self.seen: dict[Trait, float] = defaultdict(float)
        self._parts: dict[Trait, Part] = {}
        self._keenest = max(map(self._keenness, sample), default=0) or 1

    def __missing__(self, lever: Lever) -> _Left:
        left = self[lever] = _Left(lever, self)
        return left

    def part_of(self, trait: Trait) -> Part:
        if (part := self._parts.get(trait)) is None:
            part = self._parts[trait] = self.priors.of_trait(trait)
        return part

    def _keenness(self, shown: Shown) -> float:
        """How readily an input would show that one of its traits should matter."""
        lefts = [self[lever] for lever in shown if lever.kind != "split"]
        return sum(weights.JOINT[left.kind][0] * left.part.weight for left in lefts if left.is_joint)

    def weight(self, shown: Shown) -> float:
        total = 0.0
        for lever, traits in shown.items():
            left = self[lever]
            total += left.alone + sum(map(left.__getitem__, traits)) if left.is_joint else left.alone
        return total

    def settle(self, shown: Shown) -> None:
        """An answer that matches also tells against the doubts that share a lever or a trait with these."""
        for lever, traits in shown.items():
            left = self[lever]
            left.alone *= weights.LEFT_VAGUE if lever.kind in VAGUE else weights.LEFT_ALONE
            left.seen += 1
            left.pairs.update(traits if left.is_joint else ())
        keenness = min(self._keenness(shown) / self._keenest, 1)
        for trait in {trait for traits in set(shown.values()) for trait in traits}:
            self.seen[trait] += keenness
        self._forget()

    def heed(self, scales: set[Scale]) -> None:
        if not scales <= self.priors.heeded:
            self.priors.heeded |= scales
            self._parts.clear()
            self._forget()

    def _forget(self) -> None:
        for left in self.values():
            left.clear()

    def reasons(self, shown: Shown) -> Iterator[tuple[Reason, float]]:
        for lever, traits in shown.items():
            left = self[lever]
            if lever.reason != ("planted",) or not left.seen:
                yield lever.reason, left.alone
            yield from ((trait.reason, left[trait]) for trait in traits if left.is_joint)
