"""Starting, polling and cancelling comparisons."""

from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.parsers import FormParser, JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from oracle_review.api.views import TokenView
from oracle_review.candidates.models import Version
from oracle_review.comparisons import services
from oracle_review.comparisons.blindness import visible_report
from oracle_review.comparisons.models import Comparison
from oracle_review.jobs.models import Job
from oracle_review.oracles.models import Oracle
from oracle_review.web.pages import absolute_url, posted_id
from rules.errors import InputError, quoted, suggest


class ComparisonRequestSerializer(serializers.Serializer):
    candidates = serializers.ListField(
        child=serializers.CharField(max_length=220),
        max_length=services.MAX_ENTRANTS,
        help_text="Two or more: each a candidate's name, for its latest version, or NAME@NUMBER for another.",
    )
    seed = serializers.IntegerField(min_value=0, max_value=2**53, default=0)


class ComparisonSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    url = serializers.SerializerMethodField()
    candidates = serializers.ListField(child=serializers.CharField(), source="names")
    status = serializers.ChoiceField(Job.Status.choices, source="job.status")
    done = serializers.IntegerField(source="job.done", help_text="Steps of the search so far.")
    total = serializers.IntegerField(source="job.total")
    error = serializers.CharField(source="job.error", allow_blank=True, help_text="Why a failed one has no report.")

    def get_url(self, comparison: Comparison) -> str:
        path = reverse("api-comparison", args=[comparison.oracle_id, comparison.number])
        return absolute_url(self.context["request"], path)


class ComparisonWithReportSerializer(ComparisonSerializer):
    report = serializers.SerializerMethodField(
        help_text="What `compare --json` prints, once it is done. "
        "A split that the token's owner has yet to answer blind is `hidden`, and has no answers."
    )

    def get_report(self, comparison: Comparison) -> dict[str, Any] | None:
        return visible_report(self.context["view"].member, comparison)


def version_named(oracle: Oracle, written: str) -> Version:
    """A name may itself hold an @, so the whole of it is tried first."""
    if candidate := oracle.candidates.filter(name=written).first():
        return candidate.latest_version()
    name, _, number = written.rpartition("@")
    versions = Version.objects.filter(candidate__oracle=oracle, candidate__name=name, number=posted_id(number))
    if version := versions.defer("code").first():
        return version
    known = oracle.candidates.values_list("name", flat=True)
    raise InputError(f"there is no candidate or version {quoted(written)}{suggest(written, known)}", "candidates")


class ComparisonsView(TokenView):
    serializer_class: type[ComparisonSerializer] = ComparisonSerializer
    lookup_field = "number"

    def get_queryset(self) -> QuerySet:
        return services.comparisons_of(self.member.oracle)


class Comparisons(ComparisonsView, generics.ListAPIView):
    """Comparisons, the newest first."""

    parser_classes = [JSONParser, FormParser, MultiPartParser]

    @extend_schema(request=ComparisonRequestSerializer, responses={202: ComparisonSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Start a search for inputs on which candidates, or versions of one, differ."""
        member, wanted = self.member, ComparisonRequestSerializer(data=request.data)
        wanted.is_valid(raise_exception=True)
        names, seed = wanted.validated_data["candidates"], wanted.validated_data["seed"]
        comparison = services.start_comparison(
            member, [version_named(member.oracle, name) for name in names], seed, names
        )
        data = self.get_serializer(comparison).data
        return Response(data, status=202, headers={"Location": data["url"]})


class OneComparison(ComparisonsView, generics.RetrieveAPIView):
    """Poll this until its status is done, failed or cancelled. Reading a split's answers is noted, as on a page."""

    serializer_class = ComparisonWithReportSerializer


class Cancel(ComparisonsView):
    @extend_schema(request=None)
    def post(self, request: Request, **route: Any) -> Response:
        """Stop a comparison. One that has already ended stays as it is."""
        services.cancel_comparison(self.member, self.get_object())
        return Response(self.get_serializer(self.get_object()).data)
