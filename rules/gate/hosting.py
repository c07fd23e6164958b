"""An application under test: starting or reaching it, putting it back to its baseline, and naming its build."""

import contextlib
import os
import socket
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import quote, urlsplit

from rules.candidates.confinement.landlock import BIND, CONNECT
from rules.candidates.confinement.limits import remove_scratch
from rules.candidates.description import Candidate
from rules.candidates.forms.command import split
from rules.candidates.forms.own_files import file_hash
from rules.canonical import digest, sha256
from rules.errors import InputError, within
from rules.gate.application import DATA, PORT, Application
from rules.gate.client import Client, RequestFailed
from rules.gate.programs import Bounds, Running, confinement_of, program
from rules.state.database import Database
from rules.state.opening import open_database
from rules.state.scenarios.templates import fill_in

_DYING_SECONDS = 2
_STORE_ENDINGS = ("", "-journal", "-wal", "-shm")
_NOT_STARTED = (
    "none: the gate did not start the application, so nothing kept it from reading or writing the gold; "
    "it was sent only what a person would enter"
)


class NotStarted(Exception):
    """It is the application that is at fault, and not how it was described."""


class Host:
    """`pulse` is called while it waits, and may raise to stop."""

    def __init__(
        self, application: Application, gold: Path, hidden: tuple[Path, ...], pulse: Callable[[], None]
    ) -> None:
        self.application, self.secrets, self._pulse = application, application.secret_values(), pulse
        self._gold, self._hidden = gold, (gold, *hidden)
        self._running: Running | None = None
        self._port = _free_port() if application.start else 0
        self.url = application.url or f"http://127.0.0.1:{self._port}"
        self.confinement = "" if application.start else _NOT_STARTED
        self._data = Path(tempfile.mkdtemp(prefix="store-")).resolve()
        self._values = self.secrets | {PORT: str(self._port), DATA: str(self._data)}
        is_whole = application.store in (f"{{{name}}}" for name in self.secrets)
        in_url = {} if is_whole else {name: quote(secret, safe="") for name, secret in self.secrets.items()}
        self._store = fill_in(application.store, self._values | in_url)

    @property
    def _store_file(self) -> Path | None:
        if self._store.lower().startswith("postgres"):
            return None
        path = self._store.removeprefix("sqlite:///")
        return None if "://" in path else self.application.folder / path

    def open_store(self) -> Database:
        with within("store"):
            file = self._store_file
            if file and file.exists() and any(_is_or_holds(each, file) for each in self._hidden if each.exists()):
                raise InputError("this is the gold itself, or another file that the application must be kept from")
            return open_database(file or self._store)

    def _program(self, line: str) -> Candidate:
        application, file = self.application, self._store_file
        ports = dict.fromkeys(application.connects_to, CONNECT) | {self._port: BIND | CONNECT}
        with contextlib.suppress(ValueError):
            ports |= {} if file else {urlsplit(self._store).port or 5432: CONNECT}
        environment = {} if application.start else dict(os.environ)
        environment |= {name: fill_in(template, self._values) for name, template in application.environment.items()}
        bounds = Bounds(self._hidden, (self._data, *([file.parent] if file else [])), ports, environment)
        found = program([fill_in(word, self._values) for word in split(line)], application, bounds)
        if found.support.abi and file:
            self._check_apart(file.parent.resolve())
        if not self.confinement:
            files = [each for each in self._hidden if each.is_file()]
            self.confinement = confinement_of(found, files)
        return found

    def _check_apart(self, folder: Path) -> None:
        """It may read and write all of its store's folder, and Landlock cannot make an exception within that."""
        for hidden in (each.resolve() for each in self._hidden):
            if hidden.is_relative_to(folder) or folder.is_relative_to(hidden):
                cause = f"the store's folder, {folder}, would let the application reach {hidden}"
                raise InputError(f"{cause}; keep the store in {{data}}, or in a folder that holds nothing else")

    def restart(self) -> None:
        """From the baseline, as far as the application's own description can bring that about."""
        self._stop()
        remove_scratch(str(self._data))
        self._data.mkdir(mode=0o700)
        if self.application.reset:
            with within("reset"), contextlib.closing(Running(self._program(self.application.reset))) as reset:
                self._wait(lambda: reset.has_ended(0.05), "Resetting the store did not finish")
                if reset.death and reset.death.status != 0:
                    raise NotStarted(self.scrubbed(f"Resetting the store failed: {reset.death}"))
        if self.application.start:
            with within("start"):
                self._running = Running(self._program(self.application.start))
                self._wait(self._is_listening, "The application did not listen on its port")
        try:
            Client(self.url, self.application.start_timeout).knock()
        except RequestFailed as error:
            raise NotStarted(f"The application at {self.url} cannot be reached: {error}") from None

    def _is_listening(self) -> bool:
        if self._running and self._running.has_ended(0.02):
            raise NotStarted(f"The application did not start: {self.death}")
        with socket.socket() as visitor:
            return visitor.connect_ex(("127.0.0.1", self._port)) == 0

    def _wait(self, is_done: Callable[[], bool], otherwise: str) -> None:
        deadline = time.monotonic() + self.application.start_timeout
        while not is_done():
            self._pulse()
            if time.monotonic() > deadline:
                raise NotStarted(f"{otherwise} within {self.application.start_timeout} s; see `start_timeout`")

    @property
    def death(self) -> str:
        return self.scrubbed(str(self._running.death)) if self._running and self._running.death else ""

    def wait_for_death(self) -> None:
        """A request fails a moment before it is known that the application has stopped."""
        if self._running:
            self._running.has_ended(_DYING_SECONDS)

    def scrubbed(self, text: str) -> str:
        for name, secret in self.secrets.items():
            text = text.replace(secret, f"[{name}]")
        return text

    def build(self) -> str:
        build, parts = self.application.build, dict[str, object]()
        with within("build"):
            if build.files:
                parts["files"] = dict(self._files())
            if build.variable and not parts.setdefault("variable", os.environ.get(build.variable)):
                raise InputError(f"set {build.variable} in the environment")
            if build.page:
                try:
                    response = Client(self.url, self.application.timeout).get(build.page)
                except RequestFailed as error:
                    raise InputError(str(error), "page") from None
                if response.status != 200 or not response.body.strip():
                    raise InputError(f"{build.page} answered {response.status}, or with nothing", "page")
                parts["page"] = sha256(response.body)
        return digest(parts)

    def _files(self) -> Iterator[tuple[str, str]]:
        folder, store = self.application.folder, {f"{self._store_file}{ending}" for ending in _STORE_ENDINGS}
        for name in self.application.build.files:
            if not (files := list(_files_at(folder / name))):
                raise InputError(f"there are no files at {name}", "files")
            own = (file for file in files if str(file) not in store)
            yield from ((ascii(os.path.relpath(file, folder)), file_hash(file)) for file in own)

    def _stop(self) -> None:
        if self._running:
            self._running.close()
            self._running = None

    def close(self) -> None:
        self._stop()
        remove_scratch(str(self._data))


def _files_at(path: Path) -> Iterator[Path]:
    """Links are followed, since what they lead to is run too. Each folder is entered once, so a circle ends."""
    if path.is_file():
        yield path
    seen = set()
    for place, inner, names in os.walk(path, followlinks=True):
        if (real := os.path.realpath(place)) in seen:
            inner.clear()
            continue
        seen.add(real)
        inner[:] = sorted(each for each in inner if each[0] != "." and each not in ("__pycache__", "node_modules"))
        yield from (Path(place, each) for each in names if each[0] != "." and Path(place, each).is_file())


def _is_or_holds(path: Path, file: Path) -> bool:
    return file.samefile(path) or file.resolve().is_relative_to(path.resolve())


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as holder:
        return int(holder.getsockname()[1])
