"""JavaScript source as the common tree."""

from contextlib import suppress
from fractions import Fraction

import tree_sitter
import tree_sitter_javascript

from rules.audit.mistakes.code.syntax import Node
from rules.contract.numbers import simplest

_Tree = tree_sitter.Node
_COMPARISONS = {"<": "<", "<=": "<=", ">": ">", ">=": ">=", "==": "==", "===": "==", "!=": "!=", "!==": "!="}
_LOGIC = {"&&": "and", "||": "or", "??": "??"}
_WORDS = {"true": True, "false": False, "null": None, "undefined": None}
_FUNCTIONS = ("function_expression", "arrow_function", "generator_function")
_EXITS = ("throw_statement", "continue_statement", "break_statement")
_LONGEST_NUMBER = 40


def parse(text: bytes) -> Node:
    """Raises SyntaxError, or RecursionError where it is nested too deeply."""
    root = tree_sitter.Parser(tree_sitter.Language(tree_sitter_javascript.language())).parse(text).root_node
    if root.has_error:
        while inner := next((child for child in root.children if child.has_error), None):
            root = inner
        raise SyntaxError("invalid syntax", ("", text.count(b"\n", 0, root.start_byte) + 1, 0, ""))
    return Node("module", parts=_all(_children(root)), end=len(text))


def _children(tree: _Tree) -> list[_Tree]:
    return [child for child in tree.named_children if child.type != "comment"]


def _fields(tree: _Tree, *names: str) -> list[_Tree]:
    return [child for name in names if (child := tree.child_by_field_name(name))]


def _text(tree: _Tree, name: str = "") -> str:
    found = tree.child_by_field_name(name) if name else tree
    return (found.text or b"").decode() if found else ""


def _key(tree: _Tree, name: str) -> str:
    return _text(tree, name).strip("\"'")


def _all(trees: list[_Tree]) -> list[Node]:
    return [_node(tree) for tree in trees]


def _node(tree: _Tree) -> Node:
    if tree.type in ("parenthesized_expression", "else_clause") and len(inner := _children(tree)) == 1:
        return _node(inner[0])
    node = _statement(tree) or _literal(tree) or _operation(tree) or _expression(tree)
    node.start, node.end = tree.start_byte, tree.end_byte
    return node


def _target(tree: _Tree) -> Node:
    match tree.type:
        case "identifier" | "shorthand_property_identifier_pattern":
            return Node("target", _text(tree))
        case "assignment_pattern" | "object_assignment_pattern":
            target, default = _fields(tree, "left", "right")
            node = _target(target)
            node.parts += [_node(default)] if node.kind == "target" else []
            return node
        case "array_pattern":
            return Node("unpack", parts=[_target(child) for child in _children(tree)])
        case "object_pattern":
            targets = [(child, _target((_fields(child, "value") or [child])[0])) for child in _children(tree)]
            return Node("pick", parts=[Node("pair", _key(child, "key") or own.text, [own]) for child, own in targets])
        case "member_expression":
            return Node("stored", _text(tree, "property"), _all(_fields(tree, "object")))
    return Node("stored", parts=_all(_children(tree)))


def _function(tree: _Tree) -> Node:
    listed = [child for parameters in _fields(tree, "parameters") for child in _children(parameters)]
    parameters = Node("parameters", parts=[_target(each) for each in listed or _fields(tree, "parameter")])
    [body] = _all(_fields(tree, "body"))
    body = body if body.kind == "block" else Node("return", parts=[body])
    return Node("function", _text(tree, "name"), [parameters, body])


def _imports(tree: _Tree) -> Node:
    source, found = _key(tree, "source"), []
    for clause in (part for child in _children(tree) for part in _children(child) if child.type == "import_clause"):
        for each in _children(clause) if clause.type == "named_imports" else [clause]:
            own = _text(each, "alias") or _text(each, "name") or _text(each).split()[-1]
            found.append(Node("import", source, [Node("target", own)], _text(each, "name") or None))
    return Node("block", parts=found)


def _exports(tree: _Tree) -> Node:
    source, parts = _key(tree, "source"), _all(_fields(tree, "declaration"))
    parts += [Node("assign", parts=[Node("stored", "exports"), value]) for value in _all(_fields(tree, "value"))]
    for each in (part for child in _children(tree) if child.type == "export_clause" for part in _children(child)):
        name, alias = _text(each, "name"), _text(each, "alias")
        if source:
            parts.append(Node("import", source, [Node("target", alias or name)], name))
        elif alias:
            parts.append(Node("assign", parts=[Node("stored", alias), Node("name", name)]))
    return Node("block", parts=parts or [Node("import", source, [Node("target", "*")], "*")] * bool(source))


