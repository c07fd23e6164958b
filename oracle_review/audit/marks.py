"""The sentences of a source that no approved record cites, and reviewers' marks on those that hold no requirement."""

from bisect import bisect_right
from collections.abc import Collection
from copy import copy
from dataclasses import dataclass
from functools import cached_property

from django.db.models import F, QuerySet

from oracle_review.audit.models import Mark
from oracle_review.history.services import BATCH
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Passage
from oracle_review.records.source_citations import Citations
from oracle_review.sources.following import following
from oracle_review.sources.lineage import Lineage
from oracle_review.sources.models import BULKY, SourceRevision
from oracle_review.sources.parts import Span, merged
from rules.audit.sentences import sentences
from rules.documents import passages as engine
from rules.documents.document import Document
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
    rows, own = source.marks.select_related("author").order_by("pk"), {}
    spans = list(sentences(source.document)) if rows else []
    for row in rows:  # What was once taken for one sentence may now be several.
        first, last = (bisect_right(spans, at, key=lambda span: span[1]) for at in (row.start, row.end))
        for span in spans[first:last]:
            own[span] = mark = copy(row)
            mark.start, mark.end = span
    return {span: mark for span, mark in (_inherited(source) | own).items() if not mark.taken_back}


def _inherited(source: SourceRevision) -> dict[Span, Mark]:
    """A mark goes with its sentence into a new revision, where that is unchanged."""
    old = SourceRevision.objects.defer(*BULKY).filter(pk=source.revises_id).first() if source.revises_id else None
    if old is None or not (marks := marks_on(old)):
        return {}
    spans, inherited = list(sentences(source.document)), {}
    for span, mark in marks.items():
        fate = following(old, source).passage(*span)
        if fate.state == "unchanged" and fate.new:
            for start, end in spans[bisect_right(spans, fate.new.start, key=lambda each: each[1]) :][:1]:
                mark.start, mark.end = start, end
                inherited[start, end] = mark
    return inherited


def no_requirement(oracle: Oracle, frozen: dict[str, Document]) -> list[engine.Passage]:
    """In the texts that a snapshot holds. One that it holds only for stale records requires nothing any more."""
    revisions, passages = Lineage(oracle).revisions.values(), []
    held = {each.name: each for each in revisions if each.name in frozen and each.digest == frozen[each.name].digest}
    for name, document in frozen.items():
        spans = marks_on(held[name]) if name in held else [(0, len(document.text))]
        passages += [engine.Passage(name, *span) for span in spans]
    return passages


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
