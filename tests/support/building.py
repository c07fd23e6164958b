"""An oracle with every type of field, and seeded random expressions over it."""

import json
from random import Random

from tests.support.oracles import oracle_of

RULEBOOK = oracle_of("""
    inputs:
      claimed: {type: date, label: Date of claim}
      rent: {type: number, places: 2, unit: EUR, may_be_unknown: true}
      rooms: {type: integer}
      region: {type: choice, choices: [north, south, 'the "Isles"']}
      code: {type: text, may_be_none: true}
      resident: {type: boolean}
      insured: {type: boolean, label: Home is insured, may_be_none: true}
      scores: {type: list, of: {type: integer}}
      home: {type: group, fields: {state: {type: text}, built: {type: date}}}
      members:
        type: list
        of:
          type: group
          fields:
            born: {type: date, label: Date of birth}
            income: {type: number, places: 2, unit: EUR}
            disabled: {type: boolean, label: Is disabled}
    outputs:
      amount: {type: number, unit: EUR}
      eligible: {type: boolean}
      due: {type: date}
    records:
      - {id: a, kind: definition, name: rate, table: {north: 1, south: 2}}
      - {id: b, kind: definition, name: barred, set: [X1, X2]}
      - {id: c, kind: definition, name: large_home, means: rooms > 5}
      - {id: d, kind: definition, name: yearly_rent, means: rent * 12}
""").rulebook
_TEXTS = ["A1", "", " x ", 'a" or "b', "<b>", "two\nlines", "a\rb", "é\\", "unknown"]


class Expressions:
    """Most of what it writes can be said in rows, and some cannot."""

    def __init__(self, seed):
        self.random, self.items = Random(seed), []

    def one(self, depth, plain, nested=()):
        return self.random.choice([*plain, *(nested if depth > 0 else ())])()

    def pick(self, *options):
        return lambda: self.random.choice(options)

    def over(self, form, element, depth):
        if len(self.items) == 2:
            return element(0)
        self.items.append(name := "mp"[len(self.items)])
        only = f" if {self.condition(depth - 1)}" if self.random.random() < 0.4 else ""
        text = f"{form}({name if form == 'len' else element(depth - 1)} for {name} in members{only})"
        self.items.pop()
        return text

    def date(self, depth):
        names = ["claimed", "home.built", 'date("2024-02-29")', *(f"{item}.born" for item in self.items)]
        return self.one(depth, [self.pick(*names)] * 3, [lambda: f"add_months({self.date(0)}, {self.number(0)})"])

    def number(self, depth):
        names = ["rent", "rooms", "yearly_rent", "0", "1.125", "-3", "1000", *(f"{item}.income" for item in self.items)]

        def inner():
            return self.number(depth - 1)

        nested = [
            lambda: f"({inner()} {self.random.choice('+-*/+-*%')} {inner()})",
            lambda: f"{self.pick('min', 'max', 'round')()}({inner()}, {inner()})",
            lambda: f"years_between({self.date(depth - 1)}, {self.date(0)})",
            lambda: self.over(self.pick("sum", "len", "max")(), self.number, depth),
            lambda: f"({inner()} if {self.condition(depth - 1)} else {inner()})",
            self.pick("rate[region]", "len(members)", "sum(scores)", "floor(rent)", "abs(rent)"),
        ]
        return self.one(depth, [self.pick(*names)] * 4, nested)

    def condition(self, depth):
        sign, regions = self.pick("==", "!=", "<", "<=", ">", ">="), RULEBOOK.scope.inputs["region"].choices

        def text():
            return json.dumps(self.random.choice(_TEXTS))

        def inner():
            return self.condition(depth - 1)

        flags = ["resident", "insured", "large_home", *(f"{item}.disabled" for item in self.items)]
        plain = [
            lambda: self.pick("{}", "not {}", "{} == false")().format(self.random.choice(flags)),
            lambda: f"{self.pick('rent', 'rooms', self.number(depth))()} {sign()} {self.number(depth)}",
            lambda: f"{self.number(0)} <= rent <= {self.number(depth)}",
            lambda: f"claimed {sign()} {self.date(depth)}",
            lambda: f"region {self.pick('in', 'not in')()} {json.dumps(self.random.sample(regions, 2))}",
            lambda: self.pick("code == {}", "starts_with(home.state, {})", "{} in code")().format(text()),
            self.pick("rent is unknown", "code is not none", "code not in barred", "rooms in [1, 3]", "3 in scores"),
        ]
        nested = [
            lambda: f"({inner()} and {inner()})",
            lambda: f"({inner()} or {inner()} or {inner()})",
            lambda: f"(not ({inner()}))",
            lambda: self.over(self.pick("any", "all", "not any")(), self.condition, depth),
        ]
        return self.one(depth, plain, nested * 2)
