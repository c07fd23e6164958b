import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from rules.canonical import sha256


class User(AbstractUser):
    """An operator looks after the installation. That gives no role in any oracle."""

    is_operator = models.BooleanField(default=False)
    is_demo = models.BooleanField(default=False)


class Credential(models.Model):
    """A secret that is shown once. Only its digest is stored."""

    digest = models.CharField(max_length=71, unique=True)
    created = models.DateTimeField(auto_now_add=True)
    ended = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    def issue(self, prefix: str = "") -> str:
        secret = prefix + secrets.token_urlsafe(32)
        self.digest = sha256(secret)
        self.save()
        return secret


class SignInLink(Credential):
    """With no user, it creates the installation's first account."""

    user = models.ForeignKey(User, models.CASCADE, null=True)


class Scope(models.TextChoices):
    """Every token reads, since the replies to proposing and running hold answers too."""

    READ = "read"
    PROPOSE = "propose"
    RUN = "run"


class Token(Credential):
    """It acts with its owner's roles, as far as its scopes and oracles allow."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    scopes = models.JSONField()
    oracle_ids = models.JSONField(null=True)  # None is every oracle that its owner belongs to, now or later.
    expires = models.DateTimeField(null=True)
    last_used = models.DateTimeField(null=True)
    agent = models.CharField(max_length=100, default="")  # The model that holds it. See `api/agents.py`.

    @property
    def has_expired(self) -> bool:
        return self.expires is not None and self.expires <= timezone.now()

    def reaches(self, oracle_id: object) -> bool:
        return self.oracle_ids is None or str(oracle_id) in self.oracle_ids
