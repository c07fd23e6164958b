import io
import textwrap

import pypdfium2
import pytest
from PIL import Image
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.platypus import FrameBreak, Paragraph, Table

from rules.citation import Citation
from rules.documents.boxes import SCALE, boxes_of
from rules.documents.extract import extract
from rules.documents.isolation import call_apart
from rules.documents.passages import locate
from tests.support.documents import BODY, HEADING, clause, drawn, outline, typeset

GRID, BOLD_TOP = ("GRID", (0, 0), (-1, -1), 0.5, "black"), ("FONT", (0, 0), (-1, 0), "Helvetica-Bold")
UNDER_TOP = ("LINEBELOW", (0, 0), (-1, 0), 0.5, "black")


def read(content):
    return extract("rules.pdf", content)


def lines(canvas, x, y, *texts):
    for index, text in enumerate(texts):
        canvas.drawString(x, y - 12 * index, text)


@pytest.mark.parametrize(("columns", "justified"), [(1, False), (2, False), (2, True), (3, False), (3, True)])
def test_columns_under_a_title_read_in_order_with_no_sentence_broken(columns, justified):
    style, clauses = ParagraphStyle("", BODY, alignment=4 * justified), [clause(n, 40 + n * 37 % 90) for n in range(30)]
    story = [FrameBreak(), Paragraph("1 Loans", HEADING), *(Paragraph(text, style) for text in clauses)]
    document = read(typeset(story, columns=columns, title="What a member of the library may borrow", first_page=41))
    headings = [("heading", "What a member of the library may borrow"), ("heading", "1 Loans")]
    assert outline(document) == headings + [("paragraph", text) for text in clauses]
    assert [page.label for page in document.pages][:3] == ["41", "42", "43"]
    assert document.section(document.pages[1].start) == "1 Loans, page 42"
    assert document.notices == ()


def test_columns_that_are_drawn_line_by_line_across_the_page_still_read_downwards():
    left, right = (textwrap.wrap(clause(number, 90), 48) for number in (1, 2))

    def page(canvas):
        for index in range(max(len(left), len(right))):
            for x, column in ((72, left), (320, right)):
                lines(canvas, x, 700 - 12 * index, *column[index : index + 1])

    assert read(drawn(page)).text.split() == f"{clause(1, 90)} {clause(2, 90)}".split()


@pytest.mark.parametrize("style", [[GRID, BOLD_TOP], [UNDER_TOP], []])
@pytest.mark.parametrize("columns", [1, 2])
def test_a_table_keeps_its_cells_and_header_over_a_page(style, columns):
    rows = [[f"Band {n}", f"{n}.50" if n != 3 else "", clause(n, 2) if n % 4 == 1 else "None"] for n in range(1, 91)]
    cells = [["Group", "Fee", "Condition"], *([*row[:2], Paragraph(row[2], BODY)] for row in rows)]
    table = Table(cells, [60, 50, 110], style=[*style, ("VALIGN", (0, 0), (-1, -1), "TOP")], repeatRows=1)
    document = read(typeset([Paragraph(clause(1), BODY), table, Paragraph(clause(2), BODY)], columns=columns))
    assert outline(document) == [
        ("paragraph", clause(1)),
        ("header", "Group | Fee | Condition"),
        *(("row", " | ".join(row)) for row in rows),
        ("paragraph", clause(2)),
    ]
    assert {block.table for block in document.blocks} == {0, 1}


def test_a_cell_may_span_columns():
    cells = [["Group", "Fee", ""], ["Adult", "3", "4"], ["Child", "1", "2"], ["Guest", "5", "6"]]
    document = read(typeset([Table(cells, style=[GRID, BOLD_TOP, ("SPAN", (1, 0), (2, 0))])], head=""))
    assert (outline(document)[0], document.blocks[0].widths) == (("header", "Group | Fee"), (1, 2))


def test_lists_keep_their_numbers_and_raised_figures_stay_raised():
    style = ParagraphStyle("", BODY, leftIndent=24, spaceAfter=0)
    items = [("(a)", clause(1, 30)), ("(b)", "a count under 10<super>9</super> of CO<sub>2</sub>; or"), ("•", "guests")]
    story = [Paragraph("These pay:", BODY), *(Paragraph(text, style, bulletText=mark) for mark, text in items)]
    document = read(typeset(story, head=""))
    assert outline(document) == [
        ("paragraph", "These pay:"),
        ("item", f"(a) {clause(1, 30)}"),
        ("item", "(b) a count under 10⁹ of CO₂; or"),
        ("item", "• guests"),
    ]
    assert document.section(document.text.index("count")) == "item (b), page 1"


def test_a_footnote_and_a_watermark_do_not_split_the_sentence_that_they_interrupt():
    wrapped = textwrap.wrap(clause(1, 120), 100)

    def watermark(canvas):
        canvas.rotate(45)
        canvas.setFont("Helvetica", 60)
        canvas.drawString(400, 0, "DRAFT")

    def first(canvas):
        lines(canvas, 72, 160, *wrapped[:4])
        canvas.line(72, 105, 180, 105)
        canvas.setFont("Times-Roman", 8)
        lines(canvas, 72, 92, "1 Guests count as members.")
        watermark(canvas)

    document = read(drawn(first, lambda canvas: (lines(canvas, 72, 700, *wrapped[4:]), watermark(canvas))))
    assert outline(document) == [("paragraph", clause(1, 120)), ("note", "1 Guests count as members.")]
    assert document.section(document.text.index("Guests")) == "footnote 1, page 1"


