"""What a class in the code declares, and what a call of it passes."""

from rules.audit.mistakes.code.syntax import Node

_CONSTRUCTORS = ("__init__", "constructor")


def declared(whole: Node, name: str) -> list[Node]:
    """The methods and values that its body gives this name."""
    assigned = [each.parts[1] for each in whole.parts if each.kind == "assign" and each.parts[0].text == name]
    pairs = (pair for body in whole.parts if body.kind == "other" for pair in body.parts if pair.kind == "pair")
    return assigned + [pair.parts[0] for pair in pairs if pair.text == name and pair.parts]


def constructors(whole: Node) -> list[Node]:
    return [function for name in _CONSTRUCTORS for function in declared(whole, name)]


def bases(whole: Node) -> list[Node]:
    return [part for part in whole.parts if part.kind in ("name", "member")]


def is_enum(whole: Node) -> bool:
    return whole.kind == "class" and any(base.text.endswith("Enum") for base in bases(whole))


def is_enumerated(value: Node) -> bool:
    """Whether it is what an enum's body gives one of its members."""
    return bool(value.parent and value.parent.parent and is_enum(value.parent.parent))


def fields(whole: Node) -> list[str]:
    """In the order that a call passes them, for a class with no constructor: a dataclass or a named tuple."""
    if constructors(whole) or is_enum(whole):
        return []
    lines = (each.parts for each in whole.parts if each.kind in ("assign", "inert") and each.parts)
    return [parts[0].text for parts in lines if parts[0].kind == "target" and parts[-1].kind != "function"]


def around(node: Node) -> Node | None:
    return next((each for each in node.ancestors() if each.kind == "class"), None)


def is_getter(function: Node) -> bool:
    """Whether it is a method that could be read as a property."""
    if function.kind != "function" or not around(function):
        return False
    return [each.text for each in function.parts[0].parts] in ([], ["self"])
