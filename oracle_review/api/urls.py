from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.http import HttpRequest
from django.urls import URLPattern, path
from drf_spectacular.views import SpectacularAPIView

from oracle_review.api import (
    audits,
    candidates,
    comparisons,
    exports,
    figures,
    findings,
    history,
    imports,
    oracles,
    proposing,
    questions,
    records,
    releases,
    repairs,
    reviews,
    runs,
    source_changes,
    sources,
    suites,
)
from oracle_review.api.description import description
from oracle_review.api.views import TokenView
from oracle_review.records.models import CONTRACT, POLICY, Record

_ORACLE = "oracles/<uuid:oracle_id>/"
_SOURCE, _IMPORT, _CANDIDATE = "sources/<int:source_id>/", "imports/<int:upload_id>/", "candidates/<int:candidate_id>/"
_CHANGE = "source-changes/<int:change_id>/"
_one_record = proposing.OneRecord.as_view()


def _route(route: str, view: type[TokenView], name: str, **options: Any) -> URLPattern:
    return path(_ORACLE + route, view.as_view(**options), name=f"api-{name}")


def _of_record(part: str, view: type[TokenView]) -> URLPattern:
    """An id may hold slashes. Where one ends in this very word, the address is that record's own."""
    usual: Callable[..., Any] = view.as_view()

    @wraps(usual)
    def choose(request: HttpRequest, oracle_id: UUID, id: str) -> Any:
        is_whole_id = Record.objects.filter(oracle=oracle_id, key=f"{id}/{part}").exists()
        if is_whole_id and request.method != "POST":
            assert request.resolver_match is not None
            request.resolver_match.url_name = "api-record"  # By which an agent's token is let in.
            return _one_record(request, oracle_id=oracle_id, id=f"{id}/{part}")
        return usual(request, oracle_id=oracle_id, id=id)

    return path(f"{_ORACLE}records/<path:id>/{part}/", choose, name=f"api-record-{part}")


