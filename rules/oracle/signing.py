"""Ed25519 keys and signatures, written as text."""

from typing import Any

PREFIX = "ed25519:"
# Keeps a release's signature from being valid for anything else that the same key may sign.
_PURPOSE = b"oracle-review release manifest\n"


def _private_key(secret: bytes) -> Any:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey  # Slow, and a draft needs none.

    return Ed25519PrivateKey.from_private_bytes(secret)


def public_key(secret: bytes) -> str:
    return PREFIX + bytes(_private_key(secret).public_key().public_bytes_raw()).hex()


def sign(secret: bytes, manifest: str) -> str:
    return bytes(_private_key(secret).sign(_PURPOSE + manifest.encode())).hex()


def is_signed_by(key: str, manifest: str, signature: str) -> bool:
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    try:
        verifier = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key.removeprefix(PREFIX)))
        verifier.verify(bytes.fromhex(signature), _PURPOSE + manifest.encode())
    except (InvalidSignature, ValueError):
        return False
    return True
