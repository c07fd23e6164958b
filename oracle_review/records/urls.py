from django.urls import path

from oracle_review.records import list_views, source_urls, writing_urls

urlpatterns = [
    path("records/", list_views.records, name="records"),
    *source_urls.urlpatterns,
    *writing_urls.urlpatterns,
]
