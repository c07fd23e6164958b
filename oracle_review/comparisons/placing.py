"""Keeping splits up to date with the approved oracle. No candidate is run for it."""

from contextlib import suppress
from functools import partial

from django.db.models import Exists, OuterRef, QuerySet

from oracle_review.comparisons.models import Split
from oracle_review.history.services import writing
from oracle_review.jobs.models import Job
from oracle_review.jobs.services import Lease, enqueue_unless_active
from oracle_review.oracles.models import Oracle
from oracle_review.releases.models import Snapshot
from oracle_review.releases.snapshots import thaw
from rules.comparing.agreeing import differing_pairs
from rules.comparing.data import answer_from_data
from rules.comparing.placing import Placer
from rules.contract.values import Values, read_values
from rules.errors import InputError
from rules.oracle import oracle as engine

PLACE_TASK = "place_splits"


def given_in(oracle: engine.Oracle, split: Split) -> Values | None:
    """Its input, unless the contract no longer accepts that."""
    with suppress(InputError):
        given = read_values(oracle.contract.inputs, split.detail["given"])
        if given.keys() == oracle.contract.inputs.keys() and oracle.rulebook.accepts(given):
            return given
    return None


def place(split: Split, snapshot_id: int, placer: Placer) -> None:
    """Records decide a split only if the answers that they leave standing are alike."""
    split.snapshot_id, split.question, split.decided_by = snapshot_id, None, ""
    if (given := given_in(placer.oracle, split)) is None:
        return
    with suppress(InputError):  # The answers no longer fit the contract, or a record cannot be evaluated there.
        detail, read = split.detail, partial(answer_from_data, placer.contract)
        answers = list(map(read, detail["answers"].values()))
        found = placer.place(given, answers, {record: read(answer) for record, answer in detail["supplied"].items()})
        standing = [answer for at, answer in enumerate(answers) if at not in found.ruled_out]
        if found.unspecified:
            split.decided_by = found.unspecified
        elif not differing_pairs(placer.contract.outputs, standing):
            split.decided_by = "\n".join(found.decided_by)
        split.question = split.oracle.records.filter(key=found.question).first() if found.question else None


def _outdated() -> QuerySet[Split]:
    later = Snapshot.objects.filter(oracle=OuterRef("oracle"), pk__gt=OuterRef("snapshot"))
    return Split.objects.filter(Exists(later), status=Split.Status.OPEN)


def ask_for_placing() -> Job | None:
    """A change to the approved oracle reruns the candidates, and that takes the snapshot which this notices."""
    return enqueue_unless_active(PLACE_TASK) if _outdated().exists() else None


def place_splits(lease: Lease) -> None:
    for oracle in Oracle.objects.filter(pk__in=_outdated().values("oracle")):
        snapshot = oracle.snapshots.latest("pk")
        placer = Placer(thaw(snapshot))
        with writing(oracle.pk, "a worker"):
            for split in oracle.splits.filter(status=Split.Status.OPEN, snapshot__lt=snapshot.pk):
                place(split, snapshot.pk, placer)
                split.save()
    lease.finish()
