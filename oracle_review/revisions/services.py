"""Proposing a change to a source. A reviewer's approval adopts it: see `records.adopting`."""

from datetime import date

from oracle_review.history.services import Log
from oracle_review.jobs.services import enqueue
from oracle_review.oracles.access import Member
from oracle_review.records.adopting import SWEEP_TASK
from oracle_review.records.models import CONTRACT, SOURCE, Action, Proposal, Record, Sweep
from oracle_review.records.reading import context_of, setting
from oracle_review.records.revisions import next_revision
from oracle_review.records.services import UNCHANGED, open_proposal
from oracle_review.records.source_changes import NEEDS_AS_OF, SourceChange, check_change
from oracle_review.sources.lineage import Lineage
from oracle_review.sources.models import SourceRevision
from oracle_review.sources.services import adopt_revision, sources_of, store_revision
from oracle_review.web.refusals import Refused, require
from rules import shapes
from rules.documents.document import Document
from rules.documents.following import follow
from rules.errors import InputError, quoted, within
from rules.oracle.periods import Period
from rules.oracle.record_reader import MAX_ID, read_id


def _key(source: SourceRevision) -> str:
    return f":{SOURCE} {source.name}"[:MAX_ID]


def record_of(source: SourceRevision) -> Record | None:
    """The one under which changes to this source are reviewed."""
    return Record.objects.filter(oracle=source.oracle_id, key=_key(source)).first()


def why_not_change(member: Member, source: SourceRevision) -> str:
    if sources_of(member.oracle).get(source.name) != source:
        return "This revision is not the one in force. Open that one to change it."
    if (record := record_of(source)) and record.pending_id:
        return "A change to this source already awaits review. That must be settled or retracted first."
    return member.why_not("propose")


def _propose(member: Member, log: Log, source: SourceRevision, change: SourceChange, note: str) -> Proposal:
    if setting(member.oracle, CONTRACT) is None:
        raise InputError(NEEDS_AS_OF)
    check_change(change, context_of(member.oracle))
    record = record_of(source) or member.oracle.records.create(key=_key(source), kind=SOURCE)
    revision = next_revision(record, change.to_data(), change.words(), member.user)
    revision.save()
    return open_proposal(log, record, revision, Action.ADOPT, member.user, note=shapes.prose(note))


def _require_new_words(source: SourceRevision, document: Document) -> None:
    if (document.text, document.blocks) == (source.document.text, source.document.blocks):
        raise InputError(f"That has the very text of {source.title}, so there is nothing to adopt.")


def _change(old: SourceRevision, new: SourceRevision, period: Period, added: int = 0) -> SourceChange:
    return SourceChange(old.name, old.number, new.name, new.number, new.digest, period, added)


def propose_correction(
    member: Member, source: SourceRevision, document: Document, original: bytes, note: str = ""
) -> Proposal | SourceRevision:
    """In an oracle with no contract yet nothing can cite the source, so the revision is adopted at once."""
    _require_new_words(source, document)
    added = len(follow(source.document, document).added)
    with member.acting("propose") as log:
        require(why_not_change(member, source))
        new = store_revision(member, source.name, document, original, source)
        if setting(member.oracle, CONTRACT) is None:
            adopt_revision(log, source, new, None, ())
            return new
        period = Lineage(member.oracle).periods.get(source.name, Period())
        return _propose(member, log, source, _change(source, new, period, added), note)


def propose_successor(
    member: Member, source: SourceRevision, document: Document, original: bytes, name: str, start: date, note: str = ""
) -> Proposal:
    _require_new_words(source, document)
    with within("name"):
        name = read_id(name)
    if start == date.min:
        raise InputError("no day is left before this one for the old source", "start")
    added = len(follow(source.document, document).added)
    with member.acting("propose") as log:
        require(why_not_change(member, source))
        # One that was offered as this source's successor before, and never adopted, leaves its name free.
        namesakes = member.oracle.source_revisions.filter(name=name).exclude(revises__name=source.name)
        if name in sources_of(member.oracle) or namesakes.exists():
            raise InputError(f"a source is already named {quoted(name)}; choose another name", "name")
        if later := Lineage(member.oracle).successor_of(source.name):
            raise Refused(f"{later.name} succeeds {source.name} already. Add the new revision to that one.")
        new = store_revision(member, name, document, original, source)
        return _propose(member, log, source, _change(source, new, Period(start, None, source.name), added), note)


def propose_period(
    member: Member, source: SourceRevision, start: date | None, end: date | None, note: str = ""
) -> Proposal:
    with member.acting("propose") as log:
        require(why_not_change(member, source))
        before = Lineage(member.oracle).periods.get(source.name, Period())
        if (period := Period(start, end, before.succeeds)) == before:
            raise Refused(UNCHANGED)
        return _propose(member, log, source, _change(source, source, period), note)


def resume(member: Member, sweep: Sweep) -> None:
    """After its job has failed for good."""
    with member.acting("propose") as log:
        sweep = Sweep.objects.select_related("job").get(pk=sweep.pk)
        if not sweep.is_done and sweep.job and not sweep.job.is_active:
            sweep.job = enqueue(SWEEP_TASK)
            sweep.save()
            log.note("went on applying the change to", sweep.source.name)
