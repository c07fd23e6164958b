"""One record from data: the same reader serves folders, tables, releases and forms."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from rules import shapes
from rules.citation import read_citations
from rules.contract.fields import Field, read_field, read_fields, read_name
from rules.contract.values import read_value, read_values
from rules.errors import InputError, quoted, within
from rules.language.parse import parse
from rules.language.scope import Codes, Table
from rules.oracle import records
from rules.oracle.bundling import read_bundled_name, read_code
from rules.oracle.contract import STATE, Contract
from rules.oracle.edits import read_edit
from rules.oracle.expectations import read_expectation
from rules.oracle.records import BASES, ORIGINS, REFUSED, Origin, Record

MAX_ID = 200
_PLAIN_NUMERAL = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_DEFINITION_FORMS = ("means", "table", "set", "given")
_NOT_HELD_BACK_HERE = (
    "whoever has this text can read the case; hold it back as you give it to the server, on the form for a case or "
    "for a spreadsheet, or in the API beside `content`"
)
Readers = dict[str, Callable[[Any], Any]]


def is_plain_id(text: str) -> bool:
    return text[:1].isalnum() and text.isprintable() and len(text) <= MAX_ID and text[-1] != " "


def read_id(raw: Any) -> str:
    text = shapes.prose(raw)
    if not is_plain_id(text):
        raise InputError(
            f"{quoted(text)} must start with a letter or digit, and be one line of at most {MAX_ID} characters"
        )
    return text


def read_origin(raw: Any) -> Origin:
    readers = {"kind": shapes.one_of(ORIGINS), **dict.fromkeys(("name", "prompt", "source_revision"), shapes.prose)}
    return Origin(**shapes.entries(shapes.mapping(raw, readers, required=["kind"]), readers))


_COMMON: Readers = {
    "id": read_id,
    "because": shapes.prose,
    "basis": shapes.one_of(BASES),
    "origin": read_origin,
    "tags": shapes.each(shapes.prose),
    "cites": read_citations,
    "notes": shapes.by_name(shapes.prose),
}


def read_record(raw: Any, contract: Contract, origin: Origin | None = None) -> Record:
    """Read it by the contract's types. `Rulebook.examine` then checks it against definitions and sources."""
    shapes.mapping(raw, required=("id", "kind"))
    if "held_back" in raw:
        raise InputError(_NOT_HELD_BACK_HERE, "held_back")
    kinds = kinds_in(contract)
    kind = shapes.entry(raw, "kind", partial(read_kind, contract), "")

    def read(readers: Readers, *required: str) -> dict[str, Any]:
        shapes.mapping(raw, ["kind", *_COMMON, *readers], required)
        return {"origin": origin or Origin()} | shapes.entries(raw, _COMMON | readers)

    return kinds[kind](raw, contract, read)


def kinds_in(contract: Contract) -> Mapping[str, Callable[..., Record]]:
    if contract.kind != STATE:
        return KINDS
    from rules.oracle.stored import reading  # Which would slow the start of every other command.

    return reading.KINDS


def read_kind(contract: Contract, raw: Any) -> str:
    kinds = kinds_in(contract)
    if isinstance(raw, str) and raw not in kinds and raw in (*KINDS, *records.STATE_KINDS):
        raise InputError(f"a {contract.kind} oracle holds no {quoted(raw)}; its records are: {', '.join(kinds)}")
    return shapes.one_of(kinds)(raw)


def _case(raw: dict[str, Any], contract: Contract, read: Callable[..., dict[str, Any]]) -> Record:
    refused = raw.get("expect") == REFUSED

    def read_expect(expected: Any) -> dict[str, Any]:
        if refused:
            return {}
        if not isinstance(expected, dict) or not expected:
            raise InputError(
                f"name at least one output, as in {{{next(iter(contract.outputs))}: …}}, or write {REFUSED}"
            )
        shapes.mapping(expected, contract.outputs)
        pairs = {name: (field, expected[name]) for name, field in contract.outputs.items() if name in expected}
        return shapes.by_name(lambda pair: read_expectation(*pair))(pairs)

    readers = {
        "given": lambda given: read_values(contract.inputs, given, outside=refused),
        "like": read_name,
        "story": shapes.prose,
        "expect": read_expect,
    }
    required = ["given"] if contract.inputs and not raw.get("like") else []
    return records.Case(refused=refused, **read(readers, *required))


