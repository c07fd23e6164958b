"""docs/deploying.md, step by step, with a real nginx. Run by `scripts/long-checks`."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
import requests

from tests.support.mail import free_port
from tests.support.places import COHORT, ROOT
from tests.support.server import COMMAND, team_services, wait_for
from tests.support.visitor import PASSWORD

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")


def certify(folder):
    names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    files = ["-keyout", folder / "key.pem", "-out", folder / "certificate.pem"]
    subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *names, *files], check=True)


def configure_nginx(folder, port, web_ports):
    site = (ROOT / "deploy" / "nginx.conf").read_text().replace("listen 443", f"listen 127.0.0.1:{port}")
    site = re.sub("/etc/oracle-review/tls|/var/log/nginx", str(folder), site).replace(
        "oracles.example.org", "localhost"
    )
    site = site.replace(":8001", f":{web_ports[0]}").replace(":8002", f":{web_ports[1]}")
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    top = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{top} http {{ {scratch}\n{site} }}")


class Person(requests.Session):
    def __init__(self, site, certificate):
        super().__init__()
        self.site, self.verify, self.trust_env = site, str(certificate), False

    def open(self, path):
        return self.get(self.site + path)

    def submit(self, path, fields=(), **more):
        data = dict(fields) | {"csrfmiddlewaretoken": self.cookies["csrftoken"]}
        reply = self.post(self.site + path, data, headers={"Origin": self.site}, **more)
        assert reply.status_code == 200, reply.text
        return reply


def zipped(folder):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for path in folder.iterdir():
            if path.is_file():
                archive.write(path, path.name)
    return content.getvalue()


def use_an_oracle(lead, one_web_process):
    """From an upload to a verdict and a release. Half way, one of the two web processes is killed."""
    oracle = lead.submit("/oracles/new/", {"team": "alone"}, files={"file": ("cohort.zip", zipped(COHORT))})
    oracle = urlsplit(oracle.url).path
    one_web_process.kill()
    while record := re.search(r"/review/(\d+)/", (page := lead.open(f"{oracle}review/")).url):
        proposal = re.search(r'name="proposal" value="(\d+)"', page.text)[1]
        lead.submit(f"{oracle}review/{record[1]}/", {"proposal": proposal, "do": "approve"})
    token = {"Authorization": "Bearer " + re.search(r"orv_[\w-]+", lead.submit("/account/", {"name": "ci"}).text)[0]}
    code = {"file": ("rule.py", (COHORT / "candidates" / "restrictive.py").read_bytes())}
    run = lead.post(f"{lead.site}/api/v1{oracle}candidates/", {"function": "decide"}, files=code, headers=token).json()
    assert wait_for(lambda: lead.get(run["url"], headers=token).json()["verdict"], "the run", 300) == "fail"
    lead.submit(f"{oracle}releases/", {"name": "First"})


def test_a_deployment_behind_tls_serves_runs_and_is_backed_up(tmp_path):
    if not (NGINX and "TEST_DATABASE_URL" in os.environ):
        pytest.skip("it needs nginx, TEST_DATABASE_URL and TEST_REDIS_URL")
    port, *web_ports = (free_port() for _ in range(3))
    site = f"https://localhost:{port}"
    certify(tmp_path)
    configure_nginx(tmp_path, port, web_ports)
    with ExitStack() as held:
        ours = {"ORACLE_REVIEW_URL": site, "ORACLE_REVIEW_PROXY": "127.0.0.1", "ORACLE_REVIEW_LOG_LEVEL": "info"}
        shared = os.environ | held.enter_context(team_services()) | ours
        web = shared | {"ORACLE_REVIEW_HOME": str(tmp_path / "web"), "DJANGO_SETTINGS_MODULE": "oracle_review.settings"}

        def start(name, words, environment):
            out, log = (held.enter_context((tmp_path / f"{name}.{end}").open("w")) for end in ("out", "log"))
            process = held.enter_context(subprocess.Popen(words, env=environment, stdout=out, stderr=log))
            held.callback(process.terminate)
            return process

        def links():
            return [re.search(f"{site}(/\\S+)", (tmp_path / f"web-{each}.out").read_text()) for each in web_ports]

        webs = [start(f"web-{at}", [*COMMAND, "serve", "--no-worker", "--port", str(at)], web) for at in web_ports]
        wait_for(lambda: all(links()), "both web processes", 300)
        for name in ("worker-1", "worker-2"):
            start(name, [*COMMAND, "worker"], shared | {"ORACLE_REVIEW_HOME": str(tmp_path / name)})
        start("nginx", [NGINX, "-e", "stderr", "-c", tmp_path / "nginx.conf"], None)
        wait_for((tmp_path / "pid").exists, "nginx")
        check = [sys.executable, "-m", "django", "check", "--deploy", "--fail-level", "WARNING"]
        assert "no issues (0 silenced)" in subprocess.check_output(check, env=web, text=True)

        lead = Person(site, tmp_path / "certificate.pem")
        wait_for(lambda: lead.open("/healthz").json()["workers"] == 2, "two workers", 300)
        plain = lead.get(f"http://127.0.0.1:{web_ports[0]}/account/", allow_redirects=False)
        assert plain.headers["Location"] == f"{site}/account/"
        [link] = [found[1] for found in links() if lead.open(found[1]).ok]
        home = lead.submit(link, {"username": "lead", "password1": PASSWORD, "password2": PASSWORD})
        assert "max-age=31536000" in home.headers["Strict-Transport-Security"]
        assert all(cookie.secure for cookie in lead.cookies)
        use_an_oracle(lead, webs[0])
        backup = subprocess.check_output([*COMMAND, "backup", tmp_path / "backup.zip", "--json"], env=web)
        assert json.loads(backup)["releases"] == 1

    logs = [line for path in tmp_path.glob("we*-*.log") for line in path.read_text().splitlines()]
    assert {json.loads(line)["level"] for line in logs} == {"INFO"}
    assert not any(link.split("/")[-2] in path.read_text() for path in tmp_path.glob("*.log"))
    assert not list(tmp_path.glob("worker-*/signing.key"))
