"""Fields of each type for expressions to name, and a value for each."""

from rules.contract.values import NONE
from tests.support.oracles import scope_of

SCOPE = scope_of("""
    n: {type: integer, label: Count, unit: days}
    u: {type: boolean, may_be_unknown: true}
    m: {type: integer, may_be_unknown: true}
    quit: {type: date, may_be_none: true}
    word: {type: text}
    colour: {type: choice, choices: [red, blue]}
    people: {type: list, of: {type: group, fields: {age: {type: integer, may_be_unknown: true}}}}
""")
VALUES = {
    "n": 7,
    "u": None,
    "m": None,
    "quit": NONE,
    "word": "Abc",
    "colour": "red",
    "people": ({"age": 3}, {"age": None}),
}
