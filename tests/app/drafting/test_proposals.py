"""What becomes of what a model wrote: repeats, blind answers, acceptance, candidates and redaction."""

import pytest

from oracle_review.comparisons.services import perform_comparison
from oracle_review.drafting import known, services
from oracle_review.drafting.acceptance import acceptance_in
from oracle_review.drafting.models import Dropped, Proposed
from oracle_review.jobs.services import execute
from oracle_review.oracles.access import member_of
from oracle_review.oracles.services import set_roles
from oracle_review.records.models import Exposure, Record
from oracle_review.records.services import propose_record, retract
from oracle_review.redaction.planning import Plan, Target
from oracle_review.redaction.services import redact
from oracle_review.review import services as review
from oracle_review.web.refusals import Refused
from rules.candidates.confinement.support import support
from tests.support.drafting import AGE, NEVER_UNWELL, UNWELL, aged, code
from tests.support.drafts import MARKER, NOTHING, Drafters, agreed, at, page, statuses
from tests.support.forms import resubmit
from tests.support.model_server import assertion, case, fails, proposes, says
from tests.support.team import browser_of
from tests.support.traces import tables_holding


def test_nothing_that_waits_or_was_rejected_is_proposed_again(lung, monkeypatch):
    reply = proposes(cases=[aged(52, True), aged(53, True), aged(54, True)], assertions=[NEVER_UNWELL])
    lung.draft(reply)
    rule, taken_back = lung.drafted("assertion")[0], lung.drafted("case")[-1]
    rejection = review.dissent(lung.reviewer, rule.pending, "rejected", "No.")
    review.rule(lung.lead, lung.record(rule.key), [rejection.pk], upheld=True, reason="Agreed.")
    retract(lung.engineer, taken_back)
    monkeypatch.setattr(known, "MOST_CASES", 1)
    draft = lung.draft(reply)
    assert [record.key for record in lung.drafted()[4:]] == [f"{taken_back.key}-2"]
    assert [each.reason for each in Dropped.objects.all()] == ["duplicate"] * 3
    assert "which is rejected" in page(lung.lead, lung.url("dropped-from-draft", 2))
    assert "Only the newest 1 cases" in page(lung.lead, draft.get_absolute_url())
    lung.draft(proposes(cases=[aged(52, False), aged(53, False)]))
    flagged = Proposed.objects.filter(step__draft__number=3, contradicts__isnull=False)
    assert sorted(row.contradicts.get().data["given"]["age"] for row in flagged) == [52, 53]


def test_a_reviewer_sees_no_answer_until_they_choose_to_look(lung):
    lung.approve(lung.write("never-unwell", when="unwell", then="not invited").key)
    wrong = aged(70, True, unwell=True, because="A giveaway.")
    draft = lung.draft(proposes(cases=[wrong, wrong], assertions=[assertion(AGE, "age == 70", "not invited")]))
    urls = [draft.get_absolute_url(), draft.get_absolute_url() + "?flagged=1", lung.url("dropped-from-draft", 1)]

    def told(member):
        text = " ".join(page(member, url) for url in [*urls, lung.url("prompt-of-draft", 1)]).lower()
        return [words in text for words in ("giveaway", "either may be wrong", "invited yes", "always gives no")]

    [proposed] = lung.drafted("case")
    assert told(lung.engineer) == [True] * 4
    assert told(lung.second) == told(lung.third) == [False] * 4
    assert review.answer(lung.second, proposed.pending, {"invited": True}).blind
    browser_of(lung.third).post(lung.url("look-at-draft", 1))
    assert told(lung.third) == [True] * 4
    assert not review.answer(lung.third, proposed.pending, {"invited": True}).blind


