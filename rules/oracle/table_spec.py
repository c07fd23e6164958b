"""How a table is to be read. `oracle.yaml` and the browser's form both give this."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from rules import shapes
from rules.citation import Citation, read_citations
from rules.contract.fields import Field, read_name
from rules.contract.numbers import read_integer
from rules.errors import InputError
from rules.oracle.contract import Contract
from rules.oracle.record_reader import read_origin
from rules.oracle.records import BASES, Origin
from rules.tables.conversions import Units, ValueMap, read_units, read_value_map
from rules.tables.grid import Layout
from rules.tables.spellings import DATE_ORDERS, DECIMAL_MARKS

SPECIAL_COLUMNS = ("id", "because", "story", "quote", "source")


@dataclass(frozen=True)
class TableSpec:
    file: str = ""
    sheet: str = ""
    header_row: int = 0
    last_row: int = 0
    columns: dict[str, str] = field(default_factory=dict)
    ignore: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    blanks: tuple[str, ...] = ()
    values: dict[str, ValueMap] = field(default_factory=dict)
    units: dict[str, Units] = field(default_factory=dict)
    decimal: str = ""
    dates: str = ""
    join: dict[str, "TableSpec"] = field(default_factory=dict)
    like: str = ""
    because: str = ""
    cites: tuple[Citation, ...] = ()
    basis: str = "stated"
    origin: Origin | None = None

    @property
    def layout(self) -> Layout:
        return Layout(self.sheet, self.header_row, self.last_row)


def is_joinable(field: Field) -> bool:
    return field.type in ("list", "group")


def joined_fields(name: str, field: Field) -> dict[str, Field]:
    """What the columns of a list's or group's own sheet hold."""
    item = field.of or field
    return item.fields or {name: item}


def _read_row_number(raw: Any) -> int:
    if (number := read_integer(raw)) < 1:
        raise InputError("rows are numbered from 1")
    return number


def _for_some(names: list[str], read: Callable[[Any], Any]) -> Callable[[Any], dict[str, Any]]:
    return lambda raw: shapes.by_name(read)(shapes.mapping(raw, names))


def _readers(fields: dict[str, Field], special: tuple[str, ...]) -> dict[str, Callable[[Any], Any]]:
    return {
        "file": shapes.prose,
        "sheet": shapes.prose,
        "header_row": _read_row_number,
        "last_row": _read_row_number,
        "columns": shapes.by_name(shapes.one_of([*fields, *special])),
        "ignore": shapes.each(shapes.prose),
        "blanks": shapes.each(shapes.prose),
        "values": _for_some(list(fields), read_value_map),
        "units": _for_some([name for name, each in fields.items() if each.is_numeric], read_units),
        "decimal": shapes.one_of(DECIMAL_MARKS),
        "dates": shapes.one_of(DATE_ORDERS),
    }


def _read_joins(raw: Any, contract: Contract) -> dict[str, TableSpec]:
    def read(pair: tuple[str, Any]) -> TableSpec:
        name, entry = pair
        readers = _readers(joined_fields(name, contract.fields[name]), ("id",))
        keys = shapes.mapping({"sheet": entry} if isinstance(entry, str) else entry, readers)
        if not keys.get("sheet") and not keys.get("file"):
            raise InputError("name the sheet or file that holds its rows")
        return TableSpec(**shapes.entries(keys, readers))

    entries = shapes.mapping(raw, [name for name, each in contract.fields.items() if is_joinable(each)])
    return shapes.by_name(read)({name: (name, entry) for name, entry in entries.items()})


def read_table_spec(raw: Any, contract: Contract) -> TableSpec:
    if isinstance(raw, str):
        return TableSpec(shapes.prose(raw))
    readers = _readers(contract.fields, SPECIAL_COLUMNS) | {
        "notes": shapes.each(shapes.prose),
        "join": lambda joins: _read_joins(joins, contract),
        "like": read_name,
        "because": shapes.prose,
        "cites": read_citations,
        "basis": shapes.one_of(BASES),
        "origin": read_origin,
    }
    return TableSpec(**shapes.entries(shapes.mapping(raw, readers, required=["file"]), readers))
