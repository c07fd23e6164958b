import pytest

from tests.support.team import Team


@pytest.fixture
def team(db):
    """The cohort, just uploaded by the lead. Nothing is approved."""
    return Team()


@pytest.fixture
def approved(team):
    team.approve_everything()
    return team
