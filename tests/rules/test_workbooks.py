import io
import subprocess
import sys
import tracemalloc
from datetime import date, datetime
from fractions import Fraction

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import InputError
from rules.oracle.files import zipped
from rules.oracle.grid import read_pairs
from rules.oracle.table_template import csv_template, xlsx_template
from rules.tables import package
from rules.tables.formats import open_book
from rules.tables.grid import Layout, find_grid
from tests.rules.test_tables import table
from tests.support.docs import example
from tests.support.oracles import oracle_of
from tests.support.places import ROOT, SHARED, needs_shared
from tests.support.samples.tables import CASES, CLEAN, CONTRACT, HEADINGS, HOUSEHOLD, LAYOUTS, MEMBERS, OTHERS, ROWS
from tests.support.workbooks import WRITERS, Error, Formatted, Page, ods, rewritten, xlsx

SHEET = "xl/worksheets/sheet1.xml"
each_format = pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)


@each_format
@pytest.mark.parametrize("pages", LAYOUTS.values(), ids=LAYOUTS)
def test_a_workbook_reads_as_the_clean_csv_does_whatever_its_name(write, pages):
    assert table(write(*pages)).hash == table(CLEAN).hash


@each_format
def test_dates_and_serials_follow_the_workbooks_own_epoch(write):
    assert table(write(Page([HEADINGS, *ROWS]), from_1904=True)).hash == table(CLEAN).hash
    [case] = table(write(Page([HEADINGS, ["a", 1, 45000, True]]), from_1904=True)).records
    assert case.given["seen"] == (date(2023, 3, 15) if write is ods else date(2027, 3, 16))


def test_a_web_page_named_as_a_workbook_is_read():
    page = """<html><table><tr><td>Report</table><table><tr><th rowspan=2>code<th colspan=4>Visit
    <tr><th>dose<th>seen<th>smoker<th>action<tr><td>00123</td><td>1,234.5<td>2026-03-04<td>Yes<td><b>stop</b>
    <tr><td>None<td>2<td>2026-12-25<td>&nbsp;<td>go
    on</table>"""
    assert table(page).hash == table(CLEAN).hash


def value_of(write, field, cell):
    contract = f"inputs: {{x: {field}}}\noutputs: {{y: {{type: boolean}}}}\n"
    return table(write(Page([["x", "y"], [cell, True]])), contract=contract).records[0].given["x"]


@each_format
@pytest.mark.parametrize(
    ("field", "cell", "value"),
    [
        ("{type: text}", Formatted(123, "00000", "00123"), "00123"),
        ("{type: text}", Formatted(1.1, "0.00", "1.10"), "1.10"),
        ("{type: text}", Formatted(1.125, "0.00", "1.13"), "1.125"),
        ("{type: text}", 123456789012345, "123456789012345"),
        ("{type: text}", "NA", "NA"),
        ("{type: number}", 0.1 + 0.2, Fraction(3, 10)),
        ("{type: number}", Formatted(1.234, '0.0 "days"', "1.2 days"), Fraction(1234, 1000)),
        ("{type: number}", Formatted(0.07, "0%", "7%"), Fraction(7, 100)),
        ("{type: integer, unit: '%'}", Formatted(0.07, "0%", "7%"), 7),
        ("{type: choice, choices: ['1', '2']}", Formatted(2, "0.00", "2.00"), "2"),
        ("{type: boolean}", 0, False),
        ("{type: date}", date(1900, 2, 1), date(1900, 2, 1)),
    ],
)
def test_a_cell_is_read_by_its_fields_type(write, field, cell, value):
    assert value_of(write, field, cell) == value


@each_format
@pytest.mark.parametrize(
    ("field", "cell", "message"),
    [
        ("{type: text, may_be_unknown: true}", Error(), "holds the error #DIV/0!"),
        ("{type: text}", 1234567890123456789, "keeps only 15 digits"),
        ("{type: number}", date(2026, 1, 2), "expected a number, but found “2026-01-02”"),
        ("{type: number}", True, "expected a number"),
        ("{type: date}", datetime(2026, 1, 2, 11, 30), "found “2026-01-02 11:30:00”"),
        ("{type: date}", 4.3, "expected a date"),
    ],
)
def test_a_cell_that_cannot_be_trusted_is_refused(write, field, cell, message):
    with pytest.raises(InputError, match=f"row 2, column “x”: .*{message}"):
        value_of(write, field, cell)


