"""Settings, what is sent, and each way in which an endpoint fails."""

import gzip
import json
import socket
from dataclasses import replace

import pytest

from rules.drafting import sending
from rules.drafting.chat import Model, Reply
from rules.drafting.endpoint import KEY, MAX_TOKENS, MODEL, SECTION_SIZE, TIMEOUT, URL, configured_endpoint
from rules.drafting.faults import ModelFault
from rules.drafting.schemas import MOST, MOST_FIELDS, field_form, record_forms, reply_schema, without_bounds
from rules.errors import InputError
from tests.support.building import RULEBOOK
from tests.support.model_server import SECRET, Response, fails, model_server, says, stalls

HELLO = [{"role": "user", "content": "Hello"}]
SCHEMA = reply_schema(record_forms(RULEBOOK.contract), MOST)
SET_UP = {URL: "http://127.0.0.1:8080/v1", MODEL: "small"}


def fault_of(endpoint, schema=None):
    with pytest.raises(ModelFault) as raised:
        Model(endpoint).ask(HELLO, schema)
    return raised.value


def test_it_is_off_until_its_own_url_is_set():
    others = {"OPENAI_API_KEY": "theirs", "OPENAI_BASE_URL": SET_UP[URL], MODEL: "small", KEY: "ours"}
    assert configured_endpoint(others) is None
    assert configured_endpoint(others | {URL: " "}) is None
    assert configured_endpoint(SET_UP | {"OPENAI_API_KEY": "theirs"}).key == ""


@pytest.mark.parametrize("ending", ["", "/", "/chat/completions", "/chat/completions/", " \n"])
def test_a_url_is_read_as_people_paste_it(ending):
    endpoint = configured_endpoint(SET_UP | {URL: SET_UP[URL] + ending, TIMEOUT: " 20 ", KEY: f"{SECRET}\n"})
    assert (endpoint.url, endpoint.host, endpoint.is_local) == (SET_UP[URL], "127.0.0.1:8080", True)
    assert (endpoint.timeout, endpoint.key) == (20, SECRET) and SECRET not in repr(endpoint)


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        (URL, "127.0.0.1:8080"),
        (URL, "http://127.0.0.1:port/v1"),
        (URL, "http://name:hunter2@127.0.0.1/v1"),
        (URL, "http://127.0.0.1/v1?key=hunter2"),
        (MODEL, ""),
        (MODEL, "two\nlines"),
        (KEY, "Bearer hunter2"),
        (TIMEOUT, "0"),
        (MAX_TOKENS, "many"),
        (SECTION_SIZE, "9" * 5000),
    ],
    ids=lambda each: each[-20:],
)
def test_a_wrong_setting_is_named_and_never_repeated(variable, value):
    with pytest.raises(InputError, match=f"^{variable}: ") as raised:
        configured_endpoint(SET_UP | {variable: value})
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("key", [SECRET, ""])
def test_nothing_meant_for_another_endpoint_is_used(monkeypatch, key):
    with model_server() as other, model_server(says("Hi")) as server:
        for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
            monkeypatch.setenv(f"OPENAI_{name}", "theirs")
        monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer theirs\nX-Team: theirs ☃")
        for name in ("OPENAI_BASE_URL", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, other.url)
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        assert Model(replace(server.endpoint, key=key)).ask(HELLO) == Reply("Hi")
    ((path, headers),) = server.heads
    assert path == "/v1/chat/completions" and "theirs" not in str(headers) and not other.requests
    assert headers.get("authorization") == (f"Bearer {key}" if key else None)
    assert server.requests == [{"model": "test-model", "messages": HELLO, "max_tokens": 8000}]  # And so no tools.


def test_a_redirect_is_not_followed():
    with model_server() as other, model_server(Response({}, 307, {"Location": other.url})) as server:
        assert "redirects" in str(fault_of(server.endpoint))
    assert not other.requests


def test_each_plainer_format_is_tried_in_turn_and_the_one_that_works_is_remembered():
    refusals = [fails(400, "maxLength is not permitted"), fails(500, "Unknown response_format"), fails(422)]
    with model_server(refusals[0], *[refusals[1]] * 4, refusals[2], says("one"), says("two")) as server:
        model = Model(server.endpoint)
        assert [model.ask(HELLO, SCHEMA).text for _ in range(2)] == ["one", "two"]
    strict, plain, *_, json_mode, text, again = (request.get("response_format") for request in server.requests)
    assert strict == {"type": "json_schema", "json_schema": {"name": "proposals", "strict": True, "schema": SCHEMA}}
    assert "max" in json.dumps(strict) and "max" not in json.dumps(plain) and plain["json_schema"]["strict"]
    assert (json_mode, text, again) == ({"type": "json_object"}, None, None)


def test_a_field_named_like_a_bound_stays_in_the_schema():
    bounded = {"type": "object", "properties": {"pattern": {"type": "string", "maxLength": 3}}}
    assert without_bounds(bounded) == {"type": "object", "properties": {"pattern": {"type": "string"}}}


