from django.urls import path

from oracle_review.revisions import passage_views, views

urlpatterns = [
    path("sources/<int:source_id>/revise/", views.revise, name="revise-source"),
    path("sources/<int:source_id>/period/", views.period, name="source-period"),
    path("sources/changes/<int:change_id>/", views.change, name="source-change"),
    path("sources/changes/<int:change_id>/records/", views.records, name="change-records"),
    path("sources/<int:source_id>/to/<int:new_id>/", passage_views.changed_passage, name="changed-passage"),
    path("sources/<int:source_id>/to/<int:new_id>/choose/", passage_views.choose, name="choose-passage"),
    path("sources/<int:source_id>/counterparts/<int:record_id>/", passage_views.counterpart, name="counterpart"),
]
