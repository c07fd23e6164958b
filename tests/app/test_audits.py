import html
import json
import re
import shutil

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from oracle_review.accounts.models import User
from oracle_review.audit import marks
from oracle_review.audit.suggesting import perform_suggesting, start_suggesting
from oracle_review.audit.suites import add_report, raise_question
from oracle_review.cli.main import main
from oracle_review.demo import seed
from oracle_review.jobs.services import execute
from oracle_review.oracles.models import Oracle
from oracle_review.records.reading import context_of
from oracle_review.records.services import propose_record
from oracle_review.releases.services import make_release
from oracle_review.review import services as review
from oracle_review.review.examples import examples_of
from oracle_review.review.models import Review
from oracle_review.review.queue import next_for
from oracle_review.web.refusals import Refused
from rules.audit.sentences import sentences
from tests.support.docs import example
from tests.support.imports import answer_and_approve, import_tickets
from tests.support.places import COHORT, SHARED, needs_shared
from tests.support.revising import adopt, revised
from tests.support.suite_reports import suite_report
from tests.support.team import Team, browser_of, token_client

EXCLUDED = {"diagnosis": False, "medication": False, "lab": True, "exclusion": True}
LOCAL = {"because": "We decided so.", "basis": "local"}
WARNING = "would contradict the oracle"


def seen(member, url):
    return html.unescape(browser_of(member).get(url, follow=True).content.decode())


def report(member, audit):
    return token_client(member).get(f"/api/v1{audit.get_absolute_url()}").json()["report"]


def propose_wrong_case(team, **changes):
    data = {"id": "wrong", "kind": "case", "given": EXCLUDED, "expect": {"decision": "include"}} | LOCAL | changes
    return propose_record(team.engineer, {key: value for key, value in data.items() if value})


def test_an_audit_counts_the_inputs_and_says_when_it_is_out_of_date(approved):
    audit = approved.audit()
    inputs = report(approved.viewer, audit)["inputs"]
    assert [inputs[key] for key in ("decided", "in_question", "unspecified", "undecided")] == [11, 8, 0, 5]
    page = seen(approved.viewer, approved.url("latest-audit"))
    assert "That is not known" in page
    assert "audit is out of date" not in page
    approved.approve(propose_wrong_case(approved).key)
    assert "audit is out of date" in seen(approved.viewer, audit.get_absolute_url())


def test_a_contradiction_among_proposals_is_hidden_until_a_reviewer_chooses_to_look(approved):
    propose_wrong_case(approved)
    audit = approved.audit(of_proposals=True)
    hidden = report(approved.second, audit)
    assert (hidden["contradictions"], hidden["hidden"]["contradictions"] > 0) == ([], True)
    assert "exclusion-overrides" not in seen(approved.second, audit.get_absolute_url())
    browser_of(approved.third).post(approved.url("look-at-audit", audit.number))
    assert "exclusion-overrides" in seen(approved.third, audit.get_absolute_url())
    answers = [
        review.answer(each, approved.pending("wrong"), {"decision": "exclude"})
        for each in (approved.second, approved.third)
    ]
    assert [each.blind for each in answers] == [True, False]


@needs_shared
def test_an_imported_answer_key_is_searched_before_anything_is_approved(db):
    team = Team(SHARED / "acceptance" / "coma-scale")
    audit = team.audit(of_proposals=True)
    assert report(team.engineer, audit)["contradictions"]
    assert report(team.reviewer, audit)["contradictions"] == []
    assert "Expects" in seen(team.engineer, audit.get_absolute_url())


def test_review_warns_after_a_blind_answer_and_a_release_is_refused(approved):
    record = propose_wrong_case(approved)
    url = approved.url("review", record.pk)
    assert WARNING not in seen(approved.second, url)
    review.answer(approved.second, record.pending, {"decision": "include"})
    assert all(words in seen(approved.second, url) for words in (WARNING, "exclusion-overrides"))
    review.approve(approved.second, record.pending)
    with pytest.raises(Refused, match=r"contradicts itself.*wrong.*Correct or suspend"):
        make_release(approved.engineer, "")


