"""The files that a package.json gives for its own package's name, and for `#` imports."""

import json
from pathlib import Path
from typing import Any

from rules.candidates.forms.javascript import project

_CONDITIONS = ("node", "import", "require", "default")


def mapped(spelling: str, importer: Path) -> Path | None:
    folder = project(importer)
    try:
        manifest = json.loads((folder / "package.json").read_bytes())
        name, table = manifest.get("name"), manifest.get("imports" if spelling[:1] == "#" else "exports")
    except (OSError, ValueError, AttributeError, RecursionError):  # Node will say what is wrong with it.
        return None
    if spelling[:1] != "#":
        if not f"{spelling}/".startswith(f"{name}/"):
            return None
        spelling = "." + spelling.removeprefix(str(name))
        if not isinstance(table, dict) or not any(key.startswith(".") for key in table):
            table = {".": table}
    is_module = importer.suffix == ".mjs" or (importer.suffix == ".js" and manifest.get("type") == "module")
    patterns = sorted(table, key=lambda key: ("*" in key, -len(key))) if isinstance(table, dict) else []
    for pattern in patterns:
        start, star, end = pattern.partition("*")
        if spelling == pattern or (star and spelling.startswith(start) and spelling.endswith(end)):
            target = _target(table[pattern], "require" if is_module else "import")
            middle = spelling[len(start) : len(spelling) - len(end)]
            return folder / target.replace("*", middle) if target.startswith("./") else None
    return None


def _target(entry: Any, unmet: str) -> str:
    while isinstance(entry, dict):
        entry = next((inner for key, inner in entry.items() if key in _CONDITIONS and key != unmet), None)
    return entry if isinstance(entry, str) else ""
