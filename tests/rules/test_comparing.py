from datetime import date
from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest

from rules.checking.constants import mentions_in_code
from rules.comparing.compare import compare
from rules.comparing.data import comparison_to_data
from rules.comparing.sweeping import every_triple
from rules.errors import InputError
from tests.support import dmn
from tests.support.oracles import candidate_in, oracle_of
from tests.support.places import needs_node
from tests.support.rule_pairs import PAIRS, compared, faults_shown

SMALL = """
inputs:
  age: {type: integer, min: 0, max: 99}
  member: {type: boolean, may_be_unknown: true}
outputs: {price: {type: number, tolerance: 0.01}, step: {type: integer, optional: true}}
"""
FREE_UNDER_12 = "0 if age < 12 else 10"


def compare_bodies(folder, *bodies, oracle=SMALL, timeout=5, **options):
    """Each body is what one candidate returns."""
    oracle = oracle_of(oracle) if isinstance(oracle, str) else oracle
    head = f"import os, random, time\ndef rule({', '.join(oracle.contract.inputs)}):\n    return "
    candidates = [
        candidate_in(folder, head + body, f"v{at}.py:rule", timeout=timeout) for at, body in enumerate(bodies)
    ]
    return compare(oracle, candidates, **options)


@pytest.mark.parametrize(
    "name",
    [
        "score: two that cancel",
        "score: two computed thresholds",
        "risk: two thresholds behind a score",
        "screening: four",
        "tax: an age inside a wrong rate",
        "dates: both",
        "lists: an item and a total",
        "text: a missing code and an age",
        pytest.param("table: two entries", marks=needs_node),
    ],
)
def test_each_planted_fault_gets_one_split(tmp_path, name):
    rule, faults = PAIRS[name]
    splits = compared(tmp_path, rule, faults).splits
    shown = faults_shown(tmp_path, rule, faults, [split.given for split in splits])
    assert len(splits) == len(faults)
    assert {fault for each in shown for fault in each} == set(faults)
    for split, each in zip(splits, shown, strict=True):
        assert not each[-1].decided_by or split.deciding[0] == each[-1].decided_by


@needs_node
def test_three_exact_values_are_found_among_ten_inputs_and_sixty_constants(tmp_path):
    [split] = compared(tmp_path, *PAIRS["three exact values, JavaScript"], seed=3).splits
    assert {name: value for name, value in split.given.items() if value} == {
        "input_0": 4177,
        "input_3": 977,
        "input_9": 260,
    }
    assert split.deciding == ("input_0", "input_3", "input_9")


def test_three_exact_values_are_found_where_they_stand_far_apart(tmp_path):
    inputs = ", ".join(f"x{at}: {{type: integer}}" for at in range(6))
    listed = [1009 + 37 * at for at in range(24)]
    code = f"def rule(given):\n    k, v = {listed}, list(given.values())\n    return "
    bodies = ["False", "not (v[True] - k[False] or v[-True] - k[len(k) >> True] or v[False] - k[-True])"]
    assert not any(mention.is_tested for mention in mentions_in_code({"a.py": code + bodies[1]}))
    candidates = [candidate_in(tmp_path, code + body, f"v{at}.py:rule") for at, body in enumerate(bodies)]
    [split] = compare(oracle_of(f"inputs: {{{inputs}}}\noutputs: {{hit: {{type: boolean}}}}"), candidates).splits
    assert list(split.given.values()) == [listed[-1], listed[0], 0, 0, 0, listed[12]]


@pytest.mark.parametrize(
    "sizes", [[7, 7, 7, 7, 7, 7], [5, 11, 2, 9, 3], [2] * 12, [3, 4], [30, 2, 2, 2, 2, 2, 2, 2, 2]]
)
def test_a_sweep_gives_any_three_columns_every_combination(sizes):
    rows = list(every_triple(sizes, Random(0)))
    for chosen in combinations(range(len(sizes)), min(3, len(sizes))):
        assert {tuple(row[at] for at in chosen) for row in rows} == set(product(*(range(sizes[at]) for at in chosen)))


