"""`convert` on DMN TCK test files, and `check` on their models."""

import pytest

from rules.checking.goals import goals
from rules.dmn.program import output_trees
from rules.oracle.opening import open_oracle
from tests.support.dmn import component, decision, input_data, item, model, table, tck_file
from tests.support.docs import example
from tests.support.places import SHARED, needs_shared

TCK = SHARED / "data" / "dmn-tck"
# For each model, one small mistake that its tests must catch.
MISTAKES = {
    "0001-input-data-string": ('"Hello "', '"Hello"'),
    "0002-input-data-number": ("12 *", "12.000001 *"),
    "0004-simpletable-U": ("&gt;=18", "&gt;18"),
    "0006-simpletable-P1": ("&gt;=18", "&gt;18"),
    "0008-LX-arithmetic": ("**-loan.termMonths", "**(1-loan.termMonths)"),
    "0010-multi-output-U": ("&gt;=18", "&gt;18"),
    "0020-vacation-days": ("max(", "min("),
    "0105-feel-math": ("(10+20)/0", "0"),
    "0106-feel-ternary-logic": ("A and B", "A = true and B = true"),
    "0108-first-hitpolicy": ('"FIRST"', '"UNIQUE"'),
    "0109-ruleOrder-hitpolicy": ('"RULE ORDER"', '"FIRST"'),
    "0114-min-collect-hitpolicy": ('"MIN"', '"MAX"'),
    "0117-multi-any-hitpolicy": ('"ANY"', '"UNIQUE"'),
}


@needs_shared
@pytest.mark.parametrize("name", MISTAKES)
def test_each_tck_model_passes_its_own_tests_and_fails_with_a_mistake(command, tmp_path, name):
    tests, right, wrong = TCK / name / f"{name}-test-01.xml", TCK / name / f"{name}.dmn", tmp_path / "wrong.dmn"
    converted = command("convert", tests, "--out", tmp_path / "draft", "--json").data
    assert (converted["cases"], converted["dropped"]) == (tests.read_text().count("<testCase "), [])
    wrong.write_text(right.read_text().replace(*MISTAKES[name]))
    report = command("check", tmp_path / "draft", right, wrong, "--draft", "--json").data
    assert [candidate["verdict"] for candidate in report["candidates"]] == ["pass", "fail"]
    assert all(finding["record"] for finding in report["candidates"][1]["findings"])


@needs_shared
def test_boundaries_are_sought_in_a_model_that_uses_a_power(command, tmp_path):
    name = "0008-LX-arithmetic"
    right = TCK / name / f"{name}.dmn"
    command("convert", TCK / name / f"{name}-test-01.xml", "--out", tmp_path / "draft")
    contract = open_oracle(tmp_path / "draft")[0].contract
    [tree] = output_trees(right.read_bytes(), contract).values()
    assert list(goals([tree], contract.inputs))


@pytest.fixture
def convert(command, tmp_path):
    def convert(tests, content=None):
        (tmp_path / "rule-test-01.xml").write_text(tests)
        if content:
            (tmp_path / "rule.dmn").write_text(content)
        return command("convert", tmp_path / "rule-test-01.xml", "--out", tmp_path / "draft", "--json")

    return convert


@pytest.fixture
def check(command, tmp_path):
    return lambda: command("check", tmp_path / "draft", tmp_path / "rule.dmn", "--draft").status


def contract(tmp_path):
    return open_oracle(tmp_path / "draft")[0].contract


def test_a_model_with_no_inputs_and_awkward_names_and_text(convert, check):
    texts = {
        "横綱": "šňg 横綱",
        "if": "null",
        "2nd try": " a: b #c\u2028\n",
        "a b": "007",
        "a-b": "unknown",
        "none": "",
    }
    decisions = [decision(name, '"{}"'.format(text.replace("\n", "\\n"))) for name, text in texts.items()]
    cases = [({}, {name: text}) for name, text in texts.items()]
    assert (
        convert(tck_file(*cases, ({}, {"Nil": None})), model(*decisions, decision("Nil", "1/0", [], "number"))).data[
            "cases"
        ]
        == 7
    )
    assert check() == 0


