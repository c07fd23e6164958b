from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from oracle_review.accounts import views

urlpatterns = [
    path("", views.account, name="account"),
    path("sign-in/", LoginView.as_view(template_name="accounts/sign_in.html"), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("link/<str:secret>/", views.sign_in_link, name="sign-in-link"),
    path("tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke-token"),
]
