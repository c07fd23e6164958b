"""Freezing what is in force."""

from collections import defaultdict

from django.db.models import Count, Q, Sum
from django.utils import timezone

from oracle_review.oracles.models import Oracle
from oracle_review.records.models import CONTRACT, Action, Record, Sample, SampleApproval
from oracle_review.records.reading import context_of, in_force, listed, policy_of, setting
from oracle_review.releases.models import Snapshot
from oracle_review.review.deciding import approvals_among
from oracle_review.review.models import Review
from oracle_review.web.refusals import Refused
from rules.canonical import canonical
from rules.oracle import oracle as engine
from rules.oracle.files import Zip, zipped
from rules.oracle.snapshot import read_snapshot, snapshot_files
from rules.oracle.standing import Approval, Mention, Standing


def edition(oracle: Oracle) -> str:
    """Cheap to work out, and different whenever what is in force is: proposals' ids only rise."""
    totals = oracle.records.aggregate(
        sum=Sum("approval_id"), count=Count("approval"), stale=Count("pk", filter=Q(stale=True))
    )
    return f"{totals['count']}-{totals['sum']}-{totals['stale']}-{oracle.source_revisions.count()}"


def _approvals(oracle: Oracle) -> dict[int, tuple[Approval, ...]]:
    by_proposal = defaultdict(list)
    reviews = Review.objects.filter(proposal__in=oracle.records.values("approval"), undo=None).select_related(
        "reviewer", "proposal"
    )
    for review in reviews.order_by("pk"):
        by_proposal[review.proposal_id].append(review)
    return {
        proposal: tuple(
            Approval(
                review.reviewer.username, review.created.isoformat(timespec="seconds"), review.blind, review.is_own
            )
            for review in approvals_among(given)
        )
        for proposal, given in by_proposal.items()
    }


def _approvals_by_sample(oracle: Oracle) -> dict[int, tuple[Approval, ...]]:
    approvals: dict[int, tuple[Approval, ...]] = {}
    for sample in Sample.objects.filter(batch__oracle=oracle).select_related("accepted_by"):
        if sample.accepted_by and sample.accepted:
            given = Approval(
                sample.accepted_by.username, sample.accepted.isoformat(timespec="seconds"), sample=sample.figures
            )
            approvals |= dict.fromkeys(
                SampleApproval.objects.filter(sample=sample).values_list("proposal", flat=True), (given,)
            )
    return approvals


def _standing(oracle: Oracle, records: list[Record]) -> Standing:
    approvals, contract = _approvals(oracle) | _approvals_by_sample(oracle), setting(oracle, CONTRACT)
    suspended = listed(oracle).filter(approval=None, ending="suspended")
    waiting = listed(oracle).filter(pending__isnull=False)
    return Standing(
        policy=policy_of(oracle),
        contract_approvals=approvals.get((contract and contract.approval_id) or 0, ()),
        approvals={record.key: approvals.get(record.approval_id or 0, ()) for record in records},
        stale=tuple(record.key for record in records if record.stale),
        disputed=tuple(record.key for record in records if record.is_disputed),
        suspensions=tuple(
            Mention(record.key, record.kind, record.proposals.filter(action=Action.SUSPEND).latest("pk").note)
            for record in suspended
        ),
        awaiting_review=tuple(
            Mention(record.key, record.kind, record.shown.data.get("asks", "")) for record in waiting
        ),
    )


def take_snapshot(oracle: Oracle) -> tuple[Snapshot, engine.Oracle]:
    """The caller holds the oracle's lock, and notes the event."""
    Oracle.objects.filter(pk=oracle.pk).update(frozen=timezone.now())
    context, records = context_of(oracle, proposed=False), list(in_force(oracle))
    if unapproved := context_of(oracle).rulebook.examine_contract().uses - set(context.rulebook.scope.names):
        raise Refused(
            f"The contract uses the definition of {', '.join(sorted(unapproved))}, which has not been approved yet."
        )
    frozen = engine.Oracle(
        oracle.slug, oracle.title, context.rulebook, tuple(context.read(record.shown) for record in records)
    )
    fields = {
        "hash": frozen.hash,
        "edition": edition(oracle),
        "contract": context.contract,
        "standing_text": canonical(_standing(oracle, records).to_data()),
        "approvals_text": canonical({record.key: record.approval_id for record in records}),
    }
    latest = oracle.snapshots.order_by("pk").last()
    if latest and all(getattr(latest, name) == value for name, value in fields.items()):
        return latest, frozen
    archive = oracle.archives.defer("content").filter(hash=frozen.hash).first()
    archive = archive or oracle.archives.create(hash=frozen.hash, content=zipped(snapshot_files(frozen)))
    return oracle.snapshots.create(archive=archive, **fields), frozen


def thaw(snapshot: Snapshot) -> engine.Oracle:
    """Read by the same code that reads a release offline."""
    return read_snapshot(Zip(bytes(snapshot.archive.content)))
