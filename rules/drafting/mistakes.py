"""Mistakes planted where there is no candidate: in the rules that the assertions state."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from msgspec.structs import replace as changed

from rules.audit.mistakes.changes import neighbours, other_answers
from rules.audit.mistakes.phrases import MOVED
from rules.contract.numbers import is_number
from rules.errors import InputError
from rules.language import tree as t
from rules.language.write import write
from rules.oracle.contract import Contract
from rules.oracle.records import Assertion
from rules.oracle.rulebook import Rulebook


@dataclass(frozen=True)
class Misreading:
    """A program that follows `mistaken` where it should follow `right`."""

    right: Assertion
    mistaken: Assertion
    description: str


def misreadings_of(record: Assertion, rulebook: Rulebook) -> Iterator[Misreading]:
    for part, tree in (("when", record.when), ("then", record.then)):
        for new, old_words, new_words in _variants(tree, rulebook.contract) if tree else ():
            mistaken = changed(record, **{part: new})
            try:
                rulebook.claim(mistaken)
            except InputError:
                continue
            words = f"it reads “{old_words}” as “{new_words}”" if new_words else f"it drops “{old_words}”"
            yield Misreading(record, mistaken, f"{words}, in {record.id}")


def _variants(node: t.Node, contract: Contract) -> Iterator[tuple[t.Node, str, str]]:
    """Each with the words of the part that changed, before and after."""
    if isinstance(node, t.Chain):
        node = t.all_of(*node.links)
    if isinstance(node, t.Logic):
        swapped = replace(node, operator="or" if node.operator == "and" else "and")
        yield swapped, write(node), write(swapped)
        for at, operand in enumerate(node.operands):
            rest = node.operands[:at] + node.operands[at + 1 :]
            yield replace(node, operands=rest) if rest[1:] else rest[0], write(operand), ""
    if isinstance(node, t.Compare) and node.operator in MOVED:
        moved = replace(node, operator=MOVED[node.operator])
        yield moved, write(node), write(moved)
    if isinstance(node, t.Items) and node.items[1:]:
        for at, item in enumerate(node.items):
            yield t.Items(node.items[:at] + node.items[at + 1 :]), write(item), ""
    for child in node.children():
        if isinstance(child, t.Literal):
            for value in _mistaken_for(child.value, contract):
                new = _with(node, child, t.Literal(value))
                yield new, write(node), write(new)
        else:
            for inner, old_words, new_words in _variants(child, contract):
                yield _with(node, child, inner), old_words, new_words


def _with(node: t.Node, old: t.Node, new: t.Node) -> t.Node:
    return node.with_children(lambda child: new if child is old else child)


def _mistaken_for(value: object, contract: Contract) -> list[object]:
    if isinstance(value, str):
        return [*other_answers(contract, value)]
    return [*neighbours(value)] if is_number(value) or isinstance(value, date) else []  # type: ignore[arg-type]
