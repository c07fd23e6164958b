from django.urls import path

from oracle_review.releases import views

urlpatterns = [
    path("releases/", views.releases, name="releases"),
    path("releases/<int:sequence>/", views.release, name="release"),
    path("releases/next/", views.next_release, name="next-release"),
    path("releases/<int:sequence>/changes/", views.release_difference, name="release-difference"),
    path("releases/<int:sequence>/download/", views.download_release, name="download-release"),
]
