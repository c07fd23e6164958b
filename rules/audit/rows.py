"""Which records a change to some rows of a lookup table cannot reach. Where that is not proved, it reaches them."""

from dataclasses import replace

from rules.audit.reasoning.facts import Undecided
from rules.audit.reasoning.solving import is_satisfiable, new_solver
from rules.contract.fields import Field
from rules.errors import InputError
from rules.language import tree as t
from rules.language.bind import bind
from rules.language.evaluate import OutputNotGiven
from rules.language.symbols import BeyondSolver
from rules.language.terms import Terms
from rules.language.truths import Truths
from rules.oracle.claims import Claim
from rules.oracle.records import (
    CHECKED_KINDS,
    Assertion,
    Case,
    Definition,
    Question,
    Record,
    Reference,
    Relation,
    Unspecified,
)
from rules.oracle.rulebook import Rulebook


def is_beyond_reach(record: Record, old: Rulebook, new: Rulebook) -> bool:
    """The rulebooks differ only in the rows of tables."""
    try:
        if isinstance(record, Case):
            return _is_accepted_alike(record, old, new)
        (claim, before), (_, after) = _bound(record, old), _bound(record, new)
        if list(map(_without_rows, before)) != list(map(_without_rows, after)):
            return False  # It asks which keys the table has.
        changed = _changed_keys(before, after)
        nodes = [node for node, _ in changed]
        guards = [part for part in t.conjuncts(claim.when) if not any(node in nodes for node in _lookups(part))]
        fields = old.contract.inputs | claim.extras
        return not any(_can_hold([*guards, _among(node.key, keys)], fields) for node, keys in changed)
    except (InputError, BeyondSolver, Undecided):
        return False


def _is_accepted_alike(case: Case, old: Rulebook, new: Rulebook) -> bool:
    try:
        return old.accepts(old.given(case)) == new.accepts(new.given(case))
    except (TypeError, OutputNotGiven):
        if not case.refused:  # Only such a case may hold a value of the wrong type, or a group with a part left out.
            raise
        return False


def _bound(record: Record, rulebook: Rulebook) -> tuple[Claim, list[t.Node]]:
    """Where it applies, and all that it works out, in terms of the original inputs."""
    if isinstance(record, Assertion | Relation):
        claim = rulebook.claim(record)
    elif isinstance(record, Question | Reference | Unspecified):
        claim = Claim(rulebook.region(record), t.TRUE)
    else:
        assert isinstance(record, Definition)
        claim = Claim(t.TRUE, bind(record.means or t.TRUE, rulebook.scope.judging(), None))
    inputs: dict[str, t.Node] = {name: t.Name(name) for name in rulebook.contract.inputs}
    unseen: dict[str, t.Node] = {name: t.Name(f"after.{name}") for name in inputs}
    after = (unseen if claim.edit else inputs) | claim.change | {n: t.Literal(value) for n, value in claim.set.items()}
    sides = {f"before.{name}": tree for name, tree in inputs.items()} | {
        f"after.{n}": tree for n, tree in after.items()
    }
    trees = [claim.when, t.substitute(claim.then, sides), *claim.change.values()]
    if edit := claim.edit:
        trees += filter(None, [edit.where, edit.by, *edit.to.values()])
    if record.kind in CHECKED_KINDS:
        trees += [rulebook.accepted, t.substitute(rulebook.accepted, after)]
    return claim, trees


def _lookups(*trees: t.Node) -> list[t.Lookup]:
    return [node for tree in trees for node in tree.walk() if isinstance(node, t.Lookup)]


def _without_rows(node: t.Node) -> t.Node:
    return (replace(node, rows=()) if isinstance(node, t.Lookup) else node).with_children(_without_rows)


def _changed_keys(before: list[t.Node], after: list[t.Node]) -> list[tuple[t.Lookup, list[object]]]:
    changed = []
    for was, now in zip(_lookups(*before), _lookups(*after), strict=True):
        old, new = dict(was.rows), dict(now.rows)
        if keys := [key for key in old | new if key not in old or key not in new or old[key] != new[key]]:
            changed.append((was, keys))
    return changed


def _among(key: t.Node, keys: list[object]) -> t.Node:
    return t.Compare("in", key, t.Items(tuple(map(t.Literal, keys))))


def _can_hold(conditions: list[t.Node], fields: dict[str, Field]) -> bool:
    if not t.names_in(conditions[-1]) <= fields.keys():
        return True  # The key is an answer, or an item of a list.
    terms, named = Terms(conditions), t.names_in(t.all_of(*conditions))
    truths = Truths(terms, {name: terms.declare(spec) for name, spec in fields.items() if name in named})
    holding = [terms.term(truths.truth(condition).true) for condition in conditions]
    solver = new_solver(terms)
    solver.add(*holding, *terms.constraints)
    return is_satisfiable(solver)
