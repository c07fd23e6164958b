"""The rows of an exported table, which say all that a case holds.

Such a table has a column `(details)`, with the rest of each case as JSON. In it, a cell that is a JSON string stands
for that text, `null` for unknown, and a JSON object for its value even in a text field.
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec import structs

from rules import shapes
from rules.contract.values import Values, read_value, read_values, values_to_data, word_is_state
from rules.errors import InputError, Problems, quoted, within
from rules.memo import Memo
from rules.oracle.expectations import read_expectation
from rules.oracle.record_reader import read_id, read_record
from rules.oracle.records import REFUSED, Case
from rules.oracle.structured_text import read_json
from rules.oracle.table_shortcut import id_for
from rules.oracle.table_spec import SPECIAL_COLUMNS
from rules.tables.columns import text_of

if TYPE_CHECKING:
    from rules.oracle.tables import Table

DETAILS = "(details)"
FROM_LIKE = "from_like"  # The inputs that the row shows, but that the case takes from the typical one.
_KEYS = ("id", "because", "story", "basis", "origin", "tags", "cites", "notes", "like", FROM_LIKE, "expect")
_JSON_STRING = re.compile(r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+"')


def is_json_string(cell: str) -> bool:
    return _JSON_STRING.fullmatch(cell) is not None


def _words(cell: str) -> str:
    return shapes.prose(json.loads(cell) if is_json_string(cell) else text_of(cell))


class ExportedRows:
    def __init__(self, table: "Table") -> None:
        self.table, self.columns, self.contract = table, table.columns, table.contract
        self.details_at = self.columns.notes[DETAILS]
        self.noted = {heading: at for heading, at in self.columns.notes.items() if heading != DETAILS}
        self.models = Memo(self._model)
        self.readers: dict[tuple[str, bool], Callable[[Any], Any]] = {
            (name, outside): partial(read_value, field, outside=outside)
            for name, field in self.contract.inputs.items()
            for outside in (False, True)
        } | {(name, False): partial(read_expectation, field) for name, field in self.contract.outputs.items()}

    def case(self, cells: list[str]) -> Case:
        problems, words = Problems(), dict.fromkeys(SPECIAL_COLUMNS, "")
        notes: dict[str, str] = {}
        for name, at in self.table.special.items():
            with problems.at(name):
                words[name] = _words(cells[at])
                if name == "id" and words[name]:
                    read_id(words[name])
        for heading, at in self.noted.items():
            with problems.at(f"column {quoted(heading)}"):
                notes |= {shapes.text(heading): text} if (text := _words(cells[at])) else {}
        problems.raise_any()
        model, inherited = self.models[str(cells[self.details_at]).strip(), words["source"], words["quote"]]
        outputs = [name for name in self.contract.outputs if not self.columns.is_blank(name, cells)]
        refused = all(self._refuses(name, cells) for name in outputs) if outputs else model.refused
        given = self._values(
            [name for name in self.contract.inputs if name in self.columns.index], cells, notes, refused
        )
        given = {name: value for name, value in given.items() if name not in inherited or inherited[name] != value}
        return structs.replace(
            model,
            id=words["id"] or model.id or id_for(model.like, values_to_data(self.contract.inputs, given)),
            given=given,
            expect={} if refused else self._values(outputs, cells, notes, False),
            refused=refused,
            because=words["because"] or model.because,
            story=words["story"] or model.story,
            notes=model.notes | notes,
        )

    def _refuses(self, name: str, cells: list[str]) -> bool:
        cell = cells[self.columns.index[name]]
        return cell.strip().lower() == REFUSED and word_is_state(self.contract.outputs[name], REFUSED)

    def _values(self, names: list[str], cells: list[str], notes: dict[str, str], outside: bool) -> Values:
        values, problems = {}, []
        for name in names:
            cell, read = cells[self.columns.index[name]], self.readers[name, outside]
            try:
                if found := self._as_json(name, cell):
                    with within(name):
                        values[name] = read(found[0])
                else:
                    values[name] = self.columns.value(name, cells, read, notes, outside=outside)
            except InputError as error:
                problems += error.problems
        if problems:
            raise InputError(problems)
        return values

    def _as_json(self, name: str, cell: str) -> list[Any]:
        """Its value, or nothing where the cell is read as in any other table."""
        if cell.startswith('"'):
            return [json.loads(cell)] if is_json_string(cell) else []
        if cell == "null" or (cell.startswith("{") and self.columns.fields[name].type == "text"):
            with suppress(InputError):
                return [read_json(cell, numbers_as_text=True)]
        return []

    def _model(self, cells: tuple[str, str, str]) -> tuple[Case, Values]:
        """A case with the row's grounds. What the table says of all rows fills in only what the row lacks."""
        (details, source, quote), spec = cells, self.table.spec
        with within(f"column {quoted(DETAILS)}"):
            data = dict(shapes.mapping(read_json(details, numbers_as_text=True), _KEYS)) if details else {}
            inherited = shapes.entry(data, FROM_LIKE, partial(read_values, self.contract.inputs), {})
            data.pop(FROM_LIKE, None)
            if data.get("expect", REFUSED) != REFUSED:
                raise InputError("an answer belongs in its output's column", "expect")
            model = read_record(
                {"id": "model", "kind": Case.kind, "given": {}} | data, self.contract, self.table.origin
            )
        assert isinstance(model, Case)
        with within("quote"):
            cites = model.cites + self.table.cites(source, quote)[len(spec.cites) :]
        has_grounds = bool(details and (cites or model.basis == "local"))
        return structs.replace(
            model,
            id=model.id if "id" in data else "",
            like=model.like or spec.like,
            because=model.because or spec.because,
            cites=cites if has_grounds else spec.cites + cites,
            basis=model.basis if has_grounds or "basis" in data else spec.basis,
        ), inherited
