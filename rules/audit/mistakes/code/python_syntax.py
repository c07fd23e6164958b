"""Python source as the common tree."""

import ast
import warnings
from fractions import Fraction
from itertools import accumulate
from math import isfinite

from rules.audit.mistakes.code.syntax import Node
from rules.contract.numbers import simplest

_SIGNS = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Is: "==",
    ast.IsNot: "!=",
    ast.In: "in",
    ast.NotIn: "not in",
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
}


def parse(text: bytes) -> Node:
    """Raises SyntaxError, or RecursionError where it is nested too deeply."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Its faults of style are not ours to print.
        tree = ast.parse(text.decode())
    return Node("module", parts=_Reader(text).all(tree.body), end=len(text))


def _alternatives(pattern: ast.pattern) -> list[ast.pattern]:
    """Those that can be left out one at a time. A pattern that takes anything has none."""
    if isinstance(pattern, ast.MatchOr) and not any(getattr(each, "name", None) for each in ast.walk(pattern)):
        return pattern.patterns
    return [] if isinstance(pattern, ast.MatchAs) and not pattern.pattern else [pattern]


class _Reader:
    def __init__(self, text: bytes) -> None:
        self.starts = [0, 0, *accumulate(len(line) + 1 for line in text.split(b"\n"))]

    def all(self, trees: list) -> list[Node]:
        return [self.node(tree) for tree in trees if tree is not None]

    def block(self, trees: list) -> Node:
        return Node("block", parts=self.all(trees))

    def node(self, tree: ast.AST) -> Node:
        node = self._statement(tree) or self._expression(tree)
        if isinstance(tree, ast.expr | ast.stmt | ast.pattern):
            node.start = self.starts[tree.lineno] + tree.col_offset
            node.end = self.starts[tree.end_lineno or 0] + (tree.end_col_offset or 0)
        return node

    def _function(self, name: str, arguments: ast.arguments, body: list[Node]) -> Node:
        positional = [*arguments.posonlyargs, *arguments.args]
        defaults = [None] * (len(positional) - len(arguments.defaults)) + [*arguments.defaults, *arguments.kw_defaults]
        named = zip(positional + arguments.kwonlyargs, defaults, strict=True)
        targets = [Node("target", each.arg, self.all([default])) for each, default in named]
        targets += [Node("target", rest.arg, value="rest") for rest in (arguments.vararg, arguments.kwarg) if rest]
        return Node("function", name, [Node("parameters", parts=targets), *body])

    def _statement(self, tree: ast.AST) -> Node | None:
        match tree:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                function = self._function(tree.name, tree.args, self.all(tree.body))
                return Node("assign", parts=[Node("target", tree.name), function])
            case ast.ClassDef():
                whole = Node("class", tree.name, self.all(tree.bases + tree.body))
                return Node("assign", parts=[Node("target", tree.name), whole])
            case ast.Assign(targets=[target, *_], value=value) | ast.NamedExpr(target=target, value=value):
                return Node("assign", parts=self.all([target, value]))
            case ast.AnnAssign():
                return Node("assign" if tree.value else "inert", parts=self.all([tree.target, tree.value]))
            case ast.AugAssign():
                return Node("assign", _SIGNS.get(type(tree.op), "?"), self.all([tree.target, tree.value]))
            case ast.If():
                branches = [self.block(branch) for branch in (tree.body, tree.orelse) if branch]
                return Node("if", "statement", [self.node(tree.test), *branches])
            case ast.For():
                return Node("loop", parts=self.all([tree.target, tree.iter, *tree.body, *tree.orelse]))
            case ast.comprehension():
                filters = [Node("if", "filter", [self.node(test)]) for test in tree.ifs]
                return Node("loop", parts=self.all([tree.target, tree.iter]) + filters)
            case ast.Match():
                return Node("switch", parts=self.all([tree.subject, *tree.cases]))
            case ast.match_case():
                guard = [Node("if", "guard", [self.node(tree.guard)])] if tree.guard else []
                labels = Node("inert", parts=self.all(_alternatives(tree.pattern)))
                named = [] if labels.parts else self.all([tree.pattern])
                return Node("case", parts=[labels, *named, *guard, *self.all(tree.body)])
            case ast.Return():
                return Node("return", parts=self.all([tree.value]))
            case ast.Import():
                names = [(each.name, each.asname or each.name) for each in tree.names]
                return Node("block", parts=[Node("import", name, [Node("target", own)]) for name, own in names])
            case ast.ImportFrom():
                source = "." * tree.level + (tree.module or "")
                taken = [([Node("target", each.asname or each.name)], each.name) for each in tree.names]
                return Node("block", parts=[Node("import", source, target, name) for target, name in taken])
            case ast.Raise() | ast.Assert() | ast.JoinedStr() | ast.Expr(value=ast.Constant()):
                return Node("inert", "exit" * isinstance(tree, ast.Raise), self.all(list(ast.iter_child_nodes(tree))))
            case ast.Continue() | ast.Break():
                return Node("inert", "exit")
        return None

    def _expression(self, tree: ast.AST) -> Node:
        match tree:
            case ast.Constant(value=float() as number) if isfinite(number):
                return Node("literal", value=simplest(Fraction(repr(number))))
            case ast.Constant(value=int() | str() | None):
                return Node("literal", value=tree.value)
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float())):
                inner = self._expression(tree.operand)
                return Node("literal", value=-inner.value) if inner.kind == "literal" else inner
            case ast.MatchValue():
                return self._expression(tree.value)
            case ast.MatchSingleton():
                return Node("literal", value=tree.value)
            case ast.MatchSequence():
                return Node("list", parts=self.all(tree.patterns))
            case ast.MatchAs(pattern=None):
                return Node("target", tree.name or "_")
            case ast.Name():
                return Node("name" if isinstance(tree.ctx, ast.Load) else "target", tree.id)
            case ast.Attribute(ctx=ast.Load()):
                return Node("member", tree.attr, [self.node(tree.value)])
            case ast.Attribute():
                return Node("stored", tree.attr, [self.node(tree.value)])
            case ast.Subscript(slice=ast.Constant(value=str() as key)):
                return Node("member" if isinstance(tree.ctx, ast.Load) else "stored", key, [self.node(tree.value)])
            case ast.Subscript():
                kind = "index" if isinstance(tree.ctx, ast.Load) else "stored"
                return Node(kind, parts=self.all([tree.value, tree.slice]))
            case ast.Call():
                named = [Node("pair", each.arg or "", [self.node(each.value)]) for each in tree.keywords]
                return Node("call", parts=self.all([tree.func, *tree.args]) + named)
            case ast.Compare():
                signs = [_SIGNS[type(sign)] for sign in tree.ops]
                return Node("compare", parts=self.all([tree.left, *tree.comparators]), value=signs)
            case ast.BoolOp():
                return Node("logic", "and" if isinstance(tree.op, ast.And) else "or", self.all(tree.values))
            case ast.UnaryOp(op=ast.Not()):
                return Node("not", parts=[self.node(tree.operand)])
            case ast.BinOp() if type(tree.op) in _SIGNS:
                return Node("sum", _SIGNS[type(tree.op)], self.all([tree.left, tree.right]))
            case ast.IfExp():
                return Node("if", "expression", self.all([tree.test, tree.body, tree.orelse]))
            case ast.List() | ast.Tuple() | ast.Set():
                is_stored = isinstance(getattr(tree, "ctx", None), ast.Store)
                return Node("unpack" if is_stored else "list", parts=self.all(tree.elts))
            case ast.Dict():
                keys = [str(key.value) if isinstance(key, ast.Constant) else "" for key in tree.keys]
                pairs = zip(keys, self.all(tree.values), strict=True)
                return Node("table", parts=[Node("pair", key, [value]) for key, value in pairs])
            case ast.Lambda():
                return self._function("", tree.args, [Node("return", parts=[self.node(tree.body)])])
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
                return Node("each", parts=self.all([tree.elt, *tree.generators]))
        inner_trees = [part for part in ast.iter_child_nodes(tree) if not isinstance(part, ast.expr_context)]
        return Node("slice" if isinstance(tree, ast.Slice) else "other", parts=self.all(inner_trees))
