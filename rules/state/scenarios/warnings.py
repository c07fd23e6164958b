"""Values in the gold data that could not tell a sound application from one that drops or confuses a field."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from rules.errors import quoted
from rules.state.database import Database
from rules.state.scenarios.actions import walk
from rules.state.scenarios.declaration import Declaration, Value
from rules.state.scenarios.gold_rows import GoldRows, RowId, text_of
from rules.state.scenarios.making import Scenarios
from rules.state.scenarios.templates import names_in

_USUAL_DEFAULTS = ("", "0", "false", "1970-01-01", "1970-01-01 00:00:00")
_LITERAL = re.compile(r"\(*'?(.*?)'?(?:(?<!\))\)++)?(?:::[\w ]+)?", re.DOTALL)


def value_warnings(scenarios: Scenarios, store: Database | None = None) -> list[str]:
    """A few such values among others are harmless, so a column is named only if all of its values are such."""
    declarations: dict[str, Declaration] = {}
    stored: dict[str, set[RowId]] = defaultdict(set)
    for scenario in scenarios.all:
        declarations[scenario.declaration.name] = scenario.declaration
        stored[scenario.declaration.name].update(*scenario.stores.values())
    warnings = []
    for name, declaration in declarations.items():
        parts = [(declaration.table, declaration.projection.enters)]
        parts += [(items.table, items.projection.enters) for items in declaration.lists.values()]
        found = [each for part in parts for each in _about_table(scenarios.gold, store, stored[name], *part)]
        warnings += [f"{name}: {warning}" for warning in (*found, *_never_used(declaration))]
    return warnings


def _about_table(
    gold: GoldRows, store: Database | None, stored: set[RowId], table: str, values: dict[str, Value]
) -> Iterator[str]:
    if not (rows := [row for row in gold.rows(table) if gold.identity(table, row) in stored]):
        return
    columns = {value.path[0]: [text_of(row[value.path[0]]) for row in rows] for value in values.values()}
    for column, texts in columns.items():
        defaults = set(_USUAL_DEFAULTS)
        for each in (database.table(table) for database in (gold.gold, store) if database):
            if each and (found := each.column(column)) and (literal := _LITERAL.fullmatch(found.default or "")):
                defaults.add({"true": "1"}.get(literal[1].lower(), literal[1]))
        distinct, place = set(texts), f"{table}.{column}"
        if distinct == {""}:
            yield f"{place} is blank in every scenario, so it would pass if the field were dropped"
        elif len(distinct) == 1 and distinct <= defaults:
            yield f"{place} is always {quoted(texts[0])}, a default, so it would pass if the field were dropped"
        elif distinct <= defaults:
            yield f"{place} is only ever blank or a default, which is little to tell a dropped field by"
        elif len(distinct) == 1 and len(rows) > 1:
            yield f"{place} is the same in every scenario, so a fixed value would pass"
    refers = gold.contract.tables[table].refers
    for one, other in combinations(columns, 2):
        if columns[one] == columns[other] and any(columns[one]) and refers.get(one) == refers.get(other):
            yield f"{table}.{one} equals {other} in every scenario, so it would pass if they were confused"


def _never_used(declaration: Declaration) -> Iterator[str]:
    actions = [action for step in declaration.steps for action in walk(step.do)]
    used = {name for action in actions for name in names_in(action.target) + names_in(action.value)}
    used |= {step.only_if for step in declaration.steps}
    for projection in (declaration.projection, *(items.projection for items in declaration.lists.values())):
        yield from (f"no step uses the value {name}" for name in projection.enters if name not in used)
