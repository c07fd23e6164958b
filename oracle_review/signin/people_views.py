from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from oracle_review.accounts.models import User
from oracle_review.accounts.views import signed_in
from oracle_review.oracles.access import oracles_of
from oracle_review.signin import people
from oracle_review.web.pages import Form, errors_into, form_page, paged
from oracle_review.web.refusals import require


def _subject(request: HttpRequest, user_id: int) -> User:
    require(people.why_not_manage(signed_in(request)))
    user = get_object_or_404(User, pk=user_id)
    require(people.why_not_manage(signed_in(request), user))
    return user


def accounts(request: HttpRequest) -> HttpResponse:
    require(people.why_not_manage(signed_in(request)))
    wanted = request.GET.get("q", "").strip()
    users = User.objects.filter(username__icontains=wanted).select_related("identity").order_by("username")
    page = paged(request, users.annotate(oracle_count=Count("grants__oracle", distinct=True)))
    return render(request, "signin/accounts.html", {"page": page, "wanted": wanted})


def deactivate(request: HttpRequest, user_id: int) -> HttpResponse:
    user, form = _subject(request, user_id), Form.from_request(request)
    for oracle in oracles_of(user):
        if successors := people.successors(oracle, user):
            label = f"The new lead of {oracle.title}"
            form.fields[str(oracle.pk)] = forms.ModelChoiceField(successors, label=label, empty_label="Choose")
    if form.is_valid():
        with errors_into(form):
            people.deactivate(signed_in(request), user, form.cleaned_data)
            messages.success(request, f"{user.username} is deactivated. Their reviews stand.")
            return redirect("accounts")
    return form_page(request, "signin/deactivate.html", {"form": form, "person": user})


@require_POST
def reactivate(request: HttpRequest, user_id: int) -> HttpResponse:
    people.reactivate(signed_in(request), user := _subject(request, user_id))
    messages.success(request, f"{user.username} can sign in again. A lead must invite them back to each oracle.")
    return redirect("accounts")


@require_POST
def set_operator(request: HttpRequest, user_id: int) -> HttpResponse:
    user, wanted = _subject(request, user_id), request.POST.get("operator") == "yes"
    people.set_operator(signed_in(request), user, wanted)
    messages.success(request, f"{user.username} is {'now' if wanted else 'no longer'} an operator.")
    return redirect("accounts")
