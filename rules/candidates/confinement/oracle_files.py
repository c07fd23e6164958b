"""Recognising an oracle that lies near a candidate, without the cost or the risk of opening it as one."""

import os
import posixpath
import re
import zipfile

from rules.oracle.files import ENTRY_POINTS
from rules.oracle.release import MANIFEST, SIGNATURE
from rules.oracle.snapshot import INDEX, RECORDS
from rules.tables.package import ZIP_DAMAGE

MAX_READ_BYTES = 5_000_000
_BETWEEN_VALUES = re.compile(r"""[\r\n"',\[\]{}]|: |- | #""")
_SUFFIX = re.compile(r"\.[A-Za-z]{2,8}")


def _text(path: str) -> str:
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.read(MAX_READ_BYTES).replace(b"\0", b""))  # Which makes UTF-16 legible enough.
    except OSError:
        return ""


def is_entry_point(path: str, name: str) -> bool:
    """Also under a name such as oracle.yaml.bak or old-oracle.yml. Other things are called Oracle too."""
    if "oracle" not in name or not any(kind in name for kind in (".yaml", ".yml", ".json")):
        return False
    text = _text(path)
    return "slug" in text and "inputs" in text


def companions(entry_point: str, known: bool) -> list[str]:
    """The other files of its oracle. Those of a `known` oracle are already listed, but for the rest of a release."""
    folder, name = os.path.split(entry_point)
    names = [RECORDS, MANIFEST, SIGNATURE, "sources"] if name == INDEX else []
    if not known:
        values = {value.strip() for value in _BETWEEN_VALUES.split(_text(entry_point)) if len(value) < 300}
        named = (value for value in values if _SUFFIX.fullmatch(os.path.splitext(value)[1]))
        names += (value for value in named if os.path.isfile(os.path.join(folder, value)))
    return [os.path.realpath(os.path.join(folder, each)) for each in names]


def is_archive(path: str, name: str) -> bool:
    if ".zip" not in name:
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            return any(posixpath.basename(member) in ENTRY_POINTS for member in archive.namelist())
    except (OSError, *ZIP_DAMAGE):
        return False
