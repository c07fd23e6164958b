import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models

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


class Token(Credential):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
