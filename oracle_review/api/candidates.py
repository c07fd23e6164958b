"""Listing and submitting candidates."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from oracle_review.api.serializers import RunSerializer
from oracle_review.api.views import TokenView
from oracle_review.candidates.forms import submit_fields
from oracle_review.candidates.models import Candidate
from oracle_review.runs.services import start_run


class CandidateSerializer(serializers.Serializer):
    name = serializers.CharField()
    version = serializers.SerializerMethodField()

    def get_version(self, candidate: Candidate) -> int:
        return candidate.latest_version().number


def _optional(length: int, meaning: str) -> serializers.CharField:
    return serializers.CharField(max_length=length, required=False, default="", allow_blank=True, help_text=meaning)


class SubmissionSerializer(serializers.Serializer):
    file = serializers.FileField(required=False, help_text="A .py, .js, .cjs, .mjs, .sql or .dmn file, or a zip.")
    function = _optional(200, "For Python and JavaScript. For DMN, a decision, if one must be chosen.")
    name = _optional(200, "An existing candidate's name adds a version of it.")
    entry = _optional(1000, "In a zip, the file to run.")
    environment = _optional(200, "One of the operator's Python environments, by name.")
    command = _optional(200, "One of the operator's commands, by name.")
    url = _optional(2000, "An endpoint at one of the operator's hosts, in place of a file.")
    seed = serializers.IntegerField(min_value=0, max_value=2**53, default=0)


class Candidates(TokenView, generics.ListAPIView):
    """The oracle's candidates."""

    serializer_class = CandidateSerializer
    parser_classes = [MultiPartParser]

    def get_queryset(self) -> QuerySet:
        return self.member.oracle.candidates.order_by("name")

    @extend_schema(request=SubmissionSerializer, responses={202: RunSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Submit a candidate, and start a run against what is approved now. If it cannot run, nothing is stored."""
        member, submission = self.member, SubmissionSerializer(data=request.data)
        submission.is_valid(raise_exception=True)
        sent = submission.validated_data
        with transaction.atomic():
            version = submit_fields(member, sent)
            run = start_run(member, version, sent["seed"])
        data = RunSerializer(run, context=self.get_serializer_context()).data
        return Response(data, status=202, headers={"Location": data["url"]})
