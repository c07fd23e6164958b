"""Classifications guessed from the gold data's schema, for people to finish."""

from functools import lru_cache
from typing import Any

from rules.canonical import digest
from rules.errors import InputError
from rules.oracle.contract import STATE_CONTRACT
from rules.oracle.oracle import Oracle
from rules.oracle.record_reader import is_plain_id, read_record
from rules.oracle.records import Origin, Term
from rules.oracle.rulebook import Rulebook
from rules.oracle.stored.gold import Tables, as_file
from rules.oracle.stored.gold_files import read_gold_file
from rules.oracle.stored.records import Gold
from rules.oracle.structured_text import read_yaml
from rules.state.drafting import draft_contract
from rules.state.opening import open_database

_BECAUSE = "Guessed from the keys that the gold data declares."


@lru_cache(maxsize=2)
def guessed_columns(tables: Tables) -> dict[str, dict[str, Any]]:
    """Each table's `columns`, as `state draft` would write them. Where no constraint gives a key, that is empty."""
    with as_file(tables) as path, open_database(path) as gold:
        return dict(read_yaml(draft_contract(gold))["tables"])


def id_for(prefix: str, *names: str) -> str:
    readable = f"{prefix}-{'.'.join(names)}"
    is_usable = is_plain_id(readable) and readable.isprintable() and not {" ", "/"} & set(readable)
    return readable if is_usable else f"{prefix}-{digest(list(names))[-12:]}"


def oracle_from_gold(filename: str, content: bytes, title: str) -> Oracle:
    """The gold data, and a record for each table whose business key can be told. The rest will be questions.

    It has no slug yet.
    """
    data: dict[str, Any] = {"id": "gold", "kind": "gold", "tables": read_gold_file(content)}
    gold = read_record(data, STATE_CONTRACT, Origin("import", filename))
    assert isinstance(gold, Gold)
    records: list[Term] = [gold]
    for name, columns in guessed_columns(gold.tables).items():
        data = {"id": id_for("table", name), "kind": "table", "table": name, "columns": columns, "because": _BECAUSE}
        try:
            record = read_record(data, STATE_CONTRACT, Origin("import", f"the schema of {filename}"))
            Rulebook(STATE_CONTRACT, [gold], {}).examine(record)
        except InputError:
            continue
        assert isinstance(record, Term)
        records.append(record)
    return Oracle("", title, Rulebook(STATE_CONTRACT, records, {}), tuple(records))
