"""A model proposes, through a worker, and only people approve."""

import re
from collections import Counter
from functools import partial

import pytest

from oracle_review.comparisons.services import perform_comparison
from oracle_review.drafting import known, services, working
from oracle_review.drafting.acceptance import acceptance_in
from oracle_review.drafting.models import Dropped, Proposed
from oracle_review.history.services import first_break
from oracle_review.jobs.services import execute
from oracle_review.oracles.access import member_of
from oracle_review.oracles.services import set_roles
from oracle_review.records.models import Exposure, Record
from oracle_review.records.services import propose_contract, propose_record, retract
from oracle_review.redaction.planning import Plan, Target
from oracle_review.redaction.services import redact
from oracle_review.review import services as review
from oracle_review.review.queue import next_for
from oracle_review.web.refusals import Refused
from rules.candidates.confinement.support import support
from rules.drafting.endpoint import MODEL, SECTION_SIZE, URL
from tests.support.drafting import AGE, FIELDS, IN_RANGE, NEVER_UNWELL, UNWELL, aged, code, everything, lung_check
from tests.support.drafts import IN_TWO_SECTIONS, Drafters, agreed
from tests.support.forms import fields_of, resubmit
from tests.support.model_server import SECRET, assertion, case, fails, model_server, proposes, says
from tests.support.replaying import replayed
from tests.support.revising import adopt, revised
from tests.support.shelves import assert_shelves_are_true
from tests.support.team import browser_of
from tests.support.traces import tables_holding

NOTHING = proposes()
MARKER = "Zorblatt"
HTMX = {"HX-Request": "true"}


@pytest.fixture
def model(db, monkeypatch):
    with model_server() as server:
        for name, value in (server.environment | {SECTION_SIZE: "300"}).items():
            monkeypatch.setenv(name, value)
        yield server
    assert_shelves_are_true()


SHORT, LONG = partial(Drafters, None), partial(Drafters, None, IN_TWO_SECTIONS)


@pytest.fixture
def lung(model):
    team = replayed(SHORT)
    team.server = model
    return team


@pytest.fixture
def long(model):
    team = replayed(LONG)
    team.server = model
    return team


def page(member, url):
    """As it reads."""
    response = browser_of(member).get(url)
    assert response.status_code == 200
    return " ".join(re.sub("<[^>]*>", " ", response.text).split())


def statuses(draft):
    return list(draft.steps.values_list("status", flat=True))


def at(age, invited):
    return {"given": {"age": age, "unwell": False}, "expect": {"invited": invited}}


def test_it_is_off_until_set_up_and_a_wrong_setting_is_named(lung, monkeypatch):
    start, browser = lung.url("start-draft", lung.source.pk), browser_of(lung.lead)
    shown, form = page(lung.lead, start), fields_of(browser.get(start))
    assert f"will be sent to test-model at 127.0.0.1:{lung.server.server_port} , on the server's own" in shown
    assert all(start in browser.get(url).text for url in (lung.source.get_absolute_url(), lung.url("drafts")))
    monkeypatch.setenv(URL, "http://models.invalid/v1")
    assert "outside the server's own machine, without encryption" in page(lung.lead, start)
    assert "has changed since you opened this page" in browser.post(start, form).text
    monkeypatch.setenv(MODEL, "")
    assert f"must correct a setting. {MODEL}" in page(lung.lead, lung.url("drafts"))
    monkeypatch.delenv(URL)
    assert "Drafting is off" in page(lung.lead, lung.url("drafts"))
    assert browser.post(start, form).status_code == 422
    assert not lung.oracle.drafts.exists()


def test_a_worker_with_other_settings_sends_nothing(lung, monkeypatch):
    draft = lung.ask(everything())
    monkeypatch.setenv(MODEL, "another")
    assert "so it sent nothing" in lung.work(draft).job.error
    assert lung.server.requests == []


