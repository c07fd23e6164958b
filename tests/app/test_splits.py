"""From candidates that differ to an approved case, blind."""

import pytest

from oracle_review.comparisons import blindness
from oracle_review.comparisons.placing import ask_for_placing, place_splits
from oracle_review.history.models import Event
from oracle_review.jobs.services import execute
from oracle_review.oracles.access import member_of
from oracle_review.oracles.services import set_roles
from oracle_review.records import services as records
from oracle_review.records.reading import context_of
from oracle_review.releases.services import make_release
from oracle_review.review import services as review
from oracle_review.review.models import Review
from oracle_review.triage import answering, threads
from oracle_review.triage.presenting_splits import title_of
from oracle_review.triage.services import untriaged_count
from oracle_review.web.refusals import Refused
from rules.oracle.opening import open_oracle
from rules.oracle.standing import Policy
from tests.support.forms import resubmit
from tests.support.places import COHORT
from tests.support.routes import every_route
from tests.support.team import Team, browser_of, token_client

NOTHING = {"diagnosis": False, "medication": False, "lab": False, "exclusion": False}
QUOTE = "A patient with none of the three is not included."
GROUNDS = {"because": "No evidence.", "cites": [{"source": "protocol", "quote": QUOTE}]}
TYPED = {"do": "approve", "expect-decision": '"exclude"', "because": "No evidence.", "cites": QUOTE}
GUESSES_UNKNOWN_IS_NO = """def decide(diagnosis, medication, lab, exclusion):
    return "include" if (diagnosis or medication or lab) and not exclusion else "exclude"
"""


@pytest.fixture
def split(approved):
    approved.compare("any_evidence", "includes_without_evidence")
    return approved.oracle.splits.get()


def answer(member, split, decision="exclude"):
    seen = answering.asked(split, context_of(member.oracle))
    case = answering.answer(member, split, seen, {"decision": decision}, GROUNDS)
    return member.oracle.records.get(pk=case.pk)


def page(member, split):
    return browser_of(member).get(split.get_absolute_url()).content.decode()


def last_review():
    return Review.objects.latest("pk")


def test_a_blind_answer_becomes_an_approved_case_that_fails_the_majority(approved):
    wrong = [approved.version("includes_without_evidence", name) for name in ("one", "two")]
    approved.compare("any_evidence", *wrong)
    split = approved.oracle.splits.get()
    assert (split.detail["given"], untriaged_count(approved.oracle)) == (NOTHING, 1)
    assert approved.run("includes_without_evidence").verdict == "pass"

    assert resubmit(browser_of(approved.second), split.get_absolute_url(), form=[], **TYPED).status_code == 302
    case = approved.oracle.records.latest("pk")
    assert (case.state, last_review().blind) == ("approved", True)
    assert case.shown.data["origin"] == {"kind": "person", "name": "second"}
    assert untriaged_count(approved.oracle) == 0
    after = page(approved.second, split)
    assert (after.count("✕ Decision: include"), after.count("✓ Decision: exclude")) == (2, 1)
    assert approved.run("includes_without_evidence").verdict == "fail"


def test_no_route_shows_a_candidates_answer_or_a_comment_to_a_reviewer_who_has_yet_to_answer(approved):
    approved.run()
    make_release(approved.engineer, "")
    code = GUESSES_UNKNOWN_IS_NO.replace(
        "    return", "    assert diagnosis or medication or lab, 'GIVEAWAY'\n    return"
    )
    code = code.replace("assert ", "assert exclusion is not False or ")
    approved.compare(approved.version(GUESSES_UNKNOWN_IS_NO, "guesser"), approved.version(code, "crasher"))
    split = approved.oracle.splits.get()
    routes = every_route(approved, "diagnosis-alone")
    approved.compare(*(each.version for each in approved.oracle.comparisons.get(number=1).entrants.all()))
    threads.assign(approved.lead, split, approved.second.user)
    threads.comment(approved.engineer, split, "@second GIVEAWAY: most of them exclude.")
    routes = {name: url for name, url in routes.items() if "download" not in name and name != "candidate-code"}
    routes |= {"inbox": "/inbox/", "mine": approved.url("triage") + "?mine=on"}

    def leaks(member):
        clients = {False: browser_of(member), True: token_client(member)}
        pages = {name: clients[name.startswith("api")].get(url, follow=True) for name, url in routes.items()}
        return {name for name, got in pages.items() if b"GIVEAWAY" in got.content or b"They all answer" in got.content}

    assert leaks(approved.engineer) == {"split", "api-comparison", "api-split", "api-splits", "api-split-comments"}
    assert leaks(approved.second) == set()
    [shown] = token_client(approved.second).get(routes["api-comparison"]).json()["report"]["splits"]
    assert (shown["hidden"], shown["answers"], shown["given"]) == (True, {}, NOTHING)
    assert {"nearby", "ruled_out", "messages"}.isdisjoint(shown)
    with pytest.raises(Refused, match="yet to answer"):
        threads.comment(approved.second, split, "Hello.")
    answer(approved.second, approved.oracle.splits.get())
    assert last_review().blind
    assert leaks(approved.second) >= {"split", "api-comparison"}


