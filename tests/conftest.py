import gc
import os
import shutil

import pytest
from django.db import connection
from hypothesis import HealthCheck, settings

from tests.support.once import migrated_database, migrated_template

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
gc.set_threshold(200_000, 20, 50)  # As the command does. The default costs a twelfth of the tests' time.


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail where a browser, Node or a service is missing")
    parser.addoption("--screenshots", metavar="FOLDER", help="save a picture of each page that the browser tests visit")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    # Other people's data is not ours to ship, so its absence is always a skip.
    if report.skipped and item.config.getoption("--no-skips") and "shared" not in report.longrepr[2]:
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def migrated(pytestconfig):
    """An empty SQLite database. Migrating one for each process and server would take CI minutes."""
    return migrated_database(pytestconfig.cache)


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_keepdb, django_db_modify_db_settings, request):
    """pytest-django starts from a copy of a migrated database. On SQLite it lies in the scratch data folder."""
    if connection.vendor != "sqlite":
        connection.settings_dict["TEST"]["TEMPLATE"] = migrated_template(os.environ["DATABASE_URL"])
        return django_db_keepdb
    shutil.copy(request.getfixturevalue("migrated"), connection.settings_dict["TEST"]["NAME"])
    return True