def test_a_formula_counts_only_by_its_saved_result():
    content = xlsx(Page([HEADINGS, ["a", 1, date(2026, 1, 1), "=1=1", "stop"]]))
    with pytest.raises(InputError, match="column “smoker”: the formula has no saved result"):
        table(content)
    for kind, result, value in (("b", "1", True), ("str", "", None)):
        saved = rewritten(
            rewritten(content, SHEET, 'r="D2"', f'r="D2" t="{kind}"'), SHEET, "</f>", f"</f><v>{result}</v>"
        )
        assert table(saved).records[0].given["smoker"] is value


@each_format
def test_a_merged_cell_belongs_to_each_of_its_rows(write):
    rows = [HEADINGS, ["a", 1, date(2026, 1, 1), True], ["b", 2, date(2026, 1, 1)]]
    assert [case.given["smoker"] for case in table(write(Page(rows, merged=[(1, 2, 3, 3)]))).records] == [True, True]


def test_a_sheet_can_be_named_and_one_that_is_passed_over_is_pointed_out():
    content = xlsx(Page([HEADINGS, ROWS[0]], "May"), Page([HEADINGS, ROWS[1]], "June"))
    assert "only the sheet “May” is read, though “June”" in table(content).warnings[0]
    assert table(content, "sheet: june").records[0].given["code"] == "None"
    with pytest.raises(InputError, match="no sheet “Jun”; did you mean “June”"):
        table(content, "sheet: Jun")
    assert (
        "hidden or filtered out" in table(rewritten(content, SHEET, '<row r="2"', '<row r="2" hidden="1"')).warnings[1]
    )


@each_format
def test_lists_and_groups_are_joined_from_sheets_named_after_them(write):
    cases = table(write(Page(MEMBERS, "Members"), CASES, *OTHERS), contract=HOUSEHOLD).records
    assert cases[0].given == {
        "members": ({"age": 40, "born": date(1986, 1, 2)}, {"age": 9, "born": None}),
        "home": {"rent": Fraction(11, 2)},
        "visits": (7, 8),
    }
    assert [(case.given["members"] == (), case.given["visits"]) for case in cases[1:]] == [(True, ()), (False, None)]


def test_a_list_can_be_joined_from_another_file():
    join = "{members: {file: people.csv, columns: {Years: age, Household: id}}}"
    oracle = oracle_of(
        HOUSEHOLD + f"tables: [{{file: cases.xlsx, join: {join}}}]",
        cases_xlsx=xlsx(CASES, *OTHERS),
        people_csv="Household,Years,born\n1,40,1986-01-02\n3,70,\n1,9,",
    )
    assert oracle.hash == table(xlsx(CASES, Page(MEMBERS, "members"), *OTHERS), contract=HOUSEHOLD).hash


def test_a_joined_sheets_problems_are_placed_on_it():
    homes = Page([["id", "rent"], [1, 5], [2, 0], [2, 1]], "home")
    with pytest.raises(InputError) as raised:
        table(xlsx(CASES, Page([*MEMBERS, [1, "old"], [4, 1]], "members"), homes, OTHERS[1]), contract=HOUSEHOLD)
    assert [str(problem).removeprefix("cases.csv, sheet ") for problem in raised.value.problems] == [
        "“members”, row 5, column “age”: expected a number, but found “old”",
        "“home”, row 4: the case “2” already has a row here, and home is no list",
        "“Cases”, row 4, home: the case has no row in sheet “home”",
        "“members”, row 6, column “id”: no case has the id “4”",
    ]


SMALL = Page([HEADINGS, *ROWS])
REPEATED = '<table:table-row table:number-rows-repeated="{}"><table:table-cell table:number-columns-repeated="{}">{}'


