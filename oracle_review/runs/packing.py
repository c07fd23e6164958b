"""Lists as they are stored in a chunk: JSON Lines, compressed."""

import zlib
from collections.abc import Iterable
from typing import Any

import msgspec

_ENCODER, _DECODER = msgspec.json.Encoder(enc_hook=str.__str__), msgspec.json.Decoder()


def pack(items: Iterable[Any]) -> bytes:
    return zlib.compress(_ENCODER.encode_lines(list(items)), level=1)


def unpack(packed: bytes | memoryview) -> list[Any]:
    return _DECODER.decode_lines(zlib.decompress(packed))


def unpack_some(packed: bytes | memoryview, places: Iterable[int]) -> list[Any]:
    lines = zlib.decompress(packed).split(b"\n")
    return [_DECODER.decode(lines[at]) for at in places]
