"""Pieces that many serializers share."""

from typing import Any

from django.urls import reverse
from drf_spectacular.utils import OpenApiTypes, extend_schema_field
from rest_framework import serializers

from oracle_review.api.paging import LARGEST
from oracle_review.jobs.models import Job
from oracle_review.oracles.access import Member
from oracle_review.web.pages import absolute_url
from rules import shapes
from rules.errors import InputError, suggest


class Shown(serializers.Serializer):
    """What a reply holds."""

    @property
    def member(self) -> Member:
        member: Member = self.context["view"].member
        return member


class Sent(serializers.Serializer):
    """What a body holds. As in a folder, a misspelt key is an error."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and (unknown := [key for key in data if key not in self.fields]):
            raise serializers.ValidationError(
                {"non_field_errors": [f"There is no key “{unknown[0][:80]}”{suggest(unknown[0], self.fields)}"]}
            )
        return super().to_internal_value(data)


@extend_schema_field(OpenApiTypes.URI)
class Link(serializers.Field):
    """The address of a route within the oracle. `attribute` holds the route's one other parameter."""

    def __init__(self, route: str, attribute: str, **options: Any) -> None:
        super().__init__(source=attribute, read_only=True, **options)
        self.route = route

    def to_representation(self, value: Any) -> str:
        path = reverse(self.route, args=[self.context["view"].kwargs["oracle_id"], value])
        return absolute_url(self.context["request"], path)


@extend_schema_field(OpenApiTypes.OBJECT)
class Data(serializers.Field):
    """A mapping in the engine's own shape, which the engine checks."""

    def to_representation(self, value: Any) -> Any:
        return value

    def to_internal_value(self, data: Any) -> dict[str, Any]:
        try:
            return shapes.mapping(data)
        except InputError as error:
            raise serializers.ValidationError(str(error)) from None


class Work(Shown):
    """Something that a worker does."""

    number = serializers.IntegerField()
    status = serializers.ChoiceField(Job.Status.choices, source="job.status")
    done: serializers.Field = serializers.IntegerField(source="job.done", help_text="Steps so far.")
    total: serializers.Field = serializers.IntegerField(source="job.total")
    error = serializers.CharField(source="job.error", allow_blank=True, help_text="Why a failed one has no result.")
    created = serializers.DateTimeField()


class WorkFilters(serializers.Serializer):
    status = serializers.ChoiceField(Job.Status.choices, required=False)


class CommentSerializer(Shown):
    author = serializers.CharField(source="author.username")
    created = serializers.DateTimeField()
    text = serializers.CharField()


def whole_number(meaning: str = "", **options: Any) -> serializers.IntegerField:
    """Within what every database and every reader of JSON can hold."""
    return serializers.IntegerField(min_value=0, max_value=LARGEST, help_text=meaning or None, **options)


def word_among(words: list[str]) -> serializers.CharField:
    """Not a choice, where the schema's `status` or `verdict` already names another list of them."""
    return serializers.CharField(help_text=f"One of: {', '.join(words)}.")


def optional_text(length: int, meaning: str = "") -> serializers.CharField:
    return serializers.CharField(max_length=length, default="", allow_blank=True, help_text=meaning or None)


def text_filter(meaning: str = "") -> serializers.CharField:
    return serializers.CharField(max_length=220, required=False, help_text=meaning or None)
