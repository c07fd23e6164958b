from django.urls import path

from oracle_review.evidence import views

urlpatterns = [
    path("runs/<int:number>/records/<int:record_id>/", views.record_then, name="record-then"),
    path("runs/<int:number>/evidence/", views.report, name="evidence"),
    path("runs/<int:number>/evidence/download/", views.download_report, name="download-evidence"),
    path("runs/<int:number>/evidence/audit/", views.start_audit, name="audit-run"),
]
