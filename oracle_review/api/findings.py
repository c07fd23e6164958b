"""Findings and splits. A token reads them; people triage them, and only a run that passes closes a finding."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema_field
from rest_framework import generics, serializers

from oracle_review.api.fields import CommentSerializer, Link, Shown, text_filter, whole_number, word_among
from oracle_review.api.reviews import RevisionSerializer
from oracle_review.api.views import TokenView
from oracle_review.comparisons.blindness import visible_detail
from oracle_review.comparisons.models import Split
from oracle_review.comparisons.standing import case_for, needs_an_answer, question_for
from oracle_review.runs.models import Finding
from oracle_review.triage.lapsing import why_lapsed
from oracle_review.triage.listing import findings_of, splits_of
from oracle_review.triage.models import Blame, Comment, Verdict
from oracle_review.triage.threads import why_hidden
from oracle_review.web.refusals import require


class _Item(Shown):
    id = serializers.IntegerField()
    trend = serializers.ChoiceField(Finding.Trend.choices)
    owner = serializers.CharField(source="thread.owner.username", allow_null=True)


class TriageSerializer(Shown):
    blame = serializers.ChoiceField(Blame.choices)
    note = serializers.CharField(allow_blank=True)
    author = serializers.CharField(source="author.username")
    created = serializers.DateTimeField()
    proposed = serializers.CharField(source="proposed.key", allow_null=True, help_text="The correction or question.")
    lapsed = serializers.SerializerMethodField(help_text="Why it no longer holds. Blank while it does.")

    def get_lapsed(self, verdict: Verdict) -> str:
        return why_lapsed(verdict)


class FindingSerializer(_Item):
    url = Link("api-finding", "pk")
    page = Link("finding", "pk")
    candidate = serializers.CharField(source="candidate.name")
    record = serializers.CharField(source="record.key", allow_null=True, help_text="Null if it did not load.")
    status = word_among(Finding.Status.values)
    failing = serializers.IntegerField(help_text="How many inputs fail in this way.")
    first_run = serializers.IntegerField(source="first_run.number")
    last_run = serializers.IntegerField(source="last_run.number", help_text="The latest in which it failed.")
    hidden = serializers.SerializerMethodField(help_text="It would tell an answer that the owner has yet to give.")
    blame = serializers.SerializerMethodField(help_text="The triage verdict that holds, or null.")
    detail = serializers.SerializerMethodField(help_text="As among the findings of `check --json`. Null if hidden.")

    def to_representation(self, finding: Finding) -> Any:
        self.is_hidden = bool(why_hidden(self.member, finding))
        return super().to_representation(finding)

    def get_hidden(self, finding: Finding) -> bool:
        return self.is_hidden

    def get_blame(self, finding: Any) -> str | None:
        return None if self.is_hidden else finding.blame

    def get_detail(self, finding: Finding) -> dict[str, Any] | None:
        return None if self.is_hidden else finding.detail


class FindingInFullSerializer(FindingSerializer):
    revision = serializers.SerializerMethodField(help_text="Its record as it was in force, with its passages.")
    triage = serializers.SerializerMethodField(help_text="The latest verdict on it.")

    @extend_schema_field(RevisionSerializer(allow_null=True))
    def get_revision(self, finding: Finding) -> Any:
        return RevisionSerializer(finding.approval.revision).data if finding.approval and not self.is_hidden else None

    @extend_schema_field(TriageSerializer(allow_null=True))
    def get_triage(self, finding: Finding) -> Any:
        verdict = None if self.is_hidden else finding.verdicts.order_by("pk").last()
        return TriageSerializer(verdict).data if verdict else None


class _ItemFilters(serializers.Serializer):
    trend = serializers.ChoiceField(Finding.Trend.choices, required=False)
    owner = text_filter()
    triaged = serializers.BooleanField(required=False, help_text="False gives those that still need a decision.")


class FindingFilters(_ItemFilters):
    status = serializers.ChoiceField(Finding.Status.choices, required=False)
    candidate = text_filter("Its name.")
    record = text_filter("Its id.")
    last_run = whole_number(required=False)


class _FindingsView(TokenView):
    lookup_url_kwarg = "finding_id"

    def get_queryset(self) -> QuerySet:
        findings = findings_of(self.member.oracle).select_related("first_run", "record__latest")
        lookups = self.lookups(status="status", trend="trend", owner="thread__owner__username")
        lookups |= self.lookups(candidate="candidate__name", record="record__key", last_run="last_run__number")
        lookups |= {"blame__isnull": not self.query["triaged"]} if "triaged" in self.query else {}
        return findings.filter(**lookups).order_by("pk")


class Findings(_FindingsView, generics.ListAPIView):
    """Each candidate's problems, followed from run to run, the oldest first."""

    serializer_class, filters = FindingSerializer, FindingFilters


class OneFinding(_FindingsView, generics.RetrieveAPIView):
    """One finding, with the record and passages that it breaks."""

    serializer_class = FindingInFullSerializer


class SplitSerializer(_Item):
    url = Link("api-split", "pk")
    page = Link("split", "pk")
    status = word_among(Split.Status.values)
    comparison = serializers.IntegerField(source="comparison.number")
    merged_into = serializers.IntegerField(source="merged_into_id", allow_null=True)
    decided_by = serializers.SerializerMethodField(help_text="The ids of the records that say which is right.")
    case = serializers.SerializerMethodField(help_text="The id of a case with these inputs, or null.")
    question = serializers.SerializerMethodField(help_text="The id of the question that it lies under, or null.")
    detail = serializers.SerializerMethodField(
        help_text="As among the splits of `compare --json`. One that the token's owner has yet to answer blind "
        "is `hidden`, and has no answers."
    )

    def get_decided_by(self, split: Split) -> list[str]:
        return split.decided_by.splitlines()

    def get_case(self, split: Split) -> str | None:
        return case.key if (case := case_for(split)) else None

    def get_question(self, split: Split) -> str | None:
        return question.key if (question := question_for(split)) else None

    def get_detail(self, split: Split) -> dict[str, Any]:
        return visible_detail(self.member, split, split.detail)


class SplitFilters(_ItemFilters):
    status = serializers.ChoiceField(Split.Status.choices, required=False)
    comparison = whole_number("The latest that found it.", required=False)


class _SplitsView(TokenView):
    serializer_class: type[Shown] = SplitSerializer
    lookup_url_kwarg = "split_id"

    def get_queryset(self) -> QuerySet:
        lookups = self.lookups(status="status", trend="trend", owner="thread__owner__username")
        splits = splits_of(self.member.oracle).filter(**lookups, **self.lookups(comparison="comparison__number"))
        if "triaged" in self.query:
            splits = splits.filter(~needs_an_answer() if self.query["triaged"] else needs_an_answer())
        return splits.order_by("pk")


class Splits(_SplitsView, generics.ListAPIView):
    """The causes of candidates differing, followed from comparison to comparison, the oldest first."""

    filters = SplitFilters


class OneSplit(_SplitsView, generics.RetrieveAPIView):
    """One split."""


class ItemComments(TokenView, generics.ListAPIView):
    """Its discussion, the oldest first. Only people comment."""

    serializer_class = CommentSerializer

    def get_queryset(self) -> QuerySet:
        kind = "finding" if "finding_id" in self.kwargs else "split"
        item = get_object_or_404(getattr(self.member.oracle, f"{kind}s"), pk=self.kwargs[f"{kind}_id"])
        require(why_hidden(self.member, item))
        return Comment.objects.filter(**{f"thread__{kind}": item}).select_related("author").order_by("pk")
