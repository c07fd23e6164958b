"""What a new revision of one source would do to an oracle's records and contract."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.canonical import present
from rules.citation import Citation
from rules.documents.document import Document
from rules.documents.following import STATES, Fate, Following, Span, follow, worst
from rules.errors import InputError, quoted, suggest
from rules.oracle.oracle import Oracle

Cited = dict[str, tuple[Fate, ...]]


@dataclass(frozen=True)
class Impact:
    """`records` and `fields` hold those that cite the source, each with the fate of its passages there."""

    oracle: Oracle
    source: str
    following: Following
    records: Cited
    fields: Cited

    @cached_property
    def states(self) -> dict[str, str]:
        return {record: state_of(fates) for record, fates in self.records.items()}

    @cached_property
    def counts(self) -> dict[str, int]:
        counts = Counter(self.states.values())
        return {state: counts[state] for state in STATES}

    @cached_property
    def passages(self) -> dict[Fate, tuple[list[str], list[str]]]:
        """Each passage in the order of the old text, with the records and the fields that cite it."""
        citers: dict[Fate, tuple[list[str], list[str]]] = {}
        for side, cited in enumerate((self.records, self.fields)):
            for name, fates in cited.items():
                for fate in fates:
                    citers.setdefault(fate, ([], []))[side].append(name)
        return dict(sorted(citers.items(), key=lambda entry: entry[0].old))

    def to_data(self) -> dict[str, Any]:
        old, new = self.following.old, self.following.new
        return {
            "oracle": {"slug": self.oracle.slug, "hash": self.oracle.hash},
            "source": {"name": self.source, "old": old.digest, "new": new.digest},
            "counts": self.counts,
            # Nothing changes for a record that cites other sources or none, and `cited` tells those apart.
            "records": [
                {
                    "id": record.id,
                    "passage": self.states.get(record.id, "unchanged"),
                    "cited": record.id in self.records,
                }
                for record in self.oracle.records
            ],
            "contract": [{"field": name, "passage": state_of(fates)} for name, fates in self.fields.items()],
            "passages": [
                self._passage_to_data(fate) | {"records": records, "fields": fields}
                for fate, (records, fields) in self.passages.items()
            ],
            "added": [text_of(new, span) for span in self.following.added],
            "removed": [text_of(old, span) for span in self.following.removed],
            "notices": list(new.notices),
        }

    def _passage_to_data(self, fate: Fate) -> dict[str, Any]:
        old, new = self.following.old, self.following.new
        citation = fate.citation(self.source)
        return {"passage": fate.state, "old": _place(old, fate.old)} | present(
            new=fate.new and _place(new, fate.new),
            cite=citation and citation.to_data(),
            lookalikes=[_place(new, span) for span in fate.lookalikes],
            context=list(fate.context_changes),
        )


def state_of(fates: tuple[Fate, ...]) -> str:
    return fates[0].state if len(fates) == 1 else worst(fate.state for fate in fates)


def text_of(document: Document, span: Span) -> str:
    return " ".join(document.text[span.start : span.end].split())


def _place(document: Document, span: Span) -> dict[str, str]:
    return {"text": text_of(document, span), "section": document.section(span.start)}


def source_named(oracle: Oracle, wanted: str) -> str:
    """A source goes by its name, or by its file's."""
    by_file = [name for name, document in oracle.sources.items() if document.filename == wanted.rpartition("/")[2]]
    if wanted not in oracle.sources and len(by_file) != 1:
        raise InputError(f"the oracle has no source named {quoted(wanted)}{suggest(wanted, oracle.sources)}")
    return wanted if wanted in oracle.sources else by_file[0]


def impact_of(oracle: Oracle, source: str, new: Document) -> Impact:
    following = follow(oracle.sources[source], new)
    known: dict[tuple[Citation, ...], tuple[Fate, ...]] = {}

    def fates(citations: tuple[Citation, ...]) -> tuple[Fate, ...]:
        if citations not in known:
            passages = [oracle.rulebook.passage(citation) for citation in citations if citation.source == source]
            known[citations] = tuple(dict.fromkeys(following.passage(one.start, one.end) for one in passages))
        return known[citations]

    contract = oracle.contract
    records = {record.id: own for record in oracle.records if (own := fates(record.cites))}
    fields = {name: own for name in contract.fields if (own := fates(tuple(contract.citations(name))))}
    return Impact(oracle, source, following, records, fields)
