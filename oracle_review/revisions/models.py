from django.db import models

from oracle_review.accounts.models import User
from oracle_review.history.models import AppendOnly
from oracle_review.jobs.models import Job
from oracle_review.records.models import Record
from oracle_review.sources.models import SourceRevision


class Confirmation(models.Model):
    """One reviewer's word that the records of a passage still hold, and how far it has been applied to them."""

    old = models.ForeignKey(SourceRevision, models.PROTECT, related_name="+")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    new = models.ForeignKey(SourceRevision, models.PROTECT, related_name="+", db_index=False)
    reviewer = models.ForeignKey(User, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    seen = models.JSONField()  # The token of each move that the page showed.
    newest = models.PositiveBigIntegerField()  # The last proposal that there was when it did.
    reached = models.PositiveBigIntegerField(default=0)  # A record's id.
    outcomes = models.JSONField(default=dict)  # How many records had each outcome.
    job = models.OneToOneField(Job, models.PROTECT, null=True, related_name="+")


class Counterpart(AppendOnly):
    """This record was written to take another's place under a source's successor."""

    record = models.OneToOneField(Record, models.PROTECT, related_name="+")
    of = models.ForeignKey(Record, models.PROTECT, related_name="counterparts")
