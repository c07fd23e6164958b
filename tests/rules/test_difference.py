"""Each change is sorted by what it does to the gate."""

import random
from dataclasses import replace
from itertools import product

import pytest

from rules.difference.changes import Effect
from rules.difference.difference import difference
from rules.difference.regions import follows
from rules.language.bind import bind
from rules.language.evaluate import evaluator
from rules.language.parse import parse
from rules.oracle.standing import Approval, Policy, Sample, Standing
from tests.support.oracles import oracle_of, scope_of

WEAKER, UNCLEAR, STRONGER, NEUTRAL = Effect
BASE = """
sources: {rules: {file: rules.md, from: 2020-01-01}}
inputs:
  age: {type: integer, min: 0, max: 120, label: Age}
  income: {type: number, min: 0, meaning: Monthly.}
  region: {type: choice, choices: [north, south]}
  pets: {type: list, of: {type: group, fields: {legs: {type: integer, max: 8}}}}
  day: {type: date}
as_of: day
accepts: age >= 16
outputs:
  amount: {type: number, tolerance: 0.01, places: 2}
  band: {type: choice, choices: [low, mid, high]}
records:
  - {id: rich, kind: definition, name: rich, means: income > 5000}
  - id: one
    kind: case
    given: {age: 30, income: 10, region: north, pets: [], day: 2021-01-01}
    expect: {amount: {between: [4, 6]}, band: {one_of: [low, mid]}}
    because: It is so.
    cites: [{source: rules, quote: The old get more.}]
  - {id: old, kind: assertion, when: age >= 65 and income < 900, then: amount >= 10 and band == "high"}
  - {id: ageing, kind: relation, change: {age: age + 1}, then: after.amount >= before.amount}
  - {id: free, kind: unspecified, covers: income > 9000}
  - {id: ask, kind: question, asks: And the south?, covers: region == "south"}
"""


def oracle(text=BASE, source="The old get more."):
    return oracle_of(text, rules_md=source)


OLD = oracle()


def changes(new, was=None, now=None):
    return [(change.effect, str(change)) for change in difference(OLD, new, was, now).changes]


@pytest.mark.parametrize(
    ("was", "now", "effect", "words", "undone"),
    [
        ("between: [4, 6]", "between: [3, 6]", WEAKER, "case one: the expected Amount was loosened", STRONGER),
        ("between: [4, 6]", "between: [5, 7]", WEAKER, "the expected Amount was changed", WEAKER),
        ("between: [4, 6]", "about: 5, within: 1", NEUTRAL, "reworded", NEUTRAL),
        ("{between: [4, 6]}", "5", STRONGER, "tightened", WEAKER),
        ("{between: [4, 6]}", "{not: 9}", WEAKER, "was changed", WEAKER),
        ("{one_of: [low, mid]}", "low", STRONGER, "tightened", WEAKER),
        (", band: {one_of: [low, mid]}", "", WEAKER, "no longer expects anything of Band", STRONGER),
        ("{amount: {between: [4, 6]}, band: {one_of: [low, mid]}}", "refused", WEAKER, "now be refused", WEAKER),
        ("age: 30", "age: 31", WEAKER, "its inputs changed", WEAKER),
        ("It is so.", "So it is.", NEUTRAL, "its reason changed", NEUTRAL),
        ("because:", "basis: local\n    because:", UNCLEAR, "a local decision", NEUTRAL),
        ("age >= 65", "age >= 66", WEAKER, "assertion old: its region was narrowed", STRONGER),
        ("age >= 16", "15 < age", NEUTRAL, "what it accepts was reworded", NEUTRAL),
        ("income < 900", "income < 900 and not rich", UNCLEAR, "its region was changed", STRONGER),
        ("age >= 65 and income < 900", "age >= 60 and income < 800", WEAKER, "its region was moved", WEAKER),
        ("amount >= 10", "amount >= 9", WEAKER, "it requires less", STRONGER),
        (' and band == "high"', "", WEAKER, "it requires less", STRONGER),
        ("after.amount >= before", "after.amount <= before", WEAKER, "what it requires was changed", WEAKER),
        ("age + 1", "age + 2", UNCLEAR, "its pairs changed", UNCLEAR),
        ("income > 9000", "income > 8000", WEAKER, "unspecified free: its region was widened", STRONGER),
        ('region == "south"', 'region != "north"', NEUTRAL, "reworded", NEUTRAL),
        ("income > 5000", "income > 5001", UNCLEAR, "definition rich: its meaning changed", UNCLEAR),
        ("records:", "records:\n  - {id: b, kind: unspecified, covers: age > 99}", WEAKER, "added", STRONGER),
        ("records:", "records:\n  - {id: b, kind: question, asks: Why so}", WEAKER, "added", UNCLEAR),
        ("records:", "records:\n  - {id: b, kind: assertion, then: amount > 0}", STRONGER, "added", WEAKER),
        ("tolerance: 0.01", "tolerance: 0.1", WEAKER, "output amount: its tolerance was widened", STRONGER),
        ("tolerance: 0.01", "relative_tolerance: 0.0001", WEAKER, "widened", WEAKER),
        ("places: 2", "places: 0", WEAKER, "rounded more", UNCLEAR),
        ("places: 2", "places: 2, optional: true", WEAKER, "may now be left out", STRONGER),
        ("[low, mid, high]", "[low, mid, high, top]", WEAKER, "choices was widened", STRONGER),
        ("[north, south]", "[north, south, west]", STRONGER, "choices was widened", WEAKER),
        ("max: 120", "max: 100", WEAKER, "input age: its range was narrowed", STRONGER),
        ("max: 8", "max: 4", WEAKER, "in each item, in legs, its range was narrowed", STRONGER),
        ("Monthly.", "Yearly.", UNCLEAR, "its meaning was changed", UNCLEAR),
        ("label: Age", "label: Years", NEUTRAL, "its label was changed", NEUTRAL),
        ("age >= 16", "age >= 18", WEAKER, "the contract: what it accepts was narrowed", STRONGER),
        ("from: 2020-01-01", "from: 2020-06-01", WEAKER, "source rules: its period in force was narrowed", UNCLEAR),
    ],
)
def test_a_change_and_its_undoing(was, now, effect, words, undone):
    new = oracle(BASE.replace(was, now, 1))
    [(found, said)] = changes(new)
    assert (found, words in said) == (effect, True), said
    [back] = difference(new, OLD, None, None).changes
    assert back.effect == undone
    assert any(back.sides()) or "local" in now


