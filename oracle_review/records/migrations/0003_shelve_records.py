"""Shelve the records that exist, and note each case's inputs. It repeats the rules as they are at this migration."""

import hashlib
import json
from collections import Counter

from django.db import migrations
from django.db.models import Max, OuterRef, Subquery
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone

BATCH = 500


def canonical(data: object) -> str:
    return json.dumps(data, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def label_of(record) -> str:
    pending = record.pending
    objection = record.objection if pending else ""
    if record.approval_id:
        state = "stale" if record.stale else "approved"
    else:
        state = (objection or "proposed") if pending else record.ending
    writers = sorted({pending.author_id, pending.first_writer_id}) if pending else []
    disputed, misfit = record.contested or objection == "disputed", bool(pending and pending.misfit)
    return canonical(
        [record.kind, state, disputed, objection, writers, misfit, record.approvals, record.reviewed, 0, ""]
    )


def shelve(apps, schema_editor) -> None:
    Record, Shelf, Proposal = (apps.get_model("records", name) for name in ("Record", "Shelf", "Proposal"))
    Review = apps.get_model("review", "Review")

    def last(rows, path):
        return Subquery(rows.filter(**{path: OuterRef("pk")}).values(path).annotate(at=Max("created")).values("at"))

    proposed = Coalesce(last(Proposal.objects, "record"), "changed")
    Record.objects.update(changed=Greatest(proposed, Coalesce(last(Review.objects, "proposal__record"), proposed)))
    verdicts = {}
    for review in Review.objects.exclude(verdict="matched").order_by("pk").iterator():
        verdicts.setdefault(review.proposal_id, {})[review.reviewer_id] = review.verdict
    shelves = {}
    for record in Record.objects.select_related("pending").iterator():
        given = verdicts.get(record.pending_id, {})
        record.approvals, record.reviewed = Counter(given.values())["approved"], bool(given)
        place = (record.oracle_id, label_of(record), record.approvals, record.reviewed)
        shelves.setdefault(place, []).append(record.pk)
    for (oracle_id, label, approvals, reviewed), ids in shelves.items():
        shelf = Shelf.objects.create(oracle_id=oracle_id, label=label, size=len(ids))
        for start in range(0, len(ids), BATCH):
            records = Record.objects.filter(pk__in=ids[start : start + BATCH])
            records.update(shelf=shelf, approvals=approvals, reviewed=reviewed)


def note_inputs(apps, schema_editor) -> None:
    Revision = apps.get_model("records", "Revision")
    revisions = Revision.objects.filter(record__kind__in=["case", "definition"]).order_by("-record__kind", "pk")
    typical, noted = {}, []
    for pk, oracle_id, content in revisions.values_list("pk", "record__oracle_id", "content").iterator():
        data = json.loads(content)
        if data["kind"] == "definition":
            typical[oracle_id, data["name"]] = data.get("given", {})
        else:
            given = typical.get((oracle_id, data.get("like")), {}) | data.get("given", {})
            digest = hashlib.sha256(canonical([str(oracle_id), given]).encode()).hexdigest()
            noted.append(Revision(pk=pk, inputs=digest[-32:]))
    Revision.objects.bulk_update(noted, ["inputs"], BATCH)


def note_reliance(apps, schema_editor) -> None:
    """A run or release may have relied on any approval so far, so undoing one must not take its record out of force."""
    apps.get_model("oracles", "Oracle").objects.update(frozen=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("records", "0002_batches_and_shelves"), ("review", "0001_initial"), ("oracles", "0002_stamp")]
    operations = [migrations.RunPython(shelve), migrations.RunPython(note_inputs), migrations.RunPython(note_reliance)]