def test_a_dropped_repeat_gives_away_the_case_that_it_repeats_only_to_one_who_looks(lung):
    waiting = lung.write("at-60", **at(60, True))
    lung.draft(proposes(cases=[aged(60, True, because="A giveaway.")]))
    assert "giveaway" not in page(lung.second, lung.url("dropped-from-draft", 1))
    assert "giveaway" in page(lung.viewer, lung.url("dropped-from-draft", 1))
    browser_of(lung.third).post(lung.url("look-at-draft", 1))
    assert "giveaway" in page(lung.third, lung.url("dropped-from-draft", 1))
    set_roles(lung.lead, lung.viewer.user, ["reviewer"])
    promoted = member_of(lung.viewer.user, lung.oracle.pk)
    answers = [review.answer(who, waiting.pending, {"invited": True}) for who in (lung.second, lung.third, promoted)]
    assert [answer.blind for answer in answers] == [True, False, False]


def test_a_team_of_one_answers_its_own_draft_blind(model):
    team = Drafters(model, alone=True)
    page(team.lead, team.draft(proposes(cases=[aged(52, True)]), by=team.lead).get_absolute_url())
    [record] = team.drafted()
    assert not Exposure.objects.exists()
    review.answer(team.lead, record.pending, {"invited": True})
    assert review.approve(team.lead, record.pending).blind
    assert team.record(record.key).state == "approved"


def test_held_back_cases_feed_no_check(lung):
    for key, age in (("repeated", 60), ("contradicted", 61)):
        record = lung.write(key, held_back=True, **at(age, True))
        review.look(lung.reviewer, record)
        review.approve(lung.reviewer, record.pending)
    assert Record.with_held_back.filter(held_back=True, approval__isnull=False).count() == 2
    draft = lung.draft(proposes(cases=[aged(60, True), aged(61, False)]))
    assert (len(lung.drafted()), Dropped.objects.count()) == (2, 0)
    assert not Proposed.objects.filter(contradicts__isnull=False).exists()
    assert "contradicted" not in page(lung.engineer, draft.get_absolute_url())


def test_the_origin_stays_with_a_claim_and_acceptance_follows_the_reviews(lung):
    lung.draft(proposes(cases=[aged(age, True) for age in (52, 53, 54, 55)]))
    reworded, corrected, rejected, _ = lung.drafted()
    origin, browser = reworded.latest.data["origin"], browser_of(lung.lead)
    assert (origin["name"], origin["source_revision"]) == ("test-model", lung.source.digest)
    shown = page(lung.lead, reworded.get_absolute_url())
    assert "a model (test-model). Draft 1 : the model read revision 1 of rule , with this prompt" in shown
    assert origin["prompt"] in (sent := page(lung.lead, lung.url("prompt-of-draft", 1)))
    assert AGE in sent
    resubmit(browser, lung.url("edit-record", reworded.pk), because="In other words.")
    resubmit(browser, lung.url("edit-record", corrected.pk), **{"given-age": "77"})
    origins = [lung.record(each.key).latest.data["origin"] for each in (reworded, corrected)]
    assert origins == [origin, lung.lead.as_origin]
    lung.approve(reworded.key, corrected.key)
    review.look(lung.reviewer, rejected)
    rejection = review.dissent(lung.reviewer, rejected.pending, "rejected", "No.")
    review.rule(lung.lead, lung.record(rejected.key), [rejection.pk], upheld=True, reason="Agreed.")
    offline = {"kind": "case", "origin": origin | {"name": "other"}, **at(90, False)}
    assert f"rule , with the prompt “{origin['prompt']}”" in page(
        lung.lead, propose_record(lung.lead, offline).get_absolute_url()
    )
    counts = {each.model: {fate: n for fate, n in each.counts.items() if n} for each in acceptance_in(lung.oracle)}
    assert counts == {
        "other": {"waiting": 1},
        "test-model": dict.fromkeys(("accepted", "corrected", "rejected", "waiting"), 1),
    }
    listed = page(lung.viewer, lung.url("acceptance") + "?model=test-model&fate=rejected")
    assert ("33% 1 of 3" in listed, rejected.key in listed, reworded.key in listed) == (True, True, False)


