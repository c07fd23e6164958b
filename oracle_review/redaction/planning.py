"""What a redaction would take. The lead sees this, and exactly this is then done."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

import msgspec
from django.db.models import Min, Q, QuerySet

from oracle_review.audit.models import Audit, Suggesting, SuiteReport
from oracle_review.comparisons import models as comparisons
from oracle_review.history.services import batches
from oracle_review.jobs.models import Job
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import SETTINGS, Batch, Passage, Record, Revision
from oracle_review.redaction import reach
from oracle_review.redaction.rows import among, ids_of
from oracle_review.releases.models import Release
from oracle_review.runs.models import Finding, Run
from oracle_review.sources.models import SourceRevision
from rules.canonical import digest
from rules.errors import InputError, Problems, quoted
from rules.oracle.records import noun_of
from rules.wording import counted


@dataclass(frozen=True)
class Target:
    """With `related`, the records that may hold the same data go too."""

    keys: tuple[str, ...] = ()
    batch: Batch | None = None
    source: SourceRevision | None = None
    related: bool = False


class Going(NamedTuple):
    key: str
    kind: str
    in_force: bool


class _Mentions(msgspec.Struct):
    suspensions: list[dict[str, Any]] = []
    awaiting_review: list[dict[str, Any]] = []


class Plan:
    """Each part is worked out when first asked for, and then kept, so it outlasts the rows that it names."""

    def __init__(self, oracle: Oracle, target: Target) -> None:
        self.oracle, self.target = oracle, target
        self.listed = Record.with_held_back.filter(oracle=oracle).exclude(kind__in=SETTINGS)
        self.sources, staying = reach.split_sources(oracle, target.source)
        self.source_names = {source.name for source in self.sources} - {source.name for source in staying}
        self.held_a_source = any(source.revises_id is None for source in self.sources)
        self.citing = among(Passage.objects.all(), "source", [each.pk for each in self.sources], "revision__record")
        self.chosen = self._chosen()
        if not self.chosen and not self.sources:
            raise InputError("Choose something to redact.")
        going = self.chosen | reach.dependants(oracle, self.chosen)
        self.related = (among(self.listed, "pk", self.citing) | reach.lookalikes(oracle, going)) - going
        if target.related:
            going |= self.related | reach.dependants(oracle, self.related)
        self.records = {
            pk: Going(key, kind, approval is not None)
            for batch in batches(going)
            for pk, key, kind, approval in self.listed.filter(pk__in=batch).values_list("pk", "key", "kind", "approval")
        }
        self.citing -= going

    def _chosen(self) -> set[int]:
        keys, problems = set(self.target.keys), Problems()
        for key in sorted(keys - among(self.listed, "key", keys, "key"))[:20]:
            problems.add(f"no record has the id {quoted(key)}", "records")
        problems.raise_any()
        imported = ids_of(self.listed.filter(batch=self.target.batch)) if self.target.batch else set()
        return among(self.listed, "key", keys) | imported

    @cached_property
    def keys(self) -> set[str]:
        return {going.key for going in self.records.values()}

    @cached_property
    def in_force(self) -> Counter[str]:
        return Counter(going.kind for going in self.records.values() if going.in_force)

    @cached_property
    def since(self) -> datetime:
        """When the first of it arrived."""
        revisions = (Revision.objects.filter(record__in=batch) for batch in batches(self.records))
        first = [each.aggregate(first=Min("created"))["first"] for each in revisions]
        return min([*first, *(source.created for source in self.sources)])

    @cached_property
    def _snapshots(self) -> dict[int, bool]:
        """Each that held or named any of it, and whether it held a record."""
        found = {}
        for pk in ids_of(self.oracle.snapshots.filter(created__gte=self.since, withdrawn=None)):
            held, standing = self.oracle.snapshots.values_list("approvals_text", "standing_text").get(pk=pk)
            holds = not self.keys.isdisjoint(msgspec.json.decode(held))
            listed = msgspec.json.decode(standing, type=_Mentions)
            names = any(mention["id"] in self.keys for mention in listed.suspensions + listed.awaiting_review)
            if holds or names or self.held_a_source:
                found[pk] = holds
        return found

    @property
    def snapshots(self) -> set[int]:
        return set(self._snapshots)

    @cached_property
    def has_spread(self) -> bool:
        """Inputs are generated from the records in force, and those that fail are tried again in later runs."""
        unreadable = self.oracle.snapshots.filter(created__gte=self.since).exclude(withdrawn=None)
        return any(self._snapshots.values()) or (bool(self.records) and unreadable.exists())

    @cached_property
    def releases(self) -> list[Release]:
        every = self.oracle.releases.defer("content").order_by("sequence")
        return [release for release in every if release.snapshot_id in self._snapshots]

    def _touched(self, work: QuerySet[Any], *, by_name: bool = True) -> set[int]:
        """The runs, audits and so on that may have met it, and still have something to lose."""
        work = work.filter(Q(job__status__in=Job.ACTIVE) | Q(job__finished__gte=self.since))
        if self.has_spread or self.held_a_source:
            return ids_of(work)
        if not self.records:
            return set()
        return among(work, "snapshot", self.snapshots) | ids_of(work.filter(snapshot=None)) if by_name else set()

    @cached_property
    def work(self) -> dict[type[Run | Audit | Suggesting | comparisons.Comparison], set[int]]:
        compared = self._touched(self.oracle.comparisons.all(), by_name=False)
        results = comparisons.Result.objects.filter(comparison__oracle=self.oracle)
        compared |= {pk for pk, ids in results.values_list("comparison", "split_ids") if self.splits.intersection(ids)}
        return {
            Run: self._touched(self.oracle.runs.all()),
            comparisons.Comparison: compared,
            Audit: self._touched(self.oracle.audits.all()),
            Suggesting: self._touched(self.oracle.suggestings.all()),
        }

    @cached_property
    def splits(self) -> set[int]:
        return among(
            self.oracle.splits.all(), "comparison", self._touched(self.oracle.comparisons.all(), by_name=False)
        )

    @cached_property
    def findings(self) -> set[int]:
        """Those of another case hold only that case's inputs, and stay."""
        generated = self.oracle.findings.exclude(record__kind="case")
        if not self.oracle.is_state:  # An application may quote what was entered even in a finding of no record.
            generated = generated.exclude(record=None)
        spread = among(generated, "last_run", self.work[Run]) if self.has_spread else set()
        return among(Finding.with_held_back.all(), "record", self.records) | spread

    @cached_property
    def reports(self) -> set[int]:
        return ids_of(SuiteReport.objects.filter(oracle=self.oracle, created__gte=self.since))

    @property
    def extent(self) -> str:
        kinds = Counter(going.kind for going in self.records.values())
        sources = {"source": len(self.source_names)} if self.held_a_source else {"offered revision": len(self.sources)}
        return kinds_words(kinds + Counter(sources))

    @property
    def fingerprint(self) -> str:
        """Of what the lead must have seen. Runs come and go by themselves, so they are no part of it."""
        parts: list[Iterable[Any]] = [self.records.items(), self.citing, (each.pk for each in self.sources)]
        return digest([*map(sorted, parts), [release.pk for release in self.releases]])


def kinds_words(kinds: Counter[str]) -> str:
    return ", ".join(counted(count, noun_of(kind)) for kind, count in sorted(kinds.items()))
