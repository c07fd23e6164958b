"""How much doubt is left about each aim, alone and beside each trait."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.audit.suggesting.closeness import Closeness
from rules.audit.suggesting.levers import Reason
from rules.audit.suggesting.presuming import weights
from rules.audit.suggesting.presuming.aims import Tried
from rules.audit.suggesting.traits import Trait


class _Hunch(dict[Trait, float]):
    def __init__(self, aim: Trait, hunches: "Hunches") -> None:
        self.scale, self.hunches = aim.scale, hunches
        self.lift = 1 / hunches.chances.get(aim, 1)  # A value does not hide itself.
        self.alone = self.weight = hunches.prior(aim) * self.lift
        if self.lift > 1 and aim.kind in weights.OPTIONS:
            self.alone *= weights.DECISIVE
        self.about = hunches.closeness.about([aim.scale])
        self.naming = hunches.closeness.naming([aim.scale], aim.values)

    def __missing__(self, trait: Trait) -> float:
        other = self.hunches[trait]
        weight = 0 if other.scale is self.scale else self.weight * other.weight * self.hunches.pairing
        weight *= 1 if self.about.isdisjoint(other.about) else weights.CLOSE
        weight = self[trait] = weight * (1 if self.naming.isdisjoint(other.naming) else weights.NAMED)
        return weight


class Hunches(dict[Trait, _Hunch]):
    def __init__(self, sample: Sequence[Tried], closeness: Closeness, chances: dict[Trait, float]) -> None:
        """`chances` has, for the aims of single values, the chance that the value hides nothing."""
        self.closeness, self.chances = closeness, chances
        aims = {aim for tried in sample for aim in tried} | chances.keys()
        self._alike = Counter((aim.scale, aim.kind) for aim in aims)
        self.pairing = weights.PAIRS / (len({aim.scale for aim in aims}) + 1)

    def __missing__(self, aim: Trait) -> _Hunch:
        hunch = self[aim] = _Hunch(aim, self)
        return hunch

    def prior(self, aim: Trait) -> float:
        """An input's aims of one kind share that kind's weight."""
        weight = weights.AIMS[aim.kind] * aim.share / max(self._alike[aim.scale, aim.kind], 1)
        weight *= weights.ON_A_LIMIT[self.closeness.clues.is_decision] if aim.kind in weights.LIMITS else 1
        return weight * (weights.NO_OR_YES[aim.values[0]] if aim.values and isinstance(aim.values[0], bool) else 1)

    def weight(self, tried: Tried) -> float:
        total = 0.0
        for aim, traits in tried.items():
            hunch = self[aim]
            total += hunch.alone + sum(map(hunch.__getitem__, traits))
        return total

    def settle(self, tried: Tried, clear: float) -> None:
        """`clear` is the chance that no value of the input hides another."""
        for aim, traits in tried.items():
            hunch = self[aim]
            hunch.alone *= 1 - weights.SHOWN * min(clear * hunch.lift, 1)
            for trait in traits:
                hunch[trait] *= 1 - weights.SHOWN * min(clear * hunch.lift * self[trait].lift, 1)

    def reasons(self, tried: Tried) -> Iterator[tuple[Reason, float]]:
        return ((aim.reason, self.weight({aim: traits})) for aim, traits in tried.items())
