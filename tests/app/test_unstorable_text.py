"""NUL and half of a surrogate pair are refused by name, wherever they are sent."""

import json

from rules.oracle.files import zipped
from tests.support.callers import clients_of
from tests.support.forms import file, in_utf_7
from tests.support.hostile_files import RULES, sheet
from tests.support.outcomes import send
from tests.support.suite_reports import suite_report


def test_a_refusal_names_the_place(world):
    browser, token = clients_of(world, "chief")
    cause = "the text holds the character U+{}, which cannot be stored".format
    assert f"name: {cause('0000')}" in browser.post(world.url("sources"), {"text": "a", "name": "\0"}).text
    assert f"a\\x00: {cause('0000')}" in browser.post(world.url("sources"), {"a\0": "a"}).text
    assert token.get(world.url("api-record", "\0")).text == f"the address: {cause('0000')}"
    in_query = browser.get(f"{world.url('records')}?words=%2B2AA-", CONTENT_TYPE="text/plain; charset=utf-7")
    assert (in_query.status_code, in_query.text) == (400, f"the address, words: {cause('D800')}")
    for client, route in ((browser, "sources"), (token, "api-imports")):
        in_form = client.generic("POST", world.url(route), *in_utf_7({"decimal": "\ud800"}))
        assert in_form.status_code == 400 and f"decimal: {cause('D800')}" in in_form.text
    reply = token.post(world.url("api-records"), {"content": {"tags": ["a", "\ud800"]}}, "application/json")
    assert reply.json()["problems"] == [{"place": ["content", "tags", "2"], "cause": cause("D800")}]


def test_what_cannot_be_stored_is_never_stored_from_a_file(world):
    browser, _ = clients_of(world, "chief")
    for character in "\x00\ud800":
        test = [{"test": f"a{character}", "message": character}]
        folder = {"format": 1, "slug": "a", "title": character, "inputs": {}, "outputs": {"a": {"type": "text"}}}
        uploads = [
            (world.url("suite-reports"), "a.json", suite_report("advice", suite=character)),
            (world.url("suite-reports"), "a.json", suite_report("advice", failing_tests=test)),
            ("/oracles/new/", "a.zip", zipped({"oracle.yaml": json.dumps(folder).encode()})),
            ("/oracles/new/", "a.yaml", json.dumps([{"name": character, "input": {"a": 1}, "output": {"b": 1}}])),
        ]
        for encoding in ("utf-8", "utf-16"):
            uploads += [
                (url, filename, content.replace("young", f"you{character}ng").encode(encoding, "surrogatepass"))
                for url, filename, content in (
                    (world.url("sources"), "a.md", RULES),
                    (world.url("sources"), "a.html", "<p>The young, &#0; &#xD800;</p>"),
                    (world.url("import"), "a.csv", sheet(5, remark="young")),
                    ("/oracles/new/", "a.sql", "CREATE TABLE a (b TEXT PRIMARY KEY); INSERT INTO a VALUES ('young')"),
                )
            ]
        for url, filename, content in uploads:
            outcome = send(browser.post, url, {"file": file(filename, content), "team": "alone"}, follow=True)
            # These two read bytes that are not UTF-8 in another way.
            is_read = character != "\0" and filename in ("a.html", "a.sql") and outcome.status == 200
            assert is_read or (outcome.status == 422 and not outcome.changed), (filename, str(outcome))
