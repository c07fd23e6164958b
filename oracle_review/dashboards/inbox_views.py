from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from oracle_review.accounts.views import signed_in
from oracle_review.dashboards.waiting import waiting_on
from oracle_review.inbox.models import Subscription
from oracle_review.inbox.services import mark_read, notices_of, subscribe
from oracle_review.web.pages import Form, form_page, paged


class DigestForm(Form):
    address = forms.EmailField(
        required=False,
        max_length=254,
        label="Your email address",
        widget=forms.EmailInput({"autocomplete": "email"}),
        help_text="At most one message a day, and only when something waits. Leave it blank for none.",
    )


def inbox(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    address = Subscription.objects.filter(user=user).values_list("address", flat=True).first()
    form = DigestForm.from_request(request, initial={"address": address})
    if settings.MAIL_URL and form.is_valid():
        subscribe(user, address := form.cleaned_data["address"])
        messages.success(request, f"Your digest will go to {address}." if address else "You will get no email.")
        return redirect("inbox")
    page = paged(request, notices_of(user).select_related("oracle").order_by("is_read", "-pk"))
    notices = list(page)
    mark_read(user.notices.filter(pk__in=[notice.pk for notice in notices]))
    context = {
        "page": page,
        "notices": notices,
        "waiting": waiting_on(user),
        "form": form,
        "has_mail": settings.MAIL_URL,
    }
    return form_page(request, "inbox/inbox.html", context)