def test_from_a_blank_oracle_the_contract_comes_first_and_nothing_is_in_force(model):
    team = Drafters(model, contract=False)
    model.replies += [proposes(**FIELDS), everything()]
    start, browser = team.url("start-draft", team.source.pk), browser_of(team.reviewer)
    assert resubmit(browser, start).url == team.url("draft", 1)
    form = {"part": f"0-{len(team.source.document.text)}", "destination": agreed()}
    assert browser.post(start, form).url == team.url("draft", 1)  # A double click.
    assert "Draft 1 is under way" in browser_of(team.lead).post(start, form).text
    draft = team.work(team.oracle.drafts.get())
    assert [record.state for record in (team.record(":contract"), *team.drafted())] == ["proposed"] * 7
    assert (next_for(team.reviewer), next_for(team.second).key) == (None, ":contract")
    with pytest.raises(Refused, match="another reviewer must approve"):
        review.approve(team.reviewer, team.pending(":contract"))
    assert "a model (test-model) read revision 1 of rule" in page(
        team.second, team.url("review", draft.contract.record_id)
    )
    team.approve(":contract", *(record.key for record in team.drafted()), by=team.second)
    assert {record.state for record in team.drafted()} == {"approved"}
    assert team.reviewer.user.notices.get().text == "Draft 1 has finished."
    assert first_break(team.oracle.pk) is None
    assert tables_holding(SECRET) == set()


def test_the_page_ranks_flags_and_lists_what_was_dropped(lung):
    lung.approve(lung.write("never-at-60", **at(60, False)).key)
    invented = aged(30, False) | {"quote": "Nobody under forty is <b>ever</b> invited."}
    reply = proposes(cases=[aged(65, True), invented, aged(52, True), aged(60, False)], assertions=[IN_RANGE])
    draft = lung.draft(reply, NOTHING)
    response = browser_of(lung.engineer).get(draft.get_absolute_url())
    rows = {row.proposed.revision.data.get("given", {}).get("age"): row for row in response.context["rows"]}
    counts = [row.proposed.caught for row in rows.values()]
    assert counts == sorted(counts, reverse=True)
    assert rows[52].proposed.caught > rows[65].proposed.caught > 0
    assert {age: [each.key for each in row.contradicts] for age, row in rows.items()} == {
        None: ["never-at-60"],
        52: [],
        65: [],
    }
    assert "Contradicts an approved record" in page(lung.engineer, draft.get_absolute_url() + "?flagged=1")
    listed = browser_of(lung.engineer).get(lung.url("dropped-from-draft", 1)).text
    assert all(words in listed for words in ("Its quote is not in the source", "&lt;b&gt;", "nothing to never-at-60"))
    assert "never-at-60" not in lung.server.text_sent
    lung.approve(lung.edit("never-at-60", expect={"invited": True}).key)
    assert browser_of(lung.engineer).get(draft.get_absolute_url()).context["flagged"] == 0


def test_only_the_chosen_part_is_sent(long):
    text, browser = long.source.document.text, browser_of(long.lead)
    start = long.url("start-draft", long.source.pk)
    long.server.replies += [NOTHING, NOTHING]
    resubmit(browser, f"{start}?at={text.index(UNWELL)}-{text.index(UNWELL) + len(UNWELL)}")
    long.work(long.oracle.drafts.get())
    assert [words in long.server.text_sent for words in (UNWELL, AGE, "register")] == [True, False, False]
    assert browser.post(start, {"part": "3-4", "destination": agreed()}).status_code == 422
    resubmit(browser, start, part=f"0-{text.index('2. Fitness')}")
    assert [step.section.title for step in long.oracle.drafts.get(number=2).steps.all()] == ["1. Age"]


@pytest.mark.parametrize(
    ("replies", "left", "said"),
    [
        ([fails(401)], ["failed", "waiting"], "did not accept the key"),
        ([says("Hm."), says("Hm."), proposes(assertions=[NEVER_UNWELL])], ["failed", "done"], "could not be read"),
        ([proposes(assertions=[IN_RANGE]), *[fails(429)] * 4], ["done", "failed"], "rate limit"),
    ],
)
def test_finished_sections_are_kept_and_only_the_rest_is_resumed(long, replies, left, said):
    draft = long.draft(*replies)
    assert (statuses(draft), len(long.drafted())) == (left, left.count("done"))
    assert said in page(long.lead, draft.get_absolute_url())
    sent, long.server.otherwise = len(long.server.requests), proposes(cases=[aged(52, True)])
    browser_of(long.lead).post(long.url("resume-draft", 1), {"destination": agreed()})
    draft = long.work(draft)
    assert statuses(draft) == ["done", "done"]
    assert len(long.server.requests) - sent == 2 - left.count("done")
    assert {record.pending.author for record in long.drafted()} == {long.engineer.user}
    assert services.why_not_resume(long.lead, draft) == "It has nothing left to do."


