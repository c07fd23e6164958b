"""Making a held-back record visible, for good. What is in force stays so, and so no fail becomes a pass."""

from oracle_review.oracles.access import Member
from oracle_review.records.models import Record
from oracle_review.records.services import current
from oracle_review.records.shelves import shelve


def why_not_reveal(member: Member, record: Record) -> str:
    return member.why_not("hold_back") or ("" if record.held_back else "It is visible already.")


def reveal(member: Member, record: Record) -> None:
    """With the questions that its reviewers raised, since its page quotes them. A second click does nothing."""
    with member.acting("hold_back") as log:
        for each in [record, *Record.with_held_back.filter(holds__record=record).distinct().order_by("pk")]:
            if (each := current(each)).held_back:
                log.note("made visible", each.key, was=each.name)
                each.held_back = False
                shelve(each)
