"""Comparing a store with the gold, under a state contract."""

from collections.abc import Callable
from contextlib import closing
from typing import IO

from rules.language.parse import parse
from rules.state.contract import StateContract
from rules.state.database import Database, Row
from rules.state.differences import Differences, check_undeclared_reference
from rules.state.findings import GOLD, MOST_ALIKE, SIDES, STORE, Comparison, Finding, Findings
from rules.state.paired import Paired
from rules.state.pairing import pair_rows
from rules.state.plan import TablePlan, plans
from rules.state.reading import check_contract
from rules.state.row_rules import check_rules
from rules.state.rule_names import names_of_rule
from rules.state.schema import both_schemas_findings
from rules.state.spool import Spool, spool_file
from rules.state.values import Reading, plain


def compare(
    contract: StateContract,
    gold: Database,
    store: Database,
    *,
    baseline_only: bool = False,
    expected: Callable[[str, Row], bool] | None = None,
    limit: int = MOST_ALIKE,
    progress: Callable[[], None] | None = None,
) -> Comparison:
    """`expected` is asked of each gold row outside the baseline, with its table, whether the store should hold it yet.

    `limit` is the most findings to list of one kind in one field. `progress` is called often, and may raise to stop.
    """
    check_contract(contract)
    findings = Findings(limit, both_schemas_findings(contract, gold, store))
    found = plans(contract, gold, store, contract.baseline_tables if baseline_only else contract.compared_tables)
    tick = progress or (lambda: None)
    with spool_file() as file:
        tables = {}
        for plan in found:
            readings = _readings(contract, plan, {other.name: other for other in found})
            keep = {GOLD: None if plan.name in contract.baseline_tables else expected, STORE: None}
            spools = {
                side: _read(database, plan, side, readings, keep[side], file, tick)
                for side, database in zip(SIDES, (gold, store), strict=True)
            }
            tables[plan.name] = Paired(plan, spools, readings)
        for table in tables.values():
            _follow_references(table, tables, findings)
            pair_rows(table)
            tick()
        Differences(list(tables.values()), findings).report()
        tick()
        check_rules(contract, list(tables.values()), findings)
        for table in tables.values():
            for column, (name, to) in table.plan.undeclared.items():
                check_undeclared_reference(table, column, tables[name], to, findings)
    rows = {name: (table.size[GOLD], table.size[STORE]) for name, table in tables.items()}
    return Comparison(findings.listed, findings.omitted, rows, contract.draft)


def _readings(contract: StateContract, plan: TablePlan, others: dict[str, TablePlan]) -> dict[str, Reading]:
    """How to read each column that is needed. An excluded one is not even read, unless a rule or reference uses it."""
    excluded = set(contract.tables[plan.name].excluded) if not plan.identical else set()
    for other in others.values() if excluded else ():
        excluded -= {to for target, to in other.refers.values() if target == plan.name}
        for column, text in other.rules.items():
            names = names_of_rule(contract, other.name, column, parse(text))
            excluded -= {*names.members.get(plan.name, {}).values(), *(names.columns.values() if other is plan else ())}
    readings = {}
    for name, sides in plan.columns.items():
        if name not in excluded:
            target, to = plan.refers.get(name) or plan.undeclared.get(name, (plan.name, name))
            readings[name] = Reading(*sides.values(), *others[target].columns[to].values())
    return readings


def _read(
    database: Database,
    plan: TablePlan,
    side: str,
    readings: dict[str, Reading],
    keep: Callable[[str, Row], bool] | None,
    file: IO[bytes],
    tick: Callable[[], None],
) -> Spool:
    spool = Spool(file, list(readings))
    spelt = [plan.columns[column][side].name for column in readings]
    with closing(database.batches(plan.tables[side].name, spelt)) as batches:
        for batch in batches:
            tick()
            rows = [row for row in batch if keep(plan.name, dict(zip(readings, row, strict=True)))] if keep else batch
            if rows:
                columns = zip(readings.values(), zip(*rows, strict=True), strict=True)
                spool.add([reading.all(values) for reading, values in columns])
    return spool


def _follow_references(table: Paired, tables: dict[str, Paired], findings: Findings) -> None:
    for column, (name, to) in table.plan.refers.items():
        for side, value in table.follow(column, tables[name], to).items():
            detail = "several rows have this id, so a reference to it could mean any of them"
            finding = Finding("duplicate_key", name, {to: plain(value)}, to, side=side, detail=detail)
            if tables[name].plan.key != (to,) and finding not in findings.listed:
                findings.listed.append(finding)
