"""Exported suites, run by pytest and Node themselves, agree with `check` on every record."""

import json
import re
import shlex
import subprocess
import sys

import pytest

from rules.checking.plan import Planner
from rules.contract.patterns import matches
from rules.exchange.formats import find_format
from rules.exchange.portable_patterns import portable_pattern
from rules.language.functions import FUNCTIONS
from tests.support.endpoint import endpoint
from tests.support.exported_suites import KINDS, Suites, only_pytest
from tests.support.exports import awkward_oracle, write_oracle
from tests.support.places import ACCEPTANCE, COHORT, EVERY_FEATURE, PRECEDENCE, ROOT, needs_node, needs_shared

pytestmark = needs_node


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    return only_pytest(tmp_path_factory.mktemp("packages"))


@pytest.fixture
def suites(tmp_path, python):
    return lambda oracle, seed=0: Suites(oracle, tmp_path, python, seed)


@pytest.fixture
def saved(tmp_path):
    def save(name, code):
        (tmp_path / "code").mkdir(exist_ok=True)
        (tmp_path / "code" / name).write_text(code)
        return tmp_path / "code" / name

    return save


def failed(outcomes):
    return [key for key, outcome in outcomes.items() if outcome == "failed"]


def test_the_interpreter_cannot_import_our_package(python):
    for name in ("rules", "oracle_review", "msgspec"):
        assert b"No module named" in subprocess.run([*python, "-c", f"import {name}"], capture_output=True).stderr


def test_the_usual_spellings_name_the_suites():
    assert {find_format(name).name for name in ("node", "node:test", "node-test", "node_test")} == {"node-test"}


def test_the_cohort(suites):
    names = ["exclude_everyone.py", "unknown_as_no.js", "restrictive.py"]
    made = suites(COHORT)
    outcomes = made.assert_agreement([f"{COHORT / 'candidates' / name}:decide" for name in names])
    assert [len(failed(each)) for each in outcomes] == [2, 0, 2]
    for tests in (made.latest[kind] for kind in KINDS):
        case = next(record for record in made.oracle.records if record.id == "diagnosis-alone")
        assert made.oracle.quoted_passages(case)[0]["quote"] in tests["diagnosis-alone"][1]
        assert "on 3 of 3 inputs" in tests["diagnosis-not-needed"][1]
        assert tests["exclusion-not-checked"][1].startswith("Open question: ")


@needs_shared
def test_semver(suites):
    outcomes = suites(ACCEPTANCE / "semver").assert_agreement([f"{PRECEDENCE}:compare", f"{PRECEDENCE}:ignoresCase"])
    assert list(map(failed, outcomes)) == [[], ["capitals-first"]]


@needs_shared
def test_the_coma_scale(suites):
    scale = ACCEPTANCE / "coma-scale" / "candidates" / "scale.py"
    outcomes = suites(ACCEPTANCE / "coma-scale").assert_agreement([f"{scale}:as_written", f"{scale}:as_labelled"])
    assert [len(failed(each)) for each in outcomes] == [20, 2]


def test_every_feature_with_the_inputs_that_check_plans_for_the_seed(suites, saved):
    right = (EVERY_FEATURE / "allowance.py").read_text()
    wrong = saved("wrong.py", right.replace("minors * RATES[region]", "minors * RATES[region] + (income > 5000)"))
    made = suites(EVERY_FEATURE, seed=7)
    outcomes = made.assert_agreement([f"{EVERY_FEATURE}/allowance.py:allowance", f"{wrong}:allowance"])
    assert failed(outcomes[0]) == [] and "the-amount" in failed(outcomes[1])
    tests = map(json.loads, (made.folder / "pytest" / "tests.jsonl").read_text().splitlines())
    trials = next(test["trials"] for test in tests if test["id"] == "older-rank-is-irrelevant")
    record = next(record for record in made.oracle.records if record.id == "older-rank-is-irrelevant")
    planned = [json.loads(trial.request)["income"] for trial in Planner(made.oracle, 7).plan(record).trials]
    assert sorted(str(trial["given"]["income"]) for trial in trials) == sorted(map(str, planned))


