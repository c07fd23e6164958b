"""Records from their canonical lines. Cases are many and much alike, so each distinct part of one is read once."""

from operator import getitem
from typing import Any

import msgspec
from msgspec import structs

from rules import shapes
from rules.canonical import canonical_bytes
from rules.contract.fields import Field
from rules.contract.values import Value, read_value
from rules.errors import InputError
from rules.memo import Memo
from rules.oracle.contract import Contract
from rules.oracle.expectations import Expectation, read_expectation
from rules.oracle.record_reader import is_plain_id, read_record
from rules.oracle.records import Case, Record
from rules.oracle.structured_text import read_json

_decode = msgspec.json.Decoder(dict, float_hook=str).decode


def _values_of(field: Field) -> Memo[bytes, Value]:
    def read(text: bytes) -> Value:
        if field.type == "integer" and text.isdigit() and len(text) < 20:
            value = int(text)
            if (field.min is None or field.min <= value) and (field.max is None or value <= field.max):
                return value
        return read_value(field, _raw(text))

    return Memo(read)


def _raw(text: bytes) -> Any:
    return _decode(b'{"":%s}' % text)[""]


class LineReader:
    def __init__(self, contract: Contract) -> None:
        self.contract = contract
        self.layouts: Memo[tuple[str, ...], tuple[list[str], list[Memo[bytes, Value]]]] = Memo(self._layout)
        self.values = {name: _values_of(field) for name, field in contract.inputs.items()}
        self.prose = Memo(shapes.prose)
        self.expects, self.models = Memo(self._expect), Memo(self._model)

    def read(self, line: str) -> Record:
        try:
            case = self._plain_case(line)
        except (InputError, msgspec.MsgspecError, RecursionError, LookupError, TypeError, AttributeError):
            case = None  # The general reader says what is wrong.
        return case or read_record(read_json(line), self.contract)

    def _plain_case(self, line: str) -> Case | None:
        data = _decode(line)
        # Text that is not canonical may repeat a key.
        if data["kind"] != Case.kind or canonical_bytes(data) != line.encode():
            return None
        key, given, expect = data.pop("id"), data.pop("given"), data.pop("expect")
        own: dict[str, Any] = {"because": self.prose[data.pop("because", "")]}
        if "story" in data:
            own["story"] = shapes.prose(data.pop("story"))
        if "notes" in data:
            own["notes"] = {shapes.text(name): shapes.prose(text) for name, text in data.pop("notes").items()}
        if not is_plain_id(key):
            return None
        names, values = self.layouts[tuple(given)]
        read = map(getitem, values, map(canonical_bytes, map(given.__getitem__, names)))
        return structs.replace(
            self.models[canonical_bytes(data)],
            id=key,
            given=dict(zip(names, read)),  # noqa: B905
            expect=self.expects[canonical_bytes(expect)],
            **own,
        )

    def _layout(self, written: tuple[str, ...]) -> tuple[list[str], list[Memo[bytes, Value]]]:
        shapes.mapping(dict.fromkeys(written), self.contract.inputs)
        names = [name for name in self.contract.inputs if name in written]
        return names, [self.values[name] for name in names]

    def _expect(self, text: bytes) -> dict[str, Expectation]:
        outputs, raw = self.contract.outputs, _raw(text)
        if not raw or not raw.keys() <= outputs.keys():
            raise LookupError
        return {name: read_expectation(field, raw[name]) for name, field in outputs.items() if name in raw}

    def _model(self, text: bytes) -> Case:
        """A case with these grounds, and nothing else."""
        model = read_record(_decode(text) | {"id": "model", "given": {}}, self.contract)
        assert isinstance(model, Case)
        return model
