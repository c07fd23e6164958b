from django.urls import path

from oracle_review.releases import views

urlpatterns = [
    path("releases/", views.releases, name="releases"),
    path("releases/<int:sequence>/", views.release, name="release"),
    path("releases/<int:sequence>/download/", views.download_release, name="download-release"),
]
