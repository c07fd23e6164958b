import io
import json
import sys
import venv
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from oracle_review.candidates import packages, permission
from oracle_review.candidates.services import decide_on_uploaded_code, prepared, submit, why_not_run
from oracle_review.jobs.services import execute
from oracle_review.runs import candidate_views
from oracle_review.runs.services import perform_run
from oracle_review.web.refusals import Refused
from rules.candidates.confinement.support import Support
from rules.errors import InputError
from rules.oracle.files import zipped
from tests.support.endpoint import endpoint
from tests.support.places import COHORT
from tests.support.team import browser_of, token_client, user

RIGHT = (COHORT / "candidates" / "any_evidence.py").read_bytes()
PACKAGE = zipped(
    {"repo/pkg/__init__.py": b"", "repo/pkg/rule.py": b"from .inner import decide", "repo/pkg/inner.py": RIGHT}
)
SERVES = RIGHT + b"\nimport json, sys\nfor line in sys.stdin: print(json.dumps({'value': decide(**json.loads(line))}))"


def post(team, filename="", code=b"", *, page=False, **fields):
    fields |= {"file": SimpleUploadedFile(filename, code)} if filename else {}
    if page:
        return browser_of(team.engineer).post(team.url("candidates"), fields)
    return token_client(team.engineer).post(team.url("api-candidates"), fields)


def finished(team, response):
    assert response.status_code in (202, 302), response.content
    run = team.oracle.runs.latest("pk")
    execute(run.job_id, perform_run)
    return token_client(team.engineer).get(team.url("api-run", run.number)).json()


def without_confinement(monkeypatch):
    for module in (permission, candidate_views):
        monkeypatch.setattr(module, "support", lambda: Support(0, "this system is not Linux"))


def test_confined_code_runs_unasked_until_the_operator_refuses_it(approved, settings):
    settings.UPLOADED_CODE, operator = "", user("operator", is_operator=True)
    assert approved.run().verdict == "fail"
    with pytest.raises(Refused, match="Only the operator"):
        decide_on_uploaded_code(approved.lead.user, False)
    queued = approved.start(seed=1)
    decide_on_uploaded_code(operator, False)
    execute(queued.job_id, perform_run)
    queued.job.refresh_from_db()
    assert queued.job.status == "failed" and "operator allows it" in queued.job.error
    settings.UPLOADED_CODE = "deny"
    assert "turned off" in why_not_run(queued.version)
    with pytest.raises(Refused, match="settled when the server was started"):
        decide_on_uploaded_code(operator, True)


def test_where_the_worker_cannot_confine_code_it_waits_for_the_operator(approved, settings, monkeypatch):
    settings.UPLOADED_CODE, operator = "", user("operator", is_operator=True)
    decide_on_uploaded_code(operator, True, only_confined=True)
    queued = approved.start()
    without_confinement(monkeypatch)
    execute(queued.job_id, perform_run)
    queued.job.refresh_from_db()
    assert "cannot be confined here, because this system is not Linux" in queued.job.error
    assert "It cannot be confined" in browser_of(approved.engineer).get(approved.url("candidates")).text
    assert not why_not_run(submit(approved.engineer, "demo.py", RIGHT, "decide", bundled=True))
    browser_of(operator).post("/uploaded-code/", {"allow": "yes"})
    assert approved.run().verdict == "fail"


def test_uploaded_code_cannot_read_the_data_folder_or_the_examples(approved, settings):
    paths = [str(settings.HOME / "secret.key"), str(COHORT / "oracle.yaml")]
    code = f"""
def read(path):
    try: return open(path).read()
    except OSError as error: return type(error).__name__
raise SystemExit([read(path) for path in {paths}])"""
    run = finished(approved, post(approved, "rule.py", code.encode(), function="decide"))
    assert "['PermissionError', 'PermissionError']" in run["report"]["candidates"][0]["findings"][0]["message"]
    assert "Landlock" in json.dumps(run["report"])


@pytest.mark.parametrize("page", [False, True])
def test_a_zip_runs_from_its_entry_point_in_one_of_the_operators_environments(approved, settings, tmp_path, page):
    venv.create(tmp_path, symlinks=True)
    next(tmp_path.glob("lib/*/site-packages")).joinpath("only_here.py").write_bytes(RIGHT)
    settings.PYTHONS = json.dumps({"science": str(tmp_path / "bin" / "python")})
    code = zipped(
        {"r/pkg/__init__.py": b"", "r/pkg/a.py": b"from .b import *", "r/pkg/b.py": b"from only_here import *"}
    )
    sent = post(approved, "p.zip", code, page=page, entry="pkg/a.py", function="decide", environment="science")
    assert finished(approved, sent)["verdict"] == "pass"
    version = approved.oracle.runs.get().version
    with prepared(version) as candidate:
        assert set(candidate.texts()) == {"pkg/__init__.py", "pkg/a.py", "pkg/b.py"}
    shown = browser_of(approved.engineer).get(approved.url("candidate", version.candidate_id)).text
    assert "r/pkg/a.py of" in shown and "in the environment science" in shown
    settings.PYTHONS = ""
    assert "not a Python environment that the operator allows" in why_not_run(version)


