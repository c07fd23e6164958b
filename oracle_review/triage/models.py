from django.db import models

from oracle_review.accounts.models import User
from oracle_review.comparisons.models import Split
from oracle_review.history.models import AppendOnly
from oracle_review.questions.models import BaseComment
from oracle_review.records.models import Record, Revision
from oracle_review.runs.models import Finding


class Blame(models.TextChoices):
    PROGRAM = "program", "The program is wrong"
    ORACLE = "oracle", "The oracle is wrong"
    SOURCE = "source", "The source doesn't say"
    ERRATUM = "erratum", "The source is wrong"
    ADAPTER = "adapter", "The adapter is wrong"


class Verdict(AppendOnly):
    """It changes no run's verdict. Only a finding's latest counts, and only until it lapses: see `lapsing`."""

    finding = models.ForeignKey(Finding, models.PROTECT, related_name="verdicts")
    judged = models.CharField(max_length=71)  # The finding's digest.
    revision = models.ForeignKey(Revision, models.PROTECT, null=True, related_name="+")  # The record's, at the time.
    blame = models.CharField(max_length=10, choices=Blame)
    note = models.TextField(default="")
    proposed = models.ForeignKey(Record, models.PROTECT, null=True, related_name="+")  # The correction or question.
    author = models.ForeignKey(User, models.PROTECT, related_name="+")


class Thread(models.Model):
    """Who owns one finding or split, and what has been said of it. It lasts across runs and comparisons."""

    finding = models.OneToOneField(Finding, models.PROTECT, null=True, related_name="thread")
    split = models.OneToOneField(Split, models.PROTECT, null=True, related_name="thread")
    owner = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")


class Comment(BaseComment):
    thread = models.ForeignKey(Thread, models.PROTECT, related_name="comments")
