"""What is redacted leaves no trace, and nothing passes unseen for its going."""

import shutil
from collections import Counter

import pytest
from django.apps import apps
from django.db import connection, models

from oracle_review.audit.suggesting import perform_suggesting, start_suggesting
from oracle_review.history.services import first_break
from oracle_review.jobs.services import execute
from oracle_review.questions.services import comment
from oracle_review.records.reading import context_of
from oracle_review.records.services import propose_record
from oracle_review.redaction import columns, wiping
from oracle_review.redaction.planning import Plan, Target
from oracle_review.redaction.services import redact
from oracle_review.releases import snapshots
from oracle_review.releases.services import make_release
from oracle_review.review import services as review
from oracle_review.review.undoing import undo
from oracle_review.runs.services import perform_run
from oracle_review.triage.services import judge
from oracle_review.web.refusals import Refused
from oracle_review.workflows import upload_jobs, upload_services
from rules.audit.suggesting import Suggestion
from rules.oracle.standing import Policy
from tests.support.imports import approve_by_sample, import_tickets
from tests.support.places import COHORT
from tests.support.revising import adopt, revised
from tests.support.routes import every_route
from tests.support.shelves import assert_shelves_are_true
from tests.support.team import Team, browser_of, token_client
from tests.support.traces import files_holding, tables_holding

MARKER = "Zorblatt"
KEY = f"mrn-{MARKER}"
LOCAL = {"because": "So.", "basis": "local"}
NO_EVIDENCE = {"diagnosis": False, "medication": False, "lab": False, "exclusion": False}


def redacted(team, **target):
    target = Target(**target)
    return redact(team.lead, target, "Real data.", Plan(team.oracle, target).fingerprint)


def redacted_in_the_browser(team, **typed):
    lead, url = browser_of(team.lead), team.url("redact")
    shown = lead.post(url, typed)
    confirmed = {"seen": shown.context["plan"].fingerprint, "reason": "Real data.", "understood": "on"}
    assert lead.post(url, typed | confirmed).status_code == 302
    return shown.text


def assert_no_trace(team, routes):
    assert tables_holding(MARKER) == set()
    assert files_holding(MARKER) == []
    assert team.oracle.redactions.get().wiping.status == "done"
    assert first_break(team.oracle.pk) is None
    assert_shelves_are_true()
    clients = {False: browser_of(team.lead), True: token_client(team.lead)}
    for name, url in routes.items():
        page = clients[name.startswith("api")].get(url, follow=True)
        assert page.status_code in (200, 400, 403, 404, 405, 409, 410), name
        assert MARKER.encode() not in page.getvalue(), name


@pytest.fixture
def named(transactional_db, tmp_path):
    """The cohort, with a text input."""
    if connection.vendor == "sqlite":  # Some builds overwrite what is deleted, which would hide a missing VACUUM.
        connection.cursor().execute("PRAGMA secure_delete = OFF")
    folder = shutil.copytree(COHORT, tmp_path / "cohort")
    text = (folder / "oracle.yaml").read_text()
    text = text.replace("inputs:\n", "inputs:\n  patient: {type: text}\n").replace("given: {", "given: {patient: a, ")
    (folder / "oracle.yaml").write_text(text)
    return folder


