import json
from typing import Any, NoReturn

from django.db import models


class AppendOnlyQuerySet(models.QuerySet):
    def update(self, **changes: Any) -> NoReturn:
        raise TypeError(f"A {self.model.__name__} never changes")

    def delete(self) -> NoReturn:
        raise TypeError(f"A {self.model.__name__} is never deleted")


class AppendOnly(models.Model):
    """A row that is written once."""

    created = models.DateTimeField(auto_now_add=True)

    objects = AppendOnlyQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **options: Any) -> None:
        if not self._state.adding:
            raise TypeError(f"A {type(self).__name__} never changes")
        super().save(*args, **options)

    def delete(self, *args: Any, **options: Any) -> NoReturn:
        raise TypeError(f"A {type(self).__name__} is never deleted")


def index_where_set(link: str) -> models.Index:
    """For a link that is mostly empty. With no index, each row that a redaction deletes costs a scan of the table."""
    return models.Index(fields=[link], condition=models.Q(**{f"{link}__isnull": False}), name=f"{link}_where_set")


class Chain(models.Model):
    """One oracle's history, or the installation's. Its row is also the lock that writers take."""

    key = models.CharField(primary_key=True, max_length=40)
    length = models.PositiveBigIntegerField(default=0)
    head = models.CharField(max_length=71, default="")

    @property
    def mark(self) -> str:
        """What someone keeps elsewhere, to tell later that no event up to now was dropped or rewritten."""
        return f"{self.key}:{self.length}:{self.head}"


class Event(AppendOnly):
    """The chain links salted digests, not content, so that it still verifies once a redaction has blanked one.

    A blanked event has no content, and no salt by which its content could be guessed from its digest.
    """

    chain = models.ForeignKey(Chain, models.PROTECT, related_name="events")
    sequence = models.PositiveBigIntegerField()
    content = models.TextField()
    salt = models.CharField(max_length=32)
    digest = models.CharField(max_length=71)
    link = models.CharField(max_length=71)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["chain", "sequence"], name="one_event_at_each_place")]

    @property
    def entry(self) -> dict[str, Any]:
        return dict(json.loads(self.content or "{}"))
