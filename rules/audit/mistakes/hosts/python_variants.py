"""Hosts every mistaken version of a Python candidate or a DMN model. It uses the standard library alone.

The protocol is described in `rules.audit.mistakes.running`.
"""

from __future__ import annotations

import builtins
import functools
import importlib.machinery
import importlib.util
import json
import os
import pickle
import signal
import sys
import time
from collections.abc import Callable
from typing import Any

TICK, LEAST_PATIENCE, TIMES_SLOWER = 0.05, 0.2, 20  # In seconds of processor time.
HUNG = b'{"timeout": ""}'


def beside_the_usual_host(name: str) -> Any:
    rules = os.path.abspath(os.path.join(os.path.dirname(__file__), "..", "..", ".."))
    spec = importlib.util.spec_from_file_location(f"__{name}__", os.path.join(rules, "candidates", f"{name}.py"))
    assert spec is not None and spec.loader is not None
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


host = beside_the_usual_host("python_host")


class Hung(BaseException):
    pass


def edited(files: dict[str, str], edits: list[list[Any]]) -> dict[str, str]:
    """The edits come from the last to the first."""
    texts = {path: files[path].encode() for path, *_ in edits}
    for path, start, end, new in edits:
        texts[path] = texts[path][:start] + new.encode() + texts[path][end:]
    return {path: text.decode() for path, text in texts.items()}


class Modules:
    """Imports the candidate afresh for each version, from where it lies, with other text for some of its files."""

    def __init__(self, setup: dict[str, Any]) -> None:
        self.setup, self.texts, self.active = setup, {}, {}  # type: ignore[var-annotated]
        self.reached: set[int] = set()
        builtins.__reached__ = self.reached.add  # type: ignore[attr-defined]
        usual = importlib.machinery.SourceFileLoader.get_code
        compiled = functools.lru_cache(maxsize=100)(lambda text, path: compile(text, path, "exec", dont_inherit=True))

        def get_code(loader: Any, name: str) -> Any:
            path = os.path.realpath(loader.path)
            if path not in setup["files"]:
                return usual(loader, name)
            self.active[name] = None
            return compiled(self.texts.get(path, setup["files"][path]), loader.path)

        importlib.machinery.SourceFileLoader.get_code = get_code  # type: ignore[assignment]

    def use(self, texts: dict[str, str], modules: dict[str, Any]) -> None:
        """A version's modules must be the ones that an import inside a function finds."""
        for name in self.active:
            self.active[name] = sys.modules.pop(name, None)
        self.texts, self.active = texts, modules
        sys.modules.update({name: module for name, module in modules.items() if module})

    def load(self, texts: dict[str, str]) -> Callable[[], Callable[[Any], bytes]]:
        setup, modules, known = self.setup, {}, {}  # type: ignore[var-annotated]
        self.use(texts, modules)
        function = host.load(setup["path"], setup["function"], setup["root"])
        sys.path[:] = dict.fromkeys(sys.path)

        @functools.wraps(function, updated=())
        def arguments(*positional: Any, **named: Any) -> Any:
            return positional, named

        if not hasattr(self, "bound"):  # No mistake changes how inputs are passed.
            self.bound, self.numbers = host.bind(arguments, setup["inputs"])

        def call(prepared: Any) -> Any:
            positional, named = pickle.loads(prepared) if type(prepared) is bytes else prepared
            return function(*positional, **named)

        def activate() -> Callable[[Any], bytes]:
            self.use(texts, modules)
            return functools.partial(host.answer, call, setup=setup, known=known)

        return activate

    def prepare(self, given: dict[str, Any]) -> Any:
        """Decoded once for all versions. What one of them could change is kept pickled."""
        try:
            host.decode_batch([given], self.numbers)
            positional, named = self.bound(given)
        except Exception:
            return None
        is_fixed = not any(isinstance(value, (list, dict)) for value in (*positional, *named.values()))
        return (positional, named) if is_fixed else pickle.dumps((positional, named))


