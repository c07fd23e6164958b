"""OpenFisca's YAML, in and out. OpenFisca itself is only ever run as a program."""

import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from rules.candidates.candidate import Options, find_candidate
from rules.checking.check import check
from rules.oracle.opening import open_oracle
from tests.support.exports import write_oracle
from tests.support.places import COHORT, EVERY_FEATURE, SHARED, needs_shared

DATA = SHARED / "data" / "openfisca"
HOUSEHOLDS = """\
- name: Two earners
  period: 2020-01
  keywords: [family]
  absolute_error_margin: 0.01
  input:
    persons:
      Ann: {pay: 1_000.5}
      Bo: {pay: {2020-01: 2000, 2019-12: 1}}
      Cy: {}
    household: {adults: [Ann, Bo], children: [Cy]}
  output:
    persons:
      Ann: {levy: 100.05}
    household: {total: 3000.5}
- name: One earner
  period: 2020-01
  relative_error_margin: 0.1
  input:
    persons:
      Ann: {pay: 50}
    household: {adults: [Ann]}
  output:
    total: 48
"""
# A fictional country, for `openfisca test` to load.
COUNTRY = """\
from datetime import date
from numpy import where
from openfisca_core.entities import build_entity
from openfisca_core.model_api import *
from openfisca_core.parameters import ParameterNode
from openfisca_core.taxbenefitsystems import TaxBenefitSystem

Person = build_entity("person", "persons", "", is_person=True)
roles = [{"key": "adult", "plural": "adults"}, {"key": "child", "plural": "children"}]
Household = build_entity("household", "households", "", roles=roles)
Status = Enum("Status", {name: name for name in ("tenant", "free_lodger")})
Band = Enum("Band", {name: name for name in ("low", "high")})

def age(p, period):
    born = p("birth", period).astype(date)[0]
    return p.filled_array(period.start.year - born.year - ((period.start.month, 1) < (born.month, born.day)))

def housing_tax(p, year):
    pays = p("housing_occupancy_status", year.first_month) == Status.tenant
    return pays * p("accommodation_size", year.first_month) * 10

def basic_income(p, period):
    is_due = period.start.year > 2015 or (period.start.month == 12) * (p("salary", period) == 0)
    return 600 * (p("age", period) >= 18) * is_due

VARIABLES = {
    **dict.fromkeys(["salary", "accommodation_size", "pay"], {}),
    "birth": {"value_type": date, "definition_period": ETERNITY},
    "code": {"value_type": str},
    "age": {"value_type": int, "formula": age},
    "housing_occupancy_status": {"value_type": Enum, "possible_values": Status, "default_value": Status.tenant},
    "housing_tax": {"definition_period": YEAR, "formula": housing_tax},
    "basic_income": {"formula": basic_income},
    "income_tax": {"formula": lambda p, period: p("salary", period) * 0.15},
    "levy": {"formula": lambda p, period: p("pay", period) * 0.1},
    "share": {"formula": lambda p, period: p("pay", period) / 3},
    "rough": {"formula": lambda p, period: p("pay", period)},
    "is_paid": {"value_type": bool, "formula": lambda p, period: p("pay", period) > 0},
    "echo": {"value_type": str, "formula": lambda p, period: p("code", period)},
    "born": {"value_type": date, "formula": lambda p, period: p("birth", period)},
    "band": {"value_type": Enum, "possible_values": Band, "default_value": Band.low,
             "formula": lambda p, period: where(p("pay", period) > 50, "high", "low")},
    "total": {"entity": Household, "formula": lambda h, period: h.sum(h.members("pay", period))},
}

class CountryTaxBenefitSystem(TaxBenefitSystem):
    def __init__(self):
        super().__init__([Person, Household])
        self.parameters = ParameterNode("", data={})
        for name, own in VARIABLES.items():
            usual = {"entity": Person, "value_type": float, "definition_period": MONTH}
            self.add_variable(type(name, (Variable,), usual | own))
"""
RULE = """\
def rule(pay, code, birth):
    others = {"is_paid": pay > 0, "echo": code, "born": birth, "band": "high" if pay > 50 else "low"}
    return {"levy": pay * 0.1, "share": pay / 3, "rough": pay, **others}
"""
EXPECTED = [
    *({"levy": value} for value in (10, "10.01", {"about": 11, "within": 1}, {"about": 11, "within": "0.9"})),
    *({"levy": {"between": ends}} for ends in ([9, 10], [8, "9.99"])),
    *({"share": value} for value in ("33.33", "33.34")),
    *({"rough": value, "levy": 10, "share": "33.33"} for value in ("100.5", 102)),
    *({"rough": value} for value in ("100.5", 102)),
    *({"is_paid": value} for value in (True, False)),
    *({"echo": value} for value in ("1 + 1", "2", "__import__('os').abort()")),
    *({"born": value} for value in ("2000-02-29", "2000-03-01")),
    *({"band": value} for value in ("high", "low")),
]


