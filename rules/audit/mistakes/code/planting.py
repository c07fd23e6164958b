"""Every way of planting, applied to the code that the named function can reach."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from rules.audit.mistakes.code import branches, conditions, constants, criteria, rounding, texts
from rules.audit.mistakes.code.planter import Planter, wrapped
from rules.audit.mistakes.code.syntax import Node
from rules.audit.mistakes.misreading import stand_in
from rules.audit.mistakes.mistake import Mistake

WAYS: dict[str, tuple[Callable[[Planter, Node], Iterator[Mistake]], ...]] = {
    "compare": (conditions.in_comparison, texts.in_comparison),
    "logic": (conditions.in_logic,),
    "if": (conditions.in_choice,),
    "call": (conditions.in_call, rounding.in_call, texts.in_call),
    "sum": (conditions.in_sum, rounding.in_sum),
    "literal": (constants.in_literal,),
    "list": (constants.in_list, criteria.in_collection),
    "table": (criteria.in_collection,),
    "case": (branches.in_case,),
    "name": (rounding.in_name, constants.in_label),
    "member": (constants.in_label,),
}


def sites(planter: Planter) -> list[Node]:
    return [
        node
        for node in planter.flow.live
        if node.kind in WAYS
        and (node.kind not in ("name", "member") or node.text == "BigInt" or constants.may_be_a_label(planter, node))
        and not any(outer.kind == "compare" and _is_fixed(planter, outer) for outer in (node, node.parent or node))
    ]


def _is_fixed(planter: Planter, test: Node) -> bool:
    return planter.flow.fixed_truth(test) is not None


def mistakes_at(planter: Planter, node: Node) -> list[Mistake]:
    found: list[Mistake] = []
    with suppress(RecursionError):  # Its values pass through too many hands to follow.
        for way in WAYS[node.kind]:
            found += [mistake for mistake in way(planter, node) if mistake.edits]
    return found


def written_in(planter: Planter, mistake: Mistake) -> Mistake:
    """A misreading as a change wherever the code reads that input, so that a suite's own calls meet it too."""
    assert mistake.misreading is not None
    how, paths, dialect = mistake.misreading.how, mistake.misreading.paths, planter.dialect
    reads = [
        node
        for node in planter.flow.live
        if node.kind in ("name", "member", "index", "call")
        and node.end > node.start
        and (own := planter.meanings.first_paths(node))
        and set(own) <= set(paths)
    ]
    if not reads:
        return mistake
    if how == "unknown":
        value = stand_in(planter.meanings.field(paths[0]))
        edits = wrapped(
            dialect.known_or, reads, dialect.false if value is False else "[]" if value == [] else repr(value)
        )
    else:
        edits = wrapped(dialect.recased.get(how) or dialect.roundings["nearest"], reads, 1)
    return replace(mistake, line=reads[0].line, file=reads[0].home.file, edits=tuple(edits), misreading=None)
