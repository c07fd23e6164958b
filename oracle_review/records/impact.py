"""What approving a change to the contract or a definition would do to everything else."""

from dataclasses import dataclass, replace

from oracle_review.oracles.access import Member
from oracle_review.records.following import beyond_changed_rows
from oracle_review.records.footing import BEDROCK, NEEDS_MIGRATION, assess, shaken_ids, why_it_would_break
from oracle_review.records.forecasting import Forecast, forecast
from oracle_review.records.models import CONTRACT, Action, Proposal, Revision, Sampling
from oracle_review.records.reading import context_of, contract_in, in_force


@dataclass(frozen=True)
class Impact:
    units: list[tuple[str, str, str]]  # A field's title, its unit, and its new one.
    is_of_contract: bool
    stale: int = 0
    by_sample: int = 0
    beyond_rows: int = 0  # Records that use a lookup table, and none of its rows that change.
    needs_migration: bool = False
    forecast: Forecast | None = None


def impact_of(member: Member, proposal: Proposal) -> Impact | None:
    record = proposal.record
    if record.kind not in BEDROCK or proposal.action != Action.ADOPT or record.approval is None:
        return None
    oracle, is_of_contract, now = record.oracle, record.kind == CONTRACT, context_of(record.oracle)
    impact = Impact(_units(record.shown, proposal.revision) if is_of_contract else [], is_of_contract)
    if hasattr(proposal, "migrating"):
        return replace(impact, forecast=forecast(member, now, proposal, proposal.migrating.migration))
    if is_of_contract and (why := why_it_would_break(record, proposal.revision)):
        return replace(impact, needs_migration=why == NEEDS_MIGRATION)
    context = context_of(oracle, assuming=(record, proposal.revision))
    beyond = beyond_changed_rows(oracle, proposal, now, context)
    kept = {other.pk for other, _ in beyond if member.sees_held_back or not other.held_back}
    sound = in_force(oracle, with_held_back=member.sees_held_back).filter(stale=False).exclude(pk=record.pk)
    shaken = set(shaken_ids(oracle, context, "approval", with_held_back=member.sees_held_back)) - kept
    cases = [how for pk, how in sound.filter(kind="case").values_list("pk", "sampling") if pk in shaken]
    others = sum(
        other.pk in shaken and assess(context, other.shown)[0] != other.footing for other in sound.exclude(kind="case")
    )
    return replace(impact, stale=len(cases) + others, by_sample=cases.count(Sampling.APPROVED), beyond_rows=len(kept))


def _units(before: Revision, after: Revision) -> list[tuple[str, str, str]]:
    old, new = contract_in(before).fields, contract_in(after).fields
    return [
        (was.title(name), was.unit, now.unit or "no unit")
        for name in old
        if name in new
        for was, now in zip(old[name].parts(), new[name].parts(), strict=False)
        if was.unit and was.unit != now.unit
    ]
