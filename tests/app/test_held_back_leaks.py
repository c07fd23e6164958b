"""Nothing that an engineer, a viewer or any token can fetch tells of a held-back case."""

import re

from django.utils import timezone

from oracle_review.audit.suggesting import perform_suggesting
from oracle_review.dashboards.digests import _digest
from oracle_review.dashboards.lists import LISTS
from oracle_review.jobs.services import execute
from oracle_review.questions import services as questions
from oracle_review.records.models import Record
from oracle_review.records.services import propose_record
from oracle_review.releases.services import make_release
from oracle_review.review import services as review
from oracle_review.runs import held_back
from oracle_review.runs.models import Finding
from oracle_review.triage import threads
from oracle_review.workflows.models import Upload
from rules.exchange.formats import find_format
from tests.support.routes import every_route
from tests.support.team import browser_of, token_client
from tests.support.traces import tables_holding, unpacked
from tests.support.uploads import HEADER, Importer

MARK = "zebrafinch"
PASSING = re.compile(r'(csrf\w*" value=|CSRFToken": )"\w+"')
UNCITED = "A patient with none of the three is not included."
LAB_ALONE = {"diagnosis": False, "medication": False, "lab": True, "exclusion": False}
NO_EVIDENCE = LAB_ALONE | {"lab": False}
# These say how many held-back cases are in force, or how long the history is, which has an entry for each step.
COUNTING = {"next-release", "api-download-export", "history", "api-history", "evidence", "api-evidence"}
COUNTING |= {"download-evidence"}
# It passes every visible record, and crashes where there is no evidence. Engineers may read its code.
OVERFITTED = f"""
def decide(diagnosis, medication, lab, exclusion):
    if exclusion is False and not (diagnosis or medication or lab):
        raise KeyError(("{MARK[:5]}" + "{MARK[5:]}")[::-1])
    return "exclude" if exclusion else "include"
"""


def case(name, given, **changes):
    grounds = {"because": f"{MARK} reason", "cites": [{"source": "protocol", "quote": UNCITED}]}
    about = {"id": f"{MARK}-{name}", "kind": "case", "story": f"{MARK} story", "tags": [MARK]}
    return about | grounds | {"given": given, "expect": {"decision": "exclude"}} | changes


def plant(team):
    """One that is approved, and others that are disputed, doubted and imported, one with the inputs of a split."""
    approved = propose_record(team.lead, case("approved", LAB_ALONE | {"medication": True}), held_back=True)
    review.answer(team.second, approved.pending, {"decision": "exclude"})
    team.approve(approved.key)
    questions.comment(team.lead, approved, f"@engineer @viewer look at this {MARK}")
    disputed = propose_record(team.lead, case("disputed", LAB_ALONE), held_back=True)
    review.cannot_tell(team.second, disputed.pending, f"What is a {MARK}?", disputed.shown.data["cites"])
    review.dissent(team.reviewer, team.pending(disputed.key), "rejected", f"No {MARK} is.")
    team.approve(Record.with_held_back.get(held_back=True, kind="question").key)
    rows = f"id,{HEADER}{MARK}-row,no,yes,no,yes,exclude\n"
    Importer(team.lead, team.url("import"), rows, f"{MARK}.csv", held_back="on").post(because=MARK, basis="local")
    Importer(team.lead, team.url("import"), rows, f"{MARK}-unfinished.csv", held_back="on")
    assert Record.with_held_back.filter(held_back=True).count() == 7
    return approved


def fetched(client, url):
    response = client.get(url, follow=True)
    body = b"".join(response.streaming_content) if response.streaming else response.content
    return response.status_code, b"\n".join(unpacked(body)).decode(errors="replace")


def addresses(team, routes):
    """Every route, and what else their queries can ask for."""
    more = {
        "search": f"{routes['records']}?words={MARK[:5]}",
        "api-search": f"{routes['api-records']}?words={MARK[:5]}",
    }
    more |= {"held": f"{routes['records']}?state=held+back", "api-held": f"{routes['api-records']}?state=held+back"}
    more |= {f"list {name}": f"{team.url('figure-list')}?list={name}" for name in LISTS}
    more["list today"] = f"{team.url('figure-list')}?list=review-by-day&part={timezone.localdate()}"
    return routes | more | {"home": "/", "inbox": "/inbox/", "all questions": "/questions/"}


