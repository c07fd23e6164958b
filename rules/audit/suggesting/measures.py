"""What a figure of the source comes to as a value of an input, which may be in another unit."""

import re
from datetime import date
from fractions import Fraction
from itertools import takewhile

from rules.audit.suggesting.figures import DAYS_IN, Figure, stem, unit_of, without_humps
from rules.audit.suggesting.scales import Scale
from rules.audit.suggesting.spellings import CLOCK
from rules.contract.numbers import Number, simplest
from rules.contract.values import Value

_FAMILIES = (
    {"second sec": 1, "minute min": 60, "hour hr h": 3600, "day": 86_400, "week": 604_800},
    {"microgram mcg µg μg": 1, "milligram mg": 10**3, "gram g": 10**6, "kilogram kilo kg": 10**9, "tonne": 10**12},
    {"millimetre millimeter mm": 1, "centimetre centimeter cm": 10, "metre meter m": 1000, "kilometre km": 10**6},
    {"millilitre milliliter ml": 1, "litre liter l": 1000},
    {"pence penny p cent": 1, "money": 100},
)
_SIZES = {
    unit: (at, size) for at, family in enumerate(_FAMILIES) for units, size in family.items() for unit in units.split()
}
_UNITS_IN_NAMES = ("pence", "kg", "mg", "mcg", "km", "cm", "mm", "ml")
MINUTES_IN_A_DAY = 1440


def own_unit(scale: Scale) -> str:
    """Where none is stated, it may be a period that the contract speaks of."""
    if stated := _stated_unit(scale):
        return stated
    is_rate = "per" in _words_in_names(scale)
    return next((unit for unit in DAYS_IN if stem(unit) in scale.words and not is_rate), "")


def _stated_unit(scale: Scale) -> str:
    """In the contract, or in a name such as `delay_minutes` or `hours_per_week`. `start_hour` is no number of hours."""
    if scale.is_age or scale.spec.unit:
        return "year" if scale.is_age else unit_of(scale.spec.unit)
    words = takewhile(lambda word: word != "per", _words_in_names(scale) * scale.spec.is_numeric)
    units = (unit_of(word) for word in words if word.endswith("s") or word in _UNITS_IN_NAMES)
    return next((unit for unit in units if unit in _SIZES or unit in DAYS_IN), "")


def _words_in_names(scale: Scale) -> list[str]:
    return re.findall("[a-z]+", f"{without_humps(scale.own_name)} {scale.spec.label}".lower())


def is_in_unit_of(figure: Figure, scale: Scale) -> bool:
    """Whether the contract gives it that unit, or one that measures the same thing."""
    unit = unit_of(scale.spec.unit)
    return bool(figure.unit) and (
        unit == figure.unit or (figure.unit not in DAYS_IN and bool(_factor(figure.unit, unit)))
    )


def reading(figure: Figure, scale: Scale) -> tuple[Value, float] | None:
    """The figure in the input's own unit, and how well its words suit the input."""
    value: Value = figure.value
    score = sum(figure.words.get(word, 0) * weight for word, weight in scale.words.items())
    own = own_unit(scale)
    if isinstance(value, date):
        pass
    elif figure.unit == CLOCK:
        value, score = _on_the_clock(figure, scale), score + 0.5
    elif own in DAYS_IN and figure.unit in DAYS_IN and own != figure.unit:
        value, score = round(value * DAYS_IN[figure.unit] / DAYS_IN[own]), score / 2
    elif own and own == figure.unit:
        score += 0.3
    elif factor := _factor(figure.unit, _stated_unit(scale)):
        value, score = simplest(value * factor), score + 0.3
        if 10 * value < 1:  # A dose in milligrams is no limit on a weight in kilograms.
            return None
    elif figure.unit in (*DAYS_IN, "%", "money") and scale.is_amount:
        if own or scale.is_length:
            return None
        if figure.unit == "%" and scale.most == 1:
            value = simplest(Fraction(value) / 100)
        elif figure.unit == "%" and (scale.most or 0) > 100 and "percen" not in scale.words:
            return None
        elif figure.unit != "money" and not (figure.unit == "%" and (scale.most == 100 or scale.is_percentage)):
            score /= 3
    return (value, score) if value is not None and scale.fits(value) else None


def _factor(unit: str, own: str) -> Fraction | None:
    if unit in _SIZES and own in _SIZES and _SIZES[unit][0] == _SIZES[own][0]:
        return Fraction(_SIZES[unit][1], _SIZES[own][1])
    return None


def _on_the_clock(figure: Figure, scale: Scale) -> Number | None:
    """An input may hold a time of day as an hour, as minutes since midnight, or as 1730 for 17:30."""
    minutes, most = figure.minutes, scale.most
    if not scale.spec.is_numeric or scale.is_length:
        return None
    if most in (MINUTES_IN_A_DAY - 1, MINUTES_IN_A_DAY) or "midnig" in scale.words:
        return minutes
    if most in (2359, 2400):
        return minutes // 60 * 100 + minutes % 60
    if {"hour", "time"}.isdisjoint(_words_in_names(scale)) or (most or 0) > 24:
        return None
    return minutes // 60 if scale.spec.type == "integer" else simplest(Fraction(minutes, 60))


def times_as_text(figure: Figure) -> list[str]:
    """A time of day, and then the minute beyond it that its wording parts from it."""
    steps = [0, figure.cut] if figure.cut else [0, -1, 1]
    return ["{:02}:{:02}".format(*divmod((figure.minutes + step) % MINUTES_IN_A_DAY, 60)) for step in steps]
