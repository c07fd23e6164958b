"""Taking records from one contract to the next: each as it becomes, and whether its approval still holds."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.errors import InputError
from rules.language import tree as t
from rules.oracle.changing.likeness import Change, change_of
from rules.oracle.changing.migration import Migration
from rules.oracle.changing.rewriting import Rewriter
from rules.oracle.contract import Contract
from rules.oracle.record_reader import read_record
from rules.oracle.records import CHECKED_KINDS, REFUSED, Case, Definition, Record, Reference
from rules.oracle.rulebook import Examined, Rulebook


@dataclass(frozen=True)
class Moved:
    record: Record
    examined: Examined
    means_the_same: bool
    is_now_refused: bool = False


class Move:
    def __init__(self, old: Rulebook, contract: Contract, migration: Migration) -> None:
        self.old, self.contract, self.migration = old, contract, migration
        self.rewriter = Rewriter(old, contract, migration)
        self.changes = {
            name: change_of(name, pair[0].spec, pair[1].spec, migration) if pair else Change.SUBSTANCE
            for name in old.contract.fields
            for pair in [self.rewriter.pairs.get(name)]
        }

    @cached_property
    def new(self) -> Rulebook:
        """With those definitions that can be moved. One that cannot takes with it those that use it."""
        moved = []
        for definition in self.old.definitions.values():
            with suppress(InputError):
                moved.append(read_record(self.rewriter.data(definition), self.contract))
        definitions = [each for each in moved if isinstance(each, Definition)]
        trial = self.old.but(contract=self.contract, definitions=definitions)
        return trial.but(definitions=[each for each in definitions if _fits(trial, each)])

    def of(self, record: Record) -> Moved:
        """Raises, with the reason, where it cannot be moved."""
        data = self.rewriter.data(record)
        if isinstance(record, Case) and record.expect and self.migration.refuse_outside:
            try:
                self._read(data | {"expect": None})
            except InputError:
                return Moved(*self._read(data | {"expect": REFUSED}), means_the_same=False, is_now_refused=True)
        moved, examined = self._read(data)
        return Moved(moved, examined, self._means_the_same(record, examined))

    def _read(self, data: dict[str, Any]) -> tuple[Record, Examined]:
        record = read_record(data, self.contract)
        return record, self.new.examine(record)

    def _means_the_same(self, record: Record, now: Examined) -> bool:
        uses = set(self.old.examine(record).uses)
        if set(map(self.migration.name_of, uses)) != now.uses:
            return False
        if record.kind in CHECKED_KINDS:
            if not self._accepts_the_same:
                return False
            uses |= self._accepts_uses
        renames = self.migration.renamed or self.migration.choices
        if renames and (isinstance(record, Reference) or self._reads_spelling(record, uses)):
            return False
        # A case says nothing of the other values that an input may take, unless it must be refused.
        is_an_example = bool(getattr(record, "given", None)) and not getattr(record, "refused", False)
        return all(self._holds(name, is_an_example) for name in uses & self.changes.keys())

    def _holds(self, name: str, is_an_example: bool) -> bool:
        allowed = Change.LIMITS if is_an_example and name in self.old.contract.inputs else Change.WORDING
        return not self.changes[name] or (name in self.migration.same_meaning and self.changes[name] <= allowed)

    @cached_property
    def _accepts_uses(self) -> frozenset[str]:
        return self.old.examine_contract().uses

    @cached_property
    def _accepts_the_same(self) -> bool:
        accepts = self.old.contract.accepts
        return (accepts and self.rewriter.expression(accepts, {})) == self.contract.accepts

    def _reads_spelling(self, record: Record, uses: set[str]) -> bool:
        """Whether it may take a renamed choice for text, as `starts_with(kind, 'urgent')` does."""
        if isinstance(record, Case) or not any(path.partition(".")[0] in uses for path in self.migration.choices):
            return False
        terms = [self.old.definitions[name] for name in uses & self.old.definitions.keys()]
        trees = [tree for each in (record, *terms) for tree in each_expression(each)]
        return any(_is_of_text(node) for tree in trees for node in tree.walk())


def each_expression(record: Record) -> list[t.Node]:
    trees = [getattr(record, key, None) for key in ("when", "then", "covers", "means")]
    trees += getattr(record, "change", {}).values()
    if edit := getattr(record, "edit", None):
        trees += [edit.where, edit.by, *edit.to.values()]
    return [tree for tree in trees if tree]


def _is_of_text(node: t.Node) -> bool:
    def is_text(part: t.Node) -> bool:
        return isinstance(part, t.Literal) and isinstance(part.value, str)

    if isinstance(node, t.Call):
        return node.function in ("lower", "starts_with", "matches", "len")
    if isinstance(node, t.Compare):
        return node.operator.endswith("in") and any(map(is_text, node.children()))
    return isinstance(node, t.Arithmetic) and any(map(is_text, node.children()))


def _fits(rulebook: Rulebook, definition: Definition) -> bool:
    try:
        rulebook.examine(definition)
    except InputError:
        return False
    return True
