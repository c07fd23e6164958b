"""Supplying what a record lacks, in the course of approving it."""

from typing import Any

from oracle_review.records.models import Proposal
from oracle_review.records.services import current, revise
from oracle_review.review.deciding import (
    missing_grounds,
)
from oracle_review.review.sitting import Sitting
from rules.canonical import present


def complete(sitting: Sitting, additions: dict[str, Any]) -> None:
    """Completing a record is reviewing it, so its writer stays the one who proposed it."""
    old, note = sitting.proposal, f"Completed by {sitting.member.user.username}."
    revise(sitting.log, sitting.record, old.revision.data | additions, old.author, note)
    sitting.record = current(sitting.record)
    sitting.proposal = sitting.record.pending or old


def additions_to(proposal: Proposal, grounds: dict[str, Any]) -> dict[str, Any]:
    """Only what is missing may be added, so that a reviewer cannot rewrite a record and approve it in one step."""
    missing = missing_grounds(proposal)
    return present(
        because="a reason" in missing and grounds.get("because"),
        cites="a passage" in missing and grounds.get("cites"),
        basis="a passage" in missing and grounds.get("basis") == "local" and "local",
    )
