"""Hosts a Python candidate. It runs under the candidate's interpreter, so it uses the standard library alone.

The protocol is described in `rules.candidates.process`.
"""

from __future__ import annotations

import dataclasses
import datetime
import enum
import functools
import importlib.util
import inspect
import json
import math
import os
import sys
import traceback
import typing
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from json.encoder import encode_basestring_ascii as quote
from typing import Any

Call = typing.Callable[[typing.Dict[str, Any]], Any]  # noqa: UP006 (it is evaluated, perhaps by Python 3.8)
Numbers = typing.Dict[str, typing.Callable[[str], Any]]  # noqa: UP006
SIMPLE, NESTED = frozenset({bool, int, float, str, type(None), datetime.date}), (dict, list)
ONLY_TEXT = frozenset({str})
MAX_REMEMBERED = 10_000


class Unsendable(Exception):
    pass


def import_file(path: str, root: str) -> Any:
    """As part of its package where it has one, so that relative imports work."""
    sys.path[0] = root
    folder, stem = os.path.dirname(path), os.path.splitext(os.path.basename(path))[0]
    package = [] if folder == root else os.path.relpath(folder, root).split(os.sep)
    if package:
        sys.path.append(folder)  # It may import its siblings as a script would.
        if package[0] not in sys.modules and "." not in stem:
            return importlib.import_module(".".join(package if stem == "__init__" else [*package, stem]))
    spec = importlib.util.spec_from_file_location("candidate" if stem in sys.modules else stem, path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def load(path: str, name: str, root: str = "") -> Any:
    module = import_file(path, root or os.path.dirname(path))
    function = getattr(module, name, None)
    if not callable(function):
        own = [
            key
            for key, value in vars(module).items()
            if inspect.isfunction(value) and value.__module__ == module.__name__
        ]
        raise LookupError(f"it has no function named {name}; it has: {', '.join(own) or 'none'}")
    return function


def decode(value: Any, number: Callable[[str], Any]) -> Any:
    if isinstance(value, list):
        return [decode(item, number) for item in value]
    if not isinstance(value, dict):
        return value
    if "$number" in value:
        return number(value["$number"])
    if "$date" in value:
        return datetime.date.fromisoformat(value["$date"])
    if "$integer" in value:
        return int(value["$integer"])
    return {name: decode(inner, number) for name, inner in value.items()}


def decode_batch(batch: list[dict[str, Any]], numbers: Numbers) -> None:
    for name, number in numbers.items():
        for given in batch:
            if type(given.get(name)) in NESTED:
                given[name] = decode(given[name], number)


def bind(function: Any, inputs: list[str]) -> tuple[Call, Numbers]:
    """A way to call it with a decoded input, and the type in which each input that it takes wants numbers."""
    every = list(inspect.signature(function).parameters.values())
    named = [each for each in every if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    try:
        hints = typing.get_type_hints(function)
    except Exception:  # They name something that is not imported, so their text must do.
        hints = {each.name: each.annotation for each in every}
    numbers: Numbers = {each.name: Decimal if "Decimal" in str(hints.get(each.name)) else float for each in every}
    if len(every) == len(named) == 1 and named[0].name not in inputs:
        return function, dict.fromkeys(inputs, numbers[named[0].name])
    for each in named:
        if each.name not in inputs and each.default is each.empty:
            raise LookupError(f"its parameter {each.name} is not an input; the inputs are: {', '.join(inputs)}")
    rest = next((each.name for each in every if each.kind is each.VAR_KEYWORD), "")
    passed = {name: numbers.get(name) or numbers[rest] for name in inputs if rest or name in numbers}
    positional = [each.name for each in named if each.kind is each.POSITIONAL_ONLY and each.name in inputs]

    def call(given: dict[str, Any]) -> Any:
        arguments = {name: given[name] for name in passed}
        return function(*[arguments.pop(name) for name in positional], **arguments)

    return call if positional or len(passed) < len(inputs) else lambda given: function(**given), passed


def encode(value: Any) -> Any:
    if isinstance(value, enum.Enum):
        return encode(value.value)
    if value is None or isinstance(value, (bool, int, float, str)):
        return value
    if isinstance(value, Fraction):
        return {"$fraction": [value.numerator, value.denominator]}
    if isinstance(value, Decimal):
        return {"$number": str(value)}
    if isinstance(value, datetime.date) and not isinstance(value, datetime.datetime):
        return {"$date": value.isoformat()}
    if dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {str(name): encode(inner) for name, inner in value.items()}
    if isinstance(value, (list, tuple)):
        return [encode(item) for item in value]
    if type(value).__module__ == "numpy":
        return encode(value.tolist())
    raise Unsendable(f"a value of type {type(value).__name__}")


def explain(error: BaseException, path: str) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    if isinstance(error, SyntaxError) and error.filename == path:
        return f"line {error.lineno}: SyntaxError: {error.msg}"
    if type(error) is LookupError and not lines:
        return str(error)
    cause = f"{type(error).__name__}: {error}".rstrip(": ")[:1000]
    return f"line {lines[-1]}: {cause}" if lines else cause


@functools.lru_cache(maxsize=None)  # noqa: UP033 (Python 3.8)
def event_loop() -> Any:
    import asyncio  # Slow to import, and seldom needed.

    return asyncio.new_event_loop()


def line_of(reply: dict[str, Any]) -> bytes:
    return json.dumps(reply, allow_nan=False).encode() + b"\n"


def in_full(value: Any) -> str:
    return json.dumps(encode(value), allow_nan=False)


def written(value: Any) -> str:
    """The same text as `in_full`, which is slow to set up for a small value."""
    kind = type(value)
    if kind is int or (kind is float and math.isfinite(value)):
        return repr(value)
    if kind is str:
        return quote(value)
    if kind is bool or value is None:
        return "true" if value else "null" if value is None else "false"
    if kind is Decimal or kind is datetime.date:
        return f'{{"${"number" if kind is Decimal else "date"}": "{value!s}"}}'
    if kind is dict and ONLY_TEXT.issuperset(map(type, value)):
        return "{" + ", ".join([f"{quote(name)}: {written(inner)}" for name, inner in value.items()]) + "}"
    return in_full(value)


def returned(value: Any) -> bytes:
    try:
        return f'{{"value": {written(value)}}}\n'.encode()
    except Unsendable as error:
        return line_of({"invalid": f"it returned {error}"})
    except (ValueError, RecursionError):
        return line_of({"invalid": "it returned NaN, infinity, or a value too large to write"})


def answer(call: Call, given: dict[str, Any], setup: dict[str, Any], known: dict[Any, bytes]) -> bytes:
    """Most rules give few distinct answers, so the lines for simple ones are kept in `known`."""
    try:
        value = call(given)
        kind = type(value)
        if kind in SIMPLE:
            key: Any = (kind, value)  # With its type, since True == 1 == 1.0.
        elif kind is dict and SIMPLE.issuperset(kinds := tuple(map(type, value.values()))):
            key = (kinds, *value.items())
        elif kind is Decimal or kind is dict:
            return returned(value)
        else:
            return returned(event_loop().run_until_complete(value) if inspect.isawaitable(value) else value)
    except BaseException as error:
        refused = any(kind.__name__ in setup["refusals"] for kind in type(error).__mro__)
        return line_of({"refused" if refused else "error": explain(error, setup["path"])})
    line = known.get(key)
    if line is None:
        line = returned(value)
        if len(known) < MAX_REMEMBERED and len(line) < 1000:
            known[key] = line
    return line


def main() -> None:
    os.dup2(1, 2)  # Until now, standard error could tell why the interpreter did not start.
    with open(int(sys.argv[1]), "rb") as requests, open(int(sys.argv[2]), "wb", buffering=0) as replies:
        for pipe in (requests, replies):
            os.set_inheritable(pipe.fileno(), False)
        setup, write = json.loads(requests.readline()), replies.write
        sys.argv = [setup["path"]]
        try:
            call, numbers = bind(load(setup["path"], setup["function"], setup["root"]), setup["inputs"])
        except BaseException as error:
            write(line_of({"error": explain(error, setup["path"])}))
            return
        write(line_of({"ready": f"Python {sys.version.split()[0]}"}))
        known: dict[Any, bytes] = {}
        for text in requests:
            batch = json.loads(text)
            if b'"$' in text:
                decode_batch(batch, numbers)
            for given in batch:
                line = answer(call, given, setup, known)
                while (sent := write(line)) < len(line):  # A signal can cut a long write short.
                    line = line[sent:]


if __name__ == "__main__":
    main()
