"""The files that a candidate may read.

Landlock can only allow, and only a whole folder at a time. So a folder with something secret beneath it is not
granted: each of its other entries is.
"""

import glob
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from rules.candidates.confinement.landlock import LIST, READ
from rules.candidates.confinement.survey import Survey, ancestors

INSTALLED = Path(__file__).resolve().parents[3]  # The folder that holds our own packages.
_SYSTEM = """
    /bin /sbin /lib /lib32 /lib64 /usr/bin /usr/sbin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/share
    /usr/local/bin /usr/local/lib /usr/local/lib64 /usr/local/libexec /usr/local/share /nix/store
    /etc/ld.so.cache /etc/ld-musl-* /etc/localtime /etc/passwd /etc/group /etc/nsswitch.conf /etc/os-release
    /etc/mime.types /etc/ssl/openssl.cnf /etc/pki/tls/openssl.cnf /etc/crypto-policies
    /etc/java* /etc/perl /etc/php /etc/python3* /etc/R
"""
_KERNEL = "/dev/zero /dev/random /dev/urandom /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu"


@dataclass(frozen=True)
class Reach:
    """What a candidate needs to read, beyond the system's programs and libraries."""

    files: tuple[Path, ...] = ()  # Readable whatever else is true of them: its entry point and its host.
    trees: tuple[Path, ...] = ()  # Its own folders, which are searched throughout for what must be hidden.
    linked: tuple[Path, ...] = ()  # Likewise, but named only by files that its author may have written.
    packages: tuple[Path, ...] = ()  # Folders of installed packages, of which the top of each is searched.
    runtime: tuple[Path, ...] = ()  # An interpreter's own folders, which are not searched.

    def __or__(self, other: "Reach") -> "Reach":
        return Reach(*(ours + theirs for ours, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))


def _real(paths: Iterable[Path | str]) -> list[str]:
    return list(dict.fromkeys(map(os.path.realpath, paths)))


def system_paths() -> list[str]:
    return _real(path for pattern in _SYSTEM.split() for path in (glob.glob(pattern) if "*" in pattern else [pattern]))


def grants(reach: Reach, hidden: Iterable[Path]) -> dict[str, int]:
    """Landlock's rights by path."""
    files, trees, packages, runtime = map(_real, (reach.files, reach.trees, reach.packages, reach.runtime))
    # Our own package holds the examples' oracles.
    survey = Survey(_real([*hidden, INSTALLED / "oracle_review", "/proc", "/sys", "/dev"]), files + trees)
    for tree in trees:
        survey.search(tree)
    for folder in packages:
        survey.search(folder, packages=True)
    for folder in _real(reach.linked):
        survey.follow(folder)
    survey.find_hard_links([*survey.roots, *runtime])
    mixed = {folder for secret in survey.secrets for folder in ancestors(secret)}
    granted = dict.fromkeys([*files, *_KERNEL.split()], READ)
    pending = [*survey.roots, *runtime, *system_paths()]
    while pending:
        path = pending.pop()
        if path in survey.secrets or path in granted or ".git" in path.split("/"):
            continue
        granted[path] = LIST if path in mixed else READ
        if path in mixed:
            pending += survey.entries(path)
    return granted
