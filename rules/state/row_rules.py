"""Checking a column by its rule, on the gold as well as on the store."""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import groupby, repeat
from typing import Any

from rules.contract.fields import Field
from rules.contract.numbers import from_binary, from_ratio, is_number, numeral
from rules.contract.values import NONE, State
from rules.errors import InputError, quoted, within
from rules.language import tree as t
from rules.language.bind import bind
from rules.language.evaluate import FROM_FLOAT, CannotEvaluate, UnusableAnswer, evaluator
from rules.language.parse import parse
from rules.language.scope import Scope
from rules.state.contract import StateContract
from rules.state.findings import GOLD, SIDES, STORE, Finding, Findings
from rules.state.paired import PAIRED, Paired, numbers, where
from rules.state.quick_rules import BROKEN, UNSURE, quick_outcomes
from rules.state.rule_names import RuleNames, names_of_rule
from rules.state.values import NUMBER_KINDS, plain

_UNUSABLE = (CannotEvaluate, UnusableAnswer)


def _type_of(table: Paired, column: str, timestamps: str) -> str:
    kind = table.readings[column].kind
    if kind == "any":
        first = next((value for value in table.spools[GOLD].values(column) if value is not None), "")
        return "text" if isinstance(first, str | bytes) else "number"
    return (
        "number" if kind in NUMBER_KINDS else {"boolean": kind, "date": kind, "timestamp": timestamps}.get(kind, "text")
    )


def _converter(column: str, wanted: str) -> Callable[[Any], Any]:
    """To a value of the expression language, where NULL is none."""

    @lru_cache(maxsize=20_000)
    def convert(value: Any) -> Any:
        try:
            match value, wanted:
                case None, _:
                    return NONE
                case (int(), "number") | (str(), "text"):
                    return value
                case float(), "number":
                    return from_binary(value)
                case Decimal(), "number":
                    return from_ratio(*value.as_integer_ratio())
                case 0 | 1, "boolean":
                    return bool(value)
                case str(), "date":
                    return date.fromisoformat(value[:10])
        except (ValueError, ArithmeticError):
            pass
        raise CannotEvaluate(f"{column} holds {quoted(plain(value))}, which is not {'a ' * (wanted != 'text')}{wanted}")

    return convert


class Rule:
    def __init__(self, table: Paired, column: str, tree: t.Node, names: RuleNames, tables: dict[str, Paired]) -> None:
        self.table, self.column, self.names = table, column, names
        self.children = {name: tables[child] for name, child in names.tables.items()}
        try:  # A timestamp is its text, which keeps the time of day, unless the rule needs it to be a date.
            self.tree = bind(tree, scope := self._scope("text"))
        except InputError:
            self.tree = bind(tree, scope := self._scope("date"))
        self.scope, self.holds = scope, evaluator(self.tree)
        self.from_floats = table.readings[column].from_floats

    def _scope(self, timestamps: str) -> Scope:
        def fields(table: Paired, columns: dict[str, str]) -> dict[str, Field]:
            return {name: Field(_type_of(table, column, timestamps)) for name, column in columns.items()}

        inputs = fields(self.table, self.names.columns)
        for name, child in self.children.items():
            inputs[name] = Field("list", of=Field("group", fields=fields(child, self.names.members[child.plan.name])))
        outputs = {name: inputs.pop(name) for name, column in self.names.columns.items() if column == self.column}
        return Scope(inputs, outputs).judging()

    def _rows_referring(
        self, name: str, side: str, owners: Sequence[int]
    ) -> Callable[[int], tuple[dict[str, Any], ...]]:
        child, fields = self.children[name], self.scope.fields[name].item.fields
        links, is_wanted = child.links_to(self.table, side), bytearray(len(self.table.identity[side]))
        for owner in owners:
            is_wanted[owner] = True
        wanted = (map(is_wanted.__getitem__, pointers) for pointers in links)
        rows = where(map(any, zip(*wanted, strict=True)), range(child.size[side]))
        members = [
            (written, list(child.spools[side].values(column, rows)), _converter(column, fields[written].type))
            for written, column in self.names.members[child.plan.name].items()
        ]
        # Each is an owner and a place among `rows`, as one number, so that sorting brings an owner's rows together.
        size = len(rows)
        pairs = sorted(pointers[row] * size + at for pointers in links for at, row in enumerate(rows))
        ordered = array("q", (pair for pair, _ in groupby(pairs)))
        return lambda owner: tuple(
            {written: convert(values[pair % size]) for written, values, convert in members}
            for pair in ordered[bisect_left(ordered, owner * size) : bisect_left(ordered, (owner + 1) * size)]
        )

    def inputs(self, side: str, rows: Sequence[int]) -> Iterator[Callable[[], dict[str, Any]]]:
        """For each of the rows, which are in order, a function that gives what the rule may see."""
        if not rows:
            return
        own = [(name, _converter(column, self.scope.fields[name].type)) for name, column in self.names.columns.items()]
        referring = [(name, self._rows_referring(name, side, rows)) for name in self.children]
        stored = zip(
            *(self.table.spools[side].values(column, rows) for column in self.names.columns.values()), strict=True
        )
        marks = {FROM_FLOAT: True} if self.from_floats else {}
        for row, values in zip(rows, stored, strict=True):

            def seen(row: int = row, values: tuple[Any, ...] = values) -> dict[str, Any]:
                found = {name: convert(value) for (name, convert), value in zip(own, values, strict=True)}
                return found | {name: gather(row) for name, gather in referring} | marks

            yield seen

    def broken(self, side: str, rows: Sequence[int]) -> Sequence[int]:
        def fails(seen: Callable[[], dict[str, Any]]) -> bool:
            try:
                return self.holds(seen()) is not True
            except _UNUSABLE:
                return True

        types = {inner.type for field in self.scope.fields.values() for inner in field.parts()}
        is_arithmetic = types <= {"number", "list", "group"}
        quick = quick_outcomes(self.tree, self.table, self.children, self.names, side) if is_arithmetic else None
        known = quick or bytes([UNSURE]) * self.table.size[side]
        broken, unsure = (where(map(each.__eq__, map(known.__getitem__, rows)), rows) for each in (BROKEN, UNSURE))
        return numbers(sorted(broken + where(map(fails, self.inputs(side, unsure)), unsure)))

    def explained(self, seen: Callable[[], dict[str, Any]]) -> tuple[Any, str]:
        """What the column should hold, which is the rule itself unless that is an equation, and any trouble with it."""
        text = self.table.plan.rules[self.column]
        try:
            self.holds(values := seen())
            match self.tree:
                case t.Compare("==", t.Name(name), other) | t.Compare("==", other, t.Name(name)) if (
                    name in self.scope.outputs
                ):
                    return _plain(evaluator(other)(values), self.table.readings[self.column].kind), text
        except _UNUSABLE as error:
            return text, str(error)
        return text, ""


