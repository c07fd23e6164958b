"""Whether a contract accounts for a database's tables and columns."""

from rules.state.contract import StateContract
from rules.state.database import Database, Table
from rules.state.findings import GOLD, STORE, Finding
from rules.state.names import matched


def tables_of(contract: StateContract, database: Database) -> dict[str, Table]:
    """The database's tables, under the contract's names for them."""
    names = matched([*contract.compared_tables, *contract.excluded], database.tables)
    return {name: database.tables[spelt] for name, spelt in names.items()}


def schema_findings(contract: StateContract, database: Database, side: str = STORE) -> list[Finding]:
    """What is excluded may be absent. A view stores nothing, and so counts only where the contract names it."""
    tables = tables_of(contract, database)
    named = {table.name for table in tables.values()}
    findings = [
        Finding("unclassified_table", name, side=side)
        for name, table in database.tables.items()
        if name not in named and not table.is_view
    ]
    findings += [Finding("missing_table", name, side=side) for name in contract.compared_tables if name not in tables]
    for name, classified in contract.tables.items():
        if name in tables:
            found = matched(classified.columns, tables[name].columns)
            absent = [column for column in classified.required if column not in found]
            unnamed = [column for column in tables[name].columns if column not in found.values()]
            findings += _about_columns(name, absent, unnamed, side)
    return findings


def _about_columns(table: str, absent: list[str], unnamed: list[str], side: str) -> list[Finding]:
    return [
        Finding(kind, table, field=column, side=side)
        for kind, columns in (("missing_column", absent), ("unclassified_column", unnamed))
        for column in columns
    ]


def both_schemas_findings(contract: StateContract, gold: Database, store: Database) -> list[Finding]:
    """What is wrong with both is said once, of the gold. A baseline table's columns are whichever the gold has."""
    findings = schema_findings(contract, gold, GOLD)
    for finding in schema_findings(contract, store, STORE):
        if not any(_same_subject(finding, other) for other in findings if other.side == GOLD):
            findings.append(finding)
    ours, theirs = tables_of(contract, gold), tables_of(contract, store)
    for name in contract.baseline:
        if name in ours and name in theirs:
            found = matched(ours[name].columns, theirs[name].columns)
            absent = [column for column in ours[name].columns if column not in found]
            unnamed = [column for column in theirs[name].columns if column not in found.values()]
            findings += _about_columns(name, absent, unnamed, STORE)
    return findings


def _same_subject(one: Finding, other: Finding) -> bool:
    if one.kind != other.kind:
        return False
    if one.field is None or other.field is None:
        return bool(matched([one.table], [other.table]))
    return one.table == other.table and bool(matched([one.field], [other.field]))
