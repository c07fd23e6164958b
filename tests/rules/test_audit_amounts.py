"""Contradictions among answers that are amounts, where the solver must allow for rounding, tolerance and floats."""

from itertools import combinations
from random import Random

import pytest

from rules.audit.audit import contradictions
from rules.audit.reasoning.facts import Undecided, components
from rules.audit.reasoning.solving import Problem
from rules.audit.reasoning.survey import Survey
from tests.rules.test_audit import RISES, always, case, made, moving, sets

MONEY, PLAIN = "{type: number, places: 2}", "{type: number}"
TOLERANT, RELATIVE = "{type: number, tolerance: 0.01}", "{type: number, relative_tolerance: 0.001}"


@pytest.mark.parametrize("y", [MONEY, PLAIN, TOLERANT, RELATIVE])
@pytest.mark.parametrize(
    ("then", "right", "wrong"),
    [(RISES, 5.5, 4), ("after.y > before.y", 6, 5.5), ("after.y == before.y", 5.5, 7)],
)
def test_a_chain_of_ten_steps_is_followed(y, then, right, wrong):
    def found(last):
        return sets(contradictions(made(case(10, 5.5), case(20, last), moving("x + 1", then), y=y)))

    assert (found(right), found(wrong)) == ([], ["abc"])


@pytest.mark.parametrize("y", [MONEY, PLAIN, TOLERANT])
@pytest.mark.parametrize("first", [case(10, 5), always("y == 5"), always("y <= 5")])
def test_floats_do_not_let_an_amount_be_both_at_a_limit_and_past_it(y, first):
    assert sets(contradictions(made(first, always("y > 5.5" if y == TOLERANT else "y > 5"), y=y))) == ["ab"]


def test_floats_may_drift_along_a_chain():
    def found(last):
        return sets(
            contradictions(made(case(1, 0), case(4, last), moving("x + 1", "after.y == before.y + 1 / 9"), y=PLAIN))
        )

    assert (found(0.333333333333333), found(0.3333333)) == ([], ["abc"])


@pytest.mark.parametrize("seed", range(4))
def test_two_cases_conflict_just_where_the_slope_between_them_is_not_allowed(seed):
    random = Random(seed)
    points = [(x, (x * 75 + random.randrange(-300, 300)) + 1000) for x in sorted(random.sample(range(30), 5))]
    records = [case(x, pence / 100) for x, pence in points]
    oracle = made(*records, moving("x + 1", RISES), moving("x + 1", "after.y - before.y <= 1.25"), y=MONEY)
    expected = [
        one + other + ("f" if end < start else "g")
        for (one, (x, start)), (other, (far, end)) in combinations(zip("abcde", points, strict=True), 2)
        if not 0 <= end - start <= 125 * (far - x)
    ]
    assert expected
    assert sets(contradictions(oracle)) == sorted(expected)


def test_a_conflict_is_kept_when_the_solver_cannot_cut_it_down(monkeypatch):
    conflict = Problem.conflict

    def only_of_all(self, facts):
        if len(facts) < len(self.switches):
            raise Undecided
        return conflict(self, facts)

    monkeypatch.setattr(Problem, "conflict", only_of_all)
    result = contradictions(made(case(10, 5.5), case(20, 4), moving("x + 1", RISES), y=MONEY))
    assert sets(result) == ["abc"]
    assert any("stopped" in limit for limit in result.limits)


@pytest.mark.parametrize("y", [MONEY, PLAIN, TOLERANT, RELATIVE])
@pytest.mark.parametrize("seed", range(3))
def test_the_solver_allows_whatever_a_program_in_floats_passes_with(y, seed):
    """Cases and a relation are all met by one program, so the solver alone must find no conflict in any step."""
    random = Random(seed)
    start, divisor = random.randrange(1, 10**6) / 8, random.choice([3, 7, 9, 11])
    answers = [start + x / divisor for x in range(6)]
    then = f"abs(after.y - before.y - 1 / {divisor}) <= 0.01" if y == MONEY else f"after.y == before.y + 1 / {divisor}"
    written = [f"{answer:.2f}" if y == MONEY else f"{answer:.15g}" for answer in answers]
    oracle = made(*map(case, range(6), written), moving("x + 1", then), x="{type: integer, min: 0, max: 5}", y=y)
    [facts] = components(list(Survey(oracle).look_everywhere().network.points.values()))
    assert len(facts) == 11
    assert Problem(oracle.contract.outputs, facts, floats=True).conflict(facts) is None
    assert y != PLAIN or Problem(oracle.contract.outputs, facts).conflict(facts)
