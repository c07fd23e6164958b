"""A draft oracle from a DMN TCK test file. The model beside it lends its types, and never its answers."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Any

from rules.canonical import present
from rules.contract.fields import Field
from rules.dmn.item_types import ANY, ItemType, item_type
from rules.dmn.model import DECISION, INPUT, Model, Part, read_model
from rules.dmn.xml_reading import read_file
from rules.errors import InputError, quoted, shorten, within
from rules.exchange.drafts import Draft, fields_as_written, slug_from
from rules.exchange.tck_fields import UNDECLARED, check_size, field_for, may_be_null_anywhere, named_fields, values_for
from rules.exchange.tck_tests import TestCase, TestFile, Written, read_tests
from rules.oracle.oracle import FORMAT
from rules.oracle.record_reader import is_plain_id


def convert_tck(path: Path) -> Draft:
    with within(str(path)):
        tests = read_tests(read_file(path))
    model_path, model = _model_beside(path, tests.model_name), None
    if model_path:
        with within(str(model_path)):
            model = read_model(read_file(model_path))
    converter = _Converter(tests, model)
    if not model:
        converter.notes.append("no model lies beside the tests, so the types come from their values")
    with within(str(path)):
        inputs, outputs = converter.contract()
        records = converter.records(inputs, outputs, path.name)
    stem = re.sub(r"-test-?[0-9]+$", "", path.stem)
    data = {
        "format": FORMAT,
        "slug": slug_from(stem),
        "title": tests.name or stem,
        "origin": {"kind": "import", "name": path.name},
        "inputs": fields_as_written(inputs),
        "outputs": fields_as_written(outputs),
        "records": records,
    }
    return Draft(data, (*tests.dropped, *converter.dropped), tuple(converter.notes), model_path)


def _model_beside(tests: Path, name: str) -> Path | None:
    """The one that the tests name, or else the only one in their folder."""
    models = sorted(path for path in tests.parent.iterdir() if path.suffix.lower() == ".dmn" and path.is_file())
    named = [path for path in models if PureWindowsPath(name).name in (path.name, path.stem)]
    return named[0] if named else models[0] if len(models) == 1 else None


class _Converter:
    def __init__(self, tests: TestFile, model: Model | None) -> None:
        self.tests, self.model = tests, model
        self.dropped: list[str] = []
        self.notes: list[str] = []
        self.unusable_inputs: set[str] = set()

    def part(self, kind: str, name: str) -> Part | None:
        return next((part for part in self.model.of_kind(kind) if name in part.names), None) if self.model else None

    def declared(self, kind: str, name: str) -> ItemType:
        part = self.part(kind, name)
        if not (self.model and part):
            return UNDECLARED
        declared = item_type(self.model, part.type_name)
        table = part.element.find("decisionTable")
        if declared.kind == ANY and table is not None and table.get("hitPolicy", "UNIQUE") in ("UNIQUE", "FIRST"):
            columns = [column.get("typeRef", "") for column in table.iterfind("output")]
            return item_type(self.model, columns[0]) if len(columns) == 1 else declared
        return declared

    def fields(self, names: list[str], what: str, read: Callable[[str], Field]) -> dict[str, Field]:
        check_size(len(self.tests.cases), len(set(names)))
        found = {}
        for name in dict.fromkeys(names):
            try:
                found[name] = read(name)
            except InputError as error:
                self.dropped.append(f"the {what} {quoted(name)}: {error}")
        return found

    def contract(self) -> tuple[dict[str, Field], dict[str, Field]]:
        cases = self.tests.cases
        outputs = self.fields([name for case in cases for name in case.expected], "result", self.output)
        if not outputs:
            raise InputError("; ".join(["no test case has an expected value that can be kept", *self.dropped[:3]]))
        names = [*(name for case in cases for name in case.given), *self.required_inputs(list(outputs))]
        inputs = self.fields(names, "input", self.input)
        self.unusable_inputs = set(names) - inputs.keys()
        named = named_fields(inputs)
        return named, named_fields(outputs, named)

    def required_inputs(self, decisions: list[str]) -> list[str]:
        parts = [part for name in decisions if (part := self.part(DECISION, name))]
        with suppress(InputError):  # A model that cannot be run may still have tests worth keeping.
            if self.model:
                return [part.name for part in self.model.in_order(parts) if part.kind == INPUT and part.variable]
        return []

    def input(self, name: str) -> Field:
        if self.part(DECISION, name) and not self.part(INPUT, name):
            raise InputError("it stands in for a decision")
        values: list[Written] = [case.given.get(name) for case in self.tests.cases]
        if any(name not in case.given for case in self.tests.cases):
            self.notes.append(
                f"some test cases leave out {quoted(name)}; it is unknown there, as DMN takes it for null"
            )
        return field_for(self.declared(INPUT, name), values, output=False)

    def output(self, name: str) -> Field:
        """Any decision may give null, and nothing is known of what it gives in a case that does not test it."""
        values = [case.expected[name] for case in self.tests.cases if name in case.expected]
        field = field_for(self.declared(DECISION, name), values, output=True)
        return (
            may_be_null_anywhere(field) if len(values) < len(self.tests.cases) else replace(field, may_be_unknown=True)
        )

    def records(self, inputs: dict[str, Field], outputs: dict[str, Field], file_name: str) -> list[dict[str, Any]]:
        records: dict[str, dict[str, Any]] = {}
        for number, case in enumerate(self.tests.cases, 1):
            is_ours = self.tests.is_exported and is_plain_id(case.id)
            key = case.id if is_ours else "case-" + shorten(" ".join(case.id.split()), 100)
            while key in records:
                key += f"-{number}"
            try:
                values = self.values(case, inputs, outputs)
            except InputError as error:
                self.dropped.append(f"test case {case.id}: all of it: {error}")
            else:
                because = case.description or f"Test case {case.id} of {file_name}."
                records[key] = {
                    "id": key,
                    "kind": "case",
                    **values,
                    **present(because=because, tags=list(self.tests.labels)),
                }
        if not records:
            raise InputError("; ".join(["no test case can be kept", *self.dropped[:3]]))
        return list(records.values())

    def values(self, case: TestCase, inputs: dict[str, Field], outputs: dict[str, Field]) -> dict[str, Any]:
        if lost := self.unusable_inputs.intersection(case.given):
            raise InputError(f"it needs the input {quoted(min(lost))}")
        tested = {name: field for name, field in outputs.items() if (field.label or name) in case.expected}
        if not tested:
            raise InputError("it has no expected value that can be kept")
        return {"given": values_for(inputs, case.given), "expect": values_for(tested, case.expected)}
