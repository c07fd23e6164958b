"""The quick ways through many cases give exactly what the general ways do."""

import csv
import io
import json
from datetime import date
from decimal import Decimal
from fractions import Fraction
from itertools import repeat

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rules.candidates import python_host
from rules.candidates.answers import read_answer, request, requests_for
from rules.candidates.process import parse
from rules.candidates.usual_replies import usual_answers
from rules.canonical import canonical, canonical_bytes
from rules.checking import parts
from rules.checking.check import check
from rules.checking.report_data import report_to_data
from rules.checking.result_data import finding_to_data
from rules.contract.batches import all_to_data, numerals
from rules.contract.fields import Field, read_fields
from rules.contract.measuring import compare_numbers
from rules.contract.numbers import from_binary, from_ratio, numeral, round_places, round_significant, simplest
from rules.contract.values import values_to_data
from rules.errors import InputError
from rules.oracle import table_shortcut
from rules.oracle.line_reader import LineReader
from rules.oracle.lines import canonical_lines
from rules.oracle.opening import open_oracle
from rules.oracle.record_reader import read_record
from rules.oracle.records import Case
from rules.oracle.structured_text import read_json
from rules.oracle.tables import Table
from rules.tables.delimited import Delimited
from tests.support.oracles import candidate_in, oracle_of
from tests.support.places import EVERY_FEATURE

ORACLE = """
sources: {rules: rules.md}
inputs:
  n: {type: integer, min: -5, max: 99999999999999999999, may_be_unknown: true}
  x: {type: number, max: 5000, places: 2, may_be_none: true}
  day: {type: date, min: 2000-01-01}
  word: {type: text}
outputs: {y: {type: number, places: 1}, ok: {type: boolean, optional: true}}
tables: [cases.csv]
"""
NUMBERS = ["0", "7", "007", "-0", "-5", "1.50", "-0.10", "12", "9007199254740993", " 3", "1e2", "2.00"]
NUMBERS += ["5000", "5000.00", "4999.990", "0.1234567890123456789", "5000.0000000000000000001", "1,5", "-3,250"]
ODD_NUMBERS = ["-6", "1.234", "1,234", "2,5", "6000", "", "none", "unknown", "²", "٣", "refused", "5%", "1.", "1\n2"]
CELLS = {
    "id": (["", "a", "b", "c", "d ", "é1"], ["-e", "f\tg"]),
    "n": (["0", "7", "007", "-0", "-5", "", "9007199254740993", " 3", "2.00"], ODD_NUMBERS),
    "x": ([*NUMBERS[:8], "none"], NUMBERS[8:] + ODD_NUMBERS),
    "day": (["2020-02-29", "2021-03-01", "1 May 2020"], ["2021-02-29", "1999-12-31", "01/02/2020", "45000", ""]),
    "word": (["", "a", " é ", "none", 'q"\\', "\u2028\x7f😀", "a\nb"], ["refused", "\0"]),
    "y": ([*NUMBERS, "", "1.234"], ["refused", '{"between": [1, 2]}', *ODD_NUMBERS]),
    "ok": (["", "yes", "FALSE"], ["refused", "maybe"]),
    "because": (["", "So.", " Thus. "], []),
    "quote": (["", "A rule"], ["Absent"]),
    "remark": (["", "seen", " a\r\nb "], ["\0"]),
}
_row = st.tuples(*(st.sampled_from(usual * 12 + odd) for usual, odd in CELLS.values()))
tables = st.tuples(st.lists(_row, min_size=1, max_size=4), st.sampled_from(",;"))


def read(table):
    csv.writer(text := io.StringIO(), delimiter=table[1]).writerows([CELLS, *table[0]])
    try:
        return oracle_of(ORACLE, cases_csv=text.getvalue(), rules_md="A rule.")
    except InputError as error:
        return str(error)


@given(tables)
def test_the_shortcut_reads_a_table_as_the_general_reader_does(table):
    quick = read(table)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Table, "_shortcut", lambda self: repeat(None))
        slow = read(table)
    if isinstance(slow, str):
        assert quick == slow
    else:
        assert (repr(quick.records), sorted(quick.warnings)) == (repr(slow.records), sorted(slow.warnings))


