"""What `celery --app workers.app worker` loads."""

import os
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

import django
from celery.signals import worker_ready

from oracle_review.jobs.broker import broker_name, celery_app

LOOK_SECONDS = 0.05

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "oracle_review.settings")
django.setup()

app = celery_app()
app.conf.imports = [
    f"workers.{module.name}" for module in iter_modules([str(Path(__file__).parent)]) if module.name != "app"
]


@worker_ready.connect
def keep_looking(sender: Any, **signal: Any) -> None:
    """A job's thread cannot wake the loop that asks Redis for the next one, and that loop sleeps a second at a time."""
    if broker_name() == "redis":
        sender.timer.call_repeatedly(LOOK_SECONDS, lambda: None)
