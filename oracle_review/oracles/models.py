import uuid

from django.db import models
from django.urls import reverse

from oracle_review.accounts.models import Credential, User
from rules.oracle.contract import DECISION, STATE
from rules.oracle.records import CHECKED_KINDS


class Role(models.TextChoices):
    LEAD = "lead"
    REVIEWER = "reviewer"
    ENGINEER = "engineer"
    VIEWER = "viewer"


class Oracle(models.Model):
    """Slugs need not be unique, since a refusal would tell an outsider that one is in use."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    slug = models.CharField(max_length=80)
    title = models.TextField()
    kind = models.CharField(max_length=10, default=DECISION)  # It never changes.
    created = models.DateTimeField(auto_now_add=True)
    # New whenever the contract, policy, definitions, questions or sources change, so that they can be cached by it.
    stamp = models.UUIDField(default=uuid.uuid4)
    frozen = models.DateTimeField(null=True)  # When a run or release last relied on what was in force.

    @property
    def checked_kinds(self) -> tuple[str, ...]:
        """The kinds of record that a run gives an outcome for."""
        return ("scenario", "table") if self.is_state else CHECKED_KINDS

    @property
    def is_state(self) -> bool:
        return self.kind == STATE

    def url(self, name: str, *args: object) -> str:
        return reverse(name, args=[self.pk, *args])


class Grant(models.Model):
    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="grants")
    user = models.ForeignKey(User, models.PROTECT, related_name="grants")
    role = models.CharField(max_length=20, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["oracle", "user", "role"], name="one_grant_of_each_role")]


class Invitation(Credential):
    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="invitations")
    invited_by = models.ForeignKey(User, models.PROTECT)
    roles = models.JSONField()
    expires = models.DateTimeField()

    @property
    def first_page(self) -> str:
        return self.oracle.url("desk" if self.roles == [Role.REVIEWER] else "overview")
