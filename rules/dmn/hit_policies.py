"""A table's result, from the rules that match."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from rules.dmn.built_ins import aggregate
from rules.dmn.feel import Scope, unary_tests
from rules.dmn.operators import equal, is_true, truth
from rules.dmn.steps import Steps
from rules.dmn.tables import Rule, Table
from rules.dmn.terms import (
    FALSE,
    NULL,
    UNKNOWN,
    Term,
    balanced,
    derived,
    every,
    grouped,
    listed,
    merged,
    opposite,
    or_null,
    some,
    when,
)
from rules.errors import InputError, quoted, suggest
from rules.language import tree as t

POLICIES = ("UNIQUE", "FIRST", "PRIORITY", "ANY", "COLLECT", "RULE ORDER", "OUTPUT ORDER")
AGGREGATORS = ("SUM", "MIN", "MAX", "COUNT")
_LONGEST_CHAIN = 12


def result(steps: Steps, table: Table, policy: str, aggregator: str) -> Term:
    if policy not in POLICIES:
        raise InputError(f"there is no hit policy {quoted(policy)}{suggest(policy, POLICIES)}")
    if aggregator:
        return _aggregated(steps, table, policy, aggregator)
    rules = _by_priority(steps, table, policy) if policy in ("PRIORITY", "OUTPUT ORDER") else table.rules
    if policy in ("COLLECT", "RULE ORDER", "OUTPUT ORDER"):
        return _collected(table, rules, table.default)

    columns = [steps.shared(_first(table, rules, column)) for column in range(len(table.names))]
    matches = tuple(rule.matches for rule in rules)
    if policy == "UNIQUE" and len(rules) > 1:
        several = t.Compare(">", _count(rules), t.Literal(1))
        steps.fault("error", several, "the hit policy is UNIQUE, but several rules match", matches)
    if policy == "ANY":
        differing = [
            every(
                rule.matches,
                opposite(every(*(equal(steps, *pair) for pair in zip(rule.outputs, columns, strict=True)))),
            )
            for rule in rules[1:]
        ]
        steps.fault("error", some(*differing), "the hit policy is ANY, but the rules that match differ", matches)
    row = _row(table, columns)
    if len(columns) == 1 or table.default:
        return row
    return replace(row, tree=when(some(*matches), row.tree, UNKNOWN), type=or_null(row.type))


def _row(table: Table, outputs: Sequence[Term]) -> Term:
    return outputs[0] if len(outputs) == 1 else grouped(dict(zip(table.names, outputs, strict=True)))


def _first(table: Table, rules: Sequence[Rule], column: int) -> Term:
    def pick(among: Sequence[Rule], otherwise: t.Node) -> t.Node:
        if len(among) > _LONGEST_CHAIN:  # Halving keeps the tree shallow.
            early, late = among[: len(among) // 2], among[len(among) // 2 :]
            return when(some(*(rule.matches for rule in early)), pick(early, UNKNOWN), pick(late, otherwise))
        for rule in reversed(among):
            otherwise = when(rule.matches, rule.outputs[column].tree, otherwise)
        return otherwise

    default = table.default[column] if table.default else NULL
    return merged(pick(rules, default.tree), [default, *(rule.outputs[column] for rule in rules)])


def _count(rules: Sequence[Rule]) -> t.Node:
    return t.Call("sum", (t.Items(tuple(when(rule.matches, t.Literal(1), t.Literal(0)) for rule in rules)),))


def _collected(table: Table, rules: Sequence[Rule], default: Sequence[Term] | None) -> Term:
    rows, nothing = [_row(table, rule.outputs) for rule in rules], t.Items(())
    pieces = [when(rule.matches, t.Items((row.tree,)), nothing) for rule, row in zip(rules, rows, strict=True)]
    if default:
        rows.append(_row(table, default))
        pieces.append(when(some(*(rule.matches for rule in rules)), nothing, t.Items((rows[-1].tree,))))
    tree = balanced(pieces or [nothing], lambda left, right: t.Arithmetic("+", left, right))
    return Term(tree, listed(rows).type, growth=max((row.growth for row in rows), default=1))


def _aggregated(steps: Steps, table: Table, policy: str, aggregator: str) -> Term:
    if aggregator not in AGGREGATORS:
        raise InputError(f"there is no aggregator {quoted(aggregator)}{suggest(aggregator, AGGREGATORS)}")
    if policy != "COLLECT" or len(table.names) > 1:
        raise InputError(f"the aggregator {aggregator} needs the hit policy COLLECT and one output column")
    if aggregator == "COUNT":
        total = derived(_count(table.rules), "number")
    else:
        total = aggregate(aggregator.lower(), steps, [_collected(table, table.rules, None)])
    if not table.default:
        return total
    any_match = some(*(rule.matches for rule in table.rules))
    return merged(when(any_match, total.tree, table.default[0].tree), [total, table.default[0]])


def _by_priority(steps: Steps, table: Table, policy: str) -> list[Rule]:
    """A rule whose output is calculated stands once for each rank that it may take. Ties keep the rules' order."""
    if not any(table.orders):
        raise InputError(f"the hit policy {policy} needs an output column that lists its values in order")
    ranked = []
    for rule in table.rules:
        columns = [_ranks(steps, order, output) for order, output in zip(table.orders, rule.outputs, strict=True)]
        for choice in product(*columns):
            steps.spend(len(choice))
            matches = steps.named(every(rule.matches, *(condition for _, condition in choice)))
            ranked.append(([rank for rank, _ in choice], replace(rule, matches=matches)))
    return [rule for _, rule in sorted(ranked, key=lambda entry: entry[0])]


def _ranks(steps: Steps, order: str, output: Term) -> list[tuple[int, t.Node]]:
    """Each place that the output may have among the values, with when it has it. Null comes last."""
    ranks: list[tuple[int, t.Node]] = []
    unplaced: t.Node = t.TRUE
    for rank, test in enumerate([*unary_tests(steps, Scope(), order, output), truth(t.TRUE)]):
        fits = steps.named(is_true(steps, test))
        if (condition := every(unplaced, fits)) != FALSE:
            ranks.append((rank, condition))
        unplaced = steps.named(every(unplaced, opposite(fits)))
    return ranks
