"""Records as pages show them: in words, with no code, JSON or hash."""

from dataclasses import dataclass
from functools import cached_property

from oracle_review.records.models import CONTRACT, POLICY, SETTINGS, SOURCE, Passage, Revision
from oracle_review.records.quoting import is_of_this_era, trails_of
from oracle_review.records.reading import Context, as_written, contract_in
from oracle_review.records.source_changes import SourceChange
from oracle_review.records.stored.showing import StoredView
from oracle_review.sources.rendering import Excerpt
from rules.contract.fields import Field
from rules.contract.values import NONE, Value, Values
from rules.errors import InputError, shorten
from rules.language.words import condition_words, field_words, value_words
from rules.oracle import records as engine
from rules.oracle.contract import Contract
from rules.oracle.rulebook import Rulebook
from rules.oracle.sentences import Sentences, period_words, record_words
from rules.oracle.standing import read_policy

MUST_REFUSE = "Must be refused"
_BASES = {
    "stated": "Stated in the source",
    "interpretation": "An interpretation of the source",
    "local": "A local decision",
}
_ORIGINS = {
    "person": "a person",
    "model": "a model",
    "import": "an import",
    "reference": "a reference",
    "candidate": "a candidate's own output",
}


@dataclass(frozen=True)
class Fact:
    name: str
    field: Field
    value: Value
    is_notable: bool = False  # It differs from the typical case that this one is like.

    @property
    def label(self) -> str:
        return self.field.title(self.name)

    @property
    def words(self) -> str:
        return value_words(self.field, self.value)

    @property
    def items(self) -> list["Fact"]:
        listed = self.value if isinstance(self.value, tuple) else ()
        return [Fact(self.name, self.field.item, item) for item in listed]

    @property
    def parts(self) -> list["Fact"]:
        return facts(self.field.fields, self.value) if isinstance(self.value, dict) else []

    @property
    def columns(self) -> list["Fact"]:
        """The first row, where this is a list of groups that can be laid out as a table."""
        rows = [item.parts for item in self.items]
        return rows[0] if rows and all(len(row) == len(self.field.item.fields) for row in rows) else []

    @property
    def is_wide(self) -> bool:
        return bool(self.columns or self.parts)

    @property
    def tone(self) -> str:
        return "warn" if self.value is None else "plain" if self.value is False or self.value is NONE else "info"


def facts(fields: dict[str, Field], values: Values) -> list[Fact]:
    return [Fact(name, fields[name], value) for name, value in values.items()]


Change = tuple[Fact, Fact | None]


def changed_facts(fields: dict[str, Field], before: Values, after: Values) -> list[Change]:
    """Each fact, with what it became if it changed."""
    return [
        (fact, Fact(fact.name, fact.field, after[fact.name]) if after[fact.name] != fact.value else None)
        for fact in facts(fields, before)
    ]


def expected_rows(case: engine.Case, contract: Contract) -> list[tuple[str, str]]:
    if case.refused:
        return [("The input", MUST_REFUSE)]
    return [
        (contract.outputs[name].title(name), wanted.words(contract.outputs[name]))
        for name, wanted in case.expect.items()
    ]


def summary_of(record: engine.Record, rulebook: Rulebook) -> str:
    if isinstance(record, engine.Case):
        text = "; ".join(
            f"{fact.label}: {fact.words}" for fact in facts(rulebook.contract.inputs, rulebook.given(record))
        )
    elif isinstance(record, engine.Question):
        text = record.asks
    elif isinstance(record, engine.StateRecord):
        text = " ".join(
            f"{label}: {' '.join(lines).removesuffix('.')}." for label, lines in record.words(rulebook.terms)
        )
    else:
        parts = record_words(record, rulebook)
        text = (
            " ".join(f"{label} {' and '.join(lines[:5])}." for label, lines in parts)
            .replace(". Then", ", then")
            .replace(". If we", ", if we")
        )
    return shorten(text, 400)


