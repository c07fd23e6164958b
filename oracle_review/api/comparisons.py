"""Starting, polling and cancelling comparisons."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from oracle_review.api.fields import Link, Work, WorkFilters, whole_number
from oracle_review.api.runs import version_named
from oracle_review.api.views import TokenView
from oracle_review.comparisons import services
from oracle_review.comparisons.blindness import visible_report
from oracle_review.comparisons.models import Comparison


class ComparisonRequestSerializer(serializers.Serializer):
    candidates = serializers.ListField(
        child=serializers.CharField(max_length=220),
        max_length=services.MAX_ENTRANTS,
        help_text="Two or more: each a candidate's name, for its latest version, or NAME@NUMBER for another.",
    )
    seed = whole_number(default=0)


class ComparisonSerializer(Work):
    url = Link("api-comparison", "number")
    candidates = serializers.ListField(child=serializers.CharField(), source="names")


class ComparisonWithReportSerializer(ComparisonSerializer):
    report = serializers.SerializerMethodField(
        help_text="What `compare --json` prints, once it is done. "
        "A split that the token's owner has yet to answer blind is `hidden`, and has no answers."
    )

    def get_report(self, comparison: Comparison) -> dict[str, Any] | None:
        return visible_report(self.member, comparison)


class ComparisonsView(TokenView):
    serializer_class: type[ComparisonSerializer] = ComparisonSerializer
    lookup_field, writing_needs = "number", "run"

    def get_queryset(self) -> QuerySet:
        return services.comparisons_of(self.member.oracle).filter(**self.lookups(status="job__status"))


class Comparisons(ComparisonsView, generics.ListAPIView):
    """Comparisons, the newest first."""

    filters = WorkFilters

    @extend_schema(request=ComparisonRequestSerializer, responses={202: ComparisonSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Start a search for inputs on which candidates, or versions of one, differ."""
        sent = self.sent(ComparisonRequestSerializer)
        versions = [version_named(self.member.oracle, name) for name in sent["candidates"]]
        return self.reply(services.start_comparison(self.member, versions, sent["seed"], sent["candidates"]), 202)


class OneComparison(ComparisonsView, generics.RetrieveAPIView):
    """Poll this until its status is done, failed or cancelled. Reading a split's answers is noted, as on a page."""

    serializer_class = ComparisonWithReportSerializer


class Cancel(ComparisonsView):
    @extend_schema(request=None)
    def post(self, request: Request, **route: Any) -> Response:
        """Stop a comparison. One that has already ended stays as it is."""
        services.cancel_comparison(self.member, self.get_object())
        return self.reply(self.get_object())
