"""What an operator does with accounts. None is ever deleted, since reviews and history name it."""

from collections.abc import Mapping

from django.db.models import QuerySet
from django.utils import timezone

from oracle_review.accounts.models import User
from oracle_review.history.services import INSTALLATION, writing
from oracle_review.oracles.access import oracles_of
from oracle_review.oracles.models import Grant, Oracle, Role
from oracle_review.signin.passwords import end_links
from oracle_review.web.refusals import Refused, require


def why_not_manage(operator: User, user: User | None = None) -> str:
    if not User.objects.filter(pk=operator.pk, is_operator=True, is_active=True).exists():
        return "Only an operator of this installation can manage its accounts."
    return "Another operator must do this to your account, so that one always remains." if user == operator else ""


def successors(oracle: Oracle, leaving: User) -> QuerySet[User]:
    """Who could lead it, where nobody else does. Only members, so that an operator gains no way into an oracle."""
    others = oracle.grants.exclude(user=leaving)
    if others.filter(role=Role.LEAD).exists():
        return User.objects.none()
    return User.objects.filter(pk__in=others.values("user")).order_by("username")


def _leave(operator: User, oracle: Oracle, user: User, successor: User | None) -> None:
    with writing(oracle.pk, operator.username) as log:
        oracle.invitations.filter(invited_by=user, ended=None).update(ended=timezone.now())
        if not oracle.grants.exclude(user=user).exists():
            return  # It stays theirs, in case they come back.
        if eligible := successors(oracle, user):
            if successor is None or successor not in eligible:
                raise Refused(f"{user.username} is the only lead of {oracle.title}. Choose who takes over.")
            Grant.objects.create(oracle=oracle, user=successor, role=Role.LEAD)
            log.note("handed the lead to", successor.username)
        oracle.grants.filter(user=user).delete()
        log.note("deactivated", user.username)


def deactivate(operator: User, user: User, new_leads: Mapping[str, User]) -> None:
    """Their sign-ins, tokens, invitations and roles end. What they wrote and approved stands."""
    with writing(INSTALLATION, operator.username) as log:
        require(why_not_manage(operator, user))
        if User.objects.filter(pk=user.pk, is_active=True).update(is_active=False, is_operator=False):
            for oracle in oracles_of(user):
                _leave(operator, oracle, user, new_leads.get(str(oracle.pk)))
            user.tokens.filter(ended=None).update(ended=timezone.now())
            end_links(user)
            log.note("deactivated", user.username)


def reactivate(operator: User, user: User) -> None:
    with writing(INSTALLATION, operator.username) as log:
        require(why_not_manage(operator, user))
        if User.objects.filter(pk=user.pk, is_active=False).update(is_active=True):
            log.note("reactivated", user.username)


def set_operator(operator: User, user: User, is_operator: bool) -> None:
    with writing(INSTALLATION, operator.username) as log:
        require(why_not_manage(operator, user))
        if User.objects.filter(pk=user.pk, is_active=True, is_operator=not is_operator).update(is_operator=is_operator):
            log.note("made an operator of" if is_operator else "took the operator's role from", user.username)
