"""State contracts, state oracles and gold data."""

import json
import re
from functools import partial
from pathlib import Path

from rules.errors import within
from rules.oracle.contract import STATE
from rules.oracle.files import zipped
from rules.oracle.state_file import load_contract
from rules.oracle.stored import gold_files
from rules.oracle.stored.faults import example_of, faults_in
from rules.oracle.stored.gold import read_tables
from rules.oracle.stored.opened import stored_state
from rules.state.compare import compare
from rules.state.opening import open_database
from rules.state.words import finding_words, table_words
from tests.support import stores
from tests.support.fuzzing.grammars import EXPRESSIONS, from_grammar
from tests.support.fuzzing.mutations import (
    changed_bytes,
    changed_tokens,
    encoded,
)
from tests.support.fuzzing.targets.oracles import changed_document, files_in, read_zip
from tests.support.fuzzing.wording import check_wording
from tests.support.places import SHOP


def _read_state_contract():
    contract = load_contract(Path("state.yaml"))
    for name, table in contract.tables.items():
        table_words(name, table, contract)
    with within("state.yaml"), open_database(Path("gold.db")) as gold, open_database(Path("store.db")) as store:
        list(map(finding_words, compare(contract, gold, store).findings))


def state_contract(random):
    if not Path("gold.db").exists():
        stores.database(Path("gold.db"), stores.GOLD)
        stores.database(Path("store.db"), f"{stores.GOLD} UPDATE line SET quantity = 9 WHERE id = 1; {stores.RENUMBER}")
    if random.random() < 0.3:
        rule = f"total == {from_grammar(random, EXPRESSIONS, 'number')}"
        columns = {"n": "total", "m": "customer", "word": "note", "quit": "issued", "people": "line", "age": "price"}
        rule = re.sub(r"\w+", lambda name: columns.get(name[0], name[0]), rule)
        text = re.sub("total ==.*", lambda _: json.dumps(rule), stores.CONTRACT).encode()
    else:
        text = changed_document(random, stores.CONTRACT)
    Path("state.yaml").write_bytes(text)
    return _read_state_contract


def _read_state_oracle(content):
    oracle = read_zip(content)
    if oracle.contract.kind == STATE:
        terms = oracle.rulebook.terms
        for fault in faults_in(terms):
            check_wording(fault.words)
        for declaration in stored_state(oracle).scenarios:
            example_of(declaration, terms)


def state_oracle(random):
    files = files_in(SHOP / "oracle")
    changed = changed_document(random, files["oracle.yaml"].decode())
    return partial(_read_state_oracle, zipped(files | {"oracle.yaml": changed}, 0))


def _read_gold(content):
    """Here, since starting the process that the product reads it in would take nearly all the time."""
    with within("gold"):
        read_tables(json.loads(gold_files.read(content)))


def gold_data(random):
    if random.random() < 0.3:
        if not Path("gold.db").exists():
            stores.database(Path("gold.db"), "PRAGMA page_size = 512;" + stores.GOLD)
        return partial(_read_gold, changed_bytes(random, Path("gold.db").read_bytes()))
    words = ["x'ff'", "CAST(x'ff' AS TEXT)", "DEFAULT 1", "AS (1)", "WITHOUT ROWID", "random()", "date('now')", "NULL"]
    return partial(_read_gold, encoded(changed_tokens(random, stores.GOLD, words)))
