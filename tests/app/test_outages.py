from contextlib import contextmanager
from pathlib import Path

import pytest
from django.db import connection

from oracle_review.jobs.models import Job
from oracle_review.jobs.services import enqueue, execute
from tests.support.places import TICKETS
from tests.support.team import Team, browser_of, token_client

SOURCE = {"name": "long", "text": "Every sentence here is much like the last one. " * 20_000}


@contextmanager
def full_disk():
    """SQLite's own limit on a file's size gives the very error that a full disk does."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")
        try:
            yield
        finally:
            cursor.execute("PRAGMA max_page_count = 1000000000")


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite can be given a full disk from within")
def test_a_full_disk_is_named_and_nothing_is_half_saved(transactional_db):
    team = Team(TICKETS)
    browser, before = browser_of(team.lead), team.oracle.source_revisions.count()
    browser.raise_request_exception = False
    with full_disk():
        page = browser.post(team.url("sources"), SOURCE)
    assert (page.status_code, "disk is full" in page.text) == (507, True)
    assert team.oracle.source_revisions.count() == before
    assert browser.post(team.url("sources"), SOURCE).status_code == 302


def test_a_job_that_meets_a_full_disk_says_so(db):
    execute(enqueue("any").pk, lambda lease: Path("/dev/full").write_text("more"))
    assert (Job.objects.get().status, "disk is full" in Job.objects.get().error) == ("failed", True)


def test_a_database_that_is_gone_gives_503_on_pages_and_in_the_api(tickets):
    def refuse(execute, *query):
        with connection.wrap_database_errors:
            raise connection.Database.OperationalError

    for client, path in ((browser_of(tickets.lead), "/"), (token_client(tickets.lead), "/api/v1/oracles/")):
        client.raise_request_exception = False
        with connection.execute_wrapper(refuse):
            reply = client.get(path)
        assert (reply.status_code, "The database is not answering" in reply.text) == (503, True)
