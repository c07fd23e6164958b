"""Which mistakes would pass, and which records catch the rest."""

from dataclasses import replace
from textwrap import dedent

import pytest

from rules.audit.mistakes import audit_mistakes
from rules.audit.mistakes.catching import CASES_FOR_ALL
from rules.audit.mistakes.named import read_named, read_named_file
from rules.candidates.candidate import Options, find_candidate
from rules.errors import InputError
from rules.oracle.opening import open_oracle
from tests.support.dmn import decision, input_data, model
from tests.support.oracles import candidate_in, oracle_of
from tests.support.places import ACCEPTANCE, COHORT, PRECEDENCE, needs_node, needs_shared
from tests.support.planted import POLICY, audited, candidate_of, found

AGES = """
    sources: {policy: policy.md}
    inputs: {age: {type: integer, min: 0, max: 120}}
    outputs: {eligible: {type: boolean}}
    records:
      - {id: adult, kind: case, given: {age: 18}, expect: {eligible: true}}
"""
IN_RANGE = "def rule(age):\n    return 18 <= age <= 80"
NAMED = """
mistakes:
  - name: no-pensioners
    description: Nobody over 65 may claim
    cites: {source: policy, quote: People aged 18 to 80}
    replace: age  <=  80
    with: age <= 65
"""


def ages(*records):
    return oracle_of(AGES + "".join(f"      - {record}\n" for record in records), policy_md=POLICY)


def test_the_cohort_oracle_lets_one_mistake_pass_and_sets_one_apart_under_its_question():
    oracle, _ = open_oracle(COHORT)
    data = audited(oracle, find_candidate("candidates/any_evidence.py:decide", Options(), COHORT))
    [passing] = [each for each in data["mistakes"] if not each["caught_by"]]
    assert passing["given"] == dict.fromkeys(["diagnosis", "medication", "lab", "exclusion"], False)
    assert (passing["answer"], passing["mistaken_answer"]) == ({"decision": "exclude"}, {"decision": "include"})
    assert found(data, "the condition that “Exclusion applies” is no")["caught_by"] == ["exclusion-overrides"]
    assert found(data, "the alternative that “Qualifying medication”")["caught_by"] == ["diagnosis-not-needed"]
    [apart] = data["mistakes_set_apart"]
    assert apart["description"] == "unknown is read as no for “Exclusion applies”"
    assert (apart["status"], apart["questions"], apart["proved"]) == ("in_question", ["exclusion-not-checked"], True)


@needs_shared
@needs_node
@pytest.mark.parametrize(("without", "caught_by"), [("", ["capitals-first"]), ("capitals-first", [])])
def test_ignoring_case_in_semver_is_caught_by_capitals_first_alone(without, caught_by):
    oracle, _ = open_oracle(ACCEPTANCE / "semver")
    oracle = replace(oracle, records=tuple(each for each in oracle.records if each.id != without))
    data = audited(oracle, find_candidate(f"{PRECEDENCE}:compare", Options()))
    mistake = found(data, "upper and lower case are treated alike")
    assert mistake in data["mistakes"]
    assert mistake["caught_by"] == caught_by
    assert not "".join(mistake["given"].values()).islower()
    assert mistake["answer"] != mistake["mistaken_answer"]
    assert found(data, "more than 15 digits are rounded")["status"] == "passes"


def test_a_record_that_fails_without_the_mistake_catches_nothing(tmp_path):
    oracle = ages("{id: wrong, kind: case, given: {age: 40}, expect: {eligible: false}}")
    data = audited(oracle, candidate_in(tmp_path, IN_RANGE))
    assert data["planting"]["failing"] == ["wrong"]
    assert {record for each in data["mistakes"] for record in each["caught_by"]} == {"adult"}
    passing = found(data, "age 80 itself is left out")
    assert (passing["caught_by"], passing["given"]) == ([], {"age": 80})
    assert [each["description"] for each in passing["alike"]] == [
        "age is tested for “at most 79” instead of “at most 80”"
    ]


