from functools import partial

import pytest

from rules.drafting.endpoint import SECTION_SIZE
from tests.support.drafts import IN_TWO_SECTIONS, Drafters
from tests.support.model_server import model_server
from tests.support.replaying import replayed
from tests.support.shelves import assert_shelves_are_true

SHORT, LONG = partial(Drafters, None), partial(Drafters, None, IN_TWO_SECTIONS)


@pytest.fixture
def model(db, monkeypatch):
    with model_server() as server:
        for name, value in (server.environment | {SECTION_SIZE: "300"}).items():
            monkeypatch.setenv(name, value)
        yield server
    assert_shelves_are_true()


@pytest.fixture
def lung(model):
    team = replayed(SHORT)
    team.server = model
    return team


@pytest.fixture
def long(model):
    team = replayed(LONG)
    team.server = model
    return team
