"""A new input and a renamed choice, from the contract's form to a case's next review."""

from tests.support.demo import open_demo


def test_a_change_of_contract_is_guided_and_no_case_gets_a_value_unseen(serve, visit):
    visitor = open_demo(serve, visit)
    page = visitor.page
    visitor.become("engineer")
    visitor.tab("Records")
    visitor.click("The contract")
    visitor.click("Propose a change")
    visitor.fill({"Choices": "eligible\nexclude"}, page.get_by_role("group", name="Output 1"))
    visitor.click("Add an input")
    visitor.fill({"Label": "Seen on", "Type": "Date"}, page.get_by_role("group", name="Input 5"))
    visitor.fill({"The date that says which revision of a source applies": "Seen on"})
    visitor.picture("contract-as-of")
    visitor.click("Propose the contract")

    visitor.click("Propose the migration")
    visitor.sees("choose one")
    visitor.fill({"“Decision” has lost the choice “include”. What is it now?": "It is now “eligible”"})
    visitor.fill({"“Decision” has changed. Does it mean what it did?": "It means what it did: keep the approvals"})
    visitor.fill({"“Seen on” is new. What should existing cases have for it?": "Give them all one value"})
    visitor.fill({"Seen on": "2020-06-01"})
    page.get_by_label("Seen on", exact=True).blur()
    visitor.sees("Every existing case gets “Seen on”")
    visitor.picture("migration")
    visitor.click("Propose the migration")
    visitor.sees("Approving the change also approves this")
    visitor.picture("contract-migration")

    visitor.become("reviewer")
    visitor.start_reviewing()
    visitor.sees("Approving the change also approves this", "the choice “include” becomes “eligible”")
    visitor.picture("review-migration")
    visitor.press("a")
    visitor.tab("Records")
    visitor.click("diagnosis-alone")
    visitor.sees("Stale", "Seen on")
    visitor.become("engineer")
    visitor.sees("Rewritten for a change to the contract", "What revision 1 said")
    visitor.picture("record-migrated")
