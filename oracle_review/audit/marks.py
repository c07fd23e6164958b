"""The sentences of a source that no approved record cites, and reviewers' marks on those that hold no requirement."""

from bisect import bisect_right
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from django.db.models import F, QuerySet

from oracle_review.audit.models import Mark
from oracle_review.history.services import BATCH
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Passage
from oracle_review.records.source_citations import Citations
from oracle_review.sources.models import SourceRevision
from oracle_review.sources.parts import Span, merged
from oracle_review.sources.services import sources_of
from rules.audit.sentences import sentences
from rules.documents import passages as engine
from rules.errors import InputError


class _Approved(Citations):
    @cached_property
    def _visible(self) -> QuerySet[Passage]:
        return super()._visible.filter(revision=F("revision__record__approval__revision"))


@dataclass(frozen=True)
class Coverage:
    cited: int
    uncited: list[Span]
    marked: list[Mark]


def marks_on(source: SourceRevision) -> dict[Span, Mark]:
    latest = {(mark.start, mark.end): mark for mark in source.marks.select_related("author").order_by("pk")}
    return {span: mark for span, mark in latest.items() if not mark.taken_back}


def no_requirement(oracle: Oracle) -> list[engine.Passage]:
    return [engine.Passage(name, *span) for name, source in sources_of(oracle).items() for span in marks_on(source)]


def coverage_of(member: Member, source: SourceRevision) -> Coverage:
    """As of now. The passages of a case that this person has yet to answer do not count."""
    quoted, marks = merged(_Approved(member, source).spans), marks_on(source)

    def is_cited(start: int, end: int) -> bool:
        at = bisect_right(quoted, start, key=lambda span: span[1])
        return at < len(quoted) and quoted[at][0] < end

    every = list(sentences(source.document))
    left = [span for span in every if not is_cited(*span)]
    return Coverage(
        len(every) - len(left), [span for span in left if span not in marks], [marks[s] for s in left if s in marks]
    )


def mark(member: Member, source: SourceRevision, spans: Collection[Span], *, taken_back: bool = False) -> int:
    """How many it changed."""
    if not spans or not set(spans) <= set(sentences(source.document)):
        raise InputError("Choose one or more of the listed sentences.")
    with member.acting("review") as log:
        standing = marks_on(source)
        changed = sorted({span for span in spans if (span in standing) == taken_back})
        marks = [Mark(source=source, start=a, end=b, taken_back=taken_back, author=member.user) for a, b in changed]
        Mark.objects.bulk_create(marks, BATCH)
        if changed:
            kind = "took back a mark of no requirement in" if taken_back else "found no requirement in text of"
            log.note(kind, source.name, revision=source.number, spans=changed)
        return len(changed)
