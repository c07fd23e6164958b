from django.urls import path

from oracle_review.state_runs import views

urlpatterns = [
    path("candidates/applications/", views.applications, name="state-applications"),
    path("runs/<int:number>/recording/", views.recording, name="recording"),
]
