"""The shapes of the requests that the pages sent, tied to what they were recorded on."""

from collections.abc import Sequence
from typing import Any

import msgspec

from rules.canonical import canonical
from rules.errors import InputError
from rules.gate.sources import Rule
from rules.oracle import signing

FORMAT = 1
MAX_BYTES = 20_000_000
_PURPOSE = b"oracle-review recording of requests\n"


class _Part(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Field(_Part, frozen=True):
    """All of its `rules` fitted what was recorded equally well, so they must agree on any scenario that uses them."""

    place: str
    name: str
    rules: tuple[Rule, ...]


class Shape(_Part, frozen=True):
    method: str
    path: str
    encoding: str
    navigates: bool
    statuses: tuple[int, ...]
    fields: tuple[Field, ...]


class Way(_Part, frozen=True):
    """The requests that an action sent, for scenarios with these traits. One with a `flaw` cannot be used."""

    traits: tuple[tuple[str, str], ...]
    shapes: tuple[Shape, ...] = ()
    flaw: str = ""


class Ties(_Part, frozen=True):
    build: str
    gold: str
    contract: str
    steps: str


class Recording(_Part, frozen=True):
    ties: Ties
    scenarios: tuple[str, ...]  # Those that passed in the browser.
    actions: dict[str, tuple[Way, ...]]  # By the action's position.

    def to_data(self) -> dict[str, Any]:
        return {"format": FORMAT, "recording": msgspec.json.decode(msgspec.json.encode(self))}


def with_signature(data: dict[str, Any], signing_key: bytes) -> dict[str, Any]:
    signature = signing.sign(signing_key, canonical(data["recording"]), _PURPOSE)
    return data | {"key": signing.public_key(signing_key), "signature": signature}


def read_signed(data: Any, trusted_keys: Sequence[str]) -> Recording:
    """Its hashes alone prove nothing, since whoever can edit the file can also hash it again."""
    if not isinstance(data, dict) or data.get("format") != FORMAT or "recording" not in data:
        raise InputError(f"this is not a recording of format {FORMAT}")
    if not isinstance(data.get("signature"), str):
        raise InputError("the recording is not signed; download one from a run on the server, or run both lanes")
    if not trusted_keys:
        raise InputError("anyone can sign a recording, so give the server's key with --recording-key")
    try:
        content = canonical(data["recording"])
        keys = map(signing.read_key, trusted_keys)
        if not any(signing.is_signed_by(key, content, data["signature"], _PURPOSE) for key in keys):
            raise InputError("the recording was changed after it was signed, or was signed by another key")
        return msgspec.convert(data["recording"], Recording)
    except (ValueError, msgspec.ValidationError) as error:
        raise InputError(f"the recording cannot be read: {error}") from None


def check_ties(recording: Recording, ties: Ties) -> None:
    words = {"build": "build", "gold": "gold data", "contract": "state contract", "steps": "set of steps"}
    if others := [noun for name, noun in words.items() if getattr(recording.ties, name) != getattr(ties, name)]:
        raise InputError(f"the recording was made with another {' and another '.join(others)}; run the browser lane")
