"""Two real revisions: one that succeeds a guideline from a date, and one that corrects a specification."""

from playwright.sync_api import expect

from rules.oracle.files import zipped
from tests.support.places import SHARED, needs_shared

LUNG = SHARED / "data" / "documents" / "uspstf-lung-{}-summary.txt"
SEMVER = SHARED / "data" / "semver" / "semver-{}.md"
# Model-labelled.
SCREENING = """
format: 1
slug: lung
title: Lung cancer screening
sources: {uspstf: uspstf.txt}
as_of: seen
inputs: {seen: {type: date, label: Date of the visit}, age: {type: integer, min: 18, max: 110}}
outputs: {screen: {type: boolean}}
records:
- {id: too-young, kind: assertion, when: age < 55, then: not screen, because: It starts at 55.,
   cites: [{source: uspstf, quote: adults aged 55 to 80 years}]}
"""
VERSIONS = """
format: 1
slug: versions
title: Version precedence
sources: {spec: spec.md}
inputs: {a: {type: text}, b: {type: text}}
outputs: {order: {type: integer, min: -1, max: 1}}
records:
- {id: numbers, kind: case, given: {a: 1.9.0, b: 1.10.0}, expect: {order: -1}, because: Ten is more than nine.,
   cites: [{source: spec, quote: Each element MUST increase numerically}]}
- {id: builds, kind: case, given: {a: 1.0.0+build.1, b: 1.0.0}, expect: {order: 1}, because: A build comes later.,
   cites: [{source: spec, quote: Build versions satisfy and have a higher precedence}]}
- {id: released, kind: assertion, when: a == b, then: order == 0, because: A version names one thing.,
   cites: [{source: spec, quote: Major version zero (0.y.z) is for initial development.}]}
"""


def create(me, files):
    me.page.get_by_title("All oracles").click()
    me.click("New oracle")
    me.upload("oracle.zip", zipped(files))
    me.page.get_by_label("I work alone").check()
    me.click("Create the oracle")
    me.start_reviewing()
    while me.page.locator("#review").count():
        me.press("a")
    me.tab("Sources")


def sign_off(me):
    me.page.get_by_label("I have read all of the new text").check()
    me.click("Approve it")
    me.sees("Adopted")


@needs_shared
def test_a_guideline_is_succeeded_and_a_specification_is_corrected(serve, visit):
    me = visit()
    me.register(serve().link, "solo")
    succeed_the_guideline(me, me.page)
    correct_the_specification(me, me.page)


def succeed_the_guideline(me, page):
    old, new = (LUNG.with_name(LUNG.name.format(year)).read_bytes() for year in (2013, 2021))
    create(me, {"oracle.yaml": SCREENING.encode(), "uspstf.txt": old})
    me.click("uspstf")
    me.click("Upload a new revision")
    me.upload("2021.txt", new)
    page.get_by_label("It succeeds it from a date").check()
    page.get_by_label("the first day in force").fill("2021-03-09")
    me.picture("revision-upload")
    me.click("Upload it")
    expect(page.locator(".sides del")).to_have_text(["55", "30"])
    expect(page.locator(".sides ins")).to_have_text(["50", "20"])
    me.picture("succession-impact")
    sign_off(me)
    me.click("Settle 1 record")
    me.picture("succession-passage")
    me.click("Write its counterpart")
    me.sees("adults aged 50 to 80 years")
    page.locator("form input[value='55']").fill("50")
    me.click("Propose")
    me.sees("from 2021-03-09")
    me.press("a")
    me.tab("Sources")
    me.sees("in force until 2021-03-08")
    me.picture("sources-succeeded")
    me.click("uspstf-2021 succeeds")
    me.click("Settle 1 record")
    me.sees("Its counterpart under uspstf-2021 is assertion-2 Approved")
    me.tab("Sources")
    page.get_by_role("link", name="uspstf", exact=True).click()
    me.click("Say when it is in force")
    page.get_by_label("The first day in force").fill("2013-12-31")
    me.picture("source-period")
    me.click("Propose it")
    me.sees("would apply from 2013-12-31 until 2021-03-08")
    me.picture("period-impact")
    me.click("1 approved record")
    me.sees("too-young")
    me.picture("change-records")


def correct_the_specification(me, page):
    old, new = (SEMVER.with_name(SEMVER.name.format(number)).read_bytes() for number in ("2.0.0-rc.1", "2.0.0"))
    create(me, {"oracle.yaml": VERSIONS.encode(), "spec.md": old})
    me.click("spec")
    me.click("Upload a new revision")
    me.upload("semver-2.0.0.md", new)
    me.click("Upload it")
    me.picture("revision-impact")
    sign_off(me)
    me.picture("revision-adopted")
    change = page.url
    me.click("Settle 1 record")
    me.picture("revision-passage")
    me.click("Review it alone")
    me.picture("revision-review")
    page.go_back()
    me.click("They still hold")
    me.sees("1 approved under the new words")
    me.picture("revision-confirmed")
    page.goto(change)
    page.locator(".entry", has_text="Build versions satisfy").get_by_role("link", name="Settle").click()
    page.get_by_role("link", name="hoose a").click()
    page.get_by_label("Or paste a quote").fill("Build metadata SHOULD be ignored")
    me.picture("revision-choose")
    me.click("Offer it")
    me.sees("Chosen by solo")
    me.click("builds")
    me.picture("revision-record")
    page.get_by_role("link", name="Before: revision 1").click()
    me.sees("This revision has been replaced")
    me.picture("revision-replaced")
