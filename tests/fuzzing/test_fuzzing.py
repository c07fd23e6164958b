"""A short, seeded run of each fuzzer. `long_fuzzing` has the long one."""

from functools import partial

import pytest

from rules.errors import InputError
from tests.support.fuzzing.capped import capped
from tests.support.fuzzing.running import fuzz
from tests.support.fuzzing.targets import TARGETS


@pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.__name__)
def test_each_input_gives_a_result_or_a_clear_error(target):
    tally = capped(fuzz, target, 0, TARGETS[target], seconds=60)
    assert not tally.faults, "\n".join(tally.faults)
    assert tally.outcomes["read"] and tally.outcomes["refused"]


def throw(error):
    raise error


@pytest.mark.parametrize(
    "error",
    [KeyError("a"), InputError("it is wrong"), InputError("found ['a']", "line 1"), InputError(" ", "line 1")],
    ids=["another exception", "no place", "a repr", "no words"],
)
def test_the_fuzzer_notices(error):
    assert fuzz(lambda random: partial(throw, error), 0, 1).outcomes == {"faulty": 1}
