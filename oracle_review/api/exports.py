"""A release, or what is approved now, written for another tool."""

from typing import Any

from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiTypes, extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request

from oracle_review.api.fields import Shown, optional_text, whole_number
from oracle_review.api.views import FileView, TokenView
from oracle_review.exports.services import download
from oracle_review.releases.views import releases_of
from rules.exchange.formats import FORMATS


class FormatSerializer(Shown):
    name = serializers.CharField()
    title = serializers.CharField()
    summary = serializers.CharField()
    cannot_carry = serializers.ListField(child=serializers.CharField())


class Formats(TokenView, generics.ListAPIView):
    """The formats, each with what it cannot carry."""

    serializer_class = FormatSerializer

    def get_queryset(self) -> Any:
        return list(FORMATS.values())


class ExportFilters(serializers.Serializer):
    format = serializers.ChoiceField(list(FORMATS), default="release")
    release = whole_number("Its sequence number. Without one, what is approved now is exported.", required=False)
    bare = serializers.BooleanField(default=False, help_text="The main file alone, in place of a zip.")
    seed = whole_number("For a suite's generated inputs.", default=0)
    period = optional_text(40, "For OpenFisca tests whose cases give none.")
    labels = serializers.BooleanField(default=False, help_text="For a DMN model that names things by their labels.")


class Export(FileView):
    filters = ExportFilters

    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    def get(self, request: Request, **route: Any) -> StreamingHttpResponse:
        """A zip of the folder that `export` writes. Fetching it counts as seeing its answers."""
        chosen, release = dict(self.query), None
        if "release" in chosen:
            release = get_object_or_404(releases_of(self.member.oracle), sequence=chosen.pop("release"))
        return download(self.member, chosen.pop("format"), release, **chosen)