@pytest.fixture
def convert(command, tmp_path):
    def run(content, name="tests.yaml"):
        file = content if isinstance(content, Path) else tmp_path / name
        if file is not content:
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        out = tmp_path / f"draft-{len(list(tmp_path.glob('draft-*')))}"
        result = command("convert", file, "--out", out, "--json")
        result.folder, result.oracle = out, open_oracle(out)[0] if result.status == 0 else None
        return result

    return run


def cases(oracle):
    return [(data["given"], data["expect"]) for data in (case.to_data(oracle.contract) for case in oracle.records)]


@needs_shared
def test_each_period_of_an_output_is_a_case_and_nothing_left_out_gets_a_default(convert):
    ages = convert(DATA / "age.yaml")
    assert len(ages.oracle.records) == 9 and ages.data["dropped"] == []
    assert cases(ages.oracle)[1] == (
        {"period": "2015-03", "birth": "1980-02-15", "birth_period": "2016-01"},
        {"age": "35"},
    )
    assert str(ages.oracle.records[0].origin) == "import (age.yaml)"
    housing = convert(DATA / "housing_tax.yaml")
    assert [given["housing_occupancy_status"] for given, _ in cases(housing.oracle)] == [
        "tenant",
        "free_lodger",
        None,
        None,
    ]
    assert "leave out all or part of housing_occupancy_status" in housing.data["notes"][0]


@needs_shared
def test_a_converted_draft_checks_a_candidate(convert, command, tmp_path):
    folder = convert(DATA / "income_tax.yaml").folder
    (tmp_path / "tax.py").write_text("def right(salary): return salary * 0.15\ndef wrong(salary): return 1500.01")
    assert [command("check", folder, f"{tmp_path}/tax.py:{name}", "--draft").status for name in ("right", "wrong")] == [
        0,
        1,
    ]


def test_entities_become_lists_and_groups_and_margins_become_ranges(convert):
    (given, expect), (_, second) = cases(convert(HOUSEHOLDS).oracle)
    assert given["household"] == {"adults": ["Ann", "Bo"], "children": ["Cy"]}
    assert [(each["id"], each["pay"] and each["pay"][-1]) for each in given["persons"]] == [
        ("Ann", {"period": "2020-01", "value": "1000.5"}),
        ("Bo", {"period": "2019-12", "value": "1"}),
        ("Cy", None),
    ]
    assert expect["persons_ann_levy"] == {"about": "100.05", "within": "0.01"}
    assert second == {"total": {"about": "48", "within": "4.8"}}


def test_a_values_type_is_the_one_that_openfisca_would_see(convert):
    result = convert("""\
- {input: {town: "75001", code: 007, owns: yes, land: no, pay: 1e3, both: [1, 2]}, output: {tax: "12", due: true}}
- {input: {town: "13001", code: A12, owns: 0, land: fr, pay: "5", both: 3}, output: {tax: [1.10], due: 0}}
""")
    assert cases(result.oracle) == [
        (
            {"town": "75001", "code": "007", "owns": True, "land": "no", "pay": "1000", "both": ["1", "2"]},
            {"tax": "12", "due": True},
        ),
        (
            {"town": "13001", "code": "A12", "owns": False, "land": "fr", "pay": "5", "both": ["3"]},
            {"tax": "1.1", "due": False},
        ),
    ]


def test_a_number_in_quotes_is_noted_and_a_date_in_another_form_is_not_guessed(convert):
    result = convert("- {input: {pay: '12'}, output: {a: 1}}\n- {input: {born: 03.04.2020}, output: {a: 1}}")
    assert "pay is read as text" in result.data["notes"][0] and "looks like a date" in result.data["dropped"][0]


