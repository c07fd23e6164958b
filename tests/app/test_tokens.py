import re
from datetime import timedelta

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test import Client
from django.utils import timezone

from oracle_review.accounts.models import Token
from oracle_review.oracles.access import ACTIONS, member_by_token
from oracle_review.oracles.services import set_roles
from oracle_review.web.refusals import Refused
from rules.canonical import sha256
from tests.support.team import Team, browser_of, token_client


def made_on_the_page(member, **chosen):
    sent = {"name": "nightly", "oracles": member.oracle.pk, "days": 30} | chosen
    secret = re.search(r"orv_[\w-]+", browser_of(member).post("/account/", sent).content.decode())[0]
    return Client(headers={"Authorization": f"Bearer {secret}"})


def test_a_token_knows_only_of_the_oracles_that_it_was_made_for(team):
    narrow, wide = made_on_the_page(team.lead), made_on_the_page(team.lead, oracles=[])
    later = Team()
    assert [each["id"] for each in narrow.get("/api/v1/oracles/").json()["results"]] == [str(team.oracle.pk)]
    assert [api.get(later.url("api-records")).status_code for api in (narrow, wide)] == [404, 200]


def test_a_token_cannot_be_made_for_someone_elses_oracle(team):
    other = Team()
    set_roles(other.lead, team.viewer.user, [])
    browser_of(team.viewer).post("/account/", {"name": "x", "oracles": other.oracle.pk, "days": 30})
    assert not Token.objects.exists()


@pytest.mark.parametrize("scopes", [[], ["propose"], ["run"], ["propose", "run"]])
def test_a_token_does_what_its_scopes_allow_and_never_what_is_for_people(team, scopes):
    set_roles(team.lead, team.lead.user, ["lead", "reviewer", "engineer"])
    made_on_the_page(team.lead, scopes=scopes)
    member = member_by_token(Token.objects.get(), team.oracle.pk)
    assert [action for action, allowed in member.may.items() if allowed] == scopes
    for action in ACTIONS.keys() - scopes:
        with pytest.raises(Refused, match="token"), member.acting(action):
            pass


def test_a_scope_adds_nothing_to_its_owners_roles(team):
    made_on_the_page(team.viewer, scopes=["propose", "run"])
    assert not any(member_by_token(Token.objects.get(), team.oracle.pk).may.values())


def test_an_expired_token_says_so_and_the_page_shows_it(team):
    api = made_on_the_page(team.lead)
    assert (Token.objects.get().expires - timezone.now()).days == 29
    Token.objects.update(expires=timezone.now())
    refused = api.get("/api/v1/oracles/")
    assert refused.status_code == 401 and "expired on" in refused.json()["detail"]
    assert "Expired" in browser_of(team.lead).get("/account/").content.decode()
    assert Token.objects.get().last_used is None


def test_a_name_alone_makes_a_token_that_does_all_and_expires(team):
    browser_of(team.lead).post("/account/", {"name": "ci"})
    token = Token.objects.get()
    assert (token.scopes, token.oracle_ids, token.expires is None) == (["read", "propose", "run"], None, False)


def test_its_last_use_is_noted_at_most_once_a_minute(team):
    api = token_client(team.lead)
    for seconds, is_renewed in ((5, False), (70, True)):
        Token.objects.update(last_used=(then := timezone.now() - timedelta(seconds=seconds)))
        api.get("/api/v1/oracles/")
        assert (Token.objects.get().last_used > then) == is_renewed


def test_only_its_owner_can_revoke_it(team):
    api = made_on_the_page(team.engineer)
    for member, status in ((team.lead, 200), (team.engineer, 401)):
        browser_of(member).post(f"/account/tokens/{Token.objects.get().pk}/revoke/")
        assert api.get("/api/v1/oracles/").status_code == status


def test_a_token_from_before_scopes_keeps_its_whole_reach_and_never_expires(transactional_db):
    team, before = Team(), ("accounts", "0001_initial")
    loader = MigrationLoader(connection)
    migration, state = loader.get_migration("accounts", "0002_scoped_tokens"), loader.project_state(before)
    later = loader.get_migration("accounts", "0003_agent_tokens")
    scoped = loader.project_state(("accounts", migration.name))
    with connection.schema_editor() as editor:
        later.unapply(scoped.clone(), editor)
        migration.unapply(state.clone(), editor)
    state.apps.get_model("accounts.Token").objects.create(user_id=team.lead.user.pk, name="ci", digest=sha256("orv_a"))
    with connection.schema_editor() as editor:
        migration.apply(state, editor)
        later.apply(scoped, editor)
    about = Client(headers={"Authorization": "Token orv_a"}).get("/api/v1/token/").json()
    assert (about["scopes"], about["oracles"], about["expires"]) == (["read", "propose", "run"], None, None)
    assert about["agent"] == ""
