"""The API's own schema, as a page. Swagger UI would fail the accessibility checks, and needs inline styles."""

from collections.abc import Iterator
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from drf_spectacular.generators import SchemaGenerator

from oracle_review.web.pages import absolute_url


def _fields(schema: dict[str, Any], holder: dict[str, Any]) -> dict[str, Any]:
    """The properties of a request's or reply's body. For a page of results, those of one result."""
    body: dict[str, Any] = next((each["schema"] for each in holder.get("content", {}).values()), {})
    while "$ref" in body:
        body = schema["components"]["schemas"][body["$ref"].rpartition("/")[2]]
        body = body["properties"]["results"]["items"] if "results" in body["properties"] else body
    return dict(body.get("properties", {}))


def _operations(schema: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            query = {
                each["name"]: each["schema"] | each for each in operation.get("parameters", []) if each["in"] == "query"
            }
            parts = {
                "In the query": query,
                "Send": _fields(schema, operation.get("requestBody", {})),
                "Each of its results has" if "page" in query else "It gives": _fields(
                    schema, *operation["responses"].values()
                ),
            }
            tables = [(heading, list(fields.items())) for heading, fields in parts.items() if fields]
            yield {"method": method, "path": path, "description": operation.get("description"), "tables": tables}


@login_not_required
def description(request: HttpRequest) -> HttpResponse:
    schema = SchemaGenerator().get_schema(public=True)
    context = {"info": schema["info"], "operations": _operations(schema), "root": absolute_url(request, "/api/v1/")}
    return render(request, "api/description.html", context)