class Trials:
    def __init__(self, setup: dict[str, Any], send: Callable[[dict[str, Any]], None]) -> None:
        self.setup, self.send, self.loaded = setup, send, {}  # type: ignore[var-annotated]
        self.step = self.last_step = self.stalled = 0
        self.patience, self.may_take, self.is_watching, self.has_hung = LEAST_PATIENCE, 0.0, False, False
        if setup["form"] == "dmn":
            beside_the_usual_host("engine_host").import_rules()
            self.versions = importlib.import_module("rules.audit.mistakes.hosts.models").Models(setup)
        else:
            self.versions = Modules(setup)
        started = time.process_time()
        try:
            self.base = self.versions.load(edited(setup["files"], setup["traced"]))
            self.is_traced = bool(setup["traced"])
        except Exception:
            self.base, self.is_traced = self.versions.load({}), False
        self.load_patience = max(1, TIMES_SLOWER * (time.process_time() - started))
        self.always = set(self.versions.reached)
        signal.signal(signal.SIGPROF, self.tick)
        signal.setitimer(signal.ITIMER_PROF, TICK, TICK)

    def tick(self, *_: object) -> None:
        if not self.is_watching:
            return
        self.stalled, self.last_step = self.stalled + 1 if self.step == self.last_step else 0, self.step
        if not self.stalled:
            self.send({"working": None})
        elif self.stalled * TICK >= self.may_take:
            self.has_hung, self.stalled = True, 0
            raise Hung

    def watched(self, seconds: float, work: Callable[[], Any]) -> Any:
        self.step += 1
        self.may_take, self.has_hung, self.is_watching = seconds, False, True
        try:
            return work()
        finally:
            self.is_watching = False

    def trace(self, inputs: list[Any]) -> None:
        answer, reached = self.base(), self.versions.reached
        self.inputs, self.usual = list(map(self.versions.prepare, inputs)), []
        self.reaching: dict[int, list[int]] = {}
        first = []
        for at, given in enumerate(self.inputs):
            reached.clear()
            self.step += 1
            started = time.process_time()
            self.usual.append(answer(given))
            self.patience = max(self.patience, TIMES_SLOWER * (time.process_time() - started))
            for place in reached:
                self.reaching.setdefault(place, []).append(at)
            first.append(set(reached))
        # Code that remembers may answer from a place that only an earlier input reached. It shows on a second asking.
        for at in range(len(inputs)) if self.is_traced else ():
            reached.clear()
            self.step += 1
            answer(self.inputs[at])
            self.is_traced = self.is_traced and reached == first[at]

    def attempt(self, key: str, careful: bool) -> dict[str, Any]:
        edits, places = self.setup["mistakes"][key]
        positions: Any = range(len(self.inputs))
        if self.is_traced and places and self.always.isdisjoint(places):
            positions = sorted({at for place in places for at in self.reaching.get(place, ())})
        if positions and key not in self.loaded:
            try:
                texts = edited(self.setup["files"], edits)
                self.loaded[key] = self.watched(self.load_patience, lambda: self.versions.load(texts))
            except BaseException as error:
                return {"unloadable": "it never ends" if self.has_hung else host.explain(error, self.setup["path"])}
        found: dict[bytes, list[int]] = {}
        if positions:
            answer = self.loaded[key]()
            self.watched(min(self.patience, self.setup["timeout"]), lambda: self.ask(answer, positions, careful, found))
        return {"differs": [len(positions), [[line.decode(), where] for line, where in found.items()]]}

    def ask(self, answer: Any, positions: Any, careful: bool, found: dict[bytes, list[int]]) -> None:
        inputs, usual = self.inputs, self.usual
        for at in positions:
            self.step += 1
            if careful:
                self.send({"asking": at})
            try:
                line = answer(inputs[at])
            except Hung:
                line = HUNG
            if self.has_hung:
                found[HUNG] = [at]
                return
            if line is not None and line != usual[at]:
                found.setdefault(line, []).append(at)


def main() -> None:
    os.dup2(1, 2)
    with open(int(sys.argv[1]), "rb") as requests, open(int(sys.argv[2]), "wb", buffering=0) as replies:

        def send(message: dict[str, Any]) -> None:
            line = host.line_of(message)
            while line:
                line = line[replies.write(line) :]

        setup = json.loads(requests.readline())
        sys.argv = [setup["path"]]
        try:
            trials = Trials(setup, send)
        except BaseException as error:
            send({"error": host.explain(error, setup["path"])})
            return
        send({"ready": None})
        for line in requests:
            order = json.loads(line)
            trials.watched(float("inf"), functools.partial(trials.trace, order["inputs"]))
            send({"traced": None})
            for key in order["mistakes"]:
                send(trials.attempt(key, order["careful"]))


if __name__ == "__main__":
    main()
