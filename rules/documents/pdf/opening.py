"""Opening a PDF, and drawing one of its pages. Only ever run in a process apart: see `isolation`."""

import io
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from rules.documents import limits
from rules.errors import InputError

PICTURE_PIXELS = 1800  # Along the page's longer side.


def open_pdf(content: bytes) -> Any:
    try:
        pdf = pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError("the PDF is encrypted; open it with its password, and save a copy that has none") from None
        raise InputError("the PDF is damaged; download it again, or open it and print it to a new PDF") from None
    if len(pdf) > limits.MAX_PAGES:
        raise InputError(f"it has {len(pdf):,} pages, and the limit is {limits.MAX_PAGES:,}; split it into parts")
    return pdf


def picture(content: bytes, number: int) -> bytes:
    page, buffer = open_pdf(content)[number - 1], io.BytesIO()
    image = page.render(scale=PICTURE_PIXELS / max(page.get_size())).to_pil()
    image.save(buffer, "WEBP", quality=80, method=0)
    return buffer.getvalue()
