"""Two answers to one input fail a candidate, even where each alone would pass."""

import pytest

from tests.support.oracles import checked, oracle_of

ANY_ANSWER = """
inputs: {n: {type: integer, min: 0, max: 999}}
outputs: {y: {type: number, tolerance: 0.01}}
records: [{id: a, kind: assertion, then: y >= 0}]
"""


@pytest.mark.parametrize(
    "code",
    [
        "import random\ndef rule(n): return random.random() * 100",
        "seen = set()\ndef rule(n):\n    again = n in seen; seen.add(n); return int(again)",
        # Steady within one process, whatever the order.
        "memory = {}\ndef rule(n): return memory.setdefault(n // 500, n)",
        "seen = set()\ndef rule(n):\n    if n in seen: raise ValueError\n    seen.add(n); return 1",
    ],
)
def test_a_candidate_that_does_not_keep_to_its_answers_is_unstable(tmp_path, code):
    result = checked(tmp_path, oracle_of(ANY_ANSWER), code)
    finding = result["findings"][0]
    assert (result["verdict"], finding["kind"]) == ("fail", "unstable")
    assert finding["actual"] != finding["actual_again"]


def test_a_difference_within_the_tolerance_is_no_instability(tmp_path):
    result = checked(tmp_path, oracle_of(ANY_ANSWER), "import random\ndef rule(n): return n + random.random() / 1000")
    assert (result["verdict"], result["asked_again"]) == ("pass", 200)


def test_a_case_that_is_right_only_the_first_time_fails(tmp_path):
    oracle = oracle_of(ANY_ANSWER.replace("assertion, then: y >= 0", "case, given: {n: 1}, expect: {y: 1}"))
    [finding] = checked(tmp_path, oracle, "calls = []\ndef rule(n):\n    calls.append(n); return len(calls)")[
        "findings"
    ]
    assert [finding[key] for key in ("kind", "actual", "actual_again")] == ["unstable", {"y": "1"}, {"y": "2"}]
