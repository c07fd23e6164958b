"""A draft oracle from OpenFisca's YAML tests. A test gives a case for each period that its outputs speak of."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any

from rules.canonical import present
from rules.contract.fields import Field
from rules.contract.numbers import is_number, size
from rules.contract.values import Value
from rules.dmn.item_types import ItemType
from rules.errors import InputError, quoted, within
from rules.exchange.drafts import Draft, fields_as_written, slug_from
from rules.exchange.openfisca_tests import Result, Test, TestFile, is_dated, read_tests
from rules.exchange.openfisca_values import PERIOD, alike, are_quoted_values, written, written_output
from rules.exchange.tck_fields import UNDECLARED, field_for, named_fields, value_for, values_for
from rules.exchange.tck_tests import Scalar, Written
from rules.oracle.oracle import FORMAT
from rules.oracle.table_guesses import name_from

OF_A_PERIOD = "_period"  # After a variable's name, the input that says which period its value is for.
DEFAULTS_TAG = "openfisca-defaults"
MAX_VALUES = 2_000_000  # Cases times variables.


@dataclass(frozen=True)
class _Case:
    test: Test
    period: str
    given: dict[str, Written]
    periods: dict[str, str]  # Of the inputs that are given for one period.
    results: dict[str, Result]
    expected: dict[str, Written]


def convert_openfisca(name: str, content: bytes) -> Draft:
    path = PurePath(name)
    with within(name):
        converter = _Converter(read_tests(content))
        inputs, outputs = converter.inputs(), converter.outputs()
        outputs = named_fields(outputs, inputs := named_fields(inputs))
        records = converter.records(inputs, outputs, path.name)
    data = {
        "format": FORMAT,
        "slug": slug_from(path.stem),
        "title": path.stem,
        "origin": {"kind": "import", "name": path.name},
        "inputs": fields_as_written(inputs),
        "outputs": fields_as_written(outputs),
        "records": records,
    }
    return Draft(data, tuple(dict.fromkeys(converter.dropped)), tuple(converter.notes), None)


def _field(values: list[Written]) -> Field:
    """Where some are numbers, text in the place of one is a formula, and does not make them all text."""
    is_numeric = any(isinstance(value, Scalar) and value.xsd_type == "decimal" for value in values)
    return field_for(ItemType("number") if is_numeric else UNDECLARED, values, output=False)


class _Converter:
    def __init__(self, file: TestFile) -> None:
        self.texts, self.dropped = file.texts, file.dropped
        self.notes: list[str] = []
        self.cases = [case for test in file.tests for case in self.cases_of(test)]
        self.require(self.cases)
        if len(self.cases) * len({name for case in self.cases for name in (*case.given, *case.expected)}) > MAX_VALUES:
            raise InputError(f"its cases and variables make more than the limit of {MAX_VALUES:,} values; split it")

    def require(self, kept: Any) -> None:
        if not kept:
            raise InputError("; ".join(["no test can be kept", *self.dropped[:3]]))

    def cases_of(self, test: Test) -> Iterator[_Case]:
        given, periods = {}, {}
        try:
            for name, raw in test.inputs.items():
                is_for_one = is_dated(raw) and len(raw) == 1
                periods[name], value = next(iter(raw.items())) if is_for_one else (test.period, raw)
                with within(f"the input {quoted(name)}"):
                    given[name] = written(value, self.texts)
        except InputError as error:
            self.dropped.append(f"{test.place}: all of it: {error}")
            return
        for period in dict.fromkeys(result.period for result in test.results):
            results, expected = {result.name: result for result in test.results if result.period == period}, {}
            for name, result in results.items():
                try:
                    expected[name] = written_output(result.value, self.texts)
                except InputError as error:
                    self.dropped.append(f"{test.place}: the output {quoted(name)}: {error}")
            if expected:
                yield _Case(test, period, dict(given), periods, results, expected)

    def inputs(self) -> dict[str, Field]:
        cases, fields = self.cases, {}
        names = list(dict.fromkeys(name for case in cases for name in case.given))

        def add(name: str, values: list[Written], meaning: str = "") -> None:
            fields[name] = replace(_field(values), meaning=meaning)
            for case, value in zip(cases, values, strict=True):
                case.given[name] = value

        def add_periods(name: str, periods: list[str], meaning: str) -> None:
            if name in names:
                raise InputError(f"a variable is named {quoted(name)}, which is needed for a period; rename it")
            add(name, [Scalar(period, "string") if period else None for period in periods], meaning)

        if any(case.period for case in cases):
            add_periods(PERIOD, [case.period for case in cases], "The period that the outputs are for.")
        for name in names:
            periods = [case.periods.get(name, "") for case in cases]
            add(name, alike([case.given.get(name) for case in cases], periods))
            if are_quoted_values([case.given[name] for case in cases]):
                self.notes.append(f"{name} is read as text, since its values are in quotes; if it is not, remove them")
            if any(period not in ("", case.period) for period, case in zip(periods, cases, strict=True)):
                add_periods(name + OF_A_PERIOD, periods, f"The period that {name} is given for.")
        if missing := [name for name in names if any(part.may_be_unknown for part in fields[name].parts())]:
            self.notes.append(
                f"some tests leave out all or part of {', '.join(missing)}. OpenFisca would use its default or "
                f"formula; here it is unknown, and those cases are tagged {DEFAULTS_TAG}"
            )
        return fields

    def outputs(self) -> dict[str, Field]:
        fields = {}
        for name in dict.fromkeys(name for case in self.cases for name in case.expected):
            cases = [case for case in self.cases if name in case.expected]
            values = alike([case.expected[name] for case in cases], [case.period for case in cases])
            for case, value in zip(cases, values, strict=True):
                case.expected[name] = value
            # Nothing is known of what it is in a case that does not test it.
            fields[name] = replace(_field(values), may_be_unknown=len(cases) < len(self.cases))
        return fields

    def records(self, inputs: dict[str, Field], outputs: dict[str, Field], file_name: str) -> list[dict[str, Any]]:
        records: dict[str, dict[str, Any]] = {}
        repeats: dict[str, int] = {}
        for case in self.cases:
            test = case.test
            try:
                given = values_for(inputs, case.given)
            except InputError as error:
                self.dropped.append(f"{test.place}: all of it: the input {error}")
                continue
            if not (expect := self.expectations(case, outputs)):
                continue
            key = stem = _id_of(case)
            while key in records:
                repeats[stem] = repeats.get(stem, 1) + 1
                key = f"{stem}-{repeats[stem]}"
            because = "\n".join(filter(None, [test.name, test.description])) or f"A test in {file_name}."
            tags = [*test.keywords, *([DEFAULTS_TAG] if _has_unknown(given) else [])]
            records[key] = {"id": key, "kind": "case", "given": given, "expect": expect} | present(
                because=because, tags=tags
            )
        self.require(records)
        return list(records.values())

    def expectations(self, case: _Case, outputs: dict[str, Field]) -> dict[str, Any]:
        expect = {}
        for name, field in outputs.items():
            if (variable := field.label or name) in case.expected:
                place = f"{case.test.place}: the output {quoted(variable)}"
                try:
                    expect[name] = self.within_margin(
                        value_for(field, case.expected[variable]), case.results[variable], field, place
                    )
                except InputError as error:
                    self.dropped.append(f"{place}: {error}")
        return expect

    def within_margin(self, value: Value, result: Result, field: Field, place: str) -> Any:
        """OpenFisca holds a number to both margins where both are given, and to none at all where neither is."""
        if not is_number(value):
            if (result.absolute or result.relative) and any(part.is_numeric for part in field.parts()):
                self.dropped.append(f"{place}: its margin, since a list is compared exactly")
            return value
        relative = None if result.relative is None else result.relative * size(value)
        margin = min((each for each in (result.absolute, relative) if each is not None), default=0)
        return {"about": value, "within": margin} if margin else value


def _id_of(case: _Case) -> str:
    words = name_from(case.test.name or "test", ()).removeprefix("value_").strip("_").replace("_", "-")
    has_several = any(result.period != case.period for result in case.test.results)
    return f"{words}-{case.period or 'undated'}" if has_several else words


def _has_unknown(value: Value) -> bool:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return value is None or any(map(_has_unknown, parts))
