from datetime import date
from fractions import Fraction

import pytest

from rules.errors import InputError
from tests.support.oracles import oracle_of
from tests.support.places import SHARED, needs_shared
from tests.support.samples.tables import CLEAN, CONTRACT, HEADER


def table(content, options="", contract=CONTRACT):
    return oracle_of(contract + f"tables: [{{file: cases.csv, {options}}}]", cases_csv=content)


def test_cells_are_read_by_their_declared_type():
    assert [case.given for case in table(CLEAN).records] == [
        {"code": "00123", "dose": Fraction(2469, 2), "seen": date(2026, 3, 4), "smoker": True},
        {"code": "None", "dose": 2, "seen": date(2026, 12, 25), "smoker": None},
    ]


SAME = {
    "windows": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "german": "code;dose;seen;smoker;action\n00123;1.234,5;04.03.2026;Y;stop\nNone;2;25.12.2026;;go on\n",
    "american": HEADER + '00123,"1,234.50",3/4/2026,TRUE,Stop\nNone,2.0,12/25/2026 0:00,,GO ON\n',
    "month names": CLEAN.replace("2026-03-04", "4-Mar-2026").replace("2026-12-25", '"December 25, 2026"'),
    "declared separator": "sep=|\n" + CLEAN.replace(",", "|"),
    "title and empty rows": "Dose cases,,\n,,,\n" + CLEAN.replace("\n", "\n,,,,\n\n"),
    "trailing commas": CLEAN.replace("\n", ",,\n"),
    "padded": CLEAN.replace(",", " , ").replace("00123", '"00123"').replace("stop", '"stop"'),
    "labels": CLEAN.replace("code,dose", "CODE,Daily Dose (mg)"),
    "rows in another order": HEADER + "".join(reversed(CLEAN.splitlines(keepends=True)[1:])),
    "pasted twice": CLEAN + CLEAN,
    "date serials": CLEAN.replace("2026-03-04", "46085").replace("2026-12-25", "46381.0"),
    "full-width digits": CLEAN.replace("1234.5", "１２３４．５").replace("2026-03-04", "２０２６年３月４日"),
    "weekdays": CLEAN.replace("2026-03-04", '"Wednesday, March 4, 2026"'),
    "another language's truth": CLEAN.replace("true", "WAHR"),
    "units in the cells": CLEAN.replace("1234.5", "1234.5 mg"),
    "a row of units": CLEAN.replace(HEADER, HEADER + ",mg,-,,\n"),
    "a row of labels": CLEAN.replace(HEADER, HEADER + "Code,Daily dose,Seen,Smoker,Action\n"),
    "two header rows": CLEAN.replace(HEADER, "code,Visit,,,action\n,dose,seen,smoker,\n"),
    "a total and a remark": CLEAN + "Total,1236.5,,,\n\nFrom the ward\n",
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_a_table_as_people_save_it_reads_the_same(content):
    assert table(content).hash == table(CLEAN).hash


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEADER + "a,1,5,2026-01-01,no,stop", "row 2: the row has more values"),
        (HEADER + "a,,2026-01-01,no,stop", "row 2, column “dose”: the cell is blank"),
        (HEADER + "a,1,2026-01-01,NA,stop", "row 2, column “smoker”: expected true or false"),
        (HEADER + "a,1,2026-01-01,no,sotp", "row 2, column “action”: .*did you mean “stop”"),
        (HEADER + "a,1,03/04/2026,no,stop", "row 2, column “seen”: “03/04/2026” could be 2026-04-03 or 2026-03-04"),
        (HEADER + 'a,"1,234",2026-01-01,no,stop', "could be 1234 or 1.234"),
        (HEADER.replace(",", ";") + "a;1.234;2026-01-01;no;stop", "could be 1.234 or 1234"),
        (HEADER + '"a,1,2026-01-01,no,stop\nb,1', "row 2: a quotation mark"),
        (CLEAN + "None,2,2026-12-25,,stop", "row 4: row 3 of cases.csv gives the same inputs another answer"),
        (HEADER + 'a,1.250,2026-01-01,no,stop\nb,"2,5",2026-01-01,no,stop', "row 2.*could be 1.250 or 1250"),
        ("code,dose,seen,action\n", "no column holds the input smoker"),
        ("code,dose,Daily dose,seen,smoker\n", "columns 2 and 3 both hold dose"),
        ("x,y\n1,2", "header"),
        (HEADER + "a,1,03/04/26,no,stop", "does not say which century"),
        (HEADER + "a,1,2026,no,stop", "expected a date"),
        (HEADER + "a,5%,2026-01-01,no,stop", "a percentage, but the field is in mg"),
        (HEADER + "a,5 g,2026-01-01,no,stop", "expected a number"),
        (CLEAN.replace(HEADER, HEADER + ",(g),,,\n"), "row 2, column “dose”: this says “.g.”, but the field is in mg"),
        (CLEAN + "b,,,,stop", "row 4, column “dose”: the cell is blank"),
        (CLEAN + "b,7,,,", "row 4, column “seen”: the cell is blank"),
        (CLEAN.replace("None", "A remark\nNone"), "row 3, column “dose”: the cell is blank"),
    ],
)
def test_a_bad_or_ambiguous_cell_is_named(content, message):
    with pytest.raises(InputError, match=f"^cases.csv.*{message}"):
        table(content)