def test_cancelling_keeps_what_is_finished_and_counts_are_over_all_sections(long):
    draft = long.work(long.ask(proposes(cases=[aged(52, True)])), steps=1)
    alone = Proposed.objects.get().caught
    before, now = (browser_of(long.lead).get(long.url("draft", 1), {"taken": n}, headers=HTMX) for n in (0, 1))
    assert (before.headers["HX-Refresh"], "1 of 2 steps taken" in now.text) == ("true", True)
    browser_of(long.lead).post(long.url("cancel-draft", 1))
    assert (long.work(draft).job.status, len(long.server.requests), len(long.drafted())) == ("cancelled", 1, 1)
    long.resume(draft, proposes(assertions=[IN_RANGE]))
    assert Proposed.objects.earliest("pk").caught > alone


def test_a_section_that_was_too_long_is_cut_again_to_a_smaller_size(long, monkeypatch):
    monkeypatch.setenv(SECTION_SIZE, "6000")
    draft = long.draft(fails(400, "It exceeds the context length."))
    assert f"lower {SECTION_SIZE}" in draft.steps.get().fault
    monkeypatch.setenv(SECTION_SIZE, "300")
    assert statuses(long.resume(draft, NOTHING, NOTHING)) == ["done", "done"]
    sent = [str(request["messages"]) for request in long.server.requests]
    assert [(AGE in text, UNWELL in text) for text in sent] == [(True, True), (True, False), (False, True)]


def test_what_a_model_returns_stays_text_and_puts_nothing_in_force(lung):
    script = "<script>alert(1)</script>"
    claims = aged(52, True, because=script), aged(53, True, approved_by="reviewer"), aged(54, True, basis="local")
    lung.draft(says({"cases": claims, "references": [{"candidate": script}], script: [script]}), NOTHING)
    [record] = lung.drafted()
    assert (record.state, lung.oracle.candidates.count()) == ("proposed", 0)
    assert Counter(each.reason for each in Dropped.objects.all()) == {"malformed": 2, "not_allowed": 2}
    for url in (record.get_absolute_url(), lung.url("dropped-from-draft", 1)):
        assert "&lt;script&gt;alert" in (text := browser_of(lung.lead).get(url).text)
        assert script not in text


def meanwhile(monkeypatch, change):
    """It happens after the model has answered, and before that is stored."""
    drafted = working.draft_section
    monkeypatch.setattr(working, "draft_section", lambda *arguments: (drafted(*arguments), change())[0])


@pytest.mark.parametrize("change", ["cancelled", "role", "revised", "contract"])
def test_a_reply_is_not_stored_if_what_it_rested_on_has_gone(lung, monkeypatch, change):
    draft = lung.ask(proposes(cases=[aged(52, True)]))
    changes = {
        "cancelled": lambda: services.cancel(lung.lead, draft),
        "role": lambda: set_roles(lung.lead, lung.engineer.user, ["viewer"]),
        "revised": lambda: adopt(lung, revised(lung, "age 77", "age 80")),
        "contract": lambda: lung.approve(lung.edit_field("age", meaning="At the last birthday.").key),
    }
    meanwhile(monkeypatch, changes[change])
    draft = lung.work(draft)
    assert (lung.drafted(), statuses(draft)) == ([], ["waiting"])
    said = {"cancelled": "", "role": "no longer has the role", "revised": "not the one in force"}
    assert said.get(change, "The contract changed") in draft.job.error
    assert bool(services.why_not_resume(lung.lead, draft)) == (change in ("role", "revised"))


def test_an_unusable_contract_stops_it_and_a_persons_contract_is_then_used(model):
    team = Drafters(model, contract=False)
    draft = team.draft(proposes(inputs=FIELDS["inputs"]))
    assert "has no sound output" in page(team.lead, draft.get_absolute_url())
    assert not team.oracle.records.filter(kind="contract").exists()
    propose_contract(team.lead, lung_check().contract)
    draft = team.resume(draft, proposes(cases=[aged(52, True)]))
    assert (statuses(draft), draft.contract, len(team.drafted())) == (["skipped", "done"], None, 1)


def test_a_contract_grows_across_sections_and_can_be_corrected_before_the_records(model):
    team = Drafters(model, IN_TWO_SECTIONS, contract=False)
    first, second = ({"inputs": [field]} for field in FIELDS["inputs"])
    draft = team.draft(proposes(**first, outputs=FIELDS["outputs"]), proposes(**second), pauses=True)
    assert team.record(":contract").latest.summary == "age, unwell → invited"
    assert "It stopped after the contract" in page(team.lead, draft.get_absolute_url())
    team.approve(team.edit_field("age", meaning="At the last birthday.").key)
    assert services.is_finished(team.resume(draft, NOTHING, NOTHING))
    assert "At the last birthday." in model.requests[-1]["messages"][-1]["content"]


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