def test_what_changes_nothing_or_only_what_is_unspecified_is_set_apart(tmp_path):
    oracle = ages("{id: old, kind: unspecified, covers: age > 75}")
    data = audited(oracle, candidate_in(tmp_path, IN_RANGE + " and age < 200"))
    idle, free = found(data, "age 200 itself"), found(data, "age 80 itself")
    assert (idle["status"], idle["proved"], idle["given"]) == ("no_change", True, None)
    assert (free["status"], free["unspecified"]) == ("unspecified", ["old"])
    assert idle not in data["mistakes"]
    assert free not in data["mistakes"]


def test_a_boundary_that_stands_nowhere_in_the_code_is_found_the_same_way_for_a_seed(tmp_path):
    oracle = oracle_of("inputs: {pay: {type: integer, min: 0}}\noutputs: {high: {type: boolean}}")
    candidate = candidate_in(tmp_path, "def rule(pay): return pay * 37 >= 4567909 and pay >= 0")
    data = audited(oracle, candidate, seed=3)
    assert found(data, "4567909 itself")["given"] == {"pay": 123457}
    idle = found(data, "pay 0 itself")
    assert (idle["status"], idle["proved"], data["planting"]["exhaustive"]) == ("no_change", False, False)
    assert audited(oracle, candidate, seed=3) == data


def test_a_model_is_searched_with_the_solver(tmp_path):
    oracle = oracle_of("inputs: {x: {type: integer}, y: {type: integer}}\noutputs: {hit: {type: boolean}}")
    logic = decision("hit", "x + y = 70001 and x - y = 1235 and x * 2 >= 71236", ["x", "y"])
    data = audited(oracle, candidate_of(tmp_path, {"rule.dmn": model(input_data("x"), input_data("y"), logic)}))
    assert found(data, "71236 itself is left out")["given"] == {"x": 35618, "y": 34383}


def test_a_model_that_is_beyond_the_solver_is_still_searched(tmp_path):
    oracle = oracle_of("inputs: {x: {type: integer, min: 0, max: 99999}}\noutputs: {area: {type: number}}")
    logic = decision("area", "x ** 2", ["x"])
    data = audited(oracle, candidate_of(tmp_path, {"rule.dmn": model(input_data("x"), logic)}))
    assert found(data, "3 is used instead of 2")["given"] == {"x": 2}


def test_a_query_has_only_its_inputs_misread(tmp_path):
    oracle = oracle_of("inputs: {ill: {type: boolean, may_be_unknown: true}}\noutputs: {ask: {type: boolean}}")
    data = audited(oracle, candidate_of(tmp_path, {"rule.sql": "select ill is null as ask from inputs"}))
    assert "Nothing could be planted in its code" in data["planting"]["notes"][0]
    assert [(each["kind"], each["given"]) for each in data["mistakes"]] == [("unknown", {"ill": None})]


def test_among_many_cases_a_caught_mistake_is_asked_no_more_and_the_last_case_still_counts(tmp_path):
    count = 3 * CASES_FOR_ALL
    rows = "".join(f"c{n},{n},{n < count}\n" for n in range(count + 1))
    contract = f"inputs: {{n: {{type: integer, min: 0, max: {count}}}}}\noutputs: {{low: {{type: boolean}}}}"
    oracle = oracle_of(f"{contract}\ntables: [cases.csv]", cases_csv=f"id,n,low\n{rows}")
    data = audited(oracle, candidate_in(tmp_path, f"def rule(n): return n >= 0 and n < {count}"))
    last, first = found(data, f"{count} itself"), found(data, "” 0 itself")
    assert (last["caught_by"], last["caught_by_more"]) == ([f"c{count}"], False)
    assert (first["caught_by"], first["caught_by_more"]) == (["c0"], True)


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("import absent", "could not be loaded"),
        ("import itertools\nturn = itertools.count()\ndef rule(age): return next(turn) < 1", "two answers"),
    ],
)
def test_nothing_is_claimed_of_a_candidate_that_does_not_load_or_is_unstable(tmp_path, code, fault):
    data = audited(ages(), candidate_in(tmp_path, code))
    assert fault in data["planting"]["fault"]
    assert data["mistakes"] == []


def test_progress_can_cancel_it(tmp_path):
    def cancel(done, total):
        if 0 < done < total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        audit_mistakes(ages(), candidate_in(tmp_path, IN_RANGE), progress=cancel)


