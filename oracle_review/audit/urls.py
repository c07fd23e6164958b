from django.urls import path

from oracle_review.audit import engineer_views, source_views, views

urlpatterns = [
    path("audit/", views.latest, name="latest-audit"),
    path("audits/", views.audits, name="audits"),
    path("audits/<int:number>/", views.audit, name="audit"),
    path("audits/<int:number>/look/", views.look, name="look-at-audit"),
    path("audits/<int:number>/cancel/", views.cancel_audit, name="cancel-audit"),
    *(path(f"audits/<int:number>/{part}/", views.part, {"name": part}, name=f"audit-{part}") for part in views.PARTS),
    path("audits/of-a-release/", views.audit_release, name="audit-release"),
    path("suggestions/", views.suggest, name="suggest"),
    path("suggestions/<int:number>/", views.suggesting, name="suggesting"),
    path("suggestions/<int:number>/cancel/", views.cancel_suggesting, name="cancel-suggesting"),
    path("sources/<int:source_id>/uncited/", source_views.uncited, name="uncited"),
    path("candidates/<int:candidate_id>/mistakes/", engineer_views.named_mistakes, name="named-mistakes"),
    path("suites/", engineer_views.suite_reports, name="suite-reports"),
    path("suites/<int:number>/", engineer_views.suite_report, name="suite-report"),
]
