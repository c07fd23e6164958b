from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, OpenApiTypes, extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from oracle_review.accounts.models import Token
from oracle_review.api import serializers
from oracle_review.oracles.access import Member, member_by_token, oracles_within_reach
from oracle_review.records import gate
from oracle_review.records.list_views import STATES, filtered
from oracle_review.records.reading import listed
from oracle_review.records.record_forms import FORMS
from oracle_review.releases.services import hand_over
from oracle_review.releases.views import releases_of
from oracle_review.runs.services import cancel_run, runs_of
from oracle_review.web.pages import download
from rules import shapes
from rules.errors import within


class TokenView(generics.GenericAPIView):
    @property
    def token(self) -> Token:
        assert isinstance(self.request.auth, Token)
        return self.request.auth

    @cached_property
    def member(self) -> Member:
        return member_by_token(self.token, self.kwargs["oracle_id"])


class Oracles(TokenView, generics.ListAPIView):
    """The oracles that the token's owner belongs to."""

    serializer_class = serializers.OracleSerializer

    def get_queryset(self) -> QuerySet:
        return oracles_within_reach(self.token)


class OneOracle(TokenView, generics.RetrieveAPIView):
    """One oracle, with its contract."""

    serializer_class = serializers.OracleSerializer

    def get_object(self) -> Any:
        return self.member.oracle


class RecordsView(TokenView):
    serializer_class = serializers.RecordSerializer

    def get_queryset(self) -> QuerySet:
        return listed(self.member.oracle)

    def get_serializer(self, *args: Any, **options: Any) -> Any:
        records = (args[0] if options.get("many") else args) if args else []
        options.pop("context", None)
        return self.serializer_class(
            *args, **options, context={"visible": gate.pass_through(self.member, records) if records else set()}
        )


@extend_schema(parameters=[OpenApiParameter("kind", enum=list(FORMS)), OpenApiParameter("state", enum=list(STATES))])
class Records(RecordsView, generics.ListAPIView):
    """Records of every state. Reading a case's answer is noted, as it is on a page."""

    def filter_queryset(self, queryset: Any) -> Any:
        wanted = {key: self.request.query_params.get(key, "") for key in ("kind", "state")}
        for key, known in (("kind", FORMS), ("state", STATES)):
            with within(key):
                shapes.one_of(["", *known])(wanted[key])
        return filtered(queryset, **wanted)


class OneRecord(RecordsView, generics.RetrieveAPIView):
    """One record, by its id."""

    lookup_field, lookup_url_kwarg = "key", "id"


class RunsView(TokenView):
    lookup_field = "number"

    def get_queryset(self) -> QuerySet:
        return runs_of(self.member.oracle).order_by("-number")


class Runs(RunsView, generics.ListAPIView):
    """Runs, the newest first."""

    serializer_class = serializers.RunSerializer


class OneRun(RunsView, generics.RetrieveAPIView):
    """Poll this until its status is done, failed or cancelled."""

    serializer_class = serializers.RunWithReportSerializer


class CancelRun(RunsView):
    serializer_class = serializers.RunSerializer

    @extend_schema(request=None)
    def post(self, request: Request, **route: Any) -> Response:
        """Stop a run that is under way. It gives no verdict."""
        run = self.get_object()
        cancel_run(self.member, run)
        return Response(self.get_serializer(run).data)


class ReleasesView(TokenView):
    serializer_class = serializers.ReleaseSerializer
    lookup_field = "sequence"

    def get_queryset(self) -> QuerySet:
        return releases_of(self.member.oracle)


class Releases(ReleasesView, generics.ListAPIView):
    """Releases, the newest first."""


class OneRelease(ReleasesView, generics.RetrieveAPIView):
    """One release, by its sequence number."""


class Download(ReleasesView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, **route: Any) -> HttpResponse:
        """The signed zip."""
        release = self.get_object()
        return download(hand_over(self.member, release), release.filename, "application/zip")
