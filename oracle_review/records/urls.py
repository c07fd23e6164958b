from django.urls import path

from oracle_review.records import list_views, question_views, source_urls, writing_urls

urlpatterns = [
    path("records/", list_views.records, name="records"),
    path("questions/", question_views.questions, name="questions"),
    path("questions/<int:record_id>/answer/", question_views.answer_question, name="answer-question"),
    *source_urls.urlpatterns,
    *writing_urls.urlpatterns,
]
