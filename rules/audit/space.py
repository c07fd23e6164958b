"""How much of the input space the oracle decides, and the regions that it leaves undecided."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from fractions import Fraction
from random import Random

from rules.audit.boxes import Region, boxes
from rules.audit.decider import STATUSES, Decider
from rules.audit.outlines import outlines
from rules.audit.reasoning.exploring import all_if_few
from rules.checking.drawing import Drawer
from rules.checking.spaces import every_input, states
from rules.contract.fields import Field
from rules.contract.numbers import simplest
from rules.contract.values import Value
from rules.language import tree as t
from rules.oracle.oracle import Oracle

SAMPLE, SAMPLE_WITH_RELATIONS = 2000, 400


@dataclass(frozen=True)
class Space:
    """The counts are of all the accepted inputs if it `is_listed`, and else of a sample.

    It `is_sure` unless an input that is counted as undecided may be decided.
    """

    counts: dict[str, int]
    is_listed: bool
    is_sure: bool
    regions: tuple[Region, ...]

    @property
    def exact(self) -> bool:
        return self.is_listed and self.is_sure

    @property
    def total(self) -> int:
        return sum(self.counts.values())


def measure_space(oracle: Oracle, seed: int = 0, tick: Callable[[], object] = lambda: None) -> Space:
    decider = Decider(oracle, seed)
    network, is_listed, is_whole = decider.network, decider.survey.is_small, False
    if is_listed:
        is_whole = decider.survey.explorer.fill(every_input(network.inputs))
        if not is_whole:
            decider.survey.explorer.link_cases()
        points = list(network.points.values())
        decider.settle_all(points)
        givens = [point.given for point in points]
    else:
        random = Random(seed)
        trees = [tree for rule in network.rules for tree in rule.trees] + [network.rulebook.accepted]
        drawer = Drawer(random, [value for tree in trees for value in t.constants_in(tree)])
        wanted = SAMPLE_WITH_RELATIONS if network.relations else SAMPLE
        drawn = ({name: _draw(spec, drawer) for name, spec in network.inputs.items()} for _ in range(20 * wanted))
        givens = [given for _, given in zip(range(wanted), filter(network.accepts, drawn), strict=False)]
    statuses = []
    for number, given in enumerate(givens):
        if not number % 100:
            tick()
        statuses.append(decider.status(given))
    counts = Counter(statuses)
    is_sure = decider.is_certain and (is_whole or not network.relations)
    regions = () if is_listed else tuple(outlines(decider, givens, statuses))
    regions = regions or tuple(boxes(network.inputs, givens, statuses))
    return Space({each: counts[each] for each in STATUSES}, is_listed, is_sure, regions)


def _draw(spec: Field, drawer: Drawer) -> Value:
    """Evenly over a range, so that the shares mean something. A field with no ends has no even way."""
    random = drawer.random
    if few := all_if_few({"": spec}) if spec.type in ("boolean", "choice") else None:
        return random.choice(few)[""]
    if spec.min is None or spec.max is None or (states(spec) and random.random() < 0.1):
        return drawer.value(spec)
    if spec.type == "date":
        return spec.min + timedelta(random.randint(0, (spec.max - spec.min).days))
    scale = 10 ** (0 if spec.type == "integer" else 2 if spec.places is None else spec.places)
    low, high = -(-spec.min * scale // 1), spec.max * scale // 1
    return simplest(Fraction(random.randint(low, high), scale)) if low <= high else drawer.value(spec)
