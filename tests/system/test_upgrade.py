"""A database that an earlier version stored opens whole."""

import gzip
import os
import subprocess
import sys

from tests.support.places import ROOT

CHECK = """
from django.test import Client
from oracle_review.accounts.models import User
from oracle_review.history.services import first_break
from oracle_review.oracles.access import member_of
from oracle_review.oracles.models import Oracle
from oracle_review.questions.listing import entries_of
from oracle_review.records.importing import compare
from oracle_review.records.reading import context_of
from oracle_review.review import services
from oracle_review.review.models import Review
from oracle_review.review.undoing import undo
from oracle_review.review.queue import waiting_for
from rules.oracle.files import Zip
from rules.oracle.opening import read_oracle
from tests.support.shelves import assert_shelves_are_true

assert_shelves_are_true()
cohort, household = Oracle.objects.order_by("created")
second = User.objects.get(username="second")
client = Client(SERVER_NAME="localhost")
client.force_login(second)
for oracle in (cohort, household):
    pages = [oracle.url(name) for name in ("overview", "desk", "records", "questions", "agreement", "history")]
    pages += [record.get_absolute_url() for record in oracle.records.all()]
    pages += [oracle.url("source", source.pk) for source in oracle.source_revisions.all()]
    assert {client.get(page).status_code for page in pages} == {200}
    assert first_break(oracle.pk) is None

print(*(record.state for record in cohort.records.order_by("pk")))
print(*sorted(record.key for record in waiting_for(member_of(second, cohort.pk))))
print(*(record.key for record in entries_of(member_of(second, cohort.pk))[-1].held_up.records))
print(read_oracle(Zip(bytes(cohort.releases.get().content)))[0].hash)
context, member = context_of(household), member_of(second, household.pk)
case = context.read(household.records.get(key="one-child").shown)
print(compare(member, context.rulebook, [type(case)(**vars(case) | {"id": "again"})])[0].record.key)
undone = Review.objects.get(proposal__record__key="exclusion-overrides")
print(undo(member_of(undone.reviewer, cohort.pk), undone).state)
services.approve(member, household.records.get(key="rates").pending)
assert_shelves_are_true()
"""


def test_the_first_released_database_opens_whole(tmp_path):
    stored = (ROOT / "tests" / "fixtures" / "database-1.sqlite3.gz").read_bytes()
    (tmp_path / "oracle-review.sqlite3").write_bytes(gzip.decompress(stored))
    ours = {"ORACLE_REVIEW_HOME": str(tmp_path), "DJANGO_SETTINGS_MODULE": "oracle_review.settings", "DATABASE_URL": ""}

    def manage(*arguments):
        done = subprocess.run(
            [sys.executable, "manage.py", *arguments, "-v0"],
            cwd=ROOT,
            env=os.environ | ours,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    manage("migrate")
    assert manage("shell", "-c", CHECK) == [
        "approved approved disputed stale approved questioned approved answered proposed",
        "all-evidence diagnosis-alone diagnosis-not-needed question-3",
        "diagnosis-not-needed",
        "sha256:a0348bfd07fe14395de3c9ac4aee2242a13cd9ec14ec0cdebc06ada8c4b1d9fa",
        "one-child",
        "stale",
    ]
