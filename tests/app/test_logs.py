import json
import logging

import pytest
from django.test import Client

from oracle_review.accounts import services as accounts
from oracle_review.jobs.services import enqueue, execute
from oracle_review.logs import JsonLines

PRIVATE = "patient-4711"


@pytest.fixture
def logged(caplog):
    caplog.set_level(logging.INFO, "oracle_review")

    def entries():
        lines = [JsonLines().format(record) for record in caplog.records]
        assert not any(PRIVATE in line or "\n" in line for line in lines)
        return [json.loads(line) for line in lines]

    return entries


def go_wrong(*arguments):
    try:
        int(PRIVATE)
    except ValueError as error:
        raise KeyError(PRIVATE) from error


def test_a_page_that_goes_wrong_logs_its_route_and_frames_and_no_text(db, logged, monkeypatch):
    monkeypatch.setattr(accounts, "live_links", go_wrong)
    assert Client(raise_request_exception=False).get(f"/account/link/{PRIVATE}/?q={PRIVATE}").status_code == 500
    fault, request = logged()
    assert fault["route"] == request["route"] == "account/link/<str:secret>/"
    assert [error["type"] for error in fault["errors"]] == ["builtins.KeyError", "builtins.ValueError"]
    assert fault["errors"][0]["frames"][-1].endswith("in go_wrong")
    assert (request["method"], request["status"]) == ("GET", 500)


def test_a_job_that_goes_wrong_is_named_and_a_librarys_words_are_left_out(db, logged):
    execute((job := enqueue("any")).pk, go_wrong)
    logging.getLogger("waitress").error(f"Exception while serving /{PRIVATE}")
    logging.getLogger("celery").error("Cannot connect to %s", PRIVATE)
    messages = [entry["message"] for entry in logged()]
    assert messages == [f"Job {job.pk} went wrong on attempt 1", "", "Cannot connect to %s"]
