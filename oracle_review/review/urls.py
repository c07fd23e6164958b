from django.urls import path

from oracle_review.review import batch_views, queue_views, record_views, views

urlpatterns = [
    path("queue/", queue_views.desk, name="desk"),
    path("review/", queue_views.queue, name="queue"),
    path("agreement/", queue_views.agreement, name="agreement"),
    path("review/undo/", views.undo, name="undo"),
    path("review/<int:record_id>/", views.review, name="review"),
    path("records/<int:record_id>/", record_views.record, name="record"),
    path("records/<int:record_id>/look/", record_views.look, name="look"),
    path("records/<int:record_id>/make-visible/", record_views.make_visible, name="make-visible"),
    path("batches/<int:batch_id>/", batch_views.batch, name="batch"),
    path("policy/", record_views.edit_policy, name="edit-policy"),
]
