"""`state compare` and `state draft`, on SQLite and PostgreSQL."""

import re
import shutil
from contextlib import ExitStack

import psycopg
import pytest

from tests.support.docs import example
from tests.support.places import ACCEPTANCE, SHARED, needs_shared
from tests.support.server import team_services
from tests.support.stores import CONTRACT, GOLD, RENUMBER, compared, database, needs_postgresql, outline

CHINOOK, CHINOOK_CONTRACT = SHARED / "data/chinook/Chinook_Sqlite.sqlite", ACCEPTANCE / "chinook/state.yaml"
RENUMBER_CHINOOK = """
UPDATE Customer SET CustomerId = 1000 - CustomerId;
UPDATE Invoice SET CustomerId = 1000 - CustomerId, InvoiceId = 5000 - InvoiceId;
UPDATE InvoiceLine SET InvoiceId = 5000 - InvoiceId, InvoiceLineId = 9000 - InvoiceLineId;
"""


@pytest.fixture
def files(tmp_path):
    (tmp_path / "state.yaml").write_text(CONTRACT)
    return tmp_path / "state.yaml", database(tmp_path / "gold.db", GOLD)


@pytest.fixture
def postgresql():
    with ExitStack() as held:

        def made(script):
            url = held.enter_context(team_services())["DATABASE_URL"]
            with psycopg.connect(url) as connection:
                connection.execute(script)
            return url

        yield made


def test_a_finding_names_the_table_key_field_and_both_values(command, files, tmp_path):
    contract, gold = files
    store = database(tmp_path / "store.db", GOLD + "UPDATE customer SET city = 'York' WHERE id = 1;" + RENUMBER)
    call = ("state", "compare", contract, "--gold", gold, "--store", f"sqlite:///{store}")
    result = command(*call, "--json")
    assert (result.status, result.data["verdict"]) == (1, "fail")
    where = {"kind": "wrong_value", "table": "customer", "key": {"email": "a@example.org"}, "field": "city"}
    assert result.data["findings"] == [where | {"expected": "Leeds", "actual": "York", "side": "store"}]
    printed = command(*call).out
    assert "customer with email “a@example.org”: city should be “Leeds”, but is “York”." in printed
    assert "customer.fax; checked instead by: The archive's check." in printed


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 1", "format: 2", "reads format 1"),
        ("exact: [note]", "exacts: [note]", "line 14"),
        ("exact: [note]", "exact: [note, total]", "classify it once"),
        (", covered_by: The archive's check.", "", "covered_by"),
        ("because: No form asks for it.", "because: ' '", "required"),
        ("{customer: customer}", "{customer: custmer}", "not in the contract"),
        ("key: [email]", "key: []", "tell one row from another"),
        ("item.quantity", "item.amount", "no column"),
        ("total: total ==", "total: 1 ==", "never mentions"),
        ("total: total ==", "total: note + total ==", "rules"),
        ("baseline: [product]", "baseline: [product, line]", "classified twice"),
        ("tables:", "side_effects: {email: {}}\ntables:", "either the `table`"),
        ("tables:", "side_effects: {email: {table: outbox}}\ntables:", "not under `tables`"),
    ],
)
def test_a_bad_contract_is_refused_with_its_cause(command, files, old, new, message):
    contract, gold = files
    contract.write_text(CONTRACT.replace(old, new))
    result = command("state", "compare", contract, "--gold", gold, "--store", gold)
    assert result.status == 2 and message in result.err


@pytest.mark.parametrize(
    ("store", "message"),
    [
        ("{folder}/state.yaml", "not a database"),
        ("{folder}", "a folder"),
        ("mysql://root:s3cret@localhost/shop", "mysql databases cannot be read"),
        ("postgresql://root:s3cret@x@localhost/shop", "%40"),
        ("postgresql:/root:s3cret@localhost/shop", "neither"),
        ("postgresql://root:s3cret@/shop?host={folder}", "cannot be read"),
    ],
)
def test_a_bad_database_is_refused_and_no_password_is_printed(command, files, store, message):
    contract, gold = files
    result = command("state", "compare", contract, "--gold", gold, "--store", store.format(folder=gold.parent))
    assert result.status == 2 and message in result.err and "--store" in result.err and "s3cret" not in result.err


def test_a_draft_passes_nothing_until_a_person_finishes_it(command, files, tmp_path):
    gold, draft = files[1], tmp_path / "draft.yaml"
    call = ("state", "compare", draft, "--gold", gold, "--store", database(tmp_path / "store.db", GOLD + RENUMBER))
    assert command("state", "draft", gold, "--baseline", "product", "--out", draft).status == 0
    assert "key: [email]" in draft.read_text() and "total may be worked out" in draft.read_text()
    assert "tell one row from another" in command(*call).err
    for key in ("[customer, issued]", "[invoice, product]"):
        draft.write_text(draft.read_text().replace("key: []", f"key: {key}", 1))
    assert command(*call).status == 3
    draft.write_text(draft.read_text().replace("\ndraft: true", ""))
    assert command("state", "draft", gold, "--out", draft).status == 2
    assert command(*call).status == 0


