import pytest

from rules.citation import Citation
from rules.documents import notices
from rules.documents.extract import extract
from rules.documents.passages import locate
from tests.support.documents import outline, paragraph, run, word_file

TURN = "<w:r><w:lastRenderedPageBreak/></w:r>"
LEVELS = [("decimal", "%1"), ("decimal", "%1.%2"), ("lowerLetter", "(%3)"), ("lowerRoman", "(%4)")]
NUMBERING = (
    '<w:abstractNum w:abstractNumId="70">'
    + "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for at, (kind, text) in enumerate(LEVELS)
    )
    + '</w:abstractNum><w:num w:numId="70"><w:abstractNumId w:val="70"/></w:num>'
    + '<w:num w:numId="71"><w:abstractNumId w:val="70"/>'
    + '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num>'
)


def read(*body, **parts):
    return extract("rules.docx", word_file(*body, numbering=NUMBERING, **parts))


def numbered(level, list_id=70):
    return f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list_id}"/></w:numPr>'


def row(*cells, properties=""):
    contents = "".join(f"<w:tc>{cell if cell.startswith('<') else paragraph(cell)}</w:tc>" for cell in cells)
    return f"<w:tr><w:trPr>{properties}</w:trPr>{contents}</w:tr>"


def test_clauses_get_the_numbers_that_word_shows():
    style = f'<w:style w:styleId="Part"><w:basedOn w:val="Heading1"/><w:pPr>{numbered(0)}</w:pPr></w:style>'
    part = '<w:pStyle w:val="Part"/>'
    body = [("Fees", part), ("Adults", numbered(1)), ("at home", numbered(2)), ("alone", numbered(3))]
    body += [("away", numbered(2)), ("Children", numbered(1)), ("at school", numbered(2)), ("Fines", part)]
    body += [
        ("Late", numbered(1)),
        ("Annex", numbered(0, 71)),
        ("More", numbered(0, 71)),
        ("End", part + numbered(0, 0)),
    ]
    document = read(*(paragraph(*each) for each in body), styles=style)
    labels = ["1", "1.1", "(a)", "(i)", "(b)", "1.2", "(a)", "2", "2.1", "9", "10", ""]
    assert [block.label for block in document.blocks] == labels
    assert document.section(document.text.index("away")) == "1 Fees, item (b)"
    passage = locate(Citation("s", "1.2 Children (a) at school"), {"s": document})
    assert document.text[passage.start : passage.end] == "Children\n\nat school"


def test_tracked_changes_are_read_as_accepted():
    deleted, gone = "<w:del><w:r><w:delText>55</w:delText></w:r></w:del>", "<w:rPr><w:del/></w:rPr>"
    document = read(
        paragraph(run("From age ") + deleted + f"<w:ins>{run('50')}</w:ins>", numbered(0)),
        paragraph(deleted, numbered(0) + gone),
        paragraph(run("One half, ") + f"<w:moveFrom>{run('moved')}</w:moveFrom>", numbered(0) + gone),
        paragraph(run("the other ") + f"<w:moveTo>{run('moved')}</w:moveTo>", numbered(0)),
        f"<w:tbl>{row('Old', 'row', properties='<w:del/>')}{row('New', 'row', properties='<w:ins/>')}</w:tbl>",
    )
    assert outline(document) == [
        ("item", "1 From age 50"),
        ("item", "2 One half, the other moved"),
        ("row", "New | row"),
    ]
    assert document.notices == (notices.TRACKED,)


def test_a_table_keeps_its_header_and_spans_and_a_box_is_only_text():
    wide = '<w:tcPr><w:gridSpan w:val="2"/></w:tcPr>' + paragraph("Fee")
    listed = paragraph("a | b") + paragraph("first", numbered(0))
    rows = row("Group", wide, properties="<w:tblHeader/>") + row("Adult", "", listed)
    document = read(f"<w:tbl>{rows}</w:tbl>", f"<w:tbl>{row('Boxed advice.')}</w:tbl>")
    assert [block.kind for block in document.blocks] == ["header", "row", "paragraph"]
    assert [
        [(document.text[start:end], width) for start, end, width in document.cells(block)]
        for block in document.blocks[:2]
    ] == [[("Group", 1), ("Fee", 2)], [("Adult", 1), ("", 1), ("a | b\n1 first", 1)]]


def test_footnotes_close_their_section_and_pages_are_those_that_word_saved():
    mark = '<w:r><w:footnoteReference w:id="5"/></w:r>'
    document = read(
        paragraph(run("Members") + mark + run(" pay ") + TURN + run("less.")),
        paragraph('<w:r><w:br w:type="page"/></w:r>'),
        paragraph(TURN + run("Fines"), '<w:pStyle w:val="Heading1"/>'),
        footnotes=f'<w:footnote w:id="5">{paragraph("And guests.")}</w:footnote>',
    )
    assert outline(document) == [("paragraph", "Members¹ pay less."), ("note", "1 And guests."), ("heading", "Fines")]
    places = [document.section(document.text.index(word)) for word in ("pay", "less", "guests", "Fines")]
    assert places == ["page 1", "page 2", "footnote 1, page 1", "Fines, page 3"]
    assert len({locate(Citation("s", quote), {"s": document}) for quote in ("Members pay", "Members1 pay")}) == 1


def field(step):
    return f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'


def math(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


@pytest.mark.parametrize(
    ("content", "text", "notice"),
    [
        (run("10") + run("9", '<w:vertAlign w:val="superscript"/>'), "10⁹", None),
        (
            '<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>' + run("5 ") + run("m", '<w:rFonts w:ascii="Symbol"/>'),
            "≥5 μ",
            None,
        ),
        (field("begin") + run("REF x") + field("separate") + run("clause 4") + field("end"), "clause 4", None),
        (f"<w:sdt><w:sdtContent><w:hyperlink>{run('linked')}</w:hyperlink></w:sdtContent></w:sdt>", "linked", None),
        (run("seen") + run(" unseen", "<w:vanish/>"), "seen", notices.HIDDEN),
        (run("struck", "<w:strike/>"), "struck", notices.STRUCK),
        (
            f"<m:oMath><m:f><m:num>{math('140-age')}</m:num><m:den>{math('72')}</m:den></m:f></m:oMath>",
            "(140-age)/72",
            notices.EQUATIONS,
        ),
        (
            run("Before") + f"<w:r><w:pict><w:txbxContent>{paragraph('boxed')}</w:txbxContent></w:pict></w:r>",
            "Before\n\nboxed",
            None,
        ),
    ],
    ids=["raised", "symbols", "field", "control", "hidden", "struck", "equation", "box"],
)
def test_what_is_not_plain_text_keeps_its_meaning(content, text, notice):
    document = read(paragraph(content))
    assert (document.text, document.notices) == (text, (notice,) if notice else ())