urlpatterns = [
    path("", description, name="api"),
    path("schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("token/", oracles.ThisToken.as_view(), name="api-token"),
    path("oracles/", oracles.Oracles.as_view(), name="api-oracles"),
    path("figures/", figures.AllFigures.as_view(), name="api-all-figures"),
    path("figures.csv", figures.AllFiguresAsCsv.as_view(), name="api-all-figures-csv"),
    _route("", oracles.OneOracle, "oracle"),
    _route("figures/", figures.Figures, "figures"),
    _route("figures.csv", figures.FiguresAsCsv, "figures-csv"),
    _route("people/", oracles.People, "people"),
    _route("agreement/", oracles.Agreement, "agreement"),
    _route("history/", history.History, "history"),
    _route("redactions/", history.Redactions, "redactions"),
    _route("sources/", sources.Sources, "sources"),
    _route(_SOURCE, sources.OneSource, "source"),
    _route(_SOURCE + "text/", sources.Text, "source-text"),
    _route(_SOURCE + "download/", sources.Original, "download-source"),
    _route(_SOURCE + "cited/", sources.Cited, "cited"),
    _route(_SOURCE + "uncited/", sources.Uncited, "uncited"),
    _route(_SOURCE + "revise/", source_changes.Revise, "revise"),
    _route(_SOURCE + "period/", source_changes.SetPeriod, "period"),
    _route("source-changes/", source_changes.Changes, "source-changes"),
    _route(_CHANGE, source_changes.OneChange, "source-change"),
    _route(_CHANGE + "passages/", source_changes.Passages, "changed-passages"),
    _route(_CHANGE + "records/", source_changes.Affected, "affected-records"),
    _route(_CHANGE + "retract/", source_changes.Retract, "retract-change"),
    _route(_CHANGE + "resume/", source_changes.Resume, "resume-change"),
    _route("contract/", proposing.Contract, "contract"),
    _route("contract/history/", reviews.Proposals, "contract-history", kind=CONTRACT),
    _route("contract/comments/", reviews.Comments, "contract-comments", kind=CONTRACT),
    _route("contract/retract/", proposing.Retract, "contract-retract", kind=CONTRACT),
    _route("policy/", proposing.Policy, "policy"),
    _route("policy/history/", reviews.Proposals, "policy-history", kind=POLICY),
    _route("policy/comments/", reviews.Comments, "policy-comments", kind=POLICY),
    _route("records/", proposing.Records, "records"),
    _of_record("history", reviews.Proposals),
    _of_record("comments", reviews.Comments),
    _of_record("suspend", proposing.Suspend),
    _of_record("withdraw", proposing.Withdraw),
    _of_record("retract", proposing.Retract),
    path(_ORACLE + "records/<path:id>/", _one_record, name="api-record"),
    _route("questions/", questions.Questions, "questions"),
    _route("questions/<path:id>/answer/", questions.Answer, "answer"),
    _route("imports/", imports.Imports, "imports"),
    _route(_IMPORT, imports.OneImport, "import"),
    _route(_IMPORT + "preview/", imports.Preview, "preview-import"),
    _route(_IMPORT + "start/", imports.Start, "start-import"),
    _route(_IMPORT + "problems/", imports.Problems, "import-problems"),
    _route("batches/", records.Batches, "batches"),
    _route("candidates/", candidates.Candidates, "candidates"),
    _route(_CANDIDATE, candidates.OneCandidate, "candidate"),
    _route(_CANDIDATE + "versions/", candidates.Versions, "versions"),
    _route(_CANDIDATE + "versions/<int:number>/download/", candidates.Code, "download-version"),
    _route(_CANDIDATE + "mistakes/", candidates.Mistakes, "mistakes"),
    _route(_CANDIDATE + "mistakes/<int:mistake_id>/", candidates.OneMistake, "mistake"),
    _route("runs/", runs.Runs, "runs"),
    _route("runs/<int:number>/", runs.OneRun, "run"),
    _route("runs/<int:number>/cancel/", runs.CancelRun, "cancel-run"),
    _route("runs/<int:number>/records/", runs.Outcomes, "run-records"),
    _route("runs/<int:number>/difference/", runs.RunDifference, "run-difference"),
    _route("runs/<int:number>/evidence/", runs.Evidence, "evidence"),
    _route("runs/<int:number>/recording/", runs.SignedRecording, "recording"),
    _route("findings/", findings.Findings, "findings"),
    _route("findings/<int:finding_id>/", findings.OneFinding, "finding"),
    _route("findings/<int:finding_id>/repair/", repairs.Repair, "finding-repair"),
    _route("findings/<int:finding_id>/comments/", findings.ItemComments, "finding-comments"),
    _route("comparisons/", comparisons.Comparisons, "comparisons"),
    _route("comparisons/<int:number>/", comparisons.OneComparison, "comparison"),
    _route("comparisons/<int:number>/cancel/", comparisons.Cancel, "cancel-comparison"),
    _route("splits/", findings.Splits, "splits"),
    _route("splits/<int:split_id>/", findings.OneSplit, "split"),
    _route("splits/<int:split_id>/comments/", findings.ItemComments, "split-comments"),
    _route("audits/", audits.Audits, "audits"),
    _route("audits/<int:number>/", audits.OneAudit, "audit"),
    _route("audits/<int:number>/cancel/", audits.CancelAudit, "cancel-audit"),
    _route("suggestions/", audits.Suggestions, "suggestions"),
    _route("suggestions/<int:number>/", audits.OneSuggesting, "suggesting"),
    _route("suggestions/<int:number>/cancel/", audits.CancelSuggesting, "cancel-suggesting"),
    _route("suites/", suites.Suites, "suites"),
    _route("suites/<int:number>/", suites.OneSuite, "suite"),
    _route("suites/<int:number>/questions/", suites.RaiseQuestion, "raise-question"),
    _route("releases/", releases.Releases, "releases"),
    _route("releases/<int:sequence>/", releases.OneRelease, "release"),
    _route("releases/<int:sequence>/download/", releases.Download, "download"),
    _route("releases/<int:sequence>/changes/", releases.Changes, "release-changes"),
    _route("exports/", exports.Formats, "formats"),
    _route("exports/download/", exports.Export, "download-export"),
]
