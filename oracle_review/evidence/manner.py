"""What a snapshot does not say of its approvals: which were carried over, and which were given in bulk."""

from collections import defaultdict
from collections.abc import Collection

from oracle_review.evidence.frozen import Frozen
from oracle_review.records.models import Carry, Proposal, Record
from oracle_review.review.models import Review


class Manner:
    """As of a run. It is read for all of the oracle's records at once, or for just one."""

    def __init__(self, frozen: Frozen, record: Record | None = None) -> None:
        run = frozen.run
        self.sources, self.snapshot = frozen.sources, run.snapshot
        proposals = Proposal.objects.filter(record__oracle=run.oracle_id, created__lte=run.created)
        proposals = proposals.filter(record=record) if record else proposals
        self.first = dict(proposals.filter(approved_as__isnull=False).values_list("pk", "approved_as"))
        self.whys: dict[int, list[str]] = defaultdict(list)
        carries = Carry.objects.filter(approval__in=proposals, created__lte=run.created).order_by("pk")
        for approval_id, why in carries.values_list("approval", "why"):
            self.whys[self.first.get(approval_id, approval_id)].append(why)
        in_bulk = Review.objects.filter(together=True, proposal__in=proposals, created__lte=run.created)
        self.together = set(in_bulk.values_list("proposal", "reviewer__username"))
        self.quoted: dict[int, set[int]] = defaultdict(set)  # The source revisions that each proposal's reviewers read.
        if any(source.revises_id for source in self.sources.values()):
            for pk, source_id in proposals.values_list("pk", "revision__passages__source"):
                self.quoted[pk].add(source_id)

    def _reviewed_id(self, key: str) -> int:
        approval_id = self.snapshot.approval_ids[key]
        return self.first.get(approval_id, approval_id)

    def was_together(self, key: str, reviewer: str) -> bool:
        """Whether they confirmed a changed passage for all of its records at once."""
        return bool(self.together) and (self._reviewed_id(key), reviewer) in self.together

    def read_instead(self, key: str, cited: Collection[str]) -> set[int]:
        """The ids of the source revisions that its reviewers read, if the run found its passages in later ones."""
        read = self.quoted[self._reviewed_id(key)] if self.quoted else set()
        return read if read and any(self.sources[name].pk not in read for name in cited) else set()

    def carried_because(self, key: str, cited: Collection[str]) -> list[str]:
        """Why its approval held although something that its reviewers saw had changed. `cited` names its sources."""
        if not self.whys and not self.quoted:
            return []
        read = self.read_instead(key, cited)
        later = [self.sources[name] for name in sorted(cited) if read and self.sources[name].pk not in read]
        followed = [f"its passages are unchanged in {source.title}" for source in later]
        return list(dict.fromkeys([*self.whys.get(self._reviewed_id(key), ()), *followed]))
