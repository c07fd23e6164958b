"""The greedy cover, where it can only be presumed what an input shows."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from math import prod

from rules.audit.suggesting.asking import Asker
from rules.audit.suggesting.closeness import Closeness
from rules.audit.suggesting.clues import Held
from rules.audit.suggesting.drafting import Drafter
from rules.audit.suggesting.explaining import Choice
from rules.audit.suggesting.novelty import Novelty
from rules.audit.suggesting.openness import Openness
from rules.audit.suggesting.presuming import weights
from rules.audit.suggesting.presuming.aims import Aims, Tried
from rules.audit.suggesting.presuming.hiding import Hiding
from rules.audit.suggesting.presuming.hunches import Hunches
from rules.audit.suggesting.ranking import Ranking
from rules.audit.suggesting.reshaping import Move, Reshaper
from rules.audit.suggesting.traits import Trait
from rules.comparing.slots import is_known
from rules.contract.values import Values

# Changes tried in each round of a climb. It never depends on the count, so a longer list only adds cases.
FIRST_CASES, EFFORT, LATER = 10, (200, 200), (60,)
FOR_A_VALUE = 8
SPARE = 500  # Inputs met on climbs, which are kept in case the starts run out.


@dataclass(eq=False)
class Plan:
    given: Values
    values: Held
    tried: Tried
    clear: float  # The chance that no value hides another.
    appeal: float

    def __post_init__(self) -> None:
        self.marks = {(slot.path, value) for slot, _, value in self.values}


class Planner:
    def __init__(self, asker: Asker, drafter: Drafter, openness: Openness, starts: Sequence[Values]) -> None:
        self.asker, self.drafter, self.openness, clues = asker, drafter, openness, drafter.clues
        closeness = Closeness(clues)
        self._aims, self._hiding, self._reshaper = Aims(clues), Hiding(clues, closeness), Reshaper(drafter)
        self._starts = list(map(self._plan, starts))
        self._met: deque[Plan] = deque(maxlen=SPARE)
        self._novelty = Novelty(weights.NEW_VALUES)
        clear: dict[Trait, float] = {}
        for scale in clues.scales.values():
            for value in (*scale.levels, *scale.options):
                for aim in self._aims.of(scale, value):
                    clear[aim] = max(clear.get(aim, 0), self._hiding.clear(scale, value))
        self._hunches = Hunches([plan.tried for plan in self._starts], closeness, clear)

    def _plan(self, given: Values) -> Plan:
        values = self.drafter.clues.values_in(given)
        clear = prod(self._hiding.clear(scale, value) for _, scale, value in values)
        appeal = weights.KEPT ** min(self.drafter.oddness(values), 800)
        amounts = [(scale, value) for _, scale, value in values if scale.is_amount and is_known(value)]
        appeal *= weights.WILD ** sum(value > scale.farthest for scale, value in amounts)
        return Plan(given, values, self._aims.tried(given, values), clear, appeal)

    def _worth(self, plan: Plan) -> float:
        """Even an input that settles no doubt is worth a little, the more so the simpler it is."""
        return (self._hunches.weight(plan.tried) * plan.clear + 0.001) * plan.appeal * self._novelty.of(plan.marks)

    def _is_open(self, plan: Plan) -> bool:
        return self.openness.is_open(self.asker.keys([plan.given])[0], plan.given)

    def settle(self, answered: Iterable[Values]) -> None:
        for plan in map(self._plan, answered):
            self._hunches.settle(plan.tried, plan.clear)
            self._novelty.answered.append(plan.marks)

    def choices(self, *, climbs: bool) -> Iterator[Choice]:
        """Without `climbs`, they come from the starts alone."""
        ranking = Ranking(self._worth, self._is_open)
        ranking.add(self._starts)
        for number in count():
            if ranking.best() is None:
                ranking.add(self._met)
                self._met.clear()
            if (best := ranking.best()) is None:
                return
            for effort in (EFFORT if number < FIRST_CASES else LATER) if climbs else ():
                best = self._improved(best, self.drafter.some(self._moves(best), effort))
            if climbs:
                best = self._improved(best, self._reshaper.simpler(best.values))
            yield Choice(best.given, best.values, list(self._hunches.reasons(best.tried)))
            self.openness.asked.update(self.asker.keys([best.given]))
            self.settle([best.given])

    def _moves(self, plan: Plan) -> list[Move]:
        moves = [move for kind in self._reshaper.shapes(plan.given, plan.values) for move in kind]
        for slot, scale, value in plan.values:
            others = [] if scale.is_length else [each for each in (*scale.levels, *scale.options) if each != value]
            moves += [self._reshaper.put(slot, other) for other in self.drafter.some(others, FOR_A_VALUE)]
        return moves + [self.drafter.varied] * len(plan.values)

    def _improved(self, best: Plan, moves: Sequence[Move]) -> Plan:
        self.asker.pulse()
        most = self._worth(best)
        for move in moves:
            if (given := move(best.given)) != best.given and self.asker.admits(given):
                self._met.append(plan := self._plan(given))
                if (worth := self._worth(plan)) > most and self._is_open(plan):
                    best, most = plan, worth
        return best
