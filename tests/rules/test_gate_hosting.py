"""How an application is described and started, and that it is kept from the gold. Every probe is harmless."""

import json
import re
import socket
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from rules.candidates.candidate import Options, find_candidate
from rules.candidates.confinement.landlock import GOVERNS_TCP
from rules.candidates.confinement.support import support
from rules.candidates.process import _orders
from rules.errors import InputError
from rules.gate.application import load_application, read_application
from rules.gate.client import Client
from rules.gate.hosting import Host
from rules.gate.programs import Bounds, confinement_of, program
from tests.support.gate import lending_data
from tests.support.places import SHOP
from tests.support.probing import write_files

needs_landlock = pytest.mark.skipif(not support().abi, reason=f"needs confinement, and {support().why_not}")
PROBER = """
import json, os, socket, sys
port, data, outcomes = int(sys.argv[1]), sys.argv[2], {}
for name, code in json.loads(os.environ["PROBES"]).items():
    try: exec(code); outcomes[name] = "done"
    except (OSError, KeyError): outcomes[name] = "refused"
with socket.create_server(("127.0.0.1", port)) as listener:
    while True:
        with listener.accept()[0] as visitor:
            if visitor.recv(9999): visitor.sendall(b"HTTP/1.0 200 OK\\r\\n\\r\\n" + json.dumps(outcomes).encode())
"""


@pytest.fixture
def folder(tmp_path):
    files = {"app/prober.py": PROBER, "app/oracle/gold.sql": "The gold.", "app/copy.sql": "The gold.", "gold": "Rows."}
    write_files(tmp_path, files)
    return tmp_path


def hosted(folder, probes=None, **changes):
    data = {"start": f"{sys.executable} prober.py {{port}} {{data}}", "store": "{data}/store", "build": {"page": "/"}}
    application = read_application(data | changes, folder / "app")
    application = replace(application, environment={"PROBES": re.sub("[{}]", r"\g<0>\g<0>", json.dumps(probes or {}))})
    return closing(Host(application, folder / "gold", (folder / "app/oracle/gold.sql",), lambda: None))


def outcomes(folder, probes, **changes):
    with hosted(folder, probes, **changes) as host:
        host.restart()
        return json.loads(Client(host.url, 60).get("/").body), host.confinement


@needs_landlock
def test_an_application_can_neither_read_nor_write_the_gold(folder, monkeypatch):
    monkeypatch.setenv("OUR_OWN", "1")
    gold = repr(str(folder / "gold"))
    with socket.create_server(("127.0.0.1", 0)) as allowed, socket.create_server(("127.0.0.1", 0)) as other:
        forbidden = {
            "read the gold": f"open({gold})",
            "write the gold": f"open({gold}, 'a')",
            "read the oracle in its own folder": "open('oracle/gold.sql')",
            "write the oracle": "open('oracle/gold.sql', 'a')",
            "read a copy": "open('copy.sql')",
            "read by a link": f"os.symlink({gold}, data + '/soft'); open(data + '/soft')",
            "make a hard link": f"os.link({gold}, data + '/hard')",
            "write its own code": "open('prober.py', 'a')",
            "read our environment": "os.environ['OUR_OWN']",
            "UDP": "socket.socket(type=socket.SOCK_DGRAM)",
            "a Unix socket": "socket.socket(socket.AF_UNIX)",
        }
        if support().abi >= GOVERNS_TCP:
            forbidden["another port"] = f"socket.create_connection({other.getsockname()})"
        needed = {"write its store": "open(data + '/store', 'w')"}
        needed["a declared port"] = f"socket.create_connection({allowed.getsockname()})"
        found, words = outcomes(folder, forbidden | needed, connects_to=[allowed.getsockname()[1]], reads=[".."])
        assert found == dict.fromkeys(forbidden, "refused") | dict.fromkeys(needed, "done")
        assert "could neither read nor write the gold" in words

        del forbidden["read our environment"]
        found, words = outcomes(folder, forbidden, confined=False)
        assert set(found.values()) == {"done"} and words.startswith("none: nothing kept the application from")


