from django.urls import path

from oracle_review.exports import views

urlpatterns = [
    path("releases/export/", views.exports, name="exports"),
    path("releases/<int:sequence>/export/", views.export_release, name="export-release"),
]