@pytest.mark.parametrize(
    ("separator", "amounts"), [(",", ["1.5", "2", "0.25"]), (";", ["1,5", "2", "0,25"]), (";", ["1.5", "2", "0.25"])]
)
def test_only_the_odd_rows_of_a_table_leave_the_shortcut(separator, amounts, monkeypatch):
    rows = [[f"r{n}", str(n), amounts[n % 3], "2020-02-29", "a", amounts[n % 2], "", "", "", ""] for n in range(12)]
    rows[3][0], rows[4][1], rows[4][5] = "", "-6", "refused"
    del rows[9][-2:]
    general, taken = Table._case, []
    monkeypatch.setattr(table_shortcut, "BATCH", 5)
    monkeypatch.setattr(Table, "_case", lambda self, cells: taken.append(cells[0]) or general(self, cells))
    quick = read((rows, separator))
    assert taken == ["r4", "r9"]
    monkeypatch.setattr(Table, "_shortcut", lambda self: repeat(None))
    assert repr(quick.records) == repr(read((rows, separator)).records)
    assert_batches_agree(quick)


def test_a_long_text_table_keeps_its_quoted_line_breaks_and_its_rows_numbers():
    rows = [[f"r{n}", "a\n" * (n % 300)] for n in range(450)]
    csv.writer(text := io.StringIO()).writerows(rows)
    assert Delimited(text.getvalue()).sheet(",", []).rows == list(enumerate(rows, 1))
    with pytest.raises(InputError, match="row 451"):
        Delimited(text.getvalue() + '"open').sheet(",", [])


def assert_batches_agree(oracle):
    contract, cases = oracle.contract, oracle.of_kind(Case)
    lines = [line.decode() for line in canonical_lines(oracle.records, contract)]
    assert lines == [canonical(record.to_data(contract)) for record in oracle.records]
    assert repr(list(map(LineReader(contract).read, lines))) == repr(
        [read_record(read_json(x), contract) for x in lines]
    )
    givens = [oracle.rulebook.given(case) for case in cases]
    assert requests_for(contract.inputs, givens) == [request(contract.inputs, each) for each in givens]
    assert all_to_data(contract.inputs, givens) == [values_to_data(contract.inputs, each) for each in givens]


@given(tables)
def test_cases_are_written_and_read_in_batches_as_they_are_singly(table):
    if not isinstance(oracle := read(table), str):
        assert_batches_agree(oracle)


def test_so_are_lists_groups_and_typical_cases():
    assert_batches_agree(open_oracle(EVERY_FEATURE)[0])


@pytest.mark.parametrize(
    "change",
    [
        ('"n":7', '"n":true'),
        ('"n":7', '"n":-6'),
        ('"n":7', '"n":7,"n":8'),
        ('"n":7', '"m":7'),
        ('"x":"0"', '"x":"0.001"'),
        ('"x":"0"', '"x":"5000.01"'),
        ('"2020-02-29"', '"2021-02-29"'),
        ('"word":""', '"word":"\\u0000"'),
        ('"id":"a"', '"id":"a","id":"a"'),
        ('"kind":"case"', '"kind":"case","origin":{"kind":"model","kind":"model"}'),
        ('{"y":"1"}', '{"y":"1","z":"1"}'),
        ('"id":"a"', '"id":7'),
        ('"id":"a"', '"id":"-"'),
        ('{"y":"1"}', "{}"),
        ('{"y":"1"}', '{"z":"1"}'),
        ('{"y":"1"}', "[1]"),
        ('"kind":"case"', '"kind":"case","notes":[]'),
        ('"kind":"case"', '"kind":"case","other":1'),
    ],
)
def test_a_damaged_line_is_refused_by_the_quick_reader_too(change):
    oracle = read(([("a", "7", "0", "2020-02-29", "", "1", "", "", "", "")], ","))
    [line] = canonical_lines(oracle.records, oracle.contract)
    with pytest.raises(InputError):
        LineReader(oracle.contract).read(line.decode().replace(*change))


_text = st.text(st.characters(exclude_categories=["Cs"]))


