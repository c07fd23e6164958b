"""Hostile text in each query and form comes back as text."""

import logging
from urllib.parse import urlencode

import lxml.html

from oracle_review.logs import JsonLines
from tests.support import staying_text
from tests.support.callers import writes
from tests.support.crawling import Crawl
from tests.support.hostile import name, text


def test_it_stays_text_behind_every_link_and_when_it_comes_in_a_query(world):
    crawl, asked = Crawl(world, follows_links=True), 0
    for path, (caller, fields) in crawl.queries.items():
        usual = {key: value or "" for key, value in fields.items()}
        for key in usual:
            for value in (text(key), "²", "{"):  # The second is a digit that `int` refuses.
                crawl.fetch(caller, f"{path}?{urlencode(usual | {key: value})}")
                asked += 1
        crawl.fetch(caller, f"{path}?{urlencode({'page': 'x', 'skip': '²', 'cite': '{'})}")
    assert asked > 200 and not crawl.faults, "\n".join(crawl.faults)


def text_boxes(world, rule):
    """The names of those that the page offers."""
    page = world.page_of(rule)
    boxes = "//textarea/@name | //input[@type='text' or @type='email']/@name"
    return lxml.html.fromstring(page.content).xpath(boxes) if page.status_code == 200 else []


def test_what_is_sent_comes_back_as_text_whether_it_is_saved_or_refused_and_is_never_logged(world, caplog):
    caplog.set_level(logging.INFO, "oracle_review")
    faults, echoed = [], 0
    for rule, client, fields in writes(world):
        typed = {key: text(key) for key in ([] if rule.is_api else text_boxes(world, rule))}
        if "file" in fields:
            fields["file"] = (name("file") + fields["file"][0], fields["file"][1])
        everything = {key: text(key) for key in fields if key != "file"}
        for changes in ([typed] if typed else []) + ([everything] if everything else []):
            outcome = rule.send(client, rule.url(world.ids), fields | changes, follow=not rule.is_api)
            found = staying_text.in_reply(outcome.reply, outcome.content)
            faults += [f"{rule}: {fault}" for fault in found]
            echoed += outcome.status >= 400 and "=zq+1;@zq" in outcome.text
    assert not faults, "\n".join(faults)
    lines = [JsonLines().format(record) for record in caplog.records]
    assert echoed > 30 and len(lines) > 200 and not any("zq=" in line or not line.isprintable() for line in lines)
