"""Runs side by side: every candidate against every record, and what changed between two runs."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Max

from oracle_review.oracles.models import Oracle
from oracle_review.runs.models import Run
from oracle_review.runs.results import outcomes_of
from oracle_review.runs.services import runs_of

# The gravest first. A record that stops failing for any reason but a fix is never called fixed.
BROKEN, DROPPED, CHANGED = "Now fails", "Failed, and is no longer checked", "Passes, but the record was changed"
UNCHECKED, FIXED, FAILING, ADDED = "No longer checked", "Now passes", "Still fails", "Newly checked, and passes"
_ORDER = (BROKEN, DROPPED, CHANGED, UNCHECKED, FIXED, FAILING, ADDED)


@dataclass(frozen=True)
class Grid:
    """`ids` has first the records that part the candidates, then those that all fail, then the rest."""

    runs: list[Run]
    outcomes: list[dict[str, str]]
    kinds: dict[str, str]
    ids: list[str]
    parting: int
    failed_by_all: int

    def cells(self, record_id: str) -> list[str]:
        return [outcomes.get(record_id, "") for outcomes in self.outcomes]


def grid_of(oracle: Oracle) -> Grid:
    """From each candidate's latest run that has a verdict."""
    latest = oracle.runs.filter(result__isnull=False).values("version__candidate").annotate(last=Max("pk"))
    runs = list(runs_of(oracle).filter(pk__in=latest.values("last")).order_by("version__candidate__name"))
    stored = list(map(outcomes_of, runs))
    kinds: dict[str, str] = {}
    failures: Counter[str] = Counter()
    unchecked: set[str] = set()
    for each in stored:
        kinds |= zip(each.ids, each.kinds, strict=True)
        failures.update(each.having("f"))
        unchecked.update(each.having("u"))

    def rank(record_id: str) -> int:
        count = failures.get(record_id)
        return (1 if count == len(runs) else 0) if count else 2 if record_id in unchecked else 3

    ids = sorted(kinds, key=lambda record_id: 2 * rank(record_id) + (kinds[record_id] == "case"))
    by_all = sum(count == len(runs) for count in failures.values())
    return Grid(runs, [each.by_id for each in stored], kinds, ids, len(failures) - by_all, by_all)


class Change(NamedTuple):
    what: str
    id: str
    before: str
    after: str
    is_edited: bool


@dataclass(frozen=True)
class Changes:
    rows: list[Change]
    counts: list[tuple[str, int]]
    unchanged: int


def _what(before: str, after: str, is_edited: bool) -> str:
    if after == "failed":
        return FAILING if before == "failed" else BROKEN
    if after != "passed":
        return {"failed": DROPPED, "passed": UNCHECKED}.get(before, "")
    return "" if before == "passed" else ADDED if before != "failed" else CHANGED if is_edited else FIXED


def changes_between(earlier: Run, later: Run) -> Changes:
    old, new = outcomes_of(earlier).by_id, outcomes_of(later).by_id
    same = earlier.snapshot.hash == later.snapshot.hash
    then, now = ({} if same else run.snapshot.approval_ids for run in (earlier, later))
    rows, every = [], old | new
    for key in every:
        before, after = old.get(key, ""), new.get(key, "")
        is_edited = bool(before and after) and then.get(key) != now.get(key)
        if what := _what(before, after, is_edited):
            rows.append(Change(what, key, before, after, is_edited))
    rows.sort(key=lambda row: _ORDER.index(row.what))
    return Changes(rows, list(Counter(row.what for row in rows).items()), len(every) - len(rows))
