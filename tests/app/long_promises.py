"""More walks than CI has time for, and proof that a walk notices when a promise is broken."""

import pytest

from tests.support.promises.faults import FAULTS
from tests.support.promises.invariants import PROMISES
from tests.support.promises.stage import Broken
from tests.support.promises.walking import SHORT_WALKS, walk


@pytest.mark.parametrize("seed", range(15, 30))
@pytest.mark.parametrize(("about", "rounds"), [("everything", 4), ("disputes", 6)])
def test_the_promises_hold(db, tmp_path, about, rounds, seed):
    tally = walk(tmp_path, about, seed, rounds)
    assert tally["approved"] and tally["approve refused"]
    print(f"\n{about}, seed {seed}: {tally['steps']} steps")


@pytest.mark.parametrize("promise", PROMISES, ids=lambda promise: promise.__name__)
def test_the_short_walk_catches_a_fault_planted_against(db, tmp_path, monkeypatch, promise):
    plant, complaint = FAULTS[promise]
    plant(monkeypatch)
    with pytest.raises(Broken) as caught:
        walk(tmp_path, "everything", *SHORT_WALKS["everything"])
    assert complaint in caught.value.promises.get(promise, ""), caught.value
    print(f"\n{plant.__name__}: caught at step {len(caught.value.steps)}")