def test_an_ambiguity_can_be_settled():
    [case] = table(HEADER + 'a,"1,234",03/04/2026,no,stop', "dates: day-first, decimal: comma").records
    assert (case.given["dose"], case.given["seen"]) == (Fraction(1234, 1000), date(2026, 4, 3))


def test_every_bad_cell_is_listed_at_once():
    with pytest.raises(InputError) as raised:
        table(HEADER + "a,x,never,no,stop\nb,,2026-01-01,maybe,halt")
    assert [" ".join(problem.place[1:]) for problem in raised.value.problems] == [
        *(f"row 2 column “{name}”" for name in ("dose", "seen")),
        *(f"row 3 column “{name}”" for name in ("dose", "smoker", "action")),
    ]


def test_other_columns_are_notes_unless_ignored_or_mapped():
    oracle = table(
        "n,code,dose,seen,smoker,label,who,x\n7,a,1,2026-01-01,no,stop,Ward 3,1",
        "columns: {n: id, label: action}, ignore: [x]",
    )
    [case] = oracle.records
    assert (case.id, case.notes, case.expect["action"].values) == ("7", {"who": "Ward 3"}, ("stop",))
    assert oracle.warnings == ("cases.csv: the column “who” is no input or output, and is kept as a note",)


def test_a_blank_output_is_no_expectation_and_a_refusal_may_lie_outside_the_contract():
    unanswered, refused = table(HEADER + "a,1,2026-01-01,no,\na,lots,2026-01-01,no,refused").records
    assert not unanswered.is_answered
    assert refused.refused and refused.given["dose"] == "lots"


def test_lists_are_json_and_a_field_named_id_comes_first():
    contract = "inputs: {id: {type: integer}, xs: {type: list, of: {type: number}}}\noutputs: {y: {type: number}}\n"
    [case] = table('id,xs,y\n5,"[0.1, 2]","{""about"": 2, ""within"": 0.5}"', contract=contract).records
    assert case.given == {"id": 5, "xs": (Fraction(1, 10), 2)}
    assert case.id.startswith("case-") and case.expect["y"].within == Fraction(1, 2)


def test_a_row_in_two_tables_counts_once_and_a_short_row_is_warned_of():
    oracle = oracle_of(CONTRACT + "tables: [a.csv, b.csv]", a_csv=CLEAN, b_csv=CLEAN + "c,1,2026-01-01")
    assert len(oracle.records) == 3
    assert oracle.warnings[0] == "b.csv: row 2 repeats row 2 of a.csv, and is counted once"
    assert oracle.warnings[-1].endswith("read as blank: 4")


@pytest.mark.parametrize(
    ("definition", "when", "message"),
    [
        ("set: [stop, go no]", "action in d", "did you mean “go on”"),
        ("table: {1: 1, '01': 2}", "d[dose] > 0", "the same value"),
    ],
)
def test_a_definitions_keys_are_read_by_the_type_that_they_meet(definition, when, message):
    assertion = f"{{id: a, kind: assertion, then: '{when}'}}"
    with pytest.raises(InputError, match=message):
        oracle_of(CONTRACT + f"records: [{{id: d, kind: definition, name: d, {definition}}}, {assertion}]")


def amounts(cells, field="{type: number}", options="", heading="x"):
    contract = f"inputs: {{x: {field}}}\noutputs: {{y: {{type: boolean}}}}\n"
    rows = "".join(f"c{number},{cell},yes\n" for number, cell in enumerate(cells))
    oracle = table(f"id,{heading},y\n{rows}", options, contract)
    return [case.given["x"] for case in oracle.records], oracle


