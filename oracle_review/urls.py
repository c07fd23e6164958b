from django.conf import settings
from django.urls import include, path

from oracle_review.dashboards.inbox_views import inbox
from oracle_review.dashboards.views import home
from oracle_review.demo.views import switch_account
from oracle_review.jobs.views import health
from oracle_review.oracles.views import invitation
from oracle_review.questions.views import all_questions
from oracle_review.runs.candidate_views import uploaded_code
from oracle_review.workflows.views import new_oracle

_WITHIN_AN_ORACLE = (
    "dashboards",
    "workflows",
    "oracles",
    "records",
    "questions",
    "review",
    "releases",
    "runs",
    "state_runs",
    "triage",
    "audit",
    "revisions",
    "exports",
    "evidence",
    "drafting",
    "redaction",
)

handler500 = "oracle_review.web.outages.server_error"
urlpatterns = [
    path("", home, name="home"),
    path("inbox/", inbox, name="inbox"),
    path("questions/", all_questions, name="all-questions"),
    path("healthz", health, name="health"),
    path("account/", include("oracle_review.accounts.urls")),
    path("account/", include("oracle_review.signin.urls")),
    path("invitations/<str:secret>/", invitation, name="invitation"),
    path("uploaded-code/", uploaded_code, name="uploaded-code"),
    path("oracles/new/", new_oracle, name="new-oracle"),
    *(path("oracles/<uuid:oracle_id>/", include(f"oracle_review.{app}.urls")) for app in _WITHIN_AN_ORACLE),
    path("api/v1/", include("oracle_review.api.urls")),
    *([path("demo/switch/", switch_account, name="switch-account")] if settings.DEMO else []),
]
