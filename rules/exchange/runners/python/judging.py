"""One record, judged on a candidate's answers."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

from .answers import Answer
from .candidates import Candidate
from .expressions import Evaluation, OraclesFault, OutputNotGiven, UnusableAnswer
from .values import Field, State, compare_numbers, decode, each_number, round_places, same, show

Data = dict[str, Any]
SHOWN_FAILURES = 3
PASSED, NOT_GIVEN, NOT_ASKED = "passed", "with an optional output not given", "not asked, after 3 time-outs"


class Wrong(Exception):
    pass


def read_suite(folder: Path) -> tuple[Data, list[Data]]:
    with (folder / "tests.jsonl").open("rb") as lines:
        tests = [json.loads(line) for line in lines if line.strip()]
    return decode(json.loads((folder / "suite.json").read_bytes())), tests


def judge(record: Data, candidate: Candidate) -> tuple[str, str]:
    """The outcome, which is passed, failed or unchecked, and what to say of it."""
    if "skip" in record:
        return "unchecked", " ".join([record["skip"], *(f"[{label}: {text}]" for label, text in record["about"])])
    if candidate.load_error:
        return "failed", candidate.load_error
    claim, verdicts, failures = decode(record.get("then") or record.get("expect")), Counter[str](), []
    for trial in record["trials"]:
        sides = [trial[side] for side in ("given", "after") if side in trial]
        answers = [answer for given in sides if (answer := candidate.ask(given))]
        try:
            is_asked = len(answers) == len(sides)
            verdicts[_verdict(record, claim, trial, answers, candidate.outputs) if is_asked else NOT_ASKED] += 1
        except Wrong as error:
            failures.append((trial, answers, str(error)))
    if failures:
        return "failed", _explained(record, failures)
    if verdicts[PASSED] and not verdicts[NOT_ASKED]:
        return "passed", ""
    return "unchecked", "Unchecked: " + ", ".join(f"{count} {why}" for why, count in verdicts.items())


def _verdict(record: Data, claim: Any, trial: Data, answers: list[Answer], outputs: Field) -> str:
    """PASSED, or why it is skipped."""
    kinds = {answer.kind for answer in answers}
    if claim == "refused" and kinds == {"refused"}:
        return PASSED
    if kinds != {"outputs"}:
        raise Wrong("it refused an input that the contract accepts" if kinds <= {"refused", "outputs"} else "")
    if claim == "refused":
        raise Wrong("it answered an input that it must refuse")
    if record["kind"] == "case":
        given = answers[0].outputs
        met = [_meets(answers[0], name, claim[name], outputs["fields"][name]) for name in claim if name in given]
        holds = all(met) if met else NOT_GIVEN
    elif record["kind"] == "reference":
        expected = Answer("outputs", outputs=decode(trial["expected"]), from_float=trial["from_float"])
        holds = expected.is_like(answers[0], outputs)
    else:
        holds = _holds(claim, decode(trial), answers, outputs)
    if holds is False:
        raise Wrong
    return PASSED if holds is True else holds


def _meets(answer: Answer, name: str, wanted: Data, field: Field) -> bool:
    actual, values, from_float = answer.outputs[name], wanted["values"], answer.from_float
    if wanted["form"] not in ("about", "between"):
        return any(same(actual, value, field, from_float) for value in values) != (wanted["form"] == "not")
    if isinstance(actual, State):
        return False
    if field["type"] == "date":
        return bool(values[0] <= actual <= values[-1])
    low, high = values[0] - wanted["within"], values[-1] + wanted["within"]
    return compare_numbers(actual, low, field, from_float) >= 0 >= compare_numbers(actual, high, field, from_float)


def _rounded(value: Any, field: Field) -> Any:
    return round_places(value, field["places"]) if "places" in field else value


def _holds(then: list[Any], trial: Data, answers: list[Answer], outputs: Field) -> bool | str:
    first, *second = (each_number(answer.outputs, outputs, _rounded) for answer in answers)
    values = trial["given"] | trial.get("extras", {})
    if not second:
        values |= first
    else:
        for side, facts in (("before", trial["given"] | first), ("after", trial["after"] | second[0])):
            values |= {f"{side}.{name}": value for name, value in facts.items()}
    try:
        holds = Evaluation(values, any(answer.from_float for answer in answers))(then)
    except OutputNotGiven:
        return NOT_GIVEN
    except UnusableAnswer as error:
        raise Wrong(error) from None
    except OraclesFault as error:
        raise Wrong(f"the record cannot be evaluated, which is the oracle's fault: {error}") from None
    if isinstance(holds, State):
        raise Wrong(f"the record needs true or false, and got {holds.value}")
    return "left unknown" if holds is None else bool(holds)


def _explained(record: Data, failures: list[tuple[Data, list[Answer], str]]) -> str:
    count = f" on {len(failures)} of {len(record['trials'])} inputs" if record["kind"] != "case" else ""
    lines = []
    for trial, answers, problem in failures[:SHOWN_FAILURES]:
        facts = decode(trial)
        lines += [("given", show(facts["given"])), ("got", str(answers[0]))]
        if "after" in facts:
            changed = {name: value for name, value in facts["after"].items() if value != facts["given"][name]}
            lines += [("changed", show(changed)), ("then got", str(answers[1]))]
        lines += [("expected", show(facts["expected"]))] if "expected" in facts else []
        lines += [("problem", problem)] if problem else []
    listed = "".join(f"\n  {label:10}{text}" for label, text in [*lines, *record["about"]])
    return f"The {record['kind']} {record['id']} fails{count}.{listed}"
