"""A model proposes, through a worker, and only people approve."""

from collections import Counter

import pytest

from oracle_review.drafting import services, working
from oracle_review.drafting.models import Dropped, Proposed
from oracle_review.history.services import first_break
from oracle_review.oracles.services import set_roles
from oracle_review.records.services import propose_contract
from oracle_review.review import services as review
from oracle_review.review.queue import next_for
from oracle_review.web.refusals import Refused
from rules.drafting.endpoint import MODEL, SECTION_SIZE, URL
from tests.support.drafting import AGE, FIELDS, IN_RANGE, NEVER_UNWELL, UNWELL, aged, everything, lung_check
from tests.support.drafts import IN_TWO_SECTIONS, NOTHING, Drafters, agreed, at, page, statuses
from tests.support.forms import fields_of, resubmit
from tests.support.model_server import SECRET, fails, proposes, says
from tests.support.revising import adopt, revised
from tests.support.team import browser_of
from tests.support.traces import tables_holding

HTMX = {"HX-Request": "true"}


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
