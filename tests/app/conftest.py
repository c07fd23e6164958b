import os

import pytest

from oracle_review.jobs import pacing
from oracle_review.jobs import services as jobs
from oracle_review.workflows import upload_jobs, upload_services, views
from tests.support.places import TICKETS
from tests.support.replaying import replayed
from tests.support.shelves import assert_shelves_are_true
from tests.support.team import Team
from tests.support.world import the_world


@pytest.fixture(autouse=True)
def no_heartbeat(monkeypatch):
    """Its thread could not see into a test's transaction. The system tests cover it."""
    monkeypatch.setattr(jobs, "HEARTBEAT_SECONDS", 3600)


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    """No other writer is waiting for a gap."""
    monkeypatch.setattr(pacing, "PAUSE_SECONDS", 0)


@pytest.fixture
def large(monkeypatch):
    """Every file counts as large, and is stored two records at a time."""
    monkeypatch.setattr(upload_services, "SMALL_TEXT_BYTES", 0)
    monkeypatch.setattr(views, "SMALL_FOLDER_BYTES", 0)
    monkeypatch.setattr(upload_jobs, "CHUNK", 2)


def _with_a_contract():
    team = Team(TICKETS)
    team.approve(":contract")
    return team


def _all_approved():
    team = Team()
    team.approve_everything()
    return team


@pytest.fixture
def team(db):
    """The cohort, just uploaded by the lead. Nothing is approved."""
    yield replayed(Team)
    assert_shelves_are_true()


@pytest.fixture
def tickets(db):
    """An approved contract with room for any number of cases, and no record."""
    yield replayed(_with_a_contract)
    assert_shelves_are_true()


@pytest.fixture
def approved(db):
    """The cohort, with every record approved."""
    yield replayed(_all_approved)
    assert_shelves_are_true()


@pytest.fixture
def world(db, settings, monkeypatch, tmp_path_factory):
    """One of everything that a route can name, with hostile text throughout."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    with the_world(settings, monkeypatch, shared / "world") as made:
        yield made
