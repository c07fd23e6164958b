import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath

from django.conf import settings

from oracle_review.accounts.models import User
from oracle_review.candidates import allowed, packages
from oracle_review.candidates.models import CodeDecision, Version
from oracle_review.candidates.permission import why_not_decide, why_not_run_code
from oracle_review.history.services import INSTALLATION, writing
from oracle_review.oracles.access import Member
from oracle_review.private_paths import private_paths, sqlite_files
from oracle_review.web.refusals import require
from rules.candidates.candidate import FILES, Candidate, Options, check_kind, find_candidate
from rules.canonical import digest, sha256
from rules.errors import InputError, quoted, within
from rules.oracle.record_reader import read_id

MAX_CODE_BYTES = 5_000_000
_FUNCTION = re.compile(r"(?!\d)[\w$]{1,200}")
_IDENTITY = ("digest", "filename", "function", "entry", "environment", "command", "url", "application")


def submit(
    member: Member,
    filename: str = "",
    code: bytes = b"",
    function: str = "",
    name: str = "",
    *,
    entry: str = "",
    environment: str = "",
    command: str = "",
    url: str = "",
    application: str = "",
    bundled: bool = False,
    author: str = "",
) -> Version:
    """A file, zip, command (with a file, if it takes one), endpoint or application. A repeat is the same version."""
    require(member.why_not("run"))
    version = Version(function=function, entry=entry, environment=environment, command=command, url=url, code=code)
    version.application = application
    if filename:
        path = PurePosixPath(filename)
        suffix = re.sub(r"[^.\w]", "_", path.suffix[:20], flags=re.ASCII)
        version.filename = re.sub(r"[^A-Za-z0-9_-]", "_", path.stem)[:100] + suffix
    if len(code) > MAX_CODE_BYTES and not version.is_package:
        raise InputError(f"the file is larger than the limit of {MAX_CODE_BYTES // 10**6} MB", "file", filename)
    if member.oracle.is_state:
        usual_name = _complete_application(version)
    else:
        _refuse_any(version, "a decision oracle", "application")
        usual_name = (_complete_endpoint if url else _complete_command if command else _complete)(version)
    with within("name"):
        name = read_id(name or re.sub(r"[^\w.:-]+", "_", usual_name).lstrip("_-.")[:200])
    with member.acting("run") as log:
        candidate, _ = member.oracle.candidates.get_or_create(name=name)
        latest = candidate.versions.order_by("number").last()
        if latest and all(getattr(latest, field) == getattr(version, field) for field in _IDENTITY):
            return latest
        version.candidate, version.number = candidate, latest.number + 1 if latest else 1
        version.bundled, version.uploaded_by, version.author = bundled, member.user, member.agent or author
        version.save()
        log.note("submitted the candidate", name, version=version.number, digest=version.digest)
        return version


def _refuse_any(version: Version, what: str, *fields: str) -> None:
    for field in fields:
        if getattr(version, field):
            raise InputError(f"leave this out for {what}", "file" if field == "filename" else field)


# Each of these checks one kind of version, gives it its digest, and returns the name that it has by default.
def _complete_endpoint(version: Version) -> str:
    _refuse_any(version, "an endpoint", "filename", "function", "entry", "environment", "command")
    allowed.endpoint(version.url)
    version.digest = sha256(version.url)
    return version.url.partition("://")[2].rstrip("/")


def _complete_application(version: Version) -> str:
    _refuse_any(version, "a state oracle", "filename", "function", "entry", "environment", "command", "url")
    allowed.application(version.application)
    version.digest = digest({"application": version.application})
    return version.application


def _complete_command(version: Version) -> str:
    _refuse_any(version, "a command", "function", "entry", "environment")
    if allowed.FILE not in allowed.command(version.command):
        _refuse_any(version, "a command that takes no file", "filename")
    elif not version.filename:
        raise InputError("choose the file for this command to run", "file")
    version.digest = _command_digest(version)
    return version.filename or version.command


def _command_digest(version: Version) -> str:
    return digest({"command": allowed.command(version.command), "file": sha256(bytes(version.code))})


def _complete(version: Version) -> str:
    if not version.filename:
        raise InputError("choose a file", "file")
    if version.is_package:
        version.entry = packages.find_entry(bytes(version.code), version.entry)
    else:
        _refuse_any(version, "anything but a zip", "entry")
        with within("file"):
            check_kind(version.filename)
    suffix, function = PurePosixPath(version.entry or version.filename).suffix, version.function
    if FILES[suffix].needs_function and not _FUNCTION.fullmatch(function):
        cause = f"{quoted(function)} is not the name of a function" if function else "name the function to call"
        raise InputError(cause, "function")
    if suffix != ".py":
        _refuse_any(version, "anything but Python", "environment")
    elif version.environment:
        allowed.python(version.environment)
    version.digest = sha256(bytes(version.code))
    return f"{version.filename}:{function}".removesuffix(":")


def server_options() -> Options:
    database = settings.DATABASES["default"]
    files = sqlite_files(str(database["NAME"])) if "sqlite" in database["ENGINE"] else []
    return Options(hidden=(settings.HOME, *private_paths(), *files))


def _invocation(version: Version) -> tuple[str, Options]:
    """Its name for the engine, by the allow-lists as they stand now."""
    options = server_options()
    if version.url:
        return allowed.endpoint(version.url), options
    if version.command:
        return f"cmd:{allowed.command_with(version.command, version.filename)}", options
    if version.environment:
        options = replace(options, python=allowed.python(version.environment))
    return f"./{version.entry or version.filename}:{version.function}", options


def why_not_run(version: Version) -> str:
    try:
        if version.application:
            allowed.application(version.application)
        else:
            _invocation(version)
    except InputError as error:
        return f"It can no longer run: {error.problems[0].cause}."
    if version.command and version.digest != _command_digest(version):
        return "The operator has changed its command since it was submitted, so submit it again."
    return "" if version.bundled or not version.filename else why_not_run_code()


@contextmanager
def prepared(version: Version) -> Iterator[Candidate]:
    """The version as the engine runs it, for as long as the block lasts."""
    require(why_not_run(version))
    name, options = _invocation(version)
    with tempfile.TemporaryDirectory(prefix="run-") as temporary:
        folder = Path(temporary)
        if version.is_package:
            packages.unpack(bytes(version.code), folder)
        elif version.filename:
            (folder / version.filename).write_bytes(version.code)
        found = find_candidate(name, replace(options, readable=(folder,)), folder)
        yield replace(found, name=version.candidate.name, hash=version.digest)


def decide_on_uploaded_code(user: User, allowed: bool, *, only_confined: bool = False) -> None:
    require(why_not_decide(user))
    with writing(INSTALLATION, user.username) as log:
        CodeDecision.objects.create(allowed=allowed, only_confined=only_confined, operator=user)
        kind = "confined uploaded code" if only_confined else "uploaded code"
        log.note(f"allowed {kind}" if allowed else "stopped uploaded code")
