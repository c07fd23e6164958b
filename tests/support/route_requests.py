"""A rule of `route_rules` as a real request."""

import json
import re
from dataclasses import dataclass
from functools import cache, cached_property, partial

from django.urls import get_resolver, reverse

from tests.support.forms import fields_of, file
from tests.support.outcomes import send

_ID = re.compile(r"\{([a-z_]+)\}")


def route_names(patterns=None):
    """Of every route in the URL configuration: None for one that has no name."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        yield from route_names(each.url_patterns) if hasattr(each, "url_patterns") else [each.name]


@cache
def _parameters_by_route():
    routes = get_resolver().reverse_dict.items()
    return {route: parameters for route, ([(_, parameters)], *_) in routes if isinstance(route, str)}


def _filled(value, ids):
    if isinstance(value, list):
        return [_filled(each, ids) for each in value]
    return ids[found[1]] if isinstance(value, str) and (found := _ID.fullmatch(value)) else value


@dataclass(frozen=True)
class Rule:
    """`at` says which id a parameter takes where it is not that of its own name, and then gives any query.

    Those who may get a reply without an error, and if they write something changes. Otherwise `gives` is their status.
    """

    method: str
    who: set
    route: str
    at: str
    body: dict
    gives: int
    as_drawn: bool

    def __str__(self):
        return f"{self.method} {self.route} {self.at} {' '.join(self.body)}".strip()

    @property
    def is_api(self):
        return self.route.startswith("api-")

    @property
    def typical_caller(self):
        """`chief` has every role."""
        return "chief" if len(self.who) > 1 else min(self.who)

    @cached_property
    def parameters(self):
        """Each parameter of the route, with the name of its id."""
        named = dict(each.split("=") for each in self.at.partition("?")[0].split())
        return {each: named.get(each, each) for each in _parameters_by_route()[self.route]}

    @property
    def other_ids(self):
        """Those in its query and body."""
        fields = [each for value in self.body.values() for each in (value if isinstance(value, list) else [value])]
        return _ID.findall(self.at) + [found[1] for each in fields if (found := _ID.fullmatch(str(each)))]

    def url(self, ids, **parameters):
        path = reverse(self.route, kwargs={each: ids[key] for each, key in self.parameters.items()} | parameters)
        return path + "".join(self.at.partition("?")[1:]).format_map(ids)

    def fields(self, world):
        return (fields_of(world.page_of(self)) if self.as_drawn else {}) | self.fields_with(world.ids)

    def fields_with(self, ids):
        return {key: _filled(value, ids) for key, value in self.body.items()}

    def send(self, client, url, fields, **options):
        if self.method == "GET":
            return send(client.get, url, **options)
        if self.is_api and "file" not in fields:
            return send(partial(client.generic, self.method), url, json.dumps(fields), "application/json", **options)
        return send(client.post, url, fields | ({"file": file(*fields["file"])} if "file" in fields else {}), **options)


def _rules(method, who, routes, at="", /, *, gives=0, as_drawn=False, **body):
    return [Rule(method, who, route, at, body, gives, as_drawn) for route in routes.split()]


get, post, put, delete = (partial(_rules, method) for method in ("GET", "POST", "PUT", "DELETE"))
