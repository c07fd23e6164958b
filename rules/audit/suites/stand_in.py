"""The module that a suite tests, for which the trusted implementation stands in."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from rules.audit.mistakes.planting import files_of, path_of
from rules.audit.suites.imports import Imported, imports_of
from rules.audit.suites.suite import Suite
from rules.candidates.candidate import Candidate
from rules.errors import InputError, shorten

_NODES_OWN = ("assert", "test", "fs", "path", "util", "url", "os", "crypto", "child_process", "module", "process")
_ADVICE = "name it with --stands-for MODULE or --stands-for MODULE:FUNCTION"


@dataclass(frozen=True)
class StandIn:
    """`function` is the suite's name for the trusted one. With no `module`, the suite reads ORACLE_CANDIDATE."""

    module: str = ""
    function: str = ""
    names: tuple[str, ...] = ()
    file: Path | None = None  # The suite's own module, if it has one.
    others: tuple[Path, ...] = ()  # The files that it imports beside that.

    def written(self, suite: Suite) -> str:
        module = os.path.relpath(self.module, suite.folder) if os.path.isabs(self.module) else self.module
        return f"{module}:{self.function}" if module else ""


def find_stand_in(suite: Suite, trusted: Candidate, told: str = "") -> StandIn:
    """`told` is what the user said: MODULE or MODULE:FUNCTION."""
    imports, (module, _, function) = imports_of(suite), told.partition(":")
    others = [each for each in imports.values() if not _is_standard(each, suite) and each.file not in suite.tests]
    own = _one_for_each_file(others)
    if module:
        named = [each for each in others if each.module == module]
        named = named or [each for each in others if _is_named(each, module, suite)]
        chosen = [each for each in own if any((one.file or one.module) == (each.file or each.module) for one in named)]
        if not chosen and suite.form == "python":
            chosen = [Imported(module.removesuffix(".py"), None)]  # It may be imported in a way that cannot be read.
    else:
        # What the code in `src` imports in its turn is weighed only where the suite's own imports leave a doubt.
        direct = [each for each in own if not all(map(suite.is_apart, each.importers))]
        if len(chosen := _likeliest(direct, trusted, suite)) != 1:
            chosen = min(chosen, _likeliest(own, trusted, suite), key=len) or chosen
        if len(chosen) != 1 and any(b"ORACLE_CANDIDATE" in content for content in suite.files.values()):
            return StandIn()
    if len(chosen) != 1:
        names = shorten(", ".join(StandIn(each.module).written(suite)[:-1] for each in chosen or own), 300)
        if not names:
            raise InputError("it imports no code to test, and does not read ORACLE_CANDIDATE", suite.name)
        cause = f"{module} is not one of" if module and not chosen else "the module that it tests cannot be told among"
        raise InputError(f"{cause} its imports ({names}); {_ADVICE}", suite.name)
    [imported] = chosen
    function = function or _function(imported, trusted, suite)
    if imported.file and imported.file.name == "__init__.py":  # Tests may also import it from where it is defined.
        inner = (each for each in own if imported.file in each.importers and each.file and function in each.names)
        imported = next(inner, imported)
    beside = tuple(each.file for each in own if each.file and each is not imported)
    return StandIn(imported.module, function, tuple(sorted(imported.names)), imported.file, beside)


def _one_for_each_file(imports: list[Imported]) -> list[Imported]:
    """`eligibility` and `src.eligibility` may be one."""
    found: dict[Path | str, Imported] = {}
    for each in imports:
        first = found.setdefault(each.file or each.module, each)
        first.names |= each.names
        first.importers |= each.importers
    return list(found.values())


def _is_standard(imported: Imported, suite: Suite) -> bool:
    if suite.form == "python":
        return not imported.file and imported.module.partition(".")[0] in {*sys.stdlib_module_names, "pytest", ""}
    is_data = imported.module.endswith(".json")
    return is_data or imported.module.startswith("node:") or imported.module.partition("/")[0] in _NODES_OWN


def _is_named(imported: Imported, told: str, suite: Suite) -> bool:
    places = {os.path.abspath(told), os.path.normpath(suite.folder / told)}
    spellings = {imported.module, str(imported.file), imported.module.removesuffix(".js")}
    return bool(spellings & {told, *places}) or told in (
        imported.stem,
        Path(imported.module).name,
        f"{imported.stem}.py",
    )


def _is_installed(imported: Imported, trusted: Candidate) -> bool:
    top = imported.module.replace(".", "/").partition("/")[0]
    sites = trusted.reach.packages if trusted.reach else ()
    return bool(top) and any(os.path.exists(site / (top + ending)) for site in sites for ending in ("", ".py"))


def _likeliest(own: list[Imported], trusted: Candidate, suite: Suite) -> list[Imported]:
    path = path_of(trusted)
    local = [each for each in own if not _is_installed(each, trusted)]
    same_name = [each for each in own if each.stem == (path.parent.name if path.stem == "__init__" else path.stem)]
    givers = [each for each in own if trusted.function in each.names]
    helpers = {importer for each in givers for importer in each.importers}  # They only pass it on.
    missing = [each for each in local if not each.file or suite.is_apart(each.file)]
    for options in (same_name, [each for each in givers if each.file not in helpers], missing):
        if len(options) == 1:
            return options
    return local


def _function(imported: Imported, trusted: Candidate, suite: Suite) -> str:
    """The suite's name for the trusted function."""
    if trusted.function in imported.names or not imported.names:
        return trusted.function
    code = next(iter(files_of(trusted).values())).decode()
    lacking = [name for name in imported.names if name not in code and not name[0].isupper()]
    for options in (list(imported.names), lacking):
        if len(options) == 1:
            return options[0]
    names = ", ".join(sorted(imported.names))
    raise InputError(
        f"which of {names} is the trusted {trusted.function}? Say with --stands-for MODULE:FUNCTION", suite.name
    )
