"""The short way past stale records: proposing to suspend them. Each proposal is still reviewed."""

from dataclasses import dataclass

from django.db.models import QuerySet

from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.records.footing import why_it_would_break
from oracle_review.records.models import SETTINGS, Action, Record
from oracle_review.records.reading import with_revisions
from oracle_review.records.services import propose_ending
from oracle_review.records.shelves import shelves_of
from oracle_review.web.refusals import Refused

MOST_AT_ONCE, MOST_LISTED = 200, 10


def stale_records(oracle: Oracle) -> QuerySet[Record]:
    shelves = [shelf.pk for shelf in shelves_of(oracle) if shelf.label.state == "stale"]
    return with_revisions(oracle.records.filter(shelf__in=shelves)).order_by("pk")


def _untouched(oracle: Oracle) -> QuerySet[Record]:
    return stale_records(oracle).filter(pending__action=Action.CONFIRM).exclude(kind__in=SETTINGS)


@dataclass(frozen=True)
class Blockers:
    first: list[Record]
    count: int
    to_suspend: int

    @property
    def unlisted(self) -> int:
        return self.count - len(self.first)


def blockers(oracle: Oracle) -> Blockers:
    stale = stale_records(oracle)
    return Blockers(list(stale[:MOST_LISTED]), stale.count(), _untouched(oracle)[:MOST_AT_ONCE].count())


def propose_suspensions(member: Member, note: str) -> int:
    """Gives how many. A definition waits until the records that use it are out of force."""
    with member.acting("propose"):
        records = _untouched(member.oracle).order_by("kind", "pk")[:MOST_AT_ONCE]
        free = [record for record in records if not why_it_would_break(record, None)]
        if not free:
            raise Refused("No stale record is left whose suspension can be proposed.")
        for record in free:
            propose_ending(member, record, Action.SUSPEND, note)
        return len(free)
