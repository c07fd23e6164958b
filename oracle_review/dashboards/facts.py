"""What dashboards know of one oracle. Each thing is read once, and only if it is wanted."""

from datetime import date
from functools import cached_property, lru_cache
from urllib.parse import urlencode

from django.utils import timezone

from oracle_review.audit.models import Audit
from oracle_review.audit.services import latest_audit, why_out_of_date
from oracle_review.dashboards import tallies
from oracle_review.dashboards.backlogs import of_untriaged, on_shelves
from oracle_review.dashboards.models import Tally
from oracle_review.dashboards.releases import Released, releases_of
from oracle_review.dashboards.selections import Selection
from oracle_review.dashboards.verdicts import Verdict, verdicts_of
from oracle_review.history.models import Chain
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.questions.listing import Entry, entries_of
from oracle_review.records.held_back import shelves_for
from oracle_review.records.listing import STATES
from oracle_review.records.models import SETTINGS
from oracle_review.records.reading import context_of
from oracle_review.records.shelves import Shelved, how_many
from oracle_review.releases.models import Snapshot
from oracle_review.releases.snapshots import edition
from oracle_review.triage.services import Untriaged, backlog_of
from oracle_review.web.figures import Figure, day_words
from rules.oracle.stored.gaps import gaps_in

RELEASES_SHOWN = 12


@lru_cache(maxsize=256)
def _edition_at(oracle: Oracle, head: str) -> str:
    """It reads every record, so it is kept until the history grows."""
    return edition(oracle)


class Facts:
    def __init__(self, member: Member, shelves: list[Shelved] | None = None) -> None:
        self.member, self.oracle = member, member.oracle
        self.shelves = shelves_for(member) if shelves is None else shelves

    @cached_property
    def _edition(self) -> str:
        return _edition_at(self.oracle, Chain.objects.values_list("head", flat=True).get(key=str(self.oracle.pk)))

    def is_current(self, other: str) -> bool:
        """An edition starts with the number of records in force, so after most approvals none need be read."""
        in_force = how_many(self.shelves, lambda label: label.in_force and not label.held_back)
        return other.startswith(f"{in_force}-") and other == self._edition

    @cached_property
    def checked(self) -> int:
        kinds = self.oracle.checked_kinds
        return how_many(self.shelves, lambda label: label.in_force and label.kind in kinds and not label.held_back)

    @cached_property
    def has_gaps(self) -> bool:
        return self.oracle.is_state and bool(self.checked and gaps_in(context_of(self.oracle).rulebook.terms))

    @cached_property
    def records(self) -> dict[str, Figure]:
        """As the Records tab counts them, which leaves out the contract and the policy."""
        shelves, url = [shelf for shelf in self.shelves if shelf.label.kind not in SETTINGS], self.oracle.url("records")
        return {
            state.replace(" ", "-"): Figure(
                state.capitalize(), how_many(shelves, STATES[state]), f"{url}?{urlencode({'state': state})}"
            )
            for state in ("approved", "stale", "awaiting review", "disputed")
        }

    @cached_property
    def questions(self) -> list[Entry]:
        return entries_of(self.member) if how_many(self.shelves, lambda label: label.kind == "question") else []

    @cached_property
    def untriaged(self) -> list[Untriaged]:
        return backlog_of(self.oracle, with_held_back=self.member.sees_held_back)

    @cached_property
    def verdicts(self) -> list[Verdict]:
        return verdicts_of(self.oracle, self.is_current)

    @cached_property
    def releases(self) -> list[Released]:
        return releases_of(self.oracle, RELEASES_SHOWN)

    @property
    def release(self) -> Released | None:
        return next((each for each in reversed(self.releases) if not each.is_withdrawn), None)

    @cached_property
    def audit(self) -> Audit | None:
        return latest_audit(self.oracle)

    @cached_property
    def is_audited(self) -> bool:
        """Whether the audit is of just what is approved now."""
        editions = Snapshot.objects.values_list("edition", flat=True)
        return self.audit is not None and self.is_current(editions.get(pk=self.audit.snapshot_id or 0))

    @cached_property
    def audit_is_old(self) -> bool:
        """This minds its candidate, named mistakes and marks too."""
        return self.audit is not None and (not self.is_audited or bool(why_out_of_date(self.audit, self._edition)))

    @cached_property
    def _tallies(self) -> list[Tally]:
        return list(self.oracle.tallies.defer("ids"))

    def backlog_on(self, backlog: str, day: date) -> Selection | None:
        if day != timezone.localdate():
            return tallies.on_day(self.oracle, self._tallies, backlog, day)
        if backlog == "review":
            return on_shelves(day_words(day), self.oracle, self.shelves, lambda label: label.waiting)
        return of_untriaged(day_words(day), self.oracle, self.untriaged)
