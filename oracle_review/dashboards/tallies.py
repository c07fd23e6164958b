"""The backlogs of past days. Nothing else records when each thing stopped waiting, so a worker notes them daily."""

from datetime import date, timedelta
from itertools import accumulate, pairwise

from django.db.models import Exists, OuterRef
from django.utils import timezone

from oracle_review.dashboards.models import Tally
from oracle_review.dashboards.selections import Row, Selection, record_rows, triage_rows
from oracle_review.history.models import Chain
from oracle_review.history.services import writing
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Record
from oracle_review.records.shelves import shelves_of
from oracle_review.runs.packing import pack, unpack
from oracle_review.triage.services import backlog_of
from oracle_review.web.figures import PERIODS, day_words

KEPT_FOR = timedelta(weeks=PERIODS)


def take_tallies() -> None:
    """Of yesterday, for each oracle that has none yet."""
    yesterday = timezone.localdate() - timedelta(days=1)
    taken = Tally.objects.filter(oracle=OuterRef("pk"), last__gte=yesterday)
    for oracle in Oracle.objects.filter(~Exists(taken), created__date__lte=yesterday):
        with writing(oracle.pk, "a worker"):
            _take(oracle, yesterday)


def _take(oracle: Oracle, yesterday: date) -> None:
    """The oracle has stood as it does since its last event, which also covers days on which the server was off."""
    chain, before = Chain.objects.get(key=str(oracle.pk)), oracle.tallies.defer("ids").order_by("last").last()
    if before and (before.last >= yesterday or before.events == chain.length):
        oracle.tallies.filter(pk=before.pk).update(last=max(before.last, yesterday))
        return
    waiting = Record.objects.filter(shelf__in=[shelf.pk for shelf in shelves_of(oracle) if shelf.label.waiting])
    records, triage = sorted(waiting.values_list("pk", flat=True)), backlog_of(oracle)
    steps = [later - earlier for earlier, later in pairwise([0, *records])]  # They compress to almost nothing.
    oracle.tallies.create(
        first=timezone.localdate(chain.events.get(sequence=chain.length).created),
        last=yesterday,
        events=chain.length,
        review=len(records),
        triage=len(triage),
        ids=pack([steps, [[item.is_split, item.pk] for item in triage]]),
    )
    oracle.tallies.filter(last__lt=yesterday - KEPT_FOR).delete()


def on_day(oracle: Oracle, tallies: list[Tally], backlog: str, day: date) -> Selection | None:
    """What awaited "review" or "triage" at the end of a past day, if that is known."""
    if day < timezone.localdate(oracle.created):
        return Selection.of(day_words(day), [])
    tally = next((each for each in tallies if each.first <= day <= each.last), None)
    if tally is None:
        return None

    def read(part: slice) -> list[Row]:
        steps, items = unpack(tally.ids)
        if backlog == "review":
            return record_rows(oracle, list(accumulate(steps))[part])
        return triage_rows(oracle, [(is_split, pk, None) for is_split, pk in items[part]])

    return Selection(day_words(day), getattr(tally, backlog), read)
