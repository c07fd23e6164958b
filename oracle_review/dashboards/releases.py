"""Coverage and mistakes caught, release by release."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from oracle_review.audit.models import Audit
from oracle_review.audit.presenting import MEASURES, measures_of
from oracle_review.audit.services import audits_of
from oracle_review.oracles.models import Oracle
from oracle_review.web.figures import Chart, Figure, Series


@dataclass(frozen=True)
class Released:
    """`audits` are the newest first."""

    sequence: int
    name: str
    created: datetime
    edition: str
    is_withdrawn: bool
    audits: Sequence[Audit]

    @property
    def label(self) -> str:
        return f"Release {self.sequence}"

    @cached_property
    def measures(self) -> dict[str, Figure]:
        finished = (audit for audit in self.audits if hasattr(audit, "result") and not self.is_withdrawn)
        return {key: replace(each, label=self.label) for key, each in measures_of(next(finished, None)).items()}

    @property
    def unfinished(self) -> Audit | None:
        """Its last audit, if that is under way, or ended with no result."""
        return next((audit for audit in self.audits[:1] if not hasattr(audit, "result")), None)


def releases_of(oracle: Oracle, most: int | None = None) -> list[Released]:
    """The latest, oldest first."""
    columns = ("pk", "sequence", "name", "created", "snapshot__edition", "snapshot__withdrawn")
    rows = list(oracle.releases.order_by("-sequence").values_list(*columns)[:most])
    audits = list(audits_of(oracle).filter(release__in=[row[0] for row in rows]))
    return [
        Released(sequence, name, created, edition, bool(withdrawn), [each for each in audits if each.release_id == pk])
        for pk, sequence, name, created, edition, withdrawn in reversed(rows)
    ]


def charts_of(releases: Sequence[Released]) -> list[Chart]:
    """One for each measure, so that none needs a colour to be told from the others."""
    kept = [release for release in releases if not release.is_withdrawn]
    return [
        Chart(title, "Release", [Series(title, "solid", [each.measures[key] for each in kept])], of_shares=True)
        for key, title in MEASURES.items()
        if kept
    ]
