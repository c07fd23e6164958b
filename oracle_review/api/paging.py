"""Every list comes a page at a time."""

from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import remove_query_param, replace_query_param

from oracle_review.web.pages import absolute_url

MAX_PAGE_SIZE = 1000
LARGEST = 2**53


class Pages(PageNumberPagination):
    page_size_query_param, max_page_size = "page_size", MAX_PAGE_SIZE
    page_size_query_description = f"100 unless given, and at most {MAX_PAGE_SIZE:,}."

    def link_to(self, page: int) -> str:
        """By the address that people use, which a proxy in front hides from the request."""
        assert self.request is not None
        url = remove_query_param(absolute_url(self.request._request, self.request.get_full_path()), "after")
        return replace_query_param(url, "page", page) if page > 1 else remove_query_param(url, "page")

    def get_next_link(self) -> str | None:
        return self.link_to(self.page.number + 1) if self.page and self.page.has_next() else None

    def get_previous_link(self) -> str | None:
        return self.link_to(self.page.number - 1) if self.page and self.page.has_previous() else None


class SeekingPages(Pages):
    """For long lists. `next` says where the page ended, so that the last page costs no more than the first, and
    nothing is skipped when earlier rows leave the list meanwhile.

    Besides being a sequence, what is paged has `after(place, count)`, and `place_of(row)`.
    """

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        self.request, self.listing = request, queryset
        if request.query_params.get("after"):
            size, self.number = self.get_page_size(request) or 0, _number(request, "page")
            rows = queryset.after(_number(request, "after"), size + 1)
            self.rows, self.has_more = rows[:size], len(rows) > size
        else:
            self.rows = super().paginate_queryset(queryset, request, view) or []
            assert self.page is not None
            self.number, self.has_more = self.page.number, self.page.has_next()
        return list(self.rows)

    def get_paginated_response(self, data: Any) -> Response:
        links = {"next": self.get_next_link(), "previous": self.get_previous_link()}
        return Response({"count": len(self.listing), **links, "results": data})

    def get_next_link(self) -> str | None:
        if not (self.has_more and self.rows):
            return None
        return replace_query_param(self.link_to(self.number + 1), "after", self.listing.place_of(self.rows[-1]))

    def get_previous_link(self) -> str | None:
        return self.link_to(self.number - 1) if self.number > 1 else None

    def get_schema_operation_parameters(self, view: Any) -> list[Any]:
        after = {"name": "after", "in": "query", "required": False, "schema": {"type": "integer", "minimum": 0}}
        return [*super().get_schema_operation_parameters(view), after | {"description": "As `next` gives it."}]


def _number(request: Request, name: str) -> int:
    try:
        field = serializers.IntegerField(min_value=0, max_value=LARGEST)
        return int(field.run_validation(request.query_params.get(name) or 1))
    except ValidationError as error:
        raise ValidationError({name: error.detail}) from None