def test_a_new_text_of_a_source_may_weaken():
    assert changes(oracle(source="The old get more. Or not.")) == [(UNCLEAR, "source rules: its text was changed")]


def test_how_records_were_reviewed_can_weaken_a_release_with_the_same_hash():
    one, two = Approval("a", "", blind=True), Approval("b", "")
    was = Standing(Policy(approvals=2), approvals={"one": (one,), "old": (one, two), "ageing": (one,)})
    sampled = replace(two, sample=Sample(30, 100, 8))
    now = Standing(Policy(approvals=3, blind=False), approvals={"one": (sampled,), "old": (one,), "ageing": (one,)})
    assert changes(OLD, was, now) == [
        (WEAKER, "the policy: loosened"),
        (WEAKER, "case one: it is approved by sample, and nobody reviewed it singly"),
        (UNCLEAR, "assertion old: it has fewer approvals"),
    ]
    assert changes(OLD, was, was) == []


def test_a_long_table_shows_only_the_rows_that_differ():
    def with_rows(last):
        rows = ", ".join(f"k{number}: 1" for number in range(500))
        return oracle(BASE + f"  - {{id: t, kind: definition, name: t, table: {{{rows}, last: {last}}}}}\n")

    [change] = difference(with_rows(1), with_rows(2), None, None).changes
    assert [dict(side)["Rows"] for side in change.sides()] == [[f"last: {n}", "(500 others unchanged)"] for n in (1, 2)]


def test_what_follows_by_form_holds_on_every_input():
    scope = scope_of("{a: {type: integer, may_be_unknown: true}, b: {type: integer}}")
    chance, rank = random.Random(1), {False: 0, None: 1, True: 2}

    def condition(depth):
        if depth == 0 or chance.random() < 0.3:
            sides = chance.sample([chance.choice("ab"), str(chance.randrange(3))], 2)
            return f" {chance.choice(['<', '<=', '>', '>=', '==', '!='])} ".join(sides)
        return f"({condition(depth - 1)} {chance.choice(['and', 'or'])} {condition(depth - 1)})"

    trees = [parse(condition(2)) for _ in range(80)]
    inputs = [{"a": a, "b": b} for a, b in product([None, *range(-1, 4)], range(-1, 4))]
    truths = [[rank[evaluator(bind(tree, scope))(given)] for given in inputs] for tree in trees]
    shown = [(one, other) for one, other in product(range(80), repeat=2) if follows(trees[one], trees[other])]
    assert len(shown) > 300
    assert [pair for pair in shown if any(map(int.__gt__, *(truths[at] for at in pair)))] == []
