"""Every page and download of the world, each checked for text that has become more than text."""

from functools import cache, partial
from urllib.parse import parse_qsl, urljoin, urlsplit

import lxml.html
from django.urls import resolve

from oracle_review.records.models import Record
from rules.exchange.formats import FORMATS
from tests.support import staying_text
from tests.support.callers import clients_of
from tests.support.outcomes import send
from tests.support.route_rules import RULES_OF_ROUTES

# Of links to one route that differ only in other values, one is followed.
SHOWING_ANOTHER_THING = ("list", "format", "template", "by", "show")


def starting_points(world):
    """Every route, and the page of each record, finding, run and draft, since they differ by kind and state."""
    for rule in RULES_OF_ROUTES:
        if rule.method == "GET" and not rule.gives:
            yield rule.typical_caller, rule.url(world.ids)
    yield from (("lead", url) for url in ("/inbox/", "/account/", "/account/password/address/"))
    for team in (world, world.state):
        for record in Record.with_held_back.filter(oracle=team.oracle).exclude(key__startswith="row-"):
            is_setting = record.key.startswith(":")
            routes = ["record", *["edit-record"] * (not is_setting), *["review"] * bool(record.pending)]
            yield from (("chief", team.url(route, record.pk)) for route in routes)
        yield from (("chief", team.url("finding", finding.pk)) for finding in team.oracle.findings.all())
    yield from (("chief", world.state.url(route)) for route in ("overview", "history", "questions", "state-tables"))
    yield from (("chief", world.state.url(route, 1)) for route in ("run", "release", "download-release"))
    yield from (
        ("chief", world.url(*each))
        for each in (("run", 1), ("run", world.ids["failed_run"]), ("evidence", 1), ("draft", 2))
    )
    yield from (("chief", f"{world.url('export-release', 2)}?format={kind}&period=2020") for kind in FORMATS)
    yield "second", world.url("review", world.unseen["record_id"])


def sort_of(url):
    parts = urlsplit(url)
    query = {key: value if key in SHOWING_ANOTHER_THING else "" for key, value in parse_qsl(parts.query, True)}
    match = resolve(parts.path)
    return match.url_name, match.kwargs.get("kind"), *sorted(query.items())


class Crawl:
    """`queries` gives each path a caller, and the fields that it takes."""

    def __init__(self, world, *, follows_links):
        self.clients, self.waiting = cache(partial(clients_of, world)), list(starting_points(world))
        self.seen = {sort_of(url) for _, url in self.waiting}
        self.faults, self.showing, self.posted_to, self.queries = [], set(), set(), {}
        for caller, url in self.waiting:
            outcome = self.fetch(caller, url)
            self._note_query(caller, url, parse_qsl(urlsplit(url).query))
            if "zq=1" in outcome.text:
                self.showing.add(sort_of(url)[0])
            if outcome.content and "text/html" in outcome.reply.get("Content-Type", ""):
                page = lxml.html.fromstring(outcome.text)
                self._note_forms(caller, url, page)
                if follows_links:
                    self._follow_links(caller, url, page)

    def fetch(self, caller, url):
        outcome = send(self.clients(caller)[url.startswith("/api/")].get, url)
        self.faults += [f"{url[:150]}: {fault}" for fault in staying_text.in_reply(outcome.reply, outcome.content)]
        return outcome

    def _note_query(self, caller, url, fields):
        self.queries.setdefault(urlsplit(url).path, (caller, {}))[1].update(fields)

    def _note_forms(self, caller, url, page):
        for form in page.forms:
            for action in (form.get("action", ""), *form.xpath(".//@formaction")):
                if form.method == "POST":
                    self.posted_to.add(sort_of(urljoin(url, action))[0])
                else:
                    self._note_query(caller, urljoin(url, action), form.fields)

    def _follow_links(self, caller, url, page):
        for target in page.xpath("//a/@href | //*/@hx-get"):
            link = urljoin(url, target).partition("#")[0].removeprefix("http://testserver")
            if link.startswith("/") and not link.startswith("/static/") and sort_of(link) not in self.seen:
                self.seen.add(sort_of(link))
                self.waiting.append((caller, link))
