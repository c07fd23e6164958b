"""An oracle's chain of events."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from rest_framework import generics, serializers

from oracle_review.api.fields import Data, Shown, text_filter
from oracle_review.api.paging import SeekingPages
from oracle_review.api.views import TokenView
from oracle_review.history.models import Chain, Event
from oracle_review.redaction.models import Redaction
from rules.canonical import canonical


class EventSerializer(Shown):
    sequence = serializers.IntegerField(help_text="To follow the history, give the last that was seen as `after`.")
    created = serializers.DateTimeField()
    entry = Data(help_text="Its `at`, `actor`, `kind`, and any `subject` and `details`. Empty once it is redacted.")
    content = serializers.CharField(allow_blank=True, help_text="The entry as the very text that `digest` covers.")
    salt = serializers.CharField(allow_blank=True)
    digest = serializers.CharField(help_text="SHA-256 of the salt and then the content.")
    link = serializers.CharField(help_text="SHA-256 of the link before it and then the digest.")


class EventFilters(serializers.Serializer):
    actor = text_filter("Each of these must match whole, and reads every event.")
    kind = text_filter()
    subject = text_filter()


@dataclass(frozen=True)
class _Events:
    """Unfiltered, their numbers are their places, so nothing is counted or skipped over."""

    chain: Chain
    wanted: dict[str, str]

    @property
    def _all(self) -> QuerySet[Event]:
        return self.chain.events.filter(sequence__lte=self.chain.length).order_by("sequence")

    @cached_property
    def _matching(self) -> list[int]:
        events = self._all
        for key, value in self.wanted.items():
            events = events.filter(content__contains=canonical({key: value})[1:-1])
        # The text may also stand among the details, and SQLite ignores its case.
        return [each.sequence for each in events.iterator() if self.wanted.items() <= each.entry.items()]

    def __len__(self) -> int:
        return len(self._matching) if self.wanted else self.chain.length

    def __getitem__(self, part: slice) -> list[Event]:
        if self.wanted:
            return list(self._all.filter(sequence__in=self._matching[part]))
        return self.after(part.start, part.stop - part.start)

    def place_of(self, event: Event) -> int:
        return event.sequence

    def after(self, place: int, count: int) -> list[Event]:
        if self.wanted:
            return list(self._all.filter(sequence__in=[at for at in self._matching if at > place][:count]))
        return list(self._all.filter(sequence__gt=place)[:count])


class History(TokenView, generics.ListAPIView):
    """Every change to the oracle, the oldest first. An event never holds an expected answer."""

    serializer_class, filters, pagination_class = EventSerializer, EventFilters, SeekingPages

    def get_queryset(self) -> Any:
        return _Events(Chain.objects.get(key=str(self.member.oracle.pk)), self.query)


class RedactionSerializer(Shown):
    number = serializers.IntegerField()
    author = serializers.CharField(source="author.username")
    created = serializers.DateTimeField()
    reason = serializers.CharField()
    extent = serializers.CharField(help_text="How much went, and never what.")
    withdrew = serializers.SerializerMethodField(help_text="The sequence numbers of the releases that held it.")

    def get_withdrew(self, redaction: Redaction) -> list[int]:
        return list(redaction.withdrew.order_by("sequence").values_list("sequence", flat=True))


class Redactions(TokenView, generics.ListAPIView):
    """What leads have redacted, the newest first."""

    serializer_class = RedactionSerializer

    def get_queryset(self) -> QuerySet:
        return self.member.oracle.redactions.select_related("author").order_by("-number")
