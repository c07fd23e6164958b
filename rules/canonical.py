"""Canonical JSON and its digest. Stored hashes depend on every byte that this writes."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

import msgspec

_ENCODER = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


def canonical(data: Any) -> str:
    return _ENCODER.encode(data)


# The same bytes as `canonical`, many times as fast, for data that holds no float.
canonical_bytes = msgspec.json.Encoder(order="sorted", enc_hook=str.__str__).encode


_encode_lines = msgspec.json.Encoder(order="deterministic", enc_hook=str.__str__).encode_lines


@lru_cache(maxsize=64)
def _object_type(names: tuple[str, ...]) -> type[msgspec.Struct]:
    renamed = {f"at{at}": name for at, name in enumerate(names)}
    return msgspec.defstruct("Object", list(renamed), rename=renamed, gc=False)


def objects_of(columns: Mapping[str, Iterable[Any]]) -> Iterator[msgspec.Struct]:
    """Each row as what is written like a mapping, less its UNSET values, and is far quicker to make and to write.

    There must be at least one column.
    """
    names = tuple(sorted(columns))
    return map(_object_type(names), *map(columns.__getitem__, names))


def canonical_rows(columns: Mapping[str, Iterable[Any]]) -> bytes:
    """The `canonical_bytes` of each row, with line breaks between them."""
    return _encode_lines(objects_of(columns))[:-1]


def sha256(content: str | bytes) -> str:
    return "sha256:" + hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()


def digest(data: Any) -> str:
    return sha256(canonical(data))


def present(**entries: Any) -> dict[str, Any]:
    """Leave out what is absent, so that a key added later changes no old hash."""
    return {key: value for key, value in entries.items() if value is not False and value not in (None, "", [], {})}
