"""Tying accounts to the sign-on provider's people. The provider says who someone is, and never what they may do."""

from django.db import transaction

from oracle_review.accounts.models import User
from oracle_review.history.services import INSTALLATION, writing
from oracle_review.oracles.models import Invitation
from oracle_review.oracles.services import accept_invitation
from oracle_review.signin.models import Identity
from oracle_review.signin.passwords import end_links
from oracle_review.signin.provider import Claims
from oracle_review.web.refusals import Refused


def account_of(claims: Claims) -> User | None:
    return User.objects.filter(identity__issuer=claims.issuer, identity__subject=claims.subject).first()


def connect(user: User, claims: Claims) -> None:
    """The password goes, so that whoever the provider turns away has no other way in."""
    with writing(INSTALLATION, user.username) as log:
        if account_of(claims):
            raise Refused("That sign-on already belongs to an account here. Sign out, and sign in with it.")
        Identity.objects.update_or_create(user=user, defaults={"issuer": claims.issuer, "subject": claims.subject})
        user.set_unusable_password()
        user.save(update_fields=["password"])
        end_links(user)
        log.note("connected single sign-on")


@transaction.atomic
def join(invitation: Invitation, user: User, claims: Claims) -> None:
    accept_invitation(invitation, user)
    connect(user, claims)
