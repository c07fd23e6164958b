"""A table or column that the application has, and nobody has classified, becomes a question."""

import logging
from typing import Any

from django.db import transaction

from oracle_review.history.services import Log
from oracle_review.records.services import revise
from oracle_review.runs.models import Run
from oracle_review.web.refusals import Refused
from rules.canonical import digest
from rules.errors import InputError, shorten
from rules.gate.report import Report
from rules.oracle.record_reader import is_plain_id
from rules.oracle.stored.gaps import question_about
from rules.state.findings import STORE, UNCLASSIFIED

MOST_IN_ONE_RUN = 20
logger = logging.getLogger(__name__)


def question_id(table: str, column: str | None) -> str:
    """Always the same, so that it is asked once, whichever runs and applications meet it."""
    noun = "column" if column else "table"
    readable = f"new-{noun}-{table}.{column}" if column else f"new-{noun}-{table}"
    is_usable = is_plain_id(readable) and readable.isprintable() and not {" ", "/"} & set(readable)
    return readable if is_usable else f"new-{noun}-{digest([table, column])[-12:]}"


def _question(run: Run, table: str, column: str) -> dict[str, Any]:
    name = run.version.candidate.name
    return {
        "id": question_id(table, column),
        "kind": "question",
        "asks": question_about(shorten(table, 200), shorten(column, 200)),
        "basis": "local",
        "because": f"Run {run.number} found it in the store of {name}, and no record says how it is compared.",
        "origin": {"kind": "candidate", "name": name},
    }


def ask_about_the_unclassified(run: Run, report: Report, log: Log) -> None:
    """Each is a proposal of whoever started the run. The caller holds the oracle's lock."""
    assert run.started_by is not None  # An application never runs by itself.
    findings = (failure.finding for failure in report.failures if failure.kind in UNCLASSIFIED)
    new = [_question(run, each.table, each.field or "") for each in findings if each and each.side == STORE]
    asked = set(run.oracle.records.filter(kind="question").values_list("key", flat=True))
    for key, question in list({each["id"]: each for each in new if each["id"] not in asked}.items())[:MOST_IN_ONE_RUN]:
        try:
            with transaction.atomic():
                record, is_new = run.oracle.records.get_or_create(key=key, defaults={"kind": "question"})
                if is_new:
                    revise(log, record, question, run.started_by)
        except (InputError, Refused) as error:  # The finding says the same, and must not be lost over this.
            logger.warning("Run %s could not raise a question: %s", run.pk, type(error).__name__)
