"""Cases as OpenFisca's YAML tests. This undoes what `rules.exchange.openfisca` does with periods and entities."""

import re
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import Any

from rules.canonical import present
from rules.contract.fields import Field
from rules.contract.measuring import leeway
from rules.contract.numbers import Number, is_number, simplest
from rules.contract.values import NONE, Value, Values
from rules.errors import InputError, quoted
from rules.exchange.drafts import dump
from rules.exchange.export import Account, Contents, Settings, Subject
from rules.exchange.openfisca import DEFAULTS_TAG, OF_A_PERIOD
from rules.exchange.openfisca_tests import is_dated, is_period
from rules.exchange.openfisca_values import MEMBER, PERIOD, VALUE
from rules.exchange.plain_cases import CannotHold, grounds_in_words, heading_lines, plain_cases
from rules.exchange.tck_fields import named_fields
from rules.oracle.expectations import Expectation
from rules.oracle.oracle import Oracle
from rules.oracle.records import Case
from rules.wording import escaped

_NAME = re.compile(r"[a-z][a-z0-9_]*")


@dataclass(frozen=True)
class _Expected:
    path: list[str]
    value: Any
    absolute: Number | None = 0
    relative: Number | None = None


def _variable(name: str, field: Field) -> str:
    """A label is used only where `convert` could have put a variable's own name there."""
    is_a_variable = re.fullmatch(r"[a-z_]\w*(\..+\.\w+)?", field.label)
    made = is_a_variable and {*named_fields({field.label: field}), *named_fields({field.label: field}, [field.label])}
    return field.label if made and name in made else name


def _plain(field: Field, value: Value, defaults: bool) -> Any:
    """With `defaults`, what is unknown gives None, and is left out."""
    if value is NONE or (value is None and not defaults):
        raise CannotHold("unknown or none, for which OpenFisca would silently take a default")
    if isinstance(value, dict):
        inner = {_variable(name, each): _plain(each, value[name], defaults) for name, each in field.fields.items()}
        return {name: each for name, each in inner.items() if each is not None}
    if not isinstance(value, tuple):
        return value
    items, names = [_plain(field.item, item, defaults) for item in value], list(field.item.fields)
    if names == [PERIOD, VALUE] and all(is_period(item.get(PERIOD)) and VALUE in item for item in items):
        return {item[PERIOD]: item[VALUE] for item in items}
    if names[:1] == [MEMBER] and len({str(item.get(MEMBER, "")) for item in items} - {""}) == len(items):
        return {item.pop(MEMBER): item for item in items}
    if names or field.item.of:
        raise CannotHold("a list that is neither plain values nor an entity's members, each with its own id")
    return items


def _expected(name: str, field: Field, wanted: Expectation) -> _Expected:
    variable, value, item = _variable(name, field), wanted.values[0], field.of or field
    path = list(found.groups()) if (found := re.fullmatch(r"(\w+)\.(.+)\.(\w+)", variable)) else [variable]
    if wanted.form != "exactly" and not (field.is_numeric and wanted.form in ("about", "between")):
        raise CannotHold("anything but one value or a range of numbers")
    if item.type in ("group", "list") or value == ():
        raise CannotHold("a group, or a list that is empty or nested")
    value = _plain(field, value, False)
    if isinstance(value, str) and not (field.choices and all(map(_NAME.fullmatch, field.choices))):
        return _Expected(path, [value])  # OpenFisca evaluates bare text as a formula, and text in a list never.
    if not item.is_numeric:
        return _Expected(path, value)
    rounding = Fraction(1, 2 * 10**item.places) if item.places is not None else 0
    if wanted.form == "exactly" and item.relative_tolerance and not rounding:
        return _Expected(path, value, None, item.relative_tolerance)
    if not is_number(value):
        return _Expected(path, value, rounding + (item.tolerance or 0))
    half = Fraction(wanted.values[-1] - value, 2)
    centre = simplest(value + half)
    return _Expected(path, centre, simplest(half + wanted.within + _allowed(centre, item)))


