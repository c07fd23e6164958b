"""The quick ways through many cases give exactly what the general ways do."""

import csv
import io
import json
from itertools import repeat

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rules.candidates.answers import request, requests_for
from rules.canonical import canonical, canonical_bytes
from rules.checking import parts
from rules.checking.check import check
from rules.checking.report_data import report_to_data
from rules.checking.result_data import finding_to_data
from rules.errors import InputError
from rules.oracle.line_reader import LineReader
from rules.oracle.lines import canonical_lines
from rules.oracle.opening import open_oracle
from rules.oracle.record_reader import read_record
from rules.oracle.records import Case
from rules.oracle.structured_text import read_json
from rules.oracle.tables import Table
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
ODD_NUMBERS = ["-6", "1.234", "1,234", "2,5", "6000", "", "none", "unknown", "²", "٣", "refused", "5%", "1.", "x"]
CELLS = {
    "id": (["", "a", "b", "c", "d ", "é1"], ["-e", "f\tg"]),
    "n": (["0", "7", "007", "-0", "-5", "", "9007199254740993", " 3", "2.00"], ODD_NUMBERS),
    "x": ([*NUMBERS[:8], "none"], NUMBERS[8:] + ODD_NUMBERS),
    "day": (["2020-02-29", "2021-03-01", "1 May 2020"], ["2021-02-29", "1999-12-31", "01/02/2020", "45000", ""]),
    "word": (["", "a", " é ", "none", 'q"\\', "\u2028\x7f😀"], ["refused"]),
    "y": ([*NUMBERS, "", "1.234"], ["refused", '{"between": [1, 2]}', *ODD_NUMBERS]),
    "ok": (["", "yes", "FALSE"], ["refused", "maybe"]),
    "because": (["", "So.", " Thus. "], []),
    "quote": (["", "A rule"], ["Absent"]),
    "remark": (["", "seen"], []),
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


def assert_batches_agree(oracle):
    contract, cases = oracle.contract, oracle.of_kind(Case)
    lines = [line.decode() for line in canonical_lines(oracle.records, contract)]
    assert lines == [canonical(record.to_data(contract)) for record in oracle.records]
    assert repr(list(map(LineReader(contract).read, lines))) == repr(
        [read_record(read_json(x), contract) for x in lines]
    )
    givens = [oracle.rulebook.given(case) for case in cases]
    assert requests_for(contract.inputs, givens) == [request(contract.inputs, each) for each in givens]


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
