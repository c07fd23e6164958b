import pytest

from oracle_review.releases import services as releases
from rules.oracle.files import Zip
from rules.oracle.opening import read_oracle
from rules.oracle.stored.opened import stored_state
from tests.support.stored import library, opened
from tests.support.team import Team


@pytest.fixture
def lending(db, tmp_path):
    return Team(library(tmp_path / "library"))


def test_a_release_holds_what_the_folder_did(lending, tmp_path):
    lending.approve_everything()
    release = releases.make_release(lending.lead, "First")
    oracle, signed = read_oracle(Zip(releases.hand_over(lending.lead, release)))
    assert signed.sequence == 1
    assert oracle.hash == opened(tmp_path / "again").hash
    assert stored_state(oracle).gaps == []
    assert list(stored_state(oracle).contract.tables["loan"].excluded) == ["made"]
