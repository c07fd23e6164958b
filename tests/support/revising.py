"""Short ways to revise a team's source, adopt that, and confirm what it reopens."""

import re

from oracle_review.jobs.models import Job
from oracle_review.jobs.services import execute
from oracle_review.records.adopting import SWEEP_TASK, sweep_rest
from oracle_review.records.moving import moves_of
from oracle_review.records.reading import context_of
from oracle_review.review import services as review
from oracle_review.revisions import services
from oracle_review.revisions.confirming import CONFIRM_TASK, confirm_rest
from oracle_review.sources.services import sources_of
from rules.documents.extract import extract
from tests.support.team import browser_of


def revised(team, *replacements, name=None, succeeds_from=None):
    """Propose the source with each old text replaced by the new one after it."""
    sources = sources_of(team.oracle)
    source = sources[name or next(iter(sources))]
    text = bytes(source.original).decode()
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    file = extract(source.filename, text.encode()), text.encode()
    if succeeds_from:
        return services.propose_successor(team.engineer, source, *file, f"rule-{succeeds_from.year}", succeeds_from)
    return services.propose_correction(team.engineer, source, *file)


def work():
    """Do here what a worker would."""
    for task, perform in ((SWEEP_TASK, sweep_rest), (CONFIRM_TASK, confirm_rest)):
        for job in Job.objects.filter(task=task, status=Job.Status.QUEUED):
            execute(job.pk, perform)
            assert Job.objects.get(pk=job.pk).status == Job.Status.DONE


def adopt(team, change, *reviewers):
    for reviewer in reviewers or [team.reviewer]:
        review.approve(reviewer, change, signed_off=True)
    work()
    return change


def stale(team):
    return set(team.oracle.records.filter(stale=True).values_list("key", flat=True))


def passage_url(team, key):
    record = team.record(key)
    move = moves_of(context_of(team.oracle), record.approval or record.pending)[0]
    return f"{team.url('changed-passage', move.old.pk, move.new.pk)}?at={move.before.at}"


def press(member, url, do, **more):
    """Send the page's own form, as a browser would."""
    client = browser_of(member)
    response = client.post(url, fields_of(client.get(url).text) | {"do": do} | more, follow=True)
    work()
    return response


def fields_of(html):
    fields = {}
    for name, value in re.findall(r'<input type="hidden" name="(move|newest|proposal)" value="([^"]*)"', html):
        fields.setdefault(name, []).append(value)
    return fields
