"""What a snapshot keeps of its held-back cases: their number, a salted digest, and which approvals they were."""

from oracle_review.oracles.models import Oracle
from oracle_review.records.held_back import salt_of, salted
from oracle_review.records.models import Record
from oracle_review.records.shelves import Shelved, how_many, shelves_of
from oracle_review.releases.models import HeldBackSet, Snapshot
from rules.oracle.standing import HeldBack


def held_back_shelves(oracle: Oracle) -> list[Shelved]:
    """Those of cases in force."""
    shelves = shelves_of(oracle, with_held_back=True)
    return [shelf for shelf in shelves if shelf.label.held_back and shelf.label.in_force and shelf.label.kind == "case"]


def count_stale(oracle: Oracle) -> int:
    return how_many(held_back_shelves(oracle), lambda label: label.state == "stale")


def in_force_now(oracle: Oracle) -> HeldBackSet | None:
    """Unsaved. The caller holds the oracle's lock."""
    if not (shelves := held_back_shelves(oracle)):
        return None
    cases = Record.with_held_back.filter(shelf__in=[shelf.pk for shelf in shelves]).order_by("pk")
    ids, digests = zip(*cases.values_list("approval", "approval__revision__digest"), strict=True)
    digest = salted(salt_of(oracle), "cases:" + "".join(digests))
    return HeldBackSet(cases=len(ids), digest=f"hmac-sha256:{digest}", approval_ids=list(ids))


def listing_of(snapshot: Snapshot) -> HeldBack | None:
    """As its standing has it, which takes longer to read."""
    row = HeldBackSet.objects.filter(snapshot=snapshot).values_list("cases", "digest").first()
    return HeldBack(*row) if row else None
