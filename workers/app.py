"""What `celery --app workers.app worker` loads."""

import os
from pathlib import Path
from pkgutil import iter_modules

import django

from oracle_review.jobs.broker import celery_app

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "oracle_review.settings")
django.setup()

app = celery_app()
app.conf.imports = [
    f"workers.{module.name}" for module in iter_modules([str(Path(__file__).parent)]) if module.name != "app"
]
