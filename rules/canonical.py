"""Canonical JSON and its digest. Stored hashes depend on every byte that this writes."""

import hashlib
import json
from typing import Any

import msgspec

_ENCODER = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


def canonical(data: Any) -> str:
    return _ENCODER.encode(data)


# The same bytes as `canonical`, many times as fast, for data that holds no float.
canonical_bytes = msgspec.json.Encoder(order="sorted", enc_hook=str.__str__).encode


def sha256(content: str | bytes) -> str:
    return "sha256:" + hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()


def digest(data: Any) -> str:
    return sha256(canonical(data))


def present(**entries: Any) -> dict[str, Any]:
    """Leave out what is absent, so that a key added later changes no old hash."""
    return {key: value for key, value in entries.items() if value is not False and value not in (None, "", [], {})}
