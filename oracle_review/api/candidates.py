"""Candidates, their versions, and the mistakes that are named for them."""

from typing import Any

from django.db import transaction
from django.db.models import Max, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiTypes, extend_schema
from rest_framework import generics, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from oracle_review.api.fields import Data, Link, Sent, Shown, optional_text, text_filter, whole_number
from oracle_review.api.parsing import ExactJSONParser
from oracle_review.api.runs import RunSerializer
from oracle_review.api.sources import cited
from oracle_review.api.views import FileView, TokenView
from oracle_review.audit import named
from oracle_review.candidates.forms import submit_fields
from oracle_review.candidates.models import Candidate
from oracle_review.runs.services import start_run
from oracle_review.web.pages import download


class CandidateSerializer(Shown):
    id = serializers.IntegerField()
    url = Link("api-candidate", "pk")
    name = serializers.CharField()
    version = serializers.IntegerField(help_text="The number of its latest.")


class SubmissionSerializer(serializers.Serializer):
    file = serializers.FileField(required=False, help_text="A .py, .js, .cjs, .mjs, .sql or .dmn file, or a zip.")
    function = optional_text(200, "For Python and JavaScript. For DMN, a decision, if one must be chosen.")
    name = optional_text(200, "An existing candidate's name adds a version of it.")
    entry = optional_text(1000, "In a zip, the file to run.")
    environment = optional_text(200, "One of the operator's Python environments, by name.")
    command = optional_text(200, "One of the operator's commands, by name.")
    url = optional_text(2000, "An endpoint at one of the operator's hosts, in place of a file.")
    application = optional_text(200, "For a state oracle, one of the operator's applications, by name.")
    seed = whole_number(default=0)


class CandidateFilters(serializers.Serializer):
    name = text_filter()


class _CandidatesView(TokenView):
    serializer_class = CandidateSerializer
    lookup_url_kwarg = "candidate_id"

    def get_queryset(self) -> QuerySet:
        candidates = self.member.oracle.candidates.filter(**self.lookups(name="name"))
        return candidates.annotate(version=Max("versions__number")).order_by("name")


class Candidates(_CandidatesView, generics.ListAPIView):
    """The oracle's candidates."""

    filters, writing_needs, parser_classes = CandidateFilters, "run", [MultiPartParser]

    @extend_schema(request=SubmissionSerializer, responses={202: RunSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Submit a candidate, and start a run against what is approved now. If it cannot run, nothing is stored."""
        sent = self.sent(SubmissionSerializer)
        with transaction.atomic():
            run = start_run(self.member, submit_fields(self.member, sent), sent["seed"])
        return self.reply(run, 202, RunSerializer)


class OneCandidate(_CandidatesView, generics.RetrieveAPIView):
    """One candidate."""


class _OfCandidate(TokenView):
    @property
    def candidate(self) -> Candidate:
        return get_object_or_404(self.member.oracle.candidates, pk=self.kwargs["candidate_id"])


class VersionSerializer(Shown):
    number = serializers.IntegerField()
    hash = serializers.CharField(source="digest")
    filename = serializers.CharField(allow_blank=True)
    function = serializers.CharField(allow_blank=True)
    entry = serializers.CharField(allow_blank=True)
    environment = serializers.CharField(allow_blank=True)
    command = serializers.CharField(allow_blank=True)
    endpoint = serializers.CharField(source="url", allow_blank=True)
    application = serializers.CharField(allow_blank=True)
    author = serializers.CharField(allow_blank=True, help_text="The model that wrote it, where that is known.")
    uploaded_by = serializers.CharField(source="uploaded_by.username")
    created = serializers.DateTimeField()


class Versions(_OfCandidate, generics.ListAPIView):
    """Its versions, the newest first."""

    serializer_class = VersionSerializer

    def get_queryset(self) -> QuerySet:
        return self.candidate.versions.defer("code").select_related("uploaded_by").order_by("-number")


class Code(_OfCandidate, FileView):
    reading_needs = "run"

    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    def get(self, request: Request, **route: Any) -> HttpResponse:
        """The file or zip of one version."""
        version = get_object_or_404(self.candidate.versions.exclude(filename=""), number=route["number"])
        return download(bytes(version.code), version.filename)


class MistakeSerializer(Sent):
    id = serializers.IntegerField(read_only=True)
    description = serializers.CharField(max_length=500, help_text="In a reviewer's words.")
    cites = serializers.ListField(child=Data(), max_length=20, help_text="Each `source` and `quote` that it misreads.")
    old = serializers.CharField(max_length=10_000, help_text="Code that stands once in the candidate.")
    new = optional_text(10_000, "What takes its place.")
    author = serializers.CharField(source="author.username", read_only=True)


class Mistakes(_OfCandidate, generics.ListAPIView):
    """The mistakes that every audit of this candidate plants in it."""

    serializer_class, parser_classes = MistakeSerializer, [ExactJSONParser]
    reading_needs = writing_needs = "run"

    def get_queryset(self) -> QuerySet:
        return named.mistakes_of(self.candidate).select_related("author")

    @extend_schema(responses={201: MistakeSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Name a mistake."""
        candidate, sent = self.candidate, self.sent(MistakeSerializer)
        sent["cites"] = cited(self.member, sent["cites"])
        return self.reply(named.name_mistake(self.member, candidate, **sent), 201)


class OneMistake(_OfCandidate):
    writing_needs = "run"

    @extend_schema(responses={204: None})
    def delete(self, request: Request, **route: Any) -> Response:
        """Leave a named mistake out of later audits."""
        named.remove_mistake(self.member, get_object_or_404(self.candidate.named_mistakes, pk=route["mistake_id"]))
        return Response(status=204)
