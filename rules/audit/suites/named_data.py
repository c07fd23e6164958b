"""Files and folders that a suite's strings name, such as a folder of cases that it lists."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from rules.audit.mistakes.code.modules import JAVASCRIPT, MAX_BYTES
from rules.candidates.confinement.oracle_files import companions, is_archive, is_entry_point
from rules.candidates.forms.own_files import beneath

MOST_FILES, MOST_BYTES = 1000, 10_000_000
_CODE = (".py", *JAVASCRIPT)
_TEXT = re.compile(r"""(?=["'`]([\w@#./*()\[\],+&= -]{1,199})["'`$\{])""")


def texts_in(path: Path) -> set[str]:
    is_code = path.suffix in _CODE and path.stat().st_size <= MAX_BYTES
    return set(_TEXT.findall(path.read_text(errors="replace"))) if is_code else set()


class NamedData:
    def __init__(self, project: Path, hidden: Iterable[Path]) -> None:
        self.project = project
        self.secret = [each for each in map(Path.resolve, hidden) if not project.is_relative_to(each)]
        self.too_large: list[Path] = []
        self._keys: dict[Path, list[str]] = {}  # The files of the oracles in each folder.

    def fit_to_copy(self, used: Iterable[Path]) -> Iterator[Path]:
        """A package is taken whole, and may hold great files that no test reads."""
        for file in used:
            if file.suffix not in _CODE and file.stat().st_size > MOST_BYTES:
                self.too_large.append(file)
            elif not self._is_an_oracles(file):
                yield file

    def named_by(self, users: list[Path]) -> list[Path]:
        """No oracle is among them. Folders are taken whole or not at all, the smallest first."""
        named = sorted({place for user in users for place in self._places(user)})
        held = {place: self._files(place) for place in named}
        found: dict[Path, int] = {}
        for place in sorted(held, key=lambda each: len(held[each])):
            more = found | {file: file.stat().st_size for file in set(held[place]).difference(users)}
            if len(held[place]) > MOST_FILES or len(more) > MOST_FILES or sum(more.values()) > MOST_BYTES:
                self.too_large.append(place)
            else:
                found = more
        return list(found)

    def _places(self, user: Path) -> Iterator[Path]:
        # The steps up to it may be written in many ways, so every folder above is tried.
        words = {text.partition("*")[0].lstrip("./") for text in texts_in(user)} - {""}
        for folder in (each for each in user.parents if each.is_relative_to(self.project)):
            names = set(_names_in(folder))
            for place in (folder / word for word in words if word.partition("/")[0] in names):
                place = place if os.path.exists(place) else place.parent
                if os.path.exists(place) and not user.is_relative_to(place.resolve()) and self._is_own(place):
                    yield Path(os.path.normpath(place))

    def _is_own(self, path: Path) -> bool:
        real = path.resolve()
        if not real.is_relative_to(self.project) or any(map(real.is_relative_to, self.secret)):
            return False
        parts = real.relative_to(self.project).parts
        return not any(part[0] == "." or part in ("node_modules", "site-packages") for part in parts)

    def _files(self, place: Path) -> list[Path]:
        listed = list(islice(beneath(place), MOST_FILES + 1)) if place.is_dir() else [place]
        if len(listed) > MOST_FILES:
            return listed
        files = (each for each in listed if each.is_file() and os.access(each, os.R_OK) and self._is_own(each))
        return [each for each in files if not self._is_an_oracles(each)]

    def _is_an_oracles(self, file: Path) -> bool:
        """An oracle's candidates are code that a suite may import."""
        if file.suffix in _CODE:
            return False
        for folder in (each for each in file.parents if each.is_relative_to(self.project.parent)):
            if folder not in self._keys:
                paths = (os.path.join(folder, name) for name in _names_in(folder))
                entries = [path for path in paths if is_entry_point(path, os.path.basename(path))]
                self._keys[folder] = [*entries, *(path for each in entries for path in companions(each, known=False))]
            if any(map(file.is_relative_to, self._keys[folder])):
                return True
        return is_archive(str(file), file.name)


def _names_in(folder: Path) -> list[str]:
    return os.listdir(folder) if os.access(folder, os.R_OK) else []
