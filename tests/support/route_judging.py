"""Whether each caller gets from a route what its rule gives them."""

import uuid
from functools import cache, partial

from django.urls import reverse

from tests.support.callers import clients_of
from tests.support.hostile_files import HELD_BACK
from tests.support.route_rules import AGENT, CLEARED, READING_TOKEN, RULES_OF_ROUTES, SIGNED_IN

NOBODY, STRANGERS = {"anonymous", "deactivated", "wrong door"}, {"outsider", "operator", "other oracle's token"}
ORACLES = ("oracle_id", "state", "settled")


def is_sent_to_sign_in(outcome):
    return outcome.reply.get("Location", "").startswith(f"{reverse('sign-in')}?next=")


def written_by(rule, outcome):
    """The preview of the next release keeps its snapshot."""
    return set() if rule.route == "next-release" else outcome.changed


def why_not_as_allowed(rule, outcome):
    if is_sent_to_sign_in(outcome) or (outcome.status != rule.gives if rule.gives else outcome.status >= 400):
        return "it is refused"
    if rule.method == "GET":
        return "reading changed something" if written_by(rule, outcome) else ""
    return "" if outcome.changed or rule.gives else "nothing changed"


def why_not_as_refused(rule, caller, outcome):
    if outcome.changed:
        return "something changed"
    if caller in NOBODY or (caller not in SIGNED_IN and not rule.is_api):
        return "" if (outcome.status == 401 if rule.is_api else is_sent_to_sign_in(outcome)) else "it is let in"
    if caller in AGENT:
        return "" if outcome.status == 403 and ("agent" in outcome.text) else "it is let in"
    if caller in READING_TOKEN and "oracle_id" in rule.parameters and rule.method != "GET":
        return "" if outcome.status == 403 and "lacks the scope" in outcome.text else "it is let in"
    if caller in STRANGERS and "oracle_id" in rule.parameters:
        return "" if outcome.status == 404 else "it is told of the oracle"
    return "" if outcome.status in (403, 404) or (outcome.status == 422 and rule.method != "GET") else "it is let in"


def tells_of_held_back(outcome):
    return HELD_BACK in outcome.text.lower()


def faults_in_the_table(world, settings, callers_for):
    """`callers_for` says who is to try each rule."""
    faults, clients = [], cache(partial(clients_of, world))
    absent = world.ids | dict.fromkeys(ORACLES, uuid.uuid4())
    for rule in RULES_OF_ROUTES:
        settings.UPLOADED_CODE = "" if rule.route == "uploaded-code" else "allow"
        fields = rule.fields(world)
        for caller in sorted(callers_for(rule)):
            client = clients(caller)[rule.is_api]
            outcome = rule.send(client, rule.url(world.ids), fields)
            if tells_of_held_back(outcome) and (rule.is_api or caller not in CLEARED):
                fault = "it shows what is held back"
            elif caller in rule.who:
                fault = why_not_as_allowed(rule, outcome)
            else:
                fault = why_not_as_refused(rule, caller, outcome)
            if not fault and caller == "operator" and "oracle_id" in rule.parameters:
                imagined = rule.send(client, rule.url(absent), fields)
                fault = "" if imagined.content == outcome.content else "an absent oracle looks different"
            faults += [f"{rule}, by {caller}: {fault}: {outcome}"] if fault else []
    return faults
