from django.db import models

from oracle_review.accounts.models import User
from oracle_review.history.models import AppendOnly
from oracle_review.records.models import Record


class Assignment(models.Model):
    """No part of the question itself, so changing it needs no review and changes no hash."""

    question = models.OneToOneField(Record, models.PROTECT, related_name="assignment")
    owner = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    due = models.DateField(null=True)


class Hold(AppendOnly):
    """A reviewer could not decide this record, and raised this question."""

    question = models.ForeignKey(Record, models.PROTECT, related_name="holds")
    record = models.ForeignKey(Record, models.PROTECT, related_name="held_by")
    is_telling = models.BooleanField(default=False)  # The record is a case, and they had seen its answer.


class BaseComment(AppendOnly):
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.TextField()

    class Meta:
        abstract = True


class Comment(BaseComment):
    record = models.ForeignKey(Record, models.PROTECT, related_name="comments")
