from django.contrib.auth.views import LogoutView
from django.urls import path

from oracle_review.accounts import views

urlpatterns = [
    path("", views.account, name="account"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("link/<str:secret>/", views.sign_in_link, name="sign-in-link"),
    path("tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke-token"),
]
