"""A source's pages, and the window of it that stands beside a review."""

import html
import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from PIL import Image

from oracle_review.records import gate, source_citations
from oracle_review.records.services import propose_record
from oracle_review.sources.parts import parts_of
from oracle_review.sources.rendering import Excerpt, Pane
from oracle_review.sources.services import add_source, sources_of
from oracle_review.workflows.services import import_oracle
from rules.documents.extract import extract
from rules.oracle.files import Zip, zipped
from rules.oracle.opening import open_oracle
from rules.oracle.snapshot import read_snapshot, snapshot_files
from tests.support.documents import clause, handbook
from tests.support.places import ROOT
from tests.support.team import browser_of, user

CASE = "diagnosis-alone"
LONG = "\n\n".join(f"## Part {n}\n\n{clause(n)}" for n in range(2000))
SHAPES = {
    "prose.md": LONG,
    "one-block.txt": "😀<&> " * 20_000,
    "no-spaces.txt": "料" * 30_000,
    "short-items.md": "- a\n" * 5_000,
    "table.md": "| Code | Fee |\n|-|-|\n" + "| <b> | 1 |\n" * 3_000,
    "wide.md": "|a" * 900 + "|\n" + "|-" * 900 + "|\n" + ("|b" * 900 + "|\n") * 5,
}


def add(team, filename, content):
    content = content.encode() if isinstance(content, str) else content
    return add_source(team.lead, filename.partition(".")[0], extract(filename, content), content)


def page(member, route, *arguments, **query):
    return browser_of(member).get(member.oracle.url(route, *arguments), query).content.decode()


def cite(team, source, quote, key="cited", **changes):
    data = team.record(CASE).latest.data | {"id": key, "cites": [{"source": source.name, "quote": quote}]}
    return propose_record(team.engineer, data | changes)


@pytest.mark.parametrize("filename", SHAPES)
def test_any_source_is_sent_in_small_parts_that_add_up_to_its_text(team, filename, django_assert_num_queries):
    source = add(team, filename, SHAPES[filename])
    text, parts, seen = source.document.text, parts_of(source), ""
    for index in range(len(parts)):
        for start, words in re.findall(r'data-start="(\d+)"[^>]*>([^<]*)', parts.html(index, [])):
            assert text.startswith(html.unescape(words), int(start))
            seen += html.unescape(words)
    assert "".join(seen.replace("|", "").split()) == "".join(text.replace("|", "").split())
    middle = len(text) // 2
    panes = Pane.of_all(sources_of(team.oracle), [Excerpt(source, middle, middle + 40)])
    with django_assert_num_queries(0):
        drawn = render_to_string("components/panes.html", {"panes": panes, "oracle": team.oracle})
    assert "<mark>" in drawn
    assert len(drawn.encode()) < 35_000


def test_the_panes_scripts_and_styles_keep_to_their_share_of_a_first_visit():
    files = [ROOT / "static" / "citing.js", *(ROOT / "static").glob("source*")]
    assert sum(file.stat().st_size for file in files) < 25_000


def test_a_table_that_goes_on_in_another_part_has_its_header_again(team):
    source = add(team, "table.md", SHAPES["table.md"])
    part = page(team.viewer, "source-text", source.pk, part=7)
    assert re.findall("<th[^>]*>([^<]*)", part) == ["Code", "Fee"]
    assert "<b>" not in part


def test_a_blind_pane_is_the_same_wherever_the_hidden_passage_lies(team):
    source = add(team, "prose.md", LONG)
    team.approve(":contract")
    records = [cite(team, source, f"Rule {n} says", f"rule-{n}") for n in (3, 1500)] + [team.record(CASE)]

    def pane(record):
        return re.search("(?s)<source-pane.*</source-pane>", page(team.second, "review", record.pk))[0]

    assert len(set(map(pane, records))) == 1
    gate.may_see(team.second, records[1], chosen=True)
    assert "<mark>Rule 1500 says</mark>" in pane(records[1])


def test_who_cites_a_passage_is_hidden_from_a_reviewer_who_has_yet_to_answer(team):
    source = add(team, "fees.txt", "Adults pay. Children go free.")
    record = cite(team, source, "Children go free.", "secret-case")
    asks = {
        "source": {},
        "source-text": {"cited": ""},
        "source-cited": {"at": "12-20"},
        "source-citers": {"at": "12-29"},
    }

    def telling(member):
        pages = {route: page(member, route, source.pk, **query) for route, query in asks.items()}
        return {route for route, text in pages.items() if "secret-case" in text or "<mark>" in text}

    assert telling(team.second) == set()
    assert not gate.has_seen(team.second.user, record)
    assert telling(team.viewer) == set(asks)
    assert gate.has_seen(team.viewer.user, record)


