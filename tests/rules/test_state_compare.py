"""Comparing a store with the gold: what matches, what fails, and that each cause is reported once."""

import sqlite3
from contextlib import closing
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import InputError
from rules.state import row_rules
from rules.state.opening import open_database
from rules.state.values import Column, Reading
from rules.state.words import finding_words
from tests.support.stores import CONTRACT, GOLD, RENUMBER, compared, database, outline

A, B = {"email": "a@example.org"}, {"email": "b@example.org"}
JANUARY, FEBRUARY = ({"customer": A, "issued": f"2024-0{month}-01 09:00:00"} for month in (1, 2))


@pytest.fixture
def between(tmp_path_factory):
    def compare(gold, store, contract=CONTRACT, **options):
        folder = tmp_path_factory.mktemp("state")
        return compared(database(folder / "gold.db", gold), database(folder / "store.db", store), contract, **options)

    return compare


@pytest.fixture
def after(between):
    return lambda change, **options: between(GOLD, GOLD + change + ";" + RENUMBER, **options)


def test_a_store_with_other_ids_and_other_excluded_values_matches(after):
    comparison = after("UPDATE customer SET fax = NULL")
    assert (comparison.verdict, comparison.rows["line"]) == ("pass", (4, 4))


def test_the_same_ids_do_not_match_when_they_mean_other_rows(between):
    swapped = "UPDATE customer SET id = -id; UPDATE customer SET id = 3 + id"
    assert sorted((one.expected["email"], one.actual["email"]) for one in between(GOLD, GOLD + swapped).findings) == [
        ("a@example.org", "b@example.org"),
        ("a@example.org", "b@example.org"),
        ("b@example.org", "a@example.org"),
    ]


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        ("UPDATE customer SET city = 'leeds' WHERE id = 1", ("wrong_value", "customer", "city", "Leeds", "leeds")),
        ("UPDATE customer SET city = 'Leeds ' WHERE id = 1", ("wrong_value", "customer", "city", "Leeds", "Leeds ")),
        ("UPDATE customer SET city = '' WHERE id = 2", ("wrong_value", "customer", "city", None, "")),
        ("UPDATE product SET name = 'Tee' WHERE id = 1", ("wrong_value", "product", "name", "Tea", "Tee")),
        ("UPDATE invoice SET total = 0.71 WHERE id = 1", ("broken_rule", "invoice", "total", "0.7", "0.71")),
        ("UPDATE invoice SET total = NULL WHERE id = 1", ("broken_rule", "invoice", "total", "0.7", None)),
        # Whether or not the total went wrong with it.
        ("UPDATE line SET quantity = 4 WHERE id = 1", ("wrong_value", "line", "quantity", 3, 4)),
        (
            "UPDATE line SET quantity = 4 WHERE id = 1; UPDATE invoice SET total = 0.8 WHERE id = 1",
            ("wrong_value", "line", "quantity", 3, 4),
        ),
        # A wrong key is not a missing row and an extra one, nor are the rows beneath it.
        (
            "UPDATE customer SET email = 'c@example.org' WHERE id = 1",
            ("wrong_value", "customer", "email", "a@example.org", "c@example.org"),
        ),
        ("UPDATE invoice SET customer = 2 WHERE id = 1", ("wrong_reference", "invoice", "customer", A, B)),
        ("UPDATE line SET invoice = 2 WHERE id = 1", ("wrong_reference", "line", "invoice", JANUARY, FEBRUARY)),
        ("UPDATE line SET product = 3 WHERE id = 1", ("wrong_reference", "line", "product", 1, 3)),
        ("UPDATE line SET product = 2 WHERE id = 1", ("wrong_reference", "line", "product", 1, 2)),
        ("UPDATE line SET product = 9 WHERE id = 1", ("dangling_reference", "line", "product", 1, 9)),
        ("INSERT INTO line VALUES (9, 1, 1, 0.1, 3)", ("duplicate_key", "line", None, 1, 2)),
        ("ALTER TABLE line ADD discount", ("unclassified_column", "line", "discount", None, None)),
        ("ALTER TABLE product ADD colour", ("unclassified_column", "product", "colour", None, None)),
        ("ALTER TABLE line DROP price", ("missing_column", "line", "price", None, None)),
        ("CREATE TABLE coupon (code)", ("unclassified_table", "coupon", None, None, None)),
        ("DROP TABLE product", ("missing_table", "product", None, None, None)),
    ],
)
def test_one_fault_is_one_finding(after, change, finding):
    comparison = after(change)
    assert (comparison.verdict, outline(comparison)) == ("fail", [finding])
    assert finding[1] in finding_words(comparison.findings[0])


