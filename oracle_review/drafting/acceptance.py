"""What reviewers made of each model's proposals, wherever they came from: a draft here, a folder or a token."""

import json
from collections import defaultdict
from dataclasses import dataclass, field

import msgspec
from django.db.models import Exists, OuterRef
from django.db.models.functions import Coalesce

from oracle_review.oracles.models import Oracle
from oracle_review.records.models import SETTINGS, Revision, Sampling, claim_of
from oracle_review.review.models import DISSENTS, Review

FATES = {
    "accepted": "Accepted as written",
    "corrected": "Corrected",
    "rejected": "Rejected",
    "disputed": "Disputed",
    "waiting": "Waiting",
    "unreviewed": "Never reviewed",
}
SETTLED = ("accepted", "corrected", "rejected")
UNNAMED = "An unnamed model"


class _Origin(msgspec.Struct):
    kind: str = ""
    name: str = ""


class _First(msgspec.Struct):
    origin: _Origin = msgspec.field(default_factory=_Origin)


@dataclass
class Acceptance:
    model: str
    ids: dict[str, list[int]] = field(default_factory=lambda: {fate: [] for fate in FATES})  # Of records.

    @property
    def counts(self) -> dict[str, int]:
        return {fate: len(ids) for fate, ids in self.ids.items()}

    @property
    def cells(self) -> list[tuple[str, str, int]]:
        return [(fate, words, len(self.ids[fate])) for fate, words in FATES.items()]

    @property
    def proposed(self) -> int:
        return sum(self.counts.values())

    @property
    def settled(self) -> int:
        return sum(len(self.ids[fate]) for fate in SETTLED)

    @property
    def percent(self) -> int:
        """Accepted as written, of those settled. It is rounded down, so that 100 means all."""
        return 100 * len(self.ids["accepted"]) // (self.settled or 1)


def _fate(row: dict) -> str:
    ending = row["record__ending"]
    if row["record__sampling"] == Sampling.APPROVED:
        return "unreviewed"
    if (approved := row["approved"]) is not None:
        is_same = approved == row["content"] or claim_of(json.loads(approved)) == claim_of(json.loads(row["content"]))
        return "disputed" if row["record__contested"] else "accepted" if is_same else "corrected"
    if not ending:
        return "disputed" if row["record__objection"] == "disputed" else "waiting"
    if ending == "suspended":
        return "disputed"
    if ending == "answered":  # A question closes only once it has been approved.
        return "accepted"
    return "unreviewed" if ending == "retracted" and not row["was_objected_to"] else "rejected"


def acceptance_in(oracle: Oracle) -> list[Acceptance]:
    """By the origin of each record's first revision, since whoever corrects a record becomes its origin."""
    dissents = Review.objects.filter(proposal__record=OuterRef("record"), verdict__in=DISSENTS, undo=None)
    firsts = (
        Revision.objects.filter(record__oracle=oracle, record__held_back=False, number=1)
        .filter(content__contains='"kind":"model"')
        .exclude(record__kind__in=SETTINGS)
        .exclude(record__kind="case", has_answer=False)
        .annotate(
            # What reviewers saw, where a migration has since rewritten it.
            approved=Coalesce(
                "record__approval__approved_as__revision__content", "record__approval__revision__content"
            ),
            was_objected_to=Exists(dissents),
        )
    )
    standing = (f"record__{column}" for column in ("ending", "sampling", "contested", "objection"))
    rows = firsts.order_by("record").values("record", "content", "approved", "was_objected_to", *standing)
    by_model: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for row in rows.iterator(2000):
        if (origin := msgspec.json.decode(row["content"], type=_First).origin).kind == "model":
            by_model[origin.name or UNNAMED].append((_fate(row), row["record"]))
    found = [Acceptance(model) for model in sorted(by_model)]
    for acceptance in found:
        for fate, record_id in by_model[acceptance.model]:
            acceptance.ids[fate].append(record_id)
    return found
