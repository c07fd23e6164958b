"""For each value in an input: what is ordinary, what is still believable, and where something may change."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from rules.audit.suggesting.figures import unit_of, words_of
from rules.checking.spaces import states
from rules.comparing.slots import LENGTH, PRESENCE, Path, Slot
from rules.contract.fields import Field
from rules.contract.numbers import Number, places_of, simplest
from rules.contract.values import Value
from rules.language.describing import value_words

OLDEST = 95
LONGEST = 8
MAX_MARKS = 24
FAR = 3  # So many times a limit that the source states.
WIDEST = 20  # So many times the farthest value.
_BIRTH = re.compile(r"birth|born|\bdob\b")
_VITAL = re.compile(r"(breaths|beats)\W*(per |a )?min|^/ ?min|\bbpm\b|mm ?hg|kg/m")  # Of what is never 0 in life.


@dataclass(eq=False)
class Scale:
    """One for each role: the items of a list share theirs."""

    slot: Slot
    name: str  # Unique.
    title: str  # In quotes, since a label may be a verb or a whole statement.
    marks: list[Value] = field(default_factory=list)  # Where the source or a candidate may draw a line, in order.
    cuts: dict[Value, int] = field(default_factory=dict)  # The source's figures, each with its `Figure.cut`.
    sentences: set[int] = field(default_factory=set)  # Where the source has those figures.
    lacking: dict[Value, float] = field(default_factory=dict)  # Those that no code has, with how surely they belong.
    numbered: dict[int, set[int]] = field(default_factory=dict)  # As in "zone 4", each with its sentences.
    lines: set[tuple[Value, Value]] = field(default_factory=set)  # Neighbours that a candidate is seen to part.
    named: list[Value] = field(default_factory=list)  # Constants that stand beside its name in code.
    loose: list[Value] = field(default_factory=list)  # Constants in code that would fit.
    options: list[Value] = field(default_factory=list)  # Values with no order, unknown and none among them.
    seen: list[Value] = field(default_factory=list)  # In answered cases.
    reached: list[Value] = field(default_factory=list)  # How far a line goes that depends on other values.
    bends: list[Value] = field(default_factory=list)  # From where and to where a candidate's answer bends with it.
    leaning: int = 0
    may_go_far: bool = False  # The answer may be an amount that grows with it, up to a cap that nothing mentions.
    may_lack_a_cap: bool = False  # The source has a greatest sum, and the code does not.
    step: Number = 1
    low: Value = 0
    high: Value = 0
    farthest: Value = 0  # Less believable, and kept for finding a cap or limit that nothing mentions.
    lowest: Value = 0  # Likewise, at the other end.
    ordinary: Value = None
    plain: list[Value] = field(default_factory=list)  # Round ones between marks, or days in the months named.
    levels: list[Value] = field(default_factory=list)  # All that are worth a try.

    def __post_init__(self) -> None:
        spec, own = self.slot.spec, str([step for step in self.slot.path if step not in (0, LENGTH, PRESENCE)][-1])
        self.spec, self.own_name, self.words = spec, own, words_of(own, spec)
        self.is_length = self.slot.is_length
        self.is_amount = self.is_length or (self.slot.is_leaf and spec.is_numeric)
        self.is_date = spec.type == "date"
        self.is_age = spec.is_numeric and "ag" in self.words and spec.unit.lower() in ("", "years", "year")
        self.is_percentage = spec.is_numeric and (unit_of(spec.unit) == "%" or self.words.get("percen") == 1)
        self.is_vital = spec.is_numeric and bool(_VITAL.search(spec.unit.lower()))
        self.is_birth = self.is_date and bool(_BIRTH.search(f"{own} {spec.label}".lower().replace("_", " ")))
        self.least: Value = spec.min_length if self.is_length else spec.min
        self.most: Value = spec.max_length if self.is_length else spec.max

    @property
    def widest(self) -> Value:
        """Past `farthest`, as far as the contract's own limit says that values go, or to find a missing cap."""
        if self.is_age or (self.most is None and not (self.may_go_far and self.may_lack_a_cap)):
            return self.farthest
        widest = max(WIDEST * self.farthest, self.farthest)
        return widest if self.most is None else min(self.most, widest)

    def holds(self, value: Value) -> bool:
        """Whether an ordered value lies within the contract's limits."""
        return (self.least is None or value >= self.least) and (self.most is None or value <= self.most)

    def fits(self, value: Value) -> bool:
        if isinstance(value, date) or not self.is_amount:
            return self.is_date and isinstance(value, date) and self.holds(value)
        places = 0 if self.spec.type != "number" else 6 if self.spec.places is None else self.spec.places
        most = 3 * LONGEST if self.is_length else 130 if self.is_age else 10**12
        return self.holds(value) and abs(value) <= most and (value * 10**places).denominator == 1

    def beside(self, value: Value, direction: int) -> Value:
        """The next value up or down, or None past the contract's limit."""
        if self.is_date:
            value = date.fromordinal(min(max(value.toordinal() + direction, 1), date.max.toordinal()))
        else:
            value = simplest(value + direction * self.step)
        return value if self.holds(value) else None

    def zone(self, value: Value) -> int:
        """How many marks lie below a value. One on a mark belongs with those on one side of it."""
        at = bisect_left(self.marks, value)
        if at == len(self.marks) or self.marks[at] != value:
            return at
        is_last_below = any(low == value for low, _ in self.lines) or self.cuts.get(value, 0) > 0
        return at if is_last_below and not any(high == value for _, high in self.lines) else at + 1

    def is_on_the_fence(self, value: Value) -> bool:
        """Whether it is a figure that the code lacks, with nothing to say on which side of that line it falls."""
        return value in self.lacking and not self.cuts.get(value)

    def is_singled_out(self, value: Value) -> bool:
        """Whether a candidate is seen to treat it unlike a neighbour."""
        return any(value in line for line in self.lines)

    def against(self, figure: Value) -> tuple[str, ...]:
        """The reason for a case that tries it at one of the source's figures."""
        return "figure", self.title, value_words(None if self.is_length else self.spec, figure)

    def marks_around(self, value: Value) -> list[Value]:
        zone = self.zone(value)
        return self.marks[max(zone - 1, 0) : zone + 1]

    def forget(self, mark: Value) -> None:
        self.marks = [each for each in self.marks if each != mark]
        self.cuts.pop(mark, None)
        self.lacking.pop(mark, None)
        self.named = [each for each in self.named if each != mark]

    def forget_far_guesses(self) -> None:
        """With no code to account for them, a source's scores and awards would all be guessed to be limits."""
        limits = [abs(mark) for mark, cut in self.cuts.items() if cut and self.is_amount]
        for mark in [each for each in self.marks if limits and each not in self.cuts]:
            if not min(limits) <= FAR * abs(mark) <= FAR * FAR * max(limits):
                self.forget(mark)

    def settle(self) -> None:
        """Work out the rest from the marks. It is done again once a candidate's own lines are known."""
        self.marks = sorted(list(dict.fromkeys(self.marks))[:MAX_MARKS])
        if self.is_amount:
            self._settle_amount()
        elif not self.is_date:
            self.ordinary = max(self.seen, key=self.seen.count) if self.seen else self.options[0]
        around = [near for mark in self.marks for near in (mark, self.beside(mark, -1), self.beside(mark, 1))]
        # Code may take 0 for none, so where both can be, even an age of 0 is worth a try.
        may_be_zero = self.fits(0) and not self.is_vital and (not self.is_age or bool(self.options))
        ends = [self.lowest, self.low, self.high, self.farthest] + [0] * may_be_zero
        self.levels = sorted({*self.plain, *ends * self.is_amount, *around} - {None})

    def _settle_amount(self) -> None:
        if self.spec.type == "number":
            finest = max(places_of(each or 0) or 0 for each in (*self.marks, self.least, self.most)) + 1
            self.step = simplest(Fraction(1, 10 ** (min(finest, 6) if self.spec.places is None else self.spec.places)))
        seen = sorted(value for value in self.seen if isinstance(value, int | Fraction))
        drawn = {*self.cuts, *self.named, *(end for line in self.lines for end in line)}
        sure = [mark for mark in self.marks if mark in drawn]  # The others are guesses.
        bends = [each for each in self.bends if not sure or not min(sure) <= 2 * each <= 4 * max(sure)]
        known = [*sure, *bends] or self.marks
        self.low, self.high, self.farthest = self._range([*known, *seen[:1], *seen[-1:], *self.reached])
        if (self.cuts or self.lines) and not self.may_go_far:
            self.farthest = self.high
        is_spread = self.may_go_far and self.least is not None and self.low > 5 * self.least >= 0
        self.lowest = roundest(self.least, Fraction(self.low, 5), self.step) if is_spread else self.low
        if self.slot.list_path and self.slot.is_leaf and self.least is not None and not is_spread and not self.is_age:
            # Only small amounts let a list grow long before their sum decides the answer.
            self.lowest = min(self.low, roundest(self.least, Fraction(self.least + self.low, 2), self.step))
        middle = [self.low + Fraction(self.high - self.low, 3)] * (not self.marks and not self.is_length)
        stops: list[Value] = sorted({self.low, *self.marks, *middle, self.high})
        between = [roundest(low, high, self.step) for low, high in pairwise(stops)]
        self.plain = [value for value in between if value not in self.marks] or [self.low]
        if seen:
            self.ordinary = seen[(len(seen) - 1) // 2]
        elif self.is_length:
            self.ordinary = min(max(self.least, 1), self.high)
        elif self.is_age and not self.marks and self.holds(40):
            self.ordinary = 40
        else:
            self.ordinary = self.plain[(len(self.plain) - (self.leaning <= 0)) // 2]
        if 2 * len(seen) < len(self.seen):
            self.ordinary = max(self.options, key=self.seen.count)

    def _range(self, known: list[Number]) -> tuple[Number, Number, Number]:
        """Low, high and farthest: past all that is mentioned, but short of the contract's limits."""
        floor = self.least if self.least is not None else min(0, 2 * min(known, default=0), (self.most or 1) - 1)
        if self.is_length:
            longest = max(floor, 5, min(max(known, default=0) + 1, LONGEST))
            longest = longest if self.most is None else min(longest, self.most)
            return floor, longest, longest
        top: Value = max([*known, floor, 0 if self.most is None else floor])
        ceiling = self.most
        if ceiling is None:
            ceiling = 10 * top if known and top > 0 else max([100, 2 * top, *(2 * each for each in self.loose)])
        if self.is_age:
            ceiling = min(ceiling, max(OLDEST, top + 5))
        far = min(ceiling, max(10 * top, Fraction(ceiling, 4))) if known and top > 0 else ceiling
        if self.may_go_far and self.most is not None and not self.lines:
            far = ceiling  # Its marks may be rates or divisors, which say nothing of its size.
        near = min(far, 2 * top + 2) if known and top > 0 and not self.is_age else far

        def toward(start: Number, end: Number, share: Fraction) -> Number:
            if max(start, end) - min(start, end) <= 4 * self.step:
                return self.on_grid(end, math.floor if end > start else math.ceil)
            low, high = sorted((start + (end - start) * share, end))
            return roundest(low, high, self.step)

        high = toward(top, near, Fraction(1, 4) if known else Fraction(0))
        # Where a range is many times its least value, most values lie toward its low end.
        bottom = min(known) if known else floor + Fraction(high - floor, 8 if high > 10 * floor >= 0 else 2)
        return toward(bottom, floor, Fraction(1, 4)), high, max(high, toward(top, far, Fraction(2, 3)))

    def on_grid(self, value: Number, rounding: Value) -> Number:
        return simplest(rounding(Fraction(value) / self.step) * Fraction(self.step))


@lru_cache(4096)
def roundest(low: Number, high: Number, step: Number) -> Number:
    """The value with the fewest digits in the middle half of a range."""
    middle, room = Fraction(low + high, 2), Fraction(high - low, 4)
    for power in range(len(str(int(abs(middle)))), -7, -1):
        for unit in (Fraction(10) ** power, Fraction(10) ** power / 2):
            value = round(middle / unit) * unit
            if unit % step == 0 and abs(value - middle) <= room:
                return simplest(value)
    return simplest(math.ceil(Fraction(low) / step) * Fraction(step))


def scales_of(fields: dict[str, Field], path: Path = ()) -> Iterator[Scale]:
    for name, spec in fields.items():
        yield from _scales(spec, (*path, name), f"“{spec.title(name)}”")


def _scales(spec: Field, path: Path, title: str) -> Iterator[Scale]:
    def scale(*end: str, title: str = title, options: list[Value]) -> Scale:
        return Scale(Slot((*path, *end), spec), ".".join(map(str, (*path, *end))), title, options=options)

    if not spec.of and not spec.fields:
        yield scale(options=([False, True] if spec.type == "boolean" else [*spec.choices]) + states(spec))
        return
    if states(spec):
        yield scale(PRESENCE, options=[True, *states(spec)])
    yield from scales_of(spec.fields, path)
    if spec.of:
        yield scale(LENGTH, title=f"the number of {title}", options=[])
        yield from _scales(spec.of, (*path, 0), title)
