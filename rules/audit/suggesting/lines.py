"""Where along one value a candidate's answer changes, in the surroundings of a given input."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import partial
from itertools import pairwise
from random import Random

from rules.audit.suggesting.asking import Asker
from rules.audit.suggesting.clues import Clues, Period
from rules.audit.suggesting.drafting import within
from rules.audit.suggesting.scales import Scale
from rules.candidates.answers import Answer
from rules.comparing.slots import Slot, is_known, replaced
from rules.contract.numbers import numeral, simplest
from rules.contract.values import Value, Values

GAPS_FOR_A_LINE, MAX_LINES, MAX_CONSTANTS = 3, 160, 500
_REACHES = (6, 45, 250, 900, 4000)


@dataclass(frozen=True)
class Crossing:
    """`low` and `high` have different answers. In the end they are neighbours."""

    given: Values
    slot: Slot
    scale: Scale
    low: tuple[Value, Answer]
    high: tuple[Value, Answer]

    @property
    def ends(self) -> list[Values]:
        return [replaced(self.given, self.slot.path, value) for value, _ in (self.low, self.high)]


def lines_through(clues: Clues, bases: Sequence[Values]) -> list[tuple[Values, Slot]]:
    """Each of the inputs, with each of its values that has an order."""
    return [
        (given, slot)
        for given in bases
        for slot, scale, _ in clues.values_in(given)
        if (scale.is_amount or scale.is_date) and slot.is_leaf
    ]


def far_days(scale: Scale, day: date, reaches: Sequence[int]) -> list[date]:
    days = (Period(reach, "day").after(day, sign) for reach in reaches for sign in (-1, 1))
    return [each for each in dict.fromkeys(within(scale, each) for each in days) if each != day]


def _rungs(clues: Clues, given: Values, scale: Scale, here: Value) -> list[Value]:
    if not scale.is_date:
        ends = [scale.low, scale.farthest] + [scale.most] * (scale.most is not None and scale.fits(scale.most))
        return sorted({*scale.plain, *ends, *scale.marks, *([here] if is_known(here) else [])})
    others = [day for _, other, day in clues.values_in(given) if other.is_date and is_known(day) and scale.holds(day)]
    starts = [here] if is_known(here) else others[:1]
    longer = [12_000, 25_000] if scale.is_birth else [int(1.1 * period.days) for period in clues.decades]
    reaches = [*_REACHES, *longer]
    return sorted({*others, *scale.marks, *(day for start in starts for day in far_days(scale, start, reaches))})


def _middle(scale: Scale, low: Value, high: Value) -> Value:
    """None between neighbours. Lines are most often at a mark, so beside one comes first."""
    above, below = scale.beside(low, 1), scale.beside(high, -1)
    if above is None or above >= high:
        return None
    if low in scale.marks or high in scale.marks:
        return above if low in scale.marks else below
    if scale.is_date:
        return date.fromordinal((low.toordinal() + high.toordinal()) // 2)
    return max(simplest(Fraction(low + high, 2) // scale.step * Fraction(scale.step)), above)


def crossings(clues: Clues, asker: Asker, lines: Sequence[tuple[Values, Slot]], random: Random) -> list[Crossing]:
    """All lines are bisected together, since each question to a candidate has a fixed cost."""
    plans = [(given, slot, _rungs(clues, given, clues.scale(slot), slot.read(given))) for given, slot in lines]
    answers = iter(asker.ask([replaced(given, slot.path, rung) for given, slot, rungs in plans for rung in rungs]))
    gaps, found = [], []
    for given, slot, rungs in plans:
        known = [(rung, answer) for rung in rungs if (answer := next(answers))]
        # An amount that is smooth along other values may go in steps along this one.
        is_stepped = 2 * len({id(answer) for _, answer in known}) <= len(known)
        are_apart = asker.differ if is_stepped else asker.are_apart
        apart = [pair for pair in pairwise(known) if are_apart(pair[0][1], pair[1][1])]
        chosen = random.sample(apart, min(len(apart), GAPS_FOR_A_LINE))
        gaps += [Crossing(given, slot, clues.scale(slot), *pair) for pair in chosen]
    room = len(gaps)  # For further lines that turn up between two rungs.
    while gaps:
        halved = [(gap, _middle(gap.scale, gap.low[0], gap.high[0])) for gap in gaps]
        found += [gap for gap, middle in halved if middle is None]
        halved = [(gap, middle) for gap, middle in halved if middle is not None]
        inner = asker.ask([replaced(gap.given, gap.slot.path, middle) for gap, middle in halved])
        halves = [
            _halves(asker, gap, (middle, answer)) for (gap, middle), answer in zip(halved, inner, strict=True) if answer
        ]
        gaps = [each[0] for each in halves if each]
        more = [each[1] for each in halves if each[1:]]
        gaps += random.sample(more, min(len(more), room))
        room -= min(len(more), room)
    return found


def _halves(asker: Asker, gap: Crossing, middle: tuple[Value, Answer]) -> list[Crossing]:
    """Those in which a line lies."""
    is_plain = asker.are_apart(gap.low[1], gap.high[1])
    are_apart = asker.are_apart if is_plain else asker.differ
    halves = [(low, high) for low, high in ((gap.low, middle), (middle, gap.high)) if are_apart(low[1], high[1])]
    is_slope = len(halves) > 1 and not is_plain
    return [] if is_slope else [Crossing(gap.given, gap.slot, gap.scale, *ends) for ends in halves]


def learn_marks(clues: Clues, asker: Asker, bases: Sequence[Values], random: Random) -> list[Crossing]:
    """Tie constants and figures to inputs by what the candidate does, whatever names they are given."""
    lines = lines_through(clues, bases)
    lines = random.sample(lines, min(len(lines), MAX_LINES))
    found = crossings(clues, asker, lines, random)
    crossed = Counter((each.scale, each.low[0], each.high[0]) for each in found if each.scale.is_amount)
    tries = Counter(scale for scale, _ in {(each.scale, id(each.given)) for each in found})
    fixed = [line for line, times in crossed.items() if times > max(tries[line[0]] / 2, 1)]
    on_marks = [(scale, low, high) for scale, low, high in crossed if {low, high} & {*scale.marks}]
    seen = [*_jumps_at_constants(clues, asker, lines, random), *on_marks]
    for scale, *ends in [*(line for line in seen if not _is_by_chance(clues, *line)), *fixed]:
        scale.lines.add((ends[0], ends[1]))
        if not {*ends} & {*scale.marks}:
            scale.marks.append(min(ends, key=partial(_strangeness, scale)))
    placed = {end for scale in clues.scales.values() for line in scale.lines for end in line if end in scale.marks}
    for scale in clues.scales.values():
        beyond = sorted(low for its, low, _ in crossed if its is scale and low > scale.farthest)
        scale.reached = [] if scale.bends else beyond[len(beyond) // 2 :][:1]
        scale.may_go_far = asker.has_smooth_output
        _retie(clues, scale, placed | asker.steps)
    return found


def _is_by_chance(clues: Clues, scale: Scale, *ends: Value) -> bool:
    """A line that is worked out from other values will now and then lie on a figure that the code lacks."""
    return bool(clues.mentions) and not scale.lacking.keys().isdisjoint(ends) and clues.lacks(*ends)


def _retie(clues: Clues, scale: Scale, placed: set[Value]) -> None:
    """A figure belongs where the candidate draws a line at it, and then nowhere else."""
    drawn = {end for line in scale.lines for end in line}
    for figure in clues.figures:
        if figure.value in drawn and figure.value in scale.marks and not scale.cuts.get(figure.value):
            scale.cuts[figure.value] = figure.cut
            scale.sentences |= {figure.sentence} if figure.cut or figure.value not in (0, 1, 2) else set()
    if scale.is_amount and scale.slot.is_leaf:
        scale.marks = [mark for mark in scale.marks if mark in drawn or mark not in placed]
    # The code may have the figure for another purpose.
    missed = {mark: 0.15 for mark in scale.marks if scale.cuts.get(mark) and mark not in scale.named}
    lacking = (missed if scale.slot.is_leaf else {}) | scale.lacking
    scale.lacking = {mark: sureness for mark, sureness in lacking.items() if mark not in drawn}
    scale.settle()


def _strangeness(scale: Scale, value: Value) -> tuple[bool, int]:
    return value not in scale.loose, 0 if scale.is_date else len(numeral(value).strip("0.")) + (value % 5 != 0)


def _jumps_at_constants(
    clues: Clues, asker: Asker, lines: Sequence[tuple[Values, Slot]], random: Random
) -> Iterator[tuple[Scale, Value, Value]]:
    rows = [
        (given, slot, scale, [scale.beside(value, -1), value, scale.beside(value, 1)])
        for given, slot in lines
        for scale in [clues.scale(slot)]
        for value in dict.fromkeys([*scale.marks, *scale.loose])
    ]
    rows = [row for row in random.sample(rows, min(len(rows), MAX_CONSTANTS)) if row[3][1] and None not in row[3]]
    answers = iter(asker.ask([replaced(given, slot.path, value) for given, slot, _, row in rows for value in row]))
    for _, _, scale, row in rows:
        below, here, above = next(answers), next(answers), next(answers)
        if below and here and above:
            yield from [(scale, row[1], row[2])] * asker.jumps(below, here, above)
            yield from [(scale, row[0], row[1])] * asker.jumps(above, here, below)