def test_a_hyphen_at_a_lines_end_stays_only_where_it_belongs_to_the_word():
    texts = [
        "A follow-up visit is a treatment, and the first treat-",
        "ment of all needs a nurse and then another follow-",
        "up.",
    ]
    document = read(drawn(lambda canvas: lines(canvas, 72, 700, *texts)))
    assert document.text.endswith("the first treatment of all needs a nurse and then another follow-up.")


def test_line_numbers_in_the_margin_are_left_out():
    wrapped = textwrap.wrap(clause(1, 150), 70)

    def page(canvas):
        for number, text in enumerate(wrapped, 1):
            canvas.drawRightString(90, 700 - 24 * number, str(number))
            canvas.drawString(110, 700 - 24 * number, text)

    assert read(drawn(page)).text == clause(1, 150)


def test_body_lines_that_differ_only_in_a_number_are_not_taken_for_a_running_head():
    def page(number):
        return lambda canvas: lines(canvas, 72, 710, f"Band {number} pays a fee.", f"It is {number * 7} pounds.")

    document = read(drawn(*map(page, range(1, 6))))
    assert document.text.split() == " ".join(f"Band {n} pays a fee. It is {n * 7} pounds." for n in range(1, 6)).split()


@pytest.mark.parametrize(("drawn_at", "shown_at"), [(0, 0), (90, 90), (270, 270), (180, 180), (90, 0), (0, 90)])
def test_a_passage_is_boxed_where_its_ink_is_however_the_page_is_turned(drawn_at, shown_at):
    def page(canvas):
        canvas.translate(306, 396)
        canvas.rotate(drawn_at)
        canvas.drawString(-200, 150, "Adults pay in full.")
        canvas.setFillColor("red")
        canvas.drawString(-200, 100, "Children go free.")

    pdf, buffer = pypdfium2.PdfDocument(drawn(page)), io.BytesIO()
    pdf[0].set_rotation(shown_at)
    pdf[0].set_cropbox(20, 30, 600, 700)
    pdf.save(buffer)
    document = read(buffer.getvalue())
    assert document.text == "Adults pay in full.\n\nChildren go free."
    passage = locate(Citation("s", "Children go free."), {"s": document})
    boxes = boxes_of(document.boxes[0], [(passage.start, passage.end)])
    picture = Image.open(io.BytesIO(call_apart("rules.documents.pdf.opening", "picture", buffer.getvalue(), 1)))
    ink = picture.convert("YCbCr").getchannel("Cr").point(lambda redness: 255 * (redness > 160)).getbbox()
    around = [pick(box[side] for box in boxes) for side, pick in enumerate((min, min, max, max))]
    assert around == pytest.approx(
        [edge * SCALE / size for edge, size in zip(ink, picture.size * 2, strict=True)], abs=70
    )


def test_pages_that_are_scanned_or_only_recognised_are_named():
    def scan(canvas):
        canvas.drawImage(ImageReader(Image.new("L", (8, 8), 200)), 0, 0, 612, 792)

    def recognised(canvas):
        scan(canvas)
        canvas.drawString(72, 500, "Guests pay double.", mode=3)

    document = read(
        drawn(lambda canvas: lines(canvas, 72, 500, "Adults pay."), scan, scan, recognised, lambda blank: None)
    )
    assert document.text == "Adults pay.\n\nGuests pay double."
    assert [notice[:36] for notice in document.notices] == [
        "Pages 2–3: no text was found. Words ",
        "Page 4: the text was recognised from",
    ]


def test_a_numbered_line_in_plain_type_is_a_heading_only_where_it_heads_something():
    texts = ["1. Loans", "1.1 Books", clause(1), "Bring these:", "1. A card", "2. A bag", clause(2)]
    document = read(typeset([Paragraph(text, BODY) for text in texts], head=""))
    assert [(block.kind, block.level) for block in document.blocks if block.kind != "paragraph"] == [
        *[("heading", 1), ("heading", 2)],
        *[("item", 1)] * 2,
    ]


def test_a_foot_that_names_each_section_is_known_by_its_page_number():
    def page(number, section):
        def draw(canvas):
            lines(canvas, 72, 600, f"Readers borrow {section.lower()}.")
            canvas.setFont("Helvetica-Bold", 10)
            canvas.drawString(72, 100, section)
            canvas.drawRightString(540, 100, str(number))

        return draw

    document = read(drawn(*(page(*each) for each in enumerate(["Books", "Maps", "Films"], 14))))
    assert document.text == "Readers borrow books.\n\nReaders borrow maps.\n\nReaders borrow films."
    assert [page.label for page in document.pages] == ["14", "15", "16"]