def _allowed(value: Number, field: Field) -> Number:
    """A tolerance applies after rounding, so only its whole steps count."""
    if field.places is None:
        return leeway(value, field)
    step = Fraction(1, 10**field.places)
    return leeway(value, field) // step * step + step / 2


def _margins(expected: list[_Expected]) -> dict[str, Any]:
    """Always written, since tools differ in their default. One number where that serves, as all of them read that."""
    written = {}
    for kind, default in (("absolute", 0), ("relative", None)):
        margins = {each.path[-1]: getattr(each, kind) for each in expected}
        if len(set(margins.values())) > 1:
            written[f"{kind}_error_margin"] = {"default": default} | margins
        elif (margin := getattr(expected[0], kind)) is not None:
            written[f"{kind}_error_margin"] = margin
    return written


def _extent(value: Any) -> int | None:
    """How many people an input speaks of, or None for an entity."""
    if isinstance(value, dict):
        return _extent(next(iter(value.values()))) if is_dated(value) else None
    return len(value) if isinstance(value, list) else 1


class _Situations:
    def __init__(self, oracle: Oracle, period: str) -> None:
        self.oracle, self.period, self.inputs = oracle, period, oracle.contract.inputs
        self.has_period = PERIOD in self.inputs and self.inputs[PERIOD].type in ("text", "choice", "date", "integer")
        self.dating = {name: key for name in self.inputs if (key := name + OF_A_PERIOD) in self.inputs}
        self.dating = {name: key for name, key in self.dating.items() if self.inputs[key].type == "text"}
        self.is_assumed = False

    def period_of(self, given: Values) -> str:
        if self.has_period and given[PERIOD] is not None:
            if not is_period(period := str(given[PERIOD])):
                raise CannotHold("a period that is none of OpenFisca's")
            return period
        if as_of := self.oracle.contract.as_of:
            return self.period or given[as_of].isoformat()[:7]
        self.is_assumed = not self.period
        return self.period or date.today().isoformat()[:7]

    def __call__(self, case: Case) -> tuple[str, dict[str, Any]]:
        given, written = self.oracle.rulebook.given(case), {}
        try:
            for name, field in self.inputs.items():
                if not (name == PERIOD and self.has_period) and name not in self.dating.values():
                    value, period = (
                        _plain(field, given[name], DEFAULTS_TAG in case.tags),
                        given.get(self.dating.get(name, "")),
                    )
                    if value is not None:
                        is_for_one = is_period(period) and not field.fields and not isinstance(value, dict)
                        written[_variable(name, field)] = {period: value} if is_for_one else value
            if len(set(map(_extent, written.values()))) > 1:
                raise CannotHold("a list or group beside other inputs, which OpenFisca would take for several people")
            return self.period_of(given), written
        except CannotHold as error:
            raise CannotHold(f"cases that give {error}") from None


def write_openfisca(subject: Subject, settings: Settings, account: Account) -> Contents:
    if settings.period and not is_period(settings.period):
        raise InputError(f"{quoted(settings.period)} is not a period such as 2026 or 2026-01")
    oracle, tests = subject.whole(), []
    situations = _Situations(oracle, settings.period)
    for case, (period, given), expected in plain_cases(oracle, account, situations, _expected):
        output: dict[str, Any] = {}
        for each in expected:
            holder = output
            for step in each.path[:-1]:
                holder = holder.setdefault(step, {})
            holder[each.path[-1]] = each.value
        words = present(description=escaped(" ".join(grounds_in_words(oracle, case))), keywords=sorted(set(case.tags)))
        tests.append(
            {"name": case.id, **words, "period": period, **_margins(expected), "input": given, "output": output}
        )
    account.require_some("case")
    if situations.is_assumed:
        account.notes.append("The cases give no period, so they are dated this month; --period sets another.")
    head = "".join(f"# {line}\n" for line in heading_lines(subject, account))
    pieces = (head, *("\n" + dump([test], False) for test in tests))
    return {f"{oracle.slug}.tests.yaml": [piece.encode() for piece in pieces]}