def test_a_rule_is_warned_of_at_once_but_never_by_a_hidden_case(approved):
    rule = {"kind": "assertion", "when": "diagnosis and medication and lab", "then": 'decision == "exclude"'}
    url = approved.url("review", propose_record(approved.engineer, rule | LOCAL).pk)
    assert "all-evidence" in seen(approved.third, url)
    approved.edit("all-evidence", because="Reworded.")
    assert "all-evidence" not in seen(approved.second, url)


def test_a_rule_whose_passage_was_revised_is_still_warned_of(approved):
    adopt(approved, revised(approved, "whatever the evidence", "however strong the evidence"))
    assert approved.record("exclusion-overrides").stale
    record = propose_wrong_case(approved)
    review.look(approved.second, record)
    assert "exclusion-overrides" in seen(approved.second, approved.url("review", record.pk))


def test_a_first_answer_that_contradicts_is_held_until_it_is_sent_again(approved):
    record, client = propose_wrong_case(approved, expect=None), browser_of(approved.second)
    url, typed = approved.url("review", record.pk), {"proposal": record.pending_id, "do": "approve"}
    typed["expect-decision"] = '"include"'
    page = client.post(url, typed).content.decode()
    assert WARNING in page
    assert approved.record("wrong").approval is None
    client.post(url, typed | {"despite": re.search(r'name="despite" value="(.*?)"', page)[1]})
    assert not approved.record("wrong").approval.reviews.get().blind


@pytest.mark.parametrize("alone", [False, True])
def test_whoever_asked_for_suggestions_answers_them_first_and_blind(db, alone):
    team = Team(seed.SCREENING, alone=alone)
    team.approve_everything()
    propose_record(team.engineer, team.record("too-young").latest.data | {"id": "earlier"})
    for _ in range(2):
        execute(start_suggesting(team.reviewer, count=2).job_id, perform_suggesting)
    suggested = team.oracle.records.filter(key__startswith="suggested")
    assert len({each.latest.inputs for each in suggested}) == len(suggested) == 4
    first = next_for(team.reviewer)
    assert first.key == "suggested-1"
    assert "Why this case" in seen(team.reviewer, team.url("review", first.pk))
    review.approve(team.reviewer, first.pending, LOCAL, {"decision": "do not invite"})
    assert team.record(first.key).approval.revision.data["origin"] == {"kind": "person", "name": "reviewer"}
    assert Review.objects.latest("pk").blind


@pytest.mark.parametrize("is_marked", [False, True])
def test_no_case_is_spent_on_a_figure_in_text_that_holds_no_requirement(db, tmp_path, is_marked):
    folder, aside = shutil.copytree(seed.SCREENING, tmp_path / "screening"), "The pilot ran to an age of at least 87."
    with (folder / "programme.md").open("a") as programme:
        programme.write(f"\n{aside}\n")
    team = Team(folder)
    team.approve_everything()
    source = team.oracle.source_revisions.get()
    if is_marked:
        start = source.document.text.index(aside)
        marks.mark(team.reviewer, source, [(start, start + len(aside))])
    asked = start_suggesting(team.reviewer, count=10)
    execute(asked.job_id, perform_suggesting)
    ages = {each.revision.data["given"]["age"] for each in asked.cases.all()}
    assert ages.isdisjoint({86, 87}) == is_marked


