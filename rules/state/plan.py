"""A contract laid over two schemas: what to read from each table, and in which order to pair them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.errors import InputError
from rules.state.contract import StateContract, TableContract
from rules.state.database import Database, Table
from rules.state.findings import GOLD, SIDES, STORE
from rules.state.names import matched
from rules.state.schema import tables_of
from rules.state.values import Column


@dataclass
class TablePlan:
    """Holds only the columns that both sides have, under the contract's names.

    `identical` marks a table from the `baseline` list. Its key and references come from its schema, and where it has
    no primary key, `may_repeat` makes equal rows be counted. `undeclared` are references that only a schema knows of.
    """

    name: str
    tables: dict[str, Table]
    columns: dict[str, dict[str, Column]]
    key: tuple[str, ...]
    compared: tuple[str, ...]
    id: str = ""
    rules: dict[str, str] = field(default_factory=dict)
    refers: dict[str, tuple[str, str]] = field(default_factory=dict)
    identical: bool = False
    may_repeat: bool = False
    undeclared: dict[str, tuple[str, str]] = field(default_factory=dict)

    def named(self, side: str, spelt: str) -> str | None:
        return next((name for name, sides in self.columns.items() if sides[side].name == spelt), None)


def plans(contract: StateContract, gold: Database, store: Database, names: tuple[str, ...]) -> list[TablePlan]:
    """A table is left out if either side lacks it or its key, which is already a finding about the schema."""
    tables = {GOLD: tables_of(contract, gold), STORE: tables_of(contract, store)}
    found = {
        name: _plan(name, {side: tables[side][name] for side in SIDES}, contract.tables.get(name))
        for name in names
        if all(name in tables[side] for side in SIDES)
    }
    found = {name: plan for name, plan in found.items() if plan.key and set(plan.key) <= set(plan.columns)}
    while unkeyed := [name for name in found if not _link(found[name], found, contract)]:
        found = {name: plan for name, plan in found.items() if name not in unkeyed}
    for plan in found.values():
        plan.undeclared = dict(_undeclared_references(plan, found))
    return _in_order(found)


def _plan(name: str, tables: dict[str, Table], classified: TableContract | None) -> TablePlan:
    wanted = classified.columns if classified else tuple(tables[GOLD].columns)
    spelt = {side: matched(wanted, tables[side].columns) for side in SIDES}
    columns = {
        column: {side: tables[side].columns[spelt[side][column]] for side in SIDES}
        for column in wanted
        if all(column in spelt[side] for side in SIDES)
    }
    if classified:
        compared = tuple(column for column in classified.compared if column in columns)
        own_id = classified.id if classified.id in columns else ""
        return TablePlan(name, tables, columns, classified.key, compared, own_id, classified.rules)
    plan = TablePlan(name, tables, columns, (), tuple(columns), identical=True)
    key = tables[GOLD].primary_key or tuple(plan.named(STORE, spelt) or "" for spelt in tables[STORE].primary_key)
    plan.key, plan.may_repeat = key or plan.compared, not key
    return plan


def _link(plan: TablePlan, found: dict[str, TablePlan], contract: StateContract) -> bool:
    """Settle what each reference points at. False if one in the key cannot be followed."""
    plan.refers = {}
    if plan.identical:
        by_spelling = {other.tables[GOLD].name: other for other in found.values() if other.identical}
        for column, (spelt, to) in plan.tables[GOLD].foreign_keys.items():
            if column in plan.columns and (other := by_spelling.get(spelt)) and other.key == (to,):
                plan.refers[column] = (other.name, to)
        return True
    lost = set()
    for column, name in contract.tables[plan.name].refers.items():
        if column in plan.columns and name in found and (aim := _pointed_at(plan, column, found[name], contract)):
            plan.refers[column] = (name, aim)
        else:
            lost.add(column)
    plan.compared = tuple(column for column in plan.compared if column not in lost)
    return lost.isdisjoint(plan.key)


def _pointed_at(plan: TablePlan, column: str, target: TablePlan, contract: StateContract) -> str | None:
    """The column that a foreign key names, or else the target's id."""
    for side in SIDES:
        table, to = plan.tables[side].foreign_keys.get(plan.columns[column][side].name, ("", ""))
        if table == target.tables[side].name and (name := target.named(side, to)):
            return name
    if not target.identical:
        return target.id or None if contract.tables[target.name].id else target.key[0]
    if target.may_repeat or len(target.key) > 1:
        cause = f"{target.name} has no primary key of one column; put it under `tables`, with `baseline: true` and `id`"
        raise InputError(cause, "tables", plan.name, "refers", column)
    return target.key[0]


def _undeclared_references(plan: TablePlan, found: dict[str, TablePlan]) -> Iterator[tuple[str, tuple[str, str]]]:
    """Foreign keys that are taken as plain values, or as the row's own id, although the ids that they hold may differ.

    An equal number may then mean another row.
    """
    for column in dict.fromkeys((*plan.compared, plan.id)):
        for side in SIDES if column and column not in plan.refers else ():
            if (key := plan.tables[side].foreign_keys.get(plan.columns[column][side].name)) is None:
                continue
            target = next((other for other in found.values() if other.tables[side].name == key[0]), None)
            if not (target and (to := target.named(side, key[1])) and to in (target.id, *target.compared)):
                continue
            is_exact_at_both_ends = column in plan.compared and to in target.compared and to not in target.refers
            if not is_exact_at_both_ends:
                yield column, (target.name, to)


def _in_order(found: dict[str, TablePlan]) -> list[TablePlan]:
    """Each after those that it refers to. In a circle, only the references in keys are waited for."""
    waiting, ordered = dict(sorted(found.items())), []

    def ready(plan: TablePlan, columns: tuple[str, ...]) -> bool:
        targets = {plan.refers[column][0] for column in columns if column in plan.refers}
        return (targets - {plan.name}).isdisjoint(waiting)

    while waiting:
        free = [plan for plan in waiting.values() if ready(plan, plan.compared)]
        free = free or [plan for plan in waiting.values() if ready(plan, plan.key)][:1]
        if not free:  # Only among primary keys in the baseline, where ids can be compared as they are.
            stuck = next(plan for plan in waiting.values() if plan.identical and plan.refers)
            stuck.refers = {}
        ordered += [waiting.pop(plan.name) for plan in free]
    return ordered
