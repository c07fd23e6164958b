from django.db import models

from oracle_review.accounts.models import Credential, User
from oracle_review.jobs.models import Job


class Attempt(models.Model):
    """A password that was tried and not accepted. Only digests are kept, since people type passwords as their names."""

    name = models.CharField(max_length=71, db_index=True)
    address = models.CharField(max_length=71, db_index=True)
    at = models.DateTimeField(auto_now_add=True, db_index=True)


class ResetLink(Credential):
    user = models.ForeignKey(User, models.CASCADE, related_name="reset_links")


class ResetRequest(models.Model):
    """A worker sends the mail, so that the page's speed does not tell whether the account exists."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    job = models.OneToOneField(Job, models.PROTECT, related_name="+")


class Identity(models.Model):
    """Who an account is to the sign-on provider. Names and addresses can be reassigned there, so neither is used."""

    user = models.OneToOneField(User, models.CASCADE, related_name="identity")
    issuer = models.CharField(max_length=500)
    subject = models.CharField(max_length=255)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_for_an_identity")]
