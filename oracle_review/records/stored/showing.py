"""What a reviewer sees beside a state record's sentences: rows of the gold data, and what is wrong with them."""

from dataclasses import dataclass
from functools import cached_property

from rules.oracle.records import StateRecord
from rules.oracle.stored.changes import RowChange, TableChange, described
from rules.oracle.stored.faults import Example, example_of, faults_in
from rules.oracle.stored.gaps import misfits, unclassified
from rules.oracle.stored.gold import Tables
from rules.oracle.stored.records import GOLD, Classification, Effect, Excluded, Gold, Terms, exclusion_term, gold_in
from rules.oracle.stored.rows import GoldRows, Shown, gold_rows
from rules.oracle.stored.scenario import Scenario

SAMPLE_ROWS, TABLES_SAMPLED, CHANGES_SHOWN, WARNINGS_SHOWN = 3, 30, 5, 10


@dataclass(frozen=True)
class Sample:
    """Turned on its side, since a table may be far wider than the page: each column has its name, a note and cells."""

    table: str
    size: int
    columns: list[tuple[str, str, list[Shown]]]

    @property
    def count(self) -> range:
        return range(1, len(self.columns[0][2]) + 1 if self.columns else 0)


def sample_of(rows: GoldRows, table: str, only: str = "") -> Sample:
    """With `only`, that column and the business key."""
    picked = rows.sample(table, SAMPLE_ROWS, only) or rows.sample(table, SAMPLE_ROWS)
    names = dict.fromkeys([*rows.key_of(table), only]) if only else rows.tables[table].names
    columns = [
        (
            name,
            "not compared" if exclusion_term(table, name) in rows.terms else "",
            [rows.shown(table, name, row[name]) for row in picked],
        )
        for name in names
    ]
    return Sample(table, rows.tables[table].size, columns if picked else [])


@dataclass(frozen=True)
class StoredView:
    """`standing` has the oracle's records as they are. It is empty where this one no longer fits them."""

    record: StateRecord
    standing: Terms

    @cached_property
    def _terms(self) -> Terms:
        return {name: term for name, term in self.standing.items() if term.id != self.record.id} | {
            self.record.name: self.record
        }

    @property
    def _tables(self) -> Tables:
        return tuple(gold_in(self._terms).values())

    @cached_property
    def samples(self) -> list[Sample]:
        record, gold = self.record, gold_in(self._terms)
        if isinstance(record, Gold):
            wanted = [(name, "") for name in list(gold)[:TABLES_SAMPLED]]
        elif isinstance(record, Classification | Effect | Excluded) and record.table in gold:
            wanted = [(record.table, record.column if isinstance(record, Excluded) else "")]
        elif isinstance(record, Scenario) and self.example and not self.example.name and record.declares.table in gold:
            wanted = [(record.declares.table, "")]
        else:
            return []
        with gold_rows(self._tables, self._terms) as rows:
            return [sample_of(rows, name, only) for name, only in wanted if only in ("", *gold[name].names)]

    @property
    def unsampled(self) -> int:
        return max(len(self._tables) - TABLES_SAMPLED, 0)

    @property
    def is_not_in_gold(self) -> bool:
        return isinstance(self.record, Excluded) and bool(self._tables) and not self.samples

    @cached_property
    def changes(self) -> list[tuple[TableChange, list[RowChange]]]:
        """Of gold data that would replace what is in force."""
        old, new = self.standing.get(GOLD), self.record
        if not (isinstance(old, Gold) and isinstance(new, Gold)) or old.tables == new.tables:
            return []
        return described(old.tables, new.tables, self._terms, CHANGES_SHOWN)

    @property
    def with_new_columns(self) -> list[str]:
        return [change.name for change, _ in self.changes if change.new_columns or change.old is None]

    @cached_property
    def example(self) -> Example | None:
        record = self.record
        return example_of(record.declares, self._terms) if isinstance(record, Scenario) and self._tables else None

    @cached_property
    def _warnings(self) -> list[str]:
        record, terms = self.record, self._terms
        if isinstance(record, Gold):
            gaps = [*unclassified(terms), *misfits(terms)] if self.changes else []
            return [each.words for each in gaps] + [each.words for each in faults_in(terms)]
        if isinstance(record, Classification):
            own = [each.words for each in faults_in(terms) if each.table == record.table]
            return own + [gap.words for gap in unclassified(terms) if gap.table == record.table]
        return self.example.warnings if self.example else []

    @property
    def warnings(self) -> list[str]:
        more = len(self._warnings) - WARNINGS_SHOWN
        return self._warnings[:WARNINGS_SHOWN] + [f"… and {more:,} more."] * (more > 0)