def test_looking_is_noted_and_the_answer_is_then_not_blind(approved, split):
    assert "Decision: include" not in page(approved.second, split)
    browser_of(approved.second).post(approved.url("look-at-split", split.pk))
    assert "chose to see the answers to" in Event.objects.latest("pk").content
    assert "Decision: include" in page(approved.second, split)
    assert answer(approved.second, split).state == "approved"
    assert not last_review().blind


def test_answers_seen_in_another_role_count_against_any_case_with_those_inputs(approved, split):
    page(approved.viewer, split)
    set_roles(approved.lead, approved.viewer.user, ["reviewer"])
    case = records.propose_record(approved.engineer, {"kind": "case", "given": NOTHING, "expect": {"decision": None}})
    assert not review.answer(
        member_of(approved.viewer.user, approved.oracle.pk), case.pending, {"decision": None}
    ).blind


def test_under_a_policy_of_two_the_second_reviewer_is_blind_too(team):
    review.change_policy(team.lead, Policy(approvals=2))
    for member in (team.reviewer, team.second):
        team.approve(":contract", by=member)
    team.compare("any_evidence", "includes_without_evidence")
    split = team.oracle.splits.get()
    case = answer(team.reviewer, split)
    assert (case.state, untriaged_count(team.oracle)) == ("proposed", 0)
    waiting = page(team.second, split)
    assert "Answer it" in waiting and "Decision:" not in waiting and "No evidence." not in waiting
    blindness.look(team.third, split)
    assert "No evidence." not in page(team.third, split)
    review.answer(team.second, case.pending, {"decision": "exclude"})
    assert review.approve(team.second, case.pending).blind
    assert team.record(case.key).state == "approved"


def test_two_reviewers_who_answer_at_once_make_one_case_and_a_disagreement_is_kept(approved, split):
    case = answer(approved.reviewer, split)
    assert answer(approved.reviewer, split) == case
    assert Review.objects.filter(proposal__record=case).count() == 1
    assert answer(approved.second, split, "include") == case
    assert (last_review().blind, approved.record(case.key).is_disputed) == (True, True)


@pytest.mark.parametrize(("alone", "state"), [(False, "proposed"), (True, "approved")])
def test_whoever_started_the_comparison_approves_its_case_only_in_a_team_of_one(db, alone, state):
    team = Team(alone=alone)
    team.approve_everything()
    set_roles(team.lead, team.second.user, ["reviewer", "engineer"])
    both = member_of(team.second.user, team.oracle.pk)
    team.compare("any_evidence", "includes_without_evidence", by=both)
    assert answer(both, team.oracle.splits.get()).state == state


def test_only_a_reviewer_answers_and_an_answer_with_no_passage_saves_nothing(approved, split):
    before = approved.oracle.records.count()
    with pytest.raises(Refused, match="Only a reviewer"):
        answer(approved.lead, split)
    refused = resubmit(browser_of(approved.second), split.get_absolute_url(), form=[], **TYPED | {"cites": ""})
    assert refused.status_code == 422
    assert "needs a passage" in refused.content.decode() and "No evidence." in refused.content.decode()
    assert approved.oracle.records.count() == before


def test_an_answer_is_refused_if_the_contract_changed_under_it(approved, split):
    seen = answering.asked(split, context_of(approved.oracle))
    approved.edit_field("lab", meaning="Within the last year.")
    approved.approve(":contract")
    with pytest.raises(Refused, match="changed while you were looking"):
        answering.answer(approved.second, split, seen, {"decision": "exclude"}, GROUNDS)
    assert "Within the last year." in page(approved.second, split)


def test_a_split_under_a_question_shows_on_its_page_and_asks_for_no_decision(approved):
    approved.compare("any_evidence", approved.version(GUESSES_UNKNOWN_IS_NO, "guesser"))
    split, question = approved.oracle.splits.get(), approved.record("exclusion-not-checked")
    assert (split.question, untriaged_count(approved.oracle)) == (question, 0)
    assert split.get_absolute_url() in browser_of(approved.second).get(question.get_absolute_url()).content.decode()
    assert "What does the source require" not in page(approved.second, split)
    with pytest.raises(Refused, match="waits on the question"):
        answer(approved.second, split)
    records.propose_ending(approved.engineer, question, "withdraw", "It was never open.")
    approved.approve(question.key)
    assert untriaged_count(approved.oracle) == 1


