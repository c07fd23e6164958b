import pytest

from oracle_review.jobs import services as jobs
from tests.support.places import TICKETS
from tests.support.shelves import assert_shelves_are_true
from tests.support.team import Team


@pytest.fixture(autouse=True)
def no_heartbeat(monkeypatch):
    """Its thread could not see into a test's transaction. The system tests cover it."""
    monkeypatch.setattr(jobs, "HEARTBEAT_SECONDS", 3600)


@pytest.fixture
def team(db):
    """The cohort, just uploaded by the lead. Nothing is approved."""
    yield Team()
    assert_shelves_are_true()


@pytest.fixture
def tickets(db):
    """An approved contract with room for any number of cases, and no record."""
    team = Team(TICKETS)
    team.approve(":contract")
    yield team
    assert_shelves_are_true()


@pytest.fixture
def approved(team):
    team.approve_everything()
    return team
