"""Contradictions, idle records, the input space, uncited sentences and independence."""

import gc
from itertools import combinations, product
from random import Random
from weakref import WeakSet

import pytest
import z3

from rules.audit.audit import Decider, audit, contradictions, contradictions_with
from rules.audit.data import audit_to_data
from rules.audit.independence import independence
from rules.audit.proposals import inputs_that_matter
from rules.audit.reasoning import listed
from rules.audit.sentences import sentences
from rules.candidates.answers import Answer, request
from rules.checking.judging import judge
from rules.checking.plan import Planner
from rules.documents.extract import extract
from rules.documents.passages import Passage
from rules.oracle.standing import Approval, Standing
from tests.support.oracles import oracle_of


def made(*records, x="{type: integer, min: 0}", y="{type: integer}", more=""):
    """The records are named a, b, c and so on."""
    lines = "".join(f"\n  - {{id: {name}, {record}}}" for name, record in zip("abcdefgh", records, strict=False))
    return oracle_of(f"inputs: {{x: {x}}}\noutputs: {{y: {y}{more}}}\nrecords:{lines}\n")


def case(x, y):
    return f"kind: case, given: {{x: {x}}}, expect: {y if y == 'refused' else f'{{y: {y}}}'}"


def always(then, when="true"):
    return f"kind: assertion, when: '{when}', then: '{then}'"


def moving(to, then, step=""):
    vary = f", vary: {{step: {{type: integer, min: 1, max: {step}}}}}" if step else ""
    return f"kind: relation, change: {{x: '{to}'}}, then: '{then}'{vary}"


def sets(result):
    return sorted("".join(sorted(each.records)) for each in result.found)


RISES, TOLERANT = "after.y >= before.y", "{type: number, tolerance: 0.5}"


@pytest.mark.parametrize(
    ("y", "records", "expected"),
    [
        ("{type: integer}", [case(1, 1), case(1, 2), case(1, 1)], ["ab", "bc"]),
        ("{type: integer}", [case(1, "{one_of: [1, 2]}"), case(1, "{not: 1}"), case(1, "{not: 2}")], ["abc"]),
        ("{type: integer}", [case(1, "refused"), case(1, 2), case(-1, "refused")], ["ab"]),
        ("{type: integer}", [case(7, 1), "kind: unspecified, covers: x > 5"], ["ab"]),
        (TOLERANT, [case(1, 1), case(1, 2)], []),
        (TOLERANT, [case(1, 1), case(1, 2.1)], ["ab"]),
        ("{type: number, places: 2}", [case(1, 0.33), always("y == x / 3")], []),
        ("{type: number, places: 2}", [case(1, 0.34), always("y == x / 3")], ["ab"]),
        ("{type: number}", [case(1, 0.333333333333333), always("y * 3 == x")], []),
        ("{type: integer, may_be_unknown: true}", [case(1, "null"), always("y > 0")], ["ab"]),
        ("{type: integer, max: 100000}", [always("y == 2 * x")], ["a"]),
        ("{type: integer}", [always("y == 1", "x * 7 == 86415"), always("y == 2", "x % 5 == 0")], ["ab"]),
        ("{type: integer}", [case(10, 5), case(500, 4), moving("x + step", RISES, 1000)], ["abc"]),
        ("{type: integer}", [case(10, 5), case(95, 4), moving("x + step", RISES, 20)], ["abc"]),
        ("{type: integer}", [case(10, 5), case(50, 4), moving("x + 1", RISES)], ["abc"]),
        ("{type: integer}", [case(10, 5), case(50, 9), moving("x + 1", RISES)], []),
        ("{type: integer}", [case(10, 5), always("y == 0", "x >= 65"), moving("x + 1", RISES)], ["abc"]),
        ("{type: integer}", [moving("100 - x", "after.y > before.y")], ["a"]),
        ("{type: list, of: {type: text}}", [case(1, "[p, q]"), case(1, "[p]"), case(2, "[]")], ["ab"]),
        ("{type: list, of: {type: integer}}", [always("len(y) == 50")], []),
        ("{type: text}", [case(1, "Yes"), always('lower(y) == "yes"')], []),
    ],
)
def test_it_finds_each_smallest_set_and_no_other(y, records, expected):
    assert sets(contradictions(made(*records, y=y))) == expected


