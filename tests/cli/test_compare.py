"""`compare` on oracles whose right results were worked out by enumeration."""

from tests.support.places import ACCEPTANCE, COHORT, PRECEDENCE, needs_node, needs_shared


def cohort(*files):
    return [COHORT, *(f"{COHORT}/candidates/{file}:decide" for file in files)]


def test_a_wrong_candidate_that_passes_differs_on_exactly_one_input(command):
    arguments = cohort("any_evidence.py", "includes_without_evidence.py")
    done = command("compare", *arguments, "--json")
    [split] = done.data["splits"]
    assert (done.status, done.data["exhaustive"], split["count"], split["question"]) == (1, True, 1, None)
    assert split["given"] == dict.fromkeys(["diagnosis", "medication", "lab", "exclusion"], False)
    assert split["answers"] == {arguments[1]: {"decision": "exclude"}, arguments[2]: {"decision": "include"}}


@needs_node
def test_a_difference_under_a_question_is_one_split_that_says_so(command):
    arguments = cohort("any_evidence.py", "unknown_as_no.js")
    [split] = command("compare", *arguments, "--draft", "--json").data["splits"]
    assert (split["question"], split["count"], split["deciding"]) == ("exclusion-not-checked", 8, ["exclusion"])
    printed = command("compare", *arguments).out
    assert "where     exclusion is unknown" in printed and "question  exclusion-not-checked: What is" in printed
    assert "DIFFER  1 split in 24 inputs, which is all there are" in printed


def test_a_region_holds_no_more_than_the_inputs_of_its_cause(command):
    splits = command("compare", *cohort("any_evidence.py", "restrictive.py"), "--json").data["splits"]
    [split] = [split for split in splits if not split["question"]]
    names = ["diagnosis", "medication", "lab", "exclusion"]
    inputs = [dict(zip(names, map(int, f"{number:04b}"), strict=True)) for number in range(16)]
    assert sum(bool(eval(split["region"], given)) for given in inputs) == split["count"] == 4
    assert "exclusion" not in split["deciding"]


def test_a_candidate_agrees_with_itself(command):
    done = command("compare", *cohort("any_evidence.py", "any_evidence.py"))
    assert done.status == 0 and "AGREE  no difference in 24 inputs" in done.out


def test_a_candidate_that_cannot_be_loaded_fails(command, tmp_path):
    (tmp_path / "broken.py").write_text("def decide(:")
    done = command("compare", *cohort("any_evidence.py"), f"{tmp_path}/broken.py:decide")
    assert done.status == 1 and "SyntaxError" in done.out and "no difference" not in done.out


def test_one_candidate_is_a_bad_call(command):
    done = command("compare", *cohort("any_evidence.py"))
    assert done.status == 2 and "at least two" in done.err


@needs_shared
@needs_node
def test_versions_held_as_doubles_differ_on_very_long_numbers(command):
    names = [f"{PRECEDENCE}:{name}" for name in ("compare", "rounded")]
    done = command("compare", ACCEPTANCE / "semver", *names, "--json")
    [split] = done.data["splits"]
    assert (done.status, done.data["exhaustive"]) == (1, False)
    assert split["answers"][names[1]] == {"order": 0} != split["answers"][names[0]]
    assert all(16 < len(version) < 26 for version in split["given"].values())


@needs_shared
def test_a_response_counted_twice_is_one_split_that_names_it(command):
    folder = ACCEPTANCE / "coma-scale"
    names = [f"{folder}/candidates/scale.py:{name}" for name in ("as_written", "as_labelled")]
    [split] = command("compare", folder, *names, "--json").data["splits"]
    assert (split["deciding"], split["share"]) == (["verbal"], 1)
