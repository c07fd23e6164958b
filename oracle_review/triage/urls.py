from django.urls import path

from oracle_review.triage import comparison_views, split_views, views
from oracle_review.triage.models import Blame

_FINDING = "triage/<int:finding_id>/"

urlpatterns = [
    path("triage/", views.triage, name="triage"),
    path(_FINDING, views.finding, name="finding"),
    path(_FINDING + "program/", views.blame, {"blamed": Blame.PROGRAM}, name="blame-program"),
    path(_FINDING + "adapter/", views.blame, {"blamed": Blame.ADAPTER}, name="blame-adapter"),
    path(_FINDING + "erratum/", views.blame, {"blamed": Blame.ERRATUM}, name="blame-erratum"),
    path(_FINDING + "oracle/", views.blame_oracle, name="blame-oracle"),
    path(_FINDING + "source/", views.blame_source, name="blame-source"),
    path("triage/splits/<int:split_id>/", split_views.split, name="split"),
    path("triage/splits/<int:split_id>/look/", split_views.look, name="look-at-split"),
    path("comparisons/", comparison_views.compare, name="compare"),
    path("comparisons/<int:number>/", comparison_views.comparison, name="comparison"),
    path("comparisons/<int:number>/cancel/", comparison_views.cancel, name="cancel-comparison"),
]