def _plain(value: Any, kind: str) -> Any:
    if is_number(value) and not (kind == "integer" and value.denominator == 1):
        return numeral(value)
    if isinstance(value, date):
        return value.isoformat()
    return None if isinstance(value, State) else plain(int(value) if is_number(value) else value)


def check_rules(contract: StateContract, tables: Sequence[Paired], findings: Findings) -> None:
    """Those that refer come first, so that a wrong amount on a line explains the total above it."""
    by_name = {table.plan.name: table for table in tables}
    for table in reversed(tables):
        rules = []
        for column, text in table.plan.rules.items():
            names = names_of_rule(contract, table.plan.name, column, tree := parse(text))
            if _can_check(contract, table, names, by_name, findings):
                with within("tables", table.plan.name, "rules", column):
                    rules.append(Rule(table, column, tree, names, by_name))
        broken = [_broken_rows(rule) for rule in rules]
        for rule, rows in zip(rules, broken, strict=True):
            _note_causes(rule, rows[STORE])
        for rule, rows in zip(rules, broken, strict=True):
            _report(rule, GOLD, rows[GOLD], findings)
            _report(rule, STORE, _unexplained(rule, rows), findings)


def _can_check(
    contract: StateContract, table: Paired, names: RuleNames, tables: dict[str, Paired], findings: Findings
) -> bool:
    for name, columns in {table.plan.name: names.columns, **names.members}.items():
        classified = contract.tables[name]
        if name not in tables:
            return False
        needed = [*columns.values(), *(names.columns.values() if name == table.plan.name else ())]
        absent = [column for column in needed if column not in tables[name].readings]
        for column in absent:
            if column in classified.excluded:  # No finding about the schema says so, as it might be absent.
                detail = f"a rule of {table.plan.name} needs it on both sides"
                findings.listed.append(Finding("missing_column", name, field=column, detail=detail))
        links = [column for column, target in classified.refers.items() if target == table.plan.name]
        if absent or (name in names.members and not set(links) <= set(tables[name].targets)):
            return False
    return True


def _broken_rows(rule: Rule) -> dict[str, Sequence[int]]:
    rows = {GOLD: range(rule.table.size[GOLD]), STORE: rule.table.rows_standing(STORE, PAIRED)}
    return {side: rule.broken(side, rows[side]) for side in SIDES}


def _as_in_gold(rule: Rule, rows: Sequence[int]) -> Iterator[bool]:
    table = rule.table
    expected = list(table.comparable(GOLD, rule.column, range(table.size[GOLD]))) if rows else []
    for row, value in zip(rows, table.comparable(STORE, rule.column, rows), strict=True):
        yield value == expected[table.identity[STORE][row]]


def _note_causes(rule: Rule, rows: Sequence[int]) -> None:
    for row, is_same in zip(rows, _as_in_gold(rule, rows), strict=True):
        if not is_same:
            rule.table.differs[rule.table.identity[STORE][row]] = True


def _unexplained(rule: Rule, broken: dict[str, Sequence[int]]) -> Sequence[int]:
    """A row that holds just what the gold does is not the cause, if something that the rule rests on is reported."""
    table, rows = rule.table, broken[STORE]
    if not rows:
        return rows
    explained = bytearray(table.differs)
    for row in broken[GOLD]:
        explained[row] = True
    for child in rule.children.values():
        for side in SIDES:
            changed = where(map(child.differs.__getitem__, child.identity[side]), range(child.size[side]))
            for pointers in child.links_to(table, side):
                for owner in filter((0).__le__, map(pointers.__getitem__, changed)):
                    explained[table.identity[side][owner]] = True
    verdicts = zip(rows, _as_in_gold(rule, rows), repeat(table.identity[STORE]), strict=False)
    return numbers(row for row, is_same, identity in verdicts if not (is_same and explained[identity[row]]))


def _report(rule: Rule, side: str, rows: Sequence[int], findings: Findings) -> None:
    table, shown = rule.table, rows[: max(findings.limit, 1)]
    reasons = dict(zip(shown, map(rule.explained, rule.inputs(side, shown)), strict=True))

    def describe(row: int) -> Finding:
        expected, detail = reasons[row]
        about = table.about(row if side == GOLD else table.identity[STORE][row])
        actual = plain(table.spools[side].value(rule.column, row), table.readings[rule.column].kind)
        return Finding(
            "broken_rule", **about, field=rule.column, expected=expected, actual=actual, side=side, detail=detail
        )

    findings.add_alike(rows, describe)
