"""Against an OpenID Connect provider, on loopback."""

from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
import requests
from django.test import Client

from oracle_review.accounts.models import User
from oracle_review.oracles.access import member_of
from oracle_review.oracles.services import invite
from tests.support.mail import free_port
from tests.support.sign_on import CLIENT_ID, SECRET, Provider
from tests.support.team import browser_of

PASSWORD = "correct horse battery"


@pytest.fixture(autouse=True)
def provider(settings, db):
    with Provider() as running:
        settings.OIDC_ISSUER, settings.OIDC_CLIENT_ID, settings.OIDC_SECRET = running.issuer, CLIENT_ID, SECRET
        settings.PUBLIC_URL = "http://localhost"
        yield running


def way_back(client, subject, then="/", **altered):
    """The address that the provider sends the browser back to."""
    there = urlsplit(client.get("/account/sso/", {"next": then}).url)
    asked = dict(parse_qsl(there.query))
    assert (asked["response_type"], asked["code_challenge_method"]) == ("code", "S256")
    address = there._replace(query=urlencode(asked | altered)).geturl()
    return requests.post(address, {"sub": subject}, allow_redirects=False).headers["Location"]


def sign_on(client, subject, then="/", **altered):
    return client.get(way_back(client, subject, then, **altered), follow=True)


def signed_in_as(client):
    page = client.get("/account/")
    return page.context["user"].username if page.status_code == 200 else None


def connected(name, subject):
    client = browser_of(person := User.objects.create_user(name, password=PASSWORD))
    assert "will stop working" in sign_on(client, subject).text
    assert client.post("/account/sso/connect/", {"password": "a guess"}).status_code == 422
    assert (
        "You sign in with single sign-on"
        in client.post("/account/sso/connect/", {"password": PASSWORD}, follow=True).text
    )
    return User.objects.get(pk=person.pk)


def test_an_invitation_makes_an_account_that_the_provider_opens_from_then_on(team):
    client, invitation = Client(), f"/invitations/{invite(team.lead, ['reviewer'])}/"
    assert "Create an account and join" in sign_on(client, "subject-1", invitation).text
    assert client.post("/account/sso/join/", {"username": "LEAD"}).status_code == 422
    assert client.post("/account/sso/join/", {"username": "newcomer"}).url == team.url("desk")
    newcomer = User.objects.get(username="newcomer")
    assert (member_of(newcomer, team.oracle.pk).roles, newcomer.has_usable_password()) == ({"reviewer"}, False)
    assert sign_on(later := Client(), "subject-1", team.url("people")).request["PATH_INFO"] == team.url("people")
    assert (signed_in_as(later), later.session.get_expiry_age()) == ("newcomer", 12 * 3600)
    assert sign_on(Client(), "subject-1", "https://elsewhere.example.org/").redirect_chain == [("/", 302)]


def test_the_provider_alone_gives_no_account_not_even_one_of_the_same_name(team):
    assert "no account here is connected" in sign_on(client := Client(), "lead").text
    assert client.post("/account/sso/join/", {"username": "newcomer"}).status_code == 403
    assert signed_in_as(client) is None


def test_connecting_ends_the_password_and_one_sign_on_opens_one_account():
    person = connected("reviewer", "subject-1")
    assert not person.has_usable_password()
    sign_on(other := browser_of(User.objects.create_user("second", password=PASSWORD)), "subject-1")
    assert "already belongs to an account" in other.post("/account/sso/connect/", {"password": PASSWORD}).text
    User.objects.filter(pk=person.pk).update(is_active=False)
    assert "has been deactivated" in sign_on(Client(), "subject-1").text


@pytest.mark.parametrize("altered", [{"state": "another"}, {"nonce": "another"}])
def test_an_answer_to_another_request_signs_nobody_in(altered):
    connected("reviewer", "subject-1")
    assert "did not succeed" in sign_on(client := Client(), "subject-1", **altered).text
    assert signed_in_as(client) is None


@pytest.mark.parametrize(
    "claims", [{"aud": "another"}, {"iss": "https://elsewhere.example.org"}, {"exp": 1}, {"sub": ""}, "another key"]
)
def test_a_token_that_is_not_the_providers_for_us_now_signs_nobody_in(provider, claims):
    connected("reviewer", "subject-1")
    if claims == "another key":
        provider.change_key_unannounced()
    else:
        provider.claims = claims
    assert sign_on(client := Client(), "subject-1").status_code == 403
    assert signed_in_as(client) is None


def test_the_way_back_works_once_and_in_the_browser_that_set_out():
    connected("reviewer", "subject-1")
    address = way_back(client := Client(), "subject-1")
    assert [each.get(address).status_code for each in (Client(), client, client)] == [403, 302, 403]


def test_a_provider_that_is_down_or_refuses_is_explained(settings):
    refusal = Client().get("/account/sso/return/", {"error": "Call this number now", "error_description": "Call it"})
    assert "did not succeed (unknown)" in refusal.text and "Call" not in refusal.text
    settings.OIDC_ISSUER = f"http://127.0.0.1:{free_port()}"
    assert "cannot be reached" in Client().get("/account/sso/").text
    settings.OIDC_ISSUER = ""
    assert "not set up" in Client().get("/account/sso/").text
    assert "single sign-on" not in Client().get("/account/sign-in/").text
