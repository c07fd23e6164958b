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
from oracle_review.candidates.models import Candidate
from oracle_review.candidates.services import submit
from oracle_review.runs.services import start_run
from oracle_review.web.pages import read_upload


class CandidateSerializer(serializers.Serializer):
    name = serializers.CharField()
    version = serializers.SerializerMethodField()

    def get_version(self, candidate: Candidate) -> int:
        return candidate.latest_version().number


class SubmissionSerializer(serializers.Serializer):
    file = serializers.FileField()
    function = serializers.CharField(max_length=200)
    name = serializers.CharField(max_length=200, required=False, default="", allow_blank=True)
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
            version = submit(member, sent["file"].name, read_upload(sent["file"]), sent["function"], sent["name"])
            run = start_run(member, version, sent["seed"])
        data = RunSerializer(run, context=self.get_serializer_context()).data
        return Response(data, status=202, headers={"Location": data["url"]})
