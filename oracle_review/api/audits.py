"""Starting, polling and cancelling audits and suggestions."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from oracle_review.api.fields import Link, Work, WorkFilters, whole_number
from oracle_review.api.runs import NAMING, version_named
from oracle_review.api.views import TokenView
from oracle_review.audit import services, suggesting
from oracle_review.audit.blindness import visible_report
from oracle_review.audit.models import Audit, Suggesting
from oracle_review.audit.of_releases import audit_release
from oracle_review.releases.views import releases_of


class AuditRequestSerializer(serializers.Serializer):
    candidate = serializers.CharField(max_length=220, default="", help_text=NAMING)
    author = serializers.CharField(max_length=200, default="", help_text="The model or person that wrote it.")
    proposals = serializers.BooleanField(default=False, help_text="Take in proposals, and find only contradictions.")
    release = whole_number("Audit this release instead; of the rest, only `candidate` then counts.", required=False)
    seed = whole_number(default=0)


class SuggestionsRequestSerializer(serializers.Serializer):
    candidates = serializers.ListField(
        child=serializers.CharField(max_length=220, help_text=NAMING), max_length=suggesting.MAX_CANDIDATES, default=[]
    )
    count = serializers.IntegerField(min_value=1, max_value=suggesting.MAX_COUNT, default=suggesting.USUAL_COUNT)


class AuditSerializer(Work):
    url = Link("api-audit", "number")
    candidate = serializers.CharField(source="version.candidate.name", allow_null=True)
    proposals = serializers.BooleanField(source="of_proposals")
    release = serializers.IntegerField(source="release.sequence", allow_null=True)


class AuditWithReportSerializer(AuditSerializer):
    out_of_date = serializers.SerializerMethodField()
    report = serializers.SerializerMethodField(
        help_text="What `audit --json` prints, once it is done. `left_out` counts what was cut from long lists, "
        "and `hidden` what would tell the token's owner an answer that they have yet to give."
    )

    def get_out_of_date(self, audit: Audit) -> bool:
        return bool(services.why_out_of_date(audit))

    def get_report(self, audit: Audit) -> dict[str, Any] | None:
        return visible_report(self.member, audit)


class SuggestionsSerializer(Work):
    url = Link("api-suggesting", "number")
    cases = serializers.SerializerMethodField(help_text="The `id`, `given` and `why` of each, the best first.")

    def get_cases(self, asked: Suggesting) -> list[dict[str, Any]]:
        cases = asked.cases.select_related("revision")
        return [{key: each.revision.data[key] for key in ("id", "given")} | {"why": each.why} for each in cases]


class _WorkView(TokenView):
    lookup_field, writing_needs = "number", "propose"

    def filter_queryset(self, queryset: Any) -> Any:
        return queryset.filter(**self.lookups(status="job__status"))


class _AuditsView(_WorkView):
    serializer_class: type[AuditSerializer] = AuditSerializer

    def get_queryset(self) -> QuerySet:
        return services.audits_of(self.member.oracle)


class _SuggestionsView(_WorkView):
    serializer_class = SuggestionsSerializer

    def get_queryset(self) -> QuerySet:
        return suggesting.suggestings_of(self.member.oracle)


class _Cancelling(_WorkView):
    @extend_schema(request=None)
    def post(self, request: Request, **route: Any) -> Response:
        """Stop it. One that has already ended stays as it is."""
        services.cancel(self.member, self.get_object())
        return self.reply(self.get_object())


class Audits(_AuditsView, generics.ListAPIView):
    """Audits, the newest first."""

    filters = WorkFilters

    @extend_schema(request=AuditRequestSerializer, responses={202: AuditSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Start an audit of the oracle itself. With a candidate, mistakes are planted in it."""
        member, wanted = self.member, self.sent(AuditRequestSerializer)
        version = version_named(member.oracle, wanted["candidate"]) if wanted["candidate"] else None
        if "release" in wanted:
            release = get_object_or_404(releases_of(member.oracle), sequence=wanted["release"])
            return self.reply(audit_release(member, release, version), 202)
        options = {"author": wanted["author"], "seed": wanted["seed"], "of_proposals": wanted["proposals"]}
        return self.reply(services.start_audit(member, version, **options), 202)


class OneAudit(_AuditsView, generics.RetrieveAPIView):
    """Poll this until its status is done, failed or cancelled. What it shows is noted, as on a page."""

    serializer_class = AuditWithReportSerializer


class CancelAudit(_AuditsView, _Cancelling):
    pass


class Suggestions(_SuggestionsView, generics.ListAPIView):
    """Requests for suggested cases, the newest first."""

    filters = WorkFilters

    @extend_schema(request=SuggestionsRequestSerializer, responses={202: SuggestionsSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Put the cases that are most worth an answer at the top of the queue."""
        member, wanted = self.member, self.sent(SuggestionsRequestSerializer)
        versions = [version_named(member.oracle, name) for name in wanted["candidates"]]
        return self.reply(suggesting.start_suggesting(member, versions, wanted["count"]), 202)


class OneSuggesting(_SuggestionsView, generics.RetrieveAPIView):
    """Poll this until its status is done, failed or cancelled."""


class CancelSuggesting(_SuggestionsView, _Cancelling):
    pass