@given(
    st.recursive(
        st.none() | st.booleans() | st.integers() | _text, lambda inner: st.lists(inner) | st.dictionaries(_text, inner)
    )
)
@example({chr(code): chr(code) for code in [*range(0x300), 0x2028, 0xFFFF, 0xE000, 0x10000]} | {"n": -(10**40)})
def test_the_quick_encoder_writes_the_very_bytes_that_hashes_rest_on(data):
    assert canonical_bytes(data) == canonical(data).encode()


_sizes = st.integers(0, 18).flatmap(lambda digits: st.integers(-(10**digits), 10**digits))
_decimals = st.builds(lambda top, places: simplest(Fraction(top, 10**places)), _sizes, st.integers(0, 17))
_numbers = _decimals | st.builds(Fraction, _sizes, st.integers(1, 999)).map(simplest)


@given(st.lists(_numbers, max_size=3))
@example([10**15 - 1, 0, -100])
@example([10**14 + 1, Fraction(1, 10), Fraction(10**15 - 1, 8)])
@example([Fraction(1, 10**7), 10**400])
def test_numerals_are_written_together_as_they_are_singly(values):
    assert numerals(values) == list(map(numeral, values))


@given(st.integers(), st.integers(min_value=1))
def test_a_fraction_that_is_made_quickly_is_like_any_other(top, bottom):
    quick, usual = from_ratio(top, bottom), simplest(Fraction(top, bottom))
    assert (repr(quick), hash(quick), quick + 1) == (repr(usual), hash(usual), usual + 1)


def to_fifteen_digits(value):
    last = Fraction(10) ** ((Decimal(value.numerator) / value.denominator).adjusted() - 14)
    return round(value / last) * last


def to_places(value, places):
    return int(value * Fraction(10) ** places + Fraction(-1 if value < 0 else 1, 2)) / Fraction(10) ** places


@given(st.floats(allow_nan=False, allow_infinity=False) | _decimals.map(float), _numbers, st.integers(-3, 6))
def test_numbers_are_rounded_as_plain_arithmetic_would(binary, value, places):
    assert from_binary(binary) == to_fifteen_digits(Fraction(repr(binary)))
    assert (round_significant(value), round_places(value, places)) == (
        to_fifteen_digits(value),
        to_places(value, places),
    )


@given(
    _numbers,
    st.sampled_from([0, 1, -1, Fraction(1, 200), Fraction(-1, 100), Fraction(1, 10**16)]) | _numbers,
    st.sampled_from([None, 0, 2]),
    st.sampled_from([{}, {"tolerance": Fraction(1, 100)}, {"tolerance": 1}, {"relative_tolerance": Fraction(1, 2)}]),
    st.booleans(),
)
def test_numbers_are_compared_as_plain_arithmetic_would(wanted, gap, places, margin, from_float):
    sides = [to_fifteen_digits(side) if from_float else side for side in (wanted + gap, wanted)]
    one, other = (side if places is None else to_places(side, places) for side in sides)
    allowed = margin.get("tolerance") or margin.get("relative_tolerance", 0) * max(abs(one), abs(other))
    sign = 0 if abs(one - other) <= allowed else 1 if one > other else -1
    assert compare_numbers(wanted + gap, wanted, Field("number", places=places, **margin), from_float) == sign


_FLOATS = [0, 7, -0.0, 2.5, 0.1 + 0.2, 1e-7, 3.0]
_AMOUNTS = [*_FLOATS, {"$float": 2}, {"$float": 1.5}]
SENT = [  # Each field, with replies that are usual for it.
    ({"type": "number"}, _AMOUNTS),
    ({"type": "number", "min": "0", "max": "7", "places": "1"}, _FLOATS),
    ({"type": "number", "max": "7", "may_be_none": "yes"}, [{"$number": "1.50"}, {"$number": "-3"}, None, 2]),
    ({"type": "integer", "min": "-1"}, [0, 7, 3.0, {"$float": 2}, {"$float": 4.0}]),
    ({"type": "boolean", "may_be_unknown": "yes"}, [True, False, None]),
    ({"type": "date", "min": "2000-01-01"}, ["2020-02-29", {"$date": "2021-01-01"}]),
    ({"type": "choice", "choices": ["a", "b"], "may_be_none": "yes", "may_be_unknown": "yes"}, ["a", "b", None]),
    ({"type": "text", "pattern": "[a-zé]*"}, ["", "é", "none"]),
    ({"type": "text"}, ["", " a ", "7"]),
]
ODD_SENT = [None, True, 1, -2, 7.01, 8, 2.5, 10**16 + 1, 1e300, "none", "A", "\0", "2021-02-29", "1999-01-01", [], {}]
ODD_SENT += [{tag: odd} for tag in ("$float", "$number", "$date", "y0", "") for odd in (None, True, 1, "9", "0.5", "x")]
ODD_SENT += [{"$float": 1, "$number": "2"}, {"$number": "7.0000000000000000001"}, {"$fraction": [1, 3]}]


