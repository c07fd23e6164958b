"""The values of a contract's fields, as part of a form. components/values.html shows them."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms

from oracle_review.records.building.parts import Option, Part, Sheet, run
from oracle_review.records.building.values import BLANK, ValueBox, is_picked, options, put_value
from rules.contract.fields import Field
from rules.errors import InputError, Problems
from rules.oracle.structured_text import read_yaml

__all__ = ["BLANK", "ExpectedFields", "ValueFields", "is_picked", "options"]

MAX_KEYS = 9


class ValueField:
    """The form's own field of this name only receives errors, and a list or group that a script posts as JSON."""

    def __init__(self, form: forms.BaseForm, sheet: Sheet, name: str, label: str, spec: Field, unknown: str) -> None:
        self.form, self.name, self.spec = form, name, spec
        self.unreadable: InputError | None = None
        form.fields[name] = forms.CharField(required=False, label=label, strip=False)
        if (spec.of or spec.fields) and sheet[name].strip():
            try:
                put_value(sheet, name, spec, read_yaml(sheet[name]))
            except InputError as error:
                self.unreadable = error
        self.box = ValueBox(sheet, name, label, spec, unknown)

    @property
    def main(self) -> forms.BoundField:
        return self.form[self.name]

    @cached_property
    def part(self) -> Part:
        return self.box.part.with_errors_of(self.form, self.name)

    def read(self) -> Any:
        if self.unreadable:
            raise self.unreadable
        return self.box.read()


class ValueFields(dict[str, ValueField]):
    field_class = ValueField

    def __init__(
        self,
        form: forms.BaseForm,
        prefix: str,
        specs: dict[str, Field],
        initial: Any = None,
        *,
        unknown: str = "Unknown",
    ) -> None:
        self.prefix, sheet = prefix, Sheet.of(form)
        given = initial if isinstance(initial, dict) and not form.is_bound else {}
        for name, spec in specs.items():
            if name in given:
                self.put(sheet, f"{prefix}-{name}", spec, given[name])
            self[name] = self.field_class(form, sheet, f"{prefix}-{name}", spec.title(name), spec, unknown)

    put = staticmethod(put_value)

    def shown_parts(self) -> list[Part]:
        return [field.part for field in self.values()]

    def keyed_parts(self) -> list[Part]:
        """The ticks are numbered down the page, for as many whole questions as there are digits."""
        used = 0
        for part in self.shown_parts():
            if part.kind == "ticks" and used + len(part.options) <= MAX_KEYS:
                part.options = [option._replace(key=str(at)) for at, option in enumerate(part.options, used + 1)]
                used += len(part.options)
        return self.shown_parts()

    def read(self) -> dict[str, Any]:
        entered, problems = {}, Problems()
        for name, field in self.items():
            with problems.at(self.prefix, name):
                if (value := field.read()) is not BLANK:
                    entered[name] = value
        problems.raise_any()
        return entered


def _loose_forms(spec: Field) -> dict[str, tuple[str, Field]]:
    """Each looser expectation that suits an output, with the group of boxes that it needs."""
    plain = replace(spec, label="", meaning="", may_be_unknown=False, may_be_none=False)
    bare, forms = replace(spec, meaning=""), {}
    if spec.is_numeric:
        margin = Field("number", "Give or take", unit=spec.unit)
        forms["about"] = ("About", {"about": plain, "within": margin})
    if spec.is_numeric or spec.type == "date":
        forms["between"] = ("Between", {"low": replace(plain, label="From"), "high": replace(plain, label="To")})
    forms["one_of"] = (
        "One of",
        {"one_of": Field("list", "Any of these", of=replace(bare, label="Answer"), min_length=1)},
    )
    forms["not"] = ("Anything but", {"not": replace(bare, label="Anything but")})
    return {how: (words, Field("group", fields=boxes)) for how, (words, boxes) in forms.items()}


class ExpectedField(ValueField):
    """An output's exact value, or something looser."""

    def __init__(self, form: forms.BaseForm, sheet: Sheet, name: str, label: str, spec: Field, unknown: str) -> None:
        super().__init__(form, sheet, name, label, spec, unknown)
        loose = _loose_forms(spec)
        listed = [Option("exactly", "Exactly"), *(Option(how, words) for how, (words, _) in loose.items())]
        self.how = sheet.select(f"{name}-how", f"How closely {label} is known", listed, "exactly", style="how")
        if self.how.value in loose:
            self.box = ValueBox(sheet, f"{name}-{self.how.value}", label, loose[self.how.value][1], unknown)

    @cached_property
    def part(self) -> Part:
        return run(self.box.part.with_errors_of(self.form, self.name), self.how, style="row expected-row")

    def read(self) -> Any:
        value = super().read()
        if value is BLANK or self.how.value not in ("about", "between"):
            return value
        if len(value) < 2:
            raise InputError("fill in both boxes")
        return {"between": [value["low"], value["high"]]} if self.how.value == "between" else value


class ExpectedFields(ValueFields):
    field_class = ExpectedField

    @staticmethod
    def put(sheet: Sheet, name: str, spec: Field, data: Any) -> None:
        loose = _loose_forms(spec)
        how = next((how for how in loose if isinstance(data, dict) and how in data and how not in spec.fields), None)
        if how is None:
            put_value(sheet, name, spec, data)
            return
        sheet[f"{name}-how"] = how
        boxes = dict(zip(("low", "high"), data[how], strict=True)) if how == "between" else data
        put_value(sheet, f"{name}-{how}", loose[how][1], boxes)
