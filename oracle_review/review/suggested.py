"""No person writes a suggested case, so any reviewer may answer it, even the one who asked for it."""

from django.contrib.auth.hashers import make_password

from oracle_review.accounts.models import User
from oracle_review.records.models import Proposal

SUGGESTER = "Oracle Review"  # No person's name can hold a space.


def suggester() -> User:
    """The writer of suggested cases. It has no role, and nobody can sign in as it."""
    locked = {"is_active": False, "password": make_password(None)}
    return User.objects.get_or_create(username=SUGGESTER, defaults=locked)[0]


def suggester_id() -> int | None:
    return User.objects.filter(username=SUGGESTER).values_list("pk", flat=True).first()


def why_suggested(proposal: Proposal) -> str:
    return proposal.record.proposals.earliest("pk").note if proposal.author.username == SUGGESTER else ""