def test_a_named_mistake_is_planted_and_hidden_from_reviewers_while_it_would_pass(approved):
    code = "def decide(diagnosis, medication, lab, exclusion):\n"
    code += '    return "include" if (diagnosis or medication or lab) and not exclusion else "exclude"\n'
    version, client = approved.version(code, "rule"), browser_of(approved.engineer)
    url = approved.url("named-mistakes", version.candidate_id)
    typed = {"description": "everyone has evidence", "new": "True", "cites": "No kind needs the support of another."}
    assert b"is not in rule" in client.post(url, typed | {"old": "absent"}).content
    assert client.post(url, typed | {"old": "diagnosis or medication or lab"}).status_code == 302
    audit = approved.audit(version)
    assert "Everyone has evidence" in seen(approved.engineer, audit.get_absolute_url())
    assert "Everyone has evidence" not in seen(approved.second, audit.get_absolute_url())
    assert {each["status"] for each in report(approved.second, audit)["mistakes"]} == {"caught"}
    browser_of(approved.second).post(approved.url("look-at-audit", audit.number), {"at": "mistakes"})
    assert "Everyone has evidence" in seen(approved.second, audit.get_absolute_url())


def test_a_faulty_named_mistake_is_refused_or_pointed_out_and_spoils_no_audit(approved):
    code = (
        "LIMIT = 1\ndef decide(diagnosis, medication, lab, exclusion):\n    if exclusion:\n        return 'exclude'\n"
    )
    code += "    return 'include' if diagnosis + medication + lab >= LIMIT else 'exclude'\n"
    version, client = approved.version(code, "rule"), browser_of(approved.engineer)
    url = approved.url("named-mistakes", version.candidate_id)

    def name(description, old, new):
        typed = {"description": description, "old": old, "new": new, "cites": "No kind needs the support of another."}
        return client.post(url, typed)

    assert b"cannot be parsed (line 5" in name("unfinished", ">= LIMIT", ">=").content
    pasted = "    if lab:\r\n        return 'include'\r\n    if exclusion:"
    changes = [("pasted", "if exclusion:", pasted), ("unloadable", "= 1", "= ONE"), ("typo", "+ lab", "+ labb")]
    assert [name(*each).status_code for each in changes] == [302] * 3
    audit = approved.audit(version)
    found = report(approved.engineer, audit)
    assert "pasted" in [each["description"] for each in found["mistakes"]]
    notes = " ".join(found["planting"]["notes"])
    assert "“unloadable” cannot be loaded" in notes and "“typo” may be mistyped" in notes
    assert "typo" not in " ".join(report(approved.second, audit)["planting"]["notes"])
    approved.version(code.replace("+ lab", "+ int(lab)"), "rule")
    assert seen(approved.engineer, url).count("It does not fit version 2") == 1
    adopt(approved, revised(approved, "the support of another", "any support"))
    assert seen(approved.engineer, url).count("Its passage is no longer in the source") == 3


def test_approving_from_a_page_that_is_out_of_date_still_warns(approved):
    record = propose_wrong_case(approved)
    review.look(approved.second, record)
    typed = {"proposal": record.pending_id, "do": "approve"}
    page = browser_of(approved.second).post(approved.url("review", record.pk), typed, follow=True).content.decode()
    assert "No program could satisfy wrong together with exclusion-overrides" in page


def test_whoever_settles_a_dispute_is_told_of_a_contradiction_unless_they_have_yet_to_answer(approved):
    record = propose_wrong_case(approved)
    review.answer(approved.second, record.pending, {"decision": "exclude"})
    assert [WARNING in seen(each, record.get_absolute_url()) for each in (approved.lead, approved.third)] == [
        True,
        False,
    ]


def test_an_audit_with_stale_records_reports_no_marks_that_nobody_made(approved):
    adopt(approved, revised(approved, "whatever the evidence", "however strong the evidence"))
    page = seen(approved.viewer, approved.audit().get_absolute_url())
    assert "in revision 1 of protocol" in page and "marked as holding" not in page
    newest = approved.oracle.source_revisions.latest("pk")
    assert "some records are stale" in seen(approved.reviewer, approved.url("uncited", newest.pk))


