"""Releases. A token reads and fetches them; only a person makes one."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiTypes, extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from oracle_review.api.fields import Link, Shown, text_filter, whole_number
from oracle_review.api.views import FileView, TokenView
from oracle_review.releases.differences import difference_between, rows_for
from oracle_review.releases.held_back import listing_of
from oracle_review.releases.models import Release
from oracle_review.releases.services import commands, hand_over, why_not_hand_over
from oracle_review.releases.views import releases_of
from oracle_review.web.pages import download
from oracle_review.web.refusals import require
from rules.difference.changes import Effect
from rules.oracle.standing import to_data


class ReleaseSerializer(Shown):
    sequence = serializers.IntegerField()
    name = serializers.CharField(allow_blank=True)
    created = serializers.DateTimeField()
    released_by = serializers.CharField(source="released_by.username")
    hash = serializers.CharField(source="snapshot.hash")
    key = serializers.CharField()
    withdrawn = serializers.BooleanField(source="is_withdrawn", help_text="It held something that was redacted.")
    download = Link("api-download", "sequence")
    command = serializers.SerializerMethodField()
    held_back = serializers.SerializerMethodField(
        help_text="Null, or the number of such `cases` and a salted `digest`."
    )

    def get_held_back(self, release: Release) -> dict[str, Any] | None:
        listing = listing_of(release.snapshot)
        return to_data(listing) if listing else None

    def get_command(self, release: Release) -> str:
        return commands(release)["by_hash"]


class ReleaseFilters(serializers.Serializer):
    hash = text_filter()
    withdrawn = serializers.BooleanField(required=False)


class ReleasesView(TokenView):
    serializer_class: type[Shown] = ReleaseSerializer
    lookup_field = "sequence"

    def get_queryset(self) -> QuerySet:
        return releases_of(self.member.oracle)


class Releases(ReleasesView, generics.ListAPIView):
    """Releases, the newest first."""

    filters = ReleaseFilters

    def filter_queryset(self, queryset: Any) -> Any:
        standing = {"snapshot__withdrawn__isnull": not self.query["withdrawn"]} if "withdrawn" in self.query else {}
        return queryset.filter(**self.lookups(hash="snapshot__hash"), **standing)


class OneRelease(ReleasesView, generics.RetrieveAPIView):
    """One release, by its sequence number."""


class Download(ReleasesView, FileView):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, **route: Any) -> HttpResponse:
        """The signed zip. Fetching it counts as seeing its answers."""
        release = self.get_object()
        return download(hand_over(self.member, release), release.filename, "application/zip")


_EFFECTS = [effect.name.lower() for effect in Effect]


class ReleaseChangeSerializer(Shown):
    effect = serializers.ChoiceField(_EFFECTS)
    kind = serializers.CharField(help_text="A record's, or else input, output, contract, source, policy or release.")
    id = serializers.CharField(allow_blank=True)
    what = serializers.CharField(allow_blank=True)
    hidden = serializers.BooleanField(help_text="The token's owner has yet to answer this case blind.")
    before = serializers.DictField(help_text="In sentences, as `diff --json` gives it.")
    after = serializers.DictField()


class ChangeFilters(serializers.Serializer):
    against = whole_number("By default, the latest release before it that is not withdrawn.", required=False)
    effect = serializers.ChoiceField(_EFFECTS, required=False)


class Changes(ReleasesView, generics.ListAPIView):
    """What changed from another release to this one, weakenings first."""

    serializer_class, filters = ReleaseChangeSerializer, ChangeFilters

    def _other(self, later: Release) -> Release:
        if "against" in self.query:
            return get_object_or_404(self.get_queryset(), sequence=self.query["against"])
        if earlier := self.get_queryset().filter(sequence__lt=later.sequence, snapshot__withdrawn=None).first():
            return earlier
        raise Http404("There is no earlier release to compare it with.")

    def list(self, request: Request, *args: Any, **route: Any) -> Response:
        earlier = self._other(later := self.get_object())
        require(why_not_hand_over(earlier) or why_not_hand_over(later))
        changes = difference_between(earlier.snapshot, later.snapshot).changes
        if "effect" in self.query:
            changes = [change for change in changes if _EFFECTS[change.effect] == self.query["effect"]]
        results = []
        for row in rows_for(self.member, self.paginate_queryset(changes) or []):
            change = row.change
            sides: dict[str, Any] = {"before": {}, "after": {}}
            for side, sentences in row.sides:
                sides[side.lower()] = {label.lower(): [str(line) for line in lines] for label, lines in sentences}
            facts = {"effect": _EFFECTS[change.effect], "kind": change.kind, "id": change.id, "what": change.what}
            results.append(facts | {"hidden": row.is_hidden} | sides)
        return self.get_paginated_response(results)
