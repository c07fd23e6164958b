"""Filling in the forms that grow, in a real browser."""

from playwright.sync_api import expect


def settle(me):
    expect(me.page.locator("form[data-busy]")).to_have_count(0)


def enter(me, values, within=None):
    """As `Visitor.fill`, and it also picks ticks and waits for each redraw."""
    for label, value in values.items():
        control = (within or me.page).get_by_label(label, exact=True).first
        if control.get_attribute("role") == "radiogroup":
            control.get_by_label(value, exact=True).check()
        elif isinstance(value, bool):
            control.set_checked(value)
        elif control.evaluate("element => element.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(value)
        settle(me)


def push(me, name, within=None):
    (within or me.page).get_by_role("button", name=name).first.click()
    settle(me)


def group(me, name, within=None):
    return (within or me.page).get_by_role("group", name=name, exact=True).first


def start_oracle(me, server, title, policy):
    me.register(server.link, "solo")
    me.click("New oracle")
    me.fill({"Title": title})
    me.page.get_by_label("I work alone").check()
    me.click("Create the oracle")
    me.picture("empty-overview")
    me.click("Add the source")
    me.fill({"Or paste its text": policy, "Name": "policy"})
    me.click("Add the source")
    me.click("Next: describe the inputs and outputs")
