from django.urls import path

from oracle_review.oracles import views

urlpatterns = [
    path("people/", views.people, name="people"),
    path("people/<int:user_id>/", views.set_roles, name="set-roles"),
    path("invitations/<int:invitation_id>/withdraw/", views.withdraw_invitation, name="withdraw-invitation"),
    path("history/", views.history, name="history"),
]
