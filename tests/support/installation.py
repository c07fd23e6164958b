"""An installation whose every part is a process of its own, on loopback, which a check can kill and start again."""

import glob
import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.support.mail import free_port
from tests.support.places import ROOT
from tests.support.server import COMMAND, fetch, wait_for

POSTGRES = max(glob.glob("/usr/lib/postgresql/*/bin"), default=None)
CAN_RUN_SERVICES = bool(POSTGRES and shutil.which("redis-server"))
_AS_ITS_USER = {"user": "postgres", "cwd": "/"} if os.geteuid() == 0 else {}


class Installation:
    """With `team`, it has a PostgreSQL and a Redis server of its own."""

    def __init__(self, folder, *, team, workers=1):
        self.folder, self.processes, self.cluster, port = folder, {}, None, free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.commands = {"web": [*COMMAND, "serve", "--no-worker", "--port", str(port)]}
        self.commands |= {"worker": [*COMMAND, "worker"]} if workers else {}
        ours = {"ORACLE_REVIEW_HOME": str(folder / "home"), "DJANGO_SETTINGS_MODULE": "oracle_review.settings"}
        self.environment = os.environ | ours | {"DATABASE_URL": "", "REDIS_URL": ""}
        if team:
            self.cluster, self.database_port, broker_port = Path(tempfile.mkdtemp()), free_port(), free_port()
            self.commands["redis"] = ["redis-server", "--bind", "127.0.0.1", "--port", str(broker_port), "--save", ""]
            self.environment["DATABASE_URL"] = f"postgresql://postgres@127.0.0.1:{self.database_port}/postgres"
            self.environment["REDIS_URL"] = f"redis://127.0.0.1:{broker_port}/0"

    @property
    def parts(self):
        return [*self.commands, *(["postgresql"] if self.cluster else [])]

    def _postgres(self, program, *arguments):
        words = [f"{POSTGRES}/{program}", "-D", self.cluster / "data", *arguments]
        subprocess.run(words, check=True, stdout=subprocess.DEVNULL, **_AS_ITS_USER)

    def _start(self, part):
        if part == "postgresql":
            options = f"-h 127.0.0.1 -p {self.database_port} -k {self.cluster}"
            self._postgres("pg_ctl", "--wait", "-l", self.cluster / "log", "-o", options, "start")
            return
        with (self.folder / f"{part}.log").open("a") as log:
            self.processes[part] = subprocess.Popen(
                self.commands[part], cwd=self.folder, env=self.environment, stdout=log, stderr=log
            )

    def _kill(self, part):
        if part == "postgresql":
            self._postgres("pg_ctl", "-m", "immediate", "stop")  # As in a crash: it recovers from its log.
        elif process := self.processes.pop(part, None):
            process.kill()
            process.wait()

    def _is_serving(self):
        assert self.processes["web"].poll() is None, (self.folder / "web.log").read_text()
        with suppress(OSError):
            return fetch(f"{self.url}/healthz")[0] == 200

    def kill_and_restart(self, part):
        self._kill(part)
        self._start(part)
        wait_for(self._is_serving, f"health after killing {part}")

    def ask(self, function, *arguments):
        """Call a function of `tests.support.inside` in the installation's own settings."""
        code = f"import json; from tests.support import inside; print(json.dumps(inside.{function}(*{arguments!r})))"
        words = [sys.executable, "manage.py", "shell", "-v0", "-c", code]
        return json.loads(subprocess.check_output(words, cwd=ROOT, env=self.environment))

    def start(self):
        if self.cluster:
            if _AS_ITS_USER:
                shutil.chown(self.cluster, "postgres")
            self._postgres("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale")
            self._start("postgresql")
            self._start("redis")
        self._start("web")
        wait_for(self._is_serving, "the web process")
        if "worker" in self.commands:
            self._start("worker")

    def add_worker(self, core):
        """It has that core and no other, as on a machine of its own."""
        self.commands[part := f"worker-{core}"] = ["taskset", "--cpu-list", str(core), *COMMAND, "worker"]
        self._start(part)

    def close(self):
        for part in self.parts:
            with suppress(subprocess.CalledProcessError):
                self._kill(part)
        if self.cluster:
            shutil.rmtree(self.cluster)
