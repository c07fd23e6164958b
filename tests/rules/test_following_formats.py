"""One guide in every format: the format changes nothing, and hides no change."""

import io
import textwrap
from functools import cache
from itertools import product

import docx
import pytest
from reportlab.platypus import Paragraph, Table

from rules.citation import Citation
from rules.documents.extract import extract
from rules.documents.following import follow
from rules.documents.passages import locate
from tests.support.documents import BODY, HEADING, clause, paragraph, run, typeset, word_file

TITLE, LEAD = "Lending rules", "A loan is refused if any of these holds:"
ITEMS = ("the member owes more than 20 pounds", "the book is a first edition")
ROWS = (("Kind", "Days", "Fine"), ("Novel", "21", "0.20"), ("Atlas", "7", "0.50"), ("Film", "3", "1.00"))
LAST = "A child under 12 may borrow up to 3 books, and never pays a fine."
PARTS = (
    ("h", "Adults"),
    ("p", clause(1)),
    ("p", LEAD),
    ("list", ITEMS),
    ("table", ROWS),
    ("h", "Children"),
    ("p", LAST),
)
QUOTES = ("Rule 1 says", ITEMS[1], "Atlas", "Film", "up to 3 books")
EDITS = {"any of these": "all of these", "0.50": "0.60", "Children": "Visitors"}


def as_markdown(parts):
    def rows(cells):
        lines = ["| " + " | ".join(row) + " |" for row in cells]
        return "\n".join([lines[0], "|---|---|---|", *lines[1:]])

    write = {
        "h": "## {}".format,
        "p": str,
        "list": lambda items: "\n".join(f"1. {item}" for item in items),
        "table": rows,
    }
    return "\n\n".join([f"# {TITLE}", *(write[kind](body) for kind, body in parts)]).encode()


def as_text(parts):
    write = {
        "h": str.upper,
        "p": lambda text: textwrap.fill(text, 50),
        "list": lambda items: "\n".join(textwrap.fill(f"* {item}", 28, subsequent_indent="  ") for item in items),
        "table": lambda cells: "\n".join("\t".join(row) for row in cells),
    }
    return "\r\n\r\n".join([TITLE, *(write[kind](body) for kind, body in parts)]).replace(":\r\n", ":").encode("utf-16")


def as_html(parts):
    write = {
        "h": "<h3>{}</h3>".format,
        "p": "<p>{}</p>".format,
        "list": lambda items: f"<ol type=a><li>{'<li>'.join(items)}</ol>",
        "table": lambda cells: "<table>" + "".join(f"<tr><td>{'<td>'.join(row)}" for row in cells) + "</table>",
    }
    return "".join([f"<h1>{TITLE}</h1>", *(write[kind](body) for kind, body in parts)]).encode()


def as_word(parts):
    document, buffer = docx.Document(), io.BytesIO()
    document.add_heading(TITLE, 0)
    for kind, body in parts:
        if kind == "table":
            for row, cells in zip(document.add_table(len(body), 3).rows, body, strict=True):
                for cell, text in zip(row.cells, cells, strict=True):
                    cell.text = text
        else:
            for text in body if kind == "list" else [body]:
                document.add_paragraph(text, {"h": "Heading 1", "list": "List Bullet"}.get(kind))
    document.save(buffer)
    return buffer.getvalue()


def as_pdf(parts):
    write = {
        "h": lambda text: [Paragraph(text, HEADING)],
        "p": lambda text: [Paragraph(text, BODY)],
        "list": lambda items: [Paragraph(item, BODY, bulletText=f"({at})") for at, item in enumerate(items, 1)],
        "table": lambda cells: [Table(cells, 90, style=[("GRID", (0, 0), (-1, -1), 0.5, "black")])],
    }
    return typeset([flowable for kind, body in parts for flowable in write[kind](body)], title=TITLE, head="")


FORMATS = {"md": as_markdown, "txt": as_text, "html": as_html, "docx": as_word, "pdf": as_pdf}


def revised(body):
    if not isinstance(body, str):
        return tuple(map(revised, body))
    for before, after in EDITS.items():
        body = body.replace(before, after)
    return body


@cache
def guide(ending, parts):
    return extract(f"guide.{ending}", FORMATS[ending](parts))


def states(following, quotes=QUOTES):
    passages = [locate(Citation("guide", quote), {"guide": following.old}) for quote in quotes]
    return [following.passage(passage.start, passage.end).state for passage in passages]


@pytest.mark.parametrize(("old", "new"), list(product(FORMATS, repeat=2)))
def test_another_format_changes_nothing_and_hides_no_change(old, new):
    same = follow(guide(old, PARTS), guide(new, PARTS))
    assert (states(same), same.added, same.removed) == (["unchanged"] * 5, [], [])
    changed = follow(guide(old, PARTS), guide(new, revised(PARTS)))
    assert states(changed) == ["unchanged", "context", "context", "unchanged", "context"]
    assert len(changed.added) == len(changed.removed) == 3


def test_our_own_extracted_text_is_the_same_document():
    old = guide("docx", PARTS)
    assert states(follow(old, extract("a.txt", old.text.encode()))) == ["unchanged"] * 5


def test_text_with_no_blank_lines_has_a_paragraph_on_each_line():
    lines = [TITLE, "Adults", clause(1), LEAD, *ITEMS, "Children", LAST]
    old = guide("md", tuple(part for part in PARTS if part[0] != "table"))
    quotes = ("Rule 1 says", ITEMS[1], "up to 3 books")
    assert states(follow(old, extract("a.txt", "\n".join(lines).encode())), quotes) == ["unchanged"] * 3
    longer = extract("a.txt", ("\n".join(lines) + " That is only in summer.").encode())
    assert states(follow(old, longer), quotes)[-1] == "context"


def test_a_footnote_is_context_but_its_number_is_not():
    def with_notes(*notes):
        marks = [f'<w:r><w:footnoteReference w:id="{at}"/></w:r>' for at in range(1, len(notes) + 1)]
        body = [paragraph(run(text) + mark) for (text, _), mark in zip(notes, marks, strict=True)]
        xml = "".join(
            f'<w:footnote w:id="{at}">{paragraph(note)}</w:footnote>' for at, (_, note) in enumerate(notes, 1)
        )
        return extract("a.docx", word_file(*body, footnotes=xml))

    old = with_notes((LAST, "Except in August."))
    assert states(follow(old, with_notes(("Be kind.", "Always."), (LAST, "Except in August."))), ["3 books"]) == [
        "unchanged"
    ]
    assert states(follow(old, with_notes((LAST, "Except in July."))), ["3 books"]) == ["context"]
