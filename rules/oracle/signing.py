"""Ed25519 keys and signatures, written as text."""

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

PREFIX = "ed25519:"
# Keeps a release's signature from being valid for anything else that the same key may sign.
_PURPOSE = b"oracle-review release manifest\n"


def public_key(secret: bytes) -> str:
    return PREFIX + Ed25519PrivateKey.from_private_bytes(secret).public_key().public_bytes_raw().hex()


def sign(secret: bytes, manifest: str) -> str:
    return Ed25519PrivateKey.from_private_bytes(secret).sign(_PURPOSE + manifest.encode()).hex()


def is_signed_by(key: str, manifest: str, signature: str) -> bool:
    try:
        verifier = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key.removeprefix(PREFIX)))
        verifier.verify(bytes.fromhex(signature), _PURPOSE + manifest.encode())
    except (InvalidSignature, ValueError):
        return False
    return True
