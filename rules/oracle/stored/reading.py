"""Each kind of record in a state oracle, from data."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules import shapes
from rules.errors import InputError
from rules.oracle.contract import Contract
from rules.oracle.records import Question, Record
from rules.oracle.stored import records
from rules.oracle.stored.gold import read_tables
from rules.oracle.stored.records import quoted_whole
from rules.oracle.stored.scenario import Scenario
from rules.state.contract import TableContract
from rules.state.reading import read_table
from rules.state.scenarios.reading import read_declaration

Raw = dict[str, Any]
Read = Callable[..., dict[str, Any]]


def _filled(raw: Any) -> str:
    if not (text := shapes.prose(raw)):
        raise InputError("this is required")
    return text


def _gold(raw: Raw, contract: Contract, read: Read) -> Record:
    return records.Gold(name=records.GOLD, **read({"tables": read_tables}, "tables"))


def _read_columns(raw: Any) -> TableContract:
    if "excluded" in shapes.mapping(raw):
        raise InputError("each exclusion is reviewed by itself, so write it as a record of kind exclusion", "excluded")
    if "baseline" in raw:
        raise InputError("put this beside `columns`, not inside it", "baseline")
    table = read_table(raw)
    # Neither their order nor naming the key among them says anything, so neither may change the digest.
    exact = {*table.exact, *table.key} - table.refers.keys()
    return replace(
        table,
        exact=tuple(sorted(exact)),
        refers=dict(sorted(table.refers.items())),
        rules=dict(sorted(table.rules.items())),
    )


def _table(raw: Raw, contract: Contract, read: Read) -> Record:
    values = read({"table": _filled, "baseline": shapes.flag, "columns": _read_columns}, "table")
    if not (values.get("baseline") or values.get("columns")):
        raise InputError("say how its `columns` are compared, or that it is part of the baseline")
    return records.Classification(name=records.table_term(values["table"]), **values)


def _require_a_reason(values: Raw) -> None:
    if not values.get("because"):
        raise InputError("say why it is left out", "because")


def _exclusion(raw: Raw, contract: Contract, read: Read) -> Record:
    values = read({"table": _filled, "column": shapes.prose, "covered_by": _filled}, "table", "covered_by")
    _require_a_reason(values)
    return records.Excluded(name=records.exclusion_term(values["table"], values.get("column", "")), **values)


def _side_effect(raw: Raw, contract: Contract, read: Read) -> Record:
    values = read({"name": _filled} | dict.fromkeys(("what", "table", "covered_by"), shapes.prose), "name")
    if bool(values.get("table")) == bool(values.get("covered_by")):
        raise InputError("name either the table whose rows show it, or the other check that covers it")
    if values.get("covered_by"):
        _require_a_reason(values)
    called = values.pop("name")
    return records.Effect(name=f"the side effect {quoted_whole(called)}", called=called, **values)


def _scenario(raw: Raw, contract: Contract, read: Read) -> Record:
    values = read({"declares": lambda declared: read_declaration(declared, str(raw["id"]).strip())}, "declares")
    return Scenario(name=f"the scenario {quoted_whole(values['id'])}", **values)


def _question(raw: Raw, contract: Contract, read: Read) -> Record:
    return Question(**read({"asks": _filled}, "asks"))


KINDS = {
    "gold": _gold,
    "table": _table,
    "exclusion": _exclusion,
    "side_effect": _side_effect,
    "scenario": _scenario,
    "question": _question,
}
