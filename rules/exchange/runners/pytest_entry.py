"""A test for each line of tests.jsonl, on the candidate that ORACLE_CANDIDATE names. See README.txt.

These tests can be edited, and so they are no gate. To gate CI, run `oracle-review check` on a pinned release.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE))

from oracle_runner.candidates import Candidate, in_utc  # type: ignore[import-not-found]  # noqa: E402
from oracle_runner.judging import judge, read_suite  # type: ignore[import-not-found]  # noqa: E402

SUITE, TESTS = read_suite(HERE)
# These would steer a terminal, or break a report in XML.
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


@pytest.fixture(scope="module")
def candidate() -> Iterator[Any]:
    with in_utc(), Candidate(SUITE) as loaded:
        yield loaded


@pytest.mark.parametrize("record", TESTS, ids=[test["id"] for test in TESTS])
def test_record(record: dict[str, Any], candidate: Any) -> None:
    outcome, message = judge(record, candidate)
    message = CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", message)
    if outcome == "failed":
        pytest.fail(message, pytrace=False)
    if outcome == "unchecked":
        pytest.skip(message)
