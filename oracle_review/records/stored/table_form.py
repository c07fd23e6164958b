"""The form that says how one table is compared, column by column."""

import keyword
from typing import Any

from oracle_review.records.building.clauses import Clause
from oracle_review.records.building.parts import Option, Part, Sheet, run, said, stack
from oracle_review.records.building.record_form import RecordForm
from oracle_review.records.building.subjects import Setting
from oracle_review.records.stored.showing import sample_of
from rules.canonical import digest, present
from rules.contract.fields import Field
from rules.errors import InputError
from rules.language.scope import Scope
from rules.oracle.record_reader import read_record
from rules.oracle.records import Term
from rules.oracle.stored.faults import contract_so_far
from rules.oracle.stored.gold import GoldTable
from rules.oracle.stored.guessing import guessed_columns
from rules.oracle.stored.records import Classification, exclusion_term, gold_in, table_term, those
from rules.oracle.stored.rows import gold_rows
from rules.state.reading import check_contract
from rules.state.sqlite import kind_of

FILLED, IDENTICAL, THERE = "filled", "identical", "there"
EXACT, OWN, REFERS, RULE, ELSEWHERE = "exact", "own", "refers", "rule", "elsewhere"
_ROLES = [
    Option(FILLED, "Scenarios fill it"),
    Option(IDENTICAL, "It is there before any scenario, and stays identical"),
    Option(THERE, "It is there before any scenario, and is compared column by column"),
]
_WAYS = [
    Option(EXACT, "must be exactly as in the gold"),
    Option(OWN, "is the row's own number, and may differ"),
    Option(REFERS, "must point at the same row of"),
    Option(RULE, "is checked by a rule"),
]
_TYPES = {"integer": "number", "float": "number", "decimal": "number", "boolean": "boolean", "date": "date"}


def field_name(table: str, column: str) -> str:
    """Not by position, since the gold data may be replaced while the form is open."""
    return f"column-{digest([table, column])[-10:]}"


def _can_be_named(name: str) -> bool:
    return name.isidentifier() and not keyword.iskeyword(name)


def _fields(table: GoldTable) -> dict[str, Field]:
    named = (each for each in table.columns if _can_be_named(each.name))
    return {each.name: Field(_TYPES.get(kind_of(each.type), "text"), label=each.name) for each in named}


