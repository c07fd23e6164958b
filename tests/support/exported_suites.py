"""Running exported suites with the real tools, and reading each record's outcome from their reports."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch
from xml.etree import ElementTree

from rules.candidates.candidate import Options, find_candidate
from rules.checking.check import check
from rules.checking.plan import Planner
from rules.exchange.destinations import write_folder
from rules.exchange.export import Export, Settings, Subject
from rules.exchange.formats import FORMATS
from rules.oracle.opening import open_oracle

KINDS = ("pytest", "node-test")


def only_pytest(folder):
    """The command for a Python that can import pytest, and no other package."""
    for name in ("pytest", "_pytest", "py", "pluggy", "iniconfig", "packaging", "pygments"):
        origin = Path(importlib.util.find_spec(name).origin)
        target = origin.parent if origin.name == "__init__.py" else origin
        (folder / target.name).symlink_to(target)
    return ["env", f"PYTHONPATH={folder}", sys.executable, "-S", "-P"]


class Suites:
    """An oracle, exported for both tools."""

    def __init__(self, oracle, folder, python, seed=0):
        self.oracle, self.folder, self.python, self.seed = open_oracle(oracle)[0], folder, python, seed
        self.plans, self.latest, subject = {}, {}, Subject.of_draft(self.oracle)
        with self.planning_once():
            for kind in KINDS:
                write_folder(Export(subject, FORMATS[kind], Settings(seed)).contents, folder / kind)

    def planning_once(self):
        """A plan depends only on the record and the seed, and making it takes most of these tests' time."""
        plan = Planner.plan

        def remembered(planner, record, also=()):
            key = (planner.seed, planner.generated, record.id, len(also))
            return self.plans.get(key) or self.plans.setdefault(key, plan(planner, record, also))

        return patch.object(Planner, "plan", remembered)

    def run(self, kind, candidate, **variables):
        """The exit status, and for each test its outcome and what it said."""
        report, suite = self.folder / "report.xml", self.folder / kind
        if kind == "pytest":
            call = [
                *self.python,
                "-m",
                "pytest",
                "-q",
                "--assert=plain",
                "-pno:cacheprovider",
                f"--junitxml={report}",
                suite,
            ]
        else:
            call = ["node", "--test", "--test-reporter=junit", f"--test-reporter-destination={report}"]
            call += suite.glob("*.test.cjs")
        environment = {"PATH": os.environ["PATH"], "TZ": "Pacific/Honolulu", "ORACLE_PYTHON": sys.executable}
        environment |= {"ORACLE_CANDIDATE": str(candidate)} | variables
        done = subprocess.run(call, env=environment, cwd=self.folder, capture_output=True, timeout=300)
        tests = {}
        for test in ElementTree.parse(report).iter("testcase"):
            name = test.get("name").removeprefix("test_record[").removesuffix("]")
            outcome = {"failure": "failed", "error": "broken", "skipped": "unchecked"}
            told = [(outcome[each.tag], f"{each.get('message')} {each.text}") for each in test if each.tag in outcome]
            tests[name] = told[0] if told else ("passed", "")
        report.unlink()
        self.latest[kind] = tests
        return done.returncode, tests

    def checked(self, candidates):
        """For each candidate, each record's outcome by `check`. A question is always a skip."""
        found = [find_candidate(str(name), Options()) for name in candidates]
        questions = {record.id: "unchecked" for record in self.oracle.records if record.kind == "question"}
        with self.planning_once():
            results = check(self.oracle, found, seed=self.seed).candidates
        return [{each.record.id: each.outcome for each in result.records()} | questions for result in results]

    def assert_agreement(self, candidates, *, all_in_both=False):
        """The last candidate runs in both suites, and the others in that of their own language."""
        outcomes = self.checked(candidates)
        for candidate, wanted in zip(candidates, outcomes, strict=True):
            own = "pytest" if ".py:" in str(candidate) else "node-test"
            for kind in KINDS if all_in_both or candidate is candidates[-1] else [own]:
                status, tests = self.run(kind, candidate)
                assert {name: outcome for name, (outcome, _) in tests.items()} == wanted, (kind, candidate)
                assert status == ("failed" in wanted.values()), (kind, candidate)
        return outcomes
