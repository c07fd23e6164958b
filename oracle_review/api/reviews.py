"""All that led to how a record stands: proposals, reviews, rulings and comments."""

from typing import Any

from django.db.models import Prefetch, QuerySet
from drf_spectacular.utils import extend_schema_field
from rest_framework import generics, serializers

from oracle_review.api.fields import CommentSerializer, Data, Shown, word_among
from oracle_review.api.records import RecordView
from oracle_review.questions.services import comments_on
from oracle_review.records import gate
from oracle_review.records.models import Proposal, Record, Revision
from oracle_review.review.models import Review, Verdict
from oracle_review.sources.models import BULKY, SourceRevision
from oracle_review.web.refusals import Refused
from rules.oracle.standing import to_data
from rules.oracle.structured_text import read_json


class PassageSerializer(Shown):
    source = serializers.CharField()  # type: ignore[assignment]
    source_id = serializers.IntegerField(help_text="The very revision of the source that it points into.")
    start = serializers.IntegerField(help_text="In code points.")
    end = serializers.IntegerField()
    section = serializers.CharField(allow_blank=True)
    quote = serializers.CharField()


def passage_data(source: SourceRevision, start: int, end: int) -> dict[str, Any]:
    place = {"source": source.name, "source_id": source.pk, "start": start, "end": end}
    return place | {"section": source.document.section(start), "quote": source.document.text[start:end]}


class RevisionSerializer(Shown):
    number = serializers.IntegerField()
    digest = serializers.CharField()
    content = Data(source="data")
    passages = serializers.SerializerMethodField()

    @extend_schema_field(PassageSerializer(many=True))
    def get_passages(self, revision: Revision) -> Any:
        bulky = (f"source__{name}" for name in BULKY)
        passages = revision.passages.select_related("source").defer(*bulky).order_by("pk")
        return [passage_data(each.source, each.start, each.end) for each in passages]


class RulingSerializer(Shown):
    adjudicator = serializers.CharField(source="adjudicator.username")
    created = serializers.DateTimeField()
    upheld = serializers.BooleanField()
    reason = serializers.CharField()


class ReviewSerializer(Shown):
    reviewer = serializers.CharField(source="reviewer.username")
    created = serializers.DateTimeField()
    verdict = word_among(Verdict.values)
    answer = serializers.SerializerMethodField(help_text="The reviewer's own, in the form of a case's `expect`.")
    reason = serializers.CharField(allow_blank=True)
    blind = serializers.BooleanField()
    undone = serializers.BooleanField(source="is_undone")
    question = serializers.CharField(source="question.key", allow_null=True, help_text="The one that it raised.")
    ruling = RulingSerializer(allow_null=True)

    @extend_schema_field({})
    def get_answer(self, review: Review) -> Any:
        return read_json(review.answer) if review.answer else None


class ProposalSerializer(Shown):
    action = serializers.CharField(help_text="adopt, confirm, suspend, withdraw or answer.")
    author = serializers.CharField(source="author.username")
    created = serializers.DateTimeField()
    note = serializers.CharField(allow_blank=True)
    in_force = serializers.SerializerMethodField()
    pending = serializers.SerializerMethodField()
    revision = RevisionSerializer()
    reviews = ReviewSerializer(many=True)
    sample = serializers.SerializerMethodField(help_text="If it was approved by sample: drawn, of and at_most_wrong.")
    approved_as = serializers.IntegerField(
        source="approved_as.revision.number",
        allow_null=True,
        help_text="The earlier revision whose approval was carried over to this one, and which has the reviews.",
    )
    carried = serializers.SerializerMethodField(help_text="Why its approval was carried over a change, each time.")

    def get_in_force(self, proposal: Proposal) -> bool:
        return proposal.record.approval_id == proposal.pk

    def get_pending(self, proposal: Proposal) -> bool:
        return proposal.record.pending_id == proposal.pk

    def get_sample(self, proposal: Proposal) -> dict[str, int] | None:
        return to_data(proposal.by_sample.sample.figures) if hasattr(proposal, "by_sample") else None

    def get_carried(self, proposal: Proposal) -> list[str]:
        return [carry.why for carry in proposal.carries.all()]


class _Telling(RecordView, generics.ListAPIView):
    def visible_record(self) -> Record:
        record = self.get_object()
        if not gate.may_see(self.member, record):
            raise Refused(gate.ANSWER_FIRST)
        return record


class Proposals(_Telling):
    """Its history: each proposal with its revision, passages and reviews, the newest first."""

    serializer_class = ProposalSerializer

    def get_queryset(self) -> QuerySet:
        record, user = self.visible_record(), self.member.user
        if record.kind == "case" and Review.objects.filter(proposal__record=record).exclude(reviewer=user).exists():
            gate.note_seen(user, [record.pk])  # A colleague's doubt may hint at an answer that it does not have yet.
        reviews = Review.objects.select_related("reviewer", "ruling__adjudicator", "question", "undo").order_by("pk")
        proposals = record.proposals.select_related("author", "revision", "by_sample__sample").order_by("-pk")
        return proposals.prefetch_related(Prefetch("reviews", reviews), "carries")


class Comments(_Telling):
    """Its discussion, the oldest first. Only people comment."""

    serializer_class = CommentSerializer

    def get_queryset(self) -> Any:
        return comments_on(self.member, self.visible_record())
