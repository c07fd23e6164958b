"""OpenFisca's values, in the shape from which a field's type can be told."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from rules.contract.dates import read_date
from rules.errors import InputError, quoted
from rules.exchange.openfisca_tests import is_dated, is_period
from rules.exchange.tck_tests import Scalar, Written
from rules.tables.spellings import is_date

PERIOD, VALUE, MEMBER = "period", "value", "id"
_TRUTH = re.compile("true|false|yes|no|on|off", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?(?:(?:0|[1-9][0-9_]*)(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_ARITHMETIC = re.compile(r"(?=.*[0-9])(?=.+[*/+]|.+ -|.*\()[-+*/%()0-9.e_\s]+\Z", re.DOTALL)
_EXPRESSION = re.compile(r".*[*/+(<>=&|]|.* -|[-0-9.\s]+\Z", re.DOTALL)


def _refuse_a_formula(text: str, pattern: re.Pattern[str]) -> None:
    if pattern.match(text) and not _NUMBER.fullmatch(text) and not is_period(text):
        raise InputError(f"{quoted(text)} is a formula, and none is evaluated; write its result")


def written_output(raw: Any, texts: Collection[str]) -> Written:
    """OpenFisca evaluates any text here, quoted or not, unless it is in a list."""
    if isinstance(raw, str):
        _refuse_a_formula(raw, _EXPRESSION)
    if (value := written(raw, texts if isinstance(raw, list) else ())) is None:
        raise InputError("it has no value")
    return value


def _scalar(text: str, texts: Collection[str]) -> Scalar:
    with suppress(InputError):
        return Scalar(read_date(text).isoformat(), "date")
    if is_date(text):
        raise InputError(f"{quoted(text)} looks like a date, which OpenFisca reads only in the form 2026-03-31")
    _refuse_a_formula(text, _ARITHMETIC)
    if text not in texts and _NUMBER.fullmatch(text):
        return Scalar(text.replace("_", ""), "decimal")
    return Scalar(text, "boolean" if text not in texts and _TRUTH.fullmatch(text) else "string")


def written(raw: Any, texts: Collection[str]) -> Written:
    """Values by period become a list of {period, value}, and an entity's members a list of groups with an id."""
    if isinstance(raw, list):
        items = [written(item, texts) for item in raw]
        return items[0] if len(items) == 1 else items
    if not isinstance(raw, dict):
        return None if raw is None else _scalar(raw, texts)
    if is_dated(raw):
        return [{PERIOD: Scalar(period, "string"), VALUE: written(each, texts)} for period, each in raw.items()]
    if raw and all(each is None or (isinstance(each, dict) and not is_dated(each)) for each in raw.values()):
        return [{MEMBER: Scalar(name, "string"), **_group(each or {}, texts)} for name, each in raw.items()]
    return _group(raw, texts) or None


def _group(raw: dict[str, Any], texts: Collection[str]) -> dict[str, Written]:
    """A role, such as parents, stays a list even of one."""
    return {
        name: [written(item, texts) for item in each] if isinstance(each, list) else written(each, texts)
        for name, each in raw.items()
    }


def are_quoted_values(values: list[Written]) -> bool:
    """Whether they are text only because they stand in quotes."""
    known = [value for value in values if value is not None]
    texts = [value.text for value in known if isinstance(value, Scalar) and value.xsd_type == "string"]
    return 0 < len(texts) == len(known) and all(_NUMBER.fullmatch(text) or _TRUTH.fullmatch(text) for text in texts)


def _is_by_period(value: Written) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) and list(item) == [PERIOD, VALUE] for item in value)


def alike(values: list[Written], periods: list[str]) -> list[Written]:
    """One variable's values in the tests with these periods, each in the most general shape that any has."""
    if any(map(_is_by_period, values)):
        values = [
            value if value is None or _is_by_period(value) else [{PERIOD: Scalar(period, "string"), VALUE: value}]
            for value, period in zip(values, periods, strict=True)
        ]
    if any(isinstance(value, list) for value in values):
        lists = [None if value is None else value if isinstance(value, list) else [value] for value in values]
        pairs = [(item, period) for items, period in zip(lists, periods, strict=True) for item in items or ()]
        inner = iter(alike([item for item, _ in pairs], [period for _, period in pairs]))
        return [None if items is None else [next(inner) for _ in items] for items in lists]
    groups = [value if isinstance(value, dict) else {} for value in values]
    if names := dict.fromkeys(name for group in groups for name in group):
        columns = {name: alike([group.get(name) for group in groups], periods) for name in names}
        return [
            {name: column[at] for name, column in columns.items()} if isinstance(value, dict) else value
            for at, value in enumerate(values)
        ]
    return _of_one_type(values)


def _of_one_type(values: list[Written]) -> list[Written]:
    """0 and 1 may be truths, and a word such as `no` may be text. Text among numbers is left to be refused."""
    scalars = [value for value in values if isinstance(value, Scalar)]
    kinds = {each.xsd_type for each in scalars if each.text not in ("0", "1")}
    has_numbers = any(each.xsd_type == "decimal" for each in scalars)
    kind = "boolean" if kinds == {"boolean"} else "string" if "string" in kinds and not has_numbers else ""

    def typed(value: Scalar) -> Scalar:
        is_a_quoted_number = has_numbers and _NUMBER.fullmatch(value.text)
        return Scalar(value.text, kind or ("decimal" if is_a_quoted_number else value.xsd_type))

    return [typed(value) if isinstance(value, Scalar) else value for value in values]
