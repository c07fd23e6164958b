"""Which routes each kind of oracle has. One that is not named here is for decision oracles alone."""

from django.http import HttpRequest

from oracle_review.oracles.models import Oracle

FOR_STATE = ("state-", "api-state-")  # How the names of its own routes start.
_PAGES = """
    overview figure-list figures-csv people set-roles withdraw-invitation history redactions redact
    records record new-record edit-record end-record retract look batch edit-policy questions answer-question
    desk queue review undo agreement
    sources source original source-cited source-citers source-text source-contents source-search source-pages
    source-page source-picture uncited revise-source source-change change-records changed-passage choose-passage
    releases release next-release release-difference download-release
    candidates board run-all candidate run cancel-run run-difference grid recording
    triage finding blame-program blame-adapter blame-erratum blame-oracle blame-source
"""
_API = """
    oracle figures figures-csv people agreement history redactions policy policy-history policy-comments
    records record record-history record-comments record-suspend record-withdraw record-retract batches
    questions answer imports import
    sources source source-text download-source cited uncited revise source-changes source-change changed-passages
    affected-records retract-change resume-change
    candidates candidate versions runs run cancel-run run-records run-difference recording finding-repair
    releases release download release-changes findings finding finding-comments
"""
FOR_BOTH = frozenset({*_PAGES.split(), *(f"api-{name}" for name in _API.split())})
ONLY_FOR_DECISIONS = "This is for decision oracles, which have inputs and outputs. This is a state oracle."
ONLY_FOR_STATE = "This is for state oracles, which say what an application stores. This is a decision oracle."


def why_not_route(oracle: Oracle, name: str) -> str:
    if name in FOR_BOTH or name.startswith(FOR_STATE) == oracle.is_state:
        return ""
    return ONLY_FOR_DECISIONS if oracle.is_state else ONLY_FOR_STATE


def why_not_open(oracle: Oracle, request: HttpRequest) -> str:
    return why_not_route(oracle, request.resolver_match.url_name or "") if request.resolver_match else ""
