"""Running exported suites with the real tools, and reading each record's outcome from their reports."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

from rules.candidates.candidate import Options, find_candidate
from rules.checking.check import check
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
        for kind in KINDS:
            write_folder(Export(Subject.of_draft(self.oracle), FORMATS[kind], Settings(seed)).contents, folder / kind)

    def run(self, kind, candidate, **variables):
        """The exit status, and for each test its outcome and what it said."""
        report, suite = self.folder / "report.xml", self.folder / kind
        if kind == "pytest":
            call = [*self.python, "-m", "pytest", "-q", "--assert=plain", f"--junitxml={report}", suite]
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
        return done.returncode, tests

    def checked(self, candidates, **options):
        """For each candidate, each record's outcome by `check`. A question is always a skip."""
        found = [find_candidate(str(name), Options(**options)) for name in candidates]
        questions = {record.id: "unchecked" for record in self.oracle.records if record.kind == "question"}
        results = check(self.oracle, found, seed=self.seed).candidates
        return [{each.record.id: each.outcome for each in result.records()} | questions for result in results]

    def assert_agreement(self, candidates, kinds=KINDS):
        outcomes = self.checked(candidates)
        for candidate, wanted in zip(candidates, outcomes, strict=True):
            for kind in kinds:
                status, tests = self.run(kind, candidate)
                assert {name: outcome for name, (outcome, _) in tests.items()} == wanted, (kind, candidate)
                assert status == ("failed" in wanted.values()), (kind, candidate)
        return outcomes
