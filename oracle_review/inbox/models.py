from django.db import models

from oracle_review.accounts.models import User
from oracle_review.oracles.models import Oracle


class Notice(models.Model):
    """It says who did what to which record, and never what they said: its reader may have yet to answer the case."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices", db_index=False)
    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="+")
    text = models.TextField()
    path = models.CharField(max_length=200)
    created = models.DateTimeField(auto_now_add=True)
    is_read = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["user", "is_read"], name="notices_unread")]


class Subscription(models.Model):
    """This person wants a daily digest by email."""

    user = models.OneToOneField(User, models.CASCADE, related_name="subscription")
    address = models.EmailField()
    due = models.DateTimeField()