def test_a_stored_mark_that_spans_two_sentences_marks_both(approved):
    source = approved.oracle.source_revisions.get()
    first, second, *_ = sentences(source.document)
    source.marks.create(start=first[0], end=second[1], author=approved.reviewer.user)
    marks.mark(approved.reviewer, source, [first], taken_back=True)
    assert list(marks.marks_on(source)) == [second]


def test_an_uploader_who_also_imported_the_answers_is_warned_of(tickets):
    for record in tickets.oracle.records.filter(batch=import_tickets(tickets.engineer, [1, 2])):
        answer_and_approve(tickets.reviewer, record)
    audit = tickets.audit(tickets.version("def decide(visit): return 'full'", "rule"), author="one, reviewer")
    [warning] = report(tickets.engineer, audit)["independence"]["warnings"]
    assert warning.startswith("engineer uploaded the candidate and also imported 2 expectations")
    assert audit.authors == ["one", "reviewer"]


def test_a_question_from_an_older_report_leaves_out_how_its_test_fails(approved):
    stored = add_report(approved.engineer, suite_report(approved.oracle.slug)).data
    del stored["failures"]
    [question] = stored["questions"]
    question["because"] = "The test a fails on the trusted implementation (assert f(12) == 0). Either it is wrong."
    older = approved.oracle.suite_reports.create(
        number=2, uploaded_by=approved.engineer.user, content=json.dumps(stored)
    )
    assert "assert f(12) == 0" in seen(approved.engineer, older.get_absolute_url())
    typed = {"test": question["id"], f"asks-{question['id']}": "Must text be refused?"}
    browser_of(approved.engineer).post(older.get_absolute_url(), typed)
    raised = approved.record(question["id"]).latest
    assert (raised.data["asks"], "f(12)" in raised.content) == ("Must text be refused?", False)


def test_only_a_reviewer_marks_text_and_a_mark_can_be_taken_back(approved):
    source = approved.oracle.source_revisions.get()
    url, uncited = approved.url("uncited", source.pk), marks.coverage_of(approved.viewer, source).uncited
    at = "{}-{}".format(*uncited[0])
    assert browser_of(approved.engineer).post(url, {"at": at}).status_code == 403
    browser_of(approved.reviewer).post(url, {"at": at})
    assert len(report(approved.viewer, approved.audit())["uncited"]) == len(uncited) - 1
    assert "Marked by reviewer" in seen(approved.viewer, url + "?marked")
    browser_of(approved.second).post(url, {"take_back": at})
    assert marks.coverage_of(approved.viewer, source).uncited == uncited
    link = re.search(r'href="([^"]*new/question/\?cite[^"]*)"', seen(approved.reviewer, url))[1]
    assert source.document.text[slice(*uncited[0])][:20] in seen(approved.reviewer, link).split('class="chips"')[1]


def test_a_failing_test_is_raised_as_a_question_once(approved):
    client, slug = browser_of(approved.engineer), approved.oracle.slug

    def upload(content):
        return client.post(approved.url("suite-reports"), {"file": SimpleUploadedFile("report.json", content)})

    for bad in (b"[", suite_report("another"), suite_report(slug, mistakes=[1]), suite_report(slug, oracle=3)):
        assert upload(bad).status_code == 422
    missed = [{"description": "it gives include", "caught_by": [], "caught_by_tests": []}]
    telling = upload(suite_report(slug, mistakes=missed)).url
    assert ["It gives include" in seen(each, telling) for each in (approved.lead, approved.reviewer)] == [True, False]
    url = upload(suite_report(slug).decode().encode("utf-16")).url
    page = seen(approved.reviewer, url)
    assert "the tests catch 0 and the oracle 1" in page
    for _ in range(2):
        client.post(url, {"test": re.search(r'name="test" value="(.*?)"', page)[1]})
    assert "rejects text" in approved.oracle.records.get(key__startswith="test-").latest.data["asks"]


