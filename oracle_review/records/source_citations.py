"""Which records cite each passage of a source, as far as this person may know."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count, Exists, F, Max, Min, OuterRef, Q, QuerySet

from oracle_review.oracles.access import Member
from oracle_review.records import gate
from oracle_review.records.held_back import open_to, records_for
from oracle_review.records.models import Passage, Record
from oracle_review.records.reading import with_revisions
from oracle_review.sources.models import SourceRevision
from oracle_review.sources.parts import Span
from oracle_review.sources.rendering import Excerpt

NAMED = 6
MOST_COUNTED = 1_000
_MOST_CROWDED = 100


@dataclass(frozen=True)
class Cited:
    excerpt: Excerpt
    records: list[Record]
    others: int
    is_capped: bool


class Citations:
    """A table of cases may cite one passage 100,000 times, so a crowded passage's records are never all joined."""

    def __init__(self, member: Member, source: SourceRevision, within: Span | None = None) -> None:
        self.member, self.source = member, source
        self.passages = source.passages.filter(**{"start__lt": within[1], "end__gt": within[0]} if within else {})

    @cached_property
    def _groups(self) -> dict[Span, tuple[int, int, int]]:
        """For each passage, how many rows cite it, and the first and last of them."""
        rows = self.passages.values_list("start", "end").annotate(Count("pk"), Min("pk"), Max("pk"))
        return {(start, end): (count, first, last) for start, end, count, first, last in rows}

    @cached_property
    def _visible(self) -> QuerySet[Passage]:
        record = "revision__record"
        standing = Q(revision=F(f"{record}__approval__revision")) | Q(revision=F(f"{record}__pending__revision"))
        hidden = gate.hidden_from(self.member).filter(pk=OuterRef(record))
        return self.passages.filter(standing, open_to(self.member, record), ~Exists(hidden))

    def rows(self, span: Span) -> QuerySet[Passage]:
        """A record has two while an edit to it is pending."""
        _, first, last = self._groups.get(span, (0, 0, 0))
        return self._visible.filter(pk__range=(first, last), start=span[0], end=span[1]).order_by("pk")

    @cached_property
    def spans(self) -> list[Span]:
        crowded = [span for span, (count, *_) in self._groups.items() if count > MOST_COUNTED][:_MOST_CROWDED]
        ordinary = self._visible
        for start, end in crowded:
            ordinary = ordinary.exclude(start=start, end=end)
        found = [span for span in crowded if self.rows(span).exists()]
        return sorted([*found, *ordinary.values_list("start", "end").distinct()])

    def shown(self, record_ids: list[int]) -> dict[int, Record]:
        """Learning which passage a case cites counts as seeing it."""
        records = with_revisions(records_for(self.member).filter(pk__in=record_ids)).order_by("pk")
        return {record.pk: record for record in gate.those_seen(self.member, records)}

    def of(self, spans: list[Span]) -> list[Cited]:
        rows = {
            span: list(self.rows(span).values_list("revision__record", flat=True)[: MOST_COUNTED + 1]) for span in spans
        }
        ids = {span: list(dict.fromkeys(found)) for span, found in rows.items()}
        records = self.shown([pk for found in ids.values() for pk in found[:NAMED]])
        return [
            Cited(
                Excerpt(self.source, *span),
                [records[pk] for pk in found[:NAMED] if pk in records],
                len(found[NAMED:]),
                len(rows[span]) > MOST_COUNTED,
            )
            for span, found in ids.items()
        ]