def test_saying_that_the_source_does_not_say_raises_a_question_over_the_region(approved, split):
    resubmit(browser_of(approved.second), split.get_absolute_url(), form=[], do="unsure", reason="Is none enough?")
    question = approved.oracle.records.latest("pk")
    assert (question.shown.data["covers"], untriaged_count(approved.oracle)) == (split.detail["region"], 0)
    assert "Decision: include" not in page(approved.second, split)
    approved.compare("any_evidence", "includes_without_evidence")
    assert untriaged_count(approved.oracle) == 0
    records.retract(approved.second, question)
    assert untriaged_count(approved.oracle) == 1


def test_a_split_is_not_put_to_a_reviewer_while_approved_records_decide_it(approved, split):
    def place():
        approved.run("any_evidence")
        execute(ask_for_placing().pk, place_splits)
        assert ask_for_placing() is None

    rule = {"kind": "assertion", "when": "not (diagnosis or medication or lab)", "then": "decision != 'include'"}
    record = records.propose_record(approved.engineer, rule | GROUNDS)
    approved.approve(record.key)
    place()
    assert untriaged_count(approved.oracle) == 0
    with pytest.raises(Refused, match="already decide"):
        answer(approved.second, split)
    records.propose_ending(approved.engineer, record, "withdraw", "Too broad.")
    approved.approve(record.key)
    place()
    assert untriaged_count(approved.oracle) == 1


def test_a_record_that_leaves_two_answers_standing_does_not_decide_a_split(approved):
    rule = {"kind": "assertion", "when": "not (diagnosis or medication or lab)", "then": "decision != 'include'"}
    approved.approve(records.propose_record(approved.engineer, rule | GROUNDS).key)
    unsure = "def decide(diagnosis, medication, lab, exclusion):\n    if exclusion: return 'exclude'\n"
    unsure += "    return 'include' if exclusion is False and (diagnosis or medication or lab) else None"
    approved.compare("any_evidence", "includes_without_evidence", approved.version(unsure, "unsure"))
    assert untriaged_count(approved.oracle) == 1


def test_a_finding_that_shows_an_answer_to_a_split_is_hidden_with_it(approved):
    run = approved.run()
    finding = approved.oracle.findings.get(record__kind="relation")
    after = finding.detail["given_after"]
    one_off = f"def decide(given): return 'include' if given == {after!r} else 'exclude'"
    approved.compare("exclude_everyone", approved.version(one_off, "one-off"))

    def sees(member):
        report = token_client(member).get(f"/api/v1/oracles/{approved.oracle.pk}/runs/{run.number}/").json()["report"]
        told = after in [each.get("given_after") for each in report["candidates"][0]["findings"]]
        return told, b"after the change" in browser_of(member).get(approved.url("finding", finding.pk)).content

    assert (sees(approved.engineer), sees(approved.second)) == ((True, True), (False, False))
    blindness.look(approved.second, approved.oracle.splits.get())
    assert sees(approved.second) == (True, True)


def test_a_reference_decides_the_splits_in_its_region_and_the_page_says_so(approved):
    code = (COHORT / "candidates" / "any_evidence.py").read_text()
    reference = {"id": "old", "kind": "reference", "candidate": "old.py:decide", "code": code}
    approved.approve(records.propose_record(approved.engineer, reference | GROUNDS).key)
    approved.compare("any_evidence", "includes_without_evidence")
    after = page(approved.second, approved.oracle.splits.get())
    assert untriaged_count(approved.oracle) == 0
    assert "from the reference old" in after and "✕ Decision: include" in after


@pytest.mark.parametrize(
    ("values", "deciding", "title"),
    [
        ({"lab": True}, "diagnosis lab medication", "where only Qualifying laboratory result is Yes"),
        ({"lab": True, "diagnosis": True}, "medication lab", "where Qualifying laboratory result is Yes"),
        ({"exclusion": None}, "exclusion lab", "where Exclusion applies is Unknown"),
        ({}, "diagnosis exclusion", "where Qualifying diagnosis and Exclusion applies are No"),
        (
            {},
            "medication diagnosis lab exclusion",
            "where Qualifying medication, Qualifying diagnosis and 2 other inputs are No",
        ),
    ],
)
def test_a_split_is_named_in_the_contracts_words(values, deciding, title):
    detail = {"given": NOTHING | values, "deciding": deciding.split()}
    assert title_of(open_oracle(COHORT)[0].contract, detail) == f"Programs differ {title}"
