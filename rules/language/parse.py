"""Text to tree. Python's parser reads the syntax; nothing is ever passed to `eval`."""

import ast
import re
import warnings
from typing import Any

from rules import shapes
from rules.contract.numbers import TOO_MANY_DIGITS, read_number
from rules.contract.values import State
from rules.errors import InputError, quoted
from rules.language import tree as t

MAX_LENGTH = 5000
MAX_DEPTH = 60
MAX_NODES = 20_000
_TOO_DEEP = f"the expression is nested deeper than the limit of {MAX_DEPTH}"
_WORDS = {"true": True, "false": False, "unknown": State.UNKNOWN_ANSWER, "none": State.NONE}
_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**"}
_COMPARISONS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
}
_LONE_EQUALS = re.compile(r"(?<![=!<>])=(?!=)")


def parse(raw: Any) -> t.Node:
    text = shapes.prose(raw)
    if not text:
        raise InputError("the expression is empty")
    if len(text) > MAX_LENGTH:
        raise InputError(f"the expression is longer than the limit of {MAX_LENGTH:,} characters")
    source = f"({text}\n)"  # The brackets let an expression run over several lines.
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            body = ast.parse(source, mode="eval").body
    except SyntaxError as error:
        raise InputError(_explain(text, error)) from None
    except (RecursionError, MemoryError):
        raise InputError(_TOO_DEEP) from None
    return _Reader(source).read(body, 0)


def _explain(text: str, error: SyntaxError) -> str:
    if "too many nested" in error.msg:
        return _TOO_DEEP
    if "integer string conversion" in error.msg:
        return f"cannot read {quoted(text)}: a number is {TOO_MANY_DIGITS}"
    if _LONE_EQUALS.search(text):
        return f"cannot read {quoted(text)}: write == to compare"
    if re.search("[“”‘’]", error.msg):
        return f'cannot read {quoted(text)}: put text in straight quotes, as in "yes"'
    lines = text.split("\n")
    if (error.lineno or 1) > len(lines):
        return f"cannot read {quoted(text)}: it ends too soon, or its brackets do not match"
    column = max((error.offset or 1) - (error.lineno == 1), 1)
    line = f"line {error.lineno}, " if len(lines) > 1 else ""
    return f"cannot read {quoted(text)} at {line}character {column}: {error.msg.partition('. ')[0]}"


class _Reader:
    def __init__(self, source: str) -> None:
        self.source, self.lines, self.nodes = source, source.encode().splitlines(), 0

    def count(self, nodes: int) -> None:
        self.nodes += nodes
        if self.nodes > MAX_NODES:
            raise InputError(f"with a < b < c written out, the expression is past the limit of {MAX_NODES:,} parts")

    def read(self, node: ast.expr, depth: int) -> t.Node:
        if depth > MAX_DEPTH:
            raise InputError(_TOO_DEEP)
        self.count(1)

        def read(child: ast.expr) -> t.Node:
            return self.read(child, depth + 1)

        match node:
            case ast.Constant(value=bool() as value):
                return t.Literal(value)
            case ast.Constant(value=str() as value):
                return t.Literal(shapes.storable(value))
            case ast.Constant(value=int() | float()):
                return t.Literal(read_number(self.written(node).replace("_", "")))
            case ast.Constant(value=None) | ast.Name(id="null"):
                raise InputError("write unknown (nobody knows) or none (it does not apply), whichever is meant")
            case ast.Name(id=name):
                return t.Literal(_WORDS[name]) if name in _WORDS else t.Name(name)
            case ast.Attribute(value=group, attr=name):
                return t.Member(read(group), name)
            case ast.Subscript(value=ast.Name(id=table), slice=key):
                return t.Lookup(table, read(key))
            case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
                return t.Items(tuple(map(read, items)))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return t.Not(read(operand))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return t.Negative(read(operand))
            case ast.BoolOp(op=operator, values=operands):
                return t.Logic("and" if isinstance(operator, ast.And) else "or", tuple(map(read, operands)))
            case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _ARITHMETIC:
                return t.Arithmetic(_ARITHMETIC[type(sign)], read(left), read(right))
            case ast.Compare(left=left, ops=operators, comparators=rest):
                first, before = read(left), self.nodes
                middles = list(map(read, rest[:-1]))
                self.count(self.nodes - before)  # Each stands in two links, so chains within chains double.
                return _comparison(operators, [first, *middles, read(rest[-1])])
            case ast.IfExp(test=condition, body=then, orelse=otherwise):
                return t.Conditional(read(condition), read(then), read(otherwise))
            case ast.Call(func=ast.Name(id=function), args=arguments, keywords=[]):
                return t.Call(function, tuple(map(read, arguments)))
            case ast.GeneratorExp(elt=element, generators=loops) | ast.ListComp(elt=element, generators=loops):
                return t.Comprehension(read(element), tuple(self.loop(loop, depth + 1) for loop in loops))
        raise InputError(f"{quoted(self.written(node))} is not part of the expression language")

    def loop(self, loop: ast.comprehension, depth: int) -> t.Loop:
        if not isinstance(loop.target, ast.Name) or loop.is_async:
            raise InputError(f"expected one name after “for”, but found {quoted(self.written(loop.target))}")
        conditions = [self.read(condition, depth) for condition in loop.ifs]
        return t.Loop(loop.target.id, self.read(loop.iter, depth), t.all_of(*conditions) if conditions else None)

    def written(self, node: ast.expr) -> str:
        if node.lineno == node.end_lineno:  # The library's way splits the whole source anew for each number.
            return self.lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode()
        return ast.get_source_segment(self.source, node) or ""


def _comparison(operators: list[ast.cmpop], operands: list[t.Node]) -> t.Node:
    if any(isinstance(operator, ast.Is | ast.IsNot) for operator in operators):
        last = operands[-1]
        if len(operators) > 1 or not isinstance(last, t.Literal) or not isinstance(last.value, State):
            raise InputError("“is” must be followed by unknown or none; write == to compare")
        state = "none" if last.value is State.NONE else "unknown"
        return t.IsState(operands[0], state, negated=isinstance(operators[0], ast.IsNot))
    links = tuple(
        t.Compare(_COMPARISONS[type(sign)], operands[at], operands[at + 1]) for at, sign in enumerate(operators)
    )
    return links[0] if len(links) == 1 else t.Chain(links)
