"""Tree to canonical text. Digests cover this text, so spacing and spare brackets never change a hash."""

import json
from datetime import date

from rules.contract.values import NONE, Values, show
from rules.language import tree as t

CONDITIONAL, OR, AND, NOT, COMPARE, SUM, PRODUCT, NEGATIVE, POWER, ATOM = range(10)
_OPERATORS = {"or": OR, "and": AND, "+": SUM, "-": SUM, "**": POWER}
_NODES = {
    t.Conditional: CONDITIONAL,
    t.Not: NOT,
    t.Compare: COMPARE,
    t.Chain: COMPARE,
    t.IsState: COMPARE,
    t.Negative: NEGATIVE,
}


def precedence(node: t.Node) -> int:
    if isinstance(node, t.Logic | t.Arithmetic):
        return _OPERATORS.get(node.operator, PRODUCT)
    return _NODES.get(type(node), ATOM)


def operand_levels(node: t.Arithmetic) -> tuple[int, int]:
    """The precedence below which the left and the right operand need brackets."""
    level = precedence(node)
    return (ATOM, NEGATIVE) if level == POWER else (level, level + 1)


def write(node: t.Node, least: int = CONDITIONAL) -> str:
    text = _write(node)
    return f"({text})" if precedence(node) < least else text


def _write(node: t.Node) -> str:
    match node:
        case t.Literal(value):
            return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else show(value)
        case t.Name(name):
            return name
        case t.Member(group, name):
            return f"{write(group, ATOM)}.{name}"
        case t.Lookup(table, key):
            return f"{table}[{write(key)}]"
        case t.Items(items):
            return f"[{', '.join(map(write, items))}]"
        case t.Not(operand):
            return f"not {write(operand, NOT)}"
        case t.Negative(operand):
            return f"-{write(operand, NEGATIVE)}"
        case t.Logic(operator, operands):
            return f" {operator} ".join(write(operand, precedence(node) + 1) for operand in operands)
        case t.Arithmetic(operator, left, right):
            left_level, right_level = operand_levels(node)
            return f"{write(left, left_level)} {operator} {write(right, right_level)}"
        case t.Compare(operator, left, right):
            return f"{write(left, SUM)} {operator} {write(right, SUM)}"
        case t.Chain(links):
            return write(links[0].left, SUM) + "".join(f" {link.operator} {write(link.right, SUM)}" for link in links)
        case t.IsState(operand, state, negated):
            return f"{write(operand, SUM)} is {'not ' if negated else ''}{state}"
        case t.Conditional(condition, then, otherwise):
            return f"{write(then, OR)} if {write(condition, OR)} else {write(otherwise)}"
        case t.Call(function, (t.Comprehension() as only,)):
            return f"{function}({write(only)[1:-1]})"
        case t.Call(function, arguments):
            return f"{function}({', '.join(map(write, arguments))})"
        case t.Loop(variable, over, condition):
            return f"for {variable} in {write(over, OR)}" + (f" if {write(condition, OR)}" if condition else "")
        case t.Comprehension(element, loops):
            return f"[{write(element)} {' '.join(map(write, loops))}]"
        case t.Group(names, members):
            return f"{{{_named(names, members)}}}"
        case t.Let(names, steps, body):
            return f"({write(body)} where {_named(names, steps)})"
    raise TypeError(node)


def _named(names: tuple[str, ...], nodes: tuple[t.Node, ...]) -> str:
    return ", ".join(f"{name}: {write(node)}" for name, node in zip(names, nodes, strict=True))


def region_of(given: Values) -> str:
    """A condition that holds for just this input, or nothing where it has a list or group."""
    parts: list[t.Node] = []
    for name, value in given.items():
        if isinstance(value, tuple | dict):
            return ""
        if value is None or value is NONE:
            parts.append(t.IsState(t.Name(name), show(value), negated=False))
        elif isinstance(value, bool):
            parts.append(t.Name(name) if value else t.Not(t.Name(name)))
        else:
            parts.append(t.Compare("==", t.Name(name), t.Literal(str(value) if isinstance(value, date) else value)))
    return write(t.all_of(*parts))
