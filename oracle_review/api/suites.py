"""Reports of `audit-tests` on the tests that came with the code."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from oracle_review.api.fields import Link, Sent, Shown
from oracle_review.api.records import RecordSerializer
from oracle_review.api.views import TokenView
from oracle_review.audit import suites
from oracle_review.audit.models import SuiteReport
from oracle_review.web.pages import read_upload
from rules.errors import within


class SuiteSerializer(Shown):
    number = serializers.IntegerField()
    url = Link("api-suite", "number")
    suite = serializers.CharField(allow_blank=True)
    uploaded_by = serializers.CharField(source="uploaded_by.username")
    created = serializers.DateTimeField()


class SuiteInFullSerializer(SuiteSerializer):
    oracle_hash = serializers.CharField(source="data.hash", allow_blank=True)
    hidden = serializers.SerializerMethodField(help_text="Cases await the owner's answer, so the rest is empty.")
    mistakes = serializers.SerializerMethodField(help_text="Each `description`, `by_oracle` and `by_suite`.")
    questions = serializers.SerializerMethodField(help_text="The question that each failing test could raise.")
    failures = serializers.SerializerMethodField(help_text="How each test fails, by its question's `id`.")

    def get_hidden(self, report: SuiteReport) -> bool:
        return bool(suites.why_hidden(self.member, report))

    def get_mistakes(self, report: SuiteReport) -> list[dict[str, Any]]:
        return [] if self.get_hidden(report) else suites.visible_mistakes(self.member, report)

    def get_questions(self, report: SuiteReport) -> list[dict[str, Any]]:
        return [] if self.get_hidden(report) else report.data["questions"]

    def get_failures(self, report: SuiteReport) -> dict[str, str]:
        return {} if self.get_hidden(report) else suites.failures_of(report)


class NewSuiteSerializer(Sent):
    file = serializers.FileField(help_text="What `audit-tests --json` printed.")


class FailingTestSerializer(Sent):
    id = serializers.CharField(max_length=200, help_text="One from among the report's `questions`.")
    asks = serializers.CharField(required=False, help_text="The question in your own words.")


class _SuitesView(TokenView):
    lookup_field = "number"

    def get_queryset(self) -> QuerySet:
        return self.member.oracle.suite_reports.select_related("uploaded_by").defer("content").order_by("-number")


class Suites(_SuitesView, generics.ListAPIView):
    """Reports on other test suites, the newest first."""

    serializer_class, writing_needs, parser_classes = SuiteSerializer, "run", [MultiPartParser]

    @extend_schema(request=NewSuiteSerializer, responses={201: SuiteSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Upload a report. The same file again gives the same report."""
        file = self.sent(NewSuiteSerializer)["file"]
        with within("file"):
            return self.reply(suites.add_report(self.member, read_upload(file)), 201)


class OneSuite(_SuitesView, generics.RetrieveAPIView):
    """One report, with its mistakes and failing tests."""

    serializer_class = SuiteInFullSerializer


class RaiseQuestion(_SuitesView):
    serializer_class, writing_needs = RecordSerializer, "propose"

    @extend_schema(request=FailingTestSerializer, responses={201: RecordSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Propose a failing test's question. One that has been raised before gives the same question."""
        report, sent = self.get_object(), self.sent(FailingTestSerializer)
        return self.reply(suites.raise_question(self.member, report, sent["id"], sent.get("asks", "")), 201)
