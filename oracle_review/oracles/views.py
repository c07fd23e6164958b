from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from oracle_review.accounts.forms import AccountForm
from oracle_review.accounts.models import User
from oracle_review.history.models import Chain
from oracle_review.oracles import services
from oracle_review.oracles.access import Member, member_view
from oracle_review.oracles.models import Role
from oracle_review.web.pages import Form, absolute_url, errors_into, form_page, paged

_ROLES = [
    (Role.REVIEWER, "Reviewer: approves records"),
    (Role.ENGINEER, "Engineer: submits candidates"),
    (Role.LEAD, "Lead: manages people and policy"),
    (Role.VIEWER, "Viewer: reads only"),
]


class RolesForm(Form):
    roles = forms.MultipleChoiceField(choices=_ROLES, widget=forms.CheckboxSelectMultiple)


@member_view()
def people(request: HttpRequest, member: Member) -> HttpResponse:
    form, link = RolesForm.from_request(request), ""
    if form.is_valid():
        link = absolute_url(request, reverse("invitation", args=[services.invite(member, form.cleaned_data["roles"])]))
        form = RolesForm()
    roles: dict[User, list[str]] = {}
    for grant in member.oracle.grants.select_related("user").order_by("user__username"):
        roles.setdefault(grant.user, []).append(grant.role)
    context = {
        "form": form,
        "link": link,
        "people": roles.items(),
        "colleagues": [user for user in services.colleagues(member.user) if user not in roles],
        "all_roles": Role.values,
        "invitations": services.open_invitations().filter(oracle=member.oracle).order_by("pk"),
        "days": services.INVITATION_DAYS,
    }
    return render(request, "oracles/people.html", context)


@member_view("manage")
@require_POST
def set_roles(request: HttpRequest, member: Member, user_id: int) -> HttpResponse:
    user = get_object_or_404(services.colleagues(member.user), pk=user_id)
    roles = [role for role in Role.values if role in request.POST.getlist("roles")]
    services.set_roles(member, user, roles)
    messages.success(request, f"{user.username} is now {', '.join(roles) or 'no member of this oracle'}.")
    return redirect(member.oracle.url("people") if roles or user != member.user else "home")


@member_view("manage")
@require_POST
def withdraw_invitation(request: HttpRequest, member: Member, invitation_id: int) -> HttpResponse:
    services.withdraw_invitation(member, get_object_or_404(member.oracle.invitations, pk=invitation_id))
    messages.success(request, "The invitation no longer works.")
    return redirect(member.oracle.url("people"))


@login_not_required
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    invited = services.find_invitation(secret)
    form = AccountForm(request.POST or None)
    if isinstance(request.user, User) and request.method == "POST":
        services.accept_invitation(invited, request.user)
        return redirect(invited.first_page)
    if form.is_valid():
        with errors_into(form):
            services.accept_invitation(invited, user := form.save(commit=False))
            login(request, user)
            return redirect(invited.first_page)
    return form_page(request, "oracles/invitation.html", {"form": form, "invitation": invited})


@member_view()
def history(request: HttpRequest, member: Member) -> HttpResponse:
    chain = Chain.objects.get(key=str(member.oracle.pk))
    page = paged(request, chain.events.order_by("-sequence"))
    return render(request, "oracles/history.html", {"page": page, "chain": chain})
