"""A sentence that settles the answer whatever the score, where the code has only the score."""

import pytest

from rules.audit.suggesting import suggest
from tests.support.oracles import candidate_in, oracle_of

CONTRACT = """
    sources: {policy: policy.md}
    inputs:
      age: {type: integer, min: 18, max: 99}
      pulse: {type: integer, min: 40, max: 180}
      guarding: {type: choice, choices: [absent, light, moderate, strong]}
      vomiting: {type: boolean}
      fever: {type: boolean}
      rash: {type: boolean}
      cough: {type: boolean}
    outputs: {advice: {type: choice, choices: [discharge, observe, admit]}}
"""
SCORE = """Light guarding scores 1, moderate 2 and strong 3. Vomiting, fever, a rash and a cough score 1 each.
So do an age of 70 or more and a pulse over 110. Discharge under 4. Observe under 8. Admit the rest. """
CODE = """
def rule(age, pulse, guarding, vomiting, fever, rash, cough):
    score = {"absent": 0, "light": 1, "moderate": 2, "strong": 3}[guarding]
    score += vomiting + fever + rash + cough + (age >= 70) + (pulse > 110)
    return "discharge" if score < 4 else "observe" if score < 8 else "admit"
"""


def seeds_that_send_strong_guarding_home(folder, sentence):
    exec(CODE, scope := {})
    oracle, candidate = oracle_of(CONTRACT, policy_md=SCORE + sentence), candidate_in(folder, CODE, "rule.py:rule")
    found = ([each.given for each in suggest(oracle, [candidate], count=6, seed=seed)] for seed in range(3))
    return sum(
        any(each["guarding"] == "strong" and scope["rule"](**each) == "discharge" for each in cases) for cases in found
    )


@pytest.mark.parametrize(
    "sentence", ["Never discharge anyone with strong guarding.", "With strong guarding, always at least observe."]
)
def test_a_value_that_the_source_names_beside_an_answer_is_tried_with_its_rarest_answer(tmp_path, sentence):
    assert seeds_that_send_strong_guarding_home(tmp_path, sentence) == 3


def test_it_is_the_sentence_that_leads_there(tmp_path):
    assert seeds_that_send_strong_guarding_home(tmp_path, "") == 0