@dataclass(frozen=True)
class Shown:
    """One revision, for a template. Of a case, show only `facts` and its story unless `gate.may_see` allows more."""

    revision: Revision
    context: Context | None  # The policy needs none, and exists before any contract does.

    @property
    def kind(self) -> str:
        return self.revision.record.kind

    @cached_property
    def _read(self) -> tuple[engine.Record, Rulebook]:
        assert self.context is not None
        try:
            record = self.context.read(self.revision)
            self.context.rulebook.examine(record)
            return record, self.context.rulebook
        except InputError:
            assert self.revision.contract is not None
            return as_written(self.revision), Rulebook(contract_in(self.revision.contract), [], {})

    @property
    def record(self) -> engine.Record:
        return self._read[0]

    @property
    def rulebook(self) -> Rulebook:
        return self._read[1]

    @property
    def fits(self) -> bool:
        return self.context is not None and self.kind not in SETTINGS and self.rulebook is self.context.rulebook

    @property
    def facts(self) -> list[Fact]:
        case, rulebook = self._read
        assert isinstance(case, engine.Case)
        typical = rulebook.definitions[case.like].given if case.like in rulebook.definitions else {}
        given = rulebook.given(case) if typical else case.given
        return [
            Fact(name, rulebook.contract.inputs[name], value, bool(typical) and (name, value) not in typical.items())
            for name, value in given.items()
        ]

    @property
    def expected(self) -> list[tuple[str, str]]:
        assert isinstance(self.record, engine.Case)
        return expected_rows(self.record, self.rulebook.contract)

    @property
    def answers(self) -> list[tuple[Fact, str]]:
        """Each output that it expects, worked steps first, with the words for an expectation that is not one value."""
        assert isinstance(self.record, engine.Case)
        outputs = self.rulebook.contract.outputs
        rows = [
            (
                Fact(name, outputs[name], wanted.values[0]),
                "" if wanted.form == "exactly" else wanted.words(outputs[name]),
            )
            for name, wanted in self.record.expect.items()
        ]
        return sorted(rows, key=lambda row: not row[0].field.optional)

    @property
    def sentences(self) -> Sentences:
        if self.kind == POLICY:
            return [("Policy", [read_policy(self.revision.data).words()])]
        if self.kind == SOURCE:
            return [("Change", [SourceChange.read(self.revision.data).words()])]
        if self.kind == CONTRACT:
            contract = contract_in(self.revision)
            scope = Rulebook(contract, [], {}).scope
            accepted = [("Accepted where", condition_words(contract.accepts, scope))] if contract.accepts else []
            as_of = contract.as_of and contract.inputs[contract.as_of].title(contract.as_of)
            return accepted + ([("Judged by", [f"the revision of each source in force on “{as_of}”"])] if as_of else [])
        return record_words(self.record, self.rulebook)

    @property
    def is_stored(self) -> bool:
        return self.kind in engine.STATE_KINDS

    @cached_property
    def stored(self) -> StoredView:
        assert isinstance(self.record, engine.StateRecord)
        return StoredView(self.record, self.rulebook.terms)

    @property
    def contract_parts(self) -> list[tuple[str, list[tuple[str, str, str, Field]]]]:
        contract = contract_in(self.revision)
        sides = (("What is known (inputs)", contract.inputs), ("What is decided (outputs)", contract.outputs))
        return [
            (heading, [(name, spec.title(name), field_words(spec), spec) for name, spec in fields.items()])
            for heading, fields in sides
        ]

    @property
    def definitions(self) -> list[Sentences]:
        """The terms that it uses, since approving it approves their use."""
        if not self.fits or self.kind == "case":
            return []
        uses, known = self.rulebook.examine(self.record).uses, self.rulebook.definitions
        return [record_words(known[name], self.rulebook) for name in sorted(uses) if name in known]

    @cached_property
    def excerpts(self) -> list[Excerpt]:
        if self.context is None:
            return []
        if not is_of_this_era(self.context.lineage, self.revision):
            return [Excerpt(place.source, place.start, place.end) for place in self.context.places(self.revision)]
        sources = self.context.lineage.revisions
        passages = sorted(Passage.objects.filter(revision=self.revision).values_list("pk", "source", "start", "end"))
        return [Excerpt(sources[source], start, end) for _, source, start, end in passages]

    @property
    def as_first_quoted(self) -> list[Excerpt]:
        """Its passages in the revisions of their own day, where any source has been revised since."""
        if self.context is None or is_of_this_era(self.context.lineage, self.revision):
            return []
        trails = trails_of(self.context.lineage, self.revision).values()
        return [Excerpt(place.source, place.start, place.end) for trail in trails for place in trail.written]

    @property
    def period(self) -> Sentences:
        """Of a case. The sentences of any other record say theirs."""
        return period_words(self.record, self.rulebook)

    @property
    def notes(self) -> list[tuple[str, str]]:
        return list(self.record.notes.items())

    @property
    def provenance(self) -> str:
        origin = self.record.origin
        name = f" ({origin.name})" if origin.name else ""
        if isinstance(self.record, engine.Case) and not self.record.is_answered:
            return "It has no answer yet."
        if self.kind == "question":
            return f"First asked by {_ORIGINS[origin.kind]}{name}."
        return f"{_BASES[self.record.basis]}. First given by {_ORIGINS[origin.kind]}{name}."
