"""How each candidate stands against what is approved now, and which records those that fail do fail."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, partial
from itertools import compress
from typing import Any

from django.db.models import F, Max

from oracle_review.candidates.models import Candidate
from oracle_review.dashboards.selections import Row, Selection, record_row, removed
from oracle_review.oracles.models import Oracle
from oracle_review.records.reading import with_revisions
from oracle_review.runs.models import Run
from oracle_review.runs.results import outcomes_of
from rules.checking.parts import OUTCOMES

STANDINGS = {
    "fail": "Failing",
    "incomplete": "With an incomplete verdict",
    "unrun": "With no verdict on what is approved now",
    "running": "Being checked",
    "pass": "Passing",
}


@dataclass(frozen=True)
class Verdict:
    candidate: Candidate
    run: Run | None
    is_outdated: bool

    @property
    def standing(self) -> str:
        if self.run and self.run.job.is_active:
            return "running"
        return "unrun" if self.run is None or self.is_outdated else self.run.verdict or "unrun"


def verdicts_of(oracle: Oracle, is_current: Callable[[str], bool]) -> list[Verdict]:
    """`is_current` is asked of a snapshot's edition. A snapshot's row is large, so only that column of it is read."""
    candidates = list(oracle.candidates.annotate(newest=Max("versions__number")).order_by("name"))
    latest = oracle.runs.values("version__candidate").annotate(last=Max("pk")).values("last")
    runs = oracle.runs.filter(pk__in=latest).select_related("job", "result").defer("result__report_text")
    found: Any = runs.annotate(of=F("version__candidate"), made=F("version__number"), edition=F("snapshot__edition"))
    by_candidate, verdicts = {run.of: run for run in (found if candidates else [])}, []
    for candidate in candidates:
        run = by_candidate.get(candidate.pk)
        is_outdated = run is not None and (run.made != candidate.newest or not is_current(run.edition))
        verdicts.append(Verdict(candidate, run, is_outdated))
    return verdicts


def by_standing(oracle: Oracle, verdicts: Sequence[Verdict]) -> dict[str, Selection]:
    def row(verdict: Verdict) -> Row:
        candidate, run = verdict.candidate, verdict.run
        if run is None:
            return Row(oracle, candidate.name, oracle.url("candidate", candidate.pk), "It has never run.")
        return Row(oracle, candidate.name, oracle.url("run", run.number), f"Run {run.number}")

    return {
        standing: Selection.of(label, [row(each) for each in verdicts if each.standing == standing])
        for standing, label in STANDINGS.items()
    }


@lru_cache(maxsize=256)
def _failed(run: Run, created: datetime) -> dict[str, frozenset[str]]:
    """By kind. The run's id alone is no key, as one that was rolled back is used again."""
    outcomes, failed = outcomes_of(run), defaultdict(set)
    for key, kind in compress(zip(outcomes.ids, outcomes.kinds, strict=True), map("f".__eq__, outcomes.letters)):
        failed[kind].add(key)
    return {kind: frozenset(keys) for kind, keys in failed.items()}


def _keyed_rows(oracle: Oracle, states: dict[str, str]) -> list[Row]:
    found = {record.key: record for record in with_revisions(oracle.records.filter(key__in=list(states)))}
    return [
        record_row(oracle, found[key], state)._replace(since=None) if key in found else removed(oracle)
        for key, state in states.items()
    ]


def failed_by_kind(oracle: Oracle, verdicts: Sequence[Verdict]) -> dict[str, Selection]:
    """A record that several candidates fail counts once."""
    failing = {
        each.candidate.name: _failed(each.run, each.run.created)
        for each in verdicts
        if each.run and each.standing == "fail"
    }

    def of_kind(kind: str) -> Selection:
        own = {name: failed[kind] for name, failed in failing.items() if kind in failed}
        keys = next(iter(own.values())) if len(own) == 1 else frozenset[str]().union(*own.values())

        def read(part: slice) -> list[Row]:
            names = {key: ", ".join(name for name in own if key in own[name]) for key in sorted(keys)[part]}
            return _keyed_rows(oracle, {key: f"failed by {some}" for key, some in names.items()})

        return Selection(f"{kind.capitalize()}s", len(keys), read)

    return {kind: of_kind(kind) for kind in oracle.checked_kinds}


def passed_by_kind(oracle: Oracle, verdicts: Sequence[Verdict]) -> dict[str, Selection]:
    """For each candidate's latest run, by "kind/name"."""

    def read(run: Run, kind: str, part: slice) -> list[Row]:
        outcomes = outcomes_of(run)
        places = [at for at in outcomes.worst_first if outcomes.kinds[at] == kind][part]
        return _keyed_rows(oracle, {outcomes.ids[at]: OUTCOMES[outcomes.letters[at]] for at in places})

    return {
        f"{kind}/{each.candidate.name}": Selection(
            f"{kind.capitalize()}s, by {each.candidate.name} in run {each.run.number}",
            total,
            partial(read, each.run, kind),
            good=passed,
        )
        for each in verdicts
        if each.run and each.run.verdict
        for kind, (passed, total) in each.run.result.tally.items()
    }
