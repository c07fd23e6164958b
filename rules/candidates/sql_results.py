"""A query's rows as the contract's outputs."""

import json
import math
from collections.abc import Callable
from typing import Any

from rules.contract.fields import MAX_LIST_LENGTH, Field
from rules.dmn.naming import field_named
from rules.errors import InputError, quoted, suggest

Rows = list[tuple[Any, ...]]


class Invalid(Exception):
    pass


def result_reader(columns: list[str], outputs: dict[str, Field]) -> Callable[[Rows], dict[str, Any]]:
    required = [name for name, spec in outputs.items() if not spec.optional]
    name, spec = required[0], outputs[required[0]]
    named = [field_named(column, outputs) for column in columns]
    if len(required) > 1 or (name in named and (len(columns) > 1 or not (spec.of or spec.fields))):
        read_outputs = _group_reader(columns, outputs)
        return lambda rows: read_outputs(_only(rows))
    if not spec.of:
        read = _row_reader(columns, spec) if spec.fields or len(columns) == 1 else _group_reader(columns, outputs)
        return lambda rows: {name: read(_only(rows))}
    read_item = _row_reader(columns, spec.item)
    # One cell may hold the whole list as JSON, unless it could as well be one item.
    may_be_whole = len(columns) == 1 and (named == [name] or spec.item.type not in ("text", "list"))

    def read_list(rows: Rows) -> dict[str, Any]:
        if len(rows) > MAX_LIST_LENGTH:
            raise Invalid(f"the query gave more than {MAX_LIST_LENGTH:,} rows")
        if may_be_whole and len(rows) == 1:
            whole = _from_json(rows[0][0])
            if isinstance(whole, list) or (whole is None and not (spec.item.may_be_unknown or spec.item.may_be_none)):
                return {name: _typed(spec, whole)}
        return {name: [read_item(row) for row in rows]}

    return read_list


def _only(rows: Rows) -> tuple[Any, ...]:
    if not rows:
        raise Invalid("the query gave no row, and must give one; to ask whether there are rows, use SELECT EXISTS (…)")
    if len(rows) > 1:
        raise Invalid("the query gave several rows, and must give one")
    return rows[0]


def _row_reader(columns: list[str], spec: Field) -> Callable[[tuple[Any, ...]], Any]:
    if spec.fields and (len(columns) > 1 or field_named(columns[0], spec.fields)):
        return _group_reader(columns, spec.fields)
    if len(columns) > 1:
        raise InputError(f"the query gives {len(columns)} columns, but each item of the output is one value")
    return lambda row: _typed(spec, row[0])


def _group_reader(columns: list[str], fields: dict[str, Field]) -> Callable[[tuple[Any, ...]], dict[str, Any]]:
    bound: dict[str, Field] = {}
    for column in columns:
        name = field_named(column, fields)
        if name is None:
            raise InputError(
                f"the column {quoted(column)} is not an output (AS names a column){suggest(column, fields)}"
            )
        if name in bound:
            raise InputError(f"two columns give {quoted(name)}")
        bound[name] = fields[name]
    for name, spec in fields.items():
        if name not in bound and not spec.optional:
            raise InputError(f"no column gives {quoted(name)}")
    return lambda row: {name: _typed(spec, value) for (name, spec), value in zip(bound.items(), row, strict=True)}


def _from_json(value: Any) -> Any:
    try:
        return json.loads(value) if isinstance(value, str) and value.lstrip()[:1] in ("[", "{") else value
    except (ValueError, RecursionError):
        return value


def _typed(spec: Field, value: Any) -> Any:
    """SQLite has no booleans, lists or groups. Any other mismatch is left for the contract to report."""
    if spec.of or spec.fields:
        value = _from_json(value)
    if isinstance(value, bytes) or (isinstance(value, float) and not math.isfinite(value)):
        raise Invalid(f"the query gave {'a BLOB' if isinstance(value, bytes) else 'infinity'}")
    if spec.type == "boolean" and type(value) is int and value in (0, 1):
        return bool(value)
    if spec.of and isinstance(value, list):
        return [_typed(spec.item, item) for item in value]
    if spec.fields and isinstance(value, dict):
        return {
            name: _typed(spec.fields[name], inner) if name in spec.fields else None for name, inner in value.items()
        }
    if isinstance(value, list | dict):
        raise Invalid(f"the query gave JSON of another shape than the {spec.type} that belongs there")
    return value
