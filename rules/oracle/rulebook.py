"""What records are read against: the contract, the definitions and the sources."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from msgspec.structs import replace

from rules.canonical import digest, present
from rules.citation import Citation
from rules.contract.values import Values, show_values
from rules.documents.document import Document
from rules.documents.passages import Passage, locate
from rules.errors import InputError, Problems, quoted, suggest, within
from rules.language import tree as t
from rules.language.bind import bind
from rules.language.evaluate import CannotEvaluate, Evaluator, UnusableAnswer, evaluator
from rules.language.scope import Scope
from rules.language.write import write
from rules.oracle.claims import Claim, bind_claim
from rules.oracle.contract import Contract
from rules.oracle.periods import Lines, Periods, check_periods, day_after_change, guard, lines_of
from rules.oracle.records import (
    Assertion,
    Case,
    Definition,
    Question,
    Record,
    Reference,
    Relation,
    StateRecord,
    Term,
    Unspecified,
)


@dataclass(frozen=True)
class Examined:
    """What a sound record rests on: the fields and definitions that it uses, and its passages."""

    uses: frozenset[str]
    passages: tuple[Passage, ...]
    is_outside_its_period: bool = False


class Rulebook:
    def __init__(
        self,
        contract: Contract,
        terms: Iterable[Term],
        sources: dict[str, Document],
        periods: Periods | None = None,
    ) -> None:
        self.contract, self.sources, self.periods = contract, sources, periods or {}
        self.terms: dict[str, Term] = {}
        for term in terms:
            self.terms.setdefault(term.name, term)
        self.definitions = {name: term for name, term in self.terms.items() if isinstance(term, Definition)}
        meanings = {name: entry.means or entry.table or entry.set for name, entry in self.definitions.items()}
        self.scope = Scope(contract.inputs, contract.outputs, {name: term for name, term in meanings.items() if term})
        self._located: dict[Citation, Passage] = {}
        self._last_found: tuple[Citation, ...] = ()
        self._accepts_uses: set[str] = set()

    def but(self, *, contract: Contract | None = None, definitions: Iterable[Term] | None = None) -> "Rulebook":
        terms = self.terms.values() if definitions is None else definitions
        return Rulebook(contract or self.contract, terms, self.sources, self.periods)

    @cached_property
    def accepted(self) -> t.Node:
        with within("accepts"):
            return bind(self.contract.accepts or t.TRUE, self.scope, uses=self._accepts_uses)

    @cached_property
    def _accepts(self) -> Evaluator:
        return evaluator(self.accepted)

    def accepts(self, given: Values) -> bool:
        """An input is accepted unless `accepts` is false: missing information does not shut it out."""
        try:
            return self._accepts(given) is not False
        except (CannotEvaluate, UnusableAnswer) as error:
            raise InputError(f"{error}, for {show_values(given)}", "accepts") from None

    def region(self, record: Question | Reference | Unspecified) -> t.Node:
        """With no `covers`, a reference covers every input, and a question none."""
        covers = record.covers or t.Literal(isinstance(record, Reference))
        return bind(self._in_its_period(record, covers), self.scope)

    def claim(self, record: Assertion | Relation, uses: set[str] | None = None) -> Claim:
        """What the record requires, within its period."""
        if self.period_of(record):
            record = replace(record, when=self._in_its_period(record, record.when))
        return bind_claim(record, self.scope, set() if uses is None else uses)

    def period_of(self, record: Record) -> Lines:
        """Empty for a record that holds at any date."""
        dated = self.periods and self.contract.as_of and not isinstance(record, Definition)
        return lines_of((citation.source for citation in record.cites), self.periods) if dated else []

    def _in_its_period(self, record: Record, condition: t.Node | None) -> t.Node:
        """The period is tested first, so that a condition need make sense only inside it."""
        lines, day = self.period_of(record), t.Name(self.contract.as_of)
        conditions = [*([guard(lines, [day])] if lines else []), *([condition] if condition else [])]
        if lines and isinstance(record, Relation) and (later := day_after_change(record, day.name)):
            conditions.append(guard(lines, [day, later]))
        return t.all_of(*conditions)

    def is_outside_its_period(self, record: Record) -> bool:
        """Whether it is a case whose own date lies where a source that it cites is not in force."""
        if not isinstance(record, Case) or not (lines := self.period_of(record)):
            return False
        day = self.given(record).get(self.contract.as_of)
        return isinstance(day, date) and not all(any(day in period for period in line) for line in lines)

    @cached_property
    def _typical(self) -> dict[str, Values]:
        return {name: entry.given for name, entry in self.definitions.items() if entry.given}

    def given(self, case: Case) -> Values:
        """The case's inputs, with those of the typical case that it is like."""
        if not case.like:
            return case.given
        typical = self._typical
        if case.like not in typical:
            raise InputError(f"no typical case is named {quoted(case.like)}{suggest(case.like, typical)}", "like")
        merged = typical[case.like] | case.given
        return {name: merged[name] for name in self.contract.inputs if name in merged}

    def passage(self, citation: Citation) -> Passage:
        if citation not in self._located:
            self._located[citation] = locate(citation, self.sources)
        return self._located[citation]

    def examine_contract(self) -> Examined:
        problems, passages = Problems(), []
        for name in self.contract.fields:
            with problems.at("inputs" if name in self.contract.inputs else "outputs", name, "cites"):
                passages += [self.passage(citation) for citation in self.contract.citations(name)]
        with problems.at():
            _ = self.accepted
        with problems.at():
            check_periods(self.periods, self.sources, self.contract.as_of)
        problems.raise_any()
        return Examined(frozenset(self._accepts_uses), tuple(passages))

    def examine(self, record: Record, *, claim: bool = True) -> Examined:
        """Raises unless its `claim` makes sense here and its quotes are in the sources."""
        problems, passages = Problems(), []
        uses: set[str] = set()
        if claim:
            with problems.at():
                self._examine_claim(record, uses)
        for citation in record.cites:
            with problems.at("cites"):
                passages.append(self.passage(citation))
        problems.raise_any()
        return Examined(frozenset(uses), tuple(passages), self.is_outside_its_period(record))

    def is_plainly_sound(self, record: Record) -> bool:
        """Whether it is a case that `examine` would surely accept. This is far quicker to tell."""
        if type(record) is not Case:
            return False
        if record.cites is not self._last_found:  # The rows of a table share theirs.
            if not all(map(self._located.__contains__, record.cites)):
                return False
            self._last_found = record.cites
        if record.like and record.like not in self._typical:
            return False
        given = self.given(record) if record.like else record.given
        if len(given) < len(self.contract.inputs):
            return False
        try:
            return record.refused or self.contract.accepts is None or self.accepts(given)
        except InputError:
            return False

    def _examine_claim(self, record: Record, uses: set[str]) -> None:
        if isinstance(record, Case):
            self._examine_case(record)
            uses.update(self.contract.inputs, record.expect, filter(None, [record.like]))
        elif isinstance(record, Assertion | Relation):
            bind_claim(record, self.scope, uses)
        elif isinstance(record, Definition):
            if record.name in self.contract.fields or self.definitions.get(record.name, record).id != record.id:
                raise InputError(f"the name {quoted(record.name)} is already taken", "name")
            uses.update(record.given)
            if record.means:
                with within("means"):
                    bind(record.means, self.scope.judging(), None, uses)
        elif isinstance(record, Reference):
            uses.update(self.contract.fields)  # Nothing tells which of them its code relies on.
            with within("covers"):
                bind(record.covers or t.TRUE, self.scope, uses=uses)
        elif isinstance(record, Question | Unspecified) and record.covers:
            with within("covers"):
                bind(record.covers, self.scope, uses=uses)
        elif isinstance(record, Question) and record.about:
            uses.add(record.about)
        elif isinstance(record, StateRecord):
            if (first := self.terms.get(record.name, record).id) != record.id:
                raise InputError(f"the record {quoted(first)} already settles {record.name}; change that one")
            uses.update(record.rests_on(self.terms))

    def _examine_case(self, case: Case) -> None:
        given = self.given(case)
        if missing := [name for name in self.contract.inputs if name not in given]:
            raise InputError(
                "this input is left out; a case gives every input, or is like a typical one", "given", missing[0]
            )
        if not case.refused and self.contract.accepts and not self.accepts(given):
            raise InputError(f"the contract accepts only inputs where {write(self.contract.accepts)}", "given")

    def footing(self, examined: Examined, *, bounded: bool) -> str:
        """A digest of all that an approval rests on beside the record itself. If it changes, the approval is stale.

        A `bounded` record speaks only of accepted inputs, so it also rests on `accepts`. A period counts only for
        a case that it leaves out, so closing one keeps the other approvals.
        """
        contract, uses = self.contract, set(examined.uses)
        accepts = contract.accepts if bounded else None
        if accepts:
            uses |= self.examine_contract().uses
        return digest(
            {
                "uses": {name: self.meaning_digests[name] for name in uses},
                "sources": {passage.source: self.sources[passage.source].digest for passage in examined.passages},
                "accepts": accepts and write(accepts),
            }
            | present(outside_its_period=examined.is_outside_its_period)
        )

    @cached_property
    def meaning_digests(self) -> dict[str, str]:
        fields = {name: digest(field.to_data()) for name, field in self.contract.fields.items()}
        parts = (term.meanings() for term in self.terms.values() if isinstance(term, StateRecord))
        fields |= {name: digest(part) for meanings in parts for name, part in meanings.items()}
        return fields | {name: entry.digest(self.contract) for name, entry in self.definitions.items()}
