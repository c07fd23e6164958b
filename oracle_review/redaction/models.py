from django.db import models

from oracle_review.accounts.models import User
from oracle_review.history.models import AppendOnly
from oracle_review.jobs.models import Job
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Record
from oracle_review.releases.models import Release


class Redaction(AppendOnly):
    """It says how much went, and never what: even an id may be personal data."""

    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="redactions")
    number = models.PositiveIntegerField()
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    reason = models.TextField()
    extent = models.TextField()
    withdrew = models.ManyToManyField(Release, related_name="redactions")
    # The question that stands where records in force were.
    stand_in = models.ForeignKey(Record, models.PROTECT, null=True, related_name="+")
    wiping = models.OneToOneField(Job, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["oracle", "number"], name="one_redaction_of_each_number")]
