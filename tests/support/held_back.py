"""Held-back cases of the fictional tickets rule, and candidates that do and do not fit them."""

from oracle_review.records.services import propose_record
from tests.support.imports import band

RIGHT = "def decide(visit):\n    return 'free' if visit % 3 == 0 else 'full'\n"
MEMORISED = "def decide(visit):\n    return 'free' if visit == 3 else 'full'\n"
THIRD, OTHER = "Every third visit is free.", "Any other is at the full price."


def visit_case(visit, **changes):
    quote = THIRD if band(visit) == "free" else OTHER
    case = {"id": f"visit-{visit}", "kind": "case", "given": {"visit": visit}, "expect": {"price": band(visit)}}
    return case | {"because": "So it says.", "cites": [{"source": "rules", "quote": quote}]} | changes


def add_cases(team, *visits, held_back=True, **changes):
    """Written by the lead, and approved."""
    records = [propose_record(team.lead, visit_case(visit, **changes), held_back=held_back) for visit in visits]
    team.approve(*(record.key for record in records))
    return [team.record(record.key) for record in records]
