"""What happens to a batch's sample when one of its cases is changed or faulted."""

from oracle_review.history.services import Log
from oracle_review.records.models import Record, Sample, Sampling


def stop_sample(log: Log, record: Record, why: str) -> None:
    """For good: the cases that it held back go to the queue, one by one."""
    if Sample.objects.filter(batch=record.batch_id, status__in=Sample.LIVE).update(
        status=Sample.Status.STOPPED, why=why
    ):
        log.note("stopped the sample at", record.name)


def leave_sample(log: Log, record: Record) -> None:
    """Its proposal is about to be replaced or dropped, and the sample spoke only of the one that was frozen."""
    if record.sampling == Sampling.DRAWN:
        stop_sample(log, record, "A case that was drawn has been changed or retracted, or the contract has.")
    elif record.sampling == Sampling.HELD:
        record.sampling = ""
