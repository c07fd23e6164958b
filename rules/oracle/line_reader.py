"""Records from their canonical lines. Cases are many and much alike, so each distinct part of one is read once."""

import re
from collections.abc import Callable
from datetime import date
from typing import Any, Literal

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType, structs

from rules import shapes
from rules.contract.dates import ISO_DATE
from rules.contract.fields import MAX_PLACES, Field
from rules.contract.numbers import from_numeral
from rules.contract.values import Value, read_value
from rules.errors import InputError
from rules.memo import Memo
from rules.oracle.contract import Contract
from rules.oracle.expectations import Expectation, read_expectation
from rules.oracle.record_reader import is_plain_id, read_record
from rules.oracle.records import Case, Record
from rules.oracle.structured_text import read_json

_ABSENT = Raw(b"null")


class _Line(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """An answered case. Its keys are in canonical order."""

    basis: Raw = _ABSENT
    because: str = ""
    cites: Raw = _ABSENT
    expect: dict[str, Any]
    given: dict[str, Any]
    id: str
    kind: Literal["case"]
    like: Raw = _ABSENT
    notes: dict[str, str] | UnsetType = UNSET
    origin: Raw = _ABSENT
    story: str = ""
    tags: Raw = _ABSENT


_decode, _encode = msgspec.json.Decoder(_Line, float_hook=str).decode, msgspec.json.Encoder().encode


def _plain_reader(field: Field, *, output: bool) -> Callable[[Any], Value]:
    """It gives a number, date or text that the field plainly accepts, or else None."""
    places = MAX_PLACES if output or field.places is None else field.places
    numeral = re.compile("-?[0-9]{1,30}" + (rf"(?:\.[0-9]{{1,{places}}})?" if places else ""))
    kind, low, high = field.type, field.min, field.max

    def read(raw: Any) -> Value:
        value: Value
        if kind == "integer" and type(raw) is int and abs(raw) < 10**30:
            value = raw
        elif kind == "number" and type(raw) is str and numeral.fullmatch(raw):
            value = from_numeral(raw)
        elif kind == "date" and type(raw) is str and ISO_DATE.fullmatch(raw):
            value = date.fromisoformat(raw)
        else:
            return shapes.text(raw) if kind == "text" and type(raw) is str and not field.pattern else None
        return value if (low is None or value >= low) and (high is None or value <= high) else None

    return read


def _input_reader(field: Field) -> Callable[[Any], Value]:
    plain = _plain_reader(field, output=False)
    singles: Memo[str | int, Value] = Memo(
        lambda raw: read_value(field, raw) if (value := plain(raw)) is None else value
    )
    others: Memo[bytes, Value] = Memo(lambda text: read_value(field, msgspec.json.decode(text)))
    return lambda raw: singles[raw] if type(raw) is str or type(raw) is int else others[_encode(raw)]


class LineReader:
    def __init__(self, contract: Contract) -> None:
        self.contract = contract
        self.inputs = [(name, _input_reader(field)) for name, field in contract.inputs.items()]
        self.outputs = {name: _plain_reader(field, output=True) for name, field in contract.outputs.items()}
        self.prose = Memo(shapes.prose)
        self.expects, self.models = Memo(self._expect), Memo(self._model)

    def read(self, line: str) -> Record:
        try:
            case = self._plain_case(line.encode())
        except (InputError, msgspec.MsgspecError, RecursionError, ValueError):
            case = None  # The general reader says what is wrong.
        return case or read_record(read_json(line), self.contract)

    def _plain_case(self, line: bytes) -> Case | None:
        data = _decode(line)
        # Text that is not written back the same may repeat a key.
        if _encode(data) != line or not is_plain_id(data.id):
            return None
        written = data.given
        given = {name: read(written[name]) for name, read in self.inputs if name in written}
        if len(given) < len(written) or not (expect := self.expects[_encode(data.expect)]):
            return None
        model = self.models[_encode((data.basis, data.cites, data.like, data.origin, data.tags))]
        case = structs.replace(model, id=data.id, given=given, expect=expect, because=self.prose[data.because])
        if data.story or data.notes is not UNSET:
            notes = {shapes.text(name): shapes.prose(text) for name, text in (data.notes or {}).items()}
            return structs.replace(case, story=shapes.prose(data.story), notes=notes)
        return case

    def _expect(self, text: bytes) -> dict[str, Expectation]:
        """Nothing, if it names what is no output."""
        expect, raw = {}, msgspec.json.decode(text)
        for name, plain in self.outputs.items():
            if name in raw and (value := plain(raw[name])) is not None:
                expect[name] = Expectation("exactly", (value,))
            elif name in raw:
                expect[name] = read_expectation(self.contract.outputs[name], raw[name])
        return expect if len(expect) == len(raw) else {}

    def _model(self, text: bytes) -> Case:
        """A case with these grounds, and nothing else."""
        grounds = dict(zip(("basis", "cites", "like", "origin", "tags"), read_json(text.decode()), strict=True))
        model = read_record(grounds | {"id": "model", "kind": Case.kind, "given": {}}, self.contract)
        assert isinstance(model, Case)
        return model
