"""An auditor's walk from a run to its evidence, on paper too."""

import pypdfium2

from tests.support.demo import open_demo
from tests.support.server import wait_for


def test_the_evidence_is_followed_audited_downloaded_and_printed(serve, visit, tmp_path):
    person = open_demo(serve, visit)
    person.become("engineer")
    person.tab("Candidates")
    person.click("See every candidate")
    person.picture("grid-links")
    person.page.get_by_role("link", name="Failed").first.click()
    person.sees("as it stood in run", "Its reviews, up to then")
    person.picture("record-then")
    person.click("See the run")
    person.picture("run-links")
    person.click("Evidence report")
    address = person.page.url
    person.sees("This is not known.")
    person.click("Start that audit")
    wait_for(lambda: person.page.goto(address) and "at a time" in person.page.content(), "the audit")
    person.picture("evidence")
    person.page.set_viewport_size({"width": 375, "height": 700})
    person.picture("evidence-narrow")

    with person.page.expect_download() as download:
        person.page.get_by_role("link", name="Download it").click()
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    auditor, asked = visit(), []
    auditor.page.on("request", lambda request: asked.append(request.url))
    auditor.page.goto(saved.as_uri())
    assert asked == [saved.as_uri()]
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(auditor.page.pdf())]
    assert "Fail." in pages[0] and "exclusion-overrides" in "".join(pages)
    assert all(f"Page {number} of {len(pages)}" in text for number, text in enumerate(pages, 1))
