"""A household benefit, with a list of members and a worked step, made with no expression typed."""

from playwright.sync_api import expect

from tests.support.writer import enter, group, push, start_oracle

POLICY = """# Family allowance (fictional)

A child is a member of the household who is under 18 on the date of claim.

The rate for each child is 100 in the north and 90.50 in the south.

A household whose total income is over 2,000 gets nothing. More income never raises the allowance.

Postcodes on the published list are outside the scheme.
"""
RULE = b"""
from decimal import Decimal

def allowance(date_of_claim, region, postcode, members):
    day = date_of_claim
    born = [member["date_of_birth"] for member in members]
    children = sum((day.year - 18, day.month, day.day) < (b.year, b.month, b.day) for b in born)
    income = sum(Decimal(str(member["income"])) for member in members)
    rate = {"north": 100, "south": 90.5}[region]
    return {"children": children, "allowance": 0 if income >= 2000 else rate * children}
"""


def begin(me, kind, quote):
    me.tab("Records")
    me.click(kind)
    me.select_in_source(quote)
    enter(me, {"Because": "It says so."})


def finish(me, name, words):
    expect(me.page.locator(".preview")).to_contain_text(words)
    me.picture(f"household-{name}")
    me.click("Propose it")
    me.sees("Saved as a proposal", words)
    me.press("a")
    me.sees("Saved: you approved")


def write_contract(me):
    enter(me, {"Label": "Date of claim", "Type": "Date", "Earliest": "2020-01-01"}, group(me, "Input 1"))
    inputs = [
        {"Label": "Members", "Type": "List"},
        {"Label": "Region", "Type": "One of a list", "Choices": "north\nsouth"},
        {"Label": "Postcode", "Type": "Text"},
    ]
    for number, values in enumerate(inputs, 2):
        push(me, "Add an input")
        expect(group(me, f"Input {number}").get_by_label("Label")).to_be_focused()
        enter(me, values, group(me, f"Input {number}"))
    group(me, "Input 2").get_by_text("Its meaning").last.click()
    enter(me, {"Most items": "3"}, group(me, "Input 2"))
    enter(me, {"Type": "Group of fields"}, group(me, "Each item"))
    enter(me, {"Label": "Date of birth", "Type": "Date"}, group(me, "Field 1"))
    push(me, "Add a field")
    enter(me, {"Label": "Income", "Type": "Decimal number", "Least": "0", "Unit": "EUR"}, group(me, "Field 2"))
    group(me, "Field 2").get_by_text("Its meaning").click()
    enter(me, {"Decimal places": "2"}, group(me, "Field 2"))
    push(me, "Move Input 2 down")
    push(me, "Move Input 3 down")
    step = {"Label": "Children", "Type": "Whole number", "A worked step, which a program may leave out": True}
    enter(me, step, group(me, "Output 1"))
    push(me, "Add an output")
    enter(me, {"Label": "Allowance", "Type": "Decimal number", "Unit": "EUR"}, group(me, "Output 2"))
    born = "Accept only inputs where 1"
    enter(me, {f"{born}: what": "Members", f"{born}: test": "has no member where"})
    enter(me, {f"{born}, where 1: what": "The member's Date of birth", f"{born}, where 1: test": "is after"})
    enter(me, {f"{born}, where 1: value": "Date of claim"})
    me.picture("household-contract")
    me.click("Propose the contract")
    me.sees("there is no member whose Date of birth is after Date of claim")
    me.press("a")


def write_definitions(me):
    begin(me, "Definition", "The rate for each child")
    enter(me, {"What is it called?": "Rate", "What does it name?": "A lookup table"})
    enter(me, {"Row 1: for": "north", "Row 1: value": "100", "Row 2: for": "south", "Row 2: value": "90,50"})
    finish(me, "table", "south: 90.5")

    begin(me, "Definition", "the published list")
    enter(me, {"What is it called?": "Outside the scheme", "What does it name?": "A set of codes"})
    me.upload("list.csv", ("Code,Place\n" + "".join(f"P{number:04},Isle {number}\n" for number in range(14))).encode())
    me.sees("and 2 others")
    finish(me, "codes", "P0001: Isle 1")

    begin(me, "Definition", "under 18 on the date of claim")
    enter(me, {"What is it called?": "Number of children", "What does it name?": "An amount"})
    enter(me, {"It means: value": "The number of Members"})
    push(me, "Count only those where")
    age = "It means: value, only 1"
    enter(me, {f"{age}: what": "Whole years between dates (an age)"})
    enter(me, {f"{age}: what, part 1": "The member's Date of birth", f"{age}: what, part 2": "Date of claim"})
    enter(me, {f"{age}: test": "is less than", f"{age}: value, number": "18"})
    finish(me, "term", "from the member's Date of birth to Date of claim is less than 18")


