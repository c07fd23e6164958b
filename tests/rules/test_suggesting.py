"""Which cases are suggested, and which never are."""

from datetime import date
from itertools import pairwise
from random import Random

import pytest

from rules.audit.suggesting import suggest
from rules.audit.suggesting.accepting import unconstrained
from rules.audit.suggesting.closeness import Closeness
from rules.audit.suggesting.figures import figures_in
from rules.audit.suggesting.novelty import Novelty
from rules.audit.suggesting.writing import writer_for
from rules.candidates.answers import request
from rules.comparing.pools import Pools
from rules.comparing.slots import is_known
from rules.contract.fields import Field
from rules.contract.values import first_violation
from rules.errors import InputError
from rules.oracle.opening import open_oracle
from tests.support.oracles import candidate_in, oracle_of
from tests.support.places import EVERY_FEATURE, HOUSEHOLD
from tests.support.suggesting import clues_of

LOANS = """
    sources: {policy: policy.md}
    inputs:
      age: {type: integer, min: 0, max: 120}
      income: {type: integer, min: 0}
      arrears: {type: integer, min: 0, unit: months}
      bankrupt: {type: boolean}
    outputs: {lend: {type: boolean}}
"""
POLICY = "Lend from age 21 on an income of at least 18,000. Never lend to a bankrupt, or with over 3 months of arrears."
WHOLE = "age >= 21 and income >= 18000 and arrears <= 3 and not bankrupt"


def loans(records="", policy=POLICY):
    return oracle_of(LOANS + records, policy_md=policy)


def lender(folder, condition=WHOLE, name="rule.py:rule"):
    return candidate_in(folder, f"def rule(age, income, arrears, bankrupt):\n    return {condition}\n", name)


def inputs(oracle, *candidates, **options):
    return [each.given for each in suggest(oracle, candidates, **options)]


def exposes(cases, condition):
    return any(eval(condition, dict(given)) != eval(WHOLE, dict(given)) for given in cases)


@pytest.mark.parametrize(
    ("old", "new"),
    [("age >=", "age >"), ("18000", "16000"), (" and not bankrupt", ""), (" and arrears <= 3", "")],
)
@pytest.mark.parametrize("policy", [POLICY, "Lend with care."])
def test_a_wrong_limit_or_a_missing_condition_is_soon_exposed(tmp_path, old, new, policy):
    wrong = WHOLE.replace(old, new)
    assert exposes(inputs(loans(policy=policy), lender(tmp_path, wrong), count=3 if policy == POLICY else 5), wrong)


def test_one_case_stands_on_every_limit_that_it_can_and_keeps_the_rest_ordinary(tmp_path):
    assert {"age": 21, "income": 18000, "arrears": 3, "bankrupt": False} in inputs(loans(), lender(tmp_path), count=2)


def test_limits_that_cases_settle_are_not_asked_about_again(tmp_path):
    oracle = loans("""
    records:
      - {id: a, kind: case, given: {age: 21, income: 18000, arrears: 3, bankrupt: false}, expect: {lend: true}}
      - {id: b, kind: case, given: {age: 20, income: 30000, arrears: 0, bankrupt: false}, expect: {lend: false}}
    """)
    cases = inputs(oracle, lender(tmp_path), count=5)
    assert any(given["income"] == 17999 for given in cases) and any(given["arrears"] == 4 for given in cases)
    assert not any(exposes(cases, WHOLE.replace("age >= 21", other)) for other in ("age >= 20", "age > 21"))


@pytest.mark.parametrize("with_candidate", [True, False])
def test_nothing_decided_in_question_unspecified_or_not_accepted_is_suggested(tmp_path, with_candidate):
    oracle = loans("""
    accepts: age >= 16
    records:
      - {id: a, kind: assertion, when: bankrupt, then: not lend}
      - {id: q, kind: question, asks: "And in arrears?", covers: arrears > 3}
      - {id: u, kind: unspecified, covers: age > 70}
    """)
    cases = inputs(oracle, *[lender(tmp_path)] * with_candidate, count=12)
    assert len(cases) == len({str(given) for given in cases}) == 12
    assert all(16 <= each["age"] <= 70 and each["arrears"] <= 3 and not each["bankrupt"] for each in cases)


def test_the_same_seed_gives_the_same_cases_and_those_that_wait_are_not_repeated(tmp_path):
    oracle, candidate = loans(), lender(tmp_path)
    first = inputs(oracle, candidate, count=4, seed=7)
    assert inputs(oracle, candidate, count=2, seed=7) == first[:2]
    stale = [{"age": 30}, first[0] | {"age": 300}]  # From before the contract changed.
    later = inputs(oracle, candidate, count=4, seed=7, skip=first + stale)
    assert len(later) == 4 and not any(given in first for given in later)


