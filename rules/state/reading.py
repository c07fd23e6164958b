"""A state contract, or one piece of it, from plain data whose scalars may all be text."""

from collections import Counter
from collections.abc import Callable
from graphlib import CycleError, TopologicalSorter
from typing import Any

from rules import shapes
from rules.errors import InputError, Problems, quoted, suggest
from rules.language.parse import parse
from rules.state.contract import FORMAT, Exclusion, SideEffect, StateContract, TableContract
from rules.state.rule_names import names_of_rule

MAX_KEY_DEPTH = 30
MAX_TABLES = MAX_COLUMNS = 5000


def _name(raw: Any) -> str:
    if not shapes.text(raw):
        raise InputError("the name is empty")
    return str(raw)


def _names(raw: Any) -> tuple[str, ...]:
    names = shapes.each(_name)([raw] if isinstance(raw, str) else raw)
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(f"{quoted(repeated[0])} is listed twice")
    return names


def _written(raw: Any) -> str:
    if not (words := shapes.prose(raw)):
        raise InputError("this is required")
    return words


def _rule(raw: Any) -> str:
    parse(raw)
    return shapes.prose(raw)


def _parts(raw: Any, readers: dict[str, Callable[[Any], Any]], *required: str) -> dict[str, Any]:
    return shapes.entries(shapes.mapping(raw, readers, required), readers)


_EXCLUSION: dict[str, Callable[[Any], Any]] = {"because": _written, "covered_by": _written}


def read_exclusion(raw: Any) -> Exclusion:
    if not isinstance(raw, dict):
        raise InputError("an exclusion needs a reason and the other check: {because: …, covered_by: …}")
    return Exclusion(**_parts(raw, _EXCLUSION, *_EXCLUSION))


def read_side_effect(raw: Any) -> SideEffect:
    parts = _parts(raw, {"what": shapes.prose, "table": _name, **_EXCLUSION})
    reasons = {key: parts.pop(key) for key in _EXCLUSION if key in parts}
    if bool(reasons) == ("table" in parts):
        raise InputError("give either the `table` that queues it, or `because` and `covered_by` to exclude it")
    return SideEffect(**parts, exclusion=read_exclusion(reasons) if reasons else None)


def read_table(raw: Any) -> TableContract:
    readers: dict[str, Callable[[Any], Any]] = {
        "key": _names,
        "id": _name,
        "exact": _names,
        "refers": shapes.by_name(_name),
        "rules": shapes.by_name(_rule),
        "excluded": shapes.by_name(read_exclusion),
        "baseline": shapes.flag,
    }
    table = TableContract(**_parts(raw, readers, "key"))
    _check_table(table)
    return table


def _check_table(table: TableContract) -> None:
    if len(table.columns) > MAX_COLUMNS:
        raise InputError(f"the table has more than the limit of {MAX_COLUMNS:,} columns")
    problems = Problems()
    if not table.key:
        problems.add("name the columns that tell one row from another, whatever its id", "key")
    ways = {"exact": table.exact, "refers": table.refers, "rules": table.rules, "excluded": table.excluded}
    first: dict[str, str] = {}
    for way, columns in ways.items():
        for column in columns:
            if first.setdefault(column, way) != way:
                problems.add(f"{quoted(column)} is already under `{first[column]}`; classify it once", way)
            elif way in ("rules", "excluded") and column in (*table.key, table.id):
                problems.add(f"{quoted(column)} is the id or part of the key, so it cannot be under `{way}`", way)
    problems.raise_any()


def read_contract(raw: Any) -> StateContract:
    readers: dict[str, Callable[[Any], Any]] = {
        "format": _format,
        "draft": shapes.flag,
        "baseline": _names,
        "tables": shapes.by_name(read_table),
        "excluded": shapes.by_name(read_exclusion),
        "side_effects": shapes.by_name(read_side_effect),
    }
    parts = _parts(raw, readers, "format")
    del parts["format"]
    contract = StateContract(**parts)
    check_contract(contract)
    return contract


def _format(raw: Any) -> None:
    if str(raw).strip() != str(FORMAT):
        raise InputError(f"this version reads format {FORMAT}, not {shapes.describe(raw)}")


def check_contract(contract: StateContract) -> None:
    """That its pieces fit one another. Whether they fit a database is for comparing to find."""
    if len(contract.tables) > MAX_TABLES:
        raise InputError(f"there are more than the limit of {MAX_TABLES:,} tables", "tables")
    problems = Problems()
    if not contract.compared_tables:
        problems.add("the contract compares no table, so it would check nothing")
    for name, count in Counter([*contract.compared_tables, *contract.excluded]).items():
        if count > 1:
            problems.add(f"{quoted(name)} is classified twice", "excluded" if name in contract.excluded else "baseline")
    for name, table in contract.tables.items():
        with problems.at("tables", name):
            _check_table(table)
        for column, target in table.refers.items():
            with problems.at("tables", name, "refers", column):
                _check_reference(contract, table, target)
        for column, rule in table.rules.items():
            with problems.at("tables", name, "rules", column):
                names_of_rule(contract, name, column, parse(rule))
    for name, effect in contract.side_effects.items():
        if effect.table and effect.table not in contract.tables:
            cause = f"{quoted(effect.table)} is not under `tables`{suggest(effect.table, contract.tables)}"
            problems.add(cause, "side_effects", name, "table")
    problems.raise_any()
    _check_keys_end(contract)


def _check_reference(contract: StateContract, table: TableContract, name: str) -> None:
    if name in contract.excluded:
        raise InputError(f"{quoted(name)} is excluded, so its rows cannot be told apart; compare or exclude the column")
    if name not in contract.compared_tables:
        raise InputError(f"{quoted(name)} is not in the contract{suggest(name, contract.compared_tables)}")
    if table.baseline and name not in contract.baseline_tables:
        raise InputError(f"a baseline table cannot refer to {quoted(name)}, which scenarios fill")
    if (target := contract.tables.get(name)) and not target.id and len(target.key) > 1:
        raise InputError(f"{quoted(name)} needs an `id`, since this refers to it")


def _check_keys_end(contract: StateContract) -> None:
    needs = {
        name: {table.refers[column] for column in table.key if column in table.refers} - {name}
        for name, table in contract.tables.items()
    }
    depths: dict[str, int] = {}
    try:
        for name in TopologicalSorter(needs).static_order():
            depths[name] = 1 + max((depths[other] for other in needs.get(name, ())), default=0)
            if depths[name] > MAX_KEY_DEPTH:
                raise InputError(f"this key runs through more than {MAX_KEY_DEPTH} tables", "tables", name, "key")
    except CycleError as error:
        circle = error.args[1]
        cause = f"keys refer to one another in a circle ({' → '.join(reversed(circle))}); give one a key of its own"
        raise InputError(cause, "tables", circle[0], "key") from None
