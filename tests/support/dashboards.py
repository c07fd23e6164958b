"""Reading a dashboard as a person does: its sentence, its numbers, and the lists that they link to."""

import html
import re
from datetime import timedelta
from unittest import mock

from django.utils import timezone

from oracle_review.audit.of_releases import ask_for_release_audits, audit_release
from oracle_review.audit.services import AUDIT_TASK, perform_audit
from oracle_review.dashboards.tallies import take_tallies
from oracle_review.jobs.models import Job
from oracle_review.jobs.services import cancel, execute
from oracle_review.records.services import propose_record
from oracle_review.releases.services import make_release
from oracle_review.review.services import change_policy
from rules.oracle.standing import Policy
from tests.support.imports import approve_by_sample, import_tickets
from tests.support.places import TICKETS
from tests.support.team import Team, browser_of


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", markup)).split())


def page_of(client, url):
    reply = client.get(url)
    assert reply.status_code == 200, url
    return reply.content.decode()


def sentence(member, url=None):
    return text_of(re.search("<h1>(.*?)</h1>", page_of(browser_of(member), url or member.oracle.url("overview")))[1])


def number_in(text):
    """The first, such as "3", "11 of 14" or "35%"."""
    return re.search(r"[\d,]*\d( of [\d,]*\d|%)?", re.sub(r"^one\b", "1", text))[0]


def figures_on(page):
    links = re.findall(r'<a class="figure[^"]*" href="([^"]+)">(.*?)</a>', page)
    return {(html.unescape(url), number_in(text_of(words))) for url, words in links}


def stated_on(page):
    return text_of(re.search(r'<p class="hint" role="status">(.*?)</p>', page)[1])


def rows_at(client, url):
    """Those of every page of a list."""
    page = page_of(client, url)
    table = re.search(r'<table class="list stacks.*?</thead>(.*?)</table>', page, re.DOTALL)
    rows = re.findall(r"<tr>(.*?)</tr>", table[1], re.DOTALL) if table else []
    following = re.search(r'<a href="([^"]+)">Next', page)
    return rows + (rows_at(client, url.partition("?")[0] + html.unescape(following[1])) if following else [])


def audit_the_releases():
    """Do here what a worker would."""
    ask_for_release_audits()
    for job in Job.objects.filter(task=AUDIT_TASK, status=Job.Status.QUEUED).order_by("pk"):
        execute(job.pk, perform_audit)


def large_team(size):
    """An oracle as the benchmark of dashboards describes it, whose work began a week ago."""
    now = timezone.now
    with mock.patch.object(timezone, "now", lambda: now() - timedelta(days=7)):
        team = Team(TICKETS)
        usual = {"id": "usual", "kind": "definition", "name": "usual", "because": "It is typical.", "basis": "local"}
        propose_record(team.engineer, usual | {"given": {"visit": 1}})
        change_policy(team.lead, Policy(sample=10))
        team.approve(":policy", ":contract", "usual")
        for visits in (range(1, 26), range(26, 51)):
            import_tickets(team.engineer, visits, like=lambda visit: "usual")
            team.approve(*(f"visit-{visit}" for visit in visits))
            make_release(team.lead, "")
        audit_the_releases()
        approve_by_sample(team.reviewer, import_tickets(team.engineer, range(51, size // 2 + 1)))
        cancel(audit_release(team.lead, make_release(team.lead, ""), None).job)  # It would outlast the rest.
        team.approve(team.edit("usual", given={"visit": 2}).key)
        import_tickets(team.engineer, range(size // 2 + 1, size + 1))
        team.run(code="def decide(visit): return 'full'")
    take_tallies()
    return team
