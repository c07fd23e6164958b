"""The one gate to held-back records, which only reviewers and leads see, and only in the browser.

`Record.objects`, `oracle.records` and `shelves_of` leave them out. Whatever is shown to a member may ask here instead.
Only code that keeps every record up to date, and shows none, uses `Record.with_held_back` itself.
"""

import hmac
import secrets

from django.db.models import Q, QuerySet

from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Record, Salt
from oracle_review.records.shelves import Shelved, shelves_of


def records_for(member: Member) -> QuerySet[Record]:
    return (Record.with_held_back if member.sees_held_back else Record.objects).filter(oracle=member.oracle)


def shelves_for(member: Member) -> list[Shelved]:
    return shelves_of(member.oracle, with_held_back=member.sees_held_back)


def open_to(member: Member, path: str = "") -> Q:
    """For rows that are held back themselves, or belong to a record by this `path`, such as `proposal__record`."""
    return Q() if member.sees_held_back else Q(**{f"{path}__held_back" if path else "held_back": False})


def why_not_hold_back(member: Member) -> str:
    if member.sees_held_back:
        return member.why_not("propose")
    return "Only a reviewer or a lead can hold a case back, in the browser, since its writer has seen it."


def salt_of(oracle: Oracle) -> bytes:
    return Salt.objects.get_or_create(oracle=oracle, defaults={"secret": secrets.token_hex(32)})[0].secret.encode()


def salted(salt: bytes, text: str) -> str:
    return hmac.new(salt, text.encode(), "sha256").hexdigest()
