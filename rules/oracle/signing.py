"""Ed25519 keys and signatures, written as text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rules.errors import InputError, quoted

PREFIX = "ed25519:"
# Each keeps a signature from being valid for anything else that the same key may sign.
_MANIFEST, _SUCCESSOR = b"oracle-review release manifest\n", b"oracle-review next signing key\n"


@dataclass(frozen=True)
class Endorsement:
    """The `old` key's word that `new` has taken its place."""

    old: str
    new: str
    signature: str


def _private_key(secret: bytes) -> Any:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey  # Slow, and a draft needs none.

    return Ed25519PrivateKey.from_private_bytes(secret)


def public_key(secret: bytes) -> str:
    return PREFIX + bytes(_private_key(secret).public_key().public_bytes_raw()).hex()


def read_key(text: str) -> str:
    digits = text.strip().lower().removeprefix(PREFIX)
    if not re.fullmatch("[0-9a-f]{64}", digits):
        raise InputError(f"{quoted(text)} is not a key, which is {PREFIX} and 64 hexadecimal digits")
    return PREFIX + digits


def sign(secret: bytes, manifest: str, purpose: bytes = _MANIFEST) -> str:
    return bytes(_private_key(secret).sign(purpose + manifest.encode())).hex()


def is_signed_by(key: str, manifest: str, signature: str, purpose: bytes = _MANIFEST) -> bool:
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    try:
        verifier = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key.removeprefix(PREFIX)))
        verifier.verify(bytes.fromhex(signature), purpose + manifest.encode())
    except (InvalidSignature, ValueError):
        return False
    return True


def endorse(secret: bytes, new: str) -> Endorsement:
    return Endorsement(public_key(secret), new, sign(secret, new, _SUCCESSOR))


def lineage(key: str, endorsements: Iterable[Endorsement]) -> list[str]:
    """The key, the one that endorsed it, and so on back, for as long as the signatures hold."""
    unused, keys = {endorsement.new: endorsement for endorsement in endorsements}, [key]
    while (step := unused.pop(keys[-1], None)) and is_signed_by(step.old, step.new, step.signature, _SUCCESSOR):
        keys.append(step.old)
    return keys
