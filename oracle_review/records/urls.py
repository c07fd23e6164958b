from django.urls import path

from oracle_review.records import list_views, question_views, source_views, writing_views

urlpatterns = [
    path("records/", list_views.records, name="records"),
    path("records/new/<slug:kind>/", writing_views.new_record, name="new-record"),
    path("records/<int:record_id>/edit/", writing_views.edit_record, name="edit-record"),
    path("records/<int:record_id>/end/", writing_views.end_record, name="end-record"),
    path("records/<int:record_id>/retract/", writing_views.retract, name="retract"),
    path("contract/", writing_views.edit_contract, name="edit-contract"),
    path("questions/", question_views.questions, name="questions"),
    path("questions/<int:record_id>/answer/", question_views.answer_question, name="answer-question"),
    path("sources/", source_views.sources, name="sources"),
    path("sources/<int:source_id>/", source_views.source, name="source"),
    path("sources/<int:source_id>/original/", source_views.original, name="original"),
]
