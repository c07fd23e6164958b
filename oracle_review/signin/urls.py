from django.contrib.auth.views import LoginView
from django.urls import path

from oracle_review.signin import password_views, people_views, sso_views
from oracle_review.signin.forms import SignInForm

urlpatterns = [
    path("sign-in/", LoginView.as_view(template_name="signin/sign_in.html", form_class=SignInForm), name="sign-in"),
    path("password/", password_views.change_password, name="change-password"),
    path("password/address/", password_views.reset_address, name="reset-address"),
    path("password/forgotten/", password_views.forgotten, name="forgotten-password"),
    path("password/reset/<str:secret>/", password_views.reset_password, name="reset-password"),
    path("sso/", sso_views.start, name="sso"),
    path("sso/return/", sso_views.come_back, name="sso-return"),
    path("sso/connect/", sso_views.connect, name="sso-connect"),
    path("sso/join/", sso_views.join, name="sso-join"),
    path("all/", people_views.accounts, name="accounts"),
    path("all/<int:user_id>/deactivate/", people_views.deactivate, name="deactivate"),
    path("all/<int:user_id>/reactivate/", people_views.reactivate, name="reactivate"),
    path("all/<int:user_id>/operator/", people_views.set_operator, name="set-operator"),
]
