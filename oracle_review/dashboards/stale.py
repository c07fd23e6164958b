"""Stale approvals, by what changed under them."""

from collections.abc import Sequence
from functools import partial

from django.db.models import F, Q

from oracle_review.dashboards.selections import Selection, of_records
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Record
from oracle_review.records.shelves import Shelved
from oracle_review.revisions.standing import stale_through_sources

_MEANING = "Rest on a field or definition that has changed"
_STORED = "Rest on gold data or a table that has changed"
_OTHER = "Rest on something else that has changed"


def stale_by_cause(oracle: Oracle, shelves: Sequence[Shelved]) -> dict[str, Selection]:
    """Each label starts with a verb, and follows "5 approvals". None is under two, and a source comes first."""
    sizes = {shelf.pk: shelf.size for shelf in shelves if shelf.label.state == "stale"}
    stale, found = Record.with_held_back.filter(shelf__in=list(sizes)), {}
    left, rest = stale, sum(sizes.values())
    with_held_back = any(shelf.label.held_back for shelf in shelves)
    for cause in stale_through_sources(oracle, with_held_back=with_held_back) if sizes else ():
        label = cause.words[0].upper() + cause.words[1:]
        found[cause.key] = of_records(label, oracle, cause.count, partial(stale.filter, cause.rows))
        left, rest = left.exclude(pk__in=stale.filter(cause.rows).values("pk")), rest - cause.count
    has_moved = Q(pending__isnull=False) & ~Q(pending__footing="") & ~Q(pending__footing=F("approval__footing"))
    moved = left.filter(has_moved).count() if rest > 0 else 0
    found["stored" if oracle.is_state else "meaning"] = of_records(
        _STORED if oracle.is_state else _MEANING, oracle, moved, partial(left.filter, has_moved)
    )
    # A change that is still being applied may have made more stale since the shelves were read.
    return found | {"other": of_records(_OTHER, oracle, max(rest - moved, 0), partial(left.exclude, has_moved))}