class TableForm(RecordForm):
    kind = "table"

    def build(self) -> None:
        terms, sheet, start = self.rulebook.terms, self.sheet, self.start
        self.gold, self.columns = gold_in(terms), dict[str, Any]()
        free = [name for name in self.gold if table_term(name) not in terms or name == start.get("table")]
        role = FILLED if not start.get("baseline") else THERE if start.get("columns") else IDENTICAL
        if not self.is_bound:
            sheet["table"] = start.get("table", "")
        self.table = sheet.select("table", "Table", [Option(name, name) for name in free], labelled=True)
        self.role = sheet.select("role", "What becomes of it", _ROLES, role, labelled=True)
        self.parts = [self.watch("table", self.table)]
        if not self.table.value:
            sheet.fault(self.table, "choose one" if free else "the gold data has no table left to classify")
            return
        self.parts.append(self.role)
        if self.role.value != IDENTICAL:
            self.parts.append(self.watch("columns", self._columns(self.gold[self.table.value])))

    def _columns(self, table: GoldTable) -> Part:
        tables, terms = tuple(self.gold.values()), self.rulebook.terms
        is_edit = self.start.get("table") == table.name and "columns" in self.start
        self.before = self.start["columns"] if is_edit else guessed_columns(tables).get(table.name, {})
        with gold_rows(tables, terms) as rows:
            examples = {name: cells for name, _, cells in sample_of(rows, table.name).columns}
        self.columns = {"key": [], "exact": [], "refers": {}, "rules": {}}
        parts = [self._column(table, name, [cell.text for cell in examples.get(name, [])]) for name in table.names]
        hint = "The business key is the columns that tell one row from another, whatever its number."
        group = Part("group", "columns", "Its columns", parts=parts, hint=hint, labelled=True)
        if not self.columns["key"]:
            self.sheet.fault(group, "tick the columns of the business key")
        return group

    def _fill(self, name: str, column: str) -> None:
        before, sheet = self.before, self.sheet
        ways = {RULE: before.get("rules", {}), REFERS: before.get("refers", {}), EXACT: before.get("exact", [])}
        ways |= {OWN: [before.get("id")] * (column not in before.get("key", []))}
        is_key = column in before.get("key", [])
        sheet[f"{name}-way"] = next((way for way, named in ways.items() if column in named), EXACT * is_key)
        sheet[f"{name}-parent"], sheet[f"{name}-key"] = ways[REFERS].get(column, ""), "on" * is_key

    def _column(self, table: GoldTable, column: str, examples: list[str]) -> Part:
        sheet, name, found = self.sheet, field_name(table.name, column), self.columns
        if f"{name}-way" not in sheet.values:
            self._fill(name, column)
        is_excluded = exclusion_term(table.name, column) in self.rulebook.terms
        elsewhere = Option(ELSEWHERE, "is left out by an exclusion" if is_excluded else "is not decided yet")
        way = sheet.select(f"{name}-way", f"How {column} is compared", [*_WAYS, elsewhere], ELSEWHERE)
        key = Part("check", f"{name}-key", "Part of the business key", sheet[f"{name}-key"], style="plain")
        line, below = [way], [said(f"For example: {' · '.join(examples)}", "hint")] * bool(examples)
        if way.value == EXACT:
            found["exact"].append(column)
        elif way.value == OWN and found.setdefault("id", column) != column:
            sheet.fault(way, f"{found['id']} is the row's own number already")
        elif way.value == REFERS:
            parent = sheet.select(f"{name}-parent", f"What {column} points at", [Option(n, n) for n in self.gold])
            line.append(parent)
            found["refers"][column] = parent.value
            if not parent.value:
                sheet.fault(parent, "choose a table")
        elif way.value == RULE:
            stored = self.before.get("rules", {}).get(column)
            rule = self.clause(self._scope(table), f"{name}-rule", f"The rule for {column}", stored, required=True)
            found["rules"][column] = stored if stored and rule.text == self._as_built(table, stored) else rule.text
            below.append(rule.part)
        if is_excluded and way.value != ELSEWHERE:
            below.append(said("An exclusion leaves it out, so this counts only once that is withdrawn.", "hint"))
        if key.value:
            found["key"].append(column)
            if way.value not in (EXACT, REFERS):
                sheet.fault(way, "a column of the business key must be exact, or point at a row")
        return Part("group", name, column, parts=[stack(run(*line, key), *below)], labelled=True, style="field-row")

    def _as_built(self, table: GoldTable, rule: str) -> str:
        """Rows space and name things their own way, and a rule that was not touched must not count as changed."""
        return Clause(Setting.of(Sheet(), self._scope(table)), "rule", "", rule).text

    def _scope(self, table: GoldTable) -> Scope:
        """A table that refers to this one stands for its rows that do."""
        referring = [each.table for each in those(Classification, self.rulebook.terms) if table.name in each.parents]
        lists = {
            name: Field("list", label=name, of=Field("group", label="row", fields=_fields(self.gold[name])))
            for name in referring
            if name in self.gold and _can_be_named(name)
        }
        return Scope(lists | _fields(table), {})

    def claim(self) -> dict[str, Any]:
        columns = self.columns
        if columns:
            kept = [name for name in self.before.get("key", []) if name in columns["key"]]  # Findings keep its order.
            columns = columns | {"key": list(dict.fromkeys([*kept, *columns["key"]]))}
            if "id" not in columns and self.before.get("id") in (*columns["exact"], *columns["refers"]):
                columns["id"] = self.before["id"]
        claim = present(table=self.table.value, baseline=self.role.value != FILLED, columns=present(**columns))
        self._require_a_fit(claim)
        return claim

    def _require_a_fit(self, claim: dict[str, Any]) -> None:
        record = read_record({"id": self.start.get("id", "new"), "kind": self.kind} | claim, self.contract)
        assert isinstance(record, Term)
        try:
            check_contract(contract_so_far(self.rulebook.terms | {record.name: record}))
        except InputError as error:
            for problem in error.problems:
                if problem.place[:2] == ("tables", claim["table"]):
                    raise InputError(problem.cause, "columns", *problem.place[3:]) from None
