"""The installation's signing key, and those before it."""

import secrets
from pathlib import Path

from django.conf import settings

from oracle_review.history.services import INSTALLATION, writing
from oracle_review.home import replace_secret, secret
from oracle_review.releases.models import Release, Rotation
from rules.oracle.signing import Endorsement, endorse, public_key


def _path() -> Path:
    return Path(settings.HOME) / "signing.key"


def signing_key() -> bytes:
    return secret(_path())


def is_another_key() -> bool:
    """As on a second web machine that was not given the first's key."""
    rotation, release = Rotation.objects.order_by("pk").last(), Release.objects.only("key").order_by("pk").last()
    known = {rotation and rotation.new, release and release.key} - {None}
    return bool(known) and not (_path().exists() and public_key(signing_key()) in known)


def rotate(actor: str, *, leaked: bool = False) -> Rotation:
    """The row is stored first. If the file is then not replaced, the row names a key that never signs."""
    new = secrets.token_bytes(32)
    with writing(INSTALLATION, actor) as log:
        step = endorse(signing_key(), public_key(new))
        rotation = Rotation.objects.create(old=step.old, new=step.new, endorsement="" if leaked else step.signature)
        log.note("replaced a leaked signing key" if leaked else "replaced the signing key", old=step.old, new=step.new)
    replace_secret(_path(), new)
    return rotation


def endorsements_of(key: str) -> tuple[Endorsement, ...]:
    """Back to the first key, or to the latest leak."""
    rotations, found = {rotation.new: rotation for rotation in Rotation.objects.exclude(endorsement="")}, []
    while rotation := rotations.pop(key, None):
        found.append(Endorsement(rotation.old, rotation.new, rotation.endorsement))
        key = rotation.old
    return tuple(reversed(found))


def may_have_leaked(key: str) -> bool:
    """It did, or it endorsed one that did, which a pin on it would follow."""
    leaked = Rotation.objects.filter(endorsement="").values_list("old", flat=True)
    return any(key in (each, *(step.old for step in endorsements_of(each))) for each in leaked)