def test_the_api_starts_and_cancels_both_kinds_of_work(approved):
    client = token_client(approved.engineer)
    for route in ("api-audits", "api-suggestions"):
        started, again = (client.post(approved.url(route)).json() for _ in range(2))
        assert started == again
        assert client.post(started["url"] + "cancel/").json()["status"] == "cancelled"
        assert token_client(approved.viewer).post(approved.url(route)).status_code == 403


def test_an_older_demo_gains_the_second_oracle_once(db, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(seed, "_seed_screening", lambda users: None)
        seed.demo_visitor()
    assert seed.demo_visitor() == seed.demo_visitor() == User.objects.get(username="reviewer")
    assert sorted(Oracle.objects.values_list("slug", flat=True)) == ["cohort", "screening"]


def test_a_reference_that_covers_everything_is_shown_with_several_examples(approved):
    code = (COHORT / "candidates" / "any_evidence.py").read_text()
    data = {"kind": "reference", "candidate": "rule.py:decide", "code": code} | LOCAL
    proposal = propose_record(approved.engineer, data).pending
    assert len(examples_of(proposal, context_of(approved.oracle)).rows) > 1


def test_what_audit_tests_prints_can_be_uploaded_and_its_failing_test_raised(approved, tmp_path, capsys):
    (tmp_path / "test_cohort.py").write_text(example("suites.md", "python"))
    trusted = f"{COHORT}/candidates/any_evidence.py:decide"
    main(["audit-tests", str(COHORT), str(tmp_path / "test_cohort.py"), trusted, "--json"])
    report = add_report(approved.engineer, capsys.readouterr().out.encode())
    [question] = report.data["questions"]
    assert "test_text_is_a_type_error" in raise_question(approved.engineer, report, question["id"]).latest.content
    assert {(each["by_suite"], each["by_oracle"]) for each in report.data["mistakes"]} >= {(False, True), (True, False)}


def test_a_mistake_that_slips_past_an_assertion_links_to_it(db, tmp_path):
    (tmp_path / "oracle.yaml").write_text(
        "format: 1\nslug: tax\n"
        "inputs: {income: {type: integer, min: 0, max: 100000000}}\n"
        "outputs: {tax: {type: integer}}\n"
        "records: [{id: small, kind: assertion, then: tax <= 50, basis: local, because: We decided so.}]\n"
    )
    team = Team(tmp_path)
    team.approve_everything()
    audit = team.audit(team.version("def decide(income):\n    return 50 if income == 7654321 else 5\n", "rule"))
    link = f'<a href="{team.url("record", team.record("small").pk)}">small</a>'
    assert seen(team.engineer, audit.get_absolute_url()).count(f"It goes against {link}, but only") == 1


def test_suggestions_test_the_candidates_unless_told_otherwise_and_say_what_is_ahead(approved):
    version, url = approved.version("restrictive"), approved.url("suggest")
    assert re.search(rf'value="{version.candidate_id}"[^>]* checked', seen(approved.engineer, url))
    first, second = (start_suggesting(approved.engineer, versions, count=1) for versions in ([], [version]))
    for asked in (first, second):
        execute(asked.job_id, perform_suggesting)
    pages = [seen(approved.engineer, asked.get_absolute_url()) for asked in (first, second)]
    assert "with no candidate" in pages[0] and "the most useful first" in pages[0]
    assert f"Chosen to test {version.candidate.name} (version 1)" in pages[1]
    assert "after 1 earlier suggestion" in pages[1]
    page = seen(approved.engineer, approved.record("suggested-1").get_absolute_url())
    assert "It has no answer yet." in page and "Stated in the source" not in page


def test_no_case_is_queued_for_a_candidate_that_never_answers(approved):
    version = approved.version("def decide(diagnosis, medication, lab, exclusion):\n    return RATES\n", "broken")
    asked = start_suggesting(approved.engineer, [version])
    execute(asked.job_id, perform_suggesting)
    assert "gave no usable answer to any input" in seen(approved.engineer, asked.get_absolute_url())
    assert not asked.cases.exists()
