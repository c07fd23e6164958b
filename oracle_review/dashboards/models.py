from django.db import models

from oracle_review.oracles.models import Oracle


class Tally(models.Model):
    """What waited at the end of each of these days. It is no part of the history: losing it leaves a gap in a chart."""

    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="tallies", db_index=False)
    first = models.DateField()  # After `last`, where the oracle had changed again before anyone looked.
    last = models.DateField()
    events = models.PositiveBigIntegerField()  # The length of its history.
    review = models.PositiveIntegerField()
    triage = models.PositiveIntegerField()
    ids = models.BinaryField()  # Of the records, findings and splits: see `tallies`.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["oracle", "last"], name="one_tally_to_each_day")]