def test_the_screening_example(suites):
    folder = ROOT / "examples" / "screening"
    [outcomes] = suites(folder).assert_agreement([f"{folder}/candidates/as_written.py:decide"])
    assert "passed" in outcomes.values() and not failed(outcomes)


# What is expected, what Python and JavaScript return, and whether `check` passes that.
ANSWERS = [
    ({"n": "0.3"}, "0.1 + 0.2", "0.1 + 0.2", True),
    ({"n": "0.3"}, "0.300000000000001", "0.300000000000001", False),
    ({"n": "0.3"}, "Decimal('0.30000000000000004')", "3n", False),
    ({"n": "0.33333333333333333"}, "1 / 3", "1 / 3", True),
    ({"n": "0.5"}, "Fraction(1, 2)", "Promise.resolve(0.5)", True),
    ({"n": str(2**70)}, "2**70", "2n ** 70n", True),
    ({"n": str(2**70 + 1)}, "2**70", "2n ** 70n", False),
    ({"n": "1e21"}, "1e21", "1e21", True),
    ({"n": "-0.000000125"}, "-1.25e-7", "-1.25e-7", True),
    ({"n": 3}, "'3'", "'3'", False),
    ({"n": 1}, "True", "true", False),
    ({"n": {"not": 1}}, "float('nan')", "NaN", False),
    ({"n": {"not": 1}}, "Decimal('NaN')", "undefined", False),
    ({"n": None}, "None", "null", True),
    ({"n": None}, "'none'", "'none'", False),
    ({"n": "none"}, "'none'", "'none'", True),
    ({"n": 0}, "None", "null", False),
    ({"n": {"not": 0}}, "None", "null", True),
    ({"n": {"between": [1, 2]}}, "None", "null", False),
    ({"n": {"between": [1, 2]}}, "2.0000000000000004", "2.0000000000000004", True),
    ({"n": {"about": 10, "within": "0.5"}}, "9.5", "9.5", True),
    ({"n": {"about": 10, "within": "0.5"}}, "10.51", "10.51", False),
    ({"n": {"one_of": [1, 2]}}, "2", "2", True),
    ({"n": 1}, "{'n': 1, 'other': 1}", "{n: 1, other: 1}", False),
    ({"cents": 1}, "{'cents': 1}", "{cents: 1}", False),
    ({"n": 1}, "int('x')", "[].at(0).x", False),
    ("refused", "int('x')", "(1).toFixed(200)", True),
    ("refused", "{}['x']", "[].at(0).x", False),
    ("refused", "exit(0)", "Promise.reject(new Error('no'))", False),
    ("refused", "1", "1", False),
    ({"n": 1, "cents": 5}, "{'n': 1, 'cents': None}", "{n: 1, cents: null}", True),
    ({"cents": 5}, "1", "1", None),
    ({"cents": "-2.68"}, "{'n': 1, 'cents': -2.675}", "{n: 1, cents: -2.675}", True),
    ({"cents": 10}, "{'n': 1, 'cents': 10.004}", "{n: 1, cents: 10.004}", True),
    ({"n": 1}, "{'n': 1, 'cents': 10.005}", "{n: 1, cents: 10.005}", False),
    ({"share": 100}, "{'n': 1, 'share': 99}", "{n: 1, share: 99}", True),
    ({"share": 100}, "{'n': 1, 'share': 98.99}", "{n: 1, share: 98.99}", False),
    ({"count": 2}, "{'n': 1, 'count': 2.0}", "new Map([['n', 1], ['count', 2]])", True),
    ({"n": 1}, "{'n': 1, 'count': 2.5}", "{n: 1, count: 2.5}", False),
    ({"count": 2**53 + 1}, "{'n': 1, 'count': 2**53}", "{n: 1, count: 2 ** 53}", False),
    ({"day": "2024-02-29"}, "{'n': 1, 'day': date(2024, 2, 29)}", "{n: 1, day: new Date(2024, 1, 29)}", True),
    ({"day": {"between": ["0050-01-01", "0050-02-01"]}}, *["{'n': 1, 'day': '0050-01-31'}"] * 2, True),
    ({"n": 1}, *["{'n': 1, 'day': '2023-02-29'}"] * 2, False),
    ({"code": "ab-1"}, *["{'n': 1, 'code': 'ab-1'}"] * 2, True),
    ({"n": 1}, *["{'n': 1, 'code': 'ab-1\\n'}"] * 2, False),
    ({"n": 1}, *["{'n': 1, 'code': 'é-1'}"] * 2, False),
    ({"parts": [{"size": 1, "kind": "a"}]}, *["{'n': 1, 'parts': [{'size': 1.1, 'kind': 'a'}]}"] * 2, True),
    ({"parts": [{"size": 1, "kind": "a"}]}, *["{'n': 1, 'parts': []}"] * 2, False),
    ({"n": 1}, *["{'n': 1, 'parts': [{'size': 1, 'kind': 'c'}]}"] * 2, False),
    ({"n": 1}, *["{'n': 1, 'parts': [{'size': 1}]}"] * 2, False),
    ({"n": 1}, *["{'n': 1, 'parts': [{'size': 1, 'kind': 'a'}, {'size': 1, 'kind': 'a'}]}"] * 2, False),
    (None, "1", "1", None),
]
_PART = {"size": {"type": "number", "tolerance": "0.1"}, "kind": {"type": "choice", "choices": ["a", "b"]}}
OPTIONAL = {
    "cents": {"type": "number", "places": 2, "max": 10},
    "share": {"type": "number", "relative_tolerance": "0.01"},
    "count": {"type": "integer"},
    "day": {"type": "date"},
    "code": {"type": "text", "pattern": r"\w+\-\d$"},
    "parts": {"type": "list", "max_length": 1, "of": {"type": "group", "fields": _PART}},
}
OUTPUTS = {"n": {"type": "number", "may_be_unknown": True, "may_be_none": True}}
OUTPUTS |= {name: field | {"optional": True} for name, field in OPTIONAL.items()}


