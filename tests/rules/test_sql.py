"""SQL queries as candidates."""

from datetime import date
from fractions import Fraction

import pytest

from rules.candidates import sql_host
from rules.contract.values import NONE
from rules.errors import InputError
from tests.support.dmn import contract_of, hosted

INPUTS = """
    age: {type: integer, may_be_unknown: true}, income: {type: number}, member: {type: boolean}, born: {type: date},
    order: {type: text}, codes: {type: list, may_be_unknown: true, of: {type: text}},
    home: {type: group, may_be_none: true, fields: {rooms: {type: integer}}},
    visits: {type: list, of: {type: group, fields: {day: {type: date}, cost: {type: number}, value: {type: text}}}}
"""
GIVEN = {
    "age": 40,
    "income": 18,
    "member": True,
    "born": "2000-02-29",
    "order": "007'); DROP TABLE inputs; --",
    "codes": ["E11", "I10"],
    "home": {"rooms": 3},
    "visits": [
        {"day": "2024-01-01", "cost": "0.1", "value": "I10"},
        {"day": "2024-03-01", "cost": "0.2", "value": "x"},
    ],
}
NUMBER, TEXT, BOOLEAN = "{type: number, may_be_unknown: true}", "{type: text}", "{type: boolean, may_be_unknown: true}"
TEXTS, VISIT = f"{{type: list, of: {TEXT}}}", "{type: group, fields: {day: {type: date}, dear: {type: boolean}}}"
VISITS = ({"day": date(2024, 1, 1), "dear": False}, {"day": date(2024, 3, 1), "dear": True})


@pytest.fixture
def load(tmp_path):
    def load(query, output=NUMBER, others="", inputs=INPUTS):
        ask = hosted(sql_host, tmp_path / "rule.sql", query, contract_of(inputs, f"out: {output}, {others}"))
        return lambda **changes: ask(**(GIVEN if inputs == INPUTS else {}) | changes)

    return load


@pytest.mark.parametrize(
    ("query", "output", "expected"),
    [
        ("SELECT age + 1 FROM inputs", NUMBER, 41),
        ("SELECT income / 12 FROM inputs", NUMBER, Fraction(3, 2)),
        ("SELECT :income / 12 + @age + $age", NUMBER, Fraction(163, 2)),
        ("SELECT sum(cost) FROM visits", NUMBER, Fraction(3, 10)),
        ("SELECT count(*) FROM visits", NUMBER, 2),
        ("SELECT count(*) FROM visits JOIN codes USING (value)", NUMBER, 1),
        ("SELECT count(*) FROM visits NATURAL JOIN codes", NUMBER, 1),
        ("SELECT rooms + json_extract(home, '$.rooms') FROM home, inputs", NUMBER, 6),
        ("SELECT count(*) FROM inputs, json_each(inputs.codes)", NUMBER, 2),
        (
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < :age) SELECT max(i) FROM n",
            NUMBER,
            40,
        ),
        ("SELECT member AND age > 18 FROM INPUTS", BOOLEAN, True),
        ("SELECT EXISTS (SELECT 1 FROM codes WHERE value LIKE 'E10%')", BOOLEAN, False),
        ("SELECT date(born, '+1 day') FROM inputs", "{type: date}", date(2000, 3, 1)),
        ('SELECT "order" FROM inputs', TEXT, GIVEN["order"]),
        ("SELECT 'now; :x ?' -- it's; over", TEXT, "now; :x ?"),
        ("SELECT value FROM codes ORDER BY rowid DESC", TEXTS, ("I10", "E11")),
        ("SELECT value AS out FROM codes WHERE rowid = 2", TEXTS, ("I10",)),
        ("SELECT value FROM codes WHERE 0", TEXTS, ()),
        ("SELECT json_group_array(value) AS out FROM codes", TEXTS, ("E11", "I10")),
        ("SELECT v.day, cost > 0.1 AS dear FROM visits v", f"{{type: list, of: {VISIT}}}", VISITS),
        ("SELECT min(day) AS day, 0 AS dear FROM visits", VISIT, VISITS[0]),
        ("SELECT json_object('day', max(day), 'dear', 1) FROM visits", VISIT, VISITS[1]),
    ],
)
def test_a_query_reads_the_inputs_and_gives_the_output(load, query, output, expected):
    ask = load(query, output)
    assert ask() == ask() == {"out": expected}


def test_unknown_and_none_are_null_and_nothing_is_left_from_the_input_before(load):
    ask = load("SELECT age + (SELECT count(*) FROM codes) + (SELECT count(*) FROM home) FROM inputs")
    assert [ask(), ask(codes=None, home=NONE), ask(age=None)] == [{"out": 43}, {"out": 40}, {"out": None}]
    ask = load("SELECT codes IS NULL FROM inputs", BOOLEAN)
    assert [ask(codes=None), ask(codes=[])] == [{"out": True}, {"out": False}]


