"""The state contract that an oracle's records add up to."""

from dataclasses import replace

from rules.oracle.stored.records import Classification, Effect, Excluded, Terms, gold_in, those
from rules.state.contract import StateContract, TableContract


def table_contract(record: Classification, terms: Terms) -> TableContract | None:
    """None for a baseline table that must stay identical."""
    excluded = {each.column: each.exclusion for each in those(Excluded, terms) if each.table == record.table}
    own, table = record.columns, gold_in(terms).get(record.table)
    if own is None and excluded and table:
        own = TableContract(
            key=table.primary or tuple(n for n in table.names if n not in excluded), exact=tuple(table.names)
        )
    if own is None:
        return None
    excluded = {name: why for name, why in excluded.items() if name not in (*own.key, own.id)}
    return replace(
        own,
        baseline=record.baseline,
        exact=tuple(name for name in own.exact if name not in excluded),
        refers={name: parent for name, parent in own.refers.items() if name not in excluded},
        rules={name: rule for name, rule in own.rules.items() if name not in excluded},
        excluded=excluded,
    )


def contract_of(terms: Terms) -> StateContract:
    excluded = {each.table: each.exclusion for each in those(Excluded, terms) if not each.column}
    tables = {
        each.table: table_contract(each, terms) for each in those(Classification, terms) if each.table not in excluded
    }
    return StateContract(
        baseline=tuple(name for name, table in tables.items() if table is None),
        tables={name: table for name, table in tables.items() if table},
        excluded=excluded,
        side_effects={each.called: each.side_effect for each in those(Effect, terms)},
    )
