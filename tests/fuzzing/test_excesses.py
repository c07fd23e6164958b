"""Each is given to the real reader, in a process that is capped in memory and processor time."""

import pytest

from oracle_review.questions import services as questions
from rules.shapes import MAX_TEXT
from tests.support.fuzzing.capped import MEMORY_BYTES, capped, caps
from tests.support.fuzzing.excesses import REFUSED, refusal
from tests.support.fuzzing.long_inputs import LONG_INPUTS, get_through


@pytest.mark.parametrize("name", REFUSED)
def test_an_excess_is_refused_with_its_limit(name):
    assert REFUSED[name][1] in capped(refusal, name)


@pytest.mark.parametrize("name", LONG_INPUTS)
def test_long_input_within_the_limits_is_got_through(name):
    capped(get_through, name)


def test_a_comment_of_nothing_but_mentions_is_got_through():
    with caps():  # Here, where Django is set up.
        assert questions._MENTION.findall("@" * MAX_TEXT + " @ann") == ["ann"]


def test_the_caps_stop_a_runaway():
    with pytest.raises(AssertionError, match="MemoryError"):
        capped(bytearray, 2 * MEMORY_BYTES)
    with pytest.raises(AssertionError, match="killed at a cap"):
        capped(sum, range(10**12), seconds=1)