@needs_landlock
def test_the_claim_rests_on_a_probe_that_can_fail(folder):
    application = read_application({"start": "true {port}", "store": "s", "build": {"page": "/"}}, folder / "app")
    careless = program(["true"], application, Bounds((), (folder,), {}, {}))
    with pytest.raises(InputError, match=r"it could read .*gold"):
        confinement_of(careless, [folder / "gold"])


@needs_landlock
@pytest.mark.parametrize("store", ["store", "oracle/store", "../store"])
def test_a_store_beside_the_gold_is_refused(folder, store):
    with hosted(folder, store=store) as host, pytest.raises(InputError, match="would let the application reach"):
        host.restart()


def test_a_store_that_is_a_link_to_the_gold_is_refused(folder):
    with hosted(folder, {"link": f"os.symlink({str(folder / 'gold')!r}, data + '/store')"}) as host:
        host.restart()
        with pytest.raises(InputError, match="this is the gold itself"):
            host.open_store()


def test_an_ordinary_candidate_gains_no_port_and_no_place_to_write(folder):
    candidate = find_candidate(f"cmd:{sys.executable} {folder / 'app/prober.py'}", Options())
    orders = _orders(candidate, "scratch", [])
    assert (orders["ports"], orders["grants"]) == ({}, candidate.grants)


def test_a_build_is_named_by_its_files_and_not_by_litter(folder):
    with hosted(folder, build={"files": ["."]}) as host:
        before = host.build()
        write_files(folder, {"app/__pycache__/prober.pyc": "1", "app/.DS_Store": "1"})
        assert host.build() == before
        write_files(folder, {"app/static/page.js": "1"})
        assert host.build() != before


def test_a_build_takes_in_linked_folders_and_files_that_are_named_like_its_store(folder):
    write_files(folder, {"assets/page.js": "1", "app/data/shop.py": "1"})
    (folder / "app/static").symlink_to(folder / "assets")
    (folder / "assets/circle").symlink_to(folder / "app")
    with hosted(folder, build={"files": ["."]}, store="data/shop") as host:
        for name, counts in {"assets/page.js": True, "app/data/shop.py": True, "app/data/shop-wal": False}.items():
            before = host.build()
            write_files(folder, {name: "2"})
            assert (host.build() != before) == counts, name


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"url": "http://127.0.0.1:8000"}, "give either `start`"),
        ({"start": "serve"}, "must listen on 127.0.0.1 at {port}"),
        ({"start": "serve {prot}"}, "there is no value “prot”"),
        ({"start": "serve '{port}"}, "cannot be split into words"),
        ({"start": None, "url": "http://user:word@127.0.0.1/shop"}, "give only the scheme, host and port"),
        ({"build": {}}, "say what identifies the build"),
        ({"build": {"page": "version"}}, "is not a path of the application"),
        ({"timeout": "0"}, "from 1 to 3,600"),
        ({"sign_in": [{"press": "Enter"}]}, "start by opening a page"),
        ({"strat": "serve"}, "start"),
    ],
)
def test_a_bad_description_is_refused_with_its_file_and_line(tmp_path, changes, cause):
    (file := tmp_path / "application.yaml").write_text(json.dumps(lending_data(**changes), indent=1))
    with pytest.raises(InputError, match=rf"application\.yaml, line \d+.*{re.escape(cause)}"):
        load_application(file)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_description_saved_on_windows_reads_the_same(tmp_path, encoding):
    clean = SHOP / "app" / "application.yaml"
    (file := tmp_path / "application.yaml").write_text(clean.read_text(), encoding, newline="\r\n")
    assert replace(load_application(file), name=str(clean), folder=clean.parent) == load_application(clean)
