import pytest

from rules.citation import Citation
from rules.documents import notices
from rules.documents.extract import extract
from rules.documents.passages import locate
from tests.support.documents import outline

PAGE = """<!doctype html><title>Tab</title><style>p {color: red}</style><nav><a>Home</a></nav>
<h1>Fees</h1>Loose <b>words</b>.<script>alert("no")</script><!-- no -->
<ol type=a start=3><li><p>Adults<ul><li>at home</ul><li value=7>under 10<sup>9</sup></ol>
<p>(b) From <del>55</del><ins>50</ins><br>years &amp; up
<table><caption>Bands</caption><thead><tr><td>Group<td colspan=2>Fee</thead>
<tr><th rowspan=2>Adult<td>1<td>2<tr><td>3<td>4</table>
<table><tr><td><h2>Laid out</h2><td>Beside</table>
<pre>a
  b</pre><section class=footnotes><ol><li>A note</ol></section></body></html><p>After the end"""


def test_a_page_reads_as_a_browser_shows_it():
    document = extract("page.html", PAGE.encode())
    assert outline(document) == [
        ("heading", "Fees"),
        ("paragraph", "Loose words."),
        ("item", "c. Adults"),
        ("item", "• at home"),
        ("item", "g. under 10⁹"),
        ("item", "(b) From 50\nyears & up"),
        ("paragraph", "Bands"),
        ("header", "Group | Fee"),
        ("row", "Adult | 1 | 2"),
        ("row", "| 3 | 4"),
        ("heading", "Laid out"),
        ("paragraph", "Beside"),
        ("code", "a\n  b"),
        ("note", "1. A note"),
        ("paragraph", "After the end"),
    ]
    assert [block.level for block in document.blocks[2:5]] == [1, 2, 1]
    assert document.notices == (notices.TRACKED,)
    passage = locate(Citation("s", "Adult 1 2"), {"s": document})
    assert document.text[passage.start : passage.end] == "Adult | 1 | 2"


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [
        ("", "utf-8", "§ 5 α’s"),
        ("", "cp1252", "§ 5 café’s"),
        ("", "utf-16", "§ 5 α’s"),
        ("iso-8859-1", "cp1252", "§ 5 café’s"),
        ("windows-1252", "utf-8", "§ 5 café’s"),
        ("windows-1251", "cp1251", "Плата"),
        ("shift_jis", "shift_jis", "料金"),
        ("rot13", "cp1252", "café"),
    ],
)
def test_a_page_reads_the_same_in_any_encoding(declared, encoding, text):
    head = f'<meta charset="{declared}">' if declared else ""
    assert extract("page.HTM", f"{head}<p>{text}</p>".encode(encoding)).text == text
