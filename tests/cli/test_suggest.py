"""`suggest`, on the two examples."""

import runpy

import pytest

from tests.support.places import COHORT, ROOT

SCREENING = ROOT / "examples" / "screening"
NO_EVIDENCE = {"diagnosis": False, "medication": False, "lab": False, "exclusion": False}


def candidate(folder, name):
    return f"{folder}/candidates/{name}.py:decide"


@pytest.mark.parametrize("names", [[], ["any_evidence"], ["includes_without_evidence"], ["exclude_everyone"]])
def test_only_the_cohorts_five_undecided_inputs_are_suggested(command, names):
    result = command("suggest", COHORT, *(candidate(COHORT, name) for name in names), "--count", 10, "--json")
    given = [case["given"] for case in result.data["cases"]]
    assert result.status == 0 and len(given) == 5 and NO_EVIDENCE in given
    assert all(each["exclusion"] is False for each in given)
    assert all(case["why"].endswith(".") for case in result.data["cases"])


def test_the_one_input_on_which_candidates_differ_comes_first(command):
    both = [candidate(COHORT, name) for name in ("any_evidence", "includes_without_evidence")]
    [case] = command("suggest", COHORT, "--count", 1, "--draft", "--json", *both).data["cases"]
    assert case["given"] == NO_EVIDENCE and case["why"].startswith("The candidates disagree")


def test_a_few_answers_expose_the_screening_candidate_that_passes_every_record(command):
    names = ("first_attempt", "as_written")
    assert command("check", SCREENING, *(candidate(SCREENING, name) for name in names), "--draft").status == 0
    cases = command("suggest", SCREENING, candidate(SCREENING, names[0]), "--count", 3, "--json").data["cases"]
    wrong, right = (runpy.run_path(f"{SCREENING}/candidates/{name}.py")["decide"] for name in names)
    inputs = [{name: None if value == "none" else value for name, value in case["given"].items()} for case in cases]
    assert any(wrong(**given) != right(**given) for given in inputs)
    assert not any("invit" in case["why"] for case in cases)


@pytest.mark.parametrize("names", [[], ["first_attempt"]])
def test_values_stay_believable_though_the_contract_allows_far_more(command, names):
    cases = command("suggest", SCREENING, *(candidate(SCREENING, name) for name in names), "--count", 15, "--json").data
    assert all(case["given"]["pack_years"] <= 80 and case["given"]["age"] <= 95 for case in cases["cases"])


def test_the_report_numbers_the_cases_and_says_when_no_more_are_open(command):
    out = command("suggest", COHORT).out
    assert "5 cases to answer" in out and "\n5.  " in out and "Every other input" in out


@pytest.mark.parametrize("columns", [61, 80, 97, 120])
def test_a_value_stays_on_the_line_of_its_name(command, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    lines = [line.strip() for line in command("suggest", SCREENING).out.splitlines()]
    assert sum("too_unwell = " in line for line in lines) == 10
    assert not any(line.startswith("=") or line.endswith("=") for line in lines)


def test_a_candidate_that_cannot_load_is_a_clear_error(command, tmp_path):
    (tmp_path / "rule.py").write_text("def decide(:\n")
    result = command("suggest", COHORT, f"{tmp_path}/rule.py:decide")
    assert result.status == 2 and "could not be loaded" in result.err and "line 1" in result.err


@pytest.mark.parametrize("count", [0, 201, "many"])
def test_a_count_out_of_range_is_a_bad_call(command, count):
    with pytest.raises(SystemExit, match="2"):
        command("suggest", COHORT, "--count", count)