def test_a_record_that_was_used_everywhere_leaves_no_trace(named):
    team = Team(named)
    team.approve_everything()
    make_release(team.lead, "")
    row = f"{KEY},Ms {MARKER},yes,no,no,no,include,{MARKER} has a diagnosis,{MARKER} came in"
    sheet = f"id,patient,diagnosis,medication,lab,exclusion,decision,because,story\n{row}\n"
    upload = upload_services.receive_sheet(team.engineer, f"{MARKER}.csv", sheet.encode())
    upload = team.oracle.uploads.get(pk=upload.pk)
    grounds = {"cites": team.record("diagnosis-alone").shown.data["cites"]}
    execute(upload_services.start_import(team.engineer, upload, grounds).pk, upload_jobs.perform_import)
    review.cannot_tell(team.second, team.pending(KEY), f"Is {MARKER} over 18?", [])
    dissent = review.answer(team.third, team.pending(KEY), {"decision": "exclude"})
    review.rule(team.lead, team.record(KEY), [dissent.pk], upheld=False, reason=f"{MARKER} qualifies.")
    comment(team.engineer, team.record(KEY), f"@lead I know {MARKER}.")
    team.edit(KEY, because=f"{MARKER} has one kind of evidence.")
    team.approve(KEY)
    make_release(team.lead, "")
    team.run("restrictive")
    finding = team.oracle.findings.get(record__key=KEY)
    judge(team.engineer, finding, finding.digest, "program", f"It gets {MARKER} wrong.")
    execute(start_suggesting(team.engineer, count=1).job_id, perform_suggesting)
    routes = every_route(team, KEY)
    under_way = team.start("any_evidence")
    assert tables_holding(MARKER) >= {
        *("history_event", "inbox_notice", "records_batch", "records_revision", "review_review", "review_ruling"),
        *("questions_comment", "releases_archive", "releases_release", "releases_snapshot", "runs_chunk"),
        *("runs_finding", "triage_verdict", "audit_result", "workflows_upload"),
    }
    assert files_holding(MARKER) or connection.vendor != "sqlite"

    shown = redacted_in_the_browser(team, records=KEY, related="on")
    assert ("Release 2" in shown, "Release 1" in shown, "It takes 1 case out of force" in shown) == (True, False, True)
    execute(under_way.job_id, perform_run)
    assert_no_trace(team, routes | {f"of {each.pk}": each.get_absolute_url() for each in team.oracle.records.all()})
    viewer = browser_of(team.viewer)
    assert [viewer.get(team.url("download-release", number)).status_code for number in (1, 2)] == [200, 403]
    assert "Withdrawn" in viewer.get(team.url("release", 2)).text
    assert "Its verdict was fail" in viewer.get(team.url("run", 1)).text
    assert team.findings() == {"diagnosis-alone": "open"}


def test_a_source_leaves_with_its_quotes_and_the_records_that_cited_it_go_stale(transactional_db, tmp_path):
    folder = shutil.copytree(COHORT, tmp_path / "cohort")
    (folder / f"{MARKER}.md").write_text(f"# Letter\n\nMs {MARKER} has a diagnosis. {MARKER} must be seen in May.\n")
    quote = f"{{source: letter-{MARKER}, quote: Ms {MARKER} has a diagnosis.}}"
    text = (folder / "oracle.yaml").read_text().replace("sources:\n", f"sources:\n  letter-{MARKER}: {MARKER}.md\n")
    text = text.replace("{source: protocol, quote: A patient with at least one kind of evidence is included.}", quote)
    (folder / "oracle.yaml").write_text(text.replace("label: Qualifying medication", f"cites: [{quote}]"))
    team = Team(folder)
    team.approve_everything()
    make_release(team.lead, "")
    team.run("restrictive")
    source = team.oracle.source_revisions.get(name=f"letter-{MARKER}")
    routes = every_route(team, "diagnosis-alone")
    adopt(team, team.pending(f":source {source.name}"))  # A route needed this correction.
    team.edit_field("lab", label="Laboratory")
    team.approve(":contract")
    team.approve_everything()

    assert "all-evidence" in redacted_in_the_browser(team, source=source.pk)
    assert_no_trace(team, routes)
    assert (team.record("all-evidence").state, team.record("exclusion-overrides").state) == ("stale", "approved")
    assert [team.run(name).verdict for name in ("restrictive", "any_evidence")] == ["fail", "incomplete"]
    review.look(team.reviewer, team.record("all-evidence"))
    review.approve(team.reviewer, team.pending("all-evidence"), {"basis": "local"})
    team.approve_everything()
    assert make_release(team.lead, "").sequence == 2