def _assertion(raw: dict[str, Any], contract: Contract, read: Callable[..., dict[str, Any]]) -> Record:
    return records.Assertion(**read({"when": parse, "then": parse}, "then"))


def _relation(raw: dict[str, Any], contract: Contract, read: Callable[..., dict[str, Any]]) -> Record:
    readers = {
        "when": parse,
        "set": lambda values: read_values(contract.inputs, values),
        "change": lambda changes: shapes.by_name(parse)(shapes.mapping(changes, contract.inputs)),
        "edit": lambda edit: read_edit(edit, contract.inputs),
        "vary": read_fields,
        "then": parse,
    }
    relation = records.Relation(**read(readers, "then"))
    changed = [*relation.set, *relation.change, *([relation.edit.list] if relation.edit else [])]
    if not changed:
        raise InputError("a relation needs a change: give set, change or edit")
    if twice := [name for name in changed if changed.count(name) > 1]:
        raise InputError(f"{quoted(twice[0])} is changed in two ways at once")
    return relation


def _definition(raw: dict[str, Any], contract: Contract, read: Callable[..., dict[str, Any]]) -> Record:
    readers = {
        "name": read_name,
        "means": parse,
        "table": shapes.mapping,
        "of": read_field,
        "set": _read_codes,
        "given": lambda given: read_values(contract.inputs, given),
    }
    values = read(readers, "name")
    if sum(bool(raw.get(form)) for form in _DEFINITION_FORMS) != 1:
        raise InputError(f"a definition needs exactly one of: {', '.join(_DEFINITION_FORMS)}")
    of, rows = values.pop("of", None), values.pop("table", None)
    if of and not rows:
        raise InputError("only a table has a type for its values", "of")
    if rows:
        with within("table"):
            values["table"] = _read_table(rows, of)
    return records.Definition(**values)


def _read_table(rows: dict[str, Any], of: Field | None) -> Table:
    numeric = all(isinstance(value, str) and _PLAIN_NUMERAL.fullmatch(value) for value in rows.values())
    truths = all(value in ("true", "false") for value in rows.values())
    field = of or Field("number" if numeric else "boolean" if truths else "text")
    return Table(dict(sorted(shapes.by_name(lambda value: read_value(field, value))(rows).items())), field)


def _read_codes(raw: Any) -> Codes | None:
    labels = dict.fromkeys(shapes.each(shapes.prose)(raw), "") if isinstance(raw, list) else raw
    codes = shapes.by_name(lambda label: shapes.prose(label or ""))(labels)
    return Codes(dict(sorted(codes.items()))) if codes else None


def _reference(raw: dict[str, Any], contract: Contract, read: Callable[..., dict[str, Any]]) -> Record:
    readers = {"candidate": lambda name: read_bundled_name(name)[1], "code": read_code, "covers": parse}
    return records.Reference(**read(readers, "candidate", "code"))


def _unspecified(raw: dict[str, Any], contract: Contract, read: Callable[..., dict[str, Any]]) -> Record:
    return records.Unspecified(**read({"covers": parse}, "covers"))


def _question(raw: dict[str, Any], contract: Contract, read: Callable[..., dict[str, Any]]) -> Record:
    question = records.Question(
        **read({"asks": shapes.prose, "covers": parse, "about": shapes.one_of(contract.inputs)}, "asks")
    )
    if not question.asks:
        raise InputError("this is required", "asks")
    if question.covers and question.about:
        raise InputError("a question covers a region or is about an input, not both", "about")
    return question


KINDS = {
    "case": _case,
    "assertion": _assertion,
    "relation": _relation,
    "definition": _definition,
    "reference": _reference,
    "unspecified": _unspecified,
    "question": _question,
}
