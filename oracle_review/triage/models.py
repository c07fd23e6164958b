from django.db import models

from oracle_review.accounts.models import User
from oracle_review.history.models import AppendOnly
from oracle_review.records.models import Record
from oracle_review.runs.models import Finding


class Blame(models.TextChoices):
    PROGRAM = "program", "The program is wrong"
    ORACLE = "oracle", "The oracle is wrong"
    SOURCE = "source", "The source doesn't say"


class Verdict(AppendOnly):
    """It changes no run's verdict, and holds only while the finding's digest is the one that it `judged`."""

    finding = models.ForeignKey(Finding, models.PROTECT, related_name="verdicts")
    judged = models.CharField(max_length=71)
    blame = models.CharField(max_length=10, choices=Blame)
    note = models.TextField(default="")
    proposed = models.ForeignKey(Record, models.PROTECT, null=True, related_name="+")  # The correction or question.
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
