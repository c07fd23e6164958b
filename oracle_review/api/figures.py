"""The dashboards' figures, as JSON and as CSV."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiTypes, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from oracle_review.api.views import FileView, TokenView
from oracle_review.dashboards.exporting import csv_of, data_of
from oracle_review.dashboards.facts import Facts
from oracle_review.dashboards.figures import Dashboard
from oracle_review.oracles.access import member_by_token, oracles_within_reach

_CSV = {(200, "text/csv"): OpenApiTypes.STR}


class FigureSerializer(serializers.Serializer):
    figure = serializers.CharField(help_text="What is counted, such as `review-by-age` or `mistakes-by-release`.")
    part = serializers.CharField(help_text="Which part of it: `all`, a key, a day, or a release's number.")
    label = serializers.CharField(allow_blank=True, help_text="That part in words.")  # type: ignore[assignment]
    value = serializers.IntegerField(allow_null=True, help_text="Null where it was not measured.")
    out_of = serializers.IntegerField(allow_null=True, help_text="The whole, where the value is a share of one.")
    estimated = serializers.BooleanField(help_text="The value and the whole are a sample's, so use only their ratio.")
    note = serializers.CharField(allow_blank=True)
    list = serializers.CharField(allow_null=True, help_text="The page that lists what was counted.")


class _DashboardSerializer(serializers.Serializer):
    ready = serializers.BooleanField()
    sentence = serializers.CharField(help_text="The one that the dashboard leads with.")
    figures = FigureSerializer(many=True)


class OracleFiguresSerializer(_DashboardSerializer):
    oracle_id = serializers.UUIDField()
    oracle = serializers.CharField(help_text="Its title.")


class AllFiguresSerializer(_DashboardSerializer):
    oracles = OracleFiguresSerializer(many=True)


class _FiguresView(TokenView):
    pagination_class = None

    @property
    def board(self) -> Dashboard:
        if "oracle_id" in self.kwargs:
            return Dashboard([Facts(self.member)])
        members = [member_by_token(self.token, oracle.pk) for oracle in oracles_within_reach(self.token)]
        return Dashboard(list(map(Facts, members)), across=True)


class Figures(_FiguresView):
    @extend_schema(operation_id="oracle_figures", responses=OracleFiguresSerializer)
    def get(self, request: Request, **route: Any) -> Response:
        """The figures of an oracle's overview. They hold no answer."""
        return Response(data_of(request, self.board))


class AllFigures(_FiguresView):
    @extend_schema(operation_id="all_figures", responses=AllFiguresSerializer)
    def get(self, request: Request) -> Response:
        """The totals across the oracles that the token can read, and then each one's own figures."""
        return Response(data_of(request, self.board))


class FiguresAsCsv(_FiguresView, FileView):
    @extend_schema(operation_id="oracle_figures_csv", responses=_CSV)
    def get(self, request: Request, **route: Any) -> HttpResponse:
        """An oracle's figures, one to a row."""
        return csv_of(request, self.board)


class AllFiguresAsCsv(_FiguresView, FileView):
    @extend_schema(operation_id="all_figures_csv", responses=_CSV)
    def get(self, request: Request) -> HttpResponse:
        """The totals and each oracle's figures, one to a row."""
        return csv_of(request, self.board)