def test_candidates_are_written_apart_run_confined_and_split_into_triage(lung):
    lung.approve(lung.write("at-60", **at(60, True)).key)
    lung.server.replies += [code("52 <= age <= 77"), says("I cannot."), says("Still not."), code("52 <= age < 77")]
    start = lung.url("start-draft", lung.source.pk)
    assert resubmit(browser_of(lung.reviewer), start, candidates="on").status_code == 422
    resubmit(browser_of(lung.engineer), start, candidates="on")
    draft = lung.work(lung.oracle.drafts.get())
    assert statuses(draft) == ["done", "failed", "done"]
    assert lung.server.requests[0]["messages"] == lung.server.requests[3]["messages"]
    assert "at-60" not in lung.server.text_sent
    execute(draft.comparison.job_id, perform_comparison)
    assert "They differ in 1 way" in page(lung.reviewer, draft.get_absolute_url())
    assert lung.oracle.splits.get().detail["given"]["age"] == 77
    assert browser_of(lung.reviewer).get(lung.url("split", lung.oracle.splits.get().pk)).status_code == 200
    assert {each.latest_version().author for each in lung.oracle.candidates.all()} == {"test-model"}
    draft = lung.resume(draft, code("52 <= age < 77"))
    assert draft.comparison.entrants.count() == 3
    assert "the same word for word" in page(lung.reviewer, draft.get_absolute_url())


def test_a_models_code_is_not_asked_for_where_it_could_not_be_confined(lung, monkeypatch):
    unable = type("Support", (), {"why_not": "the kernel is too old"})
    assert not support().why_not
    monkeypatch.setattr(services, "support", unable)
    with pytest.raises(Refused, match="runs only confined"):
        services.start_candidates(lung.engineer, lung.source, None, 2, agreed=agreed())


def redacted(team, **target):
    redact(team.lead, Target(**target), "Real data.", Plan(team.oracle, Target(**target)).fingerprint)
    routes = ("draft", "dropped-from-draft", "prompt-of-draft")
    urls = [team.url(route, draft.number) for draft in team.oracle.drafts.all() for route in routes]
    for url in [team.url("drafts"), team.url("acceptance"), *urls]:
        assert browser_of(team.lead).get(url, follow=True).status_code == 200
    return tables_holding(MARKER)


def test_a_redacted_record_leaves_no_trace_in_a_draft(lung):
    lung.approve(lung.write(key := f"mrn-{MARKER}", when="age == 60 and not unwell", then="invited").key)
    same = assertion(AGE, "age == 60 and not unwell", "invited")
    draft = lung.draft(proposes(cases=[aged(60, True), aged(60, False)], assertions=[same]))
    assert tables_holding(MARKER) >= {"drafting_dropped", "drafting_proposed"}
    assert redacted(lung, keys=(key,)) == set()
    assert (len(lung.drafted()), draft.steps.count()) == (2, 1)


def test_a_redacted_source_takes_all_that_was_made_of_it(model):
    letter = f"Ms {MARKER} is invited at sixty."
    team = Drafters(model, f"# {MARKER}\n\n{letter} {AGE} {UNWELL}\n")
    model.replies += [code(f"True}}  # Like {MARKER} {{"), fails(404, f"No {MARKER}.")]
    team.work(services.start_candidates(team.engineer, team.source, None, 2, agreed=agreed()))
    misfit = case(letter, {"name": MARKER}, {"invited": True})
    team.draft(says({"cases": [aged(60, True) | {"quote": letter}, misfit], MARKER: [1]}), NOTHING)
    under_way = team.ask()
    assert tables_holding(MARKER) >= {"drafting_step", "drafting_dropped", "candidates_version"}
    assert redacted(team, source=team.source) == set()
    assert services.why_not_resume(team.lead, team.work(under_way)) == services.REDACTED