def test_right_wrong_and_invalid_answers_in_either_language(suites, saved, tmp_path):
    records = [
        {"id": f"answer-{at}", "kind": "case", "given": {"at": at}, "expect": expect}
        for at, (expect, *_) in enumerate(ANSWERS)
    ]
    folder = write_oracle(tmp_path / "oracle", inputs={"at": {"type": "integer"}}, outputs=OUTPUTS, records=records)
    imports = (
        "from datetime import date\nfrom decimal import Decimal\nfrom fractions import Fraction\nfrom sys import exit"
    )
    in_python = f"{imports}\ndef rule(at):\n    return [{', '.join(f'lambda: {row[1]}' for row in ANSWERS)}][at]()"
    in_javascript = f"export const rule = ({{at}}) => [{', '.join(f'() => ({row[2]})' for row in ANSWERS)}][at]();"
    names = [f"{saved('rule.py', in_python)}:rule", f"{saved('rule.mjs', in_javascript)}:rule"]
    wanted = [{True: "passed", False: "failed", None: "unchecked"}[row[3]] for row in ANSWERS]
    assert [list(each.values()) for each in suites(folder).assert_agreement(names, all_in_both=True)] == [
        wanted,
        wanted,
    ]


CLAIMS = """\
n == -7 / 2 and n // 1 == -4 and n % 3 == 2.5 and 7 % -2 == -1 and -n * 2 - 1 == 6 and n ** -2 == 4 / 49
round(n) == -4 and round(n * 100, -2) == -400 and floor(n) == -4 and ceil(n) == -3 and abs(n) == 3.5
-4 < n <= -3.5 and n >= -3.5 and not n > -3.5 and n != 3.5
sum(p.size for p in parts) == 3.1 and min(p.size for p in parts) == 1 and max([n, 0]) == 0
len([p for p in parts for q in parts if p.kind == "a"]) == 2
all(p.size >= 1.05 for p in parts) and any(p.kind == "b" for p in parts)
len(code + "😀") == 5 and lower(code) == "ab-1" and starts_with(code, "Ab") and "b-" in code and code not in ["x"]
matches(code, "(?i)(?P<x>AB)[\\\\-\\\\D]\\\\d")
months_between(date("2024-01-31"), day) == 1 and years_between(day, date(2025, 2, 28)) == 1
months_between(day, date("2023-12-30")) == -2 and years_between(day, date("2023-03-01")) == 0
add_years(day, 1) == date("2025-02-28") and add_months(day, -12) < day and days_between(day, add_days(day, 366)) == 366
max([day, date("2024-03-01")]) > day
cents == 2.68 and cents * 100 == 268
share == 101 and share * 2 == 201 and share in [101, 5] and share <= 99.5
share == 102
rate[code] == 1.5 and code in listed
(1 if flag else 2) == 1
flag or n < 0
flag and n < 0
flag is unknown or flag is none or flag or not flag
count == 1
count == 1 or n < 0
count == 1 and n > 0
maybe is unknown and maybe is not none and maybe != 1
maybe > 0
maybe + 1 == 1
truth
truth or flag
truth and flag
len([p for p in parts if flag]) == 2
any(flag for p in parts)
parts == parts and [n, 1] != [n, 2]
""".splitlines()


