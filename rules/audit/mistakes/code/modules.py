"""A candidate's file, and those of its own modules that it imports."""

import importlib.util
import os
import re
from collections.abc import Iterator
from pathlib import Path

from rules.audit.mistakes.code.syntax import Module, Node
from rules.errors import InputError

MAX_MODULES, MAX_BYTES = 50, 1_000_000
JAVASCRIPT = (".js", ".cjs", ".mjs")
_DECLARED_ENCODING = re.compile(r"\A((?:.*\n)??[ \t\f]*#.*?)coding[:=]")


def read_modules(path: Path, root: Path) -> list[Module]:
    """Its own comes first. Others that cannot be parsed, or are past the limits, run as they are."""
    modules = {path: read_module(path, root)}
    pending = [path]
    while pending:
        here = pending.pop(0)
        # A package's __init__ runs first, and is how others may reach this module.
        package = [Node("import", ".", value="")] * (here.suffix == ".py" and here.parent != root)
        for node in (*modules[here].root.walk(), *package):
            for spelling, found in _imported(node, here, root) if node.kind == "import" else ():
                room = MAX_BYTES - sum(len(module.text) for module in modules.values())
                if found not in modules and len(modules) < MAX_MODULES and found.stat().st_size <= room:
                    try:
                        modules[found] = read_module(found, root)
                    except InputError:
                        continue
                    pending.append(found)
                if found in modules:
                    modules[here].imported[spelling] = modules[found]
    return list(modules.values())


def read_module(path: Path, folder: Path) -> Module:
    file = os.path.relpath(path, folder)
    try:
        with path.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise InputError(f"it is larger than the limit of {MAX_BYTES // 10**6} MB", file)
        if path.suffix in JAVASCRIPT:
            text = content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").encode()
        else:
            # From here on it is UTF-8, whatever it said of itself.
            text = _DECLARED_ENCODING.sub(r"\1", importlib.util.decode_source(content)).encode()
        return Module(file, text, _parse(file, text))
    except SyntaxError as error:
        raise InputError(f"it cannot be parsed ({error.msg})", file, f"line {error.lineno or 1}") from None
    except (RecursionError, MemoryError):
        raise InputError("it is nested too deeply", file) from None
    except (OSError, ValueError) as error:
        raise InputError(f"it cannot be read ({error})", file) from None


def _parse(file: str, text: bytes) -> Node:
    if file.endswith(JAVASCRIPT):
        from rules.audit.mistakes.code.javascript_syntax import parse
    else:
        from rules.audit.mistakes.code.python_syntax import parse
    return parse(text)


def syntax_fault(file: str, text: bytes) -> str:
    """Of Python or JavaScript."""
    try:
        if file.endswith((".py", *JAVASCRIPT)):
            _parse(file, text)
    except SyntaxError as error:
        return f"line {error.lineno or 1}: {error.msg}"
    except (RecursionError, MemoryError, ValueError):
        return "it is nested too deeply, or is not text"
    return ""


def _imported(node: Node, importer: Path, folder: Path) -> Iterator[tuple[str, Path]]:
    """Only files beneath the candidate's folder count as its own."""
    if importer.suffix in JAVASCRIPT:
        endings = [start + suffix for start in ("", "/index") for suffix in JAVASCRIPT]
        stem = str(importer.parent / node.text)
        options = {node.text: [stem + ending for ending in ("", *endings)]} if node.text[:1] == "." else {}
    else:
        options = {}
        for name in (node.text, submodule(node)):
            dots = len(name) - len(name.lstrip("."))
            starts = [importer] if dots else [folder, importer.parent]
            stems = [os.path.join(start, *[".."] * dots, *name[dots:].split(".")) for start in starts]
            options[name] = [os.path.normpath(stem) + ending for stem in stems for ending in (".py", "/__init__.py")]
    for spelling, files in options.items():
        found = next((Path(os.path.realpath(file)) for file in files if os.path.isfile(file)), None)
        if found and found.is_relative_to(folder) and found.suffix in (".py", *JAVASCRIPT):
            yield spelling, found


def submodule(node: Node) -> str:
    """What `from a import b` names, if b is a module."""
    return f"{node.text}{'' if node.text.endswith('.') else '.'}{node.value}"
