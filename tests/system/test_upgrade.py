"""A database that an earlier version stored opens whole."""

import gzip
import os
import subprocess
import sys

from tests.support.places import ROOT

CHECK = """
from django.test import Client
from msgspec import structs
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
print(compare(member, context.rulebook, [structs.replace(case, id="again")])[0].record.key)
undone = Review.objects.get(proposal__record__key="exclusion-overrides")
print(undo(member_of(undone.reviewer, cohort.pk), undone).state)
services.approve(member, household.records.get(key="rates").pending)
assert_shelves_are_true()
"""


RUNS = """
import hashlib, json
from django.test import Client
from oracle_review.jobs.services import execute
from oracle_review.oracles.models import Oracle
from oracle_review.runs.services import perform_run
from oracle_review.triage.services import untriaged

oracle = Oracle.objects.get()
_, second, queued = oracle.runs.order_by("number")
client = Client(SERVER_NAME="localhost")
client.force_login(second.started_by)
print(hashlib.sha256(json.dumps(second.result.report, sort_keys=True).encode()).hexdigest())
for _ in ("before", "after"):
    pages = [oracle.url(name) for name in ("overview", "candidates", "grid", "triage")]
    pages += [oracle.url(name, 2) for name in ("run", "run-difference")]
    pages += [oracle.url("finding", finding.pk) for finding in oracle.findings.all()]
    assert {client.get(page).status_code for page in pages} == {200}
    print(*(f"{each.record.key}: {each.status}, {each.trend};" for each in oracle.findings.order_by("pk")))
    print(*(finding.record.key for finding in untriaged(oracle)))
    execute(queued.job_id, perform_run)
assert client.get(oracle.url("run-difference", 3)).text.count("<td>Still fails") == 2
"""


RESTORED = """
from django.test import Client
from oracle_review.accounts.models import User
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Record
from oracle_review.releases.keys import is_another_key
from rules.oracle.files import Zip
from rules.oracle.opening import read_oracle

client = Client(SERVER_NAME="localhost")
client.force_login(User.objects.get(username="reviewer"))
for oracle in Oracle.objects.order_by("created"):
    records = Record.with_held_back.filter(oracle=oracle)
    pages = [oracle.url(name) for name in ("overview", "triage", "history")] + [oracle.url("release", 1)]
    pages += [each.get_absolute_url() for each in (*records, *oracle.runs.all())]
    assert {client.get(page).status_code for page in pages} == {200}
    released = read_oracle(Zip(bytes(oracle.releases.get().content)))[0]
    print(oracle.slug, records.count(), records.filter(held_back=True).count(), released.hash)
assert not is_another_key()
"""


def printed_after(command, code, home):
    ours = {"ORACLE_REVIEW_HOME": str(home), "DJANGO_SETTINGS_MODULE": "oracle_review.settings", "DATABASE_URL": ""}
    for arguments in (command, ["manage.py", "shell", "-v0", "-c", code]):
        done = subprocess.run(
            [sys.executable, *arguments],
            cwd=ROOT,
            env=os.environ | ours | {"ORACLE_REVIEW_UPLOADED_CODE": "allow"},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def printed_after_migrating(fixture, code, home):
    stored = (ROOT / "tests" / "fixtures" / fixture).read_bytes()
    (home / "oracle-review.sqlite3").write_bytes(gzip.decompress(stored))
    return printed_after(["manage.py", "migrate", "-v0"], code, home)


def test_the_first_backup_restores_with_its_held_back_cases_gold_data_and_signed_releases(tmp_path):
    """The keys in it were made for it, and sign nothing else."""
    restore = ["-m", "oracle_review", "restore", ROOT / "tests" / "fixtures" / "backup-1.zip"]
    assert printed_after(restore, RESTORED, tmp_path) == [
        "tickets 7 3 sha256:b67f28b3afb90de6934c079d6c6408001b289b0e0c015fe5b4a524c0c35d70a9",
        "shop 14 0 sha256:4517394c8d0feceec01b427168c2790ce2b107d04687e230b35f0607f44d01d6",
        "cohort 8 0 sha256:0d42bc3d5223acb80da30e30be6662727328d3d9f44c22d15644f95a60b64baf",
    ]


def test_earlier_runs_keep_their_reports_findings_and_verdicts_and_one_that_waited_still_runs(tmp_path):
    assert printed_after_migrating("database-2.sqlite3.gz", RUNS, tmp_path) == [
        "4353cba4a973addeed8ccaf8349c87eaf2cebc01760d5430f576e24b3a6c1076",
        "diagnosis-alone: open, still there; all-evidence: fixed, new; diagnosis-not-needed: open, new;",
        "diagnosis-not-needed",
        "diagnosis-alone: open, still there; all-evidence: fixed, new; diagnosis-not-needed: open, still there;",
        "diagnosis-not-needed",
    ]


def test_the_first_released_database_opens_whole(tmp_path):
    assert printed_after_migrating("database-1.sqlite3.gz", CHECK, tmp_path) == [
        "approved approved disputed stale approved questioned approved answered proposed",
        "all-evidence diagnosis-alone diagnosis-not-needed question-3",
        "diagnosis-not-needed",
        "sha256:a0348bfd07fe14395de3c9ac4aee2242a13cd9ec14ec0cdebc06ada8c4b1d9fa",
        "one-child",
        "stale",
    ]