@pytest.mark.parametrize("seed", range(5))
def test_with_no_candidate_the_sources_limits_are_tried_where_they_decide(seed):
    cases = inputs(loans(), seed=seed)
    assert all(exposes(cases, WHOLE.replace(*edit)) for edit in [("21", "20"), ("18000", "17000"), ("<= 3", "<= 4")])
    for old, new in [("age >=", "age >"), ("income >=", "income >"), ("<= 3", "< 3"), (" and not bankrupt", "")]:
        assert exposes(cases, WHOLE.replace(old, new))


def test_an_input_is_worth_less_the_more_it_shares_with_the_nearest_answered_one():
    novelty, near, far = Novelty(2), {1, 2, 9}, {1, 8, 9}
    assert novelty.of(near) == 1
    novelty.answered += [{1, 2, 3}, {4, 5, 6}]
    assert 0 < novelty.of({1, 2, 3}) < novelty.of(near) < (before := novelty.of(far)) < novelty.of({7}) == 1
    novelty.answered.append({7, 8, 9})
    assert novelty.of(far) < before


def test_a_query_in_which_nothing_can_be_planted_is_probed_for_its_limits(tmp_path):
    query = "select age >= 7 * 3 + 1 and income >= 18000 and arrears <= 3 and not bankrupt as lend from inputs"
    cases = inputs(loans(policy="Lend with care."), candidate_in(tmp_path, query, "rule.sql"), count=5)
    assert exposes(cases, WHOLE.replace(">= 21", ">= 22"))


def test_where_candidates_differ_comes_first(tmp_path):
    odd = f"{WHOLE} and not (age == 64 and arrears == 2)"
    assert exposes(inputs(loans(), lender(tmp_path), lender(tmp_path, odd, "odd.py:rule"), count=1), odd)


def test_an_input_on_which_the_candidate_fails_is_among_the_first(tmp_path):
    cases = inputs(loans(), lender(tmp_path, f"100 / income < 1 and {WHOLE}"), count=2)
    assert any(given["income"] == 0 for given in cases)


def test_a_period_is_tried_at_its_edge_on_believable_dates(tmp_path):
    oracle = oracle_of("inputs: {born: {type: date}, today: {type: date}}\noutputs: {adult: {type: boolean}}")
    candidate = candidate_in(tmp_path, "def rule(born, today):\n    return (today - born).days >= 18 * 365\n")
    cases = inputs(oracle, candidate, count=3)
    assert {18 * 365, 18 * 365 - 1} <= {(given["today"] - given["born"]).days for given in cases}
    assert all(date(1930, 1, 1) < given["born"] <= given["today"] < date(2035, 1, 1) for given in cases)


def answers_needed(tmp_path, oracle, right, wrong, count):
    """Each is an expression in the inputs. None if no case tells them apart."""
    code = f"def rule({', '.join(oracle.contract.inputs)}):\n    return {wrong}\n"
    cases = inputs(oracle, candidate_in(tmp_path, code), count=count)
    plain = ({name: value if is_known(value) else None for name, value in given.items()} for given in cases)
    return next((number for number, given in enumerate(plain, 1) if eval(right, given) != eval(wrong, given)), None)


def test_a_line_between_dates_that_is_not_where_the_period_ends_is_soon_exposed(tmp_path):
    oracle = oracle_of(
        "sources: {rule: rule.md}\ninputs: {joined: {type: date}, today: {type: date}}\n"
        "outputs: {due: {type: boolean}}",
        rule_md="It is due once 5 years have passed since joining.",
    )
    right = "(today.year - 5, today.month, today.day) >= (joined.year, joined.month, joined.day)"
    assert answers_needed(tmp_path, oracle, right, "today.year - joined.year >= 5", 3)


FARES = """
    sources: {rule: rule.md}
    inputs:
      ticket: {type: choice, choices: [standard, reward, staff, infant]}
      minutes_late: {type: integer, min: 0, max: 600}
      notice_days: {type: integer, min: 0, max: 120, may_be_none: true}
    outputs: {paid: {type: boolean}}
"""
PAID = "ticket not in ('staff', 'infant') and (minutes_late >= 180 or (notice_days is not None and notice_days < 14))"


@pytest.mark.parametrize(("old", "new"), [("'staff',", "'staff', 'reward',"), (" and notice_days < 14", "")])
def test_values_that_are_treated_as_others_should_be_are_soon_exposed(tmp_path, old, new):
    source = "Pay if at least 180 minutes late, or with less than 14 days' notice. Staff and infants get nothing."
    assert answers_needed(tmp_path, oracle_of(FARES, rule_md=source), PAID, PAID.replace(old, new), 3)


