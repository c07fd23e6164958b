"""PDFs and Word files, made by the libraries that other people make them with."""

import io
from xml.sax.saxutils import escape

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, NextPageTemplate, PageTemplate, Paragraph

BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=10, leading=12, spaceAfter=6)
HEADING = ParagraphStyle("heading", BODY, fontName="Helvetica-Bold", fontSize=13, leading=16, keepWithNext=True)
TITLE = ParagraphStyle("title", HEADING, fontSize=20, leading=24, alignment=1)
_WORDS = "each member who has paid may borrow a book unless the desk finds that an earlier loan is overdue".split()  # noqa: SIM905


def clause(number, length=60):
    words = " ".join(_WORDS[(number * 5 + index * index) % len(_WORDS)] for index in range(length))
    return f"Rule {number} says {words} and so ends rule {number}."


def typeset(story, *, columns=1, title=None, first_page=1, head="Lending rules of the town library", **options):
    """Letter pages with a running head, and a number at the foot."""

    def furnish(canvas, _):
        canvas.setFont("Helvetica", 8)
        canvas.drawString(72, 756, head)
        canvas.drawCentredString(306, 36, f"Page {canvas.getPageNumber() + first_page - 1}")

    def frames(height):
        return [Frame(66 + 480 / columns * at, 66, 480 / columns, height) for at in range(columns)]

    buffer, later = io.BytesIO(), PageTemplate("later", frames(660), furnish)
    templates = [PageTemplate("first", [Frame(66, 686, 480, 40), *frames(610)], furnish), later] if title else [later]
    opening = [NextPageTemplate("later"), Paragraph(title, TITLE)] if title else []
    BaseDocTemplate(buffer, pagesize=(612, 792), pageTemplates=templates, **options).build([*opening, *story])
    return buffer.getvalue()


def handbook(chapters, **options):
    """A chapter fills about a page."""
    story = []
    for chapter in range(1, chapters + 1):
        story.append(Paragraph(f"{chapter} Loans of kind {chapter}", HEADING))
        story += [Paragraph(clause(chapter * 10 + number, 78), BODY) for number in range(10)]
    return typeset(story, **options)


def drawn(*pages):
    """Each page is a function that draws on a canvas."""
    buffer = io.BytesIO()
    canvas = Canvas(buffer, (612, 792))
    for draw in pages:
        canvas.setFont("Times-Roman", 10)
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def word_file(*body, numbering="", styles="", footnotes=""):
    """Word's blank document, with this XML added to its parts."""
    document, spaces = docx.Document(), nsdecls("w", "m")
    for parent, xml in (
        (document.element.body, "".join(body)),
        (document.part.numbering_part.element, numbering),
        (document.styles.element, styles),
    ):
        parent.extend(parse_xml(f"<w:all {spaces}>{xml}</w:all>"))
    if footnotes:
        notes = f"<w:footnotes {spaces}>{footnotes}</w:footnotes>".encode()
        part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes, document.part.package)
        document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def outline(document):
    """Each block as its kind, and its words after any label."""
    return [
        (block.kind, f"{block.label} {document.text[block.start : block.end]}".strip()) for block in document.blocks
    ]
