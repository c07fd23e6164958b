"""An oracle with a person in each role, and short ways to bring it to any state."""

from django.test import Client

from oracle_review.accounts.models import User
from oracle_review.accounts.services import issue_token
from oracle_review.audit.services import perform_audit, start_audit
from oracle_review.candidates.services import submit
from oracle_review.comparisons.models import Comparison
from oracle_review.comparisons.services import perform_comparison, start_comparison
from oracle_review.jobs.services import execute
from oracle_review.oracles.access import member_of
from oracle_review.oracles.services import set_roles
from oracle_review.records import services as records
from oracle_review.records.models import Record
from oracle_review.records.reading import contract_in
from oracle_review.review import services as review
from oracle_review.review.queue import next_for
from oracle_review.runs.models import Run
from oracle_review.runs.services import perform_run, start_run
from oracle_review.workflows.services import import_oracle
from rules.oracle.contract import read_contract
from rules.oracle.opening import open_oracle
from tests.support.places import COHORT

ROLES = {"reviewer": "reviewer", "second": "reviewer", "third": "reviewer", "engineer": "engineer", "viewer": "viewer"}


def user(name, **details):
    return User.objects.get_or_create(username=name, defaults=details)[0]


def browser_of(person):
    client = Client()
    client.force_login(getattr(person, "user", person))
    return client


def token_client(person):
    return Client(headers={"Authorization": f"Bearer {issue_token(getattr(person, 'user', person), 'ci')}"})


class Team:
    def __init__(self, folder=COHORT, *, alone=False):
        self.lead = import_oracle(user("lead"), open_oracle(folder, None)[0], alone=alone)
        self.oracle, self.url = self.lead.oracle, self.lead.oracle.url
        for name, role in ROLES.items():
            set_roles(self.lead, user(name), [role])
            setattr(self, name, member_of(user(name), self.oracle.pk))

    def record(self, key):
        return Record.with_held_back.get(oracle=self.oracle, key=key)

    def pending(self, key):
        return self.record(key).pending

    def approve(self, *keys, by=None):
        for key in keys:
            review.look(by or self.reviewer, self.record(key))
            review.approve(by or self.reviewer, self.pending(key))

    def approve_everything(self):
        while record := next_for(self.reviewer):
            self.approve(record.key)

    def edit(self, key, by=None, **changes):
        record = self.record(key)
        return records.propose_record(by or self.engineer, record.latest.data | changes, record, after=record.latest_id)

    def edit_field(self, name, **changes):
        latest = self.record(":contract").latest
        data = contract_in(latest).to_data()
        for field in data["inputs"] + data["outputs"]:
            field.update(changes if field["name"] == name else {})
        return records.propose_contract(self.engineer, read_contract(data), after=latest.pk)

    def start(self, example="restrictive", code=None, seed=0):
        code = code.encode() if code else (COHORT / "candidates" / f"{example}.py").read_bytes()
        return start_run(self.engineer, submit(self.engineer, "rule.py", code, "decide", "rule"), seed)

    def run(self, *arguments, **options):
        """Do here what a worker would."""
        run = self.start(*arguments, **options)
        execute(run.job_id, perform_run)
        return Run.objects.get(pk=run.pk)

    def version(self, example, name=None):
        """Of one of the cohort's candidates, or of this code."""
        code = example.encode() if " " in example else (COHORT / "candidates" / f"{example}.py").read_bytes()
        return submit(self.engineer, "rule.py", code, "decide", name or example)

    def compare(self, *entrants, by=None):
        """Each is a version, or the name of one of the cohort's candidates."""
        versions = [self.version(each) if isinstance(each, str) else each for each in entrants]
        comparison = start_comparison(by or self.engineer, versions)
        execute(comparison.job_id, perform_comparison)
        return Comparison.objects.get(pk=comparison.pk)

    def audit(self, version=None, **options):
        audit = start_audit(self.engineer, version, **options)
        execute(audit.job_id, perform_audit)
        return self.oracle.audits.get(pk=audit.pk)

    def findings(self):
        return {finding.detail["record"]: finding.status for finding in self.oracle.findings.order_by("pk")}
