"""State oracles as folders and releases: reading gold data, hashing, and what weakens one."""

import sqlite3
from contextlib import closing

import pytest

from rules.errors import InputError
from rules.oracle.stored import gold
from rules.oracle.stored.faults import faults_in
from rules.oracle.stored.gaps import question_about, subject_of
from rules.oracle.stored.gold_files import read_gold_file
from rules.oracle.stored.opened import stored_state
from rules.state.opening import open_database
from tests.support.stored import GOLD, LOAN, RECORDS, WITH_A_NEW_COLUMN, opened


def as_sqlite(path, sql, *pragmas):
    with closing(sqlite3.connect(path)) as database:
        database.executescript("".join(f"PRAGMA {each};" for each in pragmas) + sql)
    return path.read_bytes()


def test_the_hash_of_a_state_oracle_never_changes(tmp_path):
    assert opened(tmp_path).hash == "sha256:4ec7b3c319d2aedc9e6d38af5ba0594e6968edafe2566a0e8d5518caabec9d08"


def test_the_hash_is_of_the_rows_and_not_of_how_they_were_saved(tmp_path):
    reordered = GOLD.replace("(1, 'Tides'), (2, 'Moss & <Ferns>')", "(2, 'Moss & <Ferns>'), (1, 'Tides')")
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(GOLD)
        dump = "\r\n".join(database.iterdump())
    forms = [
        reordered.replace("INTEGER", "integer").replace("made TEXT", "made TEXT CHECK (date(made) NOT NULL)"),
        dump.encode("utf-16"),
        as_sqlite(tmp_path / "a.db", reordered, "journal_mode = WAL", "page_size = 512"),
    ]
    assert {opened(tmp_path / str(at), form).hash for at, form in enumerate(forms)} == {opened(tmp_path).hash}
    assert opened(tmp_path, GOLD.replace("'007'", "'7'")).hash != opened(tmp_path).hash


def test_every_kind_of_value_comes_back_as_it_went_in(tmp_path):
    rows = [("007", 2**63 - 1, 0.1, b"\0\xff", None), ("a\nb\u2028", -1, 1e300, b"", "")]
    with closing(sqlite3.connect(tmp_path / "odd.db")) as database, database:
        database.execute('CREATE TABLE "a ""b"" c" (t TEXT, i INT, r REAL, b BLOB, "select")')
        database.executemany('INSERT INTO "a ""b"" c" VALUES (?, ?, ?, ?, ?)', rows)
    tables = gold.read_tables(read_gold_file((tmp_path / "odd.db").read_bytes()))
    with gold.as_file(tables) as path, open_database(path) as again:
        assert [tuple(row.values()) for row in again.rows('a "b" c')] == rows


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"SQLite format 3\0" + b"x" * 200, "the database cannot be read"),
        (b"PK\3\4\0\0\1", "neither a SQLite file nor a text file of SQL"),
        (b"", "it holds 0 tables"),
        (b"CREATE TABLE a (b);\n\n-- Next.\nINSERT INTO a VALUES (1, 2);", "line 4: SQLite cannot run this"),
        (b"CREATE TABLE a (b); INSERT INTO a VALUES (datetime('now'));", "other gold data each time"),
        (b"CREATE TABLE a (b DEFAULT CURRENT_DATE); INSERT INTO a DEFAULT VALUES;", "other gold data each time"),
        (b"ATTACH ':memory:' AS other;", "may not open or write another file"),
        (b"CREATE TABLE a AS SELECT zeroblob(6000000) FROM (VALUES (1), (2))", "larger than the limit"),
    ],
)
def test_bad_gold_data_is_refused_with_its_cause(content, message):
    with pytest.raises(InputError, match=message):
        read_gold_file(content)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"books": {"table": "boook"}}, "no table “boook”.*book"),
        ({"loans": {"columns": LOAN | {"exact": ["dayz"]}}}, "no column “dayz”"),
        ({"loan_time": {"because": ""}}, "say why it is left out"),
        ({"loan_time": {"column": "book_id"}}, "paired by “book_id”, so it cannot be excluded"),
        ({"loan_time": {"table": "book", "column": "id"}}, "paired by “id”, so it cannot be excluded"),
        ({"again": RECORDS["books"]}, "“books” already settles how “book” is compared"),
        ({"books": {"kind": "case"}}, "a state oracle holds no “case”"),
    ],
)
def test_a_record_that_does_not_fit_is_refused(tmp_path, changes, message):
    with pytest.raises(InputError, match=message):
        opened(tmp_path, **changes)


def test_what_is_unclassified_is_a_gap(tmp_path):
    state = stored_state(opened(tmp_path, WITH_A_NEW_COLUMN + "CREATE TABLE shelf (name);"))
    assert [(gap.table, gap.column) for gap in state.gaps] == [("member", "phone"), ("shelf", "")]


def test_gold_data_that_breaks_its_own_records_is_found_even_while_others_are_missing(tmp_path):
    repeated = GOLD + "INSERT INTO loan VALUES (3, 1, 2, 1, 7, 70, '')"
    oracle = opened(tmp_path, repeated, books=None, loans={"columns": LOAN | {"key": ["days"]}})
    assert [fault.words for fault in faults_in(oracle.rulebook.terms)] == ["The gold has 2 rows of loan with days 7."]


def test_a_question_gives_back_its_table_and_column(tmp_path):
    terms = opened(tmp_path, GOLD + 'CREATE TABLE "bill of sale" (a);').rulebook.terms
    for subject in [("loan", "date of birth"), ("bill of sale", "a"), ("bill of sale", ""), ("elsewhere", "x of y")]:
        assert subject_of(question_about(*subject), terms) == subject
    assert subject_of("How is the weather?", terms) is None
