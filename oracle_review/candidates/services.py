import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePosixPath

from django.conf import settings

from oracle_review.accounts.models import User
from oracle_review.candidates.models import CodeDecision, Version
from oracle_review.history.services import INSTALLATION, writing
from oracle_review.oracles.access import Member
from oracle_review.private_paths import private_paths
from oracle_review.web.refusals import require
from rules.candidates.candidate import Candidate, Options, check_kind, from_code
from rules.canonical import sha256
from rules.errors import InputError, quoted, within
from rules.oracle.record_reader import read_id

MAX_CODE_BYTES = 5_000_000
_FUNCTION = re.compile(r"(?!\d)[\w$]{1,200}")


def submit(
    member: Member, filename: str, code: bytes, function: str, name: str = "", *, bundled: bool = False
) -> Version:
    """The same code and function again is the same version."""
    path = PurePosixPath(filename)
    with within("file"):
        check_kind(filename)
        if len(code) > MAX_CODE_BYTES:
            raise InputError(f"the file is larger than the limit of {MAX_CODE_BYTES // 10**6} MB", filename)
    if not _FUNCTION.fullmatch(function):
        raise InputError(f"{quoted(function)} is not the name of a function", "function")
    safe_name = re.sub(r"[^A-Za-z0-9_-]", "_", path.stem)[:100] + path.suffix
    with within("name"):
        name = read_id(name or f"{safe_name.lstrip('_-.')}:{function}")
    with member.acting("run") as log:
        candidate, _ = member.oracle.candidates.get_or_create(name=name)
        latest = candidate.versions.order_by("number").last()
        if latest and (latest.digest, latest.function, latest.filename) == (sha256(code), function, safe_name):
            return latest
        version = candidate.versions.create(
            number=latest.number + 1 if latest else 1,
            filename=safe_name,
            function=function,
            code=code,
            digest=sha256(code),
            bundled=bundled,
            uploaded_by=member.user,
        )
        log.note("submitted the candidate", name, version=version.number, digest=version.digest)
        return version


def uploaded_code_may_run() -> bool:
    if settings.UPLOADED_CODE:
        return bool(settings.UPLOADED_CODE == "allow")
    decision = CodeDecision.objects.order_by("pk").last()
    return decision is not None and decision.allowed


def why_not_run(version: Version) -> str:
    return "" if version.bundled else why_not_run_code()


def server_options() -> Options:
    return Options(hidden=(settings.HOME, *private_paths()))


def why_not_run_code() -> str:
    if uploaded_code_may_run():
        return ""
    return "Uploaded code is not confined, so it runs only once this installation's operator allows it."


@contextmanager
def prepared(version: Version) -> Iterator[Candidate]:
    """The version as the engine runs it, for as long as the block lasts."""
    require(why_not_run(version))
    with from_code(version.filename, bytes(version.code), version.function, server_options()) as found:
        yield replace(found, name=version.candidate.name)


def why_not_decide(user: User) -> str:
    if settings.UPLOADED_CODE:
        return "This was settled when the server was started, by ORACLE_REVIEW_UPLOADED_CODE."
    return "" if user.is_operator else "Only the operator of this installation can decide this."


def decide_on_uploaded_code(user: User, allowed: bool) -> None:
    require(why_not_decide(user))
    with writing(INSTALLATION, user.username) as log:
        CodeDecision.objects.create(allowed=allowed, operator=user)
        log.note("allowed uploaded code" if allowed else "stopped uploaded code")
