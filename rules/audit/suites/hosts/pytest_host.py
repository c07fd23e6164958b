"""Runs a pytest suite against one version after another. It uses the standard library and pytest alone.

The protocol is described in `rules.audit.suites.running`.
"""

from __future__ import annotations

import base64
import builtins
import contextlib
import importlib.metadata
import importlib.util
import io
import json
import os
import runpy
import shutil
import sys
import types
from typing import Any

host = types.SimpleNamespace(
    **runpy.run_path(os.path.join(os.path.dirname(__file__), "../../../candidates/python_host.py"))
)
LONGEST_MESSAGE = 2000


class Reporter:
    def __init__(self, send: Any, skipped: list[str], folder: str) -> None:
        self.send, self.skipped, self.folder = send, set(skipped), folder

    def name(self, nodeid: str) -> str:
        return os.path.relpath(os.path.join(self.root, nodeid.partition("::")[0]), self.folder) + "".join(
            nodeid.partition("::")[1:]
        )

    def pytest_configure(self, config: Any) -> None:
        self.root = str(config.rootpath)

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        items[:] = [item for item in items if self.name(item.nodeid) not in self.skipped]

    def pytest_collectreport(self, report: Any) -> None:
        if report.failed:
            lines = [line[1:].strip() for line in str(report.longrepr).splitlines() if line.startswith("E ")]
            self.send(
                {"broken": [self.name(report.nodeid), ("\n".join(lines) or str(report.longrepr))[-LONGEST_MESSAGE:]]}
            )

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.send({"started": self.name(nodeid)})

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.when == "call" or not report.passed:
            crash = getattr(report.longrepr, "reprcrash", None)
            message = (crash.message if crash else str(report.longrepr)) if report.failed else ""
            self.send({"test": [self.name(report.nodeid), report.outcome, message[:LONGEST_MESSAGE]]})


def write(folder: str, files: dict[str, str]) -> None:
    for path, content in files.items():
        os.makedirs(os.path.dirname(folder + path), exist_ok=True)
        with open(folder + path, "wb") as file:
            file.write(base64.b64decode(content))


def stand_in(name: str, module: Any) -> None:
    """The packages around it are the suite's own where it has them."""
    sys.modules[name] = module
    package, _, last = name.rpartition(".")
    if package:
        try:
            holder = importlib.import_module(package)
        except ImportError:
            holder = types.ModuleType(package)
            holder.__path__ = []
            stand_in(package, holder)
        setattr(holder, last, module)


def with_alias(module: Any, alias: str, function: Any) -> Any:
    """A copy of the module, where the new name would replace something that the trusted code itself uses."""
    if getattr(module, alias, function) is not function:
        contents, module = vars(module), types.ModuleType(module.__name__)
        vars(module).update(contents)
    setattr(module, alias, function)
    return module


def run(setup: dict[str, Any], order: dict[str, Any], place: str, send: Any) -> None:
    import pytest

    trusted, suite, reached = f"{place}/trusted", f"{place}/suite", set()  # type: ignore[var-annotated]
    write(trusted, {**setup["trusted"], **order["files"]})
    write(suite, setup["suite"])
    folder, path = suite + setup["folder"], trusted + order["path"]
    os.chdir(os.path.dirname(folder) if setup["starts_above"] else folder)
    os.environ["ORACLE_CANDIDATE"] = f"{path}:{order['function']}"
    builtins.__reached__ = reached.add  # type: ignore[attr-defined]
    try:
        module = host.import_file(path, trusted + order["root"])
        function = getattr(module, order["function"])
    except BaseException as error:
        send({"unloadable": host.explain(error, path)})
        return
    at_load = sorted(reached)
    reached.clear()
    sys.path += [folder, os.path.dirname(folder)]
    if setup["module"]:
        stand_in(setup["module"], with_alias(module, setup["alias"], function))
    flags = [
        "-q",
        "-p",
        "no:cacheprovider",
        "-o",
        "addopts=",
        "--continue-on-collection-errors",
        f"--basetemp={place}/tmp",
    ]
    flags += (
        ["--tb=short"] if order["in_full"] else ["--tb=no", "--assert=plain", f"--maxfail={setup['most_failures']}"]
    )
    flags += [suite + each for each in setup["tests"]] if setup["is_one_file"] else [folder]
    with contextlib.redirect_stderr(io.StringIO()) as complaints:
        status = int(pytest.main(flags, [Reporter(send, order["skipped"], folder)]))
    if status in (3, 4):  # Its own fault, or a fault in conftest.py or its settings.
        send({"broken": ["pytest", complaints.getvalue()[-LONGEST_MESSAGE:]]})
    send({"reached": [at_load, sorted(reached)]})


def warm_up() -> None:
    """Import once what every run would."""
    import _pytest.config

    names = [f"_pytest.{name}" for name in _pytest.config.default_plugins]
    for each in importlib.metadata.distributions():
        names += [point.value.partition(":")[0] for point in each.entry_points if point.group == "pytest11"]
    for name in names:
        with contextlib.suppress(Exception):
            importlib.import_module(name)


def main() -> None:
    os.dup2(1, 2)
    with open(int(sys.argv[1]), "rb") as requests, open(int(sys.argv[2]), "wb") as replies:

        def send(message: dict[str, Any]) -> None:
            replies.write(host.line_of(message))
            replies.flush()

        setup, place = json.loads(requests.readline()), os.path.abspath("run")
        if importlib.util.find_spec("pytest") is None:
            send({"error": f"pytest is not installed for {sys.executable}; --python names another interpreter"})
            return
        warm_up()
        send({"ready": None})
        for line in requests:
            if (child := os.fork()) == 0:
                try:
                    run(setup, json.loads(line), place, send)
                finally:
                    os._exit(0)
            os.waitpid(child, 0)
            shutil.rmtree(place, ignore_errors=True)
            send({"done": None})


if __name__ == "__main__":
    main()
