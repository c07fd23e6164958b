from django.urls import path

from oracle_review.drafting import views

urlpatterns = [
    path("drafting/", views.drafts, name="drafts"),
    path("drafting/acceptance/", views.acceptance, name="acceptance"),
    path("drafting/from/<int:source_id>/", views.start, name="start-draft"),
    path("drafting/<int:number>/", views.draft, name="draft"),
    path("drafting/<int:number>/dropped/", views.dropped, name="dropped-from-draft"),
    path("drafting/<int:number>/prompt/", views.prompt, name="prompt-of-draft"),
    path("drafting/<int:number>/cancel/", views.cancel, name="cancel-draft"),
    path("drafting/<int:number>/resume/", views.resume, name="resume-draft"),
    path("drafting/<int:number>/look/", views.look, name="look-at-draft"),
]
