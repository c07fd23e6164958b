"""What approving a change to the contract or a definition would do to everything else."""

from dataclasses import dataclass

from oracle_review.records.footing import BEDROCK, assess, shaken_ids
from oracle_review.records.models import CONTRACT, Action, Proposal, Sampling
from oracle_review.records.reading import context_of, contract_in, in_force


@dataclass(frozen=True)
class Impact:
    stale: int
    by_sample: int
    units: list[tuple[str, str, str]]  # A field's title, its unit, and its new one.


def impact_of(proposal: Proposal) -> Impact | None:
    record = proposal.record
    if record.kind not in BEDROCK or proposal.action != Action.ADOPT or record.approval is None:
        return None
    oracle, before = record.oracle, record.approval.revision
    context = context_of(oracle, assuming=(record, proposal.revision))
    sound = in_force(oracle).filter(stale=False).exclude(pk=record.pk)
    shaken = set(shaken_ids(oracle, context, "approval"))
    cases = [how for pk, how in sound.filter(kind="case").values_list("pk", "sampling") if pk in shaken]
    others = sum(
        assess(context, other.approval.revision)[0] != other.footing
        for other in sound.exclude(kind="case")
        if other.approval
    )
    old, new = (contract_in(each).fields if record.kind == CONTRACT else {} for each in (before, proposal.revision))
    units = [
        (was.title(name), was.unit, now.unit or "no unit")
        for name in old
        if name in new
        for was, now in zip(old[name].parts(), new[name].parts(), strict=False)
        if was.unit and was.unit != now.unit
    ]
    return Impact(len(cases) + others, cases.count(Sampling.APPROVED), units)
