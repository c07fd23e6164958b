"""The versions of a DMN model, for python_variants.py. A version runs only where a step of it gives another value."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from rules.candidates import dmn_host
from rules.candidates.engine_host import reply
from rules.contract.fields import Field
from rules.contract.values import Values
from rules.dmn.program import Program, compile_model
from rules.language import tree as t
from rules.language.evaluate import CannotEvaluate, evaluator
from rules.oracle.contract import read_contract


@dataclass(frozen=True)
class Prepared:
    given: dict[str, Any]
    values: Values | None  # The inputs and the original's steps, where those can be had.


class Models:
    def __init__(self, setup: dict[str, Any]) -> None:
        self.setup, self.reached = setup, set[int]()
        contract = read_contract(setup["contract"])
        self.inputs = dmn_host.as_sent(Field("group", fields=contract.inputs), any_null=False)
        self.contract = replace(contract, inputs=self.inputs.fields)
        self.original = self._compiled(setup["files"])
        steps = self.original.steps
        self._steps = evaluator(steps.let(t.Items(tuple(map(t.Name, steps.trees)))))

    def _compiled(self, texts: dict[str, str]) -> Program:
        return compile_model(texts[self.setup["path"]].encode(), self.contract, self.setup["function"])

    def prepare(self, given: dict[str, Any]) -> Prepared:
        with suppress(dmn_host.UnexpectedNull, dmn_host.WrongType, CannotEvaluate):
            values = dmn_host.from_wire("", self.inputs, given)
            return Prepared(given, values | dict(zip(self.original.steps.trees, self._steps(values), strict=True)))
        return Prepared(given, None)

    def load(self, texts: dict[str, str]) -> Callable[[], Callable[[Prepared], bytes | None]]:
        program = self._compiled(texts) if texts else self.original
        changed = self._changed_steps(program) if texts else None
        runner = cache(lambda: dmn_host.runner_of(program))

        @cache
        def in_full() -> Callable[[dict[str, Any]], dict[str, Any]]:
            """For inputs outside the contract."""
            file = Path("version.dmn").absolute()
            file.write_bytes((texts or self.setup["files"])[self.setup["path"]].encode())
            return dmn_host.load(self.setup | {"path": str(file)})[0]

        def answer(prepared: Prepared) -> bytes | None:
            """None where it is surely the original's."""
            if (values := prepared.values) is None:
                return reply(in_full(), prepared.given).encode()
            with suppress(CannotEvaluate):
                if changed is not None and all(step(values) == values[name] for name, step in changed):
                    return None
            return reply(runner(), {name: values[name] for name in self.inputs.fields}).encode()

        return lambda: answer

    def _changed_steps(self, program: Program) -> list[tuple[str, Callable[[Values], Any]]] | None:
        """None where more than steps differs."""
        theirs, ours = program.steps, self.original.steps
        if (program.outputs, theirs.faults, theirs.trees.keys()) != (
            self.original.outputs,
            ours.faults,
            ours.trees.keys(),
        ):
            return None
        return [(name, evaluator(tree)) for name, tree in theirs.trees.items() if tree != ours.trees[name]]
