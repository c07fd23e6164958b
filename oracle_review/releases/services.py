from django.conf import settings
from django.utils import timezone

from oracle_review.home import secret
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.records import gate
from oracle_review.records.reading import in_force
from oracle_review.records.shelves import how_many, shelves_of
from oracle_review.releases.models import Release
from oracle_review.releases.snapshots import take_snapshot, thaw
from oracle_review.web.refusals import Refused, require
from rules import shapes
from rules.audit.contradictions import contradictions
from rules.checking.plan import Planner
from rules.oracle import release as engine
from rules.oracle.files import zipped
from rules.oracle.oracle import Oracle as Frozen
from rules.oracle.records import CHECKED_KINDS
from rules.oracle.signing import public_key

PUT_IT_RIGHT = "Correct or suspend the record that is wrong, and have that approved. An audit shows the inputs."


def why_nothing_to_check(oracle: Oracle) -> str:
    if how_many(shelves_of(oracle), lambda label: label.in_force and label.kind in CHECKED_KINDS):
        return ""
    return "No case, assertion or relation has been approved yet, so there is nothing to check a candidate against."


def why_not_release(member: Member) -> str:
    stale = list(in_force(member.oracle).filter(stale=True).values_list("key", flat=True)[:5])
    doubt = f"Some approvals are stale ({', '.join(stale)}). Confirm or suspend them first." if stale else ""
    return member.why_not("release") or why_nothing_to_check(member.oracle) or doubt


def _contradiction_in(member: Member, frozen: Frozen) -> str:
    if misplaced := Planner(frozen).contradictions():
        return misplaced[0]
    if not (found := contradictions(frozen).found):
        return ""
    keys = found[0].records
    if gate.hidden_from(member).filter(key__in=keys).exists():
        return "a case that you have yet to answer takes part, so the records are not named"
    others = f", and there {'are' if found[2:] else 'is'} {len(found) - 1:,} more like that" if found[1:] else ""
    return f"no program could satisfy {' together with '.join(keys)}{others}"


def make_release(member: Member, name: str) -> Release:
    """Releasing twice with nothing changed gives the same release."""
    oracle, name, signing_key = member.oracle, shapes.prose(name), secret(settings.HOME / "signing.key")
    with member.acting("release"):
        require(why_not_release(member))
        examined = take_snapshot(oracle)
    frozen = thaw(examined)
    # The search may take long, and must not hold up the oracle's writers.
    if contradiction := _contradiction_in(member, frozen):
        raise Refused(f"The oracle contradicts itself: {contradiction}. {PUT_IT_RIGHT}")
    with member.acting("release") as log:
        require(why_not_release(member))
        snapshot = take_snapshot(oracle)
        if snapshot.hash != examined.hash:
            raise Refused("Something was approved while the release was being checked. Sign it again.")
        latest = oracle.releases.defer("content").order_by("sequence").last()
        if latest and (latest.snapshot_id, latest.name) == (snapshot.pk, name):
            return latest
        sequence, now = latest.sequence + 1 if latest else 1, timezone.now().isoformat(timespec="seconds")
        facts = engine.Release(str(oracle.pk), sequence, name, now, public_key(signing_key), snapshot.standing)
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
    released = release.snapshot.approval_ids
    cases = member.oracle.records.filter(kind="case").select_related("latest")
    gate.pass_through(member, [record for record in cases if record.key in released], chosen=True)
    return bytes(release.content)


def commands(release: Release) -> dict[str, str]:
    """The whole command that gates CI, pinned each way."""
    start = f"oracle-review check {release.filename} rule.py:decide"
    return {
        "by_hash": f"{start} --hash {release.snapshot.hash}",
        "by_key": f"{start} --key {release.key} --oracle-id {release.oracle_id} --min-sequence {release.sequence}",
    }
