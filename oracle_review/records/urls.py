from django.urls import path

from oracle_review.records import list_views, migration_views, source_pane_views, source_views, writing_views
from oracle_review.records.stored import views as stored_views

urlpatterns = [
    path("records/", list_views.records, name="records"),
    path("records/new/<slug:kind>/", writing_views.new_record, name="new-record"),
    path("records/<int:record_id>/edit/", writing_views.edit_record, name="edit-record"),
    path("records/<int:record_id>/end/", writing_views.end_record, name="end-record"),
    path("records/<int:record_id>/retract/", writing_views.retract, name="retract"),
    path("tables/", stored_views.tables, name="state-tables"),
    path("tables/gold/", stored_views.gold, name="state-gold"),
    path("contract/", writing_views.edit_contract, name="edit-contract"),
    path("contract/migration/", migration_views.migration, name="migration"),
    path("sources/", source_views.sources, name="sources"),
    path("sources/<int:source_id>/", source_views.source, name="source"),
    path("sources/<int:source_id>/original/", source_views.original, name="original"),
    path("sources/<int:source_id>/cited/", source_views.cited, name="source-cited"),
    path("sources/<int:source_id>/citers/", source_views.citers, name="source-citers"),
    path("sources/<int:source_id>/text/", source_pane_views.text, name="source-text"),
    path("sources/<int:source_id>/contents/", source_pane_views.contents, name="source-contents"),
    path("sources/<int:source_id>/search/", source_pane_views.find, name="source-search"),
    path("sources/<int:source_id>/pages/", source_pane_views.page, name="source-pages"),
    path("sources/<int:source_id>/pages/<int:number>/", source_pane_views.page, name="source-page"),
    path("sources/<int:source_id>/pages/<int:number>/picture/", source_pane_views.picture, name="source-picture"),
]