def test_a_missing_limit_on_the_sum_of_a_list_is_soon_exposed(tmp_path):
    oracle = oracle_of(
        "sources: {rule: rule.md}\ninputs: {days: {type: list, of: {type: integer, min: 1, max: 400}}}\n"
        "outputs: {allowed: {type: boolean}}",
        rule_md="No trip may last more than 90 days. Together they may not last more than 180 days.",
    )
    wrong = "all(each <= 90 for each in days)"
    assert answers_needed(tmp_path, oracle, f"{wrong} and sum(days) <= 180", wrong, 3)


def test_a_lower_limit_that_only_some_should_get_is_soon_exposed(tmp_path):
    oracle = oracle_of(
        LOANS.replace("bankrupt: {", "smoker: {type: boolean}\n      student: {type: boolean}\n      bankrupt: {"),
        policy_md=f"{POLICY} For a student, a little less income is enough.",
    )
    assert answers_needed(tmp_path, oracle, WHOLE.replace("18000", "18000 - 3 * student"), WHOLE, 3)


SPELLS = """
    sources: {rule: rule.md}
    inputs:
      on_probation: {type: boolean}
      days: {type: list, of: {type: integer, min: 1, max: 120}}
    outputs: {meeting: {type: boolean}}
"""
MEETING = "len(days) >= (2 if on_probation else 3) or sum(days) >= 10"


@pytest.mark.parametrize(("old", "new"), [("(2 if on_probation else 3)", "3"), ("sum(days)", "max([0, *days])")])
def test_a_wrong_count_or_total_of_small_items_is_soon_exposed(tmp_path, old, new):
    source = "Meet after 3 absences, or 10 days of them in all. During probation, 2 absences are enough."
    assert answers_needed(tmp_path, oracle_of(SPELLS, rule_md=source), MEETING, MEETING.replace(old, new), 4)


def test_inputs_are_close_where_one_sentence_has_their_names_or_figures():
    clues = clues_of(loans(policy="Lend from age 21, unless bankrupt. Income must be at least 18,000."))
    age, income, arrears, bankrupt = clues.scales.values()
    closeness = Closeness(clues)
    assert [closeness.about([each]) for each in (age, bankrupt, income)] == [{0}, {0}, {1}]
    assert closeness.unmentioned == {arrears}


def test_a_source_that_names_one_choice_does_not_name_those_that_begin_alike():
    oracle = oracle_of(
        "sources: {rule: rule.md}\ninputs: {kind: {type: choice, choices: [type 1, type 2, gestational, islands]}}\n"
        "outputs: {due: {type: boolean}}",
        rule_md="It is due in type 2, and to islanders.",
    )
    clues = clues_of(oracle)
    assert clues.one_sided(*clues.scales.values()) == ["type 2", "islands"]


@pytest.mark.parametrize("text", ["It falls by 25p in the pound.", "Take 25 cents.", "Take 25% of it."])
def test_hundredths_may_stand_in_code_as_a_share_or_a_divisor(text):
    [figure] = figures_in(text)
    assert {25, 0.25, 4} <= figure.forms


def test_a_percentage_is_tied_to_an_input_that_ends_at_100_and_to_none_that_goes_further():
    contract = """
    sources: {policy: policy.md}
    inputs: {saturation: {type: integer, min: 80, max: 100}, litres: {type: integer, min: 0, max: 500}}
    outputs: {fee: {type: integer}}
    """
    policy = "Nothing is due with saturation under 92%. The fee is on 90% of litres."
    scales = clues_of(oracle_of(contract, policy_md=policy)).scales
    assert scales["saturation",].cuts == {92: -1} and not scales["litres",].marks


@pytest.mark.parametrize(
    ("accepts", "free"),
    [
        ("all(len([b for b in visits if b.day == a.day]) == 1 for a in visits)", {"age", "fee"}),
        ("age in [20, 30] or sum(each.fee for each in visits) > 0", {"day"}),
        ("all(len([b for b in visits if b == a]) == 1 for a in visits)", set()),
    ],
)
def test_accepts_is_taken_to_read_the_values_that_it_names_or_compares_whole(accepts, free):
    oracle = oracle_of(f"""
    inputs:
      age: {{type: integer}}
      visits: {{type: list, of: {{type: group, fields: {{day: {{type: date}}, fee: {{type: integer}}}}}}}}
    accepts: "{accepts}"
    outputs: {{fee_due: {{type: integer}}}}
    """)
    scales = clues_of(oracle).scales.values()
    assert {scale.own_name for scale in unconstrained(oracle.rulebook.accepted, scales)} == free


