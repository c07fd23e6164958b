"""Records as the canonical text that their digests cover. Cases are many, so they are written a column at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from operator import attrgetter
from typing import Any

from msgspec import UNSET, Raw

from rules.canonical import canonical_bytes, canonical_rows, objects_of
from rules.contract.batches import AS_DATA, column_of
from rules.oracle.contract import Contract
from rules.oracle.expectations import expected_columns
from rules.oracle.records import REFUSED, Case, Record

BATCH = 2_000
_WORDS = ("id", "because", "story", "notes")


def canonical_lines(records: Sequence[Record], contract: Contract) -> Iterator[bytes]:
    """For each record, the bytes of `canonical(record.to_data(contract))`."""
    batches = (records[start : start + BATCH] for start in range(0, len(records), BATCH))
    return chain.from_iterable(map(_batch_lines, batches, repeat(contract)))


def _batch_lines(batch: Sequence[Record], contract: Contract) -> list[bytes]:
    cases = [record for record in batch if type(record) is Case]
    lines = _case_lines(cases, contract) if cases else []
    if len(cases) == len(batch):
        return lines
    written = iter(lines)
    return [next(written) if type(record) is Case else canonical_bytes(record.to_data(contract)) for record in batch]


def _case_lines(cases: list[Case], contract: Contract) -> list[bytes]:
    columns: dict[str, Iterable[Any]] = {}
    for name in _WORDS:
        if any(words := list(map(attrgetter(name), cases))):
            columns[name] = words if all(words) else [each or UNSET for each in words]
    givens = [case.given for case in cases]
    written = objects_of(AS_DATA.columns(contract.inputs, givens)) if contract.inputs else givens
    columns["given"] = [data if given else UNSET for given, data in zip(givens, written, strict=True)]
    columns["expect"] = _expected(cases, contract)
    return canonical_rows(_grounds(cases, contract) | columns).split(b"\n")


def _expected(cases: list[Case], contract: Contract) -> list[Any]:
    written = zip(cases, objects_of(expected_columns(contract.outputs, [case.expect for case in cases])), strict=True)
    return [REFUSED if case.refused else data if case.expect else UNSET for case, data in written]


def _grounds(cases: list[Case], contract: Contract) -> dict[str, Iterable[Any]]:
    """All the other keys. Cases from one table share these objects."""
    keys = [(case.basis, id(case.origin), id(case.cites), case.tags, case.like) for case in cases]
    models = {key: case.to_data(contract) for key, case in dict(zip(keys, cases, strict=True)).items()}
    names = set().union(*models.values()) - {*_WORDS, "given", "expect"}
    if len(models) == 1:
        return {name: repeat(Raw(canonical_bytes(models[keys[0]][name]))) for name in names}
    data = list(map(models.__getitem__, keys))
    return {name: column_of(data, name) for name in names}
