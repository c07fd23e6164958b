"""Searching a candidate's folders for what it must not read."""

import contextlib
import filecmp
import os
import stat
from collections import deque
from collections.abc import Iterator

from rules.candidates.confinement import oracle_files
from rules.oracle.files import ENTRY_POINTS

MAX_ENTRIES = 200_000  # For one search. Folders that it does not reach are hidden.
PACKAGE_FOLDERS = frozenset({"node_modules", "site-packages", "dist-packages"})
CODE = (".py", ".pyc", ".pyi", ".so", ".js", ".cjs", ".mjs", ".ts", ".map")
_OF_AN_INSTALLATION = ("oracle-review.sqlite3", "secret.key", "signing.key")
_OF_A_REPOSITORY = frozenset({"HEAD", "objects", "refs"})
_TELLING = (".git", *ENTRY_POINTS)


def ancestors(path: str) -> Iterator[str]:
    while path != (parent := os.path.dirname(path)):
        yield (path := parent)


def _listing(folder: str) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        return list(entries)


class Survey:
    """Paths are real ones. `hidden` are known to be secret, and `own` are the candidate's files and folders."""

    def __init__(self, hidden: list[str], own: list[str]) -> None:
        self.secrets, self.roots = set(hidden), list[str]()
        self._hidden = frozenset(hidden)
        self._own = {*own, *(folder for path in own for folder in ancestors(path))}
        self._searched: set[str] = set()
        self._of_oracles: set[str] = set()  # Folders in which only code may be read.
        self._by_size: dict[int, list[str]] = {}
        self._linked: set[tuple[int, int]] = set()
        for path in hidden:
            for file in [] if path in ("/proc", "/sys", "/dev") else self.entries(path) or [path]:
                with contextlib.suppress(OSError):
                    self._remember(file, os.stat(file))

    def _remember(self, file: str, status: os.stat_result) -> None:
        if stat.S_ISREG(status.st_mode) and status.st_size:
            self._by_size.setdefault(status.st_size, []).append(file)
            if status.st_nlink > 1:
                self._linked.add((status.st_dev, status.st_ino))

    def entries(self, folder: str) -> list[str]:
        try:
            return [entry.path for entry in _listing(folder)]
        except OSError:
            return []

    def follow(self, folder: str) -> None:
        """A folder that a link leads to, unless that is a way into something hidden."""
        if self._hidden.isdisjoint(ancestors(folder)):
            self.search(folder)

    def search(self, root: str, packages: bool = False) -> None:
        self.roots.append(root)
        self._own.add(root)
        pending, seen = deque([root]), 0
        while pending:
            folder = pending.popleft()
            if folder in self._searched or folder in self.secrets:
                continue
            if seen > MAX_ENTRIES:
                self.secrets.add(folder)
                continue
            self._searched.add(folder)
            try:
                entries = _listing(folder)
                seen += len(entries)
                if packages or os.path.basename(folder) in PACKAGE_FOLDERS:
                    self._search_packages(folder, entries)
                else:
                    pending += self._search_folder(folder, entries)
            except NotADirectoryError:
                continue
            except OSError:  # What cannot be searched is not granted.
                self.secrets.add(folder)

    def _search_folder(self, folder: str, entries: list[os.DirEntry[str]]) -> list[str]:
        """Gives the folders beneath it that are still to be searched."""
        names, inner, data = {entry.name for entry in entries}, [], []
        if names >= _OF_A_REPOSITORY:
            self.secrets.add(folder)
            return []
        for entry in entries:
            name = entry.name
            if name[0] == "." and (name == ".git" or not os.path.exists(f"{entry.path}/pyvenv.cfg")):
                self.secrets.add(entry.path)
            elif entry.is_dir(follow_symlinks=False):
                inner.append(entry.path)
            elif not name.endswith(CODE) and entry.is_file(follow_symlinks=False):
                data.append(entry.path)
                self._examine(entry)
        holds_oracle = any(os.path.join(folder, name) in self.secrets for name in names.intersection(ENTRY_POINTS))
        is_shared = folder in self._own or "__init__.py" in names  # The candidate's data may lie here too.
        if not is_shared and (holds_oracle or folder in self._of_oracles):
            self.secrets.update(data)
            self._of_oracles.update(inner)
        return inner

    def _examine(self, entry: os.DirEntry[str]) -> None:
        path, name = entry.path, entry.name.lower()
        if oracle_files.is_entry_point(path, name):
            self.secrets.add(path)
            self.secrets.update(oracle_files.companions(path, known=path in self._hidden))
        elif name.startswith(_OF_AN_INSTALLATION) or self._is_copy(entry) or oracle_files.is_archive(path, name):
            self.secrets.add(path)

    def _is_copy(self, entry: os.DirEntry[str]) -> bool:
        try:
            alike = self._by_size.get(entry.stat().st_size, ())
            return any(entry.path == file or filecmp.cmp(entry.path, file, shallow=False) for file in alike)
        except OSError:
            return True

    def _search_packages(self, folder: str, entries: list[os.DirEntry[str]]) -> None:
        """These can hold 100,000 files, so a package is searched only where its top shows a reason to."""
        for entry in entries:
            if entry.name == ".git":
                self.secrets.add(entry.path)
            elif entry.is_symlink():
                if os.path.isfile(f"{entry.path}/package.json"):  # A workspace, or npm link.
                    target = os.path.realpath(entry.path)
                    if "/node_modules/" not in target and target not in self._searched:
                        self.follow(target)
            elif not entry.is_dir():
                if not entry.name.endswith(CODE) and entry.is_file():
                    self._examine(entry)
            elif entry.name.startswith("@"):
                self._search_packages(entry.path, _listing(entry.path))
            elif not entry.name.endswith(".dist-info") and any(
                os.access(f"{entry.path}/{name}", os.F_OK) for name in _TELLING
            ):
                self.search(entry.path)

    def find_hard_links(self, roots: list[str]) -> None:
        """A hidden file that has a second name could have it anywhere, so then everything is searched."""
        inodes = {inode for _, inode in self._linked}
        pending, seen = list(roots) if inodes else [], set()
        while pending:
            path = pending.pop()
            if path in seen or path in self.secrets:
                continue
            seen.add(path)
            with contextlib.suppress(OSError):
                status = os.stat(path)
                if (status.st_dev, status.st_ino) in self._linked:
                    self.secrets.add(path)
                elif stat.S_ISDIR(status.st_mode):
                    inner = _listing(path)
                    pending += (e.path for e in inner if e.is_dir(follow_symlinks=False) or e.inode() in inodes)
