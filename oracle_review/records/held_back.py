"""The one gate to held-back records, which only reviewers and leads see, and only in the browser.

`Record.objects`, `oracle.records` and `shelves_of` leave them out. Whatever is shown to a member may ask here instead.
Other code uses `Record.with_held_back` only to keep every record up to date, or for ids and shelves from here.
"""

import hmac
import secrets
from base64 import b32encode
from contextlib import suppress
from dataclasses import replace

from django.db.models import Q, QuerySet
from django.http import Http404

from oracle_review.oracles.access import SEEING_HELD_BACK, Member
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Record, Salt
from oracle_review.records.reading import listed, whole
from oracle_review.records.shelves import Shelved, shelves_of
from rules.oracle.record_reader import MAX_ID

_ID_SUFFIX = 12


def within_sight(member: Member) -> QuerySet[Record]:
    """Of any oracle, for a query that is narrowed by id."""
    return (Record.with_held_back if member.sees_held_back else Record.objects).all()


def records_for(member: Member) -> QuerySet[Record]:
    return within_sight(member).filter(oracle=member.oracle)


def listed_for(member: Member) -> QuerySet[Record]:
    return listed(member.oracle, with_held_back=member.sees_held_back)


def record_for(member: Member, record_id: int) -> Record:
    """To anyone else, a held-back record does not exist."""
    with suppress(Record.DoesNotExist):
        record = whole(member.oracle, record_id)
        if member.sees_held_back or not record.held_back:
            return record
    raise Http404


def shelves_for(member: Member) -> list[Shelved]:
    return shelves_of(member.oracle, with_held_back=member.sees_held_back)


def open_to(member: Member, path: str = "") -> Q:
    """For rows that are held back themselves, or belong to a record by this `path`, such as `proposal__record`."""
    return Q() if member.sees_held_back else Q(**{f"{path}__held_back" if path else "held_back": False})


def why_not_write(member: Member) -> str:
    """A script may write one for a reviewer or a lead, though it can never read one."""
    if member.agent:
        return "An agent cannot hold a case back, since it has seen what it wrote. Propose it as a visible case."
    return replace(member, token="").why_not("hold_back")


def salt_of(oracle: Oracle) -> bytes:
    return Salt.objects.get_or_create(oracle=oracle, defaults={"secret": secrets.token_hex(32)})[0].secret.encode()


def salted(salt: bytes, text: str) -> str:
    return hmac.new(salt, text.encode(), "sha256").hexdigest()


def held_back_id(salt: bytes, written: str) -> str:
    """Nobody can guess it, so no clash of ids betrays it, and it salts the record's digest in the history."""
    suffix = b32encode(bytes.fromhex(salted(salt, f"id:{written}"))).decode().lower()[:_ID_SUFFIX]
    return f"{written[: MAX_ID - _ID_SUFFIX - 1]}-{suffix}"


def cleared_ids(oracle: Oracle) -> set[int]:
    return set(oracle.grants.filter(role__in=SEEING_HELD_BACK).values_list("user", flat=True))
