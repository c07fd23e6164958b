from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from oracle_review.accounts.models import User
from oracle_review.accounts.services import issue_sign_in_link
from oracle_review.oracles.access import member_of
from oracle_review.oracles.services import invite, set_roles
from oracle_review.web.refusals import Refused
from tests.support.team import browser_of, token_client, user

NEW_ACCOUNT = {"username": "newcomer", "password1": "correct horse battery", "password2": "correct horse battery"}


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
