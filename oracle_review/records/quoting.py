"""The quotes in a stored revision: where they are, and what becomes of them when a source is revised."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from oracle_review.records.models import Revision
from oracle_review.sources.lineage import Lineage, Trail
from rules.citation import Citation

Data = dict[str, Any]
Cites = tuple[Citation, ...]


def _holders(data: Data, path: str = "") -> Iterator[tuple[str, Data]]:
    """A record itself, or each field of a contract, under a path of names."""
    yield path, data
    if "kind" not in data or path:
        for side in ("inputs", "outputs", "fields"):
            for field in data.get(side, ()):
                yield from _holders(field, f"{path}/{field['name']}")
        if "of" in data:
            yield from _holders(data["of"], f"{path}/")


def cites_in(data: Data) -> dict[str, Cites]:
    """`data` is canonical, or was once."""
    cited = ((path, holder["cites"]) for path, holder in _holders(data) if holder.get("cites"))
    return {path: tuple(Citation(**each) for each in cites) for path, cites in cited}


def with_cites(data: Data, cites: dict[str, Cites]) -> Data:
    """A copy, with other citations at these paths."""
    copy = deepcopy(data) if "kind" not in data else dict(data)
    for path, holder in _holders(copy):
        if path in cites:
            holder.pop("cites", None)
            holder.update({"cites": [each.to_data() for each in dict.fromkeys(cites[path])]} if cites[path] else {})
    return copy


def is_timeless(revision: Revision) -> bool:
    return revision.data.get("kind", "definition") == "definition"


def trails_of(lineage: Lineage, revision: Revision) -> dict[str, Trail]:
    timeless = is_timeless(revision)
    cites = cites_in(revision.data)
    return {path: lineage.trail(each, revision.era, timeless=timeless) for path, each in cites.items()}


def is_of_this_era(lineage: Lineage, revision: Revision) -> bool:
    return revision.era == lineage.era


def requoted(lineage: Lineage, revision: Revision) -> Data:
    """Its data, citing the sources as they are now. A quote that was not kept cites the replaced revision."""
    if is_of_this_era(lineage, revision):
        return revision.data
    return with_cites(revision.data, {path: trail.cites for path, trail in trails_of(lineage, revision).items()})


def followed_where_untouched(lineage: Lineage, revision: Revision, data: Data) -> Data:
    """An edit that left a revision's quotes alone means the passages, and so takes them where they have gone."""
    if is_of_this_era(lineage, revision):
        return data
    was, now = dict(_holders(revision.data)), dict(_holders(data))
    cites = {
        path: tuple(place.citation for place in trail.now)
        for path, trail in trails_of(lineage, revision).items()
        if now.get(path, {}).get("cites") == was[path]["cites"]
    }
    return with_cites(data, cites)


def first_quoted(lineage: Lineage, old: Revision, new: Data, *, moved: bool = False) -> dict[str, int] | None:
    """For `Revision.first_quoted`: the paths at which `new` only follows the passages of `old`."""
    if not is_timeless(old) or (is_of_this_era(lineage, old) and not old.first_quoted):
        return None
    cites, earlier = cites_in(new), old.first_quoted or {}
    same = [path for path, trail in trails_of(lineage, old).items() if moved or cites.get(path) == trail.cites]
    return {path: earlier.get(path, old.pk) for path in same} or None


def as_footed(revision: Revision) -> Data:
    """Its data as other records' footings know it, in which a quote that has only moved is as it first was."""
    if not (paths := revision.first_quoted):
        return revision.data
    earlier = Revision.objects.in_bulk(set(paths.values()))
    return with_cites(revision.data, {path: cites_in(earlier[pk].data).get(path, ()) for path, pk in paths.items()})
