from django.urls import path

from oracle_review.questions import settling, views

urlpatterns = [
    path("questions/", views.questions, name="questions"),
    path("questions/<int:record_id>/answer/", views.answer_question, name="answer-question"),
    path("questions/settle/", settling.settle, name="state-settle"),
]
