"""Records as the canonical text that their digests cover. Cases are many, so they are written a batch at a time."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.canonical import canonical_bytes
from rules.contract.batches import written_together
from rules.contract.values import value_to_data
from rules.oracle.contract import Contract
from rules.oracle.records import REFUSED, Case, Record

BATCH = 10_000
_OWN_KEYS = ("id", "given", "expect", "because", "story", "notes")


def canonical_lines(records: Sequence[Record], contract: Contract) -> Iterator[bytes]:
    """For each record, the bytes of `canonical(record.to_data(contract))`."""
    for start in range(0, len(records), BATCH):
        batch = records[start : start + BATCH]
        cases = _case_lines([record for record in batch if type(record) is Case], contract)
        for record in batch:
            yield next(cases) if type(record) is Case else canonical_bytes(record.to_data(contract))


def _case_lines(cases: list[Case], contract: Contract) -> Iterator[bytes]:
    shared: dict[tuple[Any, ...], dict[str, Any]] = {}
    expected: dict[int, Any] = {}  # Cases from one table share these objects.
    for case, given in zip(
        cases, written_together(contract.inputs, [c.given for c in cases], value_to_data), strict=True
    ):
        grounds = (case.basis, id(case.origin), id(case.cites), case.tags, case.like)
        if grounds not in shared:
            shared[grounds] = {key: value for key, value in case.to_data(contract).items() if key not in _OWN_KEYS}
        data = shared[grounds].copy()
        data["id"] = case.id
        if given:
            data["given"] = given
        if case.refused:
            data["expect"] = REFUSED
        elif case.expect:
            if (key := id(case.expect)) not in expected:
                expected[key] = case.expect_to_data(contract)
            data["expect"] = expected[key]
        if case.because:
            data["because"] = case.because
        if case.story:
            data["story"] = case.story
        if case.notes:
            data["notes"] = case.notes
        yield canonical_bytes(data)
