"""Puts the trusted module where a pytest suite looks for its own. It uses the standard library alone."""

from __future__ import annotations

import functools
import importlib.machinery
import importlib.util
import inspect
import os
import sys
import types
from collections.abc import Callable
from typing import Any


class StandIn:
    """A finder and loader for the module under test, by whatever name its file is reached.

    A name that the trusted module lacks, such as an exception's class, is borrowed from the suite's own.
    """

    def __init__(self, module: Any, function: Any, setup: dict[str, Any], file: str, send: Any) -> None:
        self.name, self.alias, self.file, self.send = setup["module"], setup["alias"], file, send
        self.module, self.function = with_alias(module, self.alias, function), function
        self.own_spec: Any = None
        self.own: Any = None

    def install(self) -> None:
        vars(self.module).setdefault("__getattr__", self.borrowed)
        sys.meta_path.insert(0, self)
        if self.name in sys.modules:  # The trusted code has, or has imported, a module of that name.
            if self.file and os.path.isfile(self.file):
                self.own_spec = importlib.util.spec_from_file_location(self.name, self.file)
            register(self.name, self.module)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        is_around = self.name.startswith(name + ".")
        ends = (self.name.rpartition(".")[2], os.path.basename(self.file)[:-3])
        if not is_around and name.rpartition(".")[2] not in ends:
            return None
        finders = (each for each in sys.meta_path if each is not self and hasattr(each, "find_spec"))
        own = next(filter(None, (each.find_spec(name, path, target) for each in finders)), None)
        if is_around:
            if own and own.loader and own.origin:
                own.loader = Lenient(own.loader, self.send)  # type: ignore[assignment]
            return own or importlib.machinery.ModuleSpec(name, None, is_package=True)
        if name != self.name and not (own and own.origin and os.path.realpath(own.origin) == self.file):
            return None
        self.own_spec = self.own_spec or own
        if own and own.submodule_search_locations:
            vars(self.module).setdefault("__path__", list(own.submodule_search_locations))
        return importlib.machinery.ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: Any) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        sys.modules[module.__name__] = self.module

    def borrowed(self, name: str) -> Any:
        if self.own is None and self.own_spec and self.own_spec.loader and not name.startswith("__"):
            self.own = importlib.util.module_from_spec(self.own_spec)
            self.own_spec.loader.exec_module(self.own)
            setattr(self.own, self.alias, self.function)  # So that what is borrowed calls the trusted function.
        if name.startswith("__") or not hasattr(self.own, name):
            raise AttributeError(f"the trusted implementation has no {name}")
        self.send({"borrowed": name})
        return getattr(self.own, name)


class Lenient:
    """Loads a package around the module under test, which may need what is not installed here."""

    def __init__(self, loader: Any, send: Any) -> None:
        self.loader, self.send = loader, send

    def __getattr__(self, name: str) -> Any:
        return getattr(self.loader, name)

    def exec_module(self, module: Any) -> None:
        try:
            self.loader.exec_module(module)
        except Exception:
            self.send({"unloaded": module.__name__})


def keep_apart(module: Any, copy: str) -> None:
    """A suite that compares its code with the trusted file gets that file as it is, with no mistake."""
    spec = importlib.util.spec_from_file_location(module.__name__, copy)
    assert spec is not None and spec.loader is not None
    clean = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(clean)
    register(spec.name, clean)


def register(name: str, module: Any) -> None:
    """In its package too, if that is loaded."""
    sys.modules[name] = module
    package, _, last = name.rpartition(".")
    if package in sys.modules:
        setattr(sys.modules[package], last, module)


def with_alias(module: Any, alias: str, function: Any) -> Any:
    """A copy of the module, where the new name would replace something that the trusted code itself uses."""
    if vars(module).get(alias, function) is not function:
        contents, module = vars(module), types.ModuleType(module.__name__)
        vars(module).update(contents)
    setattr(module, alias, function)
    return module


def share_packages(trusted: str, suite: str) -> None:
    """A package that the trusted code is part of may hold more in the suite's copy."""
    for module in list(sys.modules.values()):
        places = getattr(module, "__dict__", {}).get("__path__")
        if isinstance(places, list):
            places += [suite + each[len(trusted) :] for each in places if each.startswith(trusted + "/")]


def parameters(function: Any, inputs: list[str]) -> list[str]:
    """With no name for one that is not an input, such as one that takes them all."""
    return [name if name in inputs else "" for name in inspect.signature(function).parameters]


def watched(function: Any, note: Callable[[dict[str, Any]], None]) -> Any:
    """It notes each call's arguments, unless the function has called itself."""
    signature = inspect.signature(function)
    calls: list[None] = []

    @functools.wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        if not calls:
            try:
                note({**signature.bind_partial(*arguments).arguments, **named})
            except TypeError:  # The function itself is to refuse them.
                note({})
        calls.append(None)
        try:
            return function(*arguments, **named)
        finally:
            calls.pop()

    return call
