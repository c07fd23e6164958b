"""How the OpenAPI description is drawn from the views."""

import re
from typing import Any
from uuid import UUID

from django.urls import resolve
from drf_spectacular.openapi import AutoSchema

from oracle_review.api.agents import why_not_for_agent

_REFUSAL = {
    "description": "`detail` says why not. Where fields are at fault, each has its own list of reasons instead.",
    "content": {"application/json": {"schema": {"type": "object", "properties": {"detail": {"type": "string"}}}}},
}


class Schema(AutoSchema):
    view: Any

    def get_override_parameters(self) -> list[Any]:
        return [self.view.filters] if self.method == "GET" and self.view.filters().fields else []

    def get_tags(self) -> list[str]:
        """What it is about: the first word of its path, within an oracle."""
        within = self.path.removeprefix("/api/v1/").removeprefix("oracles/{oracle_id}/")
        return re.findall("[a-z-]+", within or "oracles")[:1]

    def _route_name(self) -> str | None:
        example = re.sub(r"\{\w+\}", "1", self.path.replace("{oracle_id}", str(UUID(int=0))))
        return resolve(example).url_name

    def get_operation(self, *args: Any, **options: Any) -> Any:
        if operation := super().get_operation(*args, **options):
            operation["responses"]["4XX"] = _REFUSAL
            needed = self.view.reading_needs if self.method == "GET" else self.view.writing_needs
            operation["x-scope"] = needed or "read"
            operation["x-agents"] = not why_not_for_agent(self._route_name(), self.method)
        return operation