def test_a_split_says_where_how_much_and_what_is_nearby(tmp_path):
    comparison = compare_bodies(tmp_path, FREE_UNDER_12, "0 if age < 15 else 10")
    [split] = comparison.splits
    assert (comparison.exhaustive, comparison.inputs_tried) == (True, 300)
    assert (split.given, split.deciding) == ({"age": 12, "member": False}, ("age",))
    assert (split.region, split.count, split.share) == ("age >= 12 and age < 15", 9, 0.03)
    assert (split.nearby.given, split.nearby.answer.outputs) == ({"age": 11, "member": False}, {"price": 0})


def test_the_split_that_settles_most_comes_first_and_inputs_that_show_both_count_for_each(tmp_path):
    splits = compare_bodies(tmp_path, "5 * (age > 64) + 3 * (member is True)", "5 * (age > 65)").splits
    assert [(split.region, split.count) for split in splits] == [("member", 100), ("age == 65", 3)]


def test_shrinking_does_not_slide_to_a_cause_at_the_simplest_values(tmp_path):
    splits = compare_bodies(tmp_path, "1 * (age == 0 or member is None)", "0").splits
    assert [split.given for split in splits] == [{"age": 1, "member": None}, {"age": 0, "member": False}]


@pytest.mark.parametrize(
    "other",
    [
        f"({FREE_UNDER_12}) + 0.005",
        f"{{'price': {FREE_UNDER_12}, 'step': 3}}",
    ],
)
def test_answers_are_compared_by_the_contract(tmp_path, other):
    assert compare_bodies(tmp_path, FREE_UNDER_12, other).verdict == "agree"


def test_two_that_are_each_within_tolerance_of_a_third_still_differ(tmp_path):
    assert len(compare_bodies(tmp_path, "1", "1.008", "0.992").splits) == 1


def test_refusals_errors_and_invalid_answers_differ_but_their_messages_do_not(tmp_path):
    one = "int('x') if age < 2 else 1 / 0 if age == 50 else 1"
    other = "int('y') if age == 0 else [][0] if age == 1 else 'ten' if age == 50 else 1"
    splits = compare_bodies(tmp_path, one, other).splits
    found = {split.given["age"]: [answer.kind for answer in split.answers] for split in splits}
    assert found == {1: ["refused", "error"], 50: ["error", "invalid"]}


def test_only_accepted_and_specified_inputs_count(tmp_path):
    oracle = f"{SMALL}accepts: age < 90\nrecords: [{{id: babies, kind: unspecified, covers: age < 2}}]"
    comparison = compare_bodies(tmp_path, "1", "2 if age < 2 or age >= 90 else 1", oracle=oracle)
    assert (comparison.verdict, comparison.inputs_tried, comparison.unspecified) == ("agree", 270, 6)


def test_a_cause_that_reaches_outside_a_question_is_shown_outside_it(tmp_path):
    oracle = f"{SMALL}records: [{{id: guests, kind: question, asks: What of guests, covers: not member}}]"
    [split] = compare_bodies(tmp_path, FREE_UNDER_12, "0 if age <= 12 else 10", oracle=oracle).splits
    assert (split.given, split.question) == ({"age": 12, "member": True}, None)


def test_records_decide_a_split_and_a_majority_does_not(tmp_path):
    bodies = [FREE_UNDER_12, "0 if age <= 12 else 10", "0 if age <= 12 else 10"]
    [split] = compare_bodies(tmp_path, *bodies).splits
    assert (split.decided_by, split.ruled_out) == ((), ())
    oracle = f"{SMALL}records: [{{id: pay, kind: assertion, when: age >= 12, then: price > 0}}]"
    [split] = compare_bodies(tmp_path, *bodies, oracle=oracle).splits
    assert (split.decided_by, split.ruled_out) == (("pay",), (1, 2))


def test_a_reference_decides_only_inside_its_region(tmp_path):
    records = "records: [{id: old, kind: reference, candidate: 'old.py:rule', covers: age < 50}]"
    oracle = oracle_of(SMALL + records, old_py=f"def rule(age, member):\n    return {FREE_UNDER_12}")
    splits = compare_bodies(tmp_path, "0 if age <= 12 or age == 70 else 10", FREE_UNDER_12, oracle=oracle).splits
    assert [(split.given["age"], split.decided_by, split.ruled_out) for split in splits] == [
        (70, (), ()),
        (12, ("old",), (0,)),
    ]


