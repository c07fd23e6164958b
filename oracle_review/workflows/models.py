import json
from functools import cached_property
from typing import Any

from django.db import models
from django.urls import reverse

from oracle_review.accounts.models import User
from oracle_review.jobs.models import Job
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Batch


class Upload(models.Model):
    """A file on its way to becoming records. It holds expected answers, so it is its uploader's alone, and expires."""

    class Stage(models.TextChoices):
        PREVIEW = "preview"
        IMPORT = "import"
        DONE = "done"

    uploader = models.ForeignKey(User, models.PROTECT, related_name="+")
    oracle = models.ForeignKey(Oracle, models.PROTECT, null=True, related_name="uploads")  # A folder's comes later.
    filename = models.TextField()
    is_folder = models.BooleanField(default=False)
    held_back = models.BooleanField(default=False)  # Chosen with the file, so that no token ever reads its preview.
    is_small = models.BooleanField()  # Small enough to be read within a request.
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.PREVIEW)
    # JSON as text, since PostgreSQL would reorder its keys.
    choices_text = models.TextField(default="{}")
    grounds_text = models.TextField(default="{}")
    report_text = models.TextField(default="{}")
    job = models.OneToOneField(Job, models.PROTECT, null=True, related_name="+")  # Only this job's results count.
    expiry = models.OneToOneField(Job, models.PROTECT, related_name="+")
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    @cached_property
    def report(self) -> dict[str, Any]:
        """The preview, or once it is imported, the outcome."""
        return dict(json.loads(self.report_text))

    @property
    def is_busy(self) -> bool:
        return self.job is not None and self.job.is_active

    def get_absolute_url(self) -> str:
        if self.is_folder:
            return f"{reverse('new-oracle')}?upload={self.pk}"
        return reverse("upload", args=[self.oracle_id, self.pk])


class UploadFile(models.Model):
    """In the database, since workers share no disk, and in a row of its own, since SQLite rewrites a row whole."""

    upload = models.OneToOneField(Upload, models.CASCADE, primary_key=True, related_name="+")
    content = models.BinaryField()


class BadCells(models.Model):
    """Every problem that the latest preview found, as CSV."""

    upload = models.OneToOneField(Upload, models.CASCADE, primary_key=True, related_name="+")
    listing = models.TextField()
