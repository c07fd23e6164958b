from rules.oracle.opening import open_oracle

TESTS = b"""\
- name: A tenth of the pay
  period: 2026-01
  input: {pay: 1000}
  output: {levy: 100}
- name: A formula
  period: 2026-01
  input: {pay: 2000}
  output: {levy: 2000 / 10}
"""


def test_an_engineer_imports_openfisca_tests_and_downloads_what_is_approved(serve, visit):
    server, visitor = serve("--demo"), visit()
    page = visitor.page
    page.goto(server.link)
    visitor.click("Fictional cohort")
    visitor.tab("Releases")
    visitor.click("Export for other tools")
    card = page.get_by_role("form", name="CSV")
    card.get_by_text("What it cannot carry").click()
    visitor.picture("export")
    with page.expect_download() as download:
        card.get_by_role("button", name="Download a zip").click()
    assert "diagnosis-alone" in open_oracle(download.value.path())[0].digests
    page.set_viewport_size({"width": 375, "height": 740})
    page.emulate_media(color_scheme="dark")
    visitor.fill({"Period, where the cases give none": "soon"})
    page.get_by_role("button", name="Only the .yaml file").click()
    visitor.sees("Nothing was exported", "is not a period")
    visitor.picture("export-narrow")

    page.set_viewport_size({"width": 1360, "height": 760})
    page.emulate_media(color_scheme="light")
    page.goto(f"{server.url}/oracles/new/")
    visitor.upload("levy.yaml", TESTS)
    page.get_by_label("I work alone").check()
    visitor.click("Create the oracle")
    visitor.sees("1 new case", "“2000 / 10” is a formula")
    visitor.picture("import-openfisca")
