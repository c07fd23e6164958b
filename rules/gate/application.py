"""How to start or reach an application. This is the engineer's or the operator's to say, and no part of the oracle."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from rules import shapes
from rules.candidates.forms.command import split
from rules.documents.encoding import decode
from rules.errors import InputError, Problems, quoted, suggest, within
from rules.gate.client import origin_of
from rules.oracle.structured_text import line_of, read_yaml
from rules.state.scenarios.actions import Action, check_names, read_actions
from rules.state.scenarios.reading import whole_number
from rules.state.scenarios.templates import NAME, names_in, read_template

MAX_BYTES = 1_000_000
PORT, DATA = "port", "data"


@dataclass(frozen=True)
class Build:
    """What tells one build from another: the content of some files, of a page, or of an environment variable."""

    files: tuple[str, ...] = ()
    page: str = ""
    variable: str = ""


@dataclass(frozen=True)
class Application:
    """It has either `url` or `start`. `secrets` names an environment variable for each."""

    name: str
    folder: Path
    store: str
    build: Build
    url: str = ""
    start: str = ""
    reset: str = ""
    environment: dict[str, str] = field(default_factory=dict)
    secrets: dict[str, str] = field(default_factory=dict)
    sign_in: tuple[Action, ...] = ()
    timeout: int = 10
    start_timeout: int = 60
    stores_within: int = 0
    memory_mb: int = 2048
    reads: tuple[str, ...] = ()
    connects_to: tuple[int, ...] = ()
    confined: bool = True

    def secret_values(self) -> dict[str, str]:
        if unset := [variable for variable in self.secrets.values() if not os.environ.get(variable)]:
            raise InputError(f"set {' and '.join(unset)} in the environment", "secrets")
        return {name: os.environ[variable] for name, variable in self.secrets.items()}


def read_text(path: Path, most_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror}") from None
    if len(content) > most_bytes:
        raise InputError(f"the file is larger than the limit of {most_bytes // 10**6} MB")
    return decode(content)


def load_application(path: Path) -> Application:
    with within(str(path)):
        raw = read_yaml(read_text(path, MAX_BYTES))
        try:
            return read_application(raw, path.resolve().parent, str(path))
        except InputError as error:
            raise InputError(each.inside(f"line {line_of(raw, each.place)}") for each in error.problems) from None


def read_application(raw: Any, folder: Path, name: str = "") -> Application:
    """Commands run in `folder`, and paths are relative to it."""
    readers: dict[str, Callable[[Any], Any]] = {
        "url": _url,
        "start": _command,
        "reset": _command,
        "store": lambda text: read_template(text).strip(),
        "build": _build,
        "environment": shapes.by_name(read_template),
        "secrets": shapes.by_name(shapes.prose),
        "sign_in": read_actions,
        "timeout": whole_number(1, 3600),
        "start_timeout": whole_number(1, 3600),
        "stores_within": whole_number(0, 3600),
        "memory_mb": whole_number(64, 10**6),
        "reads": shapes.each(shapes.prose),
        "connects_to": shapes.each(whole_number(1, 65535)),
        "confined": shapes.flag,
    }
    read = shapes.entries(shapes.mapping(raw, readers, ("store", "build")), readers)
    application = Application(name or read.get("url", folder.name), folder, **read)
    _check(application)
    return application


def _url(raw: Any) -> str:
    url = shapes.prose(raw).rstrip("/")
    if not origin_of(url) or not re.fullmatch(r"https?://[\w.:\[\]-]+", url, re.ASCII):
        raise InputError("give only the scheme, host and port, as in http://127.0.0.1:8000")
    return url.lower().removesuffix({"http": ":80", "https": ":443"}[urlsplit(url).scheme])


def _command(raw: Any) -> str:
    split(line := read_template(raw).strip())
    return line


def _build(raw: Any) -> Build:
    readers: dict[str, Callable[[Any], Any]] = {"files": shapes.each(shapes.prose)}
    readers |= dict.fromkeys(("page", "variable"), shapes.prose)
    build = Build(**shapes.entries(shapes.mapping(raw, readers), readers))
    if build == Build():
        raise InputError("say what identifies the build: its files, a page or an environment variable")
    if build.page and not build.page.startswith("/"):
        raise InputError(f"{quoted(build.page)} is not a path of the application, such as /version", "page")
    return build


def _check(application: Application) -> None:
    problems = Problems()
    if bool(application.url) == bool(application.start):
        problems.add("give either `start`, the command that starts the application, or the `url` where it runs")
    for name in application.secrets:
        if name in (PORT, DATA) or not NAME.fullmatch(name):
            problems.add(
                f"a secret's name is letters, digits and underscores, and not {PORT} or {DATA}", "secrets", name
            )
    for name in application.environment:
        if not name or "=" in name:
            problems.add("this cannot be the name of a variable", "environment", name)
    known = [*application.secrets, *([PORT, DATA] if application.start else [])]
    used = {key: names_in(getattr(application, key)) for key in ("start", "reset", "store")}
    used["environment"] = [name for template in application.environment.values() for name in names_in(template)]
    for key, names in used.items():
        for name in (name for name in names if name not in known):
            problems.add(f"there is no value {quoted(name)}{suggest(name, known)}", key)
    if application.start and PORT not in used["start"] + used["environment"]:
        problems.add("the application must listen on 127.0.0.1 at {port}, so pass it that", "start")
    if application.sign_in and application.sign_in[0].verb != "open":
        problems.add("start by opening a page", "sign_in")
    with problems.at("sign_in"):
        check_names(application.sign_in, application.secrets)
    problems.raise_any()
