"""The lung check's source in an oracle with a person in each role, and a mock model to draft from it."""

import re

from oracle_review.drafting import services
from oracle_review.drafting.destination import destination, token_of
from oracle_review.drafting.working import perform_step
from oracle_review.jobs.services import execute
from oracle_review.oracles.access import member_of
from oracle_review.oracles.services import set_roles
from oracle_review.records.services import propose_contract, propose_record
from oracle_review.sources.services import add_source
from oracle_review.workflows.services import create_oracle
from rules.documents.extract import extract
from tests.support.drafting import AGE, SOURCE, UNWELL, lung_check
from tests.support.model_server import proposes
from tests.support.team import ROLES, Team, browser_of, user

PADDING = "The programme's office keeps the register, and sends each letter by post. " * 2
NOTHING = proposes()
MARKER = "Zorblatt"
IN_TWO_SECTIONS = f"# 1. Age\n\n{AGE} {PADDING}\n\n# 2. Fitness\n\n{UNWELL} {PADDING}\n"  # Of 300 characters.


def agreed():
    return token_of(destination())


class Drafters(Team):
    def __init__(self, server, text=SOURCE, *, alone=False, contract=True):
        self.server, self.lead = server, create_oracle(user("lead"), "Lung check", alone=alone)
        self.oracle, self.url = self.lead.oracle, self.lead.oracle.url
        for name, role in ROLES.items():
            set_roles(self.lead, user(name), [role])
            setattr(self, name, member_of(user(name), self.oracle.pk))
        self.source = add_source(self.lead, "rule", extract("rule.md", text.encode()), text.encode())
        if contract:
            propose_contract(self.lead, lung_check().contract)
            self.approve(":contract")

    def write(self, key, *, held_back=False, **claim):
        """A proposal of the lead's."""
        data = {"id": key, "because": "So.", "basis": "local", "kind": "case" if "given" in claim else "assertion"}
        return propose_record(self.lead, data | claim, held_back=held_back)

    def ask(self, *replies, by=None, **options):
        self.server.replies += replies
        return services.start_draft(by or self.engineer, self.source, None, agreed=agreed(), **options)

    def work(self, draft, steps=99):
        """Do here what a worker would."""
        for _ in range(steps):
            if (draft := services.drafts_of(self.oracle).get(pk=draft.pk)).job.status == "queued":
                execute(draft.job_id, perform_step)
            else:
                break
        return services.drafts_of(self.oracle).get(pk=draft.pk)

    def draft(self, *replies, **options):
        return self.work(self.ask(*replies, **options))

    def resume(self, draft, *replies):
        self.server.replies += replies
        services.resume(self.engineer, draft, agreed=agreed())
        return self.work(draft)

    def drafted(self, kind=None):
        """Oldest first."""
        records = self.oracle.records.filter(revisions__drafted__isnull=False).order_by("pk")
        return list(records.filter(kind=kind) if kind else records)


def page(member, url):
    """As it reads."""
    response = browser_of(member).get(url)
    assert response.status_code == 200
    return " ".join(re.sub("<[^>]*>", " ", response.text).split())


def statuses(draft):
    return list(draft.steps.values_list("status", flat=True))


def at(age, invited):
    return {"given": {"age": age, "unwell": False}, "expect": {"invited": invited}}
