"""Oracles whose right results were worked out by enumeration."""

import pytest

from tests.support.places import ACCEPTANCE, COHORT, PRECEDENCE, needs_node, needs_shared


def failures(candidate):
    return {record["id"]: record["failed"] for record in candidate["records"] if record["outcome"] != "passed"}


@pytest.mark.parametrize(
    ("file", "failed"),
    [
        ("any_evidence.py", {}),
        ("restrictive.py", {"diagnosis-alone": 1, "diagnosis-not-needed": 3}),
        ("exclude_everyone.py", {"diagnosis-alone": 1, "all-evidence": 1}),
        ("includes_without_evidence.py", {}),
        pytest.param("unknown_as_no.js", {}, marks=needs_node),
    ],
)
def test_the_cohort(command, file, failed):
    done = command("check", COHORT, f"{COHORT}/candidates/{file}:decide", "--draft", "--json")
    [candidate] = done.data["candidates"]
    assert failures(candidate) == failed
    assert [record["checked"] for record in candidate["records"]] == [1, 1, 8, 3]
    assert (done.status, done.data["verdict"]) == ((1, "fail") if failed else (0, "pass"))
    assert done.data["open_questions"] == ["exclusion-not-checked", "medication-for-another-condition"]


@needs_shared
@needs_node
def test_semver(command):
    right = ["compare", "rounded"]
    wrong = [
        "ignoresCase",
        "numbersAsText",
        "numbersAboveWords",
        "coreAsText",
        "comparesBuild",
        "prereleaseAbove",
        "longerNotHigher",
    ]
    names = [f"{PRECEDENCE}:{name}" for name in right + wrong]
    results = command("check", ACCEPTANCE / "semver", *names, "--draft", "--json").data["candidates"]
    assert [result["name"] for result in results] == names
    assert [result["verdict"] for result in results] == ["pass"] * 2 + ["fail"] * 7
    assert len(results[0]["records"]) == 36
    assert failures(results[2]) == {"capitals-first": 1}


@needs_shared
def test_the_coma_scale(command):
    folder = ACCEPTANCE / "coma-scale"
    names = [f"{folder}/candidates/scale.py:{name}" for name in ("as_written", "as_labelled")]
    as_written, as_labelled = command("check", folder, *names, "--draft", "--json").data["candidates"]
    assert list(failures(as_written)) == [str(row) for row in range(848, 868)]
    assert list(failures(as_labelled)) == ["three-to-fifteen", "one-verbal-step-is-one-point"]