def test_columns_bind_by_name_or_label(load):
    others = "ok: {type: boolean, label: 'May join?'}, step: {type: integer, optional: true}"
    assert load('SELECT member AS "May join?", age AS OUT FROM inputs', others=others)() == {"out": 40, "ok": True}


def test_a_query_refuses_an_input_by_calling_refuse(load):
    ask = load("SELECT CASE WHEN age < 0 THEN refuse('a negative age:', age) ELSE age END FROM inputs")
    assert [ask(age=-1), ask(age=1)] == ["refused: a negative age: -1", {"out": 1}]


@pytest.mark.parametrize(
    ("query", "output", "finding"),
    [
        ("SELECT 1 FROM inputs WHERE age > 50", BOOLEAN, "invalid: the query gave no row"),
        ("SELECT cost FROM visits", NUMBER, "invalid: the query gave several rows"),
        ("SELECT 2", BOOLEAN, "invalid: out: it returned 2, which is not of type boolean"),
        ("SELECT '3'", NUMBER, "invalid: out: it returned the text “3”"),
        ("SELECT x'00'", TEXT, "invalid: the query gave a BLOB"),
        ("SELECT 1e999", NUMBER, "invalid: the query gave infinity"),
        ("SELECT json_object('day', 1, 'other', 2)", VISIT, "invalid: out: “other” is not an output"),
        (
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT 1 FROM n LIMIT 20000) SELECT 'a' FROM n",
            TEXTS,
            "invalid: the query gave more than 10,000 rows",
        ),
        ("SELECT json('{')", TEXT, "error: malformed JSON"),
    ],
)
def test_a_result_that_is_no_answer_is_a_finding(load, query, output, finding):
    ask = load(query, output)
    assert ask() == ask() and ask().startswith(finding)


def test_an_integer_that_sqlite_cannot_hold_is_not_rounded(load):
    ask = load("SELECT age FROM inputs")
    assert ask(age=2**63).startswith("error: an input is too large")
    assert ask(age=2**63 - 1) == {"out": 2**63 - 1}


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("-- nothing\n", "the file holds no query"),
        ("SELECT age FORM inputs", 'near "inputs": syntax error'),
        ("SELECT agee FROM inputs", "no such column: agee; did you mean “age”?"),
        ("SELECT age", "no such column: age; it is in the table “inputs”"),
        ("SELECT 1 FROM visit", "no such table: visit; did you mean “visits”?"),
        ("SELECT order FROM inputs", 'write it as "order"'),
        ("SELECT age FROM\xa0inputs", "this has no-break ones"),
        ("SELECT :agee", "the parameter “agee” is not an input"),
        ("SELECT ?1", "write :name"),
        ("SELECT 1 AS out, 2 AS other", "the column “other” is not an output"),
        ("SELECT 1 AS out, 2 AS out", "two columns give “out”"),
        ("SELECT 1;\nSELECT 2", "line 1: it must be one SELECT, but another statement follows"),
        ("ATTACH ':memory:' AS other", "it must be one SELECT, but starts with “ATTACH”"),
        ("PRAGMA user_version", "it must be one SELECT"),
        ("WITH a AS (SELECT 1) DELETE FROM visits RETURNING cost", "it may only read the inputs"),
        ("SELECT load_extension('none')", "it may only read the inputs"),
        ("SELECT * FROM pragma_user_version", "it may only read the inputs"),
        ("SELECT random()", "“random” is not allowed"),
        ("SELECT CURRENT_DATE", "“current_date” is not allowed"),
        ("SELECT julianday('NOW') - julianday(born) FROM inputs", "reading the clock is not allowed"),
        ("SELECT strftime('%Y', 'now')", "reading the clock is not allowed"),
        ("SELECT date()", "reading the clock is not allowed"),
    ],
)
def test_a_query_that_cannot_be_run_fails_to_load_with_the_cause(load, query, message):
    with pytest.raises(InputError) as raised:
        load(query)
    assert message in str(raised.value)


def test_a_missing_column_and_names_that_sql_cannot_tell_apart_fail_to_load(load):
    with pytest.raises(InputError, match="no column gives “ok”"):
        load("SELECT 1 AS out", others="ok: {type: boolean}")
    with pytest.raises(InputError, match="duplicate column name"):
        load("SELECT 1", inputs="a: {type: text}, A: {type: text}")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_editors_save_it(load, encoding):
    query = "-- The rule\r\n/* one; */ SELECT 'é'\r\nFROM inputs; -- done\r\n;\r\n"
    assert load(query.encode(encoding), TEXT, inputs="")() == {"out": "é"}
