import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from oracle_review.accounts.models import User
from oracle_review.history.services import INSTALLATION, first_break
from oracle_review.jobs.models import Job
from oracle_review.jobs.services import execute
from oracle_review.oracles.access import member_of
from oracle_review.oracles.services import found_oracle, invite
from oracle_review.releases.services import make_release
from oracle_review.signin import attempts, passwords
from oracle_review.signin.models import Attempt, ResetLink
from rules.oracle.files import Zip
from rules.oracle.opening import read_oracle
from tests.support.mail import free_port, postbox_at
from tests.support.team import browser_of, token_client, user

PASSWORD, NEW = "correct horse battery", {"new_password1": "a staple or two", "new_password2": "a staple or two"}


@pytest.fixture
def person(db):
    return User.objects.create_user("reviewer", "reviewer@example.org", PASSWORD)


def sign_in(name="reviewer", password=PASSWORD, address="127.0.0.1"):
    return Client().post("/account/sign-in/", {"username": name, "password": password}, REMOTE_ADDR=address)


def is_signed_in(client):
    return client.get("/account/").status_code == 200


@pytest.mark.parametrize("name", ["reviewer", "nobody"])
def test_ten_wrong_passwords_close_a_name_for_a_while_whether_or_not_it_exists(person, name):
    for spelling in [name, name.upper()] * 5:
        assert "Please enter a correct" in sign_in(spelling, "a guess").text
    assert "Too many wrong passwords. Try again in 15 minutes" in sign_in(name).text
    assert not Attempt.objects.filter(name__icontains=name).exists()
    Attempt.objects.update(at=timezone.now() - attempts.WINDOW)
    assert sign_in().status_code == 302


def test_the_right_password_wipes_the_count(person):
    for _ in range(2):
        for _ in range(9):
            sign_in(password="a guess")
        assert sign_in().status_code == 302


def test_guesses_at_many_names_close_their_address_alone(person, monkeypatch):
    monkeypatch.setattr(attempts, "MOST_FROM_AN_ADDRESS", 3)
    for number in range(3):
        for address in ("192.0.2.1", "127.0.0.1"):
            sign_in(f"name{number}", address=address)
    assert [sign_in(address=each).status_code for each in ("192.0.2.1", "192.0.2.2", "127.0.0.1")] == [200, 302, 302]


def test_a_new_password_needs_the_old_and_signs_out_other_browsers(person):
    here, elsewhere = browser_of(person), browser_of(person)
    assert "That is not your password" in here.post("/account/password/", NEW | {"password": "a guess"}).text
    assert Attempt.objects.count() == 1
    assert here.post("/account/password/", NEW | {"password": PASSWORD}).status_code == 302
    assert (is_signed_in(here), is_signed_in(elsewhere)) == (True, False)
    assert [sign_in(password=each).status_code for each in (PASSWORD, NEW["new_password1"])] == [200, 302]


def test_a_forgotten_password_is_reset_by_mail_once_and_the_page_tells_nothing(person, settings):
    assert "<input" not in Client().get("/account/password/forgotten/").text
    port = free_port()
    settings.MAIL_URL, settings.MAIL_FROM = f"smtp://127.0.0.1:{port}", "oracle@example.org"
    settings.PUBLIC_URL = "https://oracles.example.org"
    old = browser_of(person)
    assert old.post("/account/password/address/", {"address": "x@example.org", "password": "no"}).status_code == 422
    old.post("/account/password/address/", {"address": "own@example.org", "password": PASSWORD})
    names = ("Reviewer", "own@example.org", "nobody")
    assert len({Client().post("/account/password/forgotten/", {"name": name}).text for name in names}) == 1
    with postbox_at(port) as postbox:
        execute(Job.objects.get(task=passwords.RESET_TASK).pk, passwords.send_link)
    [message] = postbox
    path = re.search(r"https://oracles\.example\.org(\S+)", message.get_content())[1]
    assert message["To"] == "own@example.org"
    for _ in range(10):
        sign_in(password="a guess")
    assert Client().post(path, dict.fromkeys(NEW, "short")).status_code == 422
    assert [Client().post(path, NEW).status_code for _ in range(2)] == [302, 403]
    assert sign_in(password=NEW["new_password1"]).status_code == 302
    assert not is_signed_in(old)


def test_only_the_newest_link_works_and_for_an_hour(person):
    replaced, link = (passwords.issue_link(person, "the operator") for _ in range(2))
    assert [Client().get(each).status_code for each in (replaced, link)] == [403, 200]
    ResetLink.objects.update(created=timezone.now() - timedelta(minutes=61))
    assert Client().get(link).status_code == 403


def test_a_deactivated_person_is_shut_out_and_their_approvals_stand(approved):
    leaver, operator = approved.reviewer.user, browser_of(user("operator", is_operator=True))
    browser, script = browser_of(leaver), token_client(leaver)
    link = passwords.issue_link(leaver, "the operator")
    assert operator.post(f"/account/all/{leaver.pk}/deactivate/").status_code == 302
    assert not is_signed_in(browser)
    assert (script.get("/api/v1/oracles/").status_code, Client().get(link).status_code) == (401, 403)
    release = read_oracle(Zip(bytes(make_release(approved.engineer, "").content)))[1]
    assert "reviewer" in str(release.standing.approvals["diagnosis-alone"])
    assert "reviewer" in browser_of(approved.lead).get(approved.record("diagnosis-alone").get_absolute_url()).text
    assert (first_break(approved.oracle.pk), first_break(INSTALLATION)) == (None, None)

    operator.post(f"/account/all/{leaver.pk}/reactivate/")
    assert browser_of(leaver).get(approved.url("overview")).status_code == 404
    assert script.get("/api/v1/oracles/").status_code == 401


def test_a_last_lead_hands_over_to_a_member_and_keeps_what_nobody_shares(team):
    operator, leaver = user("operator", is_operator=True), team.lead.user
    own, invitation = found_oracle(leaver, "own", "Own", []).oracle, invite(team.lead, ["lead"])
    page, key = f"/account/all/{leaver.pk}/deactivate/", str(team.oracle.pk)
    for choice in ({}, {key: operator.pk}):
        assert browser_of(operator).post(page, choice).status_code == 422
    assert browser_of(operator).post(page, {key: team.second.user.pk}).status_code == 302
    assert member_of(team.second.user, team.oracle.pk).roles == {"lead", "reviewer"}
    assert [grant.oracle for grant in leaver.grants.all()] == [own]
    assert Client().get(f"/invitations/{invitation}/").status_code == 403


def test_only_an_operator_manages_accounts_and_never_their_own(person):
    operator = user("operator", is_operator=True)
    assert browser_of(person).get("/account/all/").status_code == 403
    for actor in (person, operator):
        for action in ("deactivate", "reactivate", "operator"):
            assert browser_of(actor).post(f"/account/all/{operator.pk}/{action}/").status_code == 403
    browser_of(operator).post(f"/account/all/{person.pk}/operator/", {"operator": "yes"})
    assert "Remove as operator" in browser_of(person).get("/account/all/").text
