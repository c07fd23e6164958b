"""Other people's documents, against what their printed pages show."""

from functools import cache

import pytest

from rules.citation import Citation
from rules.documents import notices
from rules.documents.extract import extract
from rules.documents.passages import locate
from rules.errors import InputError
from tests.support.documents import outline
from tests.support.places import SHARED, needs_shared

pytestmark = needs_shared


@cache
def read(pattern):
    [path] = (SHARED / "data" / "documents").glob(pattern)
    return extract(path.name, path.read_bytes())


def place(document, quote):
    return document.section(locate(Citation("s", quote), {"s": document}).start)


def test_three_columns_run_on_past_footnotes_and_running_heads():
    document = read("federal-register*")
    assert place(document, "from Soekarno-Hatta International") == "Background, page 47698"
    assert place(document, "alert, and altitude disagree") == "Background, page 47699"
    assert place(document, "the operator, and the Ethiopian") == "Background, page 47699"
    assert place(document, "Preliminary KNKT") == "Background, footnote 1, page 47699"
    assert [block.label for block in document.blocks if block.kind == "note"] == [str(n) for n in range(1, 16)]
    lettered = [title[1] for title in map(document.title, document.headings) if title.startswith("(")]
    assert "".join(lettered) == "abcdefghijklmnopq"
    assert not any(stamp in document.text for stamp in ("VerDate", "jbell", "/Vol. 85", "47700"))
    rows = [len(document.cells(block)) for block in document.blocks if block.table]
    assert rows == [5] * 7
    assert [notice.partition(":")[0] for notice in document.notices] == ["Page 47705", "Pages 47704, 47706–47711"]


def test_two_columns_lose_their_hyphens_and_ligatures():
    document = read("two-column*")
    assert all(words in document.text for words in ("columns filled", "consectetuer adipiscing", "feugiat lacus vel"))
    assert "-" not in document.text[20:]
    assert outline(document)[-6:-4] == [
        ("header", "Country | Population (millions) | Area (km²) | Capital | Official Language"),
        ("row", "Austria | 8.9 | 83,879 | Vienna | German"),
    ]


def test_a_scan_is_refused():
    with pytest.raises(InputError, match="probably a scan"):
        read("scanned*")


def test_word_files_keep_their_lists_tables_and_headings():
    tracked, review = read("tracked*"), read("medical*")
    assert tracked.notices == (notices.TRACKED,)
    assert "HYPERLINK" not in tracked.text
    assert outline(tracked)[4] == ("item", "• A place in Abkhazia")
    assert ("row", "1975 | 105.1 | - | 31.4") in outline(review)
    assert notices.ROUGH_PAGES in review.notices  # It says that it has 52 pages, and marks fewer.
    assert place(review, "11th edition, 2004").startswith("References, item 2")


def test_a_fragment_with_no_charset_is_read_without_its_script():
    document = read("ecfr*")
    assert place(document, "125° to 165 °C").startswith("§ 178.3610 α-Methyl")
    assert place(document, "0.002 inch").endswith("item (b)")
    assert "origins" not in document.text
