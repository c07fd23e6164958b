"""Every reader, on FUZZ_TIMES as many inputs as in CI, from FUZZ_SEED; and what each excess costs."""

import os
from statistics import median

import pytest

from tests.support.fuzzing.capped import capped, cost_of
from tests.support.fuzzing.excesses import REFUSED, refusal
from tests.support.fuzzing.long_inputs import LONG_INPUTS, get_through
from tests.support.fuzzing.running import fuzz
from tests.support.fuzzing.targets import TARGETS

SEED, TIMES = int(os.environ.get("FUZZ_SEED", "1")), int(os.environ.get("FUZZ_TIMES", "20"))


@pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.__name__)
def test_each_of_many_inputs_gives_a_result_or_a_clear_error(target):
    tally = capped(fuzz, target, SEED, TARGETS[target] * TIMES, seconds=60 * TIMES)
    print(f"\n{target.__name__}: {dict(tally.outcomes)} in {tally.seconds:.1f} s", *tally.faults, sep="\n  ")
    assert not tally.faults


@pytest.mark.parametrize(("give", "names"), [(refusal, REFUSED), (get_through, LONG_INPUTS)], ids=["refused", "long"])
def test_each_excess_stays_under_the_caps(give, names):
    """The costs include making the input, but not the process in which a source or gold data is read."""
    costs = {name: capped(cost_of, give, name) for name in names}
    for at, unit in enumerate(["s", "MB"]):
        amounts = {name: cost[at] for name, cost in costs.items()}
        most = max(amounts, key=amounts.get)
        print(f"\n{len(names)} inputs: median {median(amounts.values()):.2f} {unit}, most {amounts[most]:.2f} ({most})")