def test_numbers_as_accounts_write_them():
    cells = ["(5)", "5-", '"($1,200.50)"', "-$3", '"=""7"""']
    assert amounts(cells)[0] == [-5, -5, Fraction(-2401, 2), -3, 7]
    with pytest.raises(InputError, match="“€2” is in €, but cells above it are in"):
        amounts(["$1", "€2"])


def test_a_percentage_follows_its_fields_unit():
    assert amounts(["12.5%"], "{type: number, unit: '%'}")[0] == [Fraction(25, 2)]
    values, oracle = amounts(["12.5 %"])
    assert values == [Fraction(1, 8)] and "read as fractions" in oracle.warnings[0]


def test_an_odd_spelling_in_a_row_that_expects_a_refusal_is_left_alone():
    [case] = table(HEADER + "a,(5),45000,WAHR,refused").records
    assert list(case.given.values()) == ["a", "(5)", "45000", "WAHR"]


def test_words_can_stand_for_a_blank():
    assert amounts(["na", "1"], "{type: number, may_be_unknown: true}", "blanks: [NA]")[0] == [None, 1]
    assert amounts(["NA"], "{type: text, may_be_unknown: true}", "blanks: [NA]")[0] == ["NA"]


def test_a_map_of_values_refuses_what_it_does_not_list():
    field, options = "{type: boolean, may_be_unknown: true}", "values: {x: {1: yes, 2: no, DK: null, '': no}}"
    assert amounts(["1", "2", "dk", ""], field, options)[0] == [True, False, None, False]
    with pytest.raises(InputError, match="row 2, column “x”: “yes” is not among this column's listed values"):
        amounts(["yes"], field, options)


def temperatures(cells, rounding=""):
    options = (
        f"units: {{x: {{column: scale, factors: {{°F: {{add: -32, times: 5, divide: 9}}, mK: 0.001}}, {rounding}}}}}"
    )
    return amounts(cells, "{type: number, unit: °C, may_be_unknown: true}", options, "x,scale")


def test_units_are_converted_exactly_and_the_original_is_kept():
    values, oracle = temperatures(["98.6,°F", "36.6,° c", ","])
    assert values == [37, Fraction(183, 5), None]
    assert [case.notes for case in oracle.records] == [{"x, as written": "98.6 °F"}, {}, {}]
    assert temperatures(["100,°F"], "round: 1")[0] == [Fraction(189, 5)]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ("300,K", "the unit “K” has no conversion"),
        ("1,MK", "“MK” has no"),
        ("37,", "no unit"),
        ("100,°F", "never ends"),
    ],
)
def test_a_unit_is_never_guessed(cells, message):
    with pytest.raises(InputError, match=f"row 2, column “x”: .*{message}"):
        temperatures([cells])


def test_the_header_and_the_last_row_can_be_given():
    assert table(HEADER + "old,1\n" + CLEAN + "1,2", "header_row: 3, last_row: 5").hash == table(CLEAN).hash


def test_a_row_with_an_id_counts_once_and_its_id_is_not_reused():
    assert len(amounts(["1,yes\nc0,1"])[0]) == 1
    with pytest.raises(InputError, match=r"row 3, column “id”: this id is already used at cases\.csv, row 2"):
        amounts(["1,yes\nc0,2"])


@needs_shared
def test_the_real_table_that_mixes_units():
    content = (SHARED / "data" / "medcalc-bench" / "curb-65.csv").read_bytes()
    contract = "inputs: {bun: {type: number, label: Blood Urea Nitrogen (BUN), unit: mg/dL}}\n"
    contract += "outputs: {answer_v1_0: {type: integer}}\n"
    units = "columns: {row: id}, units: {bun: {column: Blood Urea Nitrogen (BUN) unit, factors: {%s}}}"
    assert (
        "mixes mg/dL and mmol/L, and nothing is converted" in table(content, "columns: {row: id}", contract).warnings[0]
    )
    with pytest.raises(InputError, match="the unit “mmol/L” has no conversion") as raised:
        table(content, units % "", contract)
    assert len(raised.value.problems) == 4
    cases = table(content, units % "mmol/L: 10", contract).records  # No real factor: it shows where one is applied.
    written = {case.notes.get("Blood Urea Nitrogen (BUN), as written"): case.given["bun"] for case in cases}
    assert (len(cases), len(written), written["4.7 mmol/L"]) == (20, 5, 47)
