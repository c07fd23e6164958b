from django.urls import path

from oracle_review.records import writing_views

urlpatterns = [
    path("records/new/<slug:kind>/", writing_views.new_record, name="new-record"),
    path("records/<int:record_id>/edit/", writing_views.edit_record, name="edit-record"),
    path("records/<int:record_id>/end/", writing_views.end_record, name="end-record"),
    path("records/<int:record_id>/retract/", writing_views.retract, name="retract"),
    path("contract/", writing_views.edit_contract, name="edit-contract"),
]
