"""A compiled model's trees: the host, the evaluator and the solver agree on them."""

from itertools import product

import pytest

from rules.candidates import dmn_host
from rules.contract.values import NONE
from rules.dmn.program import output_trees
from rules.language import tree as t
from rules.language.evaluate import evaluator
from rules.language.solver import solve
from tests.support.dmn import contract_of, decision, hosted, model, table

INPUTS = "age: {type: integer, may_be_unknown: true}, plan: {type: choice, choices: [a, b], may_be_none: true}"
RULES = """
    age        | plan     => fee             | band
    [10..30)   | -        => 5               | "low"
    > 20       | "a"      => 60 / (age - 25) | "high"
    null, < 12 | not("b") => 5               | "low"
"""
ONE_COLUMN = "\n".join(line.rpartition("|")[0] for line in RULES.splitlines())
FEE = "{type: number, may_be_unknown: true}"
ROW = f"{{type: group, may_be_unknown: true, fields: {{Fee: {FEE}, Band: {{type: text}}}}}}"
SHAPES = {
    **dict.fromkeys(["UNIQUE", "ANY", "FIRST", "PRIORITY"], (RULES, ROW)),
    **dict.fromkeys(["RULE ORDER", "OUTPUT ORDER"], (RULES, f"{{type: list, of: {ROW}}}")),
    "COLLECT": (ONE_COLUMN, f"{{type: list, of: {FEE}}}"),
    **dict.fromkeys(["COLLECT/SUM", "COLLECT/MIN", "COLLECT/MAX", "COLLECT/COUNT"], (ONE_COLUMN, FEE)),
}


def compiled(policy, change=("", "")):
    rules, output = SHAPES[policy]
    content = model(decision("Out", table(policy, rules.replace(*change), {"band": '"high", "low"'})))
    contract = contract_of(INPUTS, f"out: {output}")
    return content, contract, output_trees(content.encode(), contract)["out"]


def is_value(tree, value):
    """True or false, even where parts of the value are unknown."""
    if value is None or value is NONE:
        return t.IsState(tree, "unknown" if value is None else "none", negated=False)
    known = t.IsState(tree, "unknown", negated=True)
    if isinstance(value, dict):
        return t.all_of(known, *(is_value(t.Member(tree, name), inner) for name, inner in value.items()))
    if isinstance(value, tuple):
        loop = (t.Loop("each", tree, None),)
        holds = [t.Call("any", (t.Comprehension(is_value(t.Name("each"), item), loop),)) for item in value]
        return t.all_of(known, t.Compare("==", t.Call("len", (tree,)), t.Literal(len(value))), *holds)
    return t.all_of(known, t.Compare("==", tree, t.Literal(value)))


@pytest.mark.parametrize("policy", SHAPES)
def test_the_host_the_evaluator_and_the_solver_agree(tmp_path, policy):
    content, contract, tree = compiled(policy)
    ask = hosted(dmn_host, tmp_path / "rule.dmn", content, contract)
    assert t.names_in(tree) - {"#item"} == {"age", "plan"}
    for age, plan in [*product([None, 11, 25], ["a", NONE]), (21, "a"), (30, "b")]:
        value, answer = evaluator(tree)({"age": age, "plan": plan}), ask(age=age, plan=plan)
        assert value == (None if isinstance(answer, str) else answer["out"])
        pinned = [is_value(t.Name("age"), age), is_value(t.Name("plan"), plan)]
        assert solve(contract.inputs, [*pinned, t.Not(is_value(tree, value))]) is None
        assert solve(contract.inputs, [*pinned, is_value(tree, value)]) == {"age": age, "plan": plan}


@pytest.mark.parametrize("policy", ["FIRST", "OUTPUT ORDER", "COLLECT", "COLLECT/SUM"])
def test_the_solver_finds_the_one_age_at_which_two_tables_differ(policy):
    (_, contract, tree), (_, _, other) = compiled(policy), compiled(policy, ("30)", "30]"))
    found = solve(contract.inputs, [t.Compare("!=", tree, other)])
    assert found["age"] == 30 and evaluator(tree)(found) != evaluator(other)(found)
    assert solve(contract.inputs, [t.Compare("!=", tree, tree)]) is None


def test_the_solver_tells_lists_apart_by_their_order():
    (_, contract, tree), (_, _, other) = compiled("RULE ORDER"), compiled("OUTPUT ORDER")
    found = solve(contract.inputs, [t.Compare("!=", tree, other)])
    assert evaluator(tree)(found) == evaluator(other)(found)[::-1] != evaluator(other)(found)


def test_the_solver_reads_a_rule_that_adds_null_to_a_sum():
    _, contract, tree = compiled("COLLECT/SUM", ("60 / (age - 25)", "null"))
    assert solve(contract.inputs, [is_value(t.Name("age"), 22), is_value(tree, None)]) == {"age": 22, "plan": "a"}
    assert solve(contract.inputs, [is_value(t.Name("age"), 15), is_value(tree, None)]) is None


def test_a_chain_too_large_to_write_out_is_still_solved():
    chain = [decision(f"d{n + 1}", f"d{n} + d{n}", [f"d{n}"]) for n in range(60)]
    contract = contract_of(INPUTS, f"out: {FEE}")
    tree = output_trees(model(decision("d0", "age"), *chain).encode(), contract)["out"]
    assert sum(1 for _ in tree.walk()) < 500
    assert solve(contract.inputs, [t.Compare("==", tree, t.Literal(7 * 2**60))]) == {"age": 7}