@given(st.lists(st.sampled_from(SENT), min_size=1, max_size=3), st.booleans(), st.data())
def test_replies_are_read_together_as_they_are_singly(chosen, last_is_optional, data):
    specs = {f"y{at}": spec for at, (spec, _) in enumerate(chosen)}
    outputs = read_fields(
        specs | ({"more": {"type": "text", "optional": "yes"}} if last_is_optional else {}), output=True
    )
    row = st.fixed_dictionaries({f"y{at}": st.sampled_from(usual) for at, (_, usual) in enumerate(chosen)})
    rows, is_bare = data.draw(st.lists(row, min_size=1, max_size=4)), len(chosen) == 1 and data.draw(st.booleans())

    def read_together(rows):
        lines = {json.dumps({"value": row["y0"] if is_bare else row}).encode() for row in rows}
        together = usual_answers(outputs, [*sorted(lines), b'{"refused": "no"}'])
        assert repr(together) == repr({line: read_answer(outputs, parse(line)) for line in together})
        return together.keys() == lines

    assert read_together(rows)
    name = data.draw(st.sampled_from(["y0", *outputs, "other"]))
    for odd in ODD_SENT:
        read_together([*rows[1:], rows[0] | {name: odd}])


_single = st.none() | st.booleans() | _sizes | st.floats(-1e20, 1e20) | _text | _decimals | st.dates()
_returned = _single | st.dictionaries(st.sampled_from(["a", 'é"', 1]), _single | st.lists(_single, max_size=1))


@given(_returned)
@example({"a": Decimal("1E+3"), "é": date(2020, 2, 29), "c": -0.0, "d": {}})
def test_the_host_writes_a_small_value_as_it_writes_any(value):
    assert python_host.returned(value) == python_host.line_of({"value": python_host.encode(value)})


def test_a_report_is_the_same_however_it_is_parted_and_says_what_each_record_would(tmp_path, monkeypatch):
    oracle = oracle_of(
        """
        inputs: {n: {type: integer, min: 0, max: 40}}
        outputs: {y: {type: number}, step: {type: integer, optional: true}}
        records: [{id: a, kind: assertion, then: y < 70}, {id: open, kind: case, given: {n: 1}}]
        tables: [cases.csv]
        """,
        cases_csv="n,y,step,because\n0,,1,\n41,refused,,\n" + "".join(f"{n},{2 * n},,No. {n}\n" for n in range(1, 30)),
    )
    candidate = candidate_in(tmp_path, "def rule(n): return 2 * n + (n % 7 == 0) / (n - 14) ** 2")
    whole = check(oracle, [candidate])
    monkeypatch.setattr(parts, "CASES_IN_A_PART", 4)
    parted = check(oracle, [candidate])
    assert [len(report.candidates[0].parts) for report in (whole, parted)] == [1, 9]
    [one], [other] = (json.loads(json.dumps(report_to_data(report)))["candidates"] for report in (whole, parted))
    assert one | {"asked_again": 0} == other | {"asked_again": 0}
    results = list(whole.candidates[0].records())
    assert [(entry["id"], entry["outcome"], entry["because"]) for entry in one["records"]] == [
        (result.record.id, result.outcome, result.record.because) for result in results
    ]
    assert one["findings"] == [finding_to_data(oracle.contract, each) for result in results for each in result.findings]
    assert {entry["outcome"] for entry in one["records"]} == {"passed", "failed", "unchecked"}
