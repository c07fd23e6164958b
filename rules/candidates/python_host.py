"""Hosts a Python candidate. It runs under the candidate's interpreter, so it uses the standard library alone.

The protocol is described in `rules.candidates.process`.
"""

from __future__ import annotations

import dataclasses
import datetime
import enum
import importlib.util
import inspect
import json
import os
import sys
import traceback
import typing
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any


class Unsendable(Exception):
    pass


def load(path: str, name: str) -> Any:
    sys.path[0] = os.path.dirname(path)
    stem = os.path.splitext(os.path.basename(path))[0]
    spec = importlib.util.spec_from_file_location("candidate" if stem in sys.modules else stem, path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    function = getattr(module, name, None)
    if not callable(function):
        own = [
            key for key, value in vars(module).items() if inspect.isfunction(value) and value.__module__ == spec.name
        ]
        raise LookupError(f"it has no function named {name}; it has: {', '.join(own) or 'none'}")
    return function


def decode(value: Any, number: Callable[[str], Any]) -> Any:
    if isinstance(value, list):
        return [decode(item, number) for item in value]
    if not isinstance(value, dict):
        return value
    for tag, read in (("$number", number), ("$integer", int), ("$date", datetime.date.fromisoformat)):
        if tag in value:
            return read(value[tag])
    return {name: decode(inner, number) for name, inner in value.items()}


def bind(function: Any, inputs: list[str]) -> Callable[[dict[str, Any]], Any]:
    every = list(inspect.signature(function).parameters.values())
    named = [each for each in every if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    try:
        hints = typing.get_type_hints(function)
    except Exception:  # They name something that is not imported, so their text must do.
        hints = {each.name: each.annotation for each in every}
    numbers = {each.name: Decimal if "Decimal" in str(hints.get(each.name)) else float for each in every}
    if len(every) == len(named) == 1 and named[0].name not in inputs:
        return lambda given: function(decode(given, numbers[named[0].name]))
    for each in named:
        if each.name not in inputs and each.default is each.empty:
            raise LookupError(f"its parameter {each.name} is not an input; the inputs are: {', '.join(inputs)}")
    rest = next((each.name for each in every if each.kind is each.VAR_KEYWORD), "")
    passed = {name: numbers.get(name) or numbers[rest] for name in inputs if rest or name in numbers}
    positional = [each.name for each in named if each.kind is each.POSITIONAL_ONLY and each.name in inputs]

    def call(given: dict[str, Any]) -> Any:
        arguments = {name: decode(given[name], number) for name, number in passed.items()}
        return function(*[arguments.pop(name) for name in positional], **arguments)

    return call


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


def answer(call: Callable[[dict[str, Any]], Any], given: dict[str, Any], setup: dict[str, Any]) -> str:
    try:
        value = call(given)
        if inspect.iscoroutine(value):
            import asyncio  # Slow to import, and seldom needed.

            value = asyncio.run(value)
    except BaseException as error:
        refused = any(kind.__name__ in setup["refusals"] for kind in type(error).__mro__)
        return json.dumps({"refused" if refused else "error": explain(error, setup["path"])})
    try:
        return json.dumps({"value": encode(value)}, allow_nan=False)
    except Unsendable as error:
        return json.dumps({"invalid": f"it returned {error}"})
    except (ValueError, RecursionError):
        return json.dumps({"invalid": "it returned NaN, infinity, or a value too large to write"})


def main() -> None:
    with open(int(sys.argv[1]), encoding="utf-8") as requests, open(int(sys.argv[2]), "w", buffering=1) as replies:
        setup = json.loads(requests.readline())
        sys.argv = [setup["path"]]
        try:
            call = bind(load(setup["path"], setup["function"]), setup["inputs"])
        except BaseException as error:
            replies.write(json.dumps({"error": explain(error, setup["path"])}) + "\n")
            return
        replies.write(json.dumps({"ready": f"Python {sys.version.split()[0]}"}) + "\n")
        for line in requests:
            for given in json.loads(line):
                replies.write(answer(call, given, setup) + "\n")


if __name__ == "__main__":
    main()
