"""A real server that holds the approved cohort, with one of everything that a route can name."""

import json
import subprocess
import sys
from contextlib import contextmanager

from tests.support.places import ROOT
from tests.support.server import Server

_FILL = """
import json
from django.urls import resolve
from oracle_review.accounts.services import issue_token
from oracle_review.releases.services import make_release
from oracle_review.workflows.services import create_oracle
from tests.support.routes import every_route
from tests.support.team import Team, user

team = Team()
team.approve_everything()
team.run()
make_release(team.lead, "")
release = make_release(team.lead, "Again")
ids = {}
for name, url in every_route(team, "diagnosis-alone").items():
    ids |= resolve(url).kwargs if name.startswith("api") else {}
user("operator", is_operator=True)
create_oracle(team.lead.user, "Empty", alone=True)
tokens = {"all": issue_token(team.lead.user, "ci"), "read": issue_token(team.lead.user, "reader", [], [team.oracle.pk])}
ids["sequence"] = release.sequence
print(json.dumps({"ids": ids, "tokens": tokens, "hash": release.snapshot.hash, "key": release.key}, default=str))
"""


@contextmanager
def served_api(folder, environment):
    server = Server(folder, {"ORACLE_REVIEW_UPLOADED_CODE": "allow"} | environment)
    settings = server.environment | {"DJANGO_SETTINGS_MODULE": "oracle_review.settings"}
    code = f"from django.core.management import call_command\ncall_command('migrate', verbosity=0)\n{_FILL}"
    command = [sys.executable, ROOT / "manage.py", "shell", "-v", "0", "-c", code]
    vars(server).update(json.loads(subprocess.check_output(command, env=settings, cwd=ROOT).splitlines()[-1]))
    try:
        yield server.start()
    finally:
        server.stop()


def fuzz(server, ids, *options, seconds=600):
    """Run Schemathesis, with these parameters fixed. Gives the status of each reply."""
    config, events = server.folder / "schemathesis.toml", server.folder / "requests.har"
    config.write_text("[parameters]\n" + "".join(f'"{name}" = {json.dumps(value)}\n' for name, value in ids.items()))
    command = [sys.executable, "-m", "schemathesis.cli", "--config-file", config, "run", f"{server.url}/api/v1/schema/"]
    command += ["--header", f"Authorization: Bearer {server.tokens['all']}", "--max-redirects", "0", "--no-shrink"]
    command += ["--checks", "not_a_server_error,status_code_conformance,response_schema_conformance"]
    command += ["--generation-database", "none", "--suppress-health-check", "all", "--continue-on-failure"]
    command += ["--request-timeout", "120", "--report-har-path", events, *options]
    environment = server.environment | {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
    done = subprocess.run(command, cwd=server.folder, env=environment, capture_output=True, text=True, timeout=seconds)
    assert done.returncode == 0, done.stdout[-20_000:] + done.stderr + server.log.read_text()[-10_000:]
    assert "Traceback" not in server.log.read_text(), server.log.read_text()[-10_000:]
    return [entry["response"]["status"] for entry in json.loads(events.read_text())["log"]["entries"]]