def test_the_operators_command_runs_an_uploaded_file_while_it_stays_the_same(approved, settings):
    settings.COMMANDS = json.dumps({"script": f"{sys.executable} {{file}}"})
    assert finished(approved, post(approved, "-c $(x).t;t", SERVES, command="script"))["verdict"] == "pass"
    settings.COMMANDS = json.dumps({"script": "cat {file}"})
    assert "changed its command" in why_not_run(approved.oracle.runs.get().version)


def test_an_endpoint_gets_the_operators_credentials_and_no_page_or_report_shows_them(approved, settings):
    settings.UPLOADED_CODE = "deny"
    with endpoint(lambda given: (200, {"value": "exclude"})) as server:
        settings.ENDPOINTS = server.url.replace("//", "//ci:hunter2@")
        run = finished(approved, post(approved, url=f"{server.url}/decide?v=2"))
        assert {request[:2] for request in server.seen} == {("/decide?v=2", "Basic Y2k6aHVudGVyMg==")}
    assert run["verdict"] == "fail" and "not confined by Oracle Review" in json.dumps(run)
    page = browser_of(approved.engineer).get(approved.url("candidates")).text
    assert server.url in page and "hunter2" not in page + json.dumps(run)
    settings.ENDPOINTS = ""
    with pytest.raises(Refused, match="not a host"), prepared(approved.oracle.runs.get().version):
        pass


def zip_with(*names):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in names:
            archive.writestr(name, RIGHT)
    return buffer.getvalue()


def test_what_is_not_allowed_or_cannot_run_is_refused_alike_by_page_and_api(approved, settings):
    settings.ENDPOINTS, settings.COMMANDS = "https://rules.invalid", '{"fixed": "true", "script": "sh {file}"}'
    python = {"filename": "r.py", "code": RIGHT, "function": "decide"}
    package = {"filename": "p.zip", "function": "decide"}
    for fields, message in [
        ({}, "choose a file"),
        (python | {"function": ""}, "name the function"),
        (python | {"environment": sys.executable}, "not a Python environment that the operator allows"),
        (python | {"filename": "r.js", "environment": "x"}, "anything but Python"),
        (python | {"url": "https://rules.invalid/"}, "leave this out for an endpoint"),
        ({"command": "sh -c true"}, "allowed: fixed, script"),
        ({"command": "script"}, "choose the file"),
        ({"filename": "r.sh", "code": b"x", "command": "fixed"}, "takes no file"),
        ({"url": "http://rules.invalid/"}, "not a host"),
        ({"url": "https://rules.invalid:444/"}, "not a host"),
        ({"url": "https://rules.invalid.other.invalid/"}, "not a host"),
        ({"url": "https://rules.invalid@other.invalid/"}, "leave out the credentials"),
        ({"url": "https://rules.invalid/?api_key=1"}, "leave out the credentials"),
        ({"url": "https://other.invalid\\@rules.invalid/"}, "expected an address"),
        ({"url": "ftp://rules.invalid/"}, "expected an address"),
        (package | {"code": b"PK"}, "not a zip file"),
        (package | {"code": PACKAGE}, "say which file"),
        (package | {"code": PACKAGE, "entry": "../rule.py"}, "holds no"),
        (package | {"code": zip_with("../rule.py")}, "leads outside"),
        (package | {"code": zip_with("/rule.py")}, "leads outside"),
        (package | {"code": zip_with("a.py", "a.py/b.py")}, "two things of this name"),
        (package | {"code": zip_with("a/" * 40 + "b.py")}, "too deep"),
    ]:
        by_api, by_page = post(approved, **fields), post(approved, page=True, **fields)
        assert (by_api.status_code, by_page.status_code) == (400, 422), fields
        assert message in by_api.json()["detail"] and message in by_page.text, fields
    assert not approved.oracle.candidates.exists()


def test_a_zip_is_refused_past_its_unpacked_size(monkeypatch):
    assert packages.find_entry(PACKAGE, "rule.py") == "repo/pkg/rule.py"
    monkeypatch.setattr(packages, "MAX_UNPACKED_BYTES", len(RIGHT))
    with pytest.raises(InputError, match="unpacks to more"):
        packages.find_entry(PACKAGE, "rule.py")


def test_a_query_needs_no_function(approved):
    run = finished(approved, post(approved, "rule.sql", b"select 'exclude' as decision"))
    assert {finding["kind"] for finding in run["report"]["candidates"][0]["findings"]} == {"wrong"}
