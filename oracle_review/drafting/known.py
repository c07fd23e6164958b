"""What a model's proposals are screened against. The model itself is shown none of it."""

from dataclasses import dataclass

from oracle_review.oracles.models import Oracle
from oracle_review.records.models import SETTINGS
from oracle_review.records.reading import context_of
from oracle_review.records.requoting import oracle_from
from rules.oracle import oracle as engine

MOST_CASES = 1_000  # Of those in force, and as many of those proposed. The newest are taken.


@dataclass(frozen=True)
class Known:
    oracle: engine.Oracle
    revision_ids: dict[str, int]  # By each record's id.
    contract_id: int
    is_partial: bool

    @property
    def notes(self) -> tuple[str, ...]:
        note = f"Only the newest {MOST_CASES:,} cases, and any with the same inputs, were checked against it."
        return (note,) * self.is_partial


def known_in(oracle: Oracle) -> Known:
    """What is in force, and the new records that await review. `oracle.records` has none that is held back."""
    context, listed = context_of(oracle), oracle.records.exclude(kind__in=[*SETTINGS, "definition"])
    sides = {"approval": listed.exclude(approval=None), "pending": listed.filter(approval=None).exclude(pending=None)}
    rows, is_partial = [], False
    for side, records in sides.items():
        columns = ("pk", "key", f"{side}__revision", f"{side}__revision__content", f"{side}__revision__era")
        cases = list(records.filter(kind="case").order_by("-pk").values_list(*columns)[: MOST_CASES + 1])
        rows += [*records.exclude(kind="case").values_list(*columns), *cases[:MOST_CASES]]
        is_partial |= len(cases) > MOST_CASES
    rows.sort()
    whole, _ = oracle_from(oracle, context, [(content, era) for *_, content, era in rows])
    return Known(whole, {key: pk for _, key, pk, *_ in rows}, context.contract.pk, is_partial)