def test_a_named_mistake_is_a_replacement_or_another_candidate(tmp_path):
    oracle = ages()
    candidate_in(tmp_path, "def rule(age): return 21 <= age <= 80", "other.py:rule")
    other = (
        "  - {name: older, description: Of age at 21, candidate: 'other.py:rule', cites: {source: policy, quote: '18'}}"
    )
    (tmp_path / "mistakes.yaml").write_text(NAMED + other, encoding="utf-16", newline="\r\n")
    named = read_named_file(tmp_path / "mistakes.yaml", oracle, Options())
    data = audited(oracle, candidate_in(tmp_path, IN_RANGE), named=named)
    mistake = found(data, "Nobody over 65")
    assert (mistake["name"], mistake["line"], mistake["caught_by"]) == ("no-pensioners", 2, [])
    assert mistake["cites"] == [{"source": "policy", "quote": "People aged 18 to 80"}]
    assert 65 < mistake["given"]["age"] <= 80
    assert found(data, "Of age at 21")["caught_by"] == ["adult"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("18 to 80", "18 to 90", "line 3, cites"),
        ("    with: age <= 65\n", "", "either candidate, or both replace and with"),
        ("with:", "wiht:", "did you mean “with”"),
        ("age  <=  80", "age <= 81", "“age <= 81” is not in rule.py:rule"),
        ("age  <=  80", "age", "stands 2 times"),
        ("age <= 65", "age <= (", "mistake “no-pensioners”, with: the code then cannot be parsed"),
        ("replace: age  <=  80\n    with: age <= 65", "candidate: /etc/other.py:rule", "cannot be named here"),
    ],
)
def test_a_bad_named_mistake_is_refused_with_its_place(tmp_path, old, new, message):
    oracle = ages()
    with pytest.raises(InputError, match=message):
        audit_mistakes(oracle, candidate_in(tmp_path, IN_RANGE), named=read_named(NAMED.replace(old, new), oracle))


COUPONS = """
    inputs: {coupon: {type: text}}
    outputs: {off: {type: integer}}
    records:
      - {id: known, kind: case, given: {coupon: SAVE}, expect: {off: 10}}
"""


def test_ignoring_case_passes_where_every_case_is_written_in_capitals(tmp_path):
    candidate = candidate_in(tmp_path, "def rule(coupon):\n    return {'SAVE': 10}.get(coupon, 0)")
    mistake = found(audited(oracle_of(COUPONS), candidate), "small letters in coupon are read as capitals")
    assert (mistake["status"], mistake["given"]["coupon"].upper()) == ("passes", "SAVE")


def test_it_says_so_where_code_has_nothing_to_plant_in(tmp_path):
    candidate = candidate_in(tmp_path, "def rule(coupon):\n    return coupon.count(coupon)")
    [note] = audited(oracle_of(COUPONS), candidate)["planting"]["notes"]
    assert note.startswith("Nothing could be planted in its code: no condition")


def test_a_mistake_that_slips_past_an_assertions_sample_names_the_assertion(tmp_path):
    oracle = oracle_of(
        """
        inputs: {income: {type: integer, min: 0, max: 100000000}}
        outputs: {tax: {type: integer}}
        records:
          - {id: not-negative, kind: assertion, then: tax >= 0}
          - {id: small, kind: assertion, then: tax <= 50}
        """
    )
    candidate = candidate_in(tmp_path, "def rule(income):\n    return 50 if income == 7654321 else 5")
    data = audited(oracle, candidate)
    slip = found(data, "51 instead of 50")
    assert (slip["status"], slip["forbidden_by"], slip["given"]) == ("passes", ["small"], {"income": 7654321})
    assert not [each for each in data["mistakes"] if each["forbidden_by"] and each is not slip]


def test_a_named_mistake_that_cannot_be_loaded_is_refused(tmp_path):
    oracle, code = ages(), "ADULT = 18\n" + dedent(IN_RANGE)
    named = read_named(NAMED.replace("age  <=  80", "ADULT = 18").replace("age <= 65", "ADULT = X"), oracle)
    with pytest.raises(InputError, match="mistake “no-pensioners”: it cannot be loaded"):
        audit_mistakes(oracle, candidate_in(tmp_path, code), named=named)
