from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from oracle_review.accounts.views import signed_in
from oracle_review.signin import passwords
from oracle_review.signin.forms import AddressForm, ChangePasswordForm, ForgottenForm, NewPasswordForm
from oracle_review.web.pages import errors_into, form_page
from oracle_review.web.refusals import Refused


def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm.from_request(request, user=signed_in(request))
    if not form.is_valid():
        return form_page(request, "signin/password.html", {"form": form, "name": form.user.username})
    passwords.change_password(user := form.save(commit=False))
    update_session_auth_hash(request, user)
    messages.success(request, "Your password is changed, and you are signed out everywhere else.")
    return redirect("account")


def reset_address(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = AddressForm.from_request(request, initial={"address": user.email})
    if not form.is_valid():
        return form_page(request, "signin/address.html", {"form": form})
    passwords.set_address(user, form.cleaned_data["address"])
    messages.success(request, "The address is saved." if form.cleaned_data["address"] else "The address is removed.")
    return redirect("account")


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm.from_request(request)
    if not passwords.can_mail_links():
        return render(request, "signin/forgotten.html")
    if not form.is_valid():
        return form_page(request, "signin/forgotten.html", {"form": form})
    passwords.ask_for_mail(form.cleaned_data["name"])
    return render(request, "signin/forgotten.html", {"asked": True})


@login_not_required
def reset_password(request: HttpRequest, secret: str) -> HttpResponse:
    link = passwords.live_links(secret).first()
    if link is None:
        raise Refused(passwords.SPENT_LINK)
    form = NewPasswordForm(link.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with errors_into(form):
            passwords.reset_password(secret, form.save(commit=False))
            login(request, link.user)
            messages.success(request, "Your password is changed. If someone else had it, revoke your tokens too.")
            return redirect("home")
    return form_page(request, "signin/password.html", {"form": form, "name": link.user.username})
