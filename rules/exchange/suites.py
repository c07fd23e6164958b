"""Suites for pytest and node:test. All that comes from the oracle goes into two data files, for a fixed runner."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from rules.checking.check import Checker, Report
from rules.checking.explaining import Lines, claim_lines, expected, grounds_lines
from rules.checking.held_back import left_on_the_server
from rules.checking.judging import judge
from rules.checking.plan import RecordPlan, Trial
from rules.checking.spaces import complexity
from rules.contract.comparing import as_answer
from rules.contract.fields import Field
from rules.exchange.export import Account, Contents, Settings, Subject
from rules.exchange.suite_data import field_data, tree_data, value_data, values_data
from rules.oracle.opening import Pin
from rules.oracle.records import REFUSED, Case, Question, Record, Reference
from rules.wording import escaped

_RUNNERS = Path(__file__).parent / "runners"
_HOSTS = [Path(__file__).parents[1] / "candidates" / name for name in ("python_host.py", "node_host.cjs")]
Data = dict[str, Any]


class _Tests:
    def __init__(self, subject: Subject, seed: int, account: Account) -> None:
        self.oracle, self.account, standing = subject.whole(), account, subject.standing()
        options = subject.references() if self.oracle.of_kind(Reference) else None
        checker = Checker(self.oracle, seed, options)
        self.parts = [checker.plan(span, {}) for span in checker.spans]
        self.report = Report(self.oracle, None, standing, Pin(), seed, [])
        self.doubts = checker.doubts(standing)
        account.carried = len(checker.records)
        account.require_some("case, assertion or relation")
        account.carried += len(self.oracle.of_kind(Question))
        account.notes += [f"With this oracle, `check` passes no candidate: {doubt}." for doubt in self.doubts]
        for mention in standing.suspensions if standing else ():
            account.leave_out(mention.id, "suspended records")

    def __iter__(self) -> Iterator[Data]:
        for part in self.parts:
            yield from (self._test(part.plan_at(at)) for at in range(len(part.records)))
        for question in self.oracle.of_kind(Question):
            yield self._head(question, []) | {"skip": _one_line(f"Open question: {question.asks}")}
        if self.report.standing and (held_back := self.report.standing.held_back):
            yield {"id": "(held-back cases)", "about": [], "skip": left_on_the_server(held_back).words()}
        if self.doubts:
            why = _one_line(f"Incomplete: {'; '.join(self.doubts)}")
            yield {"id": "(the check is complete)", "about": [], "skip": why}

    def _head(self, record: Record, claim: Lines) -> Data:
        about = [(label, _one_line(text)) for label, text in [*claim, *grounds_lines(self.report, record)]]
        return {"id": record.id, "kind": record.kind, "about": about}

    def _test(self, plan: RecordPlan) -> Data:
        record = plan.record
        if not plan.trials:
            why = judge(plan, self.oracle.contract, {}).why_unchecked
            self.account.leave_out(record.id, "records that check nothing, which show as skips")
            return self._head(record, claim_lines(record)) | {"skip": _one_line(f"Unchecked: {why}")}
        if isinstance(record, Case):
            claim = [("expected", expected(record)), *([("story", record.story)] if record.story else [])]
            trials = [{"given": msgspec.Raw(plan.trials[0].request.encode())}]
            return self._head(record, claim) | {"expect": _expect(record), "trials": trials}
        test = self._head(record, claim_lines(record))
        if plan.claim and not isinstance(record, Reference):
            test["then"] = tree_data(plan.claim.then)
        simplest_first = sorted(plan.trials, key=lambda trial: complexity(trial.given) + complexity(trial.extras))
        return test | {"trials": [self._trial(plan, trial) for trial in simplest_first]}

    def _trial(self, plan: RecordPlan, trial: Trial) -> Data:
        inputs = self.oracle.contract.inputs
        data: Data = {"given": values_data(trial.given, inputs)}
        if trial.after is not None:
            data["after"] = values_data(trial.after, inputs)
        if trial.extras:
            data["extras"] = value_data(trial.extras)
        if answer := plan.expected.get(trial.request):
            data |= {"expected": value_data(as_answer(answer.outputs)), "from_float": answer.from_float}
        return data


def _one_line(text: str) -> str:
    return escaped(re.sub(r"(?<!\s)\s*[\n\u2028\u2029]\s*", " ", text))


def _expect(case: Case) -> Any:
    if case.refused:
        return REFUSED
    return {
        name: {"form": wanted.form, "values": value_data(as_answer(wanted.values)), "within": value_data(wanted.within)}
        for name, wanted in case.expect.items()
    }


def _suite(subject: Subject, settings: Settings, account: Account, entry: dict[str, str], runner: str) -> Contents:
    tests, contract = _Tests(subject, settings.seed, account), subject.rulebook.contract
    suite = {
        "oracle": {"slug": subject.frame.slug, "hash": subject.hash()},
        "seed": str(settings.seed),
        "inputs": list(contract.inputs),
        "outputs": field_data(Field("group", fields=contract.outputs)),
    }
    programs = {name: _RUNNERS / source for name, source in entry.items()}
    programs |= {f"oracle_runner/{path.name}": path for path in [*sorted(_RUNNERS.glob(runner)), *_HOSTS]}
    return {name: [path.read_bytes()] for name, path in programs.items()} | {
        "suite.json": [(json.dumps(suite, indent=1) + "\n").encode()],
        "tests.jsonl": (msgspec.json.encode(test) + b"\n" for test in tests),
    }


def write_pytest(subject: Subject, settings: Settings, account: Account) -> Contents:
    name = f"test_{re.sub('[.-]', '_', subject.frame.slug)}_oracle.py"
    return _suite(subject, settings, account, {name: "pytest_entry.py"}, "python/*.py")


def write_node_test(subject: Subject, settings: Settings, account: Account) -> Contents:
    return _suite(subject, settings, account, {f"{subject.frame.slug}.test.cjs": "node_entry.cjs"}, "node/*.cjs")