def test_inputs_that_share_their_parts_are_written_as_any_request_is():
    fields = open_oracle(EVERY_FEATURE)[0].contract.inputs
    whole = Field("group", fields=fields)
    pools, write = Pools(fields, [], Random(0)), writer_for(whole)
    drawn = [pools.evenly(whole) for _ in range(30)]
    for each in (one | {name: other[name]} for one, other in pairwise(drawn) for name in fields):
        assert write(each) == request(fields, each)


def test_lists_are_short_and_come_out_of_order_and_with_repeats(tmp_path):
    oracle = oracle_of("""
        inputs: {visits: {type: list, of: {type: group, fields: {day: {type: date}, fee: {type: integer, min: 0}}}}}
        outputs: {latest: {type: integer}, days: {type: integer}}
    """)
    code = "def rule(visits):\n    return {'latest': visits[-1]['fee'] if visits else 0, 'days': len(visits)}\n"
    lists = [given["visits"] for given in inputs(oracle, candidate_in(tmp_path, code), count=4)]
    assert any(each and max(each, key=lambda visit: visit["day"])["fee"] != each[-1]["fee"] for each in lists)
    assert any(len({visit["day"] for visit in each}) < len(each) for each in lists)
    assert max(map(len, lists)) <= 5


def test_the_solver_finds_inputs_where_few_are_accepted():
    oracle = loans("    accepts: income == 1234 * age + arrears and age > 30\n")
    cases = inputs(oracle, count=3)
    assert len(cases) == 3 and all(map(oracle.rulebook.accepts, cases))


@pytest.mark.parametrize("folder", [EVERY_FEATURE, HOUSEHOLD])
def test_every_type_of_input_gets_values_that_the_contract_accepts(folder):
    oracle = open_oracle(folder)[0]
    cases = inputs(oracle, count=5)
    assert len(cases) == 5 and not any(first_violation(oracle.contract.inputs, given) for given in cases)


def test_a_narrow_range_gets_values_that_are_fine_enough():
    oracle = oracle_of("inputs: {rate: {type: number, min: 0.001, max: 0.002}}\noutputs: {due: {type: boolean}}")
    assert len(inputs(oracle, count=3)) == 3


def test_a_candidate_that_hangs_is_a_clear_error(tmp_path):
    candidate = candidate_in(tmp_path, "import time\ndef rule(age):\n    time.sleep(5)\n", timeout=0.05)
    with pytest.raises(InputError, match="stopped after 3 time-outs"):
        suggest(loans(), [candidate])


def test_progress_may_cancel(tmp_path):
    def progress(done, total):
        if (done, total) == (1, 10):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        suggest(loans(), [lender(tmp_path)], progress=progress)


@pytest.mark.parametrize(
    ("text", "value", "unit", "cut"),
    [
        ("2. Savings of at least £16,000 count.", 16000, "money", -1),
        ("No more than six calendar months.", 6, "month", 1),
        ("Those aged 65 or over.", 65, "or", -1),
        ("It is 55 mmHg or less, as in section 4.2 above.", 55, "mmhg", 1),
        ("Orders before 1 March 2021 do not.", date(2021, 3, 1), "do", -1),
    ],
)
def test_a_figure_is_read_with_its_unit_and_the_side_that_its_line_lies_on(text, value, unit, cut):
    assert [(each.value, each.unit, each.cut) for each in figures_in(text)] == [(value, unit, cut)]


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("Return it within 30 days, or 60 if you are a member.", [(30, "day", 0), (60, "day", 0)]),
        ("Wait 6 months, unless the index is over 50.", [(6, "month", 0), (50, "", 1)]),
        ("Article 9 covers ages 30 to 75.", [(30, "to", -1), (75, "", 1)]),
        ("They earn £125 a week or more.", [(125, "money", -1)]),
    ],
)
def test_a_figure_is_read_in_the_light_of_its_sentence(text, figures):
    assert [(each.value, each.unit, each.cut) for each in figures_in(text)] == figures


def test_dates_are_tried_decades_apart_where_the_source_speaks_of_that(tmp_path):
    contract = """
    sources: {policy: policy.md}
    inputs: {today: {type: date}, built: {type: date}}
    outputs: {listed: {type: boolean}}
    """
    oracle = oracle_of(contract, policy_md="A house that was built more than 40 years ago is listed.")
    candidate = candidate_in(tmp_path, "def rule(today, built):\n    return False\n", "rule.py:rule")
    assert any(given["today"].year - given["built"].year >= 40 for given in inputs(oracle, candidate, count=3))
