"""One kind of scenario: which gold rows it is made from, what a person enters, and the steps that they take."""

from dataclasses import dataclass, field
from typing import Any

from rules.canonical import present
from rules.state.scenarios.actions import Action

EACH_VALUE, BLANK_OR_NOT, ONE_OR_SEVERAL, SAME_AS = "each value", "blank or not", "one or several", "same as"


@dataclass(frozen=True)
class Value:
    """A column as a person would write it. In `path`, each name but the last is a reference that is followed."""

    path: tuple[str, ...]
    labels: dict[str, str] = field(default_factory=dict)  # What the pages call each stored code.
    divided_by: int | None = None
    places: int | None = None
    date_format: str = ""

    def to_data(self) -> str | dict[str, Any]:
        numbers = {"divided_by": self.divided_by, "places": self.places}
        options = present(labels=self.labels, date_format=self.date_format)
        options |= {key: str(number) for key, number in numbers.items() if number is not None}
        return {"from": ".".join(self.path)} | options if options else ".".join(self.path)


@dataclass(frozen=True)
class Projection:
    """What is taken from a row. What it `shows` is only ever looked for on a page, so it may be derived."""

    enters: dict[str, Value]
    shows: dict[str, Value] = field(default_factory=dict)

    def to_data(self) -> dict[str, Any]:
        parts = {"enters": self.enters, "shows": self.shows}
        return present(**{key: {name: each.to_data() for name, each in part.items()} for key, part in parts.items()})


@dataclass(frozen=True)
class Items:
    """The rows of `table` that refer to the scenario's row, such as an order's lines."""

    table: str
    projection: Projection
    by: str = ""  # The referring column, where there are several.
    order_by: str = ""

    def to_data(self) -> dict[str, Any]:
        return present(rows=self.table, by=self.by, order_by=self.order_by) | self.projection.to_data()


@dataclass(frozen=True)
class Variation:
    """A way in which scenarios differ, every side of which the browser lane must try."""

    name: str  # A value, a list, or LIST.VALUE.
    kind: str
    other: str = ""  # For SAME_AS.

    def to_data(self) -> dict[str, str]:
        return {self.name: f"{self.kind} {self.other}".strip()}


@dataclass(frozen=True)
class Stored:
    """Gold rows that a step must leave in the store: those linked to the scenario's rows that match `where`."""

    table: str
    by: str = ""
    where: dict[str, str] = field(default_factory=dict)

    def to_data(self) -> str | dict[str, Any]:
        options = present(by=self.by, where=self.where)
        return {"table": self.table} | options if options else self.table


@dataclass(frozen=True)
class Step:
    name: str
    do: tuple[Action, ...]
    stores: tuple[Stored, ...] = ()
    only_if: str = ""  # A value that must be neither blank nor no.

    def to_data(self) -> dict[str, Any]:
        do, stores = [each.to_data() for each in self.do], [each.to_data() for each in self.stores]
        return present(name=self.name, only_if=self.only_if, do=do, stores=stores)


@dataclass(frozen=True)
class Declaration:
    """There is a scenario for each gold row of `table` that matches `where`."""

    name: str
    table: str
    projection: Projection
    steps: tuple[Step, ...]
    lists: dict[str, Items] = field(default_factory=dict)
    variations: tuple[Variation, ...] = ()
    where: dict[str, str] = field(default_factory=dict)

    @property
    def tables(self) -> list[str]:
        """Those that it writes. It may also take labels from the tables that these refer to."""
        stored = (each.table for step in self.steps for each in step.stores)
        return list(dict.fromkeys([self.table, *(items.table for items in self.lists.values()), *stored]))

    def to_data(self) -> dict[str, Any]:
        """Without its name, which is its record's id."""
        return self.projection.to_data() | present(
            each=self.table,
            where=self.where,
            lists={name: items.to_data() for name, items in self.lists.items()},
            variations=[each.to_data() for each in self.variations],
            steps=[step.to_data() for step in self.steps],
        )
