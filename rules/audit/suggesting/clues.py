"""What the contract, the sources, the records and the candidates' code say about each input."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import NamedTuple, TypeAlias

from rules.audit.suggesting.calendars import ORDINARY_DAY, Calendar, days_named, occurrences
from rules.audit.suggesting.customs import keep_to_custom
from rules.audit.suggesting.figures import (
    DAYS_IN,
    Figure,
    codes_in,
    figures_in,
    is_denial,
    stems_of,
)
from rules.audit.suggesting.measures import is_in_unit_of, own_unit, reading, times_as_text
from rules.audit.suggesting.numbering import values_named
from rules.audit.suggesting.scales import Scale, scales_of
from rules.audit.suggesting.sentences import MAX_TEXT, sentences_in
from rules.audit.suggesting.spellings import CLOCK
from rules.checking.constants import Mention, plain_name
from rules.comparing.known import constants_of
from rules.comparing.pools import Pools
from rules.comparing.slots import Path, Slot, slots_of
from rules.contract.dates import MONTHS, add_days, add_months
from rules.contract.numbers import is_number
from rules.contract.values import Value, Values
from rules.oracle.oracle import Oracle

MAX_LOOSE, MAX_TEXTS, MAX_PERIODS, MAX_LACKING = 30, 24, 12, 6
LONG_DAYS = 6000
MAX_SENTENCES = 500
_EVERYDAY = frozenset({0, 1, -1, 2, 10, 100, 1000, 86_400_000})
_CALENDAR = frozenset({4, 7, 12, 28, 29, 31, 3600})
_MONTHS = frozenset(MONTHS) - {"may"}
_AGE = ("ag", "old", "older")
_WEEKDAYS = re.compile(
    r"weekend|weekday|saturday|sunday|(working|business) day|\bmon(day)?s?\W+((to|through)\s)?fri", re.IGNORECASE
)
_REQUIREMENT = re.compile(r"\b(must|requires?|required|only if|provided)\b")


class Period(NamedTuple):
    amount: int
    unit: str

    @property
    def days(self) -> float:
        return self.amount * DAYS_IN[self.unit]

    @property
    def forms(self) -> set[int]:
        """The ways in which code may write it. Thirty days are not a month, and nearly all code has a 1."""
        found = {self.amount, round(self.days), int(self.days)}
        if self.unit == "year":
            found.add(12 * self.amount)
        elif self.unit != "week" and self.amount % (whole := 7 if self.unit == "day" else 12) == 0:
            found |= {self.amount // whole} - {1, 2}
        return found

    def after(self, day: date, sign: int) -> date:
        with suppress(OverflowError, ValueError):
            if self.unit in ("day", "week"):
                return add_days(day, sign * int(self.days))
            return add_months(day, sign * self.amount * (12 if self.unit == "year" else 1))
        return day


SAME_DAY = Period(0, "day")
Held: TypeAlias = list[tuple[Slot, Scale, Value]]  # The single values in one input.


class Clues:
    def __init__(
        self, oracle: Oracle, text: str, code: list[list[Mention]], cases: Sequence[Values], random: Random
    ) -> None:
        """`text` is what bears on the decision, of the sources."""
        self.inputs = oracle.contract.inputs
        self.is_decision = all(spec.type in ("boolean", "choice") for spec in oracle.contract.outputs.values())
        meanings = [part.meaning for spec in oracle.contract.fields.values() for part in spec.parts()]
        self.text = "\n\n".join([text, *meanings])
        self.figures = figures_in(self.text)
        self._amounts = [each for each in self.figures if each.unit not in _MONTHS]  # Unlike that of "29 February".
        self.named_days = days_named(self.text[:MAX_TEXT])
        self.has_weekdays = bool(_WEEKDAYS.search(self.text))
        sentences = sentences_in(self.text)[:MAX_SENTENCES]
        self.sentences = [(each, stems_of(each)) for each in sentences]
        self.calendar = Calendar.named_in(sentences)
        self.pools = Pools(self.inputs, constants_of(oracle, code or [[]]), random)
        self.mentions = [mention for mentions in code for mention in mentions]
        self._numbers = {each.value for each in self.figures if is_number(each.value)}
        self._forms = {form for each in self.figures for form in each.forms}
        self.has_figures = len(self._numbers) > 1
        self._code = [{_size(mention.value) for mention in mentions} for mentions in code] or [set()]
        self.scales = {scale.slot.path: scale for scale in scales_of(self.inputs)}
        self._by_path: dict[Path, Scale] = {}
        self.dates = [scale for scale in self.scales.values() if scale.is_date]
        self.periods: dict[Period, bool] = {}  # Each with whether the code lacks it.
        self.stated: dict[Period, int] = {}  # Those of them that the source has, each with its `Figure.cut`.
        missing = (each for each in self.figures if is_number(each.value) and self._lacks_figure(each))
        self.missing: set[Value] = {form for each in missing for form in each.forms}
        self.lacks_a_cap = any(
            each.cut > 0 and each.unit == "money" and each.value in self.missing for each in self.figures
        )
        self.spare: list[Value] = []  # Numbers that the code lacks, which may be limits on an output.
        for given in cases:
            for _, scale, value in self.values_in(given):
                scale.seen.append(value)
        self._read_code()
        for figure in self._amounts:
            self._tie(figure)
        for scale in () if code else self.scales.values():
            scale.forget_far_guesses()
        self._read_periods()
        for scale in (each for each in self.dates if not each.is_birth):
            scale.plain = [*filter(scale.holds, self.calendar.ordinary_days())]
            for day in self.named_days:
                scale.marks += [*filter(scale.holds, occurrences(day, ORDINARY_DAY))][:1]
        for scale in self.scales.values():
            self._read_words(scale)
            keep_to_custom(scale, self.figures)
            scale.numbered = values_named(scale, sentences)
            scale.marks += scale.numbered
            scale.sentences.update(*scale.numbered.values())
            scale.lacking = dict(Counter(scale.lacking).most_common(MAX_LACKING))
            scale.may_lack_a_cap = self.lacks_a_cap
            scale.may_go_far = any(spec.is_numeric for spec in oracle.contract.outputs.values())
            scale.settle()

    def scale(self, slot: Slot) -> Scale:
        if slot.path not in self._by_path:
            self._by_path[slot.path] = self.scales[slot.role]
        return self._by_path[slot.path]

    def values_in(self, given: Values) -> Held:
        return [(slot, self.scale(slot), slot.read(given)) for slot in slots_of(self.inputs, given)]

    def lacks(self, *forms: Value) -> bool:
        """Whether some candidate's code has none of these."""
        return any(constants.isdisjoint(map(_size, forms)) for constants in self._code)

    def _lacks_figure(self, figure: Figure) -> bool:
        """For "65 to 79, and 80 or over", code needs only one of 79 and 80."""
        value: Value = figure.value
        steps = (figure.cut, Fraction(figure.cut, 10)) if is_number(value) and value > 5 else ()
        beside = {value + step for step in steps} & self._numbers
        if figure.cut and not figure.leaning and is_number(value):  # Code may end a range where the next one starts.
            beside.add(value + figure.cut)
        return self.lacks(*figure.forms, *beside, *(times_as_text(figure) if figure.unit == CLOCK else ()))

    def _read_code(self) -> None:
        ordered = [mention for mention in self.mentions if not isinstance(mention.value, str)]
        for scale in self.scales.values():
            fitting = [mention for mention in ordered if scale.fits(mention.value)]
            scale.loose = list(dict.fromkeys(mention.value for mention in fitting))[:MAX_LOOSE]
            name = plain_name(scale.name.rpartition(".")[2])
            scale.named = [each.value for each in fitting if scale.is_date or (name in each.near and each.value)]
            scale.marks += [each for each in scale.named if each != 100]  # Which is more often a percentage's.

    def _tie(self, figure: Figure) -> None:
        """Give a figure to the inputs that it most likely speaks of."""
        is_lacking = self._lacks_figure(figure)
        if is_lacking and is_number(figure.value) and figure.unit not in (*DAYS_IN, CLOCK):
            self.spare.append(figure.value)
        readings = [(scale, *found) for scale in self.scales.values() if (found := reading(figure, scale))]
        if is_lacking and figure.cut:  # A line at the contract's own limit would part next to nothing.
            readings = [each for each in readings if each[1] not in (each[0].least, each[0].most)] or readings
        if len(alike := [each for each in readings if is_in_unit_of(figure, each[0])]) == 1:
            readings = [(scale, value, score + 0.2 * (scale is alike[0][0])) for scale, value, score in readings]
        timed = [each for each in readings if figure.unit in DAYS_IN and own_unit(each[0]) in DAYS_IN]
        readings = [each for each in timed if not each[0].is_age or figure.unit == "year"] or readings
        best = max((score for _, _, score in readings), default=0)
        for scale, value, score in readings:
            is_guess = best < (0.45 if len(readings) > 1 else 0.3) and not scale.is_date
            if is_guess and (not is_lacking or figure.unit == "%" or (figure.unit in DAYS_IN and self.dates)):
                continue
            if is_guess or score >= 0.8 * best or scale.is_date:
                sureness = 0.6 / len(readings) if is_guess else 1 if score == best else 0.5
                if sureness < 0.25 and not figure.cut and not timed:
                    continue
                scale.marks.append(value)
                if not is_guess:
                    scale.cuts[value] = figure.cut or scale.cuts.get(value, 0)
                    scale.sentences.add(figure.sentence)
                    scale.leaning += figure.leaning
                if is_lacking and self.lacks(value) and value not in (scale.least, scale.most):
                    sureness *= 1 if figure.cut or timed else 0.6
                    scale.lacking[value] = max(sureness, scale.lacking.get(value, 0))

    def is_unstated(self, number: Value) -> bool:
        """Whether code has a number that a source with figures in it gives no grounds for."""
        is_everyday = number in _EVERYDAY or (bool(self.dates) and number in _CALENDAR)
        return self.has_figures and not is_everyday and abs(number) not in self._forms

    def cuts_at(self, number: Value) -> set[int]:
        """The `Figure.cut` of each figure that code may write so."""
        return {each.cut for each in self.figures if number in each.forms}

    def one_sided(self, scale: Scale) -> list[str]:
        """The choices that only one of the source and the code names. Code needs no name for the last one left."""
        choices = scale.spec.choices
        named = [each for each in choices if re.search(_naming(each), self.text)]
        keys = {name for mention in self.mentions for name in mention.near}  # Which JavaScript need not quote.
        lacked = [each for each in choices if self.lacks(each) and plain_name(each) not in keys]
        found = [each for each in named if each in lacked and len(lacked) > 1]
        return found + [each for each in choices if named and each not in named + lacked and len(choices) > 2]

    @cached_property
    def decades(self) -> list[Period]:
        """Long periods in the source. Where an input is somebody's age, they are taken to be about that."""
        if any(scale.is_birth or scale.is_age for scale in self.scales.values()):
            return []
        return [period for period in self.stated if period.days >= LONG_DAYS]

    @cached_property
    def usual_gap(self) -> float:
        """In days. Nothing in the source or the code calls for dates that lie further apart."""
        marks = [abs((day - ORDINARY_DAY).days) for scale in self.dates if not scale.is_birth for day in scale.cuts]
        return max(1.5 * max([*(period.days for period in self.stated or self.periods), *marks], default=365), 60)

    @cached_property
    def long_gap(self) -> float:
        """Past this, some limit that was not read may have run out."""
        return min(2 * self.usual_gap, 1100)

    def _read_periods(self) -> None:
        if not self.dates:
            return
        has_birth = any(scale.is_birth for scale in self.dates)
        for figure in self._amounts:
            is_tied = any(figure.value in scale.cuts for scale in self.scales.values())
            is_age = max(figure.words.get(w, 0) for w in _AGE) > 0.3 or (bool(figure.cut) and not is_tied)
            is_age = is_age and has_birth and figure.unit not in (*DAYS_IN, CLOCK, "money", "%")
            unit = "year" if is_age else figure.unit
            if isinstance(figure.value, int) and unit in DAYS_IN and 0 < figure.value * DAYS_IN[unit] < 40_000:
                period = Period(figure.value, unit)
                self.periods[period] = self.lacks(*period.forms)
                if len(self.stated) < MAX_PERIODS:
                    self.stated[period] = self.stated.get(period) or figure.cut
        whole = dict.fromkeys(each.value for each in self.mentions if isinstance(each.value, int))
        stated = {period.amount for period in self.periods}
        for amount in (amount for amount in whole if 1 < amount < 1900 and amount not in stated):
            units = ["day"] + ["month"] * (amount <= 60) + ["year"] * (amount <= (100 if has_birth else 15))
            room = max(3 * MAX_PERIODS - len(self.periods), 0)
            self.periods |= {Period(amount, unit): False for unit in units[:room]}

    def _read_words(self, scale: Scale) -> None:
        if scale.spec.type == "boolean":
            named = {word for word, weight in scale.words.items() if weight == 1}
            sentence = next((sentence for sentence, stems in self.sentences if named <= stems), "")
            if _REQUIREMENT.search(sentence) and not is_denial(sentence):
                scale.options[:2] = [True, False]
        if scale.spec.type != "text":
            return
        fitting = self.pools.fitting
        drawn = [text for text in self.pools.options(scale.slot) if isinstance(text, str) and text.strip()]
        codes = codes_in(self.text)
        times = [each for each in self.figures if each.unit == CLOCK and (scale.spec.pattern or "tim" in scale.words)]
        on_the_clock = {text: each for each in times for text in times_as_text(each)}
        stated = fitting(scale.slot, [*on_the_clock, *codes])[:MAX_TEXTS]
        names = {*self.inputs, *(name for other in self.scales for name in other)}
        coded = [text for text in self.pools.exact(scale.slot) if text.strip() and text not in names][:MAX_TEXTS]
        coded.sort(key=lambda text: text not in self.text)
        # The source or the code may give only the start of a code.
        starts = [code for code in codes[:MAX_TEXTS] if code not in stated]
        literals = (each.value for each in self.mentions if isinstance(each.value, str) and each.value.isupper())
        starts += [text for text in dict.fromkeys(literals) if text not in coded][:MAX_TEXTS] * bool(scale.spec.pattern)
        begun = [each for code in starts for each in fitting(scale.slot, (code + t[len(code) :] for t in drawn))[:1]]
        known = list(dict.fromkeys([*stated, *coded, *begun, *(text for text in scale.seen if isinstance(text, str))]))
        coded_times = {text for text, figure in on_the_clock.items() if not self._lacks_figure(figure)}
        scale.lacking = {text: 0.6 for text in stated if self.lacks(text) and text not in coded_times}
        ends = ("", ".1", "1", " ")
        near = [changed + end for text in known[:3] for changed in (text, text.swapcase()) for end in ends]
        others = [text[:-1] + ("7" if text[-1:].isdigit() else "x") for text in known[:2]]
        texts = fitting(scale.slot, [*others, *known[: 2 * MAX_TEXTS], *near, *drawn[: 3 if known else 12]])
        scale.loose = known
        scale.options = (texts or [""]) + scale.options


def _naming(choice: str) -> str:
    """The source may have "islander" for "islands", but "type 2" does not name "type 1", nor "A bus" the band A."""
    if len(choice) == 1 and choice.isupper():
        return rf"(?<=[^.\s] ){choice}\b|(?<![\w-]){choice}\b(?! [a-z])"
    return r"(?i)(?<![\w-])" + re.escape(re.sub(r"(?<=[a-z]{4})[a-z]{1,2}$", "", choice.lower()))


def _size(value: Value) -> Value:
    """In code, a minus sign may only be a subtraction."""
    return abs(value) if is_number(value) else value
