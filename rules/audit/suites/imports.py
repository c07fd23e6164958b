"""What a suite imports, and the names that it takes from each module. Its code is only parsed."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from rules.audit.mistakes.code.modules import JAVASCRIPT, read_module, submodule
from rules.audit.mistakes.code.syntax import Node
from rules.audit.suites.manifests import mapped
from rules.audit.suites.suite import Suite
from rules.errors import InputError


@dataclass
class Imported:
    """`module` is a dotted name, a package's name or a JavaScript file's whole path. `file` is the suite's copy."""

    module: str
    file: Path | None
    names: set[str] = field(default_factory=set)
    importers: set[Path] = field(default_factory=set)

    @property
    def stem(self) -> str:
        return Path(self.module).stem if "/" in self.module else self.module.rpartition(".")[2]


def imports_of(suite: Suite) -> dict[str, Imported]:
    """By its test files, and by its own files that those import."""
    found: dict[str, Imported] = {}
    pending = [*suite.tests, *(path for path in suite.files if path.name == "conftest.py")]
    for path in pending:
        try:
            nodes = list(read_module(path, suite.folder).root.walk())
        except InputError:
            continue  # Its runner will say what is wrong with it.
        for node in filter(None, map(_as_import, nodes)):
            for spelling, names in _taken(node, nodes, suite.form):
                module, file = (_javascript if suite.form == "javascript" else _python)(spelling, path, suite)
                if suite.form == "python" and spelling != node.text and _is_plain_module(node.text, path, suite):
                    continue  # It has no modules inside it, so that was a class or the like.
                imported = found.setdefault(module, Imported(module, file))
                imported.names |= names
                imported.importers.add(path)
                pending += [file] if file and file not in pending else []
    return found


def _as_import(node: Node) -> Node | None:
    """`await import("./rule.js")` is read as `require` is."""
    if (
        node.kind == "call"
        and node.parts[0].source == "import"
        and [each.kind for each in node.parts[1:]] == ["literal"]
    ):
        found = Node("import", str(node.parts[1].value))
        found.parent = node.parent and node.parent.parent
        return found
    return node if node.kind == "import" else None


def _taken(node: Node, nodes: list[Node], form: str) -> Iterator[tuple[str, set[str]]]:
    def members(own: str) -> set[str]:
        return {each.text for each in nodes if each.kind == "member" and each.parts[0].source == own}

    parent = node.parent
    target = node.parts[0] if node.parts else parent.parts[0] if parent and parent.kind == "assign" else None
    if node.value and target:
        if form == "python" and (used := members(target.text)):  # As in `from package import module`.
            yield submodule(node), used
        yield node.text, {node.value} - {"*"}
    elif target and target.kind == "pick":
        yield node.text, {pair.text for pair in target.parts}
    else:
        yield (
            node.text,
            members(target.text) if target else {parent.text} if parent and parent.kind == "member" else set(),
        )


def _javascript(spelling: str, importer: Path, suite: Suite) -> tuple[str, Path | None]:
    target = importer.parent / spelling if spelling[:1] == "." else mapped(spelling, importer)
    if target is None:
        return spelling, None
    stem = os.path.normpath(target)
    options = (Path(stem + ending) for ending in ("", ".js", "/index.js"))
    file = next((each for each in options if each in suite.files or each.is_file()), None)
    module = str(file) if file else stem if stem.endswith((*JAVASCRIPT, ".json")) else f"{stem}.js"
    return module, file if file in suite.files else None


def _python(spelling: str, importer: Path, suite: Suite) -> tuple[str, Path | None]:
    name = spelling.lstrip(".")
    if dots := len(spelling) - len(name):
        package = [folder.name for folder in importer.parents if folder / "__init__.py" in suite.files]
        name = ".".join(filter(None, [*package[dots - 1 :][::-1], name]))
    stems = (folder.joinpath(*name.split(".")) for folder in (*importer.parents, *suite.roots))
    files = (file for stem in stems for file in (Path(f"{stem}.py"), stem / "__init__.py"))
    return name, next((file for file in files if file in suite.files), None)


def _is_plain_module(spelling: str, importer: Path, suite: Suite) -> bool:
    file = _python(spelling, importer, suite)[1]
    return file is not None and file.name != "__init__.py"
