"""A function in a Python file, package or installed module."""

import ast
import os
import re
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from rules.candidates.confinement.reach import Reach
from rules.candidates.description import Candidate, Options
from rules.candidates.forms.environments import python_environment
from rules.candidates.forms.own_files import HOSTS, beneath, gather, hash_of, named_in

MAX_PARSED_BYTES = 500_000
_IMPORTED = re.compile(rb"(?m)^[ \t]*(?:from|import) +(\w[\w.]*)")
_HOST = HOSTS / "python_host.py"


def find(name: str, path: Path, function: str, options: Options) -> Candidate:
    environment, root = python_environment(options.python), import_root(path)
    files = gather([path], root, options.hidden, partial(uses, root))
    is_installed = any(root == site.resolve() for site in environment.reach.packages)
    return Candidate(
        name,
        hash_of(files),
        (environment.program, "-B", str(_HOST)),
        options,
        environment.reach | Reach(files=(path, _HOST), trees=() if is_installed else (root,)),
        path,
        function,
        files,
        setup={"root": str(root)},
    )


def import_root(path: Path) -> Path:
    """The folder around the outermost package that holds the file."""
    root = path.parent
    while root.name.isidentifier() and os.path.isfile(root / "__init__.py"):
        root = root.parent
    return root


def locate(module: str, folder: Path, options: Options) -> Path | None:
    """The file of a package's folder, or of a dotted name: here, or else in the environment."""
    if os.path.isfile(package := folder / module / "__init__.py"):
        return package.resolve()
    if not all(part.isidentifier() for part in module.split(".")):
        return None
    reach = python_environment(options.python).reach
    places = [folder, *reach.packages, *reach.linked]
    files = (file for place in places for base in (place, place / "src") for file in _files_of(base, module))
    return next((file.resolve() for file in files if os.path.isfile(file)), None)


def _files_of(base: Path, module: str) -> tuple[Path, Path]:
    stem = base.joinpath(*module.split("."))
    return stem / "__init__.py", Path(f"{stem}.py")


def uses(root: Path, path: Path) -> Iterator[Path]:
    """What it imports or names. A package counts whole, since it can reach its parts in many ways."""
    if path.name == "__init__.py" and path.parent.parent == root:
        yield from beneath(path.parent)
    if path.suffix != ".py":
        return
    source, package = path.read_bytes(), root / os.path.relpath(path, root).split("/")[0] / "__init__.py"
    if os.path.isfile(package) or len(source) > MAX_PARSED_BYTES:  # There may be too much to parse quickly.
        yield package
        yield from (file for module in _IMPORTED.findall(source) for file in _files_of(root, module.decode()))
        return
    texts = []
    for node in _nodes(source):
        if isinstance(node, ast.Import):
            yield from (file for alias in node.names for file in _files_of(root, alias.name))
        elif isinstance(node, ast.ImportFrom):
            base = path.parents[min(node.level, len(path.parents)) - 1] if node.level else root
            modules = [node.module or "", *(f"{node.module or ''}.{alias.name}" for alias in node.names)]
            yield from (file for module in modules for file in _files_of(base, module))
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            texts.append(node.value)
        elif isinstance(node, ast.Call) and node.args and getattr(node.func, "attr", "") == "import_module":
            yield from _files_of(root, str(getattr(node.args[0], "value", "")))
    yield from named_in(texts, path.parent)


def _nodes(source: bytes) -> list[ast.AST]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # Its own interpreter will say what is wrong.
        return []
