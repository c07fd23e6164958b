"""The audit command, on the acceptance oracles and on faulty ones."""

from tests.support.oracles import HEAD
from tests.support.places import ACCEPTANCE, COHORT, needs_shared

NONE_OF_THE_THREE = "A patient with none of the three is not included."


@needs_shared
def test_the_cohort_is_consistent_and_leaves_five_inputs_undecided(command):
    result = command("audit", ACCEPTANCE / "cohort", "--json")
    data = result.data
    assert (result.status, data["contradictions"], data["vacuous"], data["consistency"]["proved"]) == (0, [], [], True)
    counts = {"total": 24, "decided": 11, "in_question": 8, "unspecified": 0, "undecided": 5, "exact": True}
    assert counts.items() <= data["inputs"].items()
    assert data["uncited"] == [NONE_OF_THE_THREE]


@needs_shared
def test_the_coma_scales_wrong_labels_are_found_with_no_candidate(command):
    result = command("audit", ACCEPTANCE / "coma-scale", "--json")
    too_high = [[case, "three-to-fifteen"] for case in ("849", "851", "853", "854", "858", "862")]
    chains = [["848", case, "one-verbal-step-is-one-point"] for case in ("850", "852")]
    assert result.status == 1
    assert [sorted(each["records"]) for each in result.data["contradictions"]] == too_high + chains
    assert result.data["contradictions"][-1]["given"]["verbal"] == "incomprehensible sounds"


@needs_shared
def test_a_sampled_search_says_so_and_is_incomplete_only_on_request(command):
    result = command("audit", ACCEPTANCE / "semver")
    assert result.status == 0
    assert "which is no proof" in result.out
    assert "An estimate from a sample" in result.out
    assert command("audit", ACCEPTANCE / "semver", "--require-proof").status == 3


def test_a_candidate_adds_its_mistakes(command):
    result = command("audit", COHORT, "--json", "--draft", f"{COHORT}/candidates/any_evidence.py:decide")
    assert result.status == 0
    assert any(mistake["caught_by"] for mistake in result.data["mistakes"])


def test_an_expression_that_cannot_be_evaluated_is_a_fault_and_no_contradiction(command, tmp_path):
    (tmp_path / "oracle.yaml").write_text(
        HEAD + "inputs: {x: {type: integer, min: 0, max: 3}}\noutputs: {y: {type: number}}\n"
        "records: [{id: share, kind: assertion, then: y == 1 / x}]\n"
    )
    result = command("audit", tmp_path)
    assert result.status == 2
    assert "share" in result.err
    assert "division by zero" in result.err
