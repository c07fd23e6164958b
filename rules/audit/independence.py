"""Where the expectations came from, and so how far they are independent of the code that they test."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rules.oracle.oracle import Oracle
from rules.oracle.records import CHECKED_KINDS, ORIGINS, Case, Origin, Record, Reference
from rules.oracle.standing import Standing
from rules.wording import counted


@dataclass(frozen=True)
class Independence:
    """`blind` is None where nothing is known of reviews, as for a draft."""

    origins: dict[Origin, int]
    blind: int | None
    by_sample: int
    warnings: tuple[str, ...]

    @property
    def total(self) -> int:
        return sum(self.origins.values())

    @property
    def by_kind(self) -> dict[str, int]:
        return {kind: sum(count for origin, count in self.origins.items() if origin.kind == kind) for kind in ORIGINS}


def _plain(name: str) -> list[str]:
    """Without letter case, punctuation or a model's provider."""
    return re.findall(r"[^\W\d_]+|\d+", name.casefold().rpartition("/")[2])


def _may_be_same(author: str, name: str) -> bool:
    """With or without what follows, such as a model's version."""
    shorter, longer = sorted((_plain(author), _plain(name)), key=len)
    return bool(shorter) and longer[: len(shorter)] == shorter


def expectations(oracle: Oracle) -> list[Record]:
    return [
        record
        for record in oracle.records
        if record.kind in CHECKED_KINDS and (type(record) is not Case or record.is_answered)
    ]


def independence(
    oracle: Oracle, standing: Standing | None = None, authors: Sequence[str] = (), candidate_code: str = ""
) -> Independence:
    """`authors` are the people and models who wrote the candidate."""
    records = expectations(oracle)
    given = Counter(
        Origin("reference", each.candidate) if isinstance(each, Reference) else each.origin for each in records
    )
    origins = Counter[Origin]()
    for origin, count in given.items():
        origins[Origin(origin.kind, origin.name)] += count  # A model is one origin, whatever it was asked.
    approvals = standing.approvals if standing else {}
    blind = {each.id for each in records if any(one.blind and not one.sample for one in approvals.get(each.id, ()))}
    by_sample = sum(any(one.sample for one in approvals.get(each.id, ())) for each in records if each.id not in blind)

    warnings = []
    for author in dict.fromkeys(authors):
        is_theirs = {origin: _may_be_same(author, origin.name) for origin in {each.origin for each in records}}
        if shared := [each.id for each in records if is_theirs[each.origin]]:
            checked = len(blind.intersection(shared))
            names = sorted({origin.name for origin, is_so in is_theirs.items() if is_so})
            is_sure = all(_plain(name) == _plain(author) for name in names)
            gave = " and also gave" if is_sure else f", and may be {' or '.join(names[:5])}, who gave"
            warnings.append(
                f"{author} wrote the candidate{gave} {len(shared):,} of the "
                f"{counted(len(records), 'expectation')}, so a misreading of the source may be in both."
                + (
                    f" Of those, {checked:,} {'was' if checked == 1 else 'were'} also answered blind."
                    if checked
                    else ""
                )
            )
    if own := sum(count for origin, count in origins.items() if origin.kind == "candidate"):
        warnings.append(f"{counted(own, 'expectation')} came from a candidate's own output, and cannot show it wrong.")
    for reference in oracle.of_kind(Reference):
        if candidate_code and reference.code.split() == candidate_code.split():
            warnings.append(
                f"The candidate is the same code as the reference {reference.id}, so it is checked against itself."
            )
    return Independence(dict(origins.most_common()), len(blind) if standing else None, by_sample, tuple(warnings))
