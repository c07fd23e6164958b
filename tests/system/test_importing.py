from datetime import date

from playwright.sync_api import expect

from tests.support.places import COHORT, zip_of
from tests.support.workbooks import Page, xlsx

ROWS = [
    ["Fictional screening cases"],
    [],
    ["Case", "Seen", "Sex", "Weight", "Weight unit", "Smoker", "Decision", "Comment"],
    ["a1", date(2026, 3, 25), "F", 70.5, "kg", "yes", "screen"],
    ["a2", "03/04/2026", "M", 180, "lb", "no", "wait", "From a letter"],
    ["a3", date(2026, 1, 9), "F", 64, "kg", None, "screen"],
    ["a4", date(2026, 2, 2), "M", "heavy", "kg", "yes", "wait"],
    ["a5", date(2026, 2, 3), "M", 90, "kg", "no", "wait"],
]


def start_oracle(server, visitor, name, content):
    visitor.register(server.link, "lead")
    visitor.click("New oracle")
    visitor.upload(name, content)
    visitor.page.get_by_label("I work alone").check()
    visitor.picture("import-new-oracle")
    visitor.click("Create the oracle")


def test_a_clinician_starts_an_oracle_from_a_workbook(serve, visit):
    visitor = visit()
    page = visitor.page
    start_oracle(serve(), visitor, "Screening.xlsx", xlsx(Page(ROWS)))
    visitor.sees("3 new cases", "2 rows with problems", "day or the month", "“lb” has no conversion", "found “heavy”")
    visitor.picture("import-preview")

    page.get_by_label("Reason", exact=True).fill("As the clinic has always done.")
    dates = page.get_by_label("03/04/2026 means")
    dates.focus()
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("main")).not_to_contain_text("day or the month")
    expect(dates).to_be_focused()
    page.get_by_role("group", name="Sex", exact=True).get_by_label("Translate its values").check()
    visitor.fill({"“F” means": "female", "“M” means": "male", "Multiply by": "0.45359237"})
    page.keyboard.press("Enter")
    visitor.sees("4 new cases", "81.6466266 kg", "3 April 2026", "female")
    visitor.picture("import-corrected")
    page.reload()
    visitor.sees("Your draft is restored", "4 new cases")
    page.set_viewport_size({"width": 375, "height": 740})
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    visitor.picture("import-phone")
    page.set_viewport_size({"width": 1360, "height": 760})
    page.emulate_media(color_scheme="light")

    visitor.click("Propose the contract and import 4 cases")
    visitor.sees("Correct the 1 row with problems")
    expect(page.get_by_label("Reason", exact=True)).to_have_value("As the clinic has always done.")
    visitor.fill({"Leave out the rows that have problems": True, "Basis": "A local decision (needs no passage)"})
    visitor.click("Propose the contract and import 4 cases")
    visitor.sees("Proposed the contract and 4 cases")
    visitor.picture("import-done")

    visitor.click("Import another file")
    visitor.upload("again.csv", b"Case,Seen,Sex,Weight,Smoker,Decision\na1,2026-03-25,female,70.5,yes,wait")
    visitor.click("Preview it")
    visitor.sees("1 conflict", "expects another answer", "nothing new")
    visitor.picture("import-conflict")
    page.go_back()
    page.reload()
    visitor.sees("Your unfinished uploads")
    visitor.picture("import-start")


def begin_large_import(server, visitor, count):
    start_oracle(server, visitor, "cohort.zip", zip_of(COHORT.parent, "cohort"))
    visitor.page.goto(visitor.page.url + "records/import/")
    rows = "".join(f"generated-{number},no,yes,yes,no,include\n" for number in range(count))
    visitor.upload("many.csv", f"id,diagnosis,medication,lab,exclusion,decision\n{rows}".encode())
    visitor.click("Preview it")
    visitor.sees(f"{count:,} new cases")
    visitor.fill({"Or paste a quote": "at least one kind", "Reason": "Two kinds of evidence."})
    visitor.click(f"Import {count:,} cases")


def test_a_worker_previews_and_imports_a_large_file(set_up, serve, visit):
    visitor = visit()
    begin_large_import(serve(environment=set_up), visitor, 1100)
    visitor.sees("Proposed 1,100 cases")
