import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.citation import Citation, read_citations
from rules.documents.extract import extract
from rules.documents.passages import cite, locate
from rules.documents.search import search
from rules.errors import InputError


def found(text, quote, filename="source.txt", **context):
    document = extract(filename, text.encode())
    [citation] = read_citations({"source": "s", "quote": quote, **context})
    passage = locate(citation, {"s": document})
    return document.text[passage.start : passage.end]


@pytest.mark.parametrize(
    ("text", "quote", "passage"),
    [
        ("so one\n  two three", "one two", "one\n  two"),
        ("a quali-\nfying drug", "qualifying drug", "quali-\nfying drug"),
        ("a pre-\nrelease", "pre-release", "pre-\nrelease"),
        ("a qualifying drug", "quali-\nfying", "qualifying"),
        ("the ﬁrst staﬀ", "first staff", "ﬁrst staﬀ"),
        ("is “not” the patient’s", '"not" the patient\'s', "“not” the patient’s"),
        ("is **never** so", "is never so", "is **never** so"),
        ("11 adults who\n12 smoke are\n13 screened", "who smoke are screened", "who\n12 smoke are\n13 screened"),
        ("adults who smoke", "adults\n12 who smoke", "adults who smoke"),
        ("😀 one 😀 two", "two", "two"),
        ("give 15 mg or 5 mg", "5 mg", "5 mg"),
    ],
)
def test_a_quote_matches_whatever_its_layout(text, quote, passage):
    assert found(text, quote) == passage


@pytest.mark.parametrize("row", ["2 | To pain", "3 | 5 mg", "4 | 5 mg"])
def test_a_row_whose_first_cell_counts_up_like_a_line_number_can_be_quoted_and_selected(row):
    text = "| Score | Eyes |\n|---|---|\n| 1 | None |\n| 2 | To pain |\n| 3 | 5 mg |\n| 4 | 5 mg |\n"
    assert found(text, row, "source.md") == row
    document = extract("source.md", text.encode())
    start = document.text.index(row)
    assert locate(cite("s", document, start, start + len(row)), {"s": document}).start == start


def test_a_quote_may_keep_or_drop_markdown():
    text = "## Rule\n\n1. See [the *list*](http://x) of `codes`."
    assert found(text, "See the list of codes", "s.md") == found(text, "See [the *list*](http://x) of `codes`", "s.md")


@pytest.mark.parametrize(
    ("text", "quote"),
    [("give 15 mg", "5 mg"), ("if < 5 mg", "> 5 mg"), ("1 0", "10"), ("at -5", "at 5"), ("1.5", "15"), ("Yes", "yes")],
)
def test_other_words_do_not_match(text, quote):
    with pytest.raises(InputError, match="is not in s"):
        found(text, quote)


def test_a_quote_that_stands_twice_needs_its_context():
    text = "Adults pay in full. Students pay in part."
    with pytest.raises(InputError, match="stands 2 times"):
        found(text, "pay in")
    document = {"s": extract("s.txt", text.encode())}
    assert locate(Citation("s", "pay in", before="Students"), document).start == text.rindex("pay")
    assert locate(Citation("s", "pay in", after="full"), document).start == text.index("pay")


@given(st.lists(st.sampled_from(["no", "pay", "5", "a-b", "😀", "it.", "\n\nso"]), min_size=1, max_size=30), st.data())
def test_any_selection_of_words_is_found_again_in_the_same_place(words, data):
    document = extract("s.txt", " ".join(words).encode())
    starts = [
        at for at, letter in enumerate(document.text) if not letter.isspace() and not document.text[at - 1 : at].strip()
    ]
    start = data.draw(st.sampled_from(starts))
    end = start + len(document.text[start:].split()[0])
    passage = locate(cite("s", document, start, end), {"s": document})
    assert (passage.start, passage.end) == (start, end)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_source_reads_the_same_however_it_was_saved(encoding):
    text = "# Café\n\nIt’s one\nparagraph.\n\n1. first\n1. second\n"
    document = extract("s.md", text.replace("\n", "\r\n").encode(encoding))
    assert document.text == "Café\n\nIt’s one paragraph.\n\nfirst\n\nsecond"
    assert document.section(document.text.index("second")) == "Café, item 2"


@pytest.mark.parametrize(
    ("filename", "content", "message"),
    [
        ("s.pdf", b"%PDF-1.4", "the PDF is damaged"),
        ("s.txt", b"%PDF-1.4", "this is a PDF"),
        ("s.md", b" \n", "holds no text"),
        ("s.txt", "é\n".encode() + b"\xe9", "line 2: the text is damaged"),
    ],
)
def test_what_is_not_a_text_source_says_so(filename, content, message):
    with pytest.raises(InputError, match=message):
        extract(filename, content)


@pytest.mark.parametrize(
    ("text", "query", "hits"),
    [
        ("The FIRST ﬁrst First", "first", ["FIRST", "ﬁrst", "First"]),
        ("a quali-\nfying drug", "Qualifying", ["quali-\nfying"]),
        ("follow-up, follow up, followup", "follow up", ["follow-up", "follow up", "followup"]),
        ("a 30-day or 30 day wait", "30 day", ["30-day", "30 day"]),
        ("atorvastatin", "statin", ["atorvastatin"]),
        ("at every gate", "ate", ["gate"]),
        ("İ 😀 is (a+)", "(a+)", ["(a+)"]),
        ("anything", " - ", []),
    ],
)
def test_a_search_ignores_case_hyphens_and_ligatures(text, query, hits):
    document = extract("s.txt", text.encode())
    assert [document.text[start:end] for start, end in search(document, query)] == hits
