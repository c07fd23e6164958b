"""What an agent's token can do, and all that it cannot."""

import html
import json
import re

import pytest
from django.test import Client
from django.urls import resolve, reverse
from drf_spectacular.generators import SchemaGenerator

from oracle_review.accounts.models import Token
from oracle_review.accounts.services import issue_token
from oracle_review.api import agents
from oracle_review.api.urls import urlpatterns
from oracle_review.cli.main import parser
from oracle_review.history.models import Event
from oracle_review.records.services import propose_record
from tests.support.api import Api
from tests.support.places import COHORT
from tests.support.team import browser_of

MODEL = "small-model 2"
CASE = {
    "kind": "case",
    "given": {"diagnosis": False, "medication": False, "lab": True, "exclusion": False},
    "expect": {"decision": "include"},
    "because": "One kind is enough.",
    "cites": [{"source": "protocol", "quote": "No kind needs the support of another."}],
}
# Written out again, so that giving agents more takes a change to this test too.
WRITES = {("POST", "api-records"), ("POST", "api-candidates"), ("POST", "api-runs")}
READ = """token oracles oracle contract sources source source-text records record questions candidates candidate
versions runs run run-records findings finding finding-repair"""
PUBLIC = {"api", "api-schema"}


def agent_of(member):
    api = Api(member)
    api.client = Client(headers={"Authorization": f"Bearer {issue_token(member.user, MODEL, agent=MODEL)}"})
    return api


def test_an_agent_is_refused_every_route_and_method_that_is_not_listed_even_if_its_owner_leads(approved):
    finding = approved.run().findings.first()
    client, let_through = agent_of(approved.lead).client, set()
    known = {"oracle_id": approved.oracle.pk, "id": "diagnosis-alone", "finding_id": finding.pk}
    known |= {"source_id": approved.oracle.source_revisions.get().pk, "candidate_id": finding.candidate_id}
    events = Event.objects.count()
    for route in urlpatterns:
        if route.name in PUBLIC:
            continue
        url = reverse(route.name, kwargs={name: known.get(name, 1) for name in route.pattern.converters})
        for method in ("GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"):
            reply = client.generic(method, url)
            if reply.status_code != 403 or agents.NOT_FOR_AGENTS not in reply.text:
                let_through.add((method, route.name))
                assert reply.status_code == (200 if method == "GET" else 400), (method, url, reply.text)
    assert let_through == WRITES | {("GET", f"api-{name}") for name in READ.split()}
    assert Event.objects.count() == events
    described = {
        (method.upper(), resolve(re.sub(r"{\w+}", "1", path.replace("{oracle_id}", str(approved.oracle.pk)))).url_name)
        for path, methods in SchemaGenerator().get_schema(public=True)["paths"].items()
        for method, operation in methods.items()
        if operation["x-agents"]
    }
    assert described == let_through


def test_an_agent_proposes_under_its_own_name_and_nothing_that_could_weaken(approved):
    agent = agent_of(approved.engineer)

    def propose(content, status):
        return agent.send("POST", "records/", {"content": content}, status)

    made = propose(CASE, 201)
    assert (made["in_force"], made["content"]["origin"]) == (False, {"kind": "model", "name": MODEL})
    copied = propose({"kind": "question", "asks": "Why?", "origin": {"kind": "candidate"}}, 201)
    assert copied["content"]["origin"] == {"kind": "candidate", "name": MODEL}
    for origin in (
        {"kind": "person"},
        {"kind": "person", "name": MODEL},
        {"kind": "import"},
        {"kind": "model", "name": "x"},
    ):
        assert MODEL in propose(CASE | {"origin": origin}, 403)["detail"]
    assert "origin" in propose(CASE | {"origin": "a person"}, 400)["detail"]
    for kind in ("unspecified", "reference", "definition"):
        assert "no other kind" in propose({"kind": kind, "covers": "lab"}, 403)["detail"]
    assert "already has the id" in propose(CASE | {"id": "diagnosis-alone"}, 400)["detail"]
    by_script = Api(approved.engineer).send("POST", "records/", {"content": CASE | {"origin": {"kind": "person"}}}, 201)
    assert by_script["content"]["origin"] == {"kind": "person"}


