from django.urls import path

from oracle_review.records import source_views

urlpatterns = [
    path("sources/", source_views.sources, name="sources"),
    path("sources/<int:source_id>/", source_views.source, name="source"),
    path("sources/<int:source_id>/original/", source_views.original, name="original"),
]
