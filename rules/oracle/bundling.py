"""The implementation that a reference record carries: one file, held as text."""

import re
from typing import Any

from rules import shapes
from rules.errors import InputError, quoted

MAX_CODE = 1_000_000
_NEEDS_A_FUNCTION = (".py", ".js", ".cjs", ".mjs")
ENDINGS = (*_NEEDS_A_FUNCTION, ".sql", ".dmn")
_FILE = rf"(?P<file>\w[^:/\\]{{0,99}}(?P<ending>{'|'.join(map(re.escape, ENDINGS))}))"
_NAME = re.compile(rf"(?P<path>(?:[^:]*[/\\])?{_FILE})(?P<function>:.+)?")


def read_bundled_name(raw: Any) -> tuple[str, str]:
    """The file's path, and the name without its folder, on which no hash may depend."""
    name = shapes.prose(raw)
    if not name.isprintable() or len(name) > 1000 or not (found := _NAME.fullmatch(name)):
        raise InputError(
            f"{quoted(name)} cannot be bundled; a reference is one file that ends in {', '.join(ENDINGS)}, "
            "as in rule.py:decide"
        )
    if found["ending"] in _NEEDS_A_FUNCTION and not found["function"]:
        raise InputError(f"name the function too, as in {name}:decide")
    return found["path"], found["file"] + (found["function"] or "")


def read_code(raw: Any) -> str:
    if not isinstance(raw, str) or not raw.strip():
        raise InputError("expected the text of a program")
    if len(raw) > MAX_CODE:
        raise InputError(f"the file is longer than the limit of {MAX_CODE:,} characters")
    return shapes.storable(raw).replace("\r\n", "\n").rstrip("\n") + "\n"
