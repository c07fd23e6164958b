from django.urls import path

from oracle_review.redaction import views

urlpatterns = [
    path("history/redactions/", views.redactions, name="redactions"),
    path("history/redactions/new/", views.redact, name="redact"),
]
