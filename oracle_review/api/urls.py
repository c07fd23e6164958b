from django.urls import path
from drf_spectacular.views import SpectacularAPIView

from oracle_review.api import audits, candidates, comparisons, views
from oracle_review.api.description import description

_ORACLE = "oracles/<uuid:oracle_id>/"

urlpatterns = [
    path("", description, name="api"),
    path("schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("oracles/", views.Oracles.as_view(), name="api-oracles"),
    path(_ORACLE, views.OneOracle.as_view(), name="api-oracle"),
    path(_ORACLE + "records/", views.Records.as_view(), name="api-records"),
    path(_ORACLE + "records/<path:id>/", views.OneRecord.as_view(), name="api-record"),
    path(_ORACLE + "candidates/", candidates.Candidates.as_view(), name="api-candidates"),
    path(_ORACLE + "runs/", views.Runs.as_view(), name="api-runs"),
    path(_ORACLE + "runs/<int:number>/", views.OneRun.as_view(), name="api-run"),
    path(_ORACLE + "runs/<int:number>/cancel/", views.CancelRun.as_view(), name="api-cancel-run"),
    path(_ORACLE + "comparisons/", comparisons.Comparisons.as_view(), name="api-comparisons"),
    path(_ORACLE + "comparisons/<int:number>/", comparisons.OneComparison.as_view(), name="api-comparison"),
    path(_ORACLE + "comparisons/<int:number>/cancel/", comparisons.Cancel.as_view(), name="api-cancel-comparison"),
    path(_ORACLE + "audits/", audits.Audits.as_view(), name="api-audits"),
    path(_ORACLE + "audits/<int:number>/", audits.OneAudit.as_view(), name="api-audit"),
    path(_ORACLE + "audits/<int:number>/cancel/", audits.CancelAudit.as_view(), name="api-cancel-audit"),
    path(_ORACLE + "suggestions/", audits.Suggestions.as_view(), name="api-suggestions"),
    path(_ORACLE + "suggestions/<int:number>/", audits.OneSuggesting.as_view(), name="api-suggesting"),
    path(_ORACLE + "suggestions/<int:number>/cancel/", audits.CancelSuggesting.as_view(), name="api-cancel-suggesting"),
    path(_ORACLE + "releases/", views.Releases.as_view(), name="api-releases"),
    path(_ORACLE + "releases/<int:sequence>/", views.OneRelease.as_view(), name="api-release"),
    path(_ORACLE + "releases/<int:sequence>/download/", views.Download.as_view(), name="api-download"),
]