def test_a_missing_row_stands_for_the_rows_beneath_it(after):
    [finding] = after(
        "DELETE FROM line WHERE id < 4; DELETE FROM invoice WHERE id < 3; DELETE FROM customer WHERE id = 1"
    ).findings
    assert finding_words(finding) == "The store has no customer with email “a@example.org”; 5 other rows with it."


def test_an_extra_row_stands_for_the_rows_beneath_it(after):
    [finding] = after(
        "INSERT INTO invoice VALUES (0, 2, '2025-01-01 00:00:00', 'x', 1); INSERT INTO line VALUES (9, 0, 1, 1, 1)"
    ).findings
    assert (finding.kind, finding.key, finding.follows) == (
        "extra_row",
        {"customer": B, "issued": "2025-01-01 00:00:00"},
        1,
    )


def test_a_wrong_total_is_not_hidden_by_a_wrong_line(after):
    comparison = after("UPDATE line SET quantity = 4 WHERE id = 1; UPDATE invoice SET total = 9 WHERE id = 1")
    assert [one.field for one in comparison.findings] == ["quantity", "total"]


@pytest.mark.parametrize(
    ("change", "kind"),
    [
        ("ALTER TABLE line ADD discount", "unclassified_column"),
        ("CREATE TABLE coupon (code)", "unclassified_table"),
        ("INSERT INTO line VALUES (9, 1, 1, 0, 3)", "duplicate_key"),
        ("UPDATE invoice SET total = 1 WHERE id = 1", "broken_rule"),
        ("UPDATE line SET product = 9 WHERE id = 1", "dangling_reference"),
    ],
)
def test_a_fault_of_the_gold_fails_even_where_the_store_has_it_too(between, change, kind):
    first = between(GOLD + change, GOLD + change).findings[0]
    assert (first.kind, first.side) == (kind, "gold")


def test_comparing_no_rows_or_under_a_draft_is_no_pass(between):
    empty = GOLD.partition("INSERT")[0]
    assert between(empty, empty).verdict == between(GOLD, GOLD, CONTRACT + "draft: true").verdict == "incomplete"


def test_findings_past_the_limit_are_counted(after):
    comparison = after("UPDATE line SET quantity = 0", limit=1)
    assert (len(comparison.findings), comparison.total) == (1, 4)


def test_a_table_with_no_primary_key_counts_its_equal_rows(between):
    table = "CREATE TABLE tag (name); INSERT INTO tag VALUES ('x'), ('x'), ('y');"
    assert between(table, table, "{format: 1, baseline: [tag]}").verdict == "pass"
    comparison = between(table, table + "DELETE FROM tag WHERE rowid = 1", "{format: 1, baseline: [tag]}")
    assert outline(comparison) == [("missing_row", "tag", None, {"name": "x"}, None)]


def test_rows_are_paired_down_a_tree_whose_keys_hold_their_parents(between):
    contract = "{format: 1, tables: {node: {key: [parent, name], id: id, refers: {parent: node}, exact: [size]}}}"
    rows = "CREATE TABLE node (id, parent, name, size); INSERT INTO node VALUES "
    gold = rows + "(1, NULL, 'a', 0), (2, NULL, 'b', 0), (3, 1, 'x', 1), (4, 2, 'x', 2)"
    store = rows + "(1, 4, 'x', 1), (2, 3, 'x', {}), (3, NULL, 'b', 0), (4, NULL, 'a', 0)"
    assert between(gold, store.format(2), contract).verdict == "pass"
    [finding] = between(gold, store.format(5), contract).findings
    assert (finding.key, finding.actual) == ({"parent": {"parent": None, "name": "b"}, "name": "x"}, 5)


