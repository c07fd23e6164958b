"""The state contract: how each table and column is compared, or why it is not."""

from dataclasses import dataclass, field
from typing import Any

from rules.canonical import present

FORMAT = 1


@dataclass(frozen=True)
class Exclusion:
    because: str
    covered_by: str

    def to_data(self) -> dict[str, Any]:
        return {"because": self.because, "covered_by": self.covered_by}


@dataclass(frozen=True)
class TableContract:
    """`baseline` marks a table that is there before any scenario, yet is not compared column for column."""

    key: tuple[str, ...]
    id: str = ""
    exact: tuple[str, ...] = ()
    refers: dict[str, str] = field(default_factory=dict)
    rules: dict[str, str] = field(default_factory=dict)
    excluded: dict[str, Exclusion] = field(default_factory=dict)
    baseline: bool = False

    @property
    def compared(self) -> tuple[str, ...]:
        """The columns that must agree with the gold's. A column of the key is exact unless it refers."""
        return tuple(dict.fromkeys([*self.key, *self.exact, *self.refers]))

    @property
    def required(self) -> tuple[str, ...]:
        """The columns that both databases must have."""
        return tuple(dict.fromkeys([*([self.id] if self.id else []), *self.compared, *self.rules]))

    @property
    def columns(self) -> tuple[str, ...]:
        return (*self.required, *self.excluded)

    def to_data(self) -> dict[str, Any]:
        return present(
            key=list(self.key),
            id=self.id,
            exact=list(self.exact),
            refers=dict(self.refers),
            rules=dict(self.rules),
            excluded=_each_to_data(self.excluded),
            baseline=self.baseline,
        )


@dataclass(frozen=True)
class SideEffect:
    """Something done outside the database: declared by the `table` that queues it, or else excluded."""

    table: str = ""
    exclusion: Exclusion | None = None
    what: str = ""

    def to_data(self) -> dict[str, Any]:
        return present(what=self.what, table=self.table) | (self.exclusion.to_data() if self.exclusion else {})


@dataclass(frozen=True)
class StateContract:
    baseline: tuple[str, ...] = ()
    tables: dict[str, TableContract] = field(default_factory=dict)
    excluded: dict[str, Exclusion] = field(default_factory=dict)
    side_effects: dict[str, SideEffect] = field(default_factory=dict)
    draft: bool = False

    @property
    def compared_tables(self) -> tuple[str, ...]:
        return (*self.baseline, *self.tables)

    @property
    def baseline_tables(self) -> tuple[str, ...]:
        return (*self.baseline, *(name for name, table in self.tables.items() if table.baseline))

    def referring_to(self, name: str) -> list[str]:
        return [other for other, table in self.tables.items() if name in table.refers.values()]

    def to_data(self) -> dict[str, Any]:
        return present(
            format=FORMAT,
            draft=self.draft,
            baseline=list(self.baseline),
            tables=_each_to_data(self.tables),
            excluded=_each_to_data(self.excluded),
            side_effects=_each_to_data(self.side_effects),
        )


def _each_to_data(entries: dict[str, Any]) -> dict[str, Any]:
    return {name: entry.to_data() for name, entry in entries.items()}
