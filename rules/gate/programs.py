"""The application's commands, confined as a candidate is but for its port and its store."""

import shlex
import sys
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from rules.candidates.confinement.landlock import GOVERNS_TCP
from rules.candidates.confinement.reach import Reach
from rules.candidates.description import Candidate, Options
from rules.candidates.forms import command
from rules.candidates.forms.environments import python_environment
from rules.candidates.process import PULSE_SECONDS, Died, Process
from rules.errors import InputError
from rules.gate.application import Application

_PROBE_SECONDS = 60
# It opens each file and closes it again, and changes nothing.
_PROBE = """
import os, sys
for path in sys.argv[1:]:
    for mode, verb in ((os.O_RDONLY, "read"), (os.O_WRONLY, "write")):
        try:
            os.close(os.open(path, mode))
        except OSError:
            continue
        sys.exit(f"it could {verb} {path}")
"""


@dataclass(frozen=True)
class Bounds:
    hidden: tuple[Path, ...]
    writable: tuple[Path, ...]
    ports: Mapping[int, int]
    environment: Mapping[str, str]


def program(words: Sequence[str], application: Application, bounds: Bounds) -> Candidate:
    options = Options(
        memory_mb=application.memory_mb,
        hidden=bounds.hidden,
        readable=(application.folder, *(application.folder / path for path in application.reads)),
        confined=application.confined and bool(application.start),
    )
    try:
        found = command.find(f"cmd:{shlex.join(words)}", application.folder, options)
    except InputError as error:  # Its place is the whole command, which may hold a secret.
        raise InputError(error.problems[0].cause) from None
    reach = (found.reach or Reach()) | Reach(runtime=(Path("/etc/hosts"),))
    environment = {**found.environment, **bounds.environment}
    return replace(found, reach=reach, environment=environment, writable=bounds.writable, ports=bounds.ports)


class Running:
    """What it prints is read and dropped, or it would soon block."""

    def __init__(self, candidate: Candidate) -> None:
        self._process, self._stopping = Process(candidate), threading.Event()
        self.death: Died | None = None
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        try:
            while not self._stopping.is_set():
                self._process.exchange(PULSE_SECONDS / 4)
        except Died as death:
            complaint = self._process.last_complaint()
            self.death = Died(f"{death}{f'; its last words were: {complaint}' if complaint else ''}", death.status)

    def has_ended(self, seconds: float) -> bool:
        self._reader.join(seconds)
        return self.death is not None

    def close(self) -> None:
        self._stopping.set()
        self._reader.join()
        self._process.close()


def confinement_of(candidate: Candidate, secret_files: Sequence[Path]) -> str:
    """Words for the report, once a probe under the same rules has failed to open the gold."""
    if not (abi := candidate.support.abi):
        return (
            f"none: nothing kept the application from reading or writing the gold, because {candidate.support.why_not}"
        )
    python = python_environment(sys.executable)
    probing = (python.program, "-I", "-S", "-c", _PROBE, *map(str, secret_files))
    probe = Running(replace(candidate, command=probing, reach=python.reach | (candidate.reach or Reach())))
    try:
        if not probe.has_ended(_PROBE_SECONDS) or not probe.death or probe.death.status != 0:
            raise InputError(f"a probe did not show that it is kept from the gold: {probe.death or 'no answer'}")
    finally:
        probe.close()
    network = "connect only to the ports of its store and of `connects_to`"
    if abi < GOVERNS_TCP:
        network = "connect anywhere, since limiting its ports needs Linux 6.7"
    return (
        f"Landlock (ABI {abi}), seccomp and resource limits: a probe under the same rules could neither read nor write "
        f"the gold; the application could write only its store's folder and a scratch folder, and could {network}"
    )
