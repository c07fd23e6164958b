"""How a batch's sample bears on its cases, and they on it. `review.sampling` draws and accepts it."""

from collections.abc import Iterable

from django.db.models import QuerySet

from oracle_review.history.services import Log
from oracle_review.records.models import Batch, Record, Sample, Sampling
from oracle_review.records.shelves import Shelved


def stop_sample(log: Log, batch_id: int | None, why: str) -> None:
    """For good: the cases that it held back go to the queue, one by one."""
    if Sample.objects.filter(batch=batch_id, status__in=Sample.LIVE).update(status=Sample.Status.STOPPED, why=why):
        log.note("stopped the sample of", Batch.objects.get(pk=batch_id or 0).name)


def leave_sample(log: Log, record: Record) -> None:
    """Its proposal is about to be replaced or dropped, and the sample spoke only of the one that was frozen."""
    if record.sampling == Sampling.DRAWN:
        stop_sample(log, record.batch_id, "A case that was drawn has been changed or retracted, or the contract has.")
    elif record.sampling == Sampling.HELD:
        record.sampling = ""


def samples_among(shelves: Iterable[Shelved]) -> QuerySet[Sample]:
    """Those by which any of these records are in force."""
    batches = {shelf.label.batch for shelf in shelves if shelf.label.sampling == Sampling.APPROVED}
    return Sample.objects.filter(batch__in=batches).order_by("pk")