def test_the_manuals_contract_is_read(command, files, tmp_path):
    contract = example("state.md", "yaml")
    more = "CREATE TABLE outbox (id, invoice, recipient); CREATE TABLE session (token)"
    store = database(tmp_path / "store.db", GOLD + more)
    assert compared(store, store, contract).verdict == "pass"


@needs_postgresql
def test_every_pairing_gives_the_same_findings(postgresql, tmp_path):
    shared = """
        CREATE TABLE odd (id INTEGER PRIMARY KEY, yes BOOLEAN, at TIMESTAMPTZ, day DATE, data JSONB, ratio FLOAT);
        INSERT INTO odd VALUES (1, true, '2024-06-01T14:00:00.5+02:00', '2024-02-29', '{"b": 1.50, "a": []}', 0.1);
    """
    contract, gold = CONTRACT.replace("[product]", "[product, odd]"), re.sub(r" REFERENCES \w+", "", GOLD) + shared
    store = gold + "UPDATE invoice SET total = 0.71 WHERE id = 1; UPDATE odd SET yes = false;" + RENUMBER
    for ours in (database(tmp_path / "gold.db", gold), postgresql(gold)):
        for theirs in (database(tmp_path / f"{len(str(ours))}.db", store), postgresql(store)):
            assert outline(compared(ours, theirs, contract)) == [
                ("wrong_value", "odd", "yes", True, False),
                ("broken_rule", "invoice", "total", "0.7", "0.71"),
            ]


@needs_postgresql
def test_decimals_on_postgresql_are_exact_however_they_are_declared(postgresql):
    table = """CREATE TABLE t (id INTEGER PRIMARY KEY, v NUMERIC{});
        INSERT INTO t VALUES (1, 9999999999999.99), (2, 0.1), (3, 'NaN'), (4, 7), (5, {})"""
    gold, store = postgresql(table.format("(15, 2)", "0.3")), postgresql(table.format("", "0.30000000000000001"))
    assert outline(compared(gold, store, "{format: 1, baseline: [t]}")) == [
        ("wrong_value", "t", "v", "0.3", "0.30000000000000001")
    ]


@needs_postgresql
def test_postgresql_is_read_only_and_no_schema_escapes(command, postgresql, files):
    contract, gold = files
    url = postgresql(GOLD + "CREATE SCHEMA other; CREATE TABLE other.copy (id INTEGER)")
    assert outline(compared(gold, url)) == [("unclassified_table", "other.copy", None, None, None)]
    with psycopg.connect(url) as connection:
        connection.execute("CREATE SEQUENCE counter; CREATE VIEW counting AS SELECT nextval('counter')")
    contract.write_text("{format: 1, baseline: [counting]}")
    assert "read-only transaction" in command("state", "compare", contract, "--gold", url, "--store", url).err


@needs_shared
@pytest.mark.parametrize(
    ("change", "findings"),
    [
        ("UPDATE Customer SET Fax = NULL", []),
        ("UPDATE Customer SET City = 'Oslo' WHERE CustomerId = 1", [("wrong_value", "Customer", "City")]),
        (
            "UPDATE InvoiceLine SET InvoiceId = 2 WHERE InvoiceLineId = 1",
            [("wrong_reference", "InvoiceLine", "InvoiceId")],
        ),
        ("ALTER TABLE Invoice ADD Discount", [("unclassified_column", "Invoice", "Discount")]),
    ],
)
def test_chinook_renumbered_matches_but_for_its_fault(command, tmp_path, change, findings):
    store = database(shutil.copyfile(CHINOOK, tmp_path / "store.db"), f"{change}; {RENUMBER_CHINOOK}")
    result = command("state", "compare", CHINOOK_CONTRACT, "--gold", CHINOOK, "--store", store, "--json")
    assert [(one["kind"], one["table"], one["field"]) for one in result.data["findings"]] == findings
    assert result.status == len(findings)


@needs_shared
@needs_postgresql
def test_chinook_on_postgresql_differs_only_by_the_space_that_its_script_loses(postgresql):
    script = CHINOOK.with_name("Chinook_PostgreSql.sql").read_text(encoding="utf-8-sig").partition("\\c chinook;")[2]
    comparison = compared(CHINOOK, postgresql(script), CHINOOK_CONTRACT.read_text())
    assert {(one.field, one.expected, one.actual) for one in comparison.findings} == {
        ("City", "Edinburgh ", "Edinburgh"),
        ("BillingCity", "Edinburgh ", "Edinburgh"),
    }