def _statement(tree: _Tree) -> Node | None:
    match tree.type:
        case "function_declaration" | "generator_function_declaration":
            return Node("assign", parts=[Node("target", _text(tree, "name")), _function(tree)])
        case "class_declaration":
            whole = Node("class", _text(tree, "name"), _all(_fields(tree, "body")))
            return Node("assign", parts=[Node("target", whole.text), whole])
        case "variable_declarator" | "assignment_expression" | "augmented_assignment_expression":
            target, *value = _fields(tree, "name", "value", "left", "right")
            parts = [_target(target), *_all(value)]
            return Node("assign" if value else "inert", _text(tree, "operator").removesuffix("="), parts)
        case "update_expression":
            return Node("assign", "+", [_target(_fields(tree, "argument")[0]), Node("inert")])
        case "if_statement" | "ternary_expression":
            use = "statement" if tree.type == "if_statement" else "expression"
            return Node("if", use, _all(_fields(tree, "condition", "consequence", "alternative")))
        case "for_in_statement":
            return Node("loop", parts=[_target(_fields(tree, "left")[0]), *_all(_fields(tree, "right", "body"))])
        case "switch_statement":
            subject, body = _fields(tree, "value", "body")
            return Node("switch", parts=_all([subject, *_children(body)]))
        case "switch_case" | "switch_default":
            parts, count = _all(_children(tree)), int(tree.type == "switch_case")
            is_a_test = any(label.kind in ("compare", "logic", "not", "call") for label in parts[:count])
            return Node("case", parts=[Node("block" if is_a_test else "inert", parts=parts[:count]), *parts[count:]])
        case "statement_block" | "return_statement":
            return Node("block" if tree.type == "statement_block" else "return", parts=_all(_children(tree)))
        case "import_statement":
            return _imports(tree)
        case "export_statement":
            return _exports(tree)
    if tree.type in (*_EXITS, "template_string", "shorthand_property_identifier"):
        parts = _all(_children(tree)) if tree.type[:5] != "short" else [Node("name", _text(tree))]
        return Node("inert", "exit" * (tree.type in _EXITS), parts)
    return None


def _literal(tree: _Tree) -> Node | None:
    if tree.type in _WORDS:
        return Node("literal", value=_WORDS[tree.type])
    if tree.type == "string":
        return Node("literal", value=_text(tree)[1:-1])
    is_negative = _text(tree, "operator") == "-" and [child.type for child in _children(tree)] == ["number"]
    if tree.type == "number" or is_negative:
        written = _text(tree).replace("_", "").removesuffix("n").lower()
        with suppress(ValueError):
            if len(written) <= _LONGEST_NUMBER and len(written.partition("e")[2]) < 4:
                return Node("literal", value=simplest(Fraction(written)))
    return None


def _operation(tree: _Tree) -> Node | None:
    sign = _text(tree, "operator")
    if tree.type == "unary_expression" and sign == "!":
        return Node("not", parts=_all(_children(tree)))
    if tree.type != "binary_expression":
        return None
    left, right = _fields(tree, "left", "right")
    parts = _all([left, right])
    if sign in _COMPARISONS:
        return Node("compare", parts=parts, value=[_COMPARISONS[sign]])
    if sign in _LOGIC:
        is_run = left.type == "binary_expression" and _text(left, "operator") == sign
        return Node("logic", _LOGIC[sign], [*parts[0].parts, parts[1]] if is_run else parts)
    return Node("sum" if sign in ("+", "-", "*", "/", "%", "**") else "other", sign, parts)


def _expression(tree: _Tree) -> Node:
    match tree.type:
        case "identifier":
            return Node("name", _text(tree))
        case "member_expression":
            return Node("member", _text(tree, "property"), _all(_fields(tree, "object")))
        case "subscript_expression":
            owner, key = _all(_fields(tree, "object", "index"))
            is_named = key.kind == "literal" and isinstance(key.value, str)
            return Node("member", key.value, [owner]) if is_named else Node("index", parts=[owner, key])
        case "call_expression" | "new_expression":
            arguments = [child for listed in _fields(tree, "arguments") for child in _children(listed)]
            call = Node("call", parts=_all(_fields(tree, "function", "constructor") + arguments))
            if call.callee == "require" and [part.kind for part in call.parts] == ["name", "literal"]:
                return Node("import", str(call.parts[1].value))
            return call
        case "array":
            return Node("list", parts=_all(_children(tree)))
        case "object":
            parts = [(child, _node(child)) for child in _children(tree)]
            return Node("table", parts=[Node("pair", _text(c), [p]) if p.kind == "inert" else p for c, p in parts])
        case "pair" | "field_definition":
            return Node("pair", _key(tree, "key") or _key(tree, "property"), _all(_fields(tree, "value")))
        case "method_definition":
            return Node("pair", _key(tree, "name"), [_function(tree)])
    return _function(tree) if tree.type in _FUNCTIONS else Node("other", parts=_all(_children(tree)))
