"""Markup, formulas, quotes and control characters stay text wherever the server shows or sends them."""

from django.apps import apps
from django.db import models
from django.test import Client

from oracle_review.dashboards.digests import DIGEST_TASK, send_digests
from oracle_review.jobs.services import enqueue, execute
from oracle_review.signin import passwords
from oracle_review.signin.models import ResetRequest
from tests.support import staying_text
from tests.support.crawling import Crawl
from tests.support.hostile import MARK
from tests.support.mail import free_port, postbox_at
from tests.support.route_rules import RULES_OF_ROUTES
from tests.support.traces import unpacked

# Digests, codes, numbers, the operator's settings, and names from a narrow alphabet.
NO_FREE_TEXT = """
    accounts.SignInLink:digest accounts.Token:digest,oracle_ids,scopes
    accounts.User:first_name,last_name,password,username audit.Audit:edition audit.Suggesting:version_ids
    candidates.Version:application,command,digest,environment,filename,function comparisons.Result:split_ids,verdict
    comparisons.Split:inputs,seen_among dashboards.Tally:ids drafting.Draft:reply_format,url
    drafting.Dropped:inputs,kind,reason drafting.Step:prompt_id history.Chain:head,key history.Event:digest,link,salt
    inbox.Notice:path jobs.Job:task jobs.Worker:name oracles.Invitation:digest,roles oracles.Oracle:kind,slug
    records.Carry:footing records.Proposal:clarifies,footing records.Record:ending,kind,objection
    records.Revision:digest,first_quoted,inputs records.Salt:secret records.Shelf:label redaction.Redaction:extent
    releases.Archive:hash releases.HeldBackSet:approval_ids,digest releases.Latest:mark releases.Release:key
    releases.Rotation:endorsement,new,old releases.Snapshot:edition,hash review.Desk:skipped review.Glimpse:inputs
    revisions.Confirmation:outcomes,seen runs.Attempt:failed,subject runs.Finding:digest,input_key
    runs.Result:tally,verdict signin.Attempt:address,name signin.Identity:issuer signin.ResetLink:digest
    sources.Adoption:kept sources.PrintedPage:boxes sources.SourceRevision:blocks,digest,pages
    state_runs.Turn:application triage.Verdict:judged
"""
# These can quote what someone typed, but the world does not bring that about.
NOT_REACHED = """
    audit.NamedMistake:old audit.Result:summary candidates.Version:url drafting.Draft:fields_text
    drafting.Proposed:mistakes records.Carry:why records.Migrating:before,content records.Proposal:misfit
    records.Sample:why runs.Chunk:summary_text signin.Identity:subject sources.Adoption:succeeds
    sources.SourceRevision:notices
"""


def test_the_world_has_hostile_text_in_every_column_that_is_not_excused(world):
    """So a new column of text, JSON or bytes fails here until the other tests reach it."""
    plain = set()
    for model in apps.get_models():
        for field in model._meta.fields if model.__module__.startswith("oracle_review.") else ():
            if isinstance(field, models.CharField | models.TextField | models.JSONField | models.BinaryField):
                values = model._base_manager.values_list(field.name, flat=True)
                stored = (
                    bytes(each) if field.get_internal_type() == "BinaryField" else str(each).encode() for each in values
                )
                if not field.choices and not any(MARK.encode() in part for each in stored for part in unpacked(each)):
                    plain.add((model._meta.label, field.name))
    excused = (each.split(":") for each in (NO_FREE_TEXT + NOT_REACHED).split())
    assert plain == {(label, column) for label, columns in excused for column in columns.split(",")}


def test_every_page_and_download_keeps_it_as_text(world):
    crawl = Crawl(world, follows_links=False)
    assert not crawl.faults, "\n".join(crawl.faults)
    assert len(crawl.showing) > 120
    assert crawl.posted_to <= {rule.route for rule in RULES_OF_ROUTES if rule.method == "POST"}


def test_every_email_keeps_it_as_text(world, settings):
    with postbox_at(port := free_port()) as postbox:
        settings.MAIL_URL = f"smtp://127.0.0.1:{port}"
        execute(enqueue(DIGEST_TASK).pk, send_digests)
        Client().post("/account/password/forgotten/", {"name": "lead"})
        execute(ResetRequest.objects.get().job_id, passwords.send_link)
    digest, _ = postbox
    assert digest.get_content().count(MARK) > 3
    for message in postbox:
        assert message.get_content_type() == "text/plain" and "Zq" not in message
        assert [each.username for each in message["To"].addresses] == ['<zq>"']
        assert staying_text.in_plain_text(message.get_content().replace("\r\n", "\n")) == []
