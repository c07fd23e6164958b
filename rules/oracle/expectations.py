"""What a case may expect of one output."""

from dataclasses import replace
from typing import Any

from msgspec import UNSET, Struct

from rules import shapes
from rules.contract.batches import Writer, column_of
from rules.contract.comparing import as_answer, same
from rules.contract.dates import read_date
from rules.contract.fields import Field, read_margin
from rules.contract.measuring import compare_numbers
from rules.contract.numbers import NUMBERS, Number, numeral, read_number
from rules.contract.values import NONE, Value, read_value, value_to_data
from rules.errors import InputError, within
from rules.language.words import value_words

_FORMS = ("about", "within", "between", "one_of", "not")


class Expectation(Struct, frozen=True, gc=False):
    """`form` is exactly, about, between, one_of or not."""

    form: str
    values: tuple[Value, ...]
    within: Number = 0

    def met_by(self, actual: Value, field: Field, from_float: bool = False) -> bool:
        if self.form == "exactly":
            wanted = self.values[0]
            if field.type == "number" and type(actual) in NUMBERS and type(wanted) in NUMBERS:
                is_equal = actual.as_integer_ratio() == wanted.as_integer_ratio()  # Far quicker than == on fractions.
                return is_equal or compare_numbers(actual, wanted, field, from_float) == 0
            if actual == wanted:
                return True
        if self.form not in ("about", "between"):
            alike = any(same(as_answer(actual), as_answer(value), field, from_float) for value in self.values)
            return alike != (self.form == "not")
        if actual is None or actual is NONE:
            return False
        low, high = self.values[0], self.values[-1]
        if field.type == "date":
            return bool(low <= actual <= high)
        above = compare_numbers(actual, low - self.within, field, from_float) >= 0
        return above and compare_numbers(actual, high + self.within, field, from_float) <= 0

    def to_data(self, field: Field) -> Any:
        if self.form == "exactly":
            return value_to_data(field, self.values[0])
        values = [value_to_data(field, value) for value in self.values]
        if self.form == "about":
            return {"about": values[0], "within": numeral(self.within)}
        return {self.form: values[0] if self.form == "not" else values}

    def words(self, field: Field) -> str:
        values = [value_words(field, value) for value in self.values]
        return {
            "exactly": values[0],
            "about": f"{values[0]}, give or take {numeral(self.within)}",
            "between": f"From {values[0]} to {values[-1]}",
            "one_of": " or ".join(values),
            "not": f"Anything but {values[0]}",
        }[self.form]


def _wanted_to_data(field: Field, wanted: Expectation | Value) -> Any:
    return wanted.to_data(field) if type(wanted) is Expectation else value_to_data(field, wanted)


def expected_columns(outputs: dict[str, Field], expects: list[dict[str, Expectation]]) -> dict[str, list[Any]]:
    """For each output, the `to_data` of what many cases expect, or UNSET where one expects nothing of it."""
    columns = {}
    for name, field in outputs.items():
        column = column_of(expects, name)
        wanted = [each if each is UNSET or each.form != "exactly" else each.values[0] for each in column]
        columns[name] = Writer(_wanted_to_data).column(field, wanted)
    return columns


def read_expectation(field: Field, raw: Any) -> Expectation:
    def read(value: Any) -> Value:
        return read_value(field, value, output=True)

    if (
        not isinstance(raw, dict)
        or list(raw) == ["none"]
        or (field.fields and not raw.keys() & set(_FORMS) - field.fields.keys())
    ):
        return Expectation("exactly", (read(raw),))
    keys = sorted(shapes.mapping(raw, _FORMS))
    if keys not in (["about", "within"], ["between"], ["one_of"], ["not"]):
        raise InputError("expected a value, or one of {about, within}, {between}, {one_of} or {not}")
    with within(keys[0]):
        if keys == ["not"]:
            return Expectation("not", (read(raw["not"]),))
        if keys == ["one_of"]:
            if options := shapes.each(read)(raw["one_of"]):
                return Expectation("one_of", options)
            raise InputError("list at least one value")
        if keys == ["between"]:
            return Expectation("between", _read_range(field, raw["between"]))
        if not field.is_numeric:
            raise InputError("only a number can be about something")
        centre = read_value(replace(field, type="number"), read_number(raw["about"]), output=True)
    with within("within"):
        return Expectation("about", (centre,), read_margin(raw["within"]))


def _read_range(field: Field, raw: Any) -> tuple[Value, ...]:
    if not field.is_numeric and field.type != "date":
        raise InputError("only a number or date can be between two others")
    ends: tuple[Value, ...] = shapes.each(read_number if field.is_numeric else read_date)(raw)
    if len(ends) != 2 or ends[0] > ends[1]:
        raise InputError("expected two values, the lower one first")
    if (field.min is not None and ends[1] < field.min) or (field.max is not None and ends[0] > field.max):
        raise InputError("the whole range lies outside the contract")
    return ends
