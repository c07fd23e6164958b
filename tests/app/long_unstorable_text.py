"""NUL and half of a surrogate pair, in each field of each route in turn."""

import copy
from urllib.parse import urlsplit

from tests.support.callers import clients_of, writes
from tests.support.forms import in_utf_7
from tests.support.outcomes import send
from tests.support.route_rules import RULES_OF_ROUTES


def spoilt(data, character):
    """Copies in which one text in turn, at any depth, ends with the character."""
    if isinstance(data, str):
        yield data + character
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        for each in spoilt(value, character):
            changed = copy.copy(data)
            changed[key] = each
            yield changed


def is_plainly_refused(outcome):
    """A field of the API that takes no free text says instead what it does take."""
    reasons = ("U+0000", "U+D800", "Null characters", "not a valid choice", "wrong format", "an edit cannot change")
    return outcome.status == 400 and any(each in outcome.text for each in reasons) and not outcome.changed


def test_what_cannot_be_stored_is_refused_by_name_in_every_field_and_query(world):
    faults = []
    for rule, client, fields in writes(world):
        url, sent = rule.url(world.ids), {key: value for key, value in fields.items() if key != "file"}
        outcomes = [rule.send(client, url, fields | each) for each in spoilt(sent, "\x00")]
        if rule.is_api and "file" not in fields:
            outcomes += [rule.send(client, url, each) for each in spoilt(sent, "\ud800")]
        else:
            outcomes += [send(client.generic, "POST", url, *in_utf_7(each)) for each in spoilt(sent, "\ud800")]
        faults += [f"{rule}: {outcome}" for outcome in outcomes if not is_plainly_refused(outcome)][:2]
    clients = clients_of(world, "chief")
    for rule in (rule for rule in RULES_OF_ROUTES if rule.method == "GET"):
        path = urlsplit(rule.url(world.ids)).path
        for query in ("words=%00", "words=%2B2AA-"):
            outcome = send(clients[rule.is_api].get, f"{path}?{query}", CONTENT_TYPE="text/plain; charset=utf-7")
            faults += [f"{rule}: {outcome}"] * (not is_plainly_refused(outcome))
    assert not faults, "\n".join(faults)