def write_case(me):
    begin(me, "Case", "100 in the north")
    enter(me, {"Date of claim": "2026-03-01", "Region": "North", "Postcode": "A1"})
    for number, (born, income) in enumerate([("1990-05-01", "1,250"), ("1960-01-01", "7"), ("2008-03-02", "0")], 1):
        push(me, "member to Members")
        enter(me, {"Date of birth": born, "Income": income}, group(me, f"Member {number}"))
    push(me, "Remove member 2")
    expect(me.page.get_by_role("button", name="Add another member")).to_be_focused()

    me.page.reload()
    expect(group(me, "Member 2").get_by_label("Date of birth")).to_have_value("2008-03-02")

    me.page.route("**/new/case/", lambda route: route.fulfill(body="A proxy is in the way."))
    push(me, "Add another member")
    me.sees("What you typed is still here")
    me.page.unroute("**/new/case/")

    enter(me, {"Children": "1", "Allowance": "100"})
    me.press("Enter")
    me.sees("“1,250” could be 1250 or 1.250")
    expect(group(me, "Member 1").get_by_label("Income")).to_be_focused()
    me.picture("household-case")
    enter(me, {"Income": "1,250.50"}, group(me, "Member 1"))
    me.press("Enter")
    me.sees("Saved as a proposal", "2 March 2008")
    me.press("a")


def write_rules(me):
    begin(me, "Assertion", "total income is over 2,000")
    enter(me, {"When 1: what": "A total over Members", "When 1: what, of": "The member's Income"})
    enter(me, {"When 1: test": "is at most", "When 1: value, number": "2000"})
    push(me, "Add a condition to When")
    enter(me, {"When 2: what": "Postcode", "When 2: test": "is not listed in “outside the scheme”"})
    enter(me, {"Then 1: what": "Allowance", "Then 1: test": "is", "Then 1: value": "A calculation (+ − × ÷)"})
    enter(me, {"Then 1: value, start": "Number of children", "Then 1: value, step 1, sign": "times"})
    enter(me, {"Then 1: value, step 1": "The rate", "Then 1: value, step 1, row": "Region"})
    me.page.set_viewport_size({"width": 360, "height": 740})
    me.page.emulate_media(color_scheme="dark")
    me.picture("household-assertion-phone")
    assert me.page.evaluate("document.documentElement.scrollWidth") == 360
    me.page.set_viewport_size({"width": 1360, "height": 760})
    me.page.emulate_media(color_scheme="light")
    finish(me, "assertion", "Allowance is number of children × (the rate for Region)")

    begin(me, "Relation", "More income never raises the allowance.")
    enter(me, {"Change 1: what": "Members", "Change 1: how": "has one member changed"})
    field = "Change 1, field 1"
    enter(me, {f"{field}: what": "The member's Income", f"{field}: how": "is raised by any amount"})
    enter(me, {f"{field}: from": "0.01", f"{field}: to": "500"})
    enter(me, {"Then 1: what": "Allowance", "Then 1: test": "does not rise"})
    finish(me, "relation", "raise the member's Income by any amount from 0.01 to 500 EUR")


def test_a_household_benefit_is_written_in_forms_and_catches_a_wrong_limit(serve, visit):
    server, me = serve("--allow-uploaded-code"), visit()
    me.page.set_default_timeout(60_000)  # The solver finds a household's examples while the review page loads.
    start_oracle(me, server, "Family allowance", POLICY)
    write_contract(me)
    write_definitions(me)
    write_case(me)
    write_rules(me)
    me.tab("Candidates")
    me.upload("allowance.py", RULE)
    me.fill({"Function": "allowance"})
    me.click("Upload and run")
    me.sees("Fails")
    me.tab("Triage")
    me.sees("fails assertion-1", "2000 EUR")
    expect(me.page.locator(".findings")).not_to_contain_text("case-1")
