"""A candidate that is ready to be run, and how to run it."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from rules.candidates.confinement.reach import Reach, grants
from rules.candidates.confinement.support import REMOTE, TURNED_OFF, Support, support

MAX_TEXT_BYTES = 5_000_000


@dataclass(frozen=True)
class Options:
    timeout: float = 5.0
    load_timeout: float = 30.0
    memory_mb: int = 1024
    refusals: tuple[str, ...] = ()
    python: str = sys.executable
    hidden: tuple[Path, ...] = ()  # Files and folders that it must not read, wherever they lie.
    readable: tuple[Path, ...] = ()  # More that it may read, less what is hidden.
    confined: bool = True  # Where this machine can do it.
    time_limit: float | None = None  # For all of a session's inputs.

    def seconds_for(self, inputs: int) -> float:
        """By default, 5 minutes and 10 ms for each input, and in proportion for another time-out."""
        return self.time_limit or max(30, self.timeout * (60 + inputs / 500))


@dataclass(frozen=True)
class Candidate:
    """`command` starts a host, which is sent `setup`; or, if it is `plain`, the candidate's own program.

    `reach` is what it may read. It is None where the host runs none of the candidate's code, and so is not confined.
    """

    name: str
    hash: str
    command: tuple[str, ...]
    options: Options
    reach: Reach | None
    path: Path | None = None
    function: str = ""
    files: Mapping[str, Path] = field(default_factory=dict, compare=False)  # Its own, which the hash covers.
    setup: Mapping[str, object] = field(default_factory=dict, compare=False, repr=False)
    environment: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    plain: bool = False
    folder: Path | None = None  # Where it starts, if not in its scratch folder.
    # Only an application under the stored-state gate has these: where its store lies, and Landlock's rights by port.
    writable: tuple[Path, ...] = ()
    ports: Mapping[int, int] = field(default_factory=dict, compare=False)

    @property
    def support(self) -> Support:
        return REMOTE if self.reach is None else support() if self.options.confined else TURNED_OFF

    @cached_property
    def grants(self) -> dict[str, int]:
        if self.reach is None or not self.support.abi:
            return {}
        return grants(self.reach | Reach(trees=self.options.readable), self.options.hidden)

    def texts(self) -> dict[str, str]:
        """Its source code by file name, where that can be had."""
        small = {name: path.read_bytes() for name, path in self.files.items() if path.stat().st_size <= MAX_TEXT_BYTES}
        return {name: content.decode(errors="replace") for name, content in small.items() if b"\0" not in content}


@dataclass(frozen=True)
class Form:
    """A kind of file. `find` takes the candidate's name, its file, its function and the options."""

    find: Callable[[str, Path, str, Options], Candidate]
    needs_function: bool = True