def test_a_revision_that_was_never_adopted_goes_alone(approved):
    adopt(approved, revised(approved, "## 3. Exclusion", "Nothing else counts.\n\n## 3. Exclusion"))
    approved.approve_everything()
    release = make_release(approved.lead, "")
    revised(approved, "Nothing else counts.", f"Ms {MARKER} counts.")
    assert redacted(approved, source=approved.oracle.source_revisions.last()).extent == "1 offered revision"
    assert (tables_holding(MARKER), approved.oracle.source_revisions.count()) == (set(), 2)
    assert make_release(approved.lead, "").snapshot.hash == release.snapshot.hash
    assert not approved.oracle.releases.first().is_withdrawn
    adopt(approved, revised(approved, "Nothing else counts.", "Nothing more counts."))


def test_a_redaction_turns_no_fail_into_a_pass_until_a_reviewer_has_seen_it(approved):
    assert approved.run("restrictive").verdict == "fail"
    redacted(approved, keys=("diagnosis-alone", "diagnosis-not-needed"))
    assert approved.run("restrictive").verdict == "incomplete"
    with pytest.raises(Refused, match="stale"):
        make_release(approved.lead, "")
    stand_in = approved.record("redaction-1")
    for url in (approved.url("review", stand_in.pk), stand_in.get_absolute_url()):
        page = browser_of(approved.reviewer).get(url).text
        assert "nobody has approved it" in page and "no longer holds" not in page
    redacted(approved, keys=("redaction-1",))
    assert approved.run("restrictive").verdict == "incomplete"
    undo(approved.reviewer, review.approve(approved.reviewer, approved.pending("redaction-2")))
    assert approved.run("restrictive").verdict == "incomplete"
    approved.approve("redaction-2")
    run = approved.run("restrictive")
    assert (run.verdict, "redaction-2" in run.result.head["open_questions"]) == ("pass", True)


def test_a_proposal_that_a_release_only_named_withdraws_it_and_needs_no_review(approved):
    make_release(approved.lead, "")
    propose_record(approved.engineer, {"id": KEY, "kind": "case", "given": NO_EVIDENCE, **LOCAL})
    make_release(approved.lead, "")
    approved.run()
    comparison = approved.compare("any_evidence", "restrictive")
    assert redacted(approved, keys=(KEY,)).stand_in is None
    assert tables_holding(MARKER) == set()
    assert [release.is_withdrawn for release in approved.oracle.releases.order_by("pk")] == [False, True]
    assert browser_of(approved.lead).get(comparison.get_absolute_url()).context["report"]
    assert approved.run("any_evidence").verdict == "pass"
    make_release(approved.lead, "")
    assert (
        "1 release in between was withdrawn"
        in browser_of(approved.lead).get(approved.url("release-difference", 3)).text
    )


def test_a_whole_import_goes_even_when_it_was_approved_by_sample(tickets):
    review.change_policy(tickets.lead, Policy(sample=3))
    tickets.approve(":policy")
    import_tickets(tickets.engineer, range(1, 601), story=lambda visit: MARKER)
    batch = tickets.oracle.batches.last()
    approve_by_sample(tickets.reviewer, batch)
    make_release(tickets.lead, "")
    assert redacted(tickets, batch=batch).extent == "600 cases"
    assert (tables_holding(MARKER), tables_holding("visit-"), tables_holding("visits.csv")) == (set(), set(), set())
    assert browser_of(tickets.lead).get(batch.get_absolute_url()).status_code == 200
    assert first_break(tickets.oracle.pk) is None


def test_what_uses_a_definition_goes_with_it_and_a_lookalike_is_only_pointed_out(approved):
    propose_record(approved.engineer, {"id": "t", "kind": "definition", "name": "usual", "given": NO_EVIDENCE, **LOCAL})
    propose_record(approved.engineer, {"id": "like", "kind": "case", "like": "usual", "given": {}, **LOCAL})
    propose_record(approved.engineer, {"id": "twin", "kind": "case", "given": NO_EVIDENCE, **LOCAL})
    plan = Plan(approved.oracle, Target(("t",)))
    assert (plan.keys, plan.related) == ({"t", "like"}, {approved.record("twin").pk})
    assert Plan(approved.oracle, Target(("t",), related=True)).keys == {"t", "like", "twin"}


