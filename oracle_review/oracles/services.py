import uuid
from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from oracle_review.accounts.models import User
from oracle_review.accounts.services import register
from oracle_review.history.services import writing
from oracle_review.oracles.access import Member, member_of
from oracle_review.oracles.models import Grant, Invitation, Oracle, Role
from oracle_review.web.refusals import Refused
from rules.canonical import sha256
from rules.oracle.contract import DECISION

INVITATION_DAYS = 14
SPENT_INVITATION = "This invitation has been used, withdrawn or has expired. Ask the oracle's lead for a new link."


def found_oracle(user: User, slug: str, title: str, roles: Collection[str], kind: str = DECISION) -> Member:
    oracle = Oracle(slug=slug, title=title, kind=kind)
    with writing(oracle.pk, user.username) as log:
        oracle.save()
        _grant(oracle, user, {Role.LEAD, *roles})
        log.note("created the oracle", title, roles=sorted({Role.LEAD, *roles}))
    return member_of(user, oracle.pk)


def stamp_of(oracle: Oracle) -> object:
    """As it is now. Every page asks several times, so it spares the ORM's work of building a query."""
    with connection.cursor() as cursor:
        key = Oracle._meta.pk.get_db_prep_value(oracle.pk, connection)
        cursor.execute("SELECT stamp FROM oracles_oracle WHERE id = %s", [key])
        return cursor.fetchone()


def renew_stamp(oracle_id: Any) -> None:
    """Random, so that what was cached inside a transaction that rolled back is never used again."""
    Oracle.objects.filter(pk=oracle_id).update(stamp=uuid.uuid4())


def _grant(oracle: Oracle, user: User, roles: Collection[str]) -> None:
    Grant.objects.bulk_create([Grant(oracle=oracle, user=user, role=role) for role in roles], ignore_conflicts=True)


def colleagues(user: User) -> QuerySet[User]:
    """Those who already share an oracle with this person, and so are known to them."""
    return User.objects.filter(grants__oracle__in=user.grants.values("oracle")).distinct().order_by("username")


def set_roles(member: Member, user: User, roles: Collection[str]) -> None:
    """No roles removes the person. Their reviews stay."""
    with member.acting("manage") as log:
        grants = member.oracle.grants
        grants.filter(user=user).exclude(role__in=roles).delete()
        _grant(member.oracle, user, roles)
        if not grants.filter(role=Role.LEAD).exists():
            raise Refused("An oracle needs a lead. Make someone else one first.")
        if Role.LEAD not in roles:  # Or they could let themselves back in.
            member.oracle.invitations.filter(invited_by=user, ended=None).update(ended=timezone.now())
        log.note("set the roles of", user.username, roles=sorted(roles))


def invite(member: Member, roles: Collection[str]) -> str:
    with member.acting("manage") as log:
        log.note("made an invitation", roles=sorted(roles))
        expires = timezone.now() + timedelta(days=INVITATION_DAYS)
        return Invitation(oracle=member.oracle, invited_by=member.user, roles=sorted(roles), expires=expires).issue()


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(ended=None, expires__gt=timezone.now())


def find_invitation(secret: str) -> Invitation:
    invitation = open_invitations().filter(digest=sha256(secret)).first()
    if invitation is None:
        raise Refused(SPENT_INVITATION)
    return invitation


def withdraw_invitation(member: Member, invitation: Invitation) -> None:
    with member.acting("manage") as log:
        if member.oracle.invitations.filter(pk=invitation.pk, ended=None).update(ended=timezone.now()):
            log.note("withdrew an invitation", roles=invitation.roles)


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> None:
    """An unsaved user is registered first."""
    if user.pk is None:
        register(user)
    with writing(invitation.oracle_id, user.username) as log:
        if not open_invitations().filter(pk=invitation.pk).update(ended=timezone.now()):
            raise Refused(SPENT_INVITATION)
        _grant(invitation.oracle, user, invitation.roles)
        log.note("accepted an invitation", roles=invitation.roles)
