"""A small source, and what a good model would make of it."""

from tests.support.model_server import assertion, case, input_field, proposes, question, relation, says
from tests.support.oracles import oracle_of

AGE = "A person is invited from age 52 up to and including age 77."
UNWELL = "A person who is too unwell for treatment is never invited."
SOURCE = f"# Lung check\n\n## 1. Age\n\n{AGE}\n\n## 2. Fitness\n\n{UNWELL}\n"
CONTRACT = """\
sources: {rule: rule.md}
inputs:
  age: {type: integer, min: 0, max: 120}
  unwell: {type: boolean, may_be_unknown: true}
outputs:
  invited: {type: boolean}
"""
FIELDS = {
    "inputs": [
        input_field("age", "integer", AGE, unit="years", min=0, max=120),
        input_field("unwell", "boolean", UNWELL, may_be_unknown=True),
    ],
    "outputs": [input_field("invited", "boolean", AGE)],
}
IN_RANGE = assertion(AGE, "52 <= age <= 77 and not unwell", "invited")
NEVER_UNWELL = assertion(UNWELL, "unwell", "not invited")
ILLNESS_NEVER_HELPS = relation(UNWELL, {"unwell": "true"}, "before.invited or not after.invited")
NOT_ASSESSED = question(UNWELL, "Is a person invited whose fitness nobody has assessed?", "unwell is unknown")


def aged(age, invited, unwell=False, **more):
    return case(AGE, {"age": age, "unwell": unwell}, {"invited": invited}, **more)


def everything():
    return proposes(
        cases=[aged(60, True), aged(52, True)],
        assertions=[IN_RANGE, NEVER_UNWELL],
        relations=[ILLNESS_NEVER_HELPS],
        questions=[NOT_ASSESSED],
    )


def code(condition):
    return says(f"Here it is.\n```python\ndef decide(age, unwell):\n    return {{'invited': {condition}}}\n```\n")


def lung_check(*records, source=SOURCE):
    """Each record is a line of YAML."""
    return oracle_of(f"{CONTRACT}records: [{', '.join(records)}]\n", rule_md=source)
