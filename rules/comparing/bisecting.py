"""Thresholds that stand nowhere in the code: between two inputs with different answers lies a boundary."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from rules.comparing.panel import Panel, Seen
from rules.comparing.pools import Pools
from rules.comparing.slots import Slot, is_known
from rules.contract.numbers import is_number
from rules.contract.values import Value, Values

RUNGS_FOR_A_LINE, GAPS_FOR_A_LINE = 12, 4
Rung = tuple[int, Seen]


@dataclass(frozen=True)
class _Gap:
    slot: Slot
    low: Rung
    high: Rung


def bisect_lines(panel: Panel, pools: Pools, lines: Sequence[tuple[Values, Slot]], budget: int) -> list[Seen]:
    """Vary one slot along each line, and close in on where the answers change. Gives the inputs at those boundaries.

    If two candidates change at different places, some step falls between the two. All lines advance together.
    """
    random, gaps = pools.random, []
    plans = []
    for given, slot in lines:
        ladder, here = pools.ladder(slot), slot.read(given)
        steps = {ladder[0], ladder[-1], *random.sample(ladder, min(len(ladder), RUNGS_FOR_A_LINE))}
        plans.append((given, slot, sorted(steps | ({slot.step_of(here)} if is_known(here) else set()))))
    for (_, slot, _), rungs in zip(plans, _climb(panel, pools, plans), strict=True):
        changes = [_Gap(slot, *pair) for pair in pairwise(rungs) if _changes(pair[0][1], pair[1][1])]
        gaps += random.sample(changes, min(len(changes), GAPS_FOR_A_LINE))
    random.shuffle(gaps)
    boundaries: list[Seen] = []
    costs = 0
    for at, gap in enumerate(gaps):
        costs += (gap.high[0] - gap.low[0]).bit_length() * 4 // 3
        if costs > budget:
            del gaps[at:]
            break
    while gaps:
        boundaries += [rung[1] for gap in gaps if gap.high[0] - gap.low[0] == 1 for rung in (gap.low, gap.high)]
        gaps = [gap for gap in gaps if gap.high[0] - gap.low[0] > 1]
        thirds = [(gap.low[1].given, gap.slot, _thirds(gap.low[0], gap.high[0])) for gap in gaps]
        narrower = []
        for gap, inner in zip(gaps, _climb(panel, pools, thirds), strict=True):
            if inner and not any(seen.aspects for _, seen in inner):
                parts = [_Gap(gap.slot, *pair) for pair in pairwise([gap.low, *inner, gap.high])]
                narrower += [random.choice(options)] if (options := _irregular(parts)) else []
        gaps = narrower
    return boundaries


def _thirds(low: int, high: int) -> list[int]:
    return sorted({low + max((high - low) // 3, 1), high - max((high - low) // 3, 1)})


def _climb(panel: Panel, pools: Pools, plans: Sequence[tuple[Values, Slot, list[int]]]) -> list[list[Rung]]:
    points = [pools.put(given, slot, slot.value_at(step)) for given, slot, steps in plans for step in steps]
    answers = iter(panel.ask(points))
    return [[(step, seen) for step in steps if (seen := next(answers))] for _, _, steps in plans]


def readings(seen: Seen) -> list[Value]:
    """The answer where all agree, output by output."""
    answer = next(answer for answer in seen.answers if answer)
    return [answer.kind, *answer.outputs.values()]


def _changes(low: Seen, high: Seen) -> bool:
    return not low.aspects and not high.aspects and readings(low) != readings(high)


def _irregular(parts: list[_Gap]) -> list[_Gap]:
    """The parts that may hold a jump. For an amount that changes all along, that is the one with the odd slope."""
    changing = [part for part in parts if _changes(part.low[1], part.high[1])]
    ends = [readings(parts[0].low[1]), *(readings(part.high[1]) for part in parts)]
    if len(changing) < 3 or len(set(map(len, ends))) > 1:
        return changing
    found = []
    for values in zip(*ends, strict=True):
        if not all(map(is_number, values)):
            found += [part for part, pair in zip(parts, pairwise(values), strict=True) if pair[0] != pair[1]]
            continue
        slopes = [
            (high - low) / (part.high[0] - part.low[0])
            for part, (low, high) in zip(parts, pairwise(values), strict=True)
        ]
        middle = sorted(slopes)[1]
        odd = max(range(3), key=lambda at: abs(slopes[at] - middle))
        found += [parts[odd]] if abs(slopes[odd] - middle) > abs(middle) / 10**6 else []
    return found
