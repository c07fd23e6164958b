"""Every list that a dashboard counts, by the name that it has in links, in CSV and in the API."""

from collections.abc import Callable
from dataclasses import dataclass

from oracle_review.dashboards import backlogs, verdicts
from oracle_review.dashboards.backlogs import of_untriaged, on_shelves
from oracle_review.dashboards.facts import Facts
from oracle_review.dashboards.selections import Row, Selection
from oracle_review.dashboards.stale import stale_by_cause
from oracle_review.records.shelves import Label
from oracle_review.records.source_changes import is_sweeping

ALL = "all"
Parts = dict[str, Selection]


@dataclass(frozen=True)
class List:
    title: str
    noun: str
    parts: Callable[[Facts], Parts]


@dataclass(frozen=True)
class Trend:
    """A list whose parts are days."""

    title: str
    noun: str
    backlog: str


def _shelved(**parts: tuple[str, Callable[[Label], object]]) -> Callable[[Facts], Parts]:
    return lambda facts: {
        key: on_shelves(label, facts.oracle, facts.shelves, wanted) for key, (label, wanted) in parts.items()
    }


def _is_plainly_waiting(label: Label) -> bool:
    return label.waiting and label.state != "stale" and not label.disputed


def _triage(facts: Facts) -> Parts:
    splits = [item for item in facts.untriaged if item.is_split]
    return {
        ALL: of_untriaged("", facts.oracle, facts.untriaged),
        "splits": of_untriaged("Splits", facts.oracle, splits),
    }


def _oracles(facts: Facts) -> Parts:
    """Those that lack something for which there is nothing to count."""
    oracle, summary = facts.oracle, facts.audit.result.summary if facts.audit else {}
    is_examined = facts.is_audited and not summary.get("incomplete")
    lacks = {
        "empty": ("With nothing approved to check", not facts.checked, oracle.url("desk")),
        "gaps": ("With gold data that is not accounted for", facts.has_gaps, oracle.url("state-tables")),
        "untried": ("With no candidate", facts.checked and not facts.verdicts, oracle.url("candidates")),
        "changing": ("With a change to a source being applied", is_sweeping(oracle), oracle.url("sources")),
        "contradictory": ("With a contradiction", summary.get("contradictions"), oracle.url("overview")),
        "unaudited": (
            "With no full audit of what is approved",
            facts.checked and not is_examined and not oracle.is_state,
            oracle.url("audits"),
        ),
    }
    return {
        key: Selection.of(label, [Row(oracle, oracle.title, url)] * bool(does))
        for key, (label, does, url) in lacks.items()
    }


LISTS = {
    "review": List(
        "Awaiting review",
        "record",
        _shelved(all=("", lambda label: label.waiting), other=("Neither stale nor disputed", _is_plainly_waiting)),
    ),
    "review-by-age": List(
        "Awaiting review", "record", lambda facts: backlogs.review_by_age(facts.oracle, facts.shelves)
    ),
    "review-by-holder": List(
        "Waiting for", "record", lambda facts: backlogs.review_by_holder(facts.oracle, facts.shelves)
    ),
    "yours": List("Waiting for", "record", lambda facts: {ALL: backlogs.queue_of(facts.member, facts.shelves)}),
    "disputed": List("Disputed", "record", _shelved(all=("", lambda label: label.disputed))),
    "stale": List("Stale approvals", "approval", _shelved(all=("", lambda label: label.state == "stale"))),
    "stale-by-cause": List("Stale approvals", "approval", lambda facts: stale_by_cause(facts.oracle, facts.shelves)),
    "triage": List("To triage", "finding", _triage),
    "triage-by-age": List("To triage", "finding", lambda facts: backlogs.triage_by_age(facts.oracle, facts.untriaged)),
    "triage-by-owner": List(
        "To triage", "finding", lambda facts: backlogs.triage_by_owner(facts.oracle, facts.untriaged)
    ),
    "candidates": List("Candidates", "candidate", lambda facts: verdicts.by_standing(facts.oracle, facts.verdicts)),
    "failed": List("Failed", "record", lambda facts: verdicts.failed_by_kind(facts.oracle, facts.verdicts)),
    "passed": List("Passed", "record", lambda facts: verdicts.passed_by_kind(facts.oracle, facts.verdicts)),
    "oracles": List("Oracles", "oracle", _oracles),
}
TRENDS = {
    "review-by-day": Trend("Awaiting review at the end of the day", "record", "review"),
    "triage-by-day": Trend("To triage at the end of the day", "finding", "triage"),
}