def with_ods_rows(rows, columns, content):
    added = REPEATED.format(rows, columns, content) + "</table:table-cell></table:table-row></table:table>"
    return rewritten(ods(SMALL), "content.xml", "</table:table>", added)


def with_xlsx_ending(ending):
    return rewritten(xlsx(SMALL), SHEET, "</sheetData>", ending)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: with_xlsx_ending('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'), "XFD1048576"),
        (lambda: with_ods_rows(10**9, 1, "<text:p>x</text:p>"), "1,048,576 rows"),
        (lambda: with_ods_rows(900_000, 1000, "<text:p>x</text:p>"), "20,000,000 cells"),
        (lambda: with_ods_rows(1, 10**9, "<text:p>x</text:p>"), "1,000 columns"),
        (lambda: with_xlsx_ending("<a>" * 200), "nested deeper"),
        (lambda: rewritten(xlsx(SMALL), SHEET, "<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]><worksheet'), "entities"),
        (lambda: xlsx(SMALL)[:2000], "damaged"),
        (lambda: zipped({"word/document.xml": b""}), "another kind of document"),
        (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "has a password"),
        (lambda: CLEAN + "," * 2000 + "x", "1,000 columns"),
    ],
)
def test_what_is_past_a_limit_or_damaged_is_refused_in_little_memory(make, message):
    content = make()
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=message):
            table(content)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_empty_cells_out_to_the_edge_cost_nothing():
    merged = with_xlsx_ending('</sheetData><mergeCells><mergeCell ref="F9:XFD1048576"/></mergeCells>')
    assert table(with_ods_rows(1_048_000, 16_384, "")).hash == table(merged).hash == table(CLEAN).hash