@pytest.mark.parametrize("schema", [SCHEMA, reply_schema(dict.fromkeys(MOST_FIELDS, field_form()), MOST_FIELDS)])
def test_schemas_keep_to_what_strict_mode_asks(schema):
    def parts(each):
        inner = [*each.get("properties", {}).values(), *each.get("anyOf", []), *filter(None, [each.get("items")])]
        return [each, *(part for one in inner for part in parts(one))]

    objects = [each for each in parts(schema) if each.get("type") == "object"]
    assert objects[0] is schema and len(objects) > 8
    assert all(each["required"] == list(each["properties"]) and not each["additionalProperties"] for each in objects)


def test_the_newer_name_for_the_limit_on_tokens_is_used_where_it_is_asked_for():
    words = "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
    with model_server(fails(400, words), says("{}")) as server:
        Model(server.endpoint).ask(HELLO, SCHEMA)
    assert server.requests[1].keys() == {"model", "messages", "max_completion_tokens", "response_format"}


@pytest.mark.parametrize("status", [408, 409, 429, 500, 503])
def test_a_passing_fault_is_tried_again(status):
    with model_server(fails(status), fails(status), says("Hi")) as server:
        assert Model(server.endpoint).ask(HELLO).text == "Hi"


@pytest.mark.parametrize(
    ("reply", "kind", "requests", "words"),
    [
        (fails(429, code="rate_limit_exceeded"), "rate_limited", 4, "try again later"),
        (fails(429, retry_after="3600"), "rate_limited", 1, "try again later"),
        (fails(429, code="insufficient_quota"), "no_quota", 1, "waiting will not help"),
        (fails(429, code="project_spend_limit_exceeded"), "no_quota", 1, "waiting will not help"),
        (fails(402), "no_quota", 1, "waiting will not help"),
        (fails(503, f"Busy, {SECRET}\x1b[2J"), "server_error", 4, "Busy, [key]\\x1b"),
        (fails(401, f"Incorrect key {SECRET[:12]}"), "not_allowed", 1, KEY),
        (fails(404, "No such model"), "rejected", 1, MODEL),
        (fails(400, "No"), "rejected", 4, "status 400: No"),
        (fails(400, "max_tokens is too large: 8000"), "rejected", 1, MAX_TOKENS),
        (fails(400, code="context_length_exceeded"), "too_long", 1, SECTION_SIZE),
        (fails(400, "the request exceeds the available context size"), "too_long", 1, SECTION_SIZE),
        (Response(b"<h1>Too large</h1>", 413), "too_long", 1, SECTION_SIZE),
        (fails(400, code="content_filter"), "refused", 1, "content_filter"),
        (says(None, refusal="I cannot help."), "refused", 1, "I cannot help."),
        (says("{", "content_filter"), "refused", 1, "content filter"),
        (Response(b"<html>Sign in</html>"), "malformed", 1, "check the URL"),
        (Response({"choices": []}), "malformed", 1, "check the URL"),
        (Response({"choices": [{"message": {"content": 7}}]}), "malformed", 1, "check the URL"),
        (Response(b"[" * 100_000), "malformed", 1, "check the URL"),
        (Response(b" " * 1_000_001), "malformed", 1, "limit of 1 MB"),
        (Response(gzip.compress(b"{}"), headers={"Content-Encoding": "gzip"}), "malformed", 1, "compressed"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_each_fault_is_named_with_what_to_do_and_without_the_key(reply, kind, requests, words):
    with model_server() as server:
        server.otherwise = reply
        fault = fault_of(server.endpoint, SCHEMA)
    assert (fault.kind, len(server.requests)) == (kind, requests)
    assert words in str(fault) and SECRET[:12] not in str(fault)


@pytest.mark.parametrize(("reply", "kind"), [(stalls(), "timeout"), (fails(429, retry_after="60"), "rate_limited")])
def test_one_deadline_covers_a_reply_that_stalls_and_a_wait_that_was_asked_for(reply, kind):
    with model_server(reply) as server:
        assert fault_of(replace(server.endpoint, timeout=3)).kind == kind
    assert len(server.requests) == 1


def test_a_connection_that_is_refused_or_breaks_off_names_the_host(monkeypatch):
    monkeypatch.setattr(sending, "RETRIES", 0)
    with model_server(Response(b"{", headers={"Content-Length": "99"})) as server, socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        for endpoint in (
            server.endpoint,
            replace(server.endpoint, url="http://{}:{}".format(*not_listening.getsockname())),
        ):
            fault = fault_of(endpoint)
            assert fault.kind == "unreachable" and endpoint.host in str(fault) and fault.stops_the_rest


def test_a_caller_can_cancel_while_it_waits():
    def tick():
        if server.requests:
            raise InterruptedError

    with model_server(stalls()) as server, pytest.raises(InterruptedError):
        Model(server.endpoint, tick).ask(HELLO)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (says("<think>Say {}</think>Hi"), Reply("Hi")),
        (says(f"Hi {SECRET}"), Reply("Hi [key]")),
        (says(None, "length"), Reply("", is_cut_off=True)),
        (says(None, "tool_calls", tool_calls=[{"function": {"name": "approve"}}]), Reply("")),
        (Response({"choices": [{"message": {"content": [{"type": "text", "text": "Hi"}]}}]}), Reply("Hi")),
    ],
)
def test_only_a_replys_text_is_taken(reply, expected):
    with model_server(reply) as server:
        assert Model(server.endpoint).ask(HELLO) == expected