def test_a_suggested_case_that_varies_a_redacted_text_is_pointed_out_but_a_persons_like_case_is_not(named, monkeypatch):
    team = Team(named)
    team.approve_everything()
    for key, patient in [("first", f"Ms {MARKER}"), ("shouted", f"MS {MARKER.upper()} "), ("sister", f"Mx {MARKER}")]:
        propose_record(team.engineer, {"id": key, "kind": "case", "given": NO_EVIDENCE | {"patient": patient}, **LOCAL})
    texts = [f"Ms {MARKER}.1", f"Ms {MARKER[:-1]}x", f"Ms {MARKER[:5]}", "Somebody else"]
    found = [Suggestion(NO_EVIDENCE | {"patient": text}, "So.") for text in texts]
    monkeypatch.setattr("oracle_review.audit.suggesting.suggest", lambda *_, **__: found)
    execute(start_suggesting(team.engineer, count=4).job_id, perform_suggesting)
    going = Plan(team.oracle, Target(("first",), related=True)).keys - {"first", "shouted"}
    assert {team.pending(key).revision.data["given"]["patient"] for key in going} == set(texts[:3])
    assert Plan(team.oracle, Target(("first",))).related >= {team.record("shouted").pk}


def test_a_record_named_like_a_person_or_a_run_blanks_none_of_their_events(approved):
    for key in ("1", "reviewer"):
        propose_record(approved.engineer, {"id": key, "kind": "question", "asks": "Why?"})
    approved.run()
    redacted(approved, keys=("1", "reviewer"))
    page = browser_of(approved.viewer).get(approved.url("history")).text
    assert page.count("Blanked by a redaction") == 2
    assert "of 2 questions: Real data." in page


def test_an_event_blanked_beside_a_redaction_breaks_the_chain(approved):
    redacted(approved, keys=("all-evidence",))
    assert first_break(approved.oracle.pk) is None
    with connection.cursor() as cursor:
        cursor.execute("UPDATE history_event SET content = '', salt = '' WHERE sequence = 1")
    assert first_break(approved.oracle.pk) == 1


def test_only_a_lead_who_has_seen_what_goes_and_said_why_can_redact(approved):
    lead, url, typed = browser_of(approved.lead), approved.url("redact"), {"records": "all-evidence"}
    seen = lead.get(url, {"record": approved.record("all-evidence").pk}).context["plan"].fingerprint
    whole = typed | {"seen": seen, "reason": "Real data.", "understood": "on"}
    assert browser_of(approved.reviewer).post(url, whole).status_code == 403
    for change, message in [
        ({"reason": ""}, "required"),
        ({"understood": ""}, "required"),
        ({"reason": "It was all-evidence."}, "must not name a record"),
        ({"records": "diagnosis-alone"}, "has changed since you looked"),
        ({"records": ":contract\nnonsense"}, "no record has the id “:contract”"),
        ({"records": ""}, "Choose something"),
    ]:
        page = lead.post(url, whole | change)
        assert (page.status_code, message in page.text) == (422, True), change
    make_release(approved.lead, "")
    assert "has changed since you looked" in lead.post(url, whole).text
    assert not approved.oracle.redactions.exists()


def test_another_process_empties_its_caches_once_it_sees_a_redaction(approved):
    wiping.forget_if_redacted()
    snapshots.thaw(make_release(approved.lead, "").snapshot)
    context = context_of(approved.oracle)
    wiping.forget_if_redacted()
    assert context_of(approved.oracle) is context
    redacted(approved, keys=("all-evidence",))
    assert snapshots._thawed.cache_info().currsize == 1
    wiping.forget_if_redacted()
    assert snapshots._thawed.cache_info().currsize == 0


def test_every_column_that_can_hold_words_is_classified_once():
    """Add a new one to oracle_review/redaction/columns.py, which says how."""
    kinds = (models.CharField, models.TextField, models.BinaryField, models.JSONField, models.FileField)
    fields = [field for model in apps.get_models() for field in model._meta.concrete_fields]
    tables = (columns.ERASED, columns.IMPERSONAL, columns.OF_OTHER_THINGS)
    listed = Counter(f"{label}.{name}" for table in tables for label, names in table.items() for name in names.split())
    assert listed == Counter(str(field) for field in fields if isinstance(field, kinds))
