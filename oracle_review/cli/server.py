"""`serve` and `worker`. Django is imported only once the environment says where the installation lies."""

import errno
import os
import signal
import socket
import subprocess
import sys
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

import django
import waitress
from django.conf import settings
from django.core.management import call_command
from django.db import Error as DatabaseError
from django.db import connection
from django.urls import reverse

from oracle_review import deployment
from oracle_review.candidates import allowed
from oracle_review.cli.arguments import between
from oracle_review.home import home
from oracle_review.inbox.mail import mail_server
from rules.errors import InputError

HOST, USUAL_PORT = "127.0.0.1", 8000
WEB_THREADS = 8
STOP_SECONDS = 3
_FORWARDED = "x-forwarded-for x-forwarded-proto"
_SUPERVISED = "ORACLE_REVIEW_SUPERVISED"


def start_django(*, demo: bool = False) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "oracle_review.settings"
    try:
        settings.DEMO = demo
    except OSError as error:
        raise InputError(f"the data folder cannot be used: {error.strerror}", str(home())) from None
    except ValueError:
        raise InputError("expected an address such as postgresql://user:password@host/name", "DATABASE_URL") from None
    if settings.UPLOADED_CODE not in ("", "allow", "deny"):
        raise InputError("expected allow or deny", "ORACLE_REVIEW_UPLOADED_CODE")
    if settings.REDIS_URL and not settings.REDIS_URL.startswith(("redis://", "rediss://")):
        raise InputError("expected an address such as redis://host:6379/0", "REDIS_URL")
    if settings.MAIL_URL:
        mail_server(settings.MAIL_URL, settings.MAIL_FROM)
    allowed.check_settings()
    deployment.check_settings()
    django.setup()
    from oracle_review.runs.allowance import runs_allowed

    runs_allowed()


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except OSError as error:
        if port is None and host == HOST:
            return socket.create_server((HOST, 0))
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "there is no such address"
        if error.errno in (errno.EADDRINUSE, errno.EACCES):
            raise InputError(
                f"cannot listen there: {cause}; choose another with --port", f"port {port or USUAL_PORT}"
            ) from None
        raise InputError(f"cannot listen there: {cause}; choose another with --host", host) from None


def _migrate() -> None:
    """Web processes that start together take turns."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(hashtext('oracle-review migrate'))")
    try:
        call_command("migrate", verbosity=0, interactive=False)
    finally:
        connection.close()  # Which gives up the lock.


def _prepare(demo: bool) -> str:
    """Migrate, and give the path to open first."""
    from oracle_review.accounts.services import has_operator, issue_sign_in_link
    from oracle_review.demo.seed import demo_visitor
    from oracle_review.releases.keys import is_another_key

    try:
        _migrate()
    except DatabaseError as error:
        raise InputError(f"the database cannot be used: {error}".strip()) from None
    if demo and has_operator():
        raise InputError(
            "this database holds a real installation; unset it, or name an empty one for the demo", "DATABASE_URL"
        )
    if is_another_key():
        warning = "signing.key is missing, or is not the one that signed this database's releases, so pins by key"
        advice = "would refuse a release made here. Copy it in, or use rotate-key --leaked if it is lost."
        print(f"warning: {settings.HOME}: {warning} {advice}", file=sys.stderr)
    if has_operator():
        return "/"
    return reverse("sign-in-link", args=[issue_sign_in_link(demo_visitor() if demo else None)])


@contextmanager
def _supervised_worker() -> Iterator[None]:
    """Keep one worker running. It stops by itself when its standard input closes, so it cannot outlive us."""
    stopping = threading.Event()

    def supervise() -> None:
        command = [sys.executable, "-P", "-m", "oracle_review", "worker"]
        while not stopping.is_set():
            with subprocess.Popen(
                command, stdin=subprocess.PIPE, env=os.environ | {_SUPERVISED: "1"}, start_new_session=True
            ) as process:
                while process.poll() is None and not stopping.wait(0.5):
                    pass
            if not stopping.wait(1):
                print("The worker stopped; starting another.", file=sys.stderr, flush=True)

    thread = threading.Thread(target=supervise)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def _interrupt(*frame: Any) -> None:
    raise KeyboardInterrupt


def serve_arguments(command: ArgumentParser) -> None:
    command.add_argument("--demo", action="store_true", help="use a separate installation that holds an example")
    command.add_argument(
        "--port", type=between(int, 0, 65535), metavar="N", help="default 8000, or a free one if that is taken"
    )
    command.add_argument("--host", default=HOST, metavar="ADDRESS", help="listen here, for a proxy on another machine")
    command.add_argument("--no-worker", action="store_true", help="serve pages only; start `worker` elsewhere")
    command.add_argument(
        "--allow-uploaded-code", action="store_true", help="run uploaded candidates even where they cannot be confined"
    )


def serve(arguments: Namespace) -> int:
    if arguments.demo:
        os.environ["ORACLE_REVIEW_HOME"] = str(home() / "demo")
    if arguments.allow_uploaded_code:
        os.environ["ORACLE_REVIEW_UPLOADED_CODE"] = "allow"
    if arguments.demo and arguments.host != HOST:
        raise InputError("the demo lets a visitor be anyone, so it listens on this machine alone", "--host")
    listener = _listen(arguments.host, arguments.port)
    start_django(demo=arguments.demo)
    first_page = _prepare(arguments.demo)
    from oracle_review.wsgi import application

    server = waitress.create_server(
        application,
        sockets=[listener],
        threads=WEB_THREADS,
        max_request_body_size=2 * settings.MAX_UPLOAD_BYTES,
        ident="",
        **({"trusted_proxy": settings.PROXY, "trusted_proxy_headers": _FORWARDED} if settings.PROXY else {}),
    )
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, _interrupt)
    with suppress(KeyboardInterrupt), nullcontext() if arguments.no_worker else _supervised_worker():
        once = "" if first_page == "/" else " (this link works once)"
        print(f"Oracle Review is running{' its demo' if arguments.demo else ''}, with its data in {settings.HOME}")
        host = f"[{arguments.host}]" if ":" in arguments.host else arguments.host
        here = f"http://{host}:{listener.getsockname()[1]}"
        print(f"Open{once}:\n\n    {settings.PUBLIC_URL if settings.PROXY else here}{first_page}\n")
        print(f"The proxy reaches it at {here}" if settings.PROXY else "Ctrl-C stops it.", flush=True)
        server.run()
    return 0


def _stop_when_input_closes() -> None:
    while os.read(0, 1):
        pass
    os.kill(os.getpid(), signal.SIGTERM)
    threading.Event().wait(STOP_SECONDS)
    os._exit(1)  # A job that is cut short is taken up again when its lease ends.


def worker_arguments(command: ArgumentParser) -> None:
    """It takes its settings from the environment."""


def worker(arguments: Namespace) -> int:
    start_django()
    if os.environ.get(_SUPERVISED):
        threading.Thread(target=_stop_when_input_closes, daemon=True).start()
    # Celery is started by name, since imports run from the workers to this package and never back.
    from celery.bin.celery import celery

    options = ["--without-gossip", "--without-mingle", "--without-heartbeat", "--loglevel", "WARNING"]
    celery.main(["--app", "workers.app", "--quiet", "worker", *options], standalone_mode=False)
    return 0
