"""What the database holds, as plain columns. None of the product's own reasoning is used to read it."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from oracle_review.history.models import Event
from oracle_review.oracles.models import Grant
from oracle_review.records.models import Exposure, Record
from oracle_review.review.models import Review
from oracle_review.runs.models import Finding, Result

_RECORD = ("pk", "kind", "stale", "approval", "approval__revision__content")
_PENDING = ("pending", "pending__action", "pending__revision__content")
_REVIEW = ("reviewer__username", "proposal__record__key", "verdict", "blind", "undo", "ruling")


class Row(NamedTuple):
    pk: int | None = None
    kind: str = ""
    stale: bool = False
    approval: int | None = None
    approved_text: str | None = None
    pending: int | None = None
    action: str | None = None
    pending_text: str | None = None

    @property
    def approved(self):
        return json.loads(self.approved_text)

    @property
    def proposed(self):
        return json.loads(self.pending_text)


class ReviewRow(NamedTuple):
    who: str
    key: str
    verdict: str
    blind: bool
    undo: int | None
    ruling: int | None


@dataclass(frozen=True)
class Stored:
    records: dict
    reviews: dict
    events: list
    grants: set
    findings: dict
    results: list
    exposures: set

    def row(self, key):
        return self.records.get(key, Row())

    @property
    def in_force(self):
        return {key: (row.approval, row.stale) for key, row in self.records.items() if row.approval}

    @property
    def facts(self):
        """What may change only along with the history."""
        return self.records, self.reviews, self.grants, self.findings, self.results


def reviews():
    return {pk: ReviewRow(*row) for pk, *row in Review.objects.order_by("pk").values_list("pk", *_REVIEW)}


def read(oracle):
    records = Record.with_held_back.order_by("pk").values_list("key", *_RECORD, *_PENDING)
    findings = Finding.with_held_back.order_by("pk").values_list("pk", "status", "detail_text")
    events = Event.objects.filter(chain=str(oracle.pk)).order_by("sequence")
    return Stored(
        records={key: Row(*row) for key, *row in records},
        reviews=reviews(),
        events=list(events.values_list("digest", "link", "salt", "content")),
        grants=set(Grant.objects.values_list("user__username", "role")),
        findings={pk: (status, detail) for pk, status, detail in findings},
        results=list(Result.objects.order_by("pk").values_list("run__number", "verdict")),
        exposures=set(Exposure.objects.values_list("user__username", "record__key")),
    )