@pytest.mark.parametrize(
    "card",
    [
        "tables: {card: {key: [code], exact: [holder]}, PERSON}",
        "tables: {card: {key: [holder], exact: [code]}, PERSON}",
        "tables: {card: {key: [code], id: holder}, PERSON}",
        "baseline: [card], tables: {PERSON}",
    ],
)
def test_a_foreign_key_that_the_contract_takes_for_a_plain_number_must_mean_the_same_row(between, card):
    contract = f"{{format: 1, {card.replace('PERSON', 'person: {key: [name], id: id, baseline: true}')}}}"
    rows = """CREATE TABLE person (id INTEGER PRIMARY KEY, name); INSERT INTO person VALUES (1, '{}'), (2, '{}');
        CREATE TABLE card (holder INTEGER PRIMARY KEY REFERENCES person, code); INSERT INTO card VALUES (1, 'x')"""
    assert between(rows.format(*"pq"), rows.format(*"pq"), contract).verdict == "pass"
    comparison = between(rows.format(*"pq"), rows.format(*"qp"), contract)
    assert outline(comparison) == [("wrong_reference", "card", "holder", {"name": "p"}, {"name": "q"})]


def test_tables_may_refer_to_one_another(between):
    contract = """{format: 1, tables: {team: {key: [name], id: id, refers: {lead: person}},
                                       person: {key: [name], id: id, refers: {team: team}}}}"""
    rows = """CREATE TABLE team (id, name, lead); CREATE TABLE person (id, name, team);
        INSERT INTO team VALUES ({0}, 't', {1}); INSERT INTO person VALUES ({2}, 'p', {0}), ({3}, 'q', {0})"""
    assert between(rows.format(1, 1, 1, 2), rows.format(7, 2, 2, 1), contract).verdict == "pass"
    comparison = between(rows.format(1, 1, 1, 2), rows.format(7, 1, 2, 1), contract)
    assert outline(comparison) == [("wrong_reference", "team", "lead", {"name": "p"}, {"name": "q"})]


@pytest.mark.parametrize(
    ("declared", "ours", "theirs", "same"),
    [
        ("NUMERIC", "0.3", "0.1 + 0.2", True),
        ("NUMERIC", "300000.00", "300000.01", False),
        ("INTEGER", "9007199254740993", "9007199254740992", False),
        ("TEXT", "'007'", "'7'", False),
        ("TEXT", "'1.10'", "'1.1'", False),
        ("TEXT", "'None'", "NULL", False),
        ("TEXT", "CAST(x'e9' AS TEXT)", "CAST(x'e9' AS TEXT)", True),
        ("TEXT", "CAST(x'e9' AS TEXT)", "CAST(x'e8' AS TEXT)", False),
        ("TEXT", "hex(zeroblob(2000)) || 'a'", "hex(zeroblob(2000)) || 'b'", False),
        ("", "1", "'1'", False),
        ("DATETIME", "'2024-06-01 12:00:00'", "'2024-06-01T14:00+02:00'", True),
        ("DATETIME", "'2024-06-01 12:00:00'", "'2024-06-01 12:00:00.001'", False),
        ("DATE", "'2024-06-01'", "'2024-06-01 00:00:00'", True),
        ("DATE", "'2024-06-01'", "'2024-06-01 00:00:01'", False),
        ("BOOLEAN", "1", "'true'", True),
        ("BOOLEAN", "0", "NULL", False),
        ("JSON", """'{"a": 1, "b": [2.0]}'""", """'{"b":[2],"a":1}'""", True),
        ("JSON", "'[1, 2]'", "'[2, 1]'", False),
        ("BLOB", "x'00ff'", "x'00fe'", False),
    ],
)
def test_values_are_read_by_their_columns_type(between, declared, ours, theirs, same):
    table = f"CREATE TABLE t (id INTEGER PRIMARY KEY, v {declared}); INSERT INTO t VALUES (1, {{}})"
    comparison = between(table.format(ours), table.format(theirs), "{format: 1, baseline: [t]}")
    assert [one.expected != one.actual for one in comparison.findings] == ([] if same else [True])


@pytest.mark.parametrize(
    ("ours", "theirs", "verdict"),
    [
        (("INTEGER", 4000000000000002), ("REAL", 4000000000000002), "pass"),
        (("INTEGER", 4000000000000002), ("REAL", 4000000000000004), "fail"),
        (("TEXT", 1234567890123456789), ("REAL", 1234567890123456789), "fail"),
        (("TEXT", 12345678901234567890123), ("NUMERIC", 12345678901234567890123), "fail"),
        (("TEXT", 12 * 10**21), ("NUMERIC", 12 * 10**21), "pass"),
    ],
)
def test_a_whole_number_is_not_rounded_to_fit_a_float(between, ours, theirs, verdict):
    table = "CREATE TABLE t (id INTEGER PRIMARY KEY, v {}); INSERT INTO t VALUES (1, '{}')"
    assert between(table.format(*ours), table.format(*theirs), "{format: 1, baseline: [t]}").verdict == verdict


