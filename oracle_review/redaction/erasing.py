"""Taking the records and sources themselves out, and every mention of them. The caller holds the oracle's lock."""

from collections import Counter

from django.db.models import F

from oracle_review.comparisons.models import Split
from oracle_review.history.models import Event
from oracle_review.history.services import Log, batches
from oracle_review.inbox.models import Notice
from oracle_review.oracles.services import renew_stamp
from oracle_review.questions.models import Hold
from oracle_review.records.models import Batch, Proposal, Record, Revision, Sample, Sampling, Shelf
from oracle_review.records.reading import in_batches
from oracle_review.records.sampled import stop_sample
from oracle_review.redaction.names import Names
from oracle_review.redaction.planning import Plan
from oracle_review.redaction.rows import among, delete, unguarded
from oracle_review.review.deciding import settle
from oracle_review.review.models import Desk, Glimpse
from oracle_review.triage.models import Verdict

REMOVED = "Removed by a redaction."


def erase_records(log: Log, plan: Plan) -> set[str]:
    """Gives the names that the imports had, of which nothing is left."""
    ids, records = set(plan.records), Record.with_held_back.all()
    imports, inputs = among(records, "pk", ids, "batch"), among(Revision.objects.all(), "record", ids, "inputs")
    doubted = among(Hold.objects.all(), "question", ids, "record") - ids
    for batch_id in among(records.filter(sampling__in=[Sampling.DRAWN, Sampling.HELD]), "pk", ids, "batch"):
        stop_sample(log, batch_id, "Some of its cases were redacted.")
    shelves: Counter[int] = Counter()
    for batch in batches(ids):
        shelves.update(records.filter(pk__in=batch).values_list("shelf", flat=True))
        # These notes were copied into the records that they led to.
        unguarded(Verdict).filter(proposed__in=batch).exclude(note="").update(note=REMOVED)
        unguarded(Proposal).filter(waits_for__in=batch).update(note=REMOVED)
    for shelf_id, count in shelves.items():
        Shelf.objects.filter(pk=shelf_id).update(size=F("size") - count)
    delete(Record, ids)
    renew_stamp(plan.oracle.pk)
    inputs -= among(Revision.objects.all(), "inputs", inputs, "inputs") | among(
        Split.objects.all(), "inputs", inputs, "inputs"
    )
    delete(Glimpse, among(Glimpse.objects.all(), "inputs", inputs))
    Desk.objects.filter(oracle=plan.oracle, last=None).update(last_name="")
    for waiting in in_batches(sorted(doubted)):
        for record in waiting:
            settle(log, record)
    emptied = Batch.objects.filter(pk__in=imports - among(records, "batch", imports, "batch"))
    names = set(emptied.values_list("name", flat=True))
    emptied.update(name="A redacted import")
    return names


def erase_mentions(plan: Plan, names: Names) -> None:
    """In the sentences that we write ourselves."""
    oracle = plan.oracle
    for model, rows, column in (
        (Sample, Sample.objects.filter(batch__oracle=oracle), "why"),
        (Proposal, Proposal.objects.filter(record__oracle=oracle).exclude(misfit=""), "misfit"),
    ):
        for batch in batches(pk for pk, text in rows.values_list("pk", column) if names.found_in(text)):
            unguarded(model).filter(pk__in=batch).update(**{column: REMOVED})
    pages = {oracle.url("finding", pk) for pk in plan.findings} | {oracle.url("split", pk) for pk in plan.splits}
    notices = Notice.objects.filter(oracle=oracle).values_list("pk", "text", "path")
    delete(Notice, [pk for pk, text, path in notices if path in pages or names.found_in(text.partition(" ")[2])])


def blank_events(plan: Plan, names: Names) -> list[int]:
    """Gives their places."""
    events = unguarded(Event).filter(chain=str(plan.oracle.pk)).exclude(content="")
    rows = events.values_list("sequence", "content").iterator(2000)
    places = [place for place, content in rows if names.are_named_by(content)]
    for batch in batches(places):
        events.filter(sequence__in=batch).update(content="", salt="")
    return places