def test_a_crowded_passage_names_a_few_records_and_pages_through_the_rest(team, monkeypatch):
    monkeypatch.setattr(source_citations, "MOST_COUNTED", 10)
    source = add(team, "fees.txt", "Adults pay. Children go free.")
    for number in range(55):
        cite(team, source, "Adults pay.", f"crowd-{number}")
    moved = cite(team, source, "go free", "moved")
    team.edit(moved.key, cites=[{"source": "fees", "quote": "Children"}])
    listing = page(team.viewer, "source", source.pk)
    assert re.findall("<mark>(.*?)</mark>", listing) == ["Adults pay.", "Children"]
    assert (listing.count(">crowd-"), "at least 5 more" in listing) == (6, True)
    assert "<mark>" not in page(team.second, "source", source.pk)
    first = page(team.viewer, "source-citers", source.pk, at="0-11")
    rest = page(team.viewer, "source-citers", source.pk, at="0-11", after=re.search(r"after=(\d+)", first)[1])
    assert re.findall(r">crowd-(\d+)<", first + rest) == [str(number) for number in range(55)]


def test_every_match_of_a_search_can_be_reached(team):
    source, found, start = add(team, "prose.md", LONG[:200_000]), [], ["0"]
    while start:
        hits = page(team.viewer, "source-search", source.pk, q="SO  ends", **{"from": start[0]})
        found += re.findall(r'data-hit="(\d+)-', hits)
        start = re.findall(r'data-from="(\d+)" data-further', hits)
    assert found == [str(hit.start()) for hit in re.finditer("so ends", source.document.text)]
    assert len(found) > 400


def test_an_uploaded_pdf_shows_a_passage_on_each_page_that_it_crosses(team):
    content, client = handbook(3), browser_of(team.lead)
    client.post(team.url("sources"), {"file": SimpleUploadedFile("Lending Rules.PDF", content)})
    source = sources_of(team.oracle)["lending-rules"]
    turn = source.document.pages[1].start
    at = f"{turn - 12}-{turn + 4}"
    pages = [page(team.viewer, "source-page", source.pk, number, at=at) for number in (1, 2, 3)]
    assert [text.count("<rect") for text in pages] == [1, 1, 0]
    assert ["goes on over the page" in text for text in pages] == [True, False, False]
    picture = Image.open(io.BytesIO(client.get(team.url("source-picture", source.pk, 2)).content))
    assert picture.size == pytest.approx((1391, 1800), abs=1)
    assert client.get(team.url("original", source.pk)).content == content
    for route in ("source-page", "source-picture"):
        assert {client.get(team.url(route, source.pk, number)).status_code for number in (0, 99, 10**30)} == {404}
    for route in ("source", "source-text", "source-search", "source-pages", "source-cited", "source-citers"):
        for odd in ("²", "9" * 30, "5-2", "0-999999999", "-1", "999999999"):
            query = dict.fromkeys(("at", "around", "from", "q", "after", "page"), odd)
            assert client.get(team.url(route, source.pk), query, follow=True).status_code == 200


def test_a_refused_file_is_explained_in_the_form(team):
    upload = SimpleUploadedFile("locked.pdf", handbook(1, encrypt="secret"))
    response = browser_of(team.lead).post(team.url("sources"), {"file": upload})
    assert (response.status_code, b"locked.pdf: the PDF is encrypted" in response.content) == (422, True)


def test_a_snapshot_keeps_a_sources_structure_without_its_file(db, tmp_path):
    (tmp_path / "rules.pdf").write_bytes(handbook(2))
    (tmp_path / "fees.html").write_text("<table><tr><th colspan=2>Fee<tr><td>1<td><s>2</s></table>")
    (tmp_path / "oracle.yaml").write_text(
        "format: 1\nslug: s\nsources: {rules: rules.pdf, fees: fees.html}\n"
        "inputs: {a: {type: boolean}}\noutputs: {b: {type: boolean}}\n"
    )
    draft = open_oracle(tmp_path)[0]
    frozen = read_snapshot(Zip(zipped(snapshot_files(draft))))
    assert frozen.sources == draft.sources
    lead = import_oracle(user("lead"), frozen, alone=True)
    stored = sources_of(lead.oracle)
    assert {name: source.document for name, source in stored.items()} == draft.sources
    assert "struck through" in page(lead, "source", stored["fees"].pk)
    assert "See the pages" not in page(lead, "source", stored["rules"].pk)
    assert (
        "rules.pdf.txt" in browser_of(lead).get(lead.oracle.url("original", stored["rules"].pk))["Content-Disposition"]
    )
