"""What a person has chosen about how to read a spreadsheet, and the `tables` entry that it amounts to."""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from rules.canonical import present
from rules.tables.grid import Layout

FIELD, UNIT = "field:", "unit:"
SIDES = ("input", "output")
UNKNOWN, NONE = ":unknown", ":none"  # In a map of values.


@dataclass(frozen=True)
class ColumnChoice:
    """`holds` is field:NAME, unit:COLUMN, note, ignore or a special column; with no contract, input or output.

    From `type` to `may_be_unknown` are for a field that is being proposed, and `factors` and `round` for units.
    """

    holds: str = ""
    type: str = ""
    unit: str = ""
    label: str = ""
    may_be_unknown: bool = False
    values: dict[str, str] | None = None  # A cell that maps to nothing is not listed yet.
    factors: dict[str, dict[str, str]] = field(default_factory=dict)
    round: int | None = None

    @property
    def field_name(self) -> str:
        return self.holds.removeprefix(FIELD) if self.holds.startswith(FIELD) else ""

    @property
    def measured_column(self) -> str:
        return self.holds.removeprefix(UNIT) if self.holds.startswith(UNIT) else ""


@dataclass(frozen=True)
class Choices:
    sheet: str = ""
    header_row: int = 0
    last_row: int = 0
    decimal: str = ""
    dates: str = ""
    blanks: list[str] = field(default_factory=list)
    like: str = ""
    join: dict[str, str] = field(default_factory=dict)
    columns: dict[str, ColumnChoice] = field(default_factory=dict)
    made_for: str = ""  # The name of an earlier file. They are then kept only if this one has the same columns.

    @classmethod
    def from_text(cls, text: str) -> "Choices":
        data = json.loads(text)
        return cls(**data | {"columns": {name: ColumnChoice(**each) for name, each in data.get("columns", {}).items()}})

    def to_text(self) -> str:
        return json.dumps(asdict(self))

    @property
    def layout(self) -> Layout:
        return Layout(self.sheet, self.header_row, self.last_row)

    def naming(self, names: dict[str, str]) -> "Choices":
        """Once the columns in `names` have become fields of a contract."""
        named = {column: replace(self.columns[column], holds=FIELD + name) for column, name in names.items()}
        return replace(self, columns=self.columns | named)

    def table_data(self, filename: str) -> dict[str, Any]:
        """As it would stand in oracle.yaml, but for the layout, by which the grid has already been found."""
        columns, values, units = {}, {}, {}
        aside: dict[str, list[str]] = {"note": [], "ignore": []}
        for name, choice in self.columns.items():
            if choice.holds in aside:
                aside[choice.holds].append(name)
            elif choice.measured_column:
                factors = {unit: present(**factor) for unit, factor in choice.factors.items() if any(factor.values())}
                measured = self.columns[choice.measured_column].field_name
                units[measured] = present(column=name, factors=factors, round=choice.round)
            else:
                columns[name] = choice.field_name or choice.holds
            if choice.field_name and choice.values is not None:
                states = {UNKNOWN: None, NONE: {"none": True}}
                values[choice.field_name] = {cell: states.get(to, to) for cell, to in choice.values.items() if to}
        return present(
            file=filename,
            columns=columns,
            notes=aside["note"],
            ignore=aside["ignore"],
            values=values,
            units=units,
            blanks=self.blanks,
            decimal=self.decimal,
            dates=self.dates,
            like=self.like,
            join={name: sheet for name, sheet in self.join.items() if sheet},
        )