def test_a_record_whose_id_ends_like_a_route_can_be_read_but_opens_no_other_route(approved):
    agent = agent_of(approved.engineer)
    made = agent.send("POST", "records/", {"content": CASE | {"id": "diagnosis-alone/withdraw"}}, 201)
    assert agent.get("records/diagnosis-alone/withdraw/") == made
    for method in ("POST", "PUT"):
        assert agent.send(method, "records/diagnosis-alone/withdraw/", {}, 403)["detail"] == agents.NOT_FOR_AGENTS


def test_an_audit_warns_that_an_agent_wrote_both_even_after_a_person_edits_its_code(approved):
    agent = agent_of(approved.engineer)
    approved.approve(agent.send("POST", "records/", {"content": CASE}, 201)["id"])
    code = (COHORT / "candidates" / "restrictive.py").read_bytes()
    agent.upload("candidates/", "rule.py", code, function="decide", name="rule")
    edited = approved.version("any_evidence", "rule")
    versions = agent.results(f"candidates/{edited.candidate_id}/versions/")
    assert [each["author"] for each in versions] == ["", MODEL]
    audit = approved.audit(edited)
    assert f"{MODEL} wrote the candidate and also gave 1 of the 5" in json.dumps(audit.result.report["independence"])
    assert approved.version("any_evidence", "another").models_behind() == []


def test_a_finding_for_repair_has_definitions_the_text_around_and_the_questions_that_cover_it_first(approved):
    grounds = {key: CASE[key] for key in ("because", "cites")}
    term = {"id": "term", "kind": "definition", "name": "tested", "means": "lab and not exclusion"}
    rule = {"id": "rule", "kind": "assertion", "when": "tested", "then": 'decision == "include"'}
    for record in (term, rule):
        approved.approve(propose_record(approved.engineer, record | grounds).key)
    agent = agent_of(approved.engineer)
    agent.send("POST", "records/", {"content": {"kind": "question", "asks": "How recent?", "covers": "lab"}}, 201)
    finding = approved.run().findings.get(record__key="rule")
    repair = agent.get(f"findings/{finding.pk}/repair/")
    assert [each["means"] for each in repair["definitions"]] == [term["means"]]
    [passage] = repair["passages"]
    assert passage["before"].endswith("is included. ") and "none of the three" in passage["after"]
    questions = [(each["covers_this_input"], each["approved"]) for each in repair["open_questions"]]
    assert questions == [(True, False), (False, True), (False, True)]

    unloaded = approved.run(code="def decide(:").findings.get(record=None)
    repair = agent.get(f"findings/{unloaded.pk}/repair/")
    assert "SyntaxError" in repair["finding"]["detail"]["message"] and repair["open_question_count"] == 3


def test_a_finding_is_not_given_for_repair_while_the_owner_has_yet_to_answer_its_case(approved):
    finding = approved.run().findings.get(record__key="diagnosis-alone")
    approved.edit("diagnosis-alone", because="Said another way.")
    assert "yet to answer" in agent_of(approved.second).get(f"findings/{finding.pk}/repair/", 403)["detail"]


def test_the_account_page_makes_an_agents_token_in_one_step_and_shows_what_to_paste(team):
    browser, oracle = browser_of(team.engineer), str(team.oracle.pk)
    page = browser.post(reverse("account"), {"agent-model": f" {MODEL}\n", "agent-oracle": oracle}).text
    server = json.loads(html.unescape(re.search(r"<code>(\{.*?)</code>", page, re.S)[1]))["mcpServers"]["oracle-review"]
    called = parser(server["args"]).parse_args(server["args"])
    assert (called.command, called.server, called.oracle, called.folder) == ("mcp", "http://testserver", oracle, None)
    secret = server["env"]["ORACLE_REVIEW_TOKEN"]
    token = Client().get(reverse("api-token"), headers={"Authorization": f"Bearer {secret}"}).json()
    assert (token["agent"], token["oracles"]) == (MODEL, [oracle]) and token["expires"]
    assert secret not in browser.get(reverse("account")).text


@pytest.mark.parametrize("typed", [{"agent-model": " "}, {"agent-model": "—"}, {"agent-oracle": "another"}])
def test_a_faulty_form_makes_no_token(team, typed):
    sent = {"agent-model": MODEL, "agent-oracle": team.oracle.pk} | typed
    assert "errorlist" in browser_of(team.engineer).post(reverse("account"), sent).text
    assert not Token.objects.exists()