def test_a_case_is_not_blamed_for_a_relation_that_is_impossible_alone():
    oracle = made(
        case(2, 0),
        moving("x + 1", "after.y > before.y"),
        x="{type: integer, min: 0, max: 4}",
        y="{type: integer, min: 0, max: 3}",
    )
    assert sets(contradictions(oracle)) == ["b"]


def test_each_question_to_the_solver_frees_its_memory_at_once(monkeypatch):
    """A context takes 17 MB, and the commands seldom collect garbage."""
    alive, counts, make = WeakSet(), [], z3.Context

    def counted():
        alive.add(context := make())
        counts.append(len(alive))
        return context

    monkeypatch.setattr(z3, "Context", counted)
    rules = (
        always("y == x * 0.2", "x < 500"),
        always("y == 100", "x >= 500"),
        moving("x + 1", "after.y - before.y <= 1"),
    )
    oracle = made(*rules, case(20, 4), y="{type: number, places: 2}")
    gc.disable()
    try:
        audit(oracle)
    finally:
        gc.enable()
    assert len(counts) > 20
    assert max(counts) <= 4


def test_assertions_over_endless_inputs_are_proved_consistent_and_relations_are_sampled():
    rules = [always("y == round(x * 0.2, 2)", "x < 1000"), always("y >= 0"), always("y > x", "x >= 1000")]
    assert contradictions(made(*rules, y="{type: number, places: 2}")).complete
    assert not contradictions(made(case(1, 1), moving("x + 1", RISES))).complete


def test_a_disagreement_on_an_optional_output_is_set_apart():
    records = [f"kind: case, given: {{x: 1}}, expect: {{y: 1, z: {z}}}" for z in (1, 2)]
    data = audit_to_data(audit(made(*records, more=", z: {type: integer, optional: true}")))
    assert (data["contradictions"], [each["records"] for each in data["optional_conflicts"]]) == ([], [["a", "b"]])


def test_a_proposal_is_told_only_of_its_own_contradictions():
    oracle = made(case(1, 5), case(1, 6), case(40, 9), moving("x + step", RISES, 100))
    assert sets(contradictions_with(oracle, made(*[case(0, 0)] * 4, case(50, 7)).records[-1])) == ["cde"]
    assert sets(contradictions_with(oracle, made(*[case(0, 0)] * 4, always("y < 9")).records[-1]))[0] == "ce"
    assert inputs_that_matter(oracle, {"x": 1}) is None
    assert inputs_that_matter(made(case(1, 5)), {"x": 3}) == [{"x": 3}]


def random_record(random):
    x, y = random.randrange(3), random.randrange(3)
    return random.choice(
        [
            case(random.choice([x, x, "null"]), random.choice([y, y, "null", f"{{not: {y}}}"])),
            always(random.choice([f"y != {y}", "y >= x", "y is unknown or y < 2", "y == x"]), f"x != {x}"),
            moving(
                random.choice(["x + 1", "2 - x", "0"]),
                random.choice([RISES, "after.y == before.y", "after.y != before.y", "after.y == before.y + 1"]),
            ),
        ]
    )


@pytest.mark.parametrize("by_solver", [False, True])
@pytest.mark.parametrize("seed", range(25))
def test_the_sets_and_decided_inputs_are_those_that_trying_every_program_finds(seed, by_solver, monkeypatch):
    if by_solver:
        monkeypatch.setattr(listed, "MOST_ANSWERS", 0)
    random, field = Random(seed), "{type: integer, min: 0, max: 2, may_be_unknown: true}"
    oracle = made(*(random_record(random) for _ in range(4)), x=field, y=field)
    values, contract = [0, 1, 2, None], oracle.contract
    plans = [Planner(oracle).plan(record) for record in oracle.records]
    passed = {}
    for program in product(values, repeat=4):
        pairs = zip(values, program, strict=True)
        answers = {request(contract.inputs, {"x": x}): Answer("outputs", {"y": y}) for x, y in pairs}
        passed[program] = {plan.record.id for plan in plans if not judge(plan, contract, answers).failures}
    subsets = [set(each) for size in range(1, 5) for each in combinations("abcd", size)]
    unmet = [each for each in subsets if not any(each <= ids for ids in passed.values())]
    smallest = sorted("".join(sorted(each)) for each in unmet if not any(other < each for other in unmet))
    result = contradictions(oracle)
    assert (sets(result), result.complete) == (smallest, True)
    if passing := [program for program, ids in passed.items() if len(ids) == 4]:
        decided = [len({program[at] for program in passing}) == 1 for at in range(4)]
        assert [Decider(oracle).status({"x": x}) == "decided" for x in values] == decided


