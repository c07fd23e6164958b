import re
import uuid
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from oracle_review.accounts.models import User
from oracle_review.accounts.services import issue_sign_in_link
from oracle_review.history.models import Event
from oracle_review.oracles.access import member_of
from oracle_review.oracles.services import invite, set_roles
from oracle_review.releases.services import make_release
from oracle_review.web.refusals import Refused
from tests.support.routes import every_route
from tests.support.team import Team, browser_of, token_client, user

NEW_ACCOUNT = {"username": "newcomer", "password1": "correct horse battery", "password2": "correct horse battery"}


@pytest.fixture
def routes(approved):
    approved.run()
    make_release(approved.engineer, "")
    return every_route(approved, "diagnosis-alone")


def test_an_outsider_cannot_tell_that_an_oracle_exists(approved, routes):
    outsider, absent = user("outsider", is_operator=True, is_superuser=True), str(uuid.uuid4())
    clients = {False: browser_of(outsider), True: token_client(outsider)}
    assert len(routes) > 40
    for name, url in routes.items():
        for method in ("get", "post"):
            ask = getattr(clients[name.startswith("api")], method)
            real, imagined = ask(url), ask(url.replace(str(approved.oracle.pk), absent))
            assert real.status_code == 404 or (real.status_code == 405 and name.startswith("api")), name
            assert (real.status_code, real.content) == (imagined.status_code, imagined.content), name


def test_nothing_is_open_to_someone_who_is_not_signed_in(routes):
    for name, url in routes.items():
        assert Client().get(url).status_code == (401 if name.startswith("api") else 302), name


def test_another_oracles_things_cannot_be_reached_through_ones_own(approved, routes):
    other, client = Team(), browser_of(approved.lead)
    set_roles(other.lead, other.lead.user, ["lead", "reviewer"])
    for name, url in routes.items():
        if re.search(r"/\d+/", url) and not name.startswith("api") and name != "set-roles":
            crossed = url.replace(str(approved.oracle.pk), str(other.oracle.pk))
            assert {client.get(crossed).status_code, client.post(crossed).status_code} - {405} == {404}, name


def test_every_page_opens_or_refuses_for_every_role(approved, routes):
    for member in (approved.lead, approved.reviewer, approved.engineer, approved.viewer):
        client = browser_of(member)
        for name, url in routes.items():
            if not name.startswith("api"):
                assert client.get(url, follow=True).status_code in (200, 403, 405), name
            if not name.startswith("api") and member is approved.reviewer:
                assert client.get(url, {"page": "x", "skip": "²", "cite": "{"}, follow=True).status_code < 500, name


def test_a_viewer_changes_nothing(approved, routes):
    client, before = browser_of(approved.viewer), Event.objects.count()
    data = {"roles": "lead", "text": "A source.", "name": "x", "reason": "So.", "note": "So.", "action": "withdraw"}
    for url in routes.values():
        assert client.post(url, data).status_code < 500
    assert Event.objects.count() == before


def test_an_invitation_works_once_and_adds_to_the_roles_held(team):
    link = f"/invitations/{invite(team.lead, ['reviewer', 'engineer'])}/"
    assert Client().post(link, NEW_ACCOUNT).status_code == 302
    assert member_of(user("newcomer"), team.oracle.pk).roles == {"reviewer", "engineer"}
    assert Client().post(link, NEW_ACCOUNT | {"username": "another"}).status_code == 403
    browser_of(team.viewer).post(f"/invitations/{invite(team.lead, ['engineer'])}/")
    assert member_of(team.viewer.user, team.oracle.pk).roles == {"viewer", "engineer"}


def test_an_invitation_ends_with_time_or_with_its_senders_role(team):
    old, orphaned = (f"/invitations/{invite(team.lead, ['lead'])}/" for _ in range(2))
    team.oracle.invitations.filter(pk=team.oracle.invitations.first().pk).update(
        expires=timezone.now() - timedelta(seconds=1)
    )
    assert [Client().get(link).status_code for link in (old, orphaned)] == [403, 200]
    set_roles(team.lead, team.second.user, ["lead"])
    set_roles(team.lead, team.lead.user, [])
    assert Client().get(orphaned).status_code == 403


def test_the_last_lead_cannot_leave(team):
    with pytest.raises(Refused, match="needs a lead"):
        set_roles(team.lead, team.lead.user, ["viewer"])
    assert member_of(team.lead.user, team.oracle.pk).roles == {"lead"}


def test_the_first_account_is_made_by_the_newest_link_once(db):
    replaced, link = (f"/account/link/{issue_sign_in_link(None)}/" for _ in range(2))
    assert Client().post(replaced, NEW_ACCOUNT).status_code == 403
    assert Client().post(link, NEW_ACCOUNT | {"password1": "short", "password2": "short"}).status_code == 422
    assert Client().post(link, NEW_ACCOUNT).status_code == 302
    assert Client().post(link, NEW_ACCOUNT | {"username": "another"}).status_code == 403
    assert User.objects.get().is_operator


def test_no_demo_shortcut_exists_outside_the_demo(db):
    visitor = user("reviewer", is_demo=True)
    assert browser_of(visitor).post("/demo/switch/", {"account": "reviewer"}).status_code == 404
    assert Client().get(f"/account/link/{issue_sign_in_link(visitor)}/").status_code == 403
    assert token_client(visitor).get("/api/v1/oracles/").status_code == 401


def test_pages_have_a_strict_policy_and_htmx_never_swaps_in_the_sign_in_page(team):
    assert "default-src 'self'" in browser_of(team.lead).get("/").headers["Content-Security-Policy"]
    assert Client().get(team.url("board"), headers={"HX-Request": "true"}).headers["HX-Refresh"] == "true"
