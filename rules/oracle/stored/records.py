"""The records that say what must be stored. Scenarios, which rest on these, are in `scenario`."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from rules.canonical import present
from rules.errors import InputError, Problems, quoted, suggest
from rules.oracle.contract import Contract
from rules.oracle.records import StateRecord, Term
from rules.oracle.stored.gold import GoldTable, Tables
from rules.state import contract as state
from rules.state import words
from rules.wording import counted

Terms = dict[str, Term]
Sentences = list[tuple[str, list[str]]]
R = TypeVar("R", bound=StateRecord)
GOLD = "the gold data"


def table_term(table: str) -> str:
    return f"how {quoted_whole(table)} is compared"


def exclusion_term(table: str, column: str = "") -> str:
    return f"the exclusion of {' of '.join(map(quoted_whole, filter(None, (column, table))))}"


def columns_term(table: str) -> str:
    return f"the columns of {quoted_whole(table)}"


def rows_term(table: str) -> str:
    return f"the rows of {quoted_whole(table)}"


def _column_term(table: str, column: str) -> str:
    return f"the column {quoted_whole(column)} of {quoted_whole(table)}"


def quoted_whole(name: str) -> str:
    """Never shortened, so that two long names stay apart."""
    return f"“{name}”"


def those(kind: type[R], terms: Terms) -> list[R]:
    return sorted((term for term in terms.values() if isinstance(term, kind)), key=lambda term: term.name)


def gold_in(terms: Terms) -> dict[str, GoldTable]:
    gold = terms.get(GOLD)
    return gold.by_name if isinstance(gold, Gold) else {}


def classification_in(terms: Terms, table: str) -> "Classification | None":
    return term if isinstance(term := terms.get(table_term(table)), Classification) else None


def _require_in_gold(terms: Terms, table: str) -> GoldTable:
    if not (gold := gold_in(terms)):
        raise InputError("the oracle has no gold data yet; add that first")
    if table not in gold:
        raise InputError(f"the gold data has no table {quoted(table)}{suggest(table, gold)}")
    return gold[table]


class Gold(StateRecord, frozen=True, kw_only=True):
    kind = "gold"

    tables: Tables

    @property
    def by_name(self) -> dict[str, GoldTable]:
        return {table.name: table for table in self.tables}

    def claim_to_data(self, contract: Contract) -> dict[str, Any]:
        return {"tables": [table.to_data() for table in self.tables]}

    def rests_on(self, terms: Terms) -> set[str]:
        return set()

    def meanings(self) -> dict[str, Any]:
        """Table by table, so that a change sends back to review only the records that it bears on."""
        types = {table.name: {column.name: column.type for column in table.columns} for table in self.tables}
        single = {_column_term(table, name): kind for table, own in types.items() for name, kind in own.items()}
        rows = {rows_term(table.name): table.digest for table in self.tables}
        return {columns_term(table): own for table, own in types.items()} | single | rows

    def words(self, terms: Terms) -> Sentences:
        rows = counted(sum(table.size for table in self.tables), "row")
        return [("Holds", [f"{rows} in {counted(len(self.tables), 'table')}"])]


class Classification(StateRecord, frozen=True, kw_only=True):
    """A baseline table with no `columns` must stay identical."""

    kind = "table"

    table: str
    baseline: bool = False
    columns: state.TableContract | None = None

    @property
    def named(self) -> tuple[str, ...]:
        """The columns that it classifies."""
        return self.columns.required if self.columns else ()

    @property
    def parents(self) -> Iterable[str]:
        return self.columns.refers.values() if self.columns else ()

    def claim_to_data(self, contract: Contract | None = None) -> dict[str, Any]:
        columns = self.columns.to_data() if self.columns else None
        return present(table=self.table, baseline=self.baseline, columns=columns)

    def rests_on(self, terms: Terms) -> set[str]:
        known, problems = _require_in_gold(terms, self.table).names, Problems()
        for name in self.named:
            if name not in known:
                problems.add(f"in the gold data, {self.table} has no column {quoted(name)}{suggest(name, known)}")
        for parent in self.parents:
            with problems.at():
                _require_in_gold(terms, parent)
        problems.raise_any()
        return {rows_term(self.table)}

    def meanings(self) -> dict[str, Any]:
        return {self.name: self.claim_to_data()}

    def words(self, terms: Terms) -> Sentences:
        if self.columns:
            identical = tuple(each.table for each in those(Classification, terms) if not each.columns)
            own = replace(self.columns, baseline=self.baseline)
            lines = words.table_words(self.table, own, state.StateContract(baseline=identical))
        else:
            lines = words.baseline_words(self.table)
        return [("Table", [self.table]), ("Requires", lines)]


class Excluded(StateRecord, frozen=True, kw_only=True):
    """It outranks the table's classification, so that withdrawing it brings back the check that was there before."""

    kind = "exclusion"

    table: str
    column: str = ""
    covered_by: str

    @property
    def exclusion(self) -> state.Exclusion:
        return state.Exclusion(self.because, self.covered_by)

    @property
    def subject(self) -> str:
        return _column_term(self.table, self.column) if self.column else f"the whole table {quoted_whole(self.table)}"

    def claim_to_data(self, contract: Contract) -> dict[str, Any]:
        return {"table": self.table, "column": self.column, "covered_by": self.covered_by}

    def rests_on(self, terms: Terms) -> set[str]:
        """What it names may be in the store alone. No row bears on it, since none is compared there."""
        own, table = classification_in(terms, self.table), gold_in(terms).get(self.table)
        paired_by = (
            (*own.columns.key, own.columns.id) if own and own.columns else table.primary if own and table else ()
        )
        if self.column and self.column in paired_by:
            raise InputError(f"rows of {self.table} are paired by {quoted(self.column)}, so it cannot be excluded")
        if table and not self.column:
            return {columns_term(self.table)}
        return {_column_term(self.table, self.column)} if table and self.column in table.names else set()

    def words(self, terms: Terms) -> Sentences:
        return [("Not compared", [self.subject]), ("Covered by", [self.covered_by])]


class Effect(StateRecord, frozen=True, kw_only=True):
    """A side effect outside the database: seen as the rows of a `table`, or else excluded."""

    kind = "side_effect"

    called: str
    what: str = ""
    table: str = ""
    covered_by: str = ""

    @property
    def side_effect(self) -> state.SideEffect:
        return state.SideEffect(
            self.table, None if self.table else state.Exclusion(self.because, self.covered_by), self.what
        )

    def claim_to_data(self, contract: Contract) -> dict[str, Any]:
        return {"name": self.called, "what": self.what, "table": self.table, "covered_by": self.covered_by}

    def rests_on(self, terms: Terms) -> set[str]:
        return {columns_term(_require_in_gold(terms, self.table).name)} if self.table else set()

    def words(self, terms: Terms) -> Sentences:
        named = ("Side effect", [f"{self.called}: {self.what}" if self.what else self.called])
        if self.table:
            return [named, ("Checked as", [f"the rows of {self.table}"])]
        return [named, ("Not checked", ["it happens outside the database"]), ("Covered by", [self.covered_by])]