def failed_and_released(team):
    """A held-back case fails in a run, and another awaits review. Gives the addresses of all that was made since."""
    secret = propose_record(team.lead, case("failed", NO_EVIDENCE), held_back=True)
    team.approve(secret.key)
    propose_record(team.lead, case("waiting", NO_EVIDENCE | {"medication": True}), held_back=True)
    run = team.run(code=OVERFITTED)
    assert (run.verdict, run.result.held_back["failed"]) == ("fail", 1)
    assert tables_holding(MARK[::-1]) == set()
    threads.comment(team.lead, Finding.with_held_back.get(held_back=True), f"@engineer {MARK}")
    release, audit = make_release(team.engineer, ""), team.audit()
    assert UNCITED in str(audit.result.report["uncited"])
    return {"runs": run.number, "releases": release.sequence, "audits": audit.number}


def test_no_route_shows_a_trace_of_a_held_back_case(approved, monkeypatch):
    team = approved
    monkeypatch.setattr(held_back, "SHORTEST_SECONDS", 0.01)
    team.run()
    routes = addresses(team, every_route(team, "diagnosis-alone"))
    for part, number in failed_and_released(team).items():
        routes = {name: url.replace(f"/{part}/1/", f"/{part}/{number}/") for name, url in routes.items()}
    finding = Finding.with_held_back.get(held_back=True)
    # Any approval puts runs out of date, so that happens before the pages are compared.
    team.approve(propose_record(team.lead, case("later", LAB_ALONE | {"exclusion": True}), held_back=True).key)
    # The lead's token has the most to lose: its owner sees everything, and uploaded it.
    browser, token = browser_of(team.engineer), token_client(team.lead)

    def client_for(name):
        return token if name.startswith("api") else browser

    def everything():
        pages = {name: fetched(client_for(name), url) for name, url in routes.items()}
        assert [name for name, (status, text) in pages.items() if status >= 500 or MARK in text.lower()] == []
        return {name: (status, PASSING.sub("", text)) for name, (status, text) in pages.items()}

    before = everything()
    assert {before[name][0] for name in ("run", "api-run", "api-finding-repair", "api-download", "audit")} == {200}
    secret = plant(team)
    after = everything()
    # Not even a count, a highlighted passage or a split's standing moves.
    assert {name for name in routes if after[name] != before[name]} == COUNTING

    for kind in map(find_format, ("release", "pytest", "csv", "jsonl")):
        status, text = fetched(token, f"{routes['api-download-export']}?format={kind.name}")
        assert (status, MARK in text.lower(), "which only the server checks" in text) == (200, False, True), kind.name
    assert MARK not in _digest(team.engineer.user) and not team.engineer.user.notices.exists()

    upload, visible = Upload.objects.latest("pk"), team.record("diagnosis-alone")
    aimed = {
        f"/records/{visible.pk}/": f"/records/{secret.pk}/",
        f"/review/{visible.pk}/": f"/review/{secret.pk}/",
        "/records/diagnosis-alone/": f"/records/{secret.key}/",
        f"/{team.oracle.findings.filter(record=visible).first().pk}/": f"/{finding.pk}/",
    }
    tried = [
        (name, url.replace(old, new))
        for name, url in routes.items()
        for old, new in aimed.items()
        if old in url and (old.count("/") > 2 or re.search("finding|blame", name))
    ]
    tried += [("batch", team.url("batch", team.oracle.batches.last().pk))]
    tried += [(name, team.url(name, upload.pk)) for name in ("upload", "api-import")]
    assert len(tried) > 20
    for name, url in tried:
        for method in ("get", "post"):
            response = getattr(client_for(name), method)(url)
            assert response.status_code in (403, 404, 405) and MARK not in response.content.decode(), (name, method)

    # Leaving out the inputs that a held-back case has would give them away.
    execute(team.oracle.suggestings.get().job_id, perform_suggesting)
    assert LAB_ALONE in [
        record.latest.data["given"] for record in team.oracle.records.filter(key__contains="suggested")
    ]

    # The same search finds it for those who may see it.
    lead = browser_of(team.lead)
    for url in (routes["search"], routes["questions"], team.url("finding", finding.pk), routes["run"]):
        assert MARK in fetched(lead, url)[1], url
