"""Every route against everyone who might ask for it, by the rules of `tests.support.route_rules`."""

import re
import uuid
from collections import Counter

from django.urls import resolve
from drf_spectacular.generators import SchemaGenerator

from oracle_review.api.agents import NOT_FOR_AGENTS
from oracle_review.records.models import Exposure
from tests.support.callers import clients_of
from tests.support.hostile_files import UNSEEN
from tests.support.outcomes import send
from tests.support.route_judging import ORACLES, faults_in_the_table, tells_of_held_back, written_by
from tests.support.route_requests import route_names
from tests.support.route_rules import AGENT, ANYONE, REVIEWER, RULES_OF_ROUTES

LEAST_TRUSTED_FIRST = ("anonymous", "agent", "outsider", "viewer", "engineer", "reviewer", "lead", "operator")
READS = [rule for rule in RULES_OF_ROUTES if rule.method == "GET"]
# Fetching one of these is choosing to see every answer in it.
DOWNLOADS = {"download-release", "api-download", "api-download-export"}


def test_a_route_refuses_all_whom_its_rule_leaves_out_and_serves_the_least_trusted_of_the_rest(world, settings):
    """Drawing a page for each role that may see it takes much longer, and is left to `long_routes`."""

    def callers_for(rule):
        return ANYONE - rule.who | {next(each for each in LEAST_TRUSTED_FIRST if each in rule.who)}

    faults = faults_in_the_table(world, settings, callers_for)
    assert not faults, "\n".join(faults)


def test_every_route_has_a_rule_and_every_rule_a_route():
    assert Counter(route_names()) == Counter({rule.route for rule in RULES_OF_ROUTES})


def test_a_method_that_has_no_rule_does_nothing(world):
    plausible = {
        key: value for rule in RULES_OF_ROUTES if not rule.is_api for key, value in rule.fields_with(world.ids).items()
    }
    del plausible["file"]
    (browser, token), (_, agent) = clients_of(world, "chief"), clients_of(world, "agent")
    ruled, faults = {(rule.method, rule.route) for rule in RULES_OF_ROUTES}, []
    for rule in {rule.route: rule for rule in RULES_OF_ROUTES}.values():
        url = rule.url(world.ids)
        if rule.is_api:
            offered = set(token.generic("TRACE", url)["Allow"].split(", ")) - {"HEAD", "OPTIONS"}
            assert offered == {method for method, route in ruled if route == rule.route}, rule.route
            assert rule.route == "api-schema" or NOT_FOR_AGENTS in agent.options(url).text, rule.route
        elif ("GET", rule.route) not in ruled:
            outcome = send(browser.get, url)
            faults += [f"GET {rule.route}: {outcome}"] * (outcome.status != 405)
        elif ("POST", rule.route) not in ruled:
            outcome = send(browser.post, url, plausible)
            faults += [f"POST {rule.route}: {outcome}"] * (outcome.status >= 500 or bool(written_by(rule, outcome)))
    assert not faults, "\n".join(faults)


def test_the_apis_description_says_which_routes_are_open_to_agents():
    described = {
        (method.upper(), resolve(re.sub(r"{\w+}", "1", path.replace("{oracle_id}", str(uuid.uuid4())))).url_name)
        for path, methods in SchemaGenerator().get_schema(public=True)["paths"].items()
        for method, operation in methods.items()
        if operation["x-agents"]
    }
    assert described == {
        (rule.method, rule.route) for rule in RULES_OF_ROUTES if rule.who & AGENT and rule.who != ANYONE
    }


def test_nothing_of_one_oracle_is_reached_through_another(world):
    """Each id in turn is the world's, within a neighbour. The caller has every role in both."""
    clients, faults, tried = clients_of(world, "chief"), [], 0
    unowned = {*ORACLES, "kind", "first", "start", "end", "uncited", "user_id", "owner", "destination"}
    for rule in RULES_OF_ROUTES:
        if "oracle_id" not in rule.parameters:
            continue
        fields = rule.fields(world)
        for key in sorted({*rule.parameters.values(), *rule.other_ids} - unowned):
            ids = world.ids | world.neighbours | {key: world.ids[key]}
            outcome = rule.send(clients[rule.is_api], rule.url(ids), fields | rule.fields_with(ids))
            tried += 1
            if outcome.changed or outcome.status not in ((404,) if key in rule.parameters.values() else (404, 422)):
                faults.append(f"{rule}, with another's {key}: {outcome}")
    assert tried > 150 and not faults, "\n".join(faults)


def aimed_at(world, targets, rules):
    """Each rule that can name one of these, with the address at which it does."""
    for rule in rules:
        if parameters := {key: value for key, value in targets.items() if key in rule.parameters}:
            yield rule, rule.url(world.ids, **parameters)


def test_what_is_held_back_does_not_exist_for_an_engineer_or_any_token(world):
    clients, faults = (clients_of(world, "engineer")[0], clients_of(world, "lead")[1]), []
    absent = {key: f"{value}x" if key == "id" else 10**6 for key, value in world.held_back.items()}
    aimed = list(zip(*(aimed_at(world, ids, RULES_OF_ROUTES) for ids in (world.held_back, absent)), strict=True))
    for (rule, url), (_, nowhere) in aimed:
        real, imagined = (rule.send(clients[rule.is_api], each, rule.fields_with(world.ids)) for each in (url, nowhere))
        if real.changed or tells_of_held_back(real) or real.status != imagined.status or real.status not in (403, 404):
            faults.append(f"{rule}: {real}")
    assert len(aimed) > 50 and not faults, "\n".join(faults)
    lead, pages = clients_of(world, "lead")[0], [rule for rule in READS if not rule.is_api]
    shown = {
        rule.route for rule, url in aimed_at(world, world.held_back, pages) if tells_of_held_back(send(lead.get, url))
    }
    assert shown >= {"record", "edit-record", "finding", "upload"}


def test_a_reviewer_is_shown_an_answer_that_they_have_yet_to_give_only_in_a_download_which_is_noted(world):
    rules = [rule for rule in RULES_OF_ROUTES if rule.who >= REVIEWER]
    requests = {(str(rule), rule.url(world.ids)): rule for rule in rules if rule.method == "GET"}
    requests |= {(str(rule), url): rule for rule, url in aimed_at(world, world.unseen, rules)}

    def replies_to(caller, routes=None):
        clients = clients_of(world, caller)
        noting = Exposure.objects.filter(user__username=caller, record=world.unseen["record_id"]).exists
        return [
            (rule.route, rule.send(clients[rule.is_api], url, rule.fields_with(world.ids), noting=noting))
            for (_, url), rule in requests.items()
            if routes is None or rule.route in routes
        ]

    blind = replies_to("second")
    assert [route for route, outcome in blind if outcome.status >= 500] == []
    assert {route for route, outcome in blind if UNSEEN in outcome.text} == DOWNLOADS
    assert {route for route, outcome in blind if outcome.noted} == DOWNLOADS | {"look"}
    telling = {"record", "edit-record", "finding", "api-record", "api-records", "api-finding", "api-run"}
    assert {route for route, outcome in replies_to("engineer", telling) if UNSEEN in outcome.text} == telling
