from django.urls import path

from oracle_review.triage import views

urlpatterns = [
    path("triage/", views.triage, name="triage"),
    path("triage/<int:finding_id>/", views.triage, name="finding"),
    path("triage/<int:finding_id>/program/", views.blame_program, name="blame-program"),
    path("triage/<int:finding_id>/oracle/", views.blame_oracle, name="blame-oracle"),
    path("triage/<int:finding_id>/source/", views.blame_source, name="blame-source"),
]
