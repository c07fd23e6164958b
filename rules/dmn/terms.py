"""A FEEL value as a tree with its type. FEEL's null is unknown, and `may_be_unknown` says where it can arise."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from rules.contract.fields import Field
from rules.dmn.item_types import ANY, DAYS, MAX_DEPTH, MAX_PARTS, MONTHS
from rules.errors import InputError
from rules.language import tree as t
from rules.language.typed import kind

T = TypeVar("T")
UNKNOWN, FALSE = t.Literal(None), t.Literal(False)
_NOUNS = {"text": "a string", "group": "a structure", ANY: "null"}


@dataclass(frozen=True)
class Term:
    """`members` are a group's, where they are at hand. `growth` bounds how long an exact number or a text can get."""

    tree: t.Node
    type: Field
    members: dict[str, "Term"] = field(default_factory=dict)
    growth: int = 1

    @property
    def kind(self) -> str:
        return kind(self.type)

    @property
    def nullable(self) -> bool:
        return self.type.may_be_unknown

    def member(self, name: str) -> "Term":
        inner = self.type.fields[name]
        return self.members.get(name) or Term(
            t.Member(self.tree, name), or_null(inner, self.nullable), growth=self.growth
        )


NULL = Term(UNKNOWN, Field(ANY, may_be_unknown=True))


def noun(kind_name: str) -> str:
    return _NOUNS.get(kind_name, f"a {kind_name}")


def or_null(spec: Field, nullable: bool = True) -> Field:
    return replace(spec, may_be_unknown=True) if nullable and not spec.may_be_unknown else spec


def derived(tree: t.Node, kind_name: str, *operands: Term) -> Term:
    """A value that is null where any operand is."""
    spec = Field(kind_name, may_be_unknown=any(operand.nullable for operand in operands))
    return Term(tree, spec, growth=max((operand.growth for operand in operands), default=1))


def is_ordered(term: Term) -> bool:
    return term.kind in ("number", "text", "date", DAYS, MONTHS)


def common(types: Sequence[Field]) -> Field:
    known = [spec for spec in types if spec.type != ANY]
    nullable = any(spec.may_be_unknown for spec in types)
    if not known:
        return Field(ANY, may_be_unknown=nullable)
    first = known[0]
    for spec in known:
        if kind(spec) != kind(first):
            raise InputError(f"it mixes {noun(kind(first))} with {noun(kind(spec))}")
        if spec.fields.keys() != first.fields.keys():
            raise InputError("it mixes structures that have different components")
    fields = {name: common([spec.fields[name] for spec in known]) for name in first.fields}
    item = first.of and common([spec.item for spec in known])
    return Field(kind(first), label=first.label, may_be_unknown=nullable, of=item, fields=fields)


def merged(tree: t.Node, options: Sequence[Term]) -> Term:
    """A value that is one of the options."""
    spec = common([option.type for option in options])
    if spec.type == ANY or tree == UNKNOWN:
        return NULL
    if isinstance(tree, t.Literal):
        return Term(tree, replace(spec, may_be_unknown=False))
    return Term(tree, spec, growth=max(option.growth for option in options))


def listed(items: Sequence[Term]) -> Term:
    spec = _within_limits(Field("list", of=common([item.type for item in items])))
    return Term(t.Items(tuple(item.tree for item in items)), spec, growth=sum(item.growth for item in items) or 1)


def grouped(members: dict[str, Term]) -> Term:
    tree = t.Group(tuple(members), tuple(member.tree for member in members.values()))
    spec = _within_limits(Field("group", fields={name: member.type for name, member in members.items()}))
    return Term(tree, spec, members, max((member.growth for member in members.values()), default=1))


def _within_limits(spec: Field) -> Field:
    level, parts = [spec], 0
    for _ in range(MAX_DEPTH):
        level = [inner for each in level for inner in ([each.of] if each.of else each.fields.values())]
        parts += len(level)
        if not level or parts > MAX_PARTS:
            break
    if level:
        raise InputError(f"its value is past the limit of {MAX_DEPTH} levels or {MAX_PARTS:,} parts")
    return spec


def _joined(operator: str, conditions: Sequence[t.Node], decisive: t.Node, neutral: t.Node) -> t.Node:
    kept = tuple(condition for condition in conditions if condition != neutral)
    if decisive in kept:
        return decisive
    return t.Logic(operator, kept) if len(kept) > 1 else kept[0] if kept else neutral


def every(*conditions: t.Node) -> t.Node:
    return _joined("and", conditions, FALSE, t.TRUE)


def some(*conditions: t.Node) -> t.Node:
    return _joined("or", conditions, t.TRUE, FALSE)


def opposite(condition: t.Node) -> t.Node:
    if isinstance(condition, t.IsState):
        return replace(condition, negated=not condition.negated)
    return t.Literal(not condition.value) if isinstance(condition, t.Literal) else t.Not(condition)


def is_null(term: Term) -> t.Node:
    if term.kind == ANY:
        return t.TRUE
    return t.IsState(term.tree, "unknown", negated=False) if term.nullable else FALSE


def when(condition: t.Node, then: t.Node, otherwise: t.Node) -> t.Node:
    if isinstance(condition, t.Literal):
        return then if condition.value else otherwise
    return t.Conditional(condition, then, otherwise)


def balanced(parts: Sequence[T], join: Callable[[T, T], T]) -> T:
    """Join them so that the tree stays shallow, however many there are."""
    middle = len(parts) // 2
    return join(balanced(parts[:middle], join), balanced(parts[middle:], join)) if middle else parts[0]
