from django.db import models

from oracle_review.history.models import AppendOnly
from oracle_review.jobs.models import Job
from oracle_review.releases.keys import signing_key
from oracle_review.runs.models import Result
from rules.oracle.signing import public_key


class Recording(AppendOnly):
    """The shapes of the requests that a run's pages sent. A download is signed, since workers hold no key."""

    result = models.OneToOneField(Result, models.PROTECT, related_name="recording")
    content = models.TextField()

    @property
    def key(self) -> str:
        return public_key(signing_key())


class Turn(models.Model):
    """Which attempt at which job is using an application. Two at once would spoil each other's store."""

    application = models.CharField(primary_key=True, max_length=200)
    job = models.ForeignKey(Job, models.PROTECT, null=True, related_name="+")
    attempt = models.PositiveIntegerField(default=0)
