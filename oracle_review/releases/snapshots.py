"""Freezing what is in force."""

import threading
from dataclasses import replace
from functools import lru_cache
from uuid import UUID

from django.db.models import Count, Max, Q, Sum
from django.utils import timezone

from oracle_review.oracles.models import Oracle
from oracle_review.records.footing import MIGRATING
from oracle_review.records.models import Record
from oracle_review.records.reading import Context, context_of, in_force
from oracle_review.records.requoting import Requoter
from oracle_review.records.source_changes import is_sweeping
from oracle_review.releases.held_back import in_force_now
from oracle_review.releases.models import BULKY, Archive, Latest, Snapshot
from oracle_review.releases.standing import standing_of
from oracle_review.review.models import Review, Undo
from oracle_review.web.refusals import Refused
from rules.canonical import canonical_bytes, digest, sha256
from rules.oracle import oracle as engine
from rules.oracle.files import Zip, zipped
from rules.oracle.line_reader import LineReader
from rules.oracle.lines import canonical_lines
from rules.oracle.snapshot import RECORDS, files_around, read_snapshot
from rules.oracle.standing import HeldBack

_thawing = threading.Lock()


def edition(oracle: Oracle) -> str:
    """Cheap to work out, and different whenever what is in force is: proposals' ids only rise."""
    sides = {"": Q(held_back=False), "held_": Q(held_back=True)}
    totals = Record.with_held_back.filter(oracle=oracle).aggregate(
        **{f"{side}count": Count("approval", filter=rows) for side, rows in sides.items()},
        **{f"{side}sum": Sum("approval_id", filter=rows) for side, rows in sides.items()},
        stale=Count("pk", filter=Q(stale=True)),
    )
    sources = oracle.source_revisions.filter(revises=None).count()
    held_back = f"-{digest([totals['held_count'], int(totals['held_sum'])])[-16:]}" if totals["held_count"] else ""
    return f"{totals['count']}-{totals['sum']}-{totals['stale']}-{sources}{held_back}"


def _mark(oracle: Oracle, current: str) -> str:
    """Different whenever a snapshot might be. A late review changes no record, and any other change does."""
    records = oracle.records.aggregate(count=Count("pk"), changed=Max("changed"))
    last = [model.objects.aggregate(last=Max("pk"))["last"] for model in (Review, Undo)]
    return digest([current, records["count"], str(records["changed"]), last, oracle.slug, oracle.title])


def _in_force(oracle: Oracle, context: Context) -> tuple[dict[str, int], list[bytes], Requoter]:
    """Each record's approved proposal and canonical line. One written against another contract is read anew."""
    requoter = Requoter(context)
    contract, approval_ids, older = context.rulebook.contract, {}, {}
    lines: list[bytes] = []
    reader = LineReader(contract)
    columns = ("key", "approval_id", "approval__revision__content", "approval__revision__contract_id")
    for key, approval_id, written, contract_id, era in in_force(oracle).values_list(
        *columns, "approval__revision__era"
    ):
        content = written if era == context.lineage.era else requoter.line(key, written, era)
        if contract_id != context.contract.pk:
            older[len(lines)] = reader.read(content)
        approval_ids[key] = approval_id
        lines.append(content.encode())
    for at, line in zip(older, canonical_lines(list(older.values()), contract), strict=True):
        lines[at] = line
    return approval_ids, lines, requoter


def take_snapshot(oracle: Oracle) -> Snapshot:
    """The caller holds the oracle's lock, and notes the event."""
    Oracle.objects.filter(pk=oracle.pk).update(frozen=timezone.now())
    current = edition(oracle)
    mark = _mark(oracle, current)
    if known := Latest.objects.filter(oracle=oracle, mark=mark).first():
        return Snapshot.objects.defer(*BULKY).get(pk=known.snapshot_id)
    snapshot = _freeze(oracle, current)
    Latest.objects.update_or_create(oracle=oracle, defaults={"mark": mark, "snapshot": snapshot})
    return snapshot


def _freeze(oracle: Oracle, current: str) -> Snapshot:
    context = context_of(oracle, proposed=False)
    if context.is_migrating:
        raise Refused(MIGRATING)
    if unapproved := context_of(oracle).rulebook.examine_contract().uses - set(context.rulebook.scope.names):
        raise Refused(
            f"The contract uses the definition of {', '.join(sorted(unapproved))}, which has not been approved yet."
        )
    approval_ids, lines, requoter = _in_force(oracle, context)
    if context.rulebook.periods and is_sweeping(oracle):
        requoter.note_cases_outside_their_periods(lines)
    rulebook = requoter.rulebook()
    whole = engine.hash_of(rulebook, dict(zip(approval_ids, map(sha256, lines), strict=True)))
    held = in_force_now(oracle)
    standing = standing_of(oracle, approval_ids, requoter.displaced)
    standing = replace(standing, held_back=HeldBack(held.cases, held.digest) if held else None)
    fields = {
        "hash": whole,
        "edition": current,
        "contract": context.contract,
        "standing_text": canonical_bytes(standing.to_data()).decode(),
        "approvals_text": canonical_bytes(approval_ids).decode(),
    }
    latest = oracle.snapshots.defer(*BULKY).order_by("pk").last()
    if latest and all(getattr(latest, name) == value for name, value in fields.items()):
        return latest
    archive = oracle.archives.defer("content").filter(hash=whole).first()
    if archive is None:
        files = files_around(engine.Oracle(oracle.slug, oracle.title, rulebook, ()), lines)
        archive = oracle.archives.create(hash=whole, content=zipped(files, level=1))
    snapshot = oracle.snapshots.create(archive=archive, **fields)
    if held:
        held.snapshot = snapshot
        held.save()
    return snapshot


def thaw(snapshot: Snapshot) -> engine.Oracle:
    """Read by the same code that reads a release offline. The last one is kept, as every part of a run needs it."""
    if snapshot.withdrawn:
        raise Refused("This was withdrawn by a redaction.")
    with _thawing:
        return _thawed(snapshot.archive_id, snapshot.oracle_id, snapshot.hash)


@lru_cache(maxsize=1)
def _thawed(archive_id: int, oracle_id: UUID, whole: str) -> engine.Oracle:
    files = Zip(bytes(Archive.objects.get(pk=archive_id, oracle=oracle_id, hash=whole).content))
    oracle, lines = read_snapshot(files), files.read(RECORDS).split(b"\n")[:-1]
    return replace(
        oracle, known_digests={record.id: sha256(line) for record, line in zip(oracle.records, lines, strict=True)}
    )
