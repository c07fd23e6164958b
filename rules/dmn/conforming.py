"""Values held to the types that a model declares, and moved between the model's shapes and the contract's."""

from collections.abc import Callable
from dataclasses import replace

from rules.contract.fields import Field
from rules.dmn.feel import Scope, passes
from rules.dmn.item_types import ANY, ItemType
from rules.dmn.naming import field_named
from rules.dmn.steps import Steps
from rules.dmn.terms import (
    FALSE,
    UNKNOWN,
    Term,
    every,
    grouped,
    is_null,
    listed,
    noun,
    opposite,
    or_null,
    when,
)
from rules.errors import InputError, quoted, suggest, within
from rules.language import tree as t
from rules.language.typed import kind


def _each(term: Term, change: Callable[[Term], Term]) -> Term:
    """The list with each item changed. Nothing in `change` may become a step, which lies outside the loop."""
    item = Term(t.Name("#item"), term.type.item)
    changed = change(item)
    looped = t.Comprehension(changed.tree, (t.Loop("#item", term.tree, None),))
    return replace(
        term, tree=term.tree if changed.tree == item.tree else looped, type=replace(term.type, of=changed.type)
    )


def _rebuilt(term: Term, members: dict[str, Term]) -> Term:
    group = grouped(members)
    return replace(group, tree=when(is_null(term), UNKNOWN, group.tree), type=or_null(group.type, term.nullable))


def from_contract(term: Term) -> Term:
    """An input as the model sees it. None is null, or the string "none" where unknown must be told from it."""
    spec = term.type
    if not any(part.may_be_none for part in spec.parts()):
        return term
    inner = replace(term, type=replace(spec, may_be_none=False))
    if spec.of:
        inner = _each(inner, from_contract)
    elif spec.fields:
        members = {name: from_contract(Term(t.Member(term.tree, name), field)) for name, field in spec.fields.items()}
        inner = replace(_rebuilt(inner, members), members={})
    nullable = spec.may_be_unknown or spec.may_be_none
    stand_in = t.Literal("none") if spec.may_be_unknown and term.kind == "text" else UNKNOWN
    is_none = t.IsState(term.tree, "none", negated=False) if spec.may_be_none else FALSE
    return Term(when(is_none, stand_in, inner.tree), replace(or_null(inner.type, nullable), label=spec.label))


def to_contract(term: Term, wanted: Field) -> Term:
    """A result, which must be shared, with its structures keyed as the contract has them."""
    if term.kind == ANY:
        return term
    if term.kind != kind(wanted):
        raise InputError(f"the model gives {noun(term.kind)}, but the contract has {noun(kind(wanted))}")
    if wanted.of:
        return _each(term, lambda item: to_contract(item, wanted.item))
    if not wanted.fields:
        return term
    members = {}
    for name, inner in term.type.fields.items():
        key = field_named(name, wanted.fields) or (inner.label and field_named(inner.label, wanted.fields))
        if not key or key in members:
            raise InputError(
                f"the contract has no field for the component {quoted(name)}{suggest(name, wanted.fields)}"
            )
        with within(key):
            members[key] = to_contract(term.member(name), wanted.fields[key])
    for key, inner in wanted.fields.items():
        if key not in members and not inner.optional:
            raise InputError(f"the model has no component for the field {quoted(key)}")
    return term if _same_shape(term, members) else _rebuilt(term, members)


def _same_shape(term: Term, members: dict[str, Term]) -> bool:
    return members.keys() == term.type.fields.keys() and all(
        member.tree == term.member(name).tree for name, member in members.items()
    )


def _labelled(spec: Field, declared: ItemType) -> Field:
    """The type with the model's names for its components, or an error if it is not the declared one."""
    if ANY in (spec.type, declared.kind):
        return spec
    if kind(spec) != declared.kind:
        raise InputError(f"it is declared as {noun(declared.kind)}, but is {noun(kind(spec))}")
    if declared.of:
        return replace(spec, of=_labelled(spec.item, declared.of))
    fields = dict(spec.fields)
    for name, component in declared.components.items():
        if key := field_named(name, spec.fields):
            with within(f"component {quoted(name)}"):
                fields[key] = replace(_labelled(fields[key], component), label=name)
    return replace(spec, fields=fields)


def _breaches(steps: Steps, term: Term, declared: ItemType, looping: bool) -> list[tuple[t.Node, str]]:
    """Each way to lie outside the allowed values, with those values. Null lies inside any."""
    if term.kind == ANY:
        return []
    steps.spend(len(declared.components) // 10)
    found = []
    for text in declared.allowed:
        before = len(steps.trees)
        known = replace(term, type=replace(term.type, may_be_unknown=False))
        found.append((every(opposite(is_null(term)), opposite(passes(steps, Scope(), text, known))), text))
        if looping and len(steps.trees) > before:
            raise InputError(f"for a list's items, the allowed values {quoted(text)} must be plain values or ranges")
    for name, component in declared.components.items():
        if key := field_named(name, term.type.fields):
            found += _breaches(steps, term.member(key), component, looping)
    if declared.of:
        for breach, text in _breaches(steps, Term(t.Name("#item"), term.type.item), declared.of, True):
            anywhere = t.Call("any", (t.Comprehension(breach, (t.Loop("#item", term.tree, None),)),))
            found.append((every(opposite(is_null(term)), anywhere), text))
    return found


def conform(steps: Steps, term: Term, declared: ItemType, fault_kind: str) -> Term:
    """The value, shared. One that lies outside the allowed values is a fault of this kind."""
    term = steps.shared(term)
    if declared.of and term.kind not in ("list", ANY) and fault_kind == "error":
        alone = listed([term])  # DMN makes a list of one result where a list is declared.
        term = steps.shared(Term(when(is_null(term), UNKNOWN, alone.tree), or_null(alone.type, term.nullable)))
    term = replace(term, type=_labelled(term.type, declared))
    for breach, text in _breaches(steps, term, declared, False):
        steps.fault(fault_kind, breach, f"the value is not among those allowed ({text})")
    return term