def test_a_workbook_that_unpacks_past_the_limit_is_refused_unread(monkeypatch):
    monkeypatch.setattr(package, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more than"):
        table(xlsx(SMALL))


SOUND = [write(SMALL) for write in WRITERS.values()]


@given(st.sampled_from(SOUND), st.integers(0, 6000), st.binary(min_size=1, max_size=4))
def test_damage_anywhere_gives_sheets_or_a_message(content, at, noise):
    at = 4 + at % (len(content) - 4)
    try:
        assert isinstance(open_book(content[:at] + noise + content[at + len(noise) :]), list)
    except InputError as error:
        assert "workbook" in str(error) or "limit" in str(error)


def test_reading_a_table_loads_no_spreadsheet_library():
    code = (
        "import sys, rules.oracle.folder, rules.oracle.table_template; print({'openpyxl', 'xlrd'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"


@pytest.mark.parametrize(
    "content",
    [
        "Codes in use\n\nDescription;ICD code\nFirst;007\nSecond;E11.9\n",
        "007,First\nE11.9,Second\n007,First",
        xlsx(Page([[], [None, "Code", "Label"], [None, Formatted(7, "000", ""), "First"], [None, "E11.9", "Second"]])),
    ],
    ids=["headed", "bare", "workbook"],
)
def test_two_columns_give_codes_and_labels(content):
    assert read_pairs(content if isinstance(content, bytes) else content.encode()) == [
        ("007", "First"),
        ("E11.9", "Second"),
    ]


def test_a_code_with_two_labels_is_refused():
    with pytest.raises(InputError, match="row 3: the code “a” already has the label “One”"):
        read_pairs(b"code,label\na,One\na,Two")


def test_a_filled_in_template_reads_back():
    contract = oracle_of(CONTRACT).contract
    book = openpyxl.load_workbook(io.BytesIO(xlsx_template(contract)))
    for row in ROWS:
        book.worksheets[0].append([None, *row])
    book.save(filled := io.BytesIO())
    as_csv = csv_template(contract) + "".join(f",{line}\n" for line in CLEAN.splitlines()[1:]).encode()
    assert table(filled.getvalue()).hash == table(as_csv).hash == table(CLEAN).hash
    assert table(filled.getvalue()).warnings == ()
    lists = {str(rule.sqref)[0]: rule.formula1 for rule in book.worksheets[0].data_validations.dataValidation}
    sheet, _, cells = lists["F"].partition("!")
    assert [cell.value for [cell] in book[sheet.strip("'")][cells.replace("$", "")]] == ["stop", "go on"]


def test_a_template_has_a_sheet_for_each_list():
    book = openpyxl.load_workbook(io.BytesIO(xlsx_template(oracle_of(HOUSEHOLD).contract)))
    for name, row in {
        "All cases": ["a", None, None, None, 5],
        "members": ["a", 3],
        "home": ["a", 1],
        "visits": ["a", 2],
    }.items():
        book[name].append(row)
    book.save(filled := io.BytesIO())
    [case] = table(filled.getvalue(), contract=HOUSEHOLD).records
    assert case.given == {"members": ({"age": 3, "born": None},), "home": {"rent": 1}, "visits": (2,)}


def test_users_text_is_never_a_formula_in_a_template():
    field = "{type: choice, label: '=1+1', meaning: '=2+2', choices: ['=3+3', '#N/A']}"
    contract = oracle_of(f"inputs: {{x: {field}}}\noutputs: {{y: {{type: boolean, label: '@a'}}}}").contract
    book = openpyxl.load_workbook(io.BytesIO(xlsx_template(contract)))
    kinds = {cell.value: cell.data_type for sheet in book for row in sheet.rows for cell in row if cell.value}
    assert set(kinds.values()) == {"s"} and {"=3+3", "#N/A"} <= kinds.keys()
    assert csv_template(contract).decode("utf-8-sig") == "id,x,y,because,quote\r\n"


def test_the_manuals_example_reads_as_it_says():
    settings = example("spreadsheets.md", "yaml")
    rows = [["Sex", "Weight", "Weight unit", "Given dose"], [2, 100, "lb", 5], [9, 3500, "g", 1]]
    assert [case.given for case in oracle_of(settings, cases_xlsx=xlsx(Page(rows))).records] == [
        {"sex": "female", "weight": Fraction("45.359237")},
        {"sex": None, "weight": Fraction(7, 2)},
    ]


def outside(name):
    return (SHARED / "data" / "xlsx" / f"{name}.xlsx").read_bytes()


@needs_shared
@pytest.mark.parametrize(("sheet", "last_age"), [("arts", 53), ("other", 64)])
def test_other_peoples_titles_and_footers(sheet, last_age):
    inputs = "{name: {type: text}, profession: {type: text}, has_kids: {type: boolean}, date_of_birth: {type: date}}"
    contract = f"inputs: {inputs}\noutputs: {{age: {{type: integer}}}}\n"
    oracle = table(outside("deaths"), f"sheet: {sheet}", contract)
    assert (len(oracle.records), oracle.records[-1].expect["age"].values) == (10, (last_age,))
    assert sum("taken as a remark" in warning for warning in oracle.warnings) == 4


@needs_shared
def test_other_peoples_headers_and_epochs():
    contract = "inputs: {death: {type: date}}\noutputs: {weight: {type: number, unit: g}}\n"
    [case] = table(outside("clippy"), contract=contract).records
    assert (case.given, case.expect["weight"].values) == ({"death": date(2007, 1, 1)}, (Fraction(9, 10),))
    contract = "inputs: {a: {type: text}, b: {type: text}}\noutputs: {y: {type: number}}\n"
    options = "columns: {column 1: id, var2: a, column 3: y, column 4: b}"
    case = table(outside("unnamed-duplicated-columns"), options, contract).records[1]
    assert (case.id, case.given, case.expect["y"].values) == ("2", {"a": "b", "b": "bb"}, (Fraction(21, 10),))
    assert find_grid(open_book(outside("geometry")), "C3".__eq__, Layout()).rows[0] == (4, ["", "B4", "C4", "D4"])
    typed = find_grid(open_book(outside("type-me")), "maybe a datetime?".__eq__, Layout())
    assert typed.rows[1][1][0] == "2016-05-23"
