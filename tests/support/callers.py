"""The clients of each kind of caller that the rules of routes speak of."""

import uuid
from functools import cache, partial

from django.test import Client

from oracle_review.accounts.models import User
from oracle_review.accounts.services import issue_token
from oracle_review.oracles.services import set_roles
from tests.support.route_rules import RULES_OF_ROUTES
from tests.support.team import browser_of, user
from tests.support.world import EVERY_ROLE, PASSWORD

_TOKENS = {
    "agent": {"agent": "a model"},
    "reading token": {"scopes": []},
    "other oracle's token": {"oracle_ids": [uuid.UUID(int=1)]},
}


def _bearing(person, **options):
    return Client(headers={"Authorization": f"Bearer {issue_token(person, 'ci', **options)}"})


def clients_of(world, caller):
    """One for pages, and one for the API. The wrong door is a token on a page, and a browser's session in the API."""
    if caller == "anonymous":
        return Client(), Client()
    if caller == "wrong door":
        return _bearing(world.chief.user), browser_of(world.chief)
    if caller in _TOKENS:
        return (_bearing(world.chief.user, **_TOKENS[caller]),) * 2
    person = user(caller, **dict.fromkeys(("is_operator", "is_staff", "is_superuser"), caller == "operator"))
    if not person.password:
        person.set_password(PASSWORD)
        person.save()
    clients = browser_of(person), _bearing(person)
    if caller == "deactivated":  # Even if the roles and tokens were left, which deactivating takes away.
        for team in (world, world.state):
            set_roles(team.lead, person, EVERY_ROLE)
        User.objects.filter(pk=person.pk).update(is_active=False)
    return clients


def writes(world):
    """Each rule that writes, with a client that may, and the fields that succeed."""
    clients = cache(partial(clients_of, world))
    for rule in RULES_OF_ROUTES:
        if rule.method != "GET":
            yield rule, clients(rule.typical_caller)[rule.is_api], rule.fields(world)
