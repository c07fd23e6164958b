"""From the requests that a form sent for two scenarios, the one that it would send for a third."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.gate.bulk_lane import filled
from rules.gate.guessing import Done
from rules.gate.lane import Stuck
from rules.gate.learning import Exchange, Sample, in_doubt, learn
from rules.gate.messages import BODY, FORM, HEADER, JSON, MULTIPART, PATH, QUERY, Request, Response, read_request
from rules.gate.sources import Scene
from rules.state.scenarios.actions import Action

URL = "http://127.0.0.1:1"
PAGE = """<form action="/albums"><input type="hidden" name="token" value="{token}">
<input type="hidden" name="rows" value="1"><input name="song-0">
<select name="artist"><option value="1">Newts</option><option value="2">The&nbsp;Stoats</option></select>
<button>Save</button></form>"""
DONE = (
    Done(Action("choose", "Artist", "{artist}"), control="artist"),
    Done(Action("fill", "Song", "{song}"), "songs", "song-0"),
    Done(Action("press", "Save")),
)


def scene(artist, *songs):
    page = PAGE.format(token=f"a-token-for-{songs[0]}").encode()
    history = (Response(f"{URL}/new", 200, {"content-type": "text/html"}, page, navigates=True),)
    return Scene({"artist": artist}, {"songs": [{"song": song} for song in songs]}, "Save", history, {})


def learnt(first="", second="", secrets=()):
    """In both, the artist's id happens to be the number of songs."""
    sent = {
        f"token=a-token-for-A&rows=1&artist=1&song-0=A{first}": scene("Newts", "A"),
        f"token=a-token-for-B&rows=2&artist=2&song-0=B&song-1=C{second}": scene("The Stoats", "B", "C"),
    }
    requests = {
        read: read_request("POST", f"{URL}/albums", {"content-type": FORM}, read.encode(), True) for read in sent
    }
    exchanges = [Exchange(requests[body], 303, each) for body, each in sent.items()]
    return learn([Sample("save", frozenset(), DONE, [each]) for each in exchanges], secrets)


def third(actions):
    return filled(actions["save"][0].shapes[0], scene("Newts", "D", "E & F", "G"))


def test_a_token_a_choice_a_list_and_its_count_each_come_from_their_own_source():
    actions = learnt("&version=v2", "&version=v2")
    body = b"token=a-token-for-D&rows=3&artist=1&song-0=D&song-1=E+%26+F&song-2=G&version=v2"
    assert (third(actions).target, third(actions).content(), in_doubt(actions)) == ("/albums", (FORM, body), [])


def test_a_value_that_a_script_worked_out_is_not_guessed():
    (way,) = learnt("&total=310", "&total=725")["save"]
    assert not way.shapes and "its field “total” comes neither from the scenario nor from an earlier" in way.flaw


def test_where_two_sources_fit_and_then_disagree_nothing_is_sent():
    actions = learnt("&n=1", "&n=2")
    assert in_doubt(actions) == ["save"]
    with pytest.raises(Stuck, match="cannot tell whether “n” comes from"):
        third(actions)


def test_a_secret_is_never_kept_as_a_constant():
    assert "its field “key”" in learnt("&key=sesame", "&key=sesame", secrets=["sesame"])["save"][0].flaw


def test_a_choice_that_the_page_does_not_offer_is_named():
    with pytest.raises(Stuck, match="POST /albums: the pages have no choice “Toads”"):
        filled(learnt()["save"][0].shapes[0], scene("Toads", "D"))


TEXT = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\r"), max_size=12)


@settings(max_examples=30)
@given(st.lists(TEXT, min_size=1, max_size=3), st.sampled_from([FORM, MULTIPART]))
def test_any_text_survives_being_sent(texts, encoding):
    pairs = [(f"line[{at}]", text) for at, text in enumerate(texts)]
    request = Request("POST", encoding, True, {PATH: [("0", f"x{texts[0]}")], QUERY: pairs, HEADER: [], BODY: pairs})
    content_type, body = request.content()
    assert read_request("POST", URL + request.target, {"Content-Type": content_type}, body, True) == request


def test_json_keeps_its_form_and_its_exact_numbers():
    body = b'{"lines":[{"price":0.1000000000000000055,"tags":[]}],"none":null,"more":{},"flag":true,"text":"\\"1\\""}'
    request = read_request("PUT", URL + "/", {"Content-Type": JSON}, body, False)
    assert json.loads(request.content()[1], parse_float=str) == json.loads(body, parse_float=str)
