"""What keeps held-back cases hidden, and answers blind."""

from django.db import models

from oracle_review.accounts.models import User
from oracle_review.history.models import AppendOnly
from oracle_review.oracles.models import Oracle
from oracle_review.records.models.records import Record


class Salt(AppendOnly):
    """Keys the ids and digests of an oracle's held-back records, so that no guess at them can be confirmed."""

    oracle = models.OneToOneField(Oracle, models.PROTECT, primary_key=True, related_name="+")
    secret = models.CharField(max_length=64)


class Exposure(AppendOnly):
    """This person has seen an answer to this case, so no later answer of theirs is blind."""

    record = models.ForeignKey(Record, models.PROTECT, related_name="exposures")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["record", "user"], name="one_exposure_for_each_person")]
