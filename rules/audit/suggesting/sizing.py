"""How large an amount is in practice, where the contract gives no `max`, or one that only keeps out nonsense.

The source's figures may not tell: "£1 for each £250" says nothing of the size of an income. So the candidate is asked
along a ladder of values, for where its answer bends. An amount that always lay below that would seem to be ignored.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from typing import NamedTuple, TypeAlias

from rules.audit.suggesting.asking import Asker, amount_of, rough_size
from rules.audit.suggesting.drafting import Drafter
from rules.audit.suggesting.lines import lines_through
from rules.audit.suggesting.scales import Scale
from rules.candidates.answers import Answer
from rules.candidates.session import Session
from rules.comparing.slots import is_known, replaced
from rules.contract.numbers import Number, simplest
from rules.contract.values import Value, Values

ROOMY, VAST = 10, 1000  # A `max` tells nothing if it is so many times the high value, or the `min`.
REACH, LEAST_REACH = 100, 20_000  # The ladder ends at so many times the farthest value, and at so much or more.
MAX_LINES = 120
TURN = 0.2  # The least change of slope that is a bend.
CURVE = 7  # So many bends in a row are one curve, as that of a ratio is. It has no size.
STRAY = 3, 30  # A figure so many times past the last bend is about something else: any, and one that is surely lacking.
_RUNGS = (10, 15, 20, 30, 50, 70)
Ladders: TypeAlias = dict[Scale, list[Number]]


class Span(NamedTuple):
    """Of the bends along one ladder."""

    first: Number
    last: Number
    grows_on: bool  # Whether the answer still changes at the ladder's end.


def learn_sizes(asker: Asker, drafter: Drafter, bases: Sequence[Values]) -> bool:
    """Whether any range has changed much."""
    ladders = {scale: _ladder(scale) for scale in drafter.clues.scales.values() if _is_unsized(scale)}
    if not ladders:
        return False
    spans = _spans(asker, drafter, bases, ladders)
    straight = {scale: ladder for scale, ladder in ladders.items() if scale not in spans}
    spans |= _spans(asker, drafter, [_scattered(given, ladders, drafter) for given in bases], straight)
    changes = [_resize(scale, its) for scale, its in spans.items()]
    return any(changes)


def _spans(asker: Asker, drafter: Drafter, bases: Sequence[Values], ladders: Ladders) -> dict[Scale, list[Span]]:
    clues, spans = drafter.clues, defaultdict(list)
    lines = [(given, slot) for given, slot in lines_through(clues, bases) if clues.scale(slot) in ladders]
    lines = drafter.some(lines, MAX_LINES)
    rows = [[(rung, replaced(given, slot.path, rung)) for rung in ladders[clues.scale(slot)]] for given, slot in lines]
    for (_, slot), row in zip(lines, _answered(asker, rows) if rows else [], strict=True):
        if bends := _bends(row, asker):
            spans[clues.scale(slot)].append(Span(bends[0], bends[-1], asker.differ(row[-2][1], row[-1][1])))
    return dict(spans)


def _is_unsized(scale: Scale) -> bool:
    if not scale.is_amount or not scale.slot.is_leaf or scale.is_age:
        return False
    is_vast = scale.most is None or (not any(scale.cuts.values()) and scale.most >= VAST * max(scale.least or 0, 1))
    return bool(is_vast or scale.bends or scale.most > ROOMY * max(scale.high, 1))


def _ladder(scale: Scale) -> list[Number]:
    top = min(max(REACH * scale.farthest, LEAST_REACH), 10**12)
    powers = range(math.floor(math.log10(max(scale.step, top / 10**7))) - 1, len(str(int(top))))
    rungs = {simplest(rung * Fraction(10) ** power) for power in powers for rung in _RUNGS}
    return sorted(rung for rung in rungs | {scale.least or 0} if rung <= top and scale.fits(rung))


def _scattered(given: Values, ladders: Ladders, drafter: Drafter) -> Values:
    """One amount may matter only once another is large."""
    for slot, scale, value in drafter.clues.values_in(given):
        if ladders.get(scale) and is_known(value) and drafter.random.random() < 0.5:
            given = replaced(given, slot.path, drafter.random.choice(ladders[scale]))
    return given


def _answered(asker: Asker, rows: Sequence[Sequence[tuple[Number, Values]]]) -> list[list[tuple[Number, Answer]]]:
    """In a process of its own, and from the least value up: code that loops over a great one may hang."""
    asked = [(rung, at, given) for at, row in enumerate(rows) for rung, given in row if asker.accepts(given)]
    asked.sort(key=lambda each: rough_size(each[0]))
    found: list[list[tuple[Number, Answer]]] = [[] for _ in rows]
    with Session(asker.lead.session.candidate, asker.contract) as session:
        answers = session.ask(asker.keys([given for *_, given in asked]), lambda *_: asker.pulse())
    for (rung, at, _), answer in zip(asked, answers, strict=False):
        if answer.kind == "outputs":
            found[at].append((rung, answer))
    return found


def _bends(row: Sequence[tuple[Number, Answer]], asker: Asker) -> list[Number]:
    places: set[int] = set()
    for name, spec in asker.contract.outputs.items():
        points = [(rough_size(rung), answer.outputs.get(name)) for rung, answer in row]
        places.update(_bent(points, 10.0 ** -(spec.places or 0)))
    runs = [len([*run]) for _, run in groupby(enumerate(sorted(places)), lambda each: each[1] - each[0])]
    is_endless = max(places, default=0) >= len(row) - 2 or max(runs, default=0) >= CURVE
    return [] if is_endless else [row[at][0] for at in sorted(places)]


def _bent(points: Sequence[tuple[float, Value]], unit: float) -> Iterator[int]:
    """Positions at which one output starts or stops changing, or changes pace by more than rounding to `unit` would."""
    slopes = []
    for at, ((start, before), (end, after)) in enumerate(pairwise(points)):
        low, high = amount_of(before), amount_of(after)
        is_amount = low is not None and high is not None and max(abs(low), abs(high)) < 10**30
        yield from (at, at + 1) if before != after and not is_amount else ()
        slopes.append((float(high - low) / (end - start) if is_amount else 0.0, unit / (end - start)))
    for at, ((one, blur), (other, more)) in enumerate(pairwise(slopes), 1):
        if bool(one) != bool(other) or abs(one - other) > TURN * max(abs(one), abs(other)) + blur + more:
            yield at


def _resize(scale: Scale, spans: Sequence[Span]) -> bool:
    """Where it bends depends on the other values, so the outer quartiles are taken."""
    firsts, lasts = sorted(each.first for each in spans), sorted(each.last for each in spans)
    before, scale.bends = scale.high, [firsts[len(spans) // 4], lasts[-1 - len(spans) // 4]]
    if any(each.grows_on for each in spans):  # A cap may be missing, so the range must not shrink.
        scale.bends[1] = max(scale.bends[1], simplest(Fraction(before, 2)))
    else:
        scale.may_lack_a_cap = False
        for mark in [each for each in scale.marks if each > STRAY[scale.lacking.get(each) == 1] * max(lasts[-1], 5)]:
            scale.forget(mark)
    scale.settle()
    return not before / 2 <= scale.high <= 2 * before