def test_values_that_would_be_printed_alike_are_said_to_differ_in_type(between):
    table = "CREATE TABLE t (id INTEGER PRIMARY KEY, v); INSERT INTO t VALUES (1, {})"
    [finding] = between(table.format("2"), table.format("'2'"), "{format: 1, baseline: [t]}").findings
    assert "should be 2, but is 2 (they look alike, but are not of the same type" in finding_words(finding)


@given(st.lists(st.floats() | st.integers(-(10**15), 10**15).map(lambda millionths: millionths / 10**6)))
def test_a_column_of_floats_is_read_as_each_would_be_alone(values):
    reading = Reading(Column("amount", "decimal", holds_floats=True))
    assert list(map(repr, reading.all(values))) == [repr(reading.one(value)) for value in values]


def test_names_are_never_taken_for_sql(between):
    table = 'CREATE TABLE "a""; DROP" ("select" TEXT, "x y"); INSERT INTO "a""; DROP" VALUES (\'k\', {})'
    contract = "{format: 1, tables: {'a\"; DROP': {key: [select], exact: [x y]}}}"
    assert outline(between(table.format(1), table.format(2), contract)) == [("wrong_value", 'a"; DROP', "x y", 1, 2)]


def test_any_change_to_a_compared_cell_fails_and_names_its_table(after):
    chance = Random(1)
    cells = {
        "customer": ["email", "name", "city"],
        "invoice": ["customer", "issued", "note", "total"],
        "line": ["invoice", "product", "price", "quantity"],
    }
    for table, columns in cells.items():
        for column in columns:
            for value in ("NULL", chance.randrange(10, 99), "'zz'"):
                row = 1 if column == "city" else chance.choice([1, 2])
                comparison = after(f"UPDATE {table} SET {column} = {value} WHERE id = {row}")
                assert comparison.verdict == "fail"
                assert comparison.findings[0].table == table, (table, column, value, row)


@pytest.mark.parametrize(
    "rule",
    [
        "total == sum(item.price * item.quantity for item in line)",
        "total == round(sum(item.price * item.quantity for item in line) * 1.25, 1) - 0.5",
        "len(line) == total",
    ],
)
def test_the_quick_way_through_a_rule_finds_what_the_general_way_does(between, monkeypatch, rule):
    chance, rows = Random(2), [GOLD.partition("INSERT INTO invoice")[0]]
    for number in range(300):
        lines = [(chance.choice([-0.2, 0.1, 0.2, 1, "NULL"]), chance.randint(0, 3)) for _ in range(number % 3)]
        total = chance.choice([0, 0.1, 0.2, 0.3, -0.2, -0.5, -0.8, 1, 2, 1.00000000000001, "9e999", "NULL", "'x'"])
        rows.append(f"INSERT INTO invoice VALUES ({number}, 1, {number}, '', {total});")
        rows += [f"INSERT INTO line VALUES (NULL, {number}, {at}, {p}, {q});" for at, (p, q) in enumerate(lines, 1)]
    script = f"BEGIN; {''.join(rows)} COMMIT"
    contract = CONTRACT.replace("total == sum(item.price * item.quantity for item in line)", rule)
    quick = between(script, script, contract, limit=1000)
    monkeypatch.setattr(row_rules, "quick_outcomes", lambda *_: None)
    assert 0 < quick.total < 300
    assert quick.findings == between(script, script, contract, limit=1000).findings


def test_a_file_is_neither_made_nor_changed(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        open_database(f"sqlite:///{tmp_path}/absent.db")
    gold = database(tmp_path / "gold.db", GOLD)
    before = gold.read_bytes()
    assert compared(gold, gold).verdict == "pass"
    assert (gold.read_bytes(), list(tmp_path.iterdir())) == (before, [gold])


def test_every_table_is_read_as_it_stood_at_one_moment(tmp_path):
    store = database(tmp_path / "store.db", "PRAGMA journal_mode = WAL;" + GOLD)
    with closing(sqlite3.connect(store, isolation_level=None)) as application:
        comparison = compared(
            database(tmp_path / "gold.db", GOLD), store, progress=lambda: application.execute("DELETE FROM line")
        )
    assert comparison.verdict == "pass"