def test_types_come_from_the_model(convert, check, tmp_path):
    row = item("tRows", components=[component("Yes/No", "tAnswer"), component("not", "number")], collection=True)
    logic = table("OUTPUT ORDER", 'Out => Yes/No | not \n - => "no" | 1 \n "yes" => "yes" | 1/3')
    content = model(
        item("tAnswer", "string", '"yes", "no"'),
        row,
        input_data("Out", "tAnswer"),
        decision("The rows", logic, ["Out"], "tRows"),
    )
    rows = [{"Yes/No": "yes", "not": 0.333333333}, {"Yes/No": "no", "not": 1}]
    result = convert(tck_file(({"Out": "yes"}, {"The rows": rows}), ({}, {"The rows": rows[1:]})), content)
    assert "leave out “Out”" in result.data["notes"][0]
    assert contract(tmp_path).inputs["Out"].choices == ("yes", "no")
    assert check() == 0


@pytest.mark.parametrize(("given", "status"), [("1.000000009", 0), ("1.00000002", 1)])
def test_numbers_may_be_off_by_what_the_tcks_runners_allow(convert, check, given, status):
    convert(tck_file(({}, {"Out": 1})), model(decision("Out", given)))
    assert check() == status


def test_without_a_model_types_come_from_the_values(convert, tmp_path):
    tests = tck_file(({"n": 1, "code": "007", "g": {"b": True}}, {"Out": [1.5]}))
    result = convert(tests.replace("xsi:type", "was"))
    assert result.data["model"] is None and "no model lies beside" in result.data["notes"][0]
    kinds = [part.type for field in contract(tmp_path).fields.values() for part in field.parts()]
    assert kinds == ["number", "text", "group", "boolean", "list", "number"]


def test_what_is_dropped_is_listed(convert):
    clock = '<expected><value xsi:type="xsd:time">10:00:00</value></expected>'
    result = convert(
        tck_file(
            ({"n": 1}, {"Out": 1}),
            ({"n": "one"}, {"Out": 1}),
            '<testCase id="service" type="decisionService"/>',
            f'<testCase id="clock"><resultNode name="At">{clock}</resultNode><resultNode name="Out"/></testCase>',
        )
    )
    assert (result.data["cases"], result.data["dropped"]) == (
        1,
        [
            "test case service: all of it, since it tests a decisionService and not a decision",
            "test case clock: the result “Out”, which has no expected value",
            "the result “At”: a contract has no type for “time”",
            "test case 002: all of it: “n”: it is a string, where a number belongs",
            "test case clock: all of it: it has no expected value that can be kept",
        ],
    )


def test_an_oracle_is_never_overwritten(convert, tmp_path):
    convert(tck_file(({}, {"Out": 1})))
    before = (tmp_path / "draft" / "oracle.yaml").read_text()
    result = convert(tck_file(({}, {"Out": 2})))
    assert result.status == 2 and "an oracle is already here" in result.err
    assert (tmp_path / "draft" / "oracle.yaml").read_text() == before


@pytest.mark.parametrize(
    ("tests", "message"),
    [
        ("", "not well-formed XML"),
        (model(), "this is a model; give the file of its tests"),
        ("<a/>", "not a DMN TCK test file"),
        (tck_file(), "no test case has an expected value"),
        (tck_file('<testCase><inputNode name="a"/><inputNode name="a"/></testCase>'), "“a” stands twice"),
    ],
    ids=["empty", "model", "other", "no cases", "twice"],
)
def test_a_file_that_cannot_be_converted_writes_nothing(convert, tmp_path, tests, message):
    result = convert(tests)
    assert result.status == 2 and message in result.err and "rule-test-01.xml" in result.err
    assert not (tmp_path / "draft").exists()


@pytest.mark.parametrize(("page", "language", "name"), [("dmn.md", "xml", "rule.dmn"), ("sql.md", "sql", "rule.sql")])
def test_the_pages_example_passes_its_oracle_until_it_is_broken(command, tmp_path, page, language, name):
    (tmp_path / "oracle.yaml").write_text(example(page, "yaml"))
    for limit, status in (("18", 0), ("19", 1)):
        (tmp_path / name).write_text(example(page, language).replace("18", limit))
        assert command("check", tmp_path, tmp_path / name, "--draft").status == status
