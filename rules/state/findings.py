"""What a comparison found."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from dataclasses import field as attribute
from typing import Any

from rules.canonical import present
from rules.state.database import Row

GOLD, STORE = SIDES = ("gold", "store")
MOST_ALIKE, MOST_IN_ALL = 100, 2000
KINDS = {
    "unclassified_table": "Unclassified table",
    "unclassified_column": "Unclassified column",
    "missing_table": "Missing table",
    "missing_column": "Missing column",
    "duplicate_key": "Key not unique",
    "missing_row": "Missing row",
    "extra_row": "Extra row",
    "wrong_value": "Wrong value",
    "wrong_reference": "Wrong reference",
    "dangling_reference": "Reference to nothing",
    "broken_rule": "Broken rule",
}
UNCLASSIFIED = ("unclassified_table", "unclassified_column")
_ALWAYS = ("kind", "table", "key", "field", "expected", "actual", "side")


@dataclass(frozen=True)
class Finding:
    """`side` is the database at fault, and `follows` counts the other rows that this one explains.

    `gold_row` and `store_row` hold the row's id, key and references, as they are stored.
    """

    kind: str
    table: str
    key: dict[str, Any] | None = None
    field: str | None = None
    expected: Any = None
    actual: Any = None
    side: str = STORE
    detail: str = ""
    follows: int = 0
    gold_row: Row | None = attribute(default=None, compare=False, repr=False)
    store_row: Row | None = attribute(default=None, compare=False, repr=False)

    def to_data(self) -> dict[str, Any]:
        always = {name: getattr(self, name) for name in _ALWAYS}
        return always | present(detail=self.detail, follows=self.follows or None)

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Finding":
        return cls(**{name: data[name] for name in (*_ALWAYS, "detail", "follows") if name in data})


@dataclass(frozen=True)
class Omitted:
    """How many more findings are like the last one listed of this kind, table and field."""

    kind: str
    table: str
    field: str | None
    side: str
    count: int


@dataclass
class Findings:
    """Lists the first few of each sort, and counts the rest."""

    limit: int = MOST_ALIKE
    listed: list[Finding] = attribute(default_factory=list)
    omitted: list[Omitted] = attribute(default_factory=list)

    def add_alike(self, rows: Sequence[int], describe: Callable[[int], Finding]) -> None:
        room = max(1, min(self.limit, max(MOST_IN_ALL, self.limit) - len(self.listed)))
        self.listed.extend(map(describe, rows[:room]))
        if len(rows) > room:
            last = self.listed[-1]
            self.omitted.append(Omitted(last.kind, last.table, last.field, last.side, len(rows) - room))


@dataclass(frozen=True)
class Comparison:
    """`rows` has each compared table's number of rows in the gold and in the store."""

    findings: list[Finding]
    omitted: list[Omitted]
    rows: dict[str, tuple[int, int]]
    draft: bool = False

    @property
    def total(self) -> int:
        return len(self.findings) + sum(more.count for more in self.omitted)

    @property
    def why_incomplete(self) -> str:
        if self.draft:
            return "the contract is a draft; finish it, then delete the line `draft: true`"
        return "" if any(gold for gold, _ in self.rows.values()) else "the gold has no rows, so nothing was checked"

    @property
    def verdict(self) -> str:
        return "fail" if self.findings else "incomplete" if self.why_incomplete else "pass"

    def to_data(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "findings": [finding.to_data() for finding in self.findings],
            "omitted": [vars(more) for more in self.omitted],
            "rows": {name: dict(zip(SIDES, counts, strict=True)) for name, counts in self.rows.items()},
            **present(incomplete=self.why_incomplete),
        }