def test_idle_records_are_flagged_and_could_all_be_removed_together():
    rules = [always("y == 0", "x < 0"), always("y > 0 or y < 5"), always("y > 3", "x > 9"), always("y > 3", "x > 9")]
    data = audit_to_data(audit(made(*rules, case(1, 4), case(1, 4), case(20, "{not: 0}"))))
    assert [(each["id"], each["reason"], each["implied_by"], each["proved"]) for each in data["idle"]] == [
        ("a", "never_applies", [], True),
        ("b", "never_fails", [], True),
        ("d", "adds_nothing", ["c"], True),
        ("f", "adds_nothing", ["e"], True),
        ("g", "adds_nothing", ["c"], True),
    ]
    assert data["vacuous"] == ["a", "b"]
    assert (data["constant_answer"]["answer"], data["constant_answer"]["proved"]) == ({"y": 4}, True)


def test_undecided_inputs_are_described_as_ranges():
    records = [
        always("y == 0", "x < 12"),
        "kind: unspecified, covers: x > 90",
        "kind: question, asks: Q, covers: x < 18",
    ]
    inputs = audit_to_data(audit(made(*records, x="{type: integer, min: 0, max: 99}")))["inputs"]
    assert [inputs[key] for key in ("decided", "in_question", "unspecified", "undecided")] == [12, 6, 9, 73]
    assert [region["when"] for region in inputs["undecided_regions"]] == [["x is at least 18", "x is at most 90"]]


def test_progress_can_cancel():
    def cancel(done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        audit(made(case(1, 1)), progress=cancel)


def test_sentences_are_split_past_abbreviations_and_numbers():
    wanted = ["Dr. Roe gives 2.5 mg, e.g. Aspirin, under Sec. 4 of the U.S. Code.", "Is it “safe?”", "Yes.", "One item"]
    document = extract("a.md", f"# Head\n\n{' '.join(wanted[:3])}\n\n- One item\n\n|A|B|\n|-|-|\n|1. x|2|\n".encode())
    assert [document.text[start:end] for start, end in sentences(document)] == [*wanted, "1. x | 2"]


@pytest.mark.parametrize("end", ["7 mmol/L", "38 °C", "2 L", "vitamin D", "Schedule B"])
def test_a_unit_or_label_of_one_capital_ends_a_sentence_where_an_initial_does_not(end):
    wanted = [f"Ask J. Roe above {end}.", "Give one point."]
    document = extract("a.md", " ".join(wanted).encode())
    assert [document.text[start:stop] for start, stop in sentences(document)] == wanted


@pytest.mark.parametrize(
    ("author", "origin", "words"),
    [
        ("gpt-4o", "openai/gpt-4o", "and also gave 1"),
        ("GPT4.1", "gpt-4.1", "and also gave 1"),
        ("gpt-4", "gpt-4.1", "and may be gpt-4.1, who gave 1"),
        ("gpt-4o", "gpt-4.1", ""),
    ],
)
def test_an_author_is_matched_however_it_is_spelt_and_a_near_name_is_not_called_the_same(author, origin, words):
    oracle = oracle_of(
        f"origin: {{kind: model, name: {origin}}}\n"
        "inputs: {x: {type: boolean}}\noutputs: {y: {type: boolean}}\n"
        "records: [{id: a, kind: assertion, then: y == x}]"
    )
    warnings = independence(oracle, authors=[author]).warnings
    assert [words in each for each in warnings] == [True] * bool(words)


def test_marks_and_the_contracts_quotes_count_and_a_shared_author_is_warned_of():
    oracle = oracle_of(
        """
        origin: {kind: model, name: Model One}
        sources: {s: s.md}
        inputs: {x: {type: boolean, cites: [{source: s, quote: defines}]}}
        outputs: {y: {type: boolean}}
        records: [{id: a, kind: assertion, then: y == x}]
        """,
        s_md="Welcome all. This defines it. Nobody cites this.",
    )
    standing = Standing(approvals={"a": (Approval("someone", "today", blind=True),)})
    data = audit_to_data(audit(oracle, no_requirement=[Passage("s", 0, 12)], standing=standing, author="model-one"))
    assert data["uncited"] == ["Nobody cites this."]
    assert (data["independence"]["by_origin"]["model"], data["independence"]["blind"]) == (1, 1)
    assert "model-one wrote the candidate" in data["independence"]["warnings"][0]
    assert not audit(oracle, author="Model Two").independence.warnings
