from collections.abc import Iterable

from oracle_review.history.services import Log, next_number
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.oracles.services import renew_stamp
from oracle_review.sources.following import Move
from oracle_review.sources.lineage import InForce, Lineage
from oracle_review.sources.models import Adoption, PrintedPage, SourceRevision, Successor
from rules.canonical import canonical
from rules.documents.document import Document
from rules.documents.passages import cite
from rules.errors import InputError, quoted, within
from rules.oracle.periods import Period
from rules.oracle.record_reader import read_id


def sources_of(oracle: Oracle) -> InForce[SourceRevision]:
    return Lineage(oracle).sources


def add_source(
    member: Member, name: str, document: Document, original: bytes, period: Period | None = None
) -> SourceRevision:
    """A new source changes what no record rests on, so it needs no review. Only a new oracle's come with a `period`."""
    with within("name"):
        name = read_id(name)
    with member.acting("propose") as log:
        if member.oracle.source_revisions.filter(name=name).exists():
            raise InputError(f"a source is already named {quoted(name)}; choose another name", "name")
        log.note("added the source", name, digest=document.digest)
        renew_stamp(member.oracle.pk)
        source = store_revision(member, name, document, original)
        if period:
            set_period(log, source, period)
        return source


def store_revision(
    member: Member, name: str, document: Document, original: bytes, revises: SourceRevision | None = None
) -> SourceRevision:
    """One that `revises` another counts for nothing until it is adopted. The caller holds the lock."""
    source = SourceRevision.objects.create(
        oracle=member.oracle,
        name=name,
        number=next_number(member.oracle.source_revisions.filter(name=name)),
        revises=revises,
        filename=document.filename,
        original=original,
        text=document.text,
        blocks=canonical([block.to_data() for block in document.blocks]),
        pages=canonical(document.pages),
        notices=canonical(document.notices),
        digest=document.digest,
        added_by=member.user,
    )
    pages = (PrintedPage(source=source, number=at, boxes=boxes) for at, boxes in enumerate(document.boxes, 1))
    PrintedPage.objects.bulk_create(pages, batch_size=100)
    return source


def _put_in_force(source: SourceRevision, period: Period | None, **step: object) -> None:
    period = period or Period()
    Adoption.objects.create(source=source, start=period.start, end=period.end, succeeds=period.succeeds, **step)
    renew_stamp(source.oracle_id)


def set_period(log: Log, source: SourceRevision, period: Period | None) -> None:
    _put_in_force(source, period)
    log.note("set the period of the source", source.name, period=(period or Period()).words())


def adopt_revision(
    log: Log, old: SourceRevision, new: SourceRevision, period: Period | None, cited: Iterable[tuple[int, int]]
) -> None:
    """Which passages are unchanged is stored, so that no later version of ours can judge them otherwise."""
    moves = (Move(old, *span, new) for span in sorted(cited))
    kept = [[*move.fate.old, *move.fate.new] for move in moves if move.state == "unchanged" and move.fate.new]
    _put_in_force(new, period, previous=old, kept=canonical(kept))
    log.note("adopted the source", new.name, revision=new.number, digest=new.digest)


def choose_successor(member: Member, move: Move, start: int, end: int) -> None:
    """Say where a passage went. It changes only what reviewers are offered."""
    cite(move.new.name, move.new.document, start, end)
    with member.acting("propose") as log:
        old = {"old": move.old, "old_start": move.start, "old_end": move.end}
        Successor.objects.create(new=move.new, start=start, end=end, chosen_by=member.user, **old)
        spans = [[move.start, move.end], [start, end]]
        log.note("chose a passage's successor in", move.new.name, revision=move.new.number, spans=spans)
