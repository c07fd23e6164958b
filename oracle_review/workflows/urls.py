from django.urls import path

from oracle_review.workflows import upload_views as views

urlpatterns = [
    path("records/import/", views.choose_file, name="import"),
    path("records/import/<int:upload_id>/", views.upload_page, name="upload"),
    path("records/import/<int:upload_id>/problems/", views.bad_cells, name="upload-problems"),
    path("records/import/<int:upload_id>/discard/", views.discard, name="discard-upload"),
]
