from django.urls import path

from oracle_review.runs import candidate_views, run_views

urlpatterns = [
    path("candidates/", candidate_views.candidate_list, name="candidates"),
    path("candidates/board/", candidate_views.candidate_board, name="board"),
    path("candidates/run/", candidate_views.run_all, name="run-all"),
    path("candidates/<int:candidate_id>/", candidate_views.candidate, name="candidate"),
    path("candidates/<int:candidate_id>/versions/<int:number>/", candidate_views.candidate_code, name="candidate-code"),
    path("runs/grid/", run_views.grid, name="grid"),
    path("runs/<int:number>/", run_views.run, name="run"),
    path("runs/<int:number>/cancel/", run_views.cancel, name="cancel-run"),
    path("runs/<int:number>/difference/", run_views.difference, name="run-difference"),
]
