"""Every route within an oracle, taken from the URL configuration so that none is missed."""

from importlib import import_module
from pkgutil import iter_modules

from django.urls import get_resolver, reverse

from oracle_review.audit.suggesting import start_suggesting
from oracle_review.audit.suites import add_report
from oracle_review.oracles.services import invite
from oracle_review.workflows.upload_services import receive_sheet
from tests.support import route_values
from tests.support.suite_reports import suite_report


def every_route(team, key):
    """Needs a run with a finding for the record `key`, and a release."""
    oracle = team.oracle
    invite(team.lead, ["viewer"])
    team.compare("any_evidence", "includes_without_evidence")
    team.audit(oracle.candidates.first().latest_version())
    start_suggesting(team.engineer)
    add_report(team.engineer, suite_report(oracle.slug))
    values = {
        "split_id": oracle.splits.first().pk,
        "oracle_id": oracle.pk,
        "record_id": team.record(key).pk,
        "id": key,
        "kind": "case",
        "user_id": team.viewer.user.pk,
        "invitation_id": oracle.invitations.last().pk,
        "source_id": oracle.source_revisions.first().pk,
        "candidate_id": oracle.candidates.first().pk,
        "finding_id": oracle.findings.filter(record__key=key).first().pk,
        "batch_id": oracle.batches.first().pk,
        "upload_id": receive_sheet(team.lead, "cases.csv", b"diagnosis\nyes").pk,
        "number": 1,
        "sequence": 1,
    }
    for module in iter_modules(route_values.__path__):
        values |= import_module(f"{route_values.__name__}.{module.name}").prepare(team, key)
    routes = {}
    for name, ([(_, parameters)], *_) in get_resolver().reverse_dict.items():
        if isinstance(name, str) and "oracle_id" in parameters:
            question = (
                {"record_id": oracle.records.filter(kind="question").first().pk} if name == "answer-question" else {}
            )
            routes[name] = reverse(name, kwargs={parameter: (values | question)[parameter] for parameter in parameters})
    return routes
