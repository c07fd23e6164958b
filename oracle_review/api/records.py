"""Reading records. Whatever could tell a case's answer passes through the gate."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from drf_spectacular.utils import extend_schema_field
from rest_framework import generics, serializers

from oracle_review.api.fields import Data, Link, Shown, text_filter, whole_number
from oracle_review.api.paging import SeekingPages
from oracle_review.api.views import TokenView
from oracle_review.oracles.access import Member
from oracle_review.records import gate
from oracle_review.records.held_back import open_to
from oracle_review.records.listing import STATES, Found, Listing
from oracle_review.records.models import SETTINGS, Batch, Record, Sampling
from oracle_review.records.reading import listed, setting
from oracle_review.records.shelves import shelves_of
from rules import shapes
from rules.errors import within
from rules.oracle.record_reader import KINDS
from rules.oracle.records import STATE_KINDS
from rules.oracle.standing import to_data

_SHOWN_WHILE_BLIND = ("id", "kind", "given", "like", "story")


class PendingSerializer(Shown):
    action = serializers.CharField(help_text="adopt, confirm, suspend, withdraw or answer.")
    revision = serializers.IntegerField(source="revision.number")
    note = serializers.CharField(allow_blank=True)
    misfit = serializers.CharField(allow_blank=True, help_text="Why it no longer fits the contract or definitions.")
    content = Data(source="revision.data")


class _GatedList(serializers.ListSerializer):
    def to_representation(self, data: Any) -> Any:
        assert isinstance(self.child, RecordSerializer)
        self.child.visible = gate.pass_through(self.child.member, data)
        return super().to_representation(data)


class RecordSerializer(Shown):
    visible: set[int]  # Those that the gate has let through.
    id = serializers.CharField(source="key")
    kind = serializers.CharField()
    state = serializers.CharField()
    in_force = serializers.SerializerMethodField()
    disputed = serializers.BooleanField(source="is_disputed")
    revision = serializers.IntegerField(source="shown.number")
    latest_revision = serializers.IntegerField(source="latest.number", help_text="An edit names this as `after`.")
    batch = serializers.IntegerField(source="batch_id", allow_null=True)
    page = Link("record", "pk", help_text="Its page, for a person.")
    sample = serializers.SerializerMethodField(help_text="If it was approved by sample: drawn, of and at_most_wrong.")
    hidden = serializers.SerializerMethodField(help_text="The token's owner has yet to answer this case blind.")
    content = serializers.SerializerMethodField(
        help_text="The revision in force, or else the latest, as a folder would hold it."
    )
    pending = serializers.SerializerMethodField(help_text="What awaits review. Null while the case is hidden.")

    class Meta:
        list_serializer_class = _GatedList

    def to_representation(self, record: Record) -> Any:
        if self.parent is None:
            self.visible = gate.pass_through(self.member, [record])
        return super().to_representation(record)

    def get_in_force(self, record: Record) -> bool:
        return record.approval_id is not None

    def get_sample(self, record: Record) -> dict[str, int] | None:
        return to_data(record.batch.sample.figures) if record.sampling == Sampling.APPROVED and record.batch else None

    def get_hidden(self, record: Record) -> bool:
        return record.pk not in self.visible

    def get_content(self, record: Record) -> dict[str, Any]:
        data = record.shown.data
        return {key: data[key] for key in _SHOWN_WHILE_BLIND if key in data} if self.get_hidden(record) else data

    @cached_property
    def _pending(self) -> PendingSerializer:
        return PendingSerializer()

    @extend_schema_field(PendingSerializer(allow_null=True))
    def get_pending(self, record: Record) -> Any:
        return (
            self._pending.to_representation(record.pending) if record.pending and not self.get_hidden(record) else None
        )


class RecordFilters(serializers.Serializer):
    kind = serializers.ChoiceField([*KINDS, *STATE_KINDS], required=False)
    state = serializers.ChoiceField(list(STATES), required=False)
    batch = whole_number("Those that one import proposed.", required=False)
    words = text_filter("Any part of the id, or of a summary that never holds the answer. This reads every record.")


@dataclass(frozen=True)
class _Records:
    """The oldest first."""

    listing: Listing | Found

    def __len__(self) -> int:
        return len(self.listing)

    def __getitem__(self, part: slice) -> list[Record]:
        return self.listing[part]

    def place_of(self, record: Record) -> int:
        return record.pk

    def after(self, place: int, count: int) -> list[Record]:
        if isinstance(self.listing, Found):
            return Found([pk for pk in self.listing.ids if pk > place])[:count]
        shelves, later = self.listing.shelves, Record.objects.filter(pk__gt=place).order_by("pk")
        small = [shelf.pk for shelf in shelves if shelf.size <= count]
        parts = [later.filter(shelf__in=small), *(later.filter(shelf=each.pk) for each in shelves if each.size > count)]
        return Found(sorted(pk for part in parts for pk in part.values_list("pk", flat=True)[:count]))[:count]


def record_named(member: Member, key: str) -> Record:
    if record := listed(member.oracle).filter(key=key).first():
        return record
    raise Http404("No record has that id.")


class RecordView(TokenView):
    """One record: that of the route's id, or the contract or policy."""

    serializer_class: type[serializers.Serializer] = RecordSerializer
    kind = ""

    def get_object(self) -> Record:
        if not self.kind:
            return record_named(self.member, self.kwargs["id"])
        if record := setting(self.member.oracle, self.kind):
            return record
        raise Http404(f"This oracle has no {self.kind} yet.")


class RecordList(TokenView, generics.ListAPIView):
    serializer_class, filters, pagination_class = RecordSerializer, RecordFilters, SeekingPages

    def get_queryset(self) -> Any:
        for key, known in (("kind", [*KINDS, *STATE_KINDS]), ("state", STATES)):
            with within(key):  # This suggests the nearest.
                shapes.one_of(["", *known])(self.request.query_params.get(key, ""))
        query = self.query
        shelves = [
            shelf
            for shelf in shelves_of(self.member.oracle)
            if shelf.label.kind not in SETTINGS
            and all(getattr(shelf.label, key) == query[key] for key in ("kind", "batch") if key in query)
            and ("state" not in query or STATES[query["state"]](shelf.label))
        ]
        return _Records(Listing(shelves).matching(query["words"]) if "words" in query else Listing(shelves))


class BatchSerializer(Shown):
    id = serializers.IntegerField()
    name = serializers.CharField()
    uploader = serializers.CharField(source="uploader.username")
    created = serializers.DateTimeField()
    is_whole = serializers.BooleanField(help_text="Its import has ended.")
    page = Link("batch", "pk")
    sample = serializers.SerializerMethodField(help_text="If one was drawn: status, drawn, of and at_most_wrong.")

    def get_sample(self, batch: Batch) -> dict[str, Any] | None:
        return to_data(batch.sample.figures) | {"status": batch.sample.status} if hasattr(batch, "sample") else None


class Batches(TokenView, generics.ListAPIView):
    """What each import proposed, the newest first."""

    serializer_class = BatchSerializer

    def get_queryset(self) -> QuerySet:
        return (
            self.member.oracle.batches.filter(open_to(self.member)).select_related("uploader", "sample").order_by("-pk")
        )
