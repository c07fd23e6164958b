"""The API's own schema, as a page. Swagger UI would fail the accessibility checks, and needs inline styles."""

from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from drf_spectacular.generators import SchemaGenerator

from oracle_review.web.pages import absolute_url

_ROOT, _WITHIN = "/api/v1/", "/api/v1/oracles/{oracle_id}/"


def _resolved(schema: dict[str, Any], part: dict[str, Any]) -> dict[str, Any]:
    inner = next(iter(part.get("allOf", part.get("oneOf", []))), part)
    return (schema["components"]["schemas"][inner["$ref"].rpartition("/")[2]] if "$ref" in inner else {}) | part


def _fields(schema: dict[str, Any], holder: dict[str, Any]) -> dict[str, Any]:
    """The properties of a request's or reply's body. For a page of results, those of one result."""
    body = _resolved(schema, next((each["schema"] for each in holder.get("content", {}).values()), {}))
    if "results" in body.get("properties", {}):
        body = _resolved(schema, body["properties"]["results"]["items"])
    fields = body.get("properties", {}).items()
    return {name: _resolved(schema, each) | {"description": each.get("description", "")} for name, each in fields}


def _operation(schema: dict[str, Any], path: str, method: str, operation: dict[str, Any]) -> dict[str, Any]:
    query = {each["name"]: each["schema"] | each for each in operation.get("parameters", []) if each["in"] == "query"}
    reply = next(iter(operation["responses"].values()))
    parts = {
        "In the query": query,
        "Send": _fields(schema, operation.get("requestBody", {})),
        "Each of its results has" if "page" in query else "It gives": _fields(schema, reply),
    }
    tables = [(heading, list(fields.items())) for heading, fields in parts.items() if fields]
    shown = path.replace(_WITHIN, "…/") if path != _WITHIN else path
    access = {"scope": operation["x-scope"], "for_agents": operation["x-agents"]}
    return operation | access | {"method": method, "path": shown, "tables": tables}


@cache
def _contents() -> dict[str, Any]:
    """Drawing the schema takes long, and anyone may ask for this page."""
    schema = SchemaGenerator().get_schema(public=True)
    subjects: dict[str, list[dict[str, Any]]] = {}
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            subjects.setdefault(operation["tags"][0], []).append(_operation(schema, path, method, operation))
    return {"info": schema["info"], "subjects": sorted(subjects.items()), "within": _WITHIN}


@login_not_required
def description(request: HttpRequest) -> HttpResponse:
    return render(request, "api/description.html", _contents() | {"root": absolute_url(request, _ROOT)})
