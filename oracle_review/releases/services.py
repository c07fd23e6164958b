from dataclasses import replace

from django.utils import timezone

from oracle_review.candidates.services import server_options, why_not_run_code
from oracle_review.history.models import Chain
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.records import gate
from oracle_review.records.shelves import how_many, shelves_of
from oracle_review.records.source_changes import is_sweeping
from oracle_review.releases import keys
from oracle_review.releases.held_back import count_stale
from oracle_review.releases.models import Release, Snapshot
from oracle_review.releases.snapshots import take_snapshot, thaw
from oracle_review.releases.stale import stale_records
from oracle_review.web.refusals import Refused, require
from rules import shapes
from rules.audit.contradictions import contradictions
from rules.checking.plan import Planner
from rules.checking.references import Supplier
from rules.oracle import release as engine
from rules.oracle.files import zipped
from rules.oracle.oracle import Oracle as Frozen
from rules.oracle.records import CHECKED_KINDS, Reference
from rules.oracle.signing import public_key
from rules.oracle.stored.faults import faults_in
from rules.oracle.stored.gaps import gaps_in

PUT_IT_RIGHT = "Correct or suspend the record that is wrong, and have that approved. An audit shows the inputs."
REFERENCE_SECONDS = 20


def why_nothing_to_check(oracle: Oracle) -> str:
    if oracle.is_state:
        is_enough = {"gold", "table"} <= {shelf.label.kind for shelf in shelves_of(oracle) if shelf.label.in_force}
        return "" if is_enough else "The gold data and a table must be approved before there is anything to check."
    if how_many(shelves_of(oracle), lambda label: label.in_force and label.kind in CHECKED_KINDS):
        return ""
    return "No case, assertion or relation has been approved yet, so there is nothing to check a candidate against."


def why_not_release(member: Member) -> str:
    stale = [record.name for record in stale_records(member.oracle)[:5]]
    doubt = f"Some approvals are stale ({', '.join(stale)}). Confirm or suspend them first." if stale else ""
    if not doubt and count_stale(member.oracle):
        doubt = "Some held-back cases are stale. A reviewer must confirm, correct or suspend them first."
    if is_sweeping(member.oracle):
        doubt = "A change to a source is still being applied, and may make some approvals stale. Wait for that to end."
    return member.why_not("release") or why_nothing_to_check(member.oracle) or doubt


def _contradiction_in(member: Member, frozen: Frozen) -> str:
    if misplaced := Planner(frozen).contradictions():
        return misplaced[0]
    if not (found := contradictions(frozen).found):
        return ""
    ids = found[0].records
    if gate.hidden_from(member).filter(key__in=ids).exists():
        return "a case that you have yet to answer takes part, so the records are not named"
    others = f", and there {'are' if found[2:] else 'is'} {len(found) - 1:,} more like that" if found[1:] else ""
    return f"no program could satisfy {' together with '.join(ids)}{others}"


def _why_nothing_could_pass(frozen: Frozen) -> str:
    terms = frozen.rulebook.terms
    found = [gap.words for gap in gaps_in(terms)] or [fault.words for fault in faults_in(terms)]
    more = f" There {'are' if found[2:] else 'is'} {len(found) - 1:,} more: see Tables." if found[1:] else ""
    return f"No application could pass what is approved. {found[0].removesuffix('.')}.{more}" if found else ""


def _fault_in_a_reference(member: Member, frozen: Frozen) -> str:
    """Only a wrong answer counts. One that is slow, or cannot run here, may well run where the release is used."""
    references = frozen.of_kind(Reference)
    if not references or why_not_run_code():
        return ""
    planner, options = Planner(frozen), replace(server_options(), time_limit=REFERENCE_SECONDS / len(references))
    for reference in references:
        how = Supplier(planner, reference, options, None).supplied(planner.plan(reference)).fault.partition(": ")[2]
        if how.startswith(("it fails the ", "it differs from the ")):
            is_telling = gate.hidden_from(member).exists()
            return f"the reference {reference.id} {'disagrees with another record' if is_telling else how[3:]}"
    return ""


def as_it_would_be_released(member: Member) -> Snapshot:
    """Looking relies on nothing, so it leaves a review as free to be undone as it was."""
    with member.acting("release"):
        row = Oracle.objects.filter(pk=member.oracle.pk)
        frozen = row.values_list("frozen", flat=True).get()
        snapshot = take_snapshot(member.oracle)
        row.update(frozen=frozen)
        return snapshot


def make_release(member: Member, name: str, seen: str = "") -> Release:
    """Releasing twice with nothing changed gives the same release. `seen` is the hash whose changes were read."""
    oracle, name = member.oracle, shapes.prose(name)
    with member.acting("release"):
        require(why_not_release(member))
        examined = take_snapshot(oracle)
    if seen not in ("", examined.hash):
        raise Refused("Something has been approved since you looked. See again what a release would change.")
    frozen = thaw(examined)
    # The search may take long, and must not hold up the oracle's writers.
    if oracle.is_state:
        require(_why_nothing_could_pass(frozen))
    elif contradiction := _contradiction_in(member, frozen) or _fault_in_a_reference(member, frozen):
        raise Refused(f"The oracle contradicts itself: {contradiction}. {PUT_IT_RIGHT}")
    with member.acting("release") as log:
        require(why_not_release(member))
        snapshot = take_snapshot(oracle)
        if snapshot.hash != examined.hash:
            raise Refused("Something was approved while the release was being checked. Sign it again.")
        latest = oracle.releases.defer("content").order_by("sequence").last()
        key = public_key(signing_key := keys.signing_key())
        if latest and (latest.snapshot_id, latest.name, latest.key) == (snapshot.pk, name, key):
            return latest
        sequence, now = latest.sequence + 1 if latest else 1, timezone.now().isoformat(timespec="seconds")
        history = Chain.objects.get(key=str(oracle.pk)).mark
        facts = engine.Release(
            str(oracle.pk), sequence, name, now, key, snapshot.standing, keys.endorsements_of(key), history
        )
        content = zipped(engine.release_files(frozen, facts, signing_key))
        log.note("made release", str(sequence), hash=snapshot.hash)
        return oracle.releases.create(
            snapshot=snapshot, sequence=sequence, name=name, key=facts.key, content=content, released_by=member.user
        )


def why_not_hand_over(release: Release) -> str:
    if release.is_withdrawn:
        return f"Release {release.sequence} is withdrawn, because it held something that has since been redacted."
    return ""


def hand_over(member: Member, release: Release) -> bytes:
    """A release holds its answers, so fetching one is choosing to see them."""
    require(why_not_hand_over(release))
    gate.hand_over(member, lambda: release.snapshot.approval_ids)
    return bytes(release.content)


def commands(release: Release) -> dict[str, str]:
    """The whole command that gates CI, pinned each way."""
    start = f"oracle-review check {release.filename} rule.py:decide"
    if release.oracle.is_state:
        start = f"oracle-review state gate {release.filename} application.yaml"
    by_hash = f"--hash {release.snapshot.hash}"
    by_key = f"--key {release.key} --oracle-id {release.oracle_id} --min-sequence {release.sequence}"
    if keys.may_have_leaked(release.key):
        return {"by_hash": f"{start} {by_hash}", "by_key": ""}
    return {"by_hash": f"{start} {by_key} {by_hash}", "by_key": f"{start} {by_key}"}
