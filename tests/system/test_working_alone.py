"""From nothing to a verdict, with everything written in the browser."""

from tests.support.writer import enter, group, push, start_oracle

POLICY = "# Museum tickets 🎟\n\n🎫 Children under 12 go free. Everyone else pays 10. Members pay no more than others.\n"
RULE = b"def price(age, member):\n    return 0 if age <= 12 else 10\n"


def age(clause, test, years):
    return {f"{clause} 1: what": "Age", f"{clause} 1: test": test, f"{clause} 1: value, number": years}


def propose_and_approve(me, kind, quote, values):
    me.tab("Records")
    me.click(kind)
    me.select_in_source(quote)
    enter(me, values)
    me.picture(f"write-{kind.lower()}")
    me.click("Propose it")
    me.sees("Saved as a proposal")
    assert me.page.locator(".source mark").all_inner_texts() == [quote]
    me.picture(f"approve-{kind.lower()}")
    me.press("a")
    me.sees("Saved: you approved")


def test_one_person_writes_each_kind_of_record_and_reaches_a_verdict(serve, visit):
    server, me = serve("--allow-uploaded-code"), visit()
    start_oracle(me, server, "Museum tickets", POLICY)
    enter(me, {"Label": "Age", "Type": "Whole number", "Least": "0", "Greatest": "120"}, group(me, "Input 1"))
    push(me, "Add an input")
    enter(me, {"Label": "Member", "Type": "Yes or no"}, group(me, "Input 2"))
    enter(me, {"Label": "Price", "Type": "Decimal number"}, group(me, "Output 1"))
    me.picture("write-contract")
    me.click("Propose the contract")
    me.sees("A whole number, from 0, up to 120")
    me.press("a")

    me.tab("Sources")
    me.click("policy")
    me.select_in_source("Everyone else pays 10.")
    me.click("Case")
    enter(me, {"Age": "twelve", "Member": "No", "Price": "10", "Because": "Twelve is not\0 under twelve."})
    me.click("Propose it")
    me.sees("expected a number, but found “twelve”")
    me.picture("write-case")
    me.fill({"Age": "12"})
    me.click("Propose it")
    assert me.page.locator(".source mark").all_inner_texts() == ["Everyone else pays 10."]
    me.press("a")

    why = {"Because": "It says so."}
    term = {"What is it called?": "Child", "What does it name?": "A condition"}
    propose_and_approve(me, "Definition", "Children under 12", why | term | age("It means", "is less than", "12"))
    free = {"When 1: what": "Child", "When 1: test": "is true", "Then 1: what": "Price", "Then 1: test": "is"}
    propose_and_approve(me, "Assertion", "go free", why | free | {"Then 1: value, number": "0"})
    joining = {"Change 1: what": "Member", "Change 1: how": "is set to", "Change 1: value": "Yes"}
    outcome = {"Then 1: what": "Price", "Then 1: test": "does not rise"}
    propose_and_approve(me, "Relation", "Members pay no more than others.", why | joining | outcome)
    propose_and_approve(
        me, "Unspecified", "Everyone else", why | age("Nothing is required when", "is more than", "115")
    )
    question = {"What does the source leave open?": "Do the very old pay?"}
    propose_and_approve(me, "Question", "pays 10", question | age("Or it arises when", "is more than", "110"))

    me.tab("Candidates")
    me.upload("tickets.py", RULE)
    me.fill({"Function": "price"})
    me.click("Upload and run")
    me.sees("Fails", "24 inputs", "116 pairs", "solo (its writer)", "Do the very old pay?")

    me.tab("Questions")
    me.click("Do the very old pay?")
    me.click("Answer it")
    me.fill({"The answer, and who or what settles it": "The museum leaves it to the desk."})
    me.page.get_by_label("deliberately requires nothing").check()
    me.picture("answer-question")
    me.click("Propose this answer")
    me.sees("Does the source deliberately require nothing here?")
    me.press("a")
    me.sees("Does this answer settle the question?")
    me.press("a")
    me.tab("Questions")
    me.sees("None is open", "Answer: The museum leaves it to the desk.")

    me.tab("Candidates")
    me.upload("tickets.py", RULE.replace(b"<=", b"<"))
    me.fill({"Function": "price"})
    me.click("Upload and run")
    me.sees("Passes")
    me.click("tickets.py:price")
    me.picture("candidate")
    me.tab("Triage")
    me.sees("1 finding fixed")
