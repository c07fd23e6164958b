"""Schemathesis at length, and hostile values in every place of bodies that are otherwise good."""

import json
from collections import Counter
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request

import pytest

from rules.oracle.opening import open_oracle
from tests.support.places import ROOT
from tests.support.served_api import fuzz, served_api
from tests.support.server import _OPENER, fetch

AWKWARD = [None, True, -1, 10**30, 1e308, "", "a\x00", "\ud800", "9" * 5000, "😀" * 201, [], [[]], {}, {"none": []}]


@pytest.fixture
def server(tmp_path, set_up):
    with served_api(tmp_path, set_up) as served:
        yield served


def test_schemathesis_finds_no_server_error(server):
    for seed, ids in enumerate((server.ids, {"oracle_id": server.ids["oracle_id"]})):
        options = ["--phases", "coverage,fuzzing", "--max-examples", "50", "--seed", str(seed)]
        print(Counter(fuzz(server, ids, *options, seconds=3600)))


def spoilt(data):
    """Each copy has one part replaced."""
    yield from AWKWARD
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        for part in spoilt(data[key]):
            copy = data.copy()
            copy[key] = part
            yield copy


def test_no_awkward_value_anywhere_in_a_body_is_a_server_error(server):
    headers = {"Authorization": f"Bearer {server.tokens['all']}", "Content-Type": "application/json"}
    root, ids, statuses = f"{server.url}/api/v1/oracles/", server.ids, Counter()
    cohort = f"{root}{ids['oracle_id']}/"
    [empty] = (
        f"{root}{each['id']}/" for each in json.loads(fetch(f"{root}?slug=empty", headers=headers)[1])["results"]
    )

    def send(method, url, body):
        try:
            reply = _OPENER.open(Request(url, json.dumps(body).encode(), headers, method=method), timeout=60)
        except HTTPError as refusal:
            reply = refusal
        with reply:
            statuses[reply.status] += 1
            assert reply.status < 500, (url, body, server.log.read_text()[-3000:])
            return json.load(reply)

    def without_passages(data):
        return {key: value for key, value in data.items() if key != "cites"}

    folder = open_oracle(ROOT / "tests/fixtures/every-feature")[0]
    contract = folder.contract.to_data()
    contract["inputs"], after = list(map(without_passages, contract["inputs"])), 0
    for content in [*spoilt(contract), contract]:
        after = send("PUT", f"{empty}contract/", {"content": content, "after": after}).get("latest_revision", after)
    for record in folder.records:
        data = without_passages(record.to_data(folder.contract))
        after = send("POST", f"{empty}records/", {"content": data})["latest_revision"]
        for content in [*spoilt(data), data]:
            edited = send("PUT", f"{empty}records/{quote(record.id)}/", {"content": content, "after": after})
            after = edited.get("latest_revision", after)
    upload = f"{cohort}imports/{ids['upload_id']}/"
    cites = [{"source": "protocol", "quote": "none of the three", "before": "with"}]
    column = {"holds": "field:diagnosis", "values": {"yes": "true"}, "factors": {"g": {"times": "2"}}, "round": 1}
    bodies = {
        f"{cohort}records/": {
            "content": {"id": "q", "kind": "question", "asks": "Why?", "cites": cites},
            "note": "So.",
        },
        f"{upload}preview/": {
            "sheet": "",
            "header_row": 1,
            "like": "",
            "join": {"a": "b"},
            "columns": {"diagnosis": column},
        },
        f"{upload}start/": {"because": "So.", "cites": cites, "origin": {"kind": "model", "name": "m"}},
        f"{cohort}candidates/{ids['candidate_id']}/mistakes/": {"description": "d", "cites": cites, "old": "not "},
        f"{cohort}questions/exclusion-not-checked/answer/": {
            "note": "So.",
            "records": ["a"],
            "field": "lab",
            "meaning": "m",
        },
        f"{cohort}comparisons/": {"candidates": ["rule", "rule@1"], "seed": 1},
    }
    for url, body in bodies.items():
        for each in spoilt(body):
            send("POST", url, each)
    print(statuses)
    assert statuses[200] > 100 and "Traceback" not in server.log.read_text()