def test_every_operator_and_function_with_unknowns_and_tolerances(suites, saved, tmp_path):
    assert {name for name in FUNCTIONS if f"{name}(" not in "".join(CLAIMS)} == set()
    records = [
        {"id": "rates", "kind": "definition", "name": "rate", "table": {"Ab-1": "1.5"}},
        {"id": "codes", "kind": "definition", "name": "listed", "set": ["Ab-1"]},
    ]
    # Each is also negated, and asked only of an unknown input, so that true, false and unknown all differ.
    for at, claim in enumerate(CLAIMS):
        for name, when, then in (
            ("is", "true", claim),
            ("not", "true", f"not ({claim})"),
            ("open", "flag is unknown", claim),
        ):
            records.append({"id": f"{name}-{at}", "kind": "assertion", "when": when, "then": then})
    outputs = OUTPUTS | {"parts": OPTIONAL["parts"] | {"max_length": 2}}
    outputs |= {
        name: {"type": kind, "may_be_unknown": True} for name, kind in (("maybe", "integer"), ("truth", "boolean"))
    }
    inputs = {"flag": {"type": "boolean", "may_be_unknown": True}}
    folder = write_oracle(tmp_path / "oracle", inputs=inputs, outputs=outputs, records=records)
    answer = {
        "n": -3.5,
        "cents": 2.675,
        "share": 100,
        "day": "2024-02-29",
        "code": "Ab-1",
        "maybe": None,
        "truth": None,
    }
    answer["parts"] = [{"size": 1, "kind": "a"}, {"size": 2.1, "kind": "b"}]
    rule = saved("rule.py", f"def rule(flag): return {answer}")
    [outcomes] = suites(folder).assert_agreement([f"{rule}:rule"])
    assert [outcomes[f"is-{at}"] for at in range(16)] == ["passed"] * 14 + ["failed", "passed"]
    assert {outcomes[f"open-{at}"] for at in range(16, len(CLAIMS))} == {"passed", "failed", "unchecked"}


