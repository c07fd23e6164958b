"""From nothing to a verdict, with everything written in the browser."""

POLICY = "# Museum tickets 🎟\n\n🎫 Children under 12 go free. Everyone else pays 10. Members pay no more than others.\n"
RULE = b"def price(age, member):\n    return 0 if age <= 12 else 10\n"


def propose_and_approve(me, kind, quote, values):
    me.tab("Records")
    me.click(kind)
    me.select_in_source(quote)
    me.fill(values)
    me.picture(f"write-{kind.lower()}")
    me.click("Propose it")
    me.sees("Saved as a proposal")
    assert me.page.locator(".source mark").all_inner_texts() == [quote]
    me.picture(f"approve-{kind.lower()}")
    me.press("a")
    me.sees("Saved: you approved")


def test_one_person_writes_each_kind_of_record_and_reaches_a_verdict(serve, visit):
    server, me = serve("--allow-uploaded-code"), visit()
    me.register(server.link, "solo")
    me.click("New oracle")
    me.fill({"Title": "Museum tickets"})
    me.page.get_by_label("I work alone").check()
    me.click("Create the oracle")
    me.picture("empty-overview")

    me.click("Add the source")
    me.fill({"Or paste its text": POLICY, "Name": "policy"})
    me.click("Add the source")
    me.click("Next: describe the inputs and outputs")
    me.fill(
        {"Label": "Age", "Type": "Whole number", "Least": "0", "Greatest": "120"},
        me.page.get_by_role("group", name="Inputs 1"),
    )
    me.click("Add an input")
    me.fill({"Label": "Member"}, me.page.get_by_role("group", name="Inputs 2"))
    me.fill({"Label": "Price", "Type": "Decimal number"}, me.page.get_by_role("group", name="Outputs 1"))
    me.picture("write-contract")
    me.click("Propose the contract")
    me.sees("A whole number, from 0, up to 120")
    me.press("a")

    me.tab("Sources")
    me.click("policy")
    me.select_in_source("Everyone else pays 10.")
    me.click("Case")
    me.fill({"Age": "twelve", "Member": "No", "Price": "10", "Because": "Twelve is not under twelve."})
    me.click("Propose it")
    me.sees("expected a number, but found “twelve”")
    me.picture("write-case")
    me.fill({"Age": "12"})
    me.click("Propose it")
    assert me.page.locator(".source mark").all_inner_texts() == ["Everyone else pays 10."]
    me.press("a")

    why = {"Because": "It says so."}
    propose_and_approve(
        me, "Definition", "Children under 12", why | {"Name": "child", "A term, which means": "age < 12"}
    )
    propose_and_approve(me, "Assertion", "go free", why | {"When": "child", "Then": "price == 0"})
    relation = {"Set Member to": "Yes", "Then": "after.price <= before.price"}
    propose_and_approve(me, "Relation", "Members pay no more than others.", why | relation)
    propose_and_approve(me, "Unspecified", "Everyone else", why | {"Nothing is required when": "age > 115"})
    question = {"What does the source leave open?": "Do the very old pay?", "Or it arises when": "age > 110"}
    propose_and_approve(me, "Question", "pays 10", question)

    me.tab("Candidates")
    me.upload("tickets.py", RULE)
    me.fill({"Function": "price"})
    me.click("Upload and run")
    me.sees("Fails", "24 inputs", "116 pairs", "solo (its writer)", "Do the very old pay?")

    me.tab("Questions")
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
