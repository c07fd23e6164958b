"""What `celery --app workers.app worker` loads."""

import os

import django

from oracle_review.jobs.broker import celery_app

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "oracle_review.settings")
django.setup()

app = celery_app()
app.conf.imports = ["workers.tasks", "workers.comparison_tasks", "workers.audit_tasks", "workers.sweeper"]