def test_inputs_arrive_as_check_sends_them(suites, saved, tmp_path):
    both = {"type": "boolean", "may_be_unknown": True, "may_be_none": True}
    inputs = {"price": {"type": "number"}, "big": {"type": "integer"}, "on": {"type": "date"}, "flag": both}
    given = {"price": 5, "big": 2**53 + 1, "on": "2024-02-29", "flag": "none"}
    records = [
        {"id": "case", "kind": "case", "given": given, "expect": {"ok": True}},
        {
            "id": "pair",
            "kind": "relation",
            "when": f"price == 5 and big == {2**53 + 1} and on == date('2024-02-29') and flag is unknown",
        }
        | {"set": {"flag": "none"}, "then": "after.ok and not before.ok"},
    ]
    folder = write_oracle(tmp_path / "oracle", inputs=inputs, outputs={"ok": {"type": "boolean"}}, records=records)
    (tmp_path / "scheme").mkdir()
    (tmp_path / "scheme" / "__init__.py").write_text("BIG = 2**53 + 1")
    (tmp_path / "scheme" / "rule.py").write_text("""\
from decimal import Decimal
from . import BIG
async def by_name(flag, on, big, price: Decimal):
    return (type(price), big, on.day, flag) == (Decimal, BIG, 29, "none")
def whole(given):
    return (type(given["price"]), list(given)[0], given["flag"]) == (float, "big", "none")
""")
    script = saved(
        "rule.cjs",
        'exports.rule = async (flag, big, on) => big === 2n ** 53n + 1n && on === "2024-02-29" && flag === "none";',
    )
    made, module = suites(folder), tmp_path / "scheme" / "rule.py"
    assert list(map(failed, made.assert_agreement([f"{module}:by_name", f"{script}:rule"], all_in_both=True))) == [
        [],
        [],
    ]
    for kind in KINDS:
        assert made.run(kind, "scheme.rule:whole") == (0, dict.fromkeys(("case", "pair"), ("passed", "")))


@pytest.fixture
def doubling(suites, tmp_path):
    records = [{"id": f"x-{x}", "kind": "case", "given": {"x": x}, "expect": {"y": 2 * x}} for x in range(1, 6)]
    records.append({"id": "x-0", "kind": "case", "given": {"x": 0}, "expect": "refused"})
    fields = {"inputs": {"x": {"type": "integer", "min": 1}}, "outputs": {"y": {"type": "integer"}}}
    return suites(write_oracle(tmp_path / "oracle", records=records, **fields))


def letters(run):
    return "".join(outcome[0] for outcome, _ in run[1].values())


def test_commands_and_endpoints(doubling, saved):
    program = saved(
        "rule.py",
        "import json\nx = json.loads(input())['x']\nassert x != 2\n"
        "print('oops' if x == 3 else json.dumps({'value': 2 * x} if x else {'refused': 'zero'}))",
    )

    def respond(given):
        return {0: (422, {"refused": "zero"}), 2: (500, {"value": 4})}.get(given["x"], (200, {"value": 2 * given["x"]}))

    with endpoint(respond) as server:
        outcomes = doubling.assert_agreement(
            [f"cmd:{shlex.join([sys.executable, '-S', str(program)])}", server.url], all_in_both=True
        )
    assert list(map(failed, outcomes)) == [["x-2", "x-3"], ["x-2"]]


def test_hangs_changes_of_mind_and_other_refusals(doubling, saved):
    in_python = """\
import os, time
seen = []
def rule(x):
    if x == 0: raise KeyError
    seen.append(x)
    return 2 * x + (x == 1 and seen.count(1) > 1)
def hangs(x):
    if x == 1: os._exit(0)
    time.sleep(30)
"""
    in_javascript = """\
let calls = 0;
exports.rule = (x) => { if (!x) throw new URIError(); return 2 * x + (x === 1 && calls++ > 0); };
exports.hangs = (x) => { if (x === 1) process.exit(0); if (x === 2) return new Promise(() => {});
  for (const end = Date.now() + 30000; Date.now() < end; ); };
"""
    files = [saved("rule.py", in_python), saved("rule.js", in_javascript)]
    for kind, file in zip(KINDS, files, strict=True):
        assert letters(doubling.run(kind, f"{file}:rule", ORACLE_REFUSALS="errors.KeyError, URIError")) == "fppppp"
        _, tests = doubling.run(kind, f"{file}:hangs", ORACLE_TIMEOUT="0.2")
        assert [outcome for outcome, _ in tests.values()] == ["failed"] * 4 + ["unchecked"] * 2


