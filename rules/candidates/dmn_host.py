"""Hosts a DMN model, by evaluating the tree that it compiles to."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from rules.contract.fields import Field
from rules.contract.numbers import MAX_DIGITS, is_number, numeral, simplest
from rules.contract.values import Value, Values
from rules.dmn.program import Program, compile_model
from rules.dmn.xml_reading import read_file
from rules.language import tree as t
from rules.language.decimals import to_34_digits
from rules.language.evaluate import CannotEvaluate, evaluator
from rules.oracle.contract import read_contract

Reply = dict[str, Any]
_LONGEST = 10**MAX_DIGITS


class WrongType(Exception):
    pass


class UnexpectedNull(Exception):
    pass


def load(setup: dict[str, Any]) -> tuple[Callable[[dict[str, Any]], Reply], str]:
    content, contract = read_file(Path(setup["path"])), read_contract(setup["contract"])

    @cache
    def prepared(any_null: bool) -> tuple[Field, Program, Callable[[Values], Reply]]:
        inputs = as_sent(Field("group", fields=contract.inputs), any_null)
        program = compile_model(content, replace(contract, inputs=inputs.fields), setup["function"])
        return inputs, program, runner_of(program)

    def answer(given: dict[str, Any], any_null: bool = False) -> Reply:
        inputs, _, run = prepared(any_null)
        try:
            return run(from_wire("", inputs, given))
        except UnexpectedNull:  # A case outside the contract. The usual tree does not test for null there.
            return answer(given, any_null=True)
        except WrongType as error:
            return {"refused": str(error)}
        except CannotEvaluate as error:
            return {"error": str(error)}

    return answer, f"DMN {prepared(False)[1].version}"


def as_sent(spec: Field, any_null: bool) -> Field:
    """The field as the wire has it, where none is already null or text."""
    return replace(
        spec,
        may_be_unknown=any_null or spec.may_be_unknown or spec.may_be_none,
        may_be_none=False,
        of=spec.of and as_sent(spec.of, any_null),
        fields={name: as_sent(inner, any_null) for name, inner in spec.fields.items()},
    )


def runner_of(program: Program) -> Callable[[Values], Reply]:
    faults = program.steps.faults
    outputs = t.Group(tuple(program.outputs), tuple(program.outputs.values()))
    evaluate = evaluator(program.steps.let(t.Items((outputs, *(fault.condition for fault in faults)))))

    @cache
    def matching_rules(index: int) -> Callable[[Values], Value]:
        return evaluator(program.steps.let(t.Items(faults[index].rules)))

    def run(values: Values) -> Reply:
        result, *broken = evaluate(values)
        if True not in broken:
            return {"value": _to_wire(result)}
        index = broken.index(True)
        numbers = [str(number) for number, matches in enumerate(matching_rules(index)(values), 1) if matches]
        return {faults[index].kind: faults[index].message + (f" (rules {', '.join(numbers)})" if numbers else "")}

    return run


def from_wire(name: str, spec: Field, raw: Any) -> Value:
    if raw is None or (raw == "none" and spec.may_be_unknown and spec.type not in ("text", "choice")):
        if spec.may_be_unknown:
            return None
        raise UnexpectedNull
    match spec.type, raw:
        case ("boolean", bool()) | ("text" | "choice", str()) | ("integer" | "number", int()):
            return raw
        case "integer" | "number", {"$number": text} | {"$integer": text}:
            return simplest(Fraction(text))
        case "date", {"$date": text}:
            return date.fromisoformat(text)
        case "list", list():
            return tuple(from_wire(name, spec.item, item) for item in raw)
        case "group", dict():
            return {key: from_wire(key, inner, raw.get(key)) for key, inner in spec.fields.items()}
    raise WrongType(f"{name} is not of type {spec.type}")


def _to_wire(value: Value) -> Any:
    if isinstance(value, dict):
        return {name: _to_wire(inner) for name, inner in value.items()}
    if isinstance(value, tuple):
        return [_to_wire(item) for item in value]
    if isinstance(value, date):
        return {"$date": value.isoformat()}
    if not is_number(value):
        return value
    if max(abs(value.numerator), value.denominator) < _LONGEST:
        return value.numerator if value.denominator == 1 else {"$fraction": [value.numerator, value.denominator]}
    rounded = to_34_digits(value)
    if rounded is None:
        return None
    if max(abs(rounded.numerator), rounded.denominator) >= _LONGEST:
        raise CannotEvaluate(f"it gave a number past the limit of {MAX_DIGITS} digits")
    return {"$number": numeral(rounded)}
