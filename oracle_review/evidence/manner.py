"""What a snapshot does not say of its approvals: which were carried over, and which were given in bulk."""

from collections import defaultdict

from oracle_review.records.models import Carry, Proposal
from oracle_review.review.models import Review
from oracle_review.runs.models import Run


class Manner:
    """Of every record, as of one run."""

    def __init__(self, run: Run) -> None:
        self.snapshot = run.snapshot
        proposals = Proposal.objects.filter(record__oracle=run.oracle_id)
        self.first = dict(proposals.filter(approved_as__isnull=False).values_list("pk", "approved_as"))
        self.whys: dict[int, dict[str, None]] = defaultdict(dict)
        carries = Carry.objects.filter(cause__record__oracle=run.oracle_id, created__lte=run.created).order_by("pk")
        for approval_id, why in carries.values_list("approval", "why"):
            self.whys[self.first.get(approval_id, approval_id)][why] = None
        in_bulk = Review.objects.filter(together=True, proposal__in=proposals, created__lte=run.created)
        self.together = set(in_bulk.values_list("proposal", "reviewer__username"))

    def _reviewed_id(self, key: str) -> int:
        approval_id = self.snapshot.approval_ids[key]
        return self.first.get(approval_id, approval_id)

    def was_together(self, key: str, reviewer: str) -> bool:
        """Whether they confirmed a changed passage for all of its records at once."""
        return bool(self.together) and (self._reviewed_id(key), reviewer) in self.together

    def carried_because(self, key: str) -> tuple[str, ...]:
        """Why its approval held although something that its reviewers saw had changed."""
        return tuple(self.whys.get(self._reviewed_id(key), ())) if self.whys else ()
