"""A pushed folder's sources: each is added, or its new text or period is proposed."""

from oracle_review.oracles.access import Member
from oracle_review.records.models import CONTRACT
from oracle_review.records.reading import setting
from oracle_review.records.source_changes import SourceChange
from oracle_review.revisions.services import propose_correction, propose_period, propose_successor, record_of
from oracle_review.sources.lineage import Lineage
from oracle_review.sources.models import Adoption, SourceRevision
from oracle_review.sources.services import add_source
from oracle_review.workflows.push_fates import BEHIND, EDITED, LEFT_OUT, NEW, UNCHANGED, Fate
from rules.oracle.oracle import Oracle
from rules.oracle.periods import Period

_MOVED_ON = BEHIND, "the server has had it so, and has since changed it or turned that down"


def _changes_to(source: SourceRevision) -> tuple[SourceChange | None, list[SourceChange]]:
    """The one that awaits review, and all that were ever proposed."""
    if (record := record_of(source)) is None:
        return None, []
    pending = SourceChange.read(record.pending.revision.data) if record.pending else None
    return pending, [SourceChange.read(revision.data) for revision in record.revisions.all()]


def push_source(member: Member, folder: Oracle, name: str, note: str, force: bool) -> Fate:
    lineage, document = Lineage(member.oracle), folder.sources[name]
    period, original = folder.rulebook.periods.get(name, Period()), folder.originals.get(name, document.text.encode())
    current, is_empty = lineage.sources.get(name), setting(member.oracle, CONTRACT) is None
    if current is None and (is_empty or not period.succeeds):
        current = add_source(member, name, document, original, period if is_empty and period != Period() else None)
        if is_empty or period == Period():
            return NEW, ""
        propose_period(member, current, period.start, period.end, note)
        return NEW, "its period awaits review"
    if current and current.digest == document.digest:
        return _push_period(member, folder, current, lineage, note, force)
    if (earlier := current or lineage.sources.get(period.succeeds)) is None:
        return LEFT_OUT, f"it succeeds {period.succeeds}, which must be adopted first"
    pending = _changes_to(earlier)[0]
    if pending and (pending.new_name, pending.digest) == (name, document.digest):
        return UNCHANGED, ""
    if not force and member.oracle.source_revisions.filter(name=name, digest=document.digest).exists():
        return _MOVED_ON
    if current:
        propose_correction(member, current, document, original, note)
        return EDITED, "its new text is proposed as a correction"
    assert period.start is not None
    propose_successor(member, earlier, document, original, name, period.start, note)
    return NEW, f"it is proposed as the successor of {earlier.name}"


def _push_period(
    member: Member, folder: Oracle, source: SourceRevision, lineage: Lineage, note: str, force: bool
) -> Fate:
    wanted, now = (periods.get(source.name, Period()) for periods in (folder.rulebook.periods, lineage.periods))
    pending, proposed = _changes_to(source)
    # A successor that is yet to be adopted will close this period itself.
    successors = [name for name, period in folder.rulebook.periods.items() if period.succeeds == source.name]
    is_closed_later = any(name not in lineage.sources for name in successors) and wanted.start == now.start
    if wanted == now or is_closed_later or (pending and not pending.has_new_text and pending.period == wanted):
        return UNCHANGED, ""
    adopted = Adoption.objects.filter(source__oracle=member.oracle, source__name=source.name).defer("kept")
    known = {Period(), *(each.period for each in adopted), *(each.period for each in proposed if not each.succeeds)}
    if wanted in known and not force:
        return _MOVED_ON
    if wanted.succeeds != now.succeeds:
        return LEFT_OUT, "which source it succeeds cannot be changed"
    propose_period(member, source, wanted.start, wanted.end, note)
    return EDITED, f"its period is proposed: {wanted.words()}"
