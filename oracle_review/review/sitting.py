"""One review being written, and what saving it sets off."""

from dataclasses import dataclass
from typing import Any

from oracle_review.history.services import Log
from oracle_review.inbox.services import notify
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Role
from oracle_review.questions.services import followers
from oracle_review.records.models import Proposal, Record
from oracle_review.records.sampled import stop_sample
from oracle_review.review.deciding import (
    settle,
)
from oracle_review.review.models import DISSENTS, Review, Verdict
from oracle_review.web.refusals import Refused

MOVED_ON = "This changed while you were looking, so your review was not saved. Here is how it stands now."


@dataclass
class Sitting:
    """One review being written, under the oracle's lock."""

    member: Member
    log: Log
    record: Record
    proposal: Proposal
    reviews: list[Review]

    @property
    def own(self) -> list[Review]:
        """This member's, of this proposal, those undone too."""
        mine = (self.member.user.pk, self.proposal.pk)
        return [review for review in self.reviews if (review.reviewer_id, review.proposal_id) == mine]

    @property
    def is_late(self) -> bool:
        return self.proposal.pk == self.record.approval_id

    def repeat_of(self, verdict: str, reason: str = "", answer: str = "") -> Review | None:
        """A double click. Completing a record replaces its proposal, so later ones count too."""
        mine = [each for each in self.reviews if each.reviewer_id == self.member.user.pk and not each.is_undone]
        last = mine[-1] if mine and mine[-1].proposal_id >= self.proposal.pk else None
        return last if last and (last.verdict, last.reason, last.answer) == (verdict, reason, answer) else None

    def require_current(self) -> None:
        """A review that arrives just after a colleague's has put the proposal in force is still kept.

        Not so if its reviewer has spoken of a later proposal, since it would take the place of what they said there.
        """
        mine = (each for each in self.reviews if each.reviewer_id == self.member.user.pk and not each.is_undone)
        is_behind = self.is_late and any(each.proposal_id > self.proposal.pk for each in mine)
        if is_behind or not (self.is_late or self.proposal.pk == self.record.pending_id):
            raise Refused(MOVED_ON)

    def save(self, verdict: str, **details: Any) -> Review:
        member, record, was_disputed = self.member, self.record, self.record.is_disputed
        review = Review.objects.create(
            proposal=self.proposal, reviewer=member.user, verdict=verdict, late=self.is_late, **details
        )
        # The history is open to all, and "gave another answer" would be a hint to those who have yet to answer.
        self.log.note("reviewed", record.name, revision=self.proposal.revision.number, review=review.pk)
        if verdict in DISSENTS and record.batch_id and record.kind == "case":
            stop_sample(self.log, record.batch_id, f"{member.user.username} disagreed with {record.name}.")
        if verdict != Verdict.MATCHED:
            Review.undo.related.set_cached_value(review, None)  # It is new, so there is no need to ask.
            settle(self.log, record, [*self.reviews, review])
        if record.is_disputed and not was_disputed:
            leads = member.oracle.grants.filter(role=Role.LEAD).values_list("user", flat=True)
            notify(member, [*self.proposal.writer_ids, *leads], f"disputes {record.name}", record.get_absolute_url())
        elif record.ending == "answered":
            notify(member, followers(record), f"approved the answer to {record.name}", record.get_absolute_url())
        return review
