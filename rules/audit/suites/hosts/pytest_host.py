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
import random
import runpy
import shutil
import sys
import types
from typing import Any

HERE = os.path.dirname(__file__)
host = types.SimpleNamespace(**runpy.run_path(os.path.join(HERE, "../../../candidates/python_host.py")))
standing = types.SimpleNamespace(**runpy.run_path(os.path.join(HERE, "pytest_stand_in.py")))
LONGEST_MESSAGE = 2000
FLAGS = ["-q", "-p", "no:cacheprovider", "-p", "no:randomly", "-o", "addopts=", "--continue-on-collection-errors"]
FLAGS += ["-W", "ignore::pytest.PytestAssertRewriteWarning"]  # Since `warm_up` has imported the plugins.


class Reporter:
    def __init__(self, send: Any, order: dict[str, Any], folder: str, seed: int) -> None:
        self.send, self.skipped, self.folder, self.seed = send, set(order["skipped"]), folder, seed
        self.is_watching = order["watching"]
        self.tried: dict[str, Any] | None = None

    def name(self, nodeid: str) -> str:
        return os.path.relpath(os.path.join(self.root, nodeid.partition("::")[0]), self.folder) + "".join(
            nodeid.partition("::")[1:]
        )

    def note_call(self, arguments: dict[str, Any]) -> None:
        self.tried = {name: plain(value) for name, value in arguments.items()}

    def pytest_cmdline_main(self, config: Any) -> None:
        """It comes before any plugin is configured."""
        self.root = str(config.rootpath)
        config.option.hypothesis_seed = str(self.seed)
        random.seed(self.seed)

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        for name in self.skipped.intersection(self.name(item.nodeid) for item in items):
            self.send({"test": [name, "skipped", ""]})
        items[:] = [item for item in items if self.name(item.nodeid) not in self.skipped]

    def pytest_collectreport(self, report: Any) -> None:
        if report.failed:
            lines = [line[1:].strip() for line in str(report.longrepr).splitlines() if line.startswith("E ")]
            self.send(
                {"broken": [self.name(report.nodeid), ("\n".join(lines) or str(report.longrepr))[-LONGEST_MESSAGE:]]}
            )

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.tried = None
        self.send({"started": self.name(nodeid)})

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.when != "call" and report.passed:
            return
        name, crash = self.name(report.nodeid), getattr(report.longrepr, "reprcrash", None)
        message = (crash.message if crash else str(report.longrepr)) if report.failed else ""
        # A bug that the suite expects, and that the trusted code does not have, is no requirement.
        outcome = "skipped" if message.startswith("[XPASS(strict)]") else report.outcome
        self.send({"test": [name, outcome, message[:LONGEST_MESSAGE]]})
        if self.is_watching and report.failed and self.tried is not None:
            self.send({"tried": [name, self.tried]})
        elif self.is_watching and report.failed and not message.startswith(("assert", "AssertionError")):
            self.send({"unrelated": name})


def plain(value: Any) -> Any:
    try:
        encoded = host.encode(value)
        return encoded if len(json.dumps(encoded, allow_nan=False)) <= LONGEST_MESSAGE else {"$other": "a long value"}
    except Exception:
        return {"$other": repr(value) if isinstance(value, float) else f"a value of type {type(value).__name__}"}


def write(folder: str, files: dict[str, str]) -> None:
    for path, content in files.items():
        os.makedirs(os.path.dirname(folder + path), exist_ok=True)
        with open(folder + path, "wb") as file:
            file.write(base64.b64decode(content))


def load_other(other: dict[str, Any], folder: str) -> Any:
    """Its modules are then forgotten, since the trusted code may have others of their names."""
    write(folder, other["files"])
    places = list(sys.path)
    function = host.load(folder + other["path"], other["function"], folder + other["root"])
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__file__", "")).startswith(folder + "/"):
            del sys.modules[name]
    sys.path[:] = [*places, *(each for each in sys.path if each not in places)]
    return function


def run(setup: dict[str, Any], order: dict[str, Any], place: str, send: Any) -> None:
    import pytest

    suite, other, reached = f"{place}/suite", order["other"], set()  # type: ignore[var-annotated]
    trusted = suite if setup["is_one_tree"] else f"{place}/trusted"
    write(suite, setup["suite"])
    write(trusted, {**setup["trusted"], **order["files"]})
    folder, path, name = suite + setup["folder"], trusted + setup["path"], setup["function"]
    os.chdir(suite + setup["start"])
    os.environ["ORACLE_CANDIDATE"] = f"{place}/other{other['path']}:{other['function']}" if other else f"{path}:{name}"
    builtins.__reached__ = reached.add  # type: ignore[attr-defined]
    try:
        instead = other and load_other(other, f"{place}/other")
        module = host.import_file(path, trusted + setup["root"])
        function = getattr(module, name)
    except BaseException as error:
        send({"unloadable": host.explain(error, path)})
        return
    if instead and standing.parameters(instead, setup["inputs"]) != standing.parameters(function, setup["inputs"]):
        send({"unlike": None})
        return
    at_load, reporter = sorted(reached), Reporter(send, order, folder, setup["seed"])
    reached.clear()
    function = standing.watched(function, reporter.note_call) if order["watching"] else instead or function
    setattr(module, name, function)
    sys.path += [suite + each for each in setup["roots"]]
    if trusted != suite:
        standing.share_packages(trusted, suite)
    if trusted != suite and setup["module"] and setup["imports_trusted"]:
        standing.keep_apart(module, suite + setup["path"])
    if setup["module"]:
        standing.StandIn(module, function, setup, setup["file"] and suite + setup["file"], send).install()
    flags = [*FLAGS, f"--basetemp={place}/tmp", f"--confcutdir={suite}{setup['project']}"]
    flags += ["--tb=no", "--assert=plain", f"--maxfail={most}"] if (most := order["most_failures"]) else ["--tb=short"]
    flags += [suite + each for each in setup["tests"]] if setup["is_one_file"] else [folder]
    with contextlib.redirect_stderr(io.StringIO()) as complaints:
        try:
            status = int(pytest.main(flags, [reporter]))
        except Exception as error:
            complaints.write(f"{type(error).__name__}: {error}")
            status = 3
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