@pytest.mark.parametrize("kind", KINDS)
def test_a_candidate_that_is_not_named_or_cannot_be_bound_fails_every_test(doubling, saved, kind):
    unbound = f"{saved('rule.py', 'def rule(x, z): ...')}:rule"
    for name, cause in (("", "Name the candidate in ORACLE_CANDIDATE"), (unbound, "its parameter z is not an input")):
        status, tests = doubling.run(kind, name)
        assert status == 1 and all(outcome == "failed" and cause in said for outcome, said in tests.values())


def test_a_reference_supplies_answers_outside_unspecified_regions_unless_it_is_at_fault(suites, saved, tmp_path):
    def reference(key, covers, code):
        return {"id": key, "kind": "reference", "candidate": "ref.py:f", "covers": covers, "code": f"def f(x): {code}"}

    records = [
        reference("thirds", "x < 5", "return x / 3"),
        reference("broken", "x == 7", "return x / 0"),
        {"id": "free", "kind": "unspecified", "covers": "x == 2"},
        {"id": "never", "kind": "assertion", "when": "x > 9", "then": "y == 0"},
    ]
    fields = {"inputs": {"x": {"type": "integer", "min": 0, "max": 9}}, "outputs": {"y": {"type": "number"}}}
    made = suites(write_oracle(tmp_path / "oracle", records=records, **fields))
    rule = saved("rule.js", "exports.right = (x) => x === 2 ? 0 : x * (1 / 3); exports.wrong = (x) => x / 3.001;")
    outcomes = made.assert_agreement([f"{rule}:right", f"{rule}:wrong"])
    assert [list(each.values()) for each in outcomes] == [
        [first, "unchecked", "unchecked"] for first in ("passed", "failed")
    ]


def test_users_text_stays_in_the_data_files(suites, saved, tmp_path, python):
    made = suites(awkward_oracle(tmp_path / "oracle"))
    assert failed(made.assert_agreement([f"{saved('echo.js', 'exports.echo = (text) => text;')}:echo"])[0]) == []
    other = Suites(COHORT, tmp_path / "other", python)
    for kind in KINDS:
        programs = [
            sorted(path.read_bytes() for path in (each.folder / kind).rglob("*") if path.suffix in (".py", ".cjs"))
            for each in (made, other)
        ]
        assert programs[0] == programs[1]


def test_a_pattern_means_the_same_to_python_and_node_as_to_us():
    patterns = [
        r"\w+\-\d$",
        r"(?i)é[a-c]\b.",
        r"[^\W\d]+\s?",
        r"(?s:.){2,}|\B",
        r"(?m)a$\n^b",
        r"(?P<n>\S)*?[/\]^-]",
        "",
    ]
    texts = ["", "a-1", "a-1\n", "a-١", "ÉB!", "éb", "ab\x0b", "ab\t", "a\nb", "\n\n", "😀", "😀]", "a/", "é", "_"]
    wanted = [[matches(text, pattern) for text in texts] for pattern in patterns]
    portable = list(map(portable_pattern, patterns))
    assert [[bool(re.fullmatch(each, text, re.ASCII)) for text in texts] for each in portable] == wanted
    script = "const [ps, ts] = JSON.parse(process.argv[1]);"
    script += "JSON.stringify(ps.map((p) => ts.map((t) => new RegExp(`^(?:${p})$`, 'u').test(t))))"
    assert json.loads(subprocess.check_output(["node", "-p", script, json.dumps([portable, texts])])) == wanted
