"""What every route of the API shares."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.http import QueryDict
from rest_framework import generics, serializers
from rest_framework.parsers import FormParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from oracle_review.accounts.models import Token
from oracle_review.api.paging import Pages
from oracle_review.api.parsing import ExactJSONParser
from oracle_review.api.schema import Schema
from oracle_review.oracles.access import Member, member_by_token
from oracle_review.oracles.kinds import why_not_open
from oracle_review.web.refusals import require
from oracle_review.web.unstorable import require_storable


class TokenView(generics.GenericAPIView):
    schema = Schema()
    pagination_class: type[Pages] | None = Pages
    parser_classes: Sequence[Any] = [ExactJSONParser, FormParser, MultiPartParser]
    filters: type[serializers.Serializer] = serializers.Serializer  # What the query of a GET may hold.
    # The actions that reading and writing need. Services check again, but only once the body has been read.
    reading_needs = writing_needs = ""

    def initial(self, request: Request, *args: Any, **route: Any) -> None:
        super().initial(request, *args, **route)
        if "oracle_id" in route:
            member, needed = self.member, self.reading_needs if self.is_reading else self.writing_needs
            require(why_not_open(member.oracle, request))
            require(member.why_not(needed) if needed else "")

    @property
    def is_reading(self) -> bool:
        return self.request.method in ("GET", "HEAD", "OPTIONS")

    @property
    def token(self) -> Token:
        assert isinstance(self.request.auth, Token)
        return self.request.auth

    @cached_property
    def member(self) -> Member:
        return member_by_token(self.token, self.kwargs["oracle_id"])

    @cached_property
    def query(self) -> dict[str, Any]:
        """A filter that is left blank is no filter."""
        return _valid(self.filters, {key: value for key, value in self.request.query_params.items() if value})

    def lookups(self, **names: str) -> dict[str, Any]:
        """The filters that were given, each under the name of its lookup in the database."""
        return {lookup: self.query[name] for name, lookup in names.items() if name in self.query}

    def sent(self, serializer: type[serializers.Serializer]) -> dict[str, Any]:
        if isinstance(self.request.data, QueryDict):  # JSON was checked as it was parsed.
            require_storable(self.request.data)
        return _valid(serializer, self.request.data)

    def reply(self, thing: Any, status: int = 200, serializer: type[serializers.Serializer] | None = None) -> Response:
        data = (serializer or self.get_serializer_class())(thing, context=self.get_serializer_context()).data
        return Response(data, status, headers={"Location": data["url"]} if status > 200 and "url" in data else None)


class FileView(TokenView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A client may ask for the file's own type, and still gets a refusal as JSON."""
        return super().perform_content_negotiation(request, force=True)


def _valid(serializer: type[serializers.Serializer], data: Any) -> dict[str, Any]:
    sent = serializer(data=data)
    sent.is_valid(raise_exception=True)
    return dict(sent.validated_data)
