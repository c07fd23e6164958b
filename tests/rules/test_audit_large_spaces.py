"""Where the inputs are too many to list: chains through several relations, and the regions that are left undecided."""

from random import Random

import pytest

from rules.audit.audit import Decider, audit, contradictions, contradictions_with
from rules.audit.data import audit_to_data
from tests.support.oracles import oracle_of

CONTRACT = """
inputs:
  income: {type: integer, min: 0, max: 100000}
  children: {type: integer, min: 0, max: 8}
  disabled: {type: boolean}
outputs:
  award: %s
records:
"""
KEEPS = {
    "{type: boolean}": "after.award or not before.award",
    "{type: number, places: 2}": "after.award >= before.award",
}
YES_OR_NO, MONEY = KEEPS
ANY_CUT = "vary: {cut: {type: integer, min: 1, max: 100000}}, change: {income: income - cut}"


def benefit(*records, award=YES_OR_NO, poorer=ANY_CUT):
    """Less income, one more child and a disability never lessen the award."""
    changes = {"poorer": poorer, "child": "change: {children: children + 1}", "disability": "set: {disabled: true}"}
    relations = [f"id: {name}, kind: relation, {change}, then: {KEEPS[award]}" for name, change in changes.items()]
    return oracle_of(CONTRACT % award + "".join(f"  - {{{record}}}\n" for record in (*relations, *records)))


def case(name, income, children, award, disabled=False):
    given = f"{{income: {income}, children: {children}, disabled: {str(disabled).lower()}}}"
    return f"id: {name}, kind: case, given: {given}, expect: {{award: {str(award).lower()}}}"


def sets(result):
    return [set(each.records) for each in result.found]


@pytest.mark.parametrize(("award", "less", "more"), [(YES_OR_NO, False, True), (MONEY, 10.5, 11)])
@pytest.mark.parametrize("poorer", [ANY_CUT, "change: {income: income - 100}"])
def test_two_cases_conflict_through_three_relations_in_turn(award, less, more, poorer):
    records = case("richer", 24500, 1, more), case("needier", 18000, 3, less, disabled=True)
    oracle = benefit(*records, award=award, poorer=poorer)
    expected = [{"richer", "needier", "poorer", "child", "disability"}]
    assert sets(contradictions(oracle)) == expected
    assert sets(contradictions_with(oracle, oracle.records[-1])) == expected


def test_a_case_conflicts_with_an_assertion_through_two_relations():
    assertion = "id: large, kind: assertion, when: income >= 30000 and children <= 1, then: award"
    oracle = benefit(assertion, case("needier", 18000, 4, False))
    assert sets(contradictions(oracle)) == [{"large", "needier", "poorer", "child"}]


def drawn(random, count):
    return [(random.randrange(100001), random.randrange(9), random.random() < 0.5) for _ in range(count)]


def is_awarded(income, children, disabled):
    return income < 20000 + 6000 * children + 9000 * disabled


def is_needier(one, other):
    return one[0] <= other[0] and one[1] >= other[1] and one[2] >= other[2]


@pytest.mark.parametrize("seed", range(5))
def test_one_wrong_label_among_many_is_in_every_set_and_right_labels_are_in_none(seed):
    points = drawn(Random(seed), 150)
    records = [case(f"c{at}", *point[:2], is_awarded(*point), point[2]) for at, point in enumerate(points)]
    assert not contradictions(benefit(*records)).found
    assert any(is_awarded(*point) and is_needier((15001, 6, False), point) for point in points)
    found = sets(contradictions(benefit(*records, case("wrong", 15001, 6, False))))
    assert found
    assert all("wrong" in each for each in found)


@pytest.mark.parametrize("seed", range(5))
def test_an_input_is_decided_just_where_a_case_lies_beyond_it_in_every_way(seed):
    random = Random(seed)
    points = drawn(random, 8)
    decider = Decider(benefit(*(case(f"c{n}", *p[:2], is_awarded(*p), p[2]) for n, p in enumerate(points))))
    for given in drawn(random, 40):
        follows = any(is_needier(given, each) if is_awarded(*each) else is_needier(each, given) for each in points)
        status = decider.status(dict(zip(("income", "children", "disabled"), given, strict=True)))
        assert status == ("decided" if follows else "undecided"), given


PAY = """
inputs:
  hours: {type: number, min: 0, max: 80, places: 2, label: Hours}
  rate: {type: number, min: 10, max: 200, places: 2, label: Rate}
  shifts: {type: list, of: {type: group, fields: {night: {type: boolean}}}, label: Shifts}
outputs:
  pay: {type: number, places: 2}
records:
"""


def left_open(*records):
    return audit_to_data(audit(oracle_of(PAY + "".join(f"  - {{{record}}}\n" for record in records))))["inputs"]


def always(when):
    return f"id: plain, kind: assertion, when: {when}, then: pay == 5"


@pytest.mark.parametrize(
    ("record", "regions"),
    [
        (always("hours <= 40"), [["Hours is more than 40"]]),
        (always("hours <= 40 and rate < 190"), [["Hours is more than 40"], ["Rate is at least 190"]]),
        (always("hours < 10 or hours > 70"), [["Hours is at least 10", "Hours is at most 70"]]),
        (always("hours * rate <= 3000"), [["Hours × Rate is more than 3000"]]),
        (always("len(shifts) < 2"), [["the number of Shifts is at least 2"]]),
        ("id: q, kind: question, asks: Q, covers: rate == 17.43", [["Rate is not 17.43"]]),
        (
            "id: c, kind: case, given: {hours: 1, rate: 10, shifts: []}, expect: {pay: 1}",
            [["the input is not that of a case"]],
        ),
    ],
)
def test_sampled_regions_are_in_the_records_own_conditions(record, regions):
    assert [region["when"] for region in left_open(record)["undecided_regions"]] == regions


def test_it_says_so_where_an_input_counted_as_undecided_may_be_decided():
    relation = "id: more, kind: relation, change: {hours: hours + 1}, then: after.pay >= before.pay"
    assert "may be decided" in left_open(always("hours <= 40"), relation)["words"]
    assert "may be decided" not in left_open(always("hours <= 40"))["words"]
