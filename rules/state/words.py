"""A state contract and its findings in plain words."""

import re
from typing import Any

from rules.contract.fields import Field
from rules.errors import InputError, shorten
from rules.language import tree as t
from rules.language.parse import parse
from rules.language.scope import Scope
from rules.language.words import condition_words
from rules.state.contract import StateContract, TableContract
from rules.state.findings import Finding
from rules.wording import counted

_NUMERAL = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?")


def _listed(names: Any) -> str:
    *rest, last = names
    return f"{', '.join(rest)} and {last}" if rest else str(last)


def baseline_words(name: str) -> list[str]:
    return [f"{name} is there before any scenario runs. Every row and column, ids included, must stay as in the gold."]


def table_words(name: str, table: TableContract, contract: StateContract | None = None) -> list[str]:
    """It leaves out exclusions, since each is reviewed by itself."""
    lines = [f"{name} is there before any scenario runs, and must stay as in the gold."] if table.baseline else []
    lines.append(f"A row of {name} is known by its {_listed(table.key)}. None may be missing, extra or there twice.")
    if table.id and table.id not in table.compared:
        lines.append(f"{table.id} is the row's own number, and may differ from the gold's.")
    if exact := [column for column in table.compared if column not in table.refers]:
        lines.append(f"{_listed(exact)} must be exactly as in the gold.")
    for column, target in table.refers.items():
        whatever = "" if contract and target in contract.baseline else ", whatever its number"
        lines.append(f"{column} must point at the same row of {target} as in the gold{whatever}.")
    lines += [
        f"{column} is checked by a rule, not against the gold: {rule_words(rule)}."
        for column, rule in table.rules.items()
    ]
    return lines


def rule_words(rule: str) -> str:
    tree = parse(rule)
    members = {node.name: Field("number", label=node.name) for node in tree.walk() if isinstance(node, t.Member)}
    loops = [node for node in tree.walk() if isinstance(node, t.Loop)]
    fields = {name: Field("number", label=name) for name in t.names_in(tree) - {loop.variable for loop in loops}}
    for loop in loops:
        if isinstance(loop.over, t.Name):
            row = Field("group", label="row", fields=members)
            fields[loop.over.name] = Field("list", label=f"its {loop.over.name}", of=row)
    try:
        return "; and ".join(condition_words(tree, Scope(fields, {})))
    except InputError:
        return rule


def _innermost(key: dict[str, Any]) -> list[Any]:
    return [part for value in key.values() for part in (_innermost(value) if isinstance(value, dict) else [value])]


def value_words(value: Any) -> str:
    if isinstance(value, dict):
        parts = list(map(value_words, _innermost(value)))
        return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"
    if isinstance(value, str):
        return value if _NUMERAL.fullmatch(value) else f"“{value}”" if value else "empty text"
    return "nothing (NULL)" if value is None else str(value).lower()


def key_words(key: dict[str, Any] | None) -> str:
    return ", ".join(f"{column} {value_words(value)}" for column, value in (key or {}).items())


def finding_words(finding: Finding) -> str:
    """One sentence, which names all that the finding does."""
    table, field, side = finding.table, finding.field, finding.side
    row = f"{table} with {shorten(key_words(finding.key), 400)}"
    expected, actual = value_words(finding.expected), value_words(finding.actual)
    in_gold = "In the gold itself, " if side == "gold" else ""
    match finding.kind:
        case "unclassified_table":
            words = f"The {side} has a table {table}, which the contract does not classify"
        case "unclassified_column":
            words = f"The {side}'s {table} has a column {field}, which the contract does not classify"
        case "missing_table":
            words = f"The {side} has no table {table}"
        case "missing_column":
            words = f"The {side}'s {table} has no column {field}"
        case "duplicate_key":
            words = f"The {side} has {finding.actual or 'several'} rows of {row}"
        case "missing_row":
            words = f"The store has no {row}"
        case "extra_row":
            words = f"The store has an extra {row}"
        case "dangling_reference" if in_gold:
            words = f"{in_gold}{row}: {field} is {actual}"
        case _:
            words = f"{in_gold}{row}: {field} should be {expected}, but is {actual}"
    follows = f"; {counted(finding.follows, 'other row')} with it" if finding.follows else ""
    return f"{words}{follows}{f' ({finding.detail})' if finding.detail else ''}."