def test_nothing_is_evaluated_and_all_that_is_dropped_is_named(convert, tmp_path):
    result = convert(f"""\
- {{period: 2020, input: {{pay: 1}}, output: {{tax: 1, other: 100 * 12}}, max_spiral_loops: 2}}
- {{period: 2020, input: {{pay: 2}}, output: {{tax: "__import__('os').mkdir('{tmp_path}/ran')"}}}}
- {{period: 2020, input: {{pay: 12 * 3}}, output: {{tax: 1}}}}
- {{period: 2020, input: {{pay: !!python/object/apply:os.mkdir [{tmp_path}/ran]}}, output: {{tax: 1}}}}
- {{period: 2020, input: {{pay: 4}}, output: {{tax: 1}}, reforms: [flat_tax]}}
- {{period: 2020, input: {{pay: 5}}}}
- {{period: 2020, input: {{pay: 6}}, output: {{tax: pay, other: 100-20}}}}
""")
    assert cases(result.oracle) == [({"period": "2020", "pay": "1"}, {"tax": "1"})]
    assert not (tmp_path / "ran").exists()
    assert sorted(line.split()[1] for line in result.data["dropped"]) == list("112345677")
    assert "test 1 (line 1): the output “other”: “100 * 12” is a formula" in "".join(result.data["dropped"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(convert, encoding):
    text = HOUSEHOLDS.replace("Two earners", "Deux salariés")
    assert convert(text.replace("\n", "\r\n").encode(encoding)).oracle.hash == convert(text).oracle.hash


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "neither an OpenFisca test file"),
        ("format: 1\nslug: x", "an oracle already"),
        ("- output: {a: 1}\n- just words", "test 2: expected keys"),
        (
            "- {output: {a: 1}, inptu: {b: 1}}",
            "test 1 (line 1), inptu: OpenFisca has no such key; did you mean “input”",
        ),
        ("- {output: {a: 1}, period: January}", "“January” is not a period"),
        ("- {output: {a: 1}, absolute_error_margin: -1}", "cannot be negative"),
        ("- {output: {a: 1 + 1}}", "no test can be kept"),
        ("- {output: {a: 1}, period: 2020, input: {period: 1}}", "needed for a period"),
        ("- output: {a: 1}\n\tinput: {}", "line 2"),
        pytest.param("#" * 5_000_001, "limit of 5 MB", id="large"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_place(convert, text, cause):
    result = convert(text)
    assert result.status == 2 and cause in result.err and not result.folder.exists()


@pytest.fixture
def export(command, tmp_path):
    def run(folder, *options):
        result = command(
            "export",
            folder,
            "--format",
            "openfisca",
            "--out",
            tmp_path / "out",
            "--draft",
            "--force",
            "--json",
            *options,
        )
        result.file = tmp_path / "out" / result.data["files"][0] if result.status == 0 else None
        return result

    return run


def passes_in_openfisca(folder, files):
    (folder / "country.py").write_text(COUNTRY)
    variables = {"PYTHONPATH": str(folder), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PATH": os.defpath}
    variables["PYTEST_ADDOPTS"] = "--junitxml=report.xml --tb=line"
    call = [Path(sys.executable).with_name("openfisca"), "test", "--country-package", "country", *files]
    done = subprocess.run(call, cwd=folder, env=variables, capture_output=True, text=True)
    assert done.returncode in (0, 1) and (folder / "report.xml").exists(), done.stdout + done.stderr
    return [len(test) == 0 for test in ElementTree.parse(folder / "report.xml").iter("testcase")]


def test_openfisca_agrees_with_check_on_each_exported_case(export, convert, tmp_path):
    inputs = {"pay": {"type": "number"}, "code": {"type": "text"}, "birth": {"type": "date"}}
    outputs = {
        "levy": {"type": "number"},
        "share": {"type": "number", "places": 2},
        "is_paid": {"type": "boolean"},
        "rough": {"type": "number", "relative_tolerance": "0.01"},
        "echo": {"type": "text"},
        "born": {"type": "date"},
        "band": {"type": "choice", "choices": ["low", "high"]},
    }
    given = {"pay": 100, "code": "1 + 1", "birth": "2000-02-29"}
    records = [{"id": f"c{at}", "kind": "case", "given": given, "expect": each} for at, each in enumerate(EXPECTED)]
    folder = write_oracle(tmp_path / "oracle", inputs=inputs, outputs=outputs, records=records)
    (tmp_path / "code").mkdir()
    (tmp_path / "code" / "rule.py").write_text(RULE)
    [result] = check(open_oracle(folder)[0], [find_candidate(f"{tmp_path}/code/rule.py:rule", Options())]).candidates
    wanted = [each.outcome == "passed" for each in result.records()]
    assert 5 < sum(wanted) < len(wanted) - 5
    files = [export(folder, "--period", "2020-01").file, export(convert(HOUSEHOLDS).folder).file]
    assert passes_in_openfisca(tmp_path, files) == [*wanted, True, True]


@needs_shared
def test_converted_tests_come_out_as_they_went_in_and_pass_in_openfisca(export, convert, tmp_path):
    drafts = [convert(path) for path in sorted(DATA.glob("*.yaml"))]
    files = [export(draft.folder).file for draft in drafts]
    assert passes_in_openfisca(tmp_path, files) == [True] * (9 + 6 + 4 + 1)
    assert [cases(convert(file).oracle) for file in files] == [cases(draft.oracle) for draft in drafts]


def test_a_test_has_only_openfiscas_keys_a_margin_and_its_passage(export):
    result = export(COHORT)
    tests, oracle = yaml.safe_load(result.file.read_text()), open_oracle(COHORT)[0]
    assert [list(test) for test in tests] == [
        ["name", "description", "period", "absolute_error_margin", "input", "output"]
    ] * 2
    case = next(record for record in oracle.records if record.id == tests[0]["name"])
    assert oracle.quoted_passages(case)[0]["quote"] in tests[0]["description"]
    assert "dated this month" in result.data["notes"][0]
    assert "is not a period" in export(COHORT, "--period", "soon").err


def test_an_unknown_input_never_becomes_a_default_nor_a_list_several_people(export, tmp_path):
    inputs = {"age": {"type": "integer"}, "codes": {"type": "list", "of": {"type": "text"}}}
    records = [{"id": "two", "kind": "case", "given": {"age": 1, "codes": ["a", "b"]}, "expect": {"b": 1}}]
    folder = write_oracle(tmp_path / "listed", inputs=inputs, outputs={"b": {"type": "integer"}}, records=records)
    assert "take for several people: two" in export(folder).err
    result = export(EVERY_FEATURE)
    assert result.status == 2 and "OpenFisca would silently take a default: loosely, not-known" in result.err
