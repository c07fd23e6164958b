"""What waits on one person, across their oracles."""

from dataclasses import dataclass

from oracle_review.accounts.models import User
from oracle_review.oracles.access import memberships
from oracle_review.oracles.models import Oracle
from oracle_review.questions.listing import Entry, entries_of, unresolved
from oracle_review.records.models import Record
from oracle_review.review.desks import workload_of
from oracle_review.review.queue import Workload
from oracle_review.review.queue_views import disputes_for
from oracle_review.triage.threads import owned_by


@dataclass(frozen=True)
class Waiting:
    oracle: Oracle
    workload: Workload
    disputes: list[Record]
    questions: list[Entry]
    to_triage: int  # Findings and splits that they own.


def waiting_on(user: User) -> list[Waiting]:
    found = []
    for member in memberships(user):
        owned = [entry for entry in unresolved(entries_of(member), "due") if entry.owner == user.username]
        to_triage = owned_by(member).count()
        found.append(Waiting(member.oracle, workload_of(member), disputes_for(member), owned, to_triage))
    return [each for each in found if each.workload.count or each.disputes or each.questions or each.to_triage]
