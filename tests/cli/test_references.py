"""An approved implementation supplies expected answers within its region, if it passes the other records."""

import pytest

from tests.support.oracles import HEAD

ORACLE = """
inputs: {age: {type: integer, min: 0, max: 120}, income: {type: integer, min: 0}}
outputs: {due: {type: integer}}
records:
  - {id: trusted, kind: reference, candidate: "ref/tax.py:due", covers: age >= 18, because: It is audited.}
  - {id: adult, kind: case, given: {age: 30, income: 100}, expect: {due: 10}}
  - {id: child, kind: case, given: {age: 3, income: 100}, expect: {due: 0}}
  - {id: never-negative, kind: assertion, then: due >= 0}
"""
REFERENCE = "def due(age, income):\n    return income // (5 if income > 73519 else 10)\n"
RIGHT = "def due(age, income):\n    return 0 if age < 18 else income // (10 if income <= 73519 else 5)\n"


@pytest.fixture
def run(command, tmp_path):
    def check(candidate=RIGHT, *more, reference=REFERENCE, oracle=ORACLE):
        (tmp_path / "ref").mkdir(exist_ok=True)
        for name, text in {"oracle.yaml": HEAD + oracle, "ref/tax.py": reference, "rule.py": candidate}.items():
            (tmp_path / name).write_bytes(text.encode())
        return command("check", tmp_path, f"{tmp_path}/rule.py:due", "--draft", *more)

    return check


def test_it_binds_only_within_its_region_and_may_be_wrong_outside(run):
    result = run(RIGHT, "--json")
    entry = result.data["candidates"][0]["records"][0]
    assert (result.status, entry["kind"], entry["outcome"]) == (0, "reference", "passed")
    assert entry["checked"] > 1000


def test_a_finding_at_a_threshold_in_its_code_says_where_the_expectation_came_from(run):
    wrong = RIGHT.replace("<= 73519", "< 73519")
    finding = run(wrong, "--json").data["candidates"][0]["findings"][0]
    assert (finding["record"], finding["expected_from"], finding["given"]["income"]) == ("trusted", "tax.py:due", 73519)
    assert (finding["expected"], finding["actual"]) == ({"due": 7351}, {"due": 14703})
    assert "due = 7351, which came from the reference tax.py:due" in run(wrong).out


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_branch_of_it_that_needs_several_exact_values_is_reached(run, seed):
    oracle = ORACLE.replace("income: {type", "kids: {type: integer}, rooms: {type: integer}, income: {type")
    oracle = oracle.replace("income: 100}", "income: 100, kids: 0, rooms: 1}")
    rare = "def due(age, kids, rooms, income):\n    if age == 67 and kids == 13 and rooms == 29: return 1\n"
    result = run(RIGHT, "--json", "--seed", seed, reference=rare + REFERENCE.partition("\n")[2], oracle=oracle)
    given = result.data["candidates"][0]["findings"][0]["given"]
    assert [given[name] for name in ("age", "kids", "rooms")] == [67, 13, 29]


def test_a_candidate_cannot_borrow_its_answers_from_the_reference(run):
    [candidate] = run("from ref.tax import due", "--json").data["candidates"]
    assert candidate["verdict"] == "fail" and "could not be loaded" in candidate["findings"][0]["message"]


@pytest.mark.parametrize(
    ("reference", "fault"),
    [
        ("def due(age, income): return income // 9", "it fails the case adult, for age = 30, income = 100"),
        ("def due(age, income): return 10 if age < 100 else -1", "it fails the assertion never-negative"),
        ("def due(age, income): return 10 + 0 // (age - 50)", "ZeroDivisionError"),
        ("def due(age, income):\n    if age == 50: raise ValueError\n    return 10", "it refused an input"),
        ("import helpers", "could not be loaded"),
    ],
)
def test_one_that_is_at_fault_supplies_nothing_and_allows_no_pass(run, reference, fault):
    result = run(RIGHT, "--json", reference=reference)
    [candidate] = result.data["candidates"]
    assert (result.status, candidate["findings"], candidate["records"][0]["outcome"]) == (3, [], "unchecked")
    assert fault in candidate["incomplete_because"][0]


def test_two_that_differ_where_both_apply_are_both_at_fault(run):
    other = "  - {id: other, kind: reference, candidate: 'o.py:f', covers: age > 99, code: 'f = lambda age: 1'}"
    reasons = run(RIGHT, "--json", oracle=ORACLE + other).data["candidates"][0]["incomplete_because"]
    assert "differs from the reference other" in reasons[0] and "differs from the reference trusted" in reasons[1]


def test_the_hash_covers_its_code_but_not_its_folder_or_line_endings(run, tmp_path):
    def hashed(**files):
        return run(RIGHT, "--json", **files).data["oracle"]["hash"]

    (tmp_path / "tax.py").write_bytes(b"\xef\xbb\xbf" + REFERENCE.replace("\n", "\r\n").encode().strip())
    assert hashed() == hashed(oracle=ORACLE.replace("ref/", "")) != hashed(reference=REFERENCE + "# Changed.")


@pytest.mark.parametrize(
    ("written", "message"),
    [("ref/absent.py:due", "ref/absent.py: there is no such file"), ("cmd:tax", "cannot be bundled")],
)
def test_what_cannot_be_bundled_is_refused_with_its_record(run, written, message):
    result = run(oracle=ORACLE.replace("ref/tax.py:due", written))
    assert result.status == 2 and "record “trusted”, candidate" in result.err and message in result.err


def test_an_audit_counts_its_region_as_decided_unless_it_is_at_fault(run, command, tmp_path):
    small = ORACLE.replace("min: 0}}", "min: 100, max: 101}}")
    run(oracle=small)
    sound = command("audit", tmp_path, "--json")
    assert (sound.status, sound.data["inputs"]["decided"]) == (0, 2 * (120 - 17) + 1)
    run(oracle=small, reference="def due(age, income): return 9")
    faulty = command("audit", tmp_path, "--json")
    assert faulty.status == 3 and "fails the case adult" in faulty.data["incomplete_because"][0]