def test_earlier_inputs_are_followed(tmp_path):
    still, gone, outside = ({"age": age, "member": True} for age in (13, 40, 400))
    comparison = compare_bodies(tmp_path, FREE_UNDER_12, "0 if age < 15 else 10", retry=[still, gone, outside])
    assert (comparison.splits[0].retried, comparison.agreed) == ((still,), (gone,))


def test_an_unstable_candidate_is_named_and_its_steady_fault_is_still_found(tmp_path):
    wavering = "random.choice([10, 20]) if age > 80 else 0 if age <= 12 else 10"
    comparison = compare_bodies(tmp_path, FREE_UNDER_12, wavering)
    assert [split.given["age"] for split in comparison.splits] == [12]
    assert [candidate.unstable for candidate in comparison.candidates] == [False, True]
    assert "v1.py:rule is unstable" in comparison.incomplete_because[0]


def test_a_candidate_that_hangs_gives_one_split_and_says_that_it_stopped(tmp_path):
    comparison = compare_bodies(tmp_path, "1", "time.sleep(60)", timeout=0.2)
    assert [[answer.kind for answer in split.answers] for split in comparison.splits] == [["outputs", "timeout"]]
    assert not comparison.exhaustive and "3 time-outs" in comparison.incomplete_because[0]


def test_candidates_that_all_hang_do_not_agree(tmp_path):
    assert compare_bodies(tmp_path, "time.sleep(60)", "time.sleep(60)", timeout=0.1).verdict == "incomplete"


def test_the_others_are_still_compared_when_one_cannot_be_loaded(tmp_path):
    comparison = compare_bodies(tmp_path, "(", FREE_UNDER_12, "0 if age <= 12 else 10")
    assert "SyntaxError" in comparison.candidates[0].load_error
    assert [(split.given["age"], split.answers[0].kind) for split in comparison.splits] == [(12, "error")]


def test_the_same_seed_gives_the_same_result(tmp_path):
    first, second = (comparison_to_data(compared(tmp_path, *PAIRS["text: case"], seed=5)) for _ in range(2))
    assert first == second and first["splits"]


def test_the_solver_finds_inputs_that_accepts_leaves_few_of(tmp_path):
    oracle = "inputs: {a: &n {type: integer}, b: *n}\naccepts: 7 * a - 3 * b == 123457\noutputs: {n: *n}"
    [split] = compare_bodies(tmp_path, "1", "2", oracle=oracle).splits
    assert 7 * split.given["a"] - 3 * split.given["b"] == 123457


def test_the_solver_finds_where_two_decision_models_differ(tmp_path):
    oracle = oracle_of("inputs: {a: {type: integer}, b: {type: integer}}\noutputs: {hit: {type: boolean}}")
    inputs = [dmn.input_data(name, "number") for name in "ab"]
    logics = ["a > a", "3 * a + 5 * b = 100013 and a - 2 * b = 7011"]
    models = [dmn.model(*inputs, dmn.decision("hit", logic, ["a", "b"])) for logic in logics]
    candidates = [candidate_in(tmp_path, model, f"v{at}.dmn") for at, model in enumerate(models)]
    assert [split.given for split in compare(oracle, candidates).splits] == [{"a": 21371, "b": 7180}]


def test_constants_reach_dates_amounts_and_texts_inside_list_items(tmp_path):
    item = "{type: group, fields: {day: {type: date}, mg: {type: number}, drug: {type: text}}}"
    oracle = f"inputs: {{doses: {{type: list, of: {item}}}}}\noutputs: {{hit: {{type: boolean}}}}"
    needle = "any((str(d['day']), d['mg'], d['drug']) == ('2019-07-23', 12.5, 'warfarin') for d in doses)"
    [split] = compare_bodies(tmp_path, "False", needle, oracle=oracle).splits
    assert split.given == {"doses": ({"day": date(2019, 7, 23), "mg": Fraction(25, 2), "drug": "warfarin"},)}


def test_progress_may_cancel(tmp_path):
    def cancel(done, total):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        compare_bodies(tmp_path, "1", "2", progress=cancel)


def test_one_candidate_is_too_few(tmp_path):
    with pytest.raises(InputError, match="at least two"):
        compare_bodies(tmp_path, "1")
