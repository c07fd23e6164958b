"""An application's runs, as their pages show them."""

import json

from tests.support.gate import PASSWORD, plant
from tests.support.places import SHOP, zip_of


def test_two_builds_of_an_application_are_run_in_both_lanes_and_set_side_by_side(serve, visit, tmp_path):
    listed = {"faulty": str(plant("dropped-field", tmp_path)), "shop": str(SHOP / "app" / "application.yaml")}
    server = serve(environment={"ORACLE_REVIEW_APPLICATIONS": json.dumps(listed), "SHOP_PASSWORD": PASSWORD})
    me = visit()
    me.register(server.link, "solo")
    me.click("New oracle")
    me.upload("shop.zip", zip_of(SHOP, "oracle"))
    me.page.get_by_label("I work alone").check()
    me.click("Create the oracle")
    me.start_reviewing()
    while me.page.get_by_role("button", name="Approve").count():
        me.press("a")

    for name, verdict in (("faulty", "Fails"), ("shop", "Passes")):
        me.tab("Candidates")
        me.click(f"Run {name}")
        me.page.get_by_role("heading", name="The two lanes").wait_for(timeout=300_000)
        me.sees(verdict)
        me.picture(f"state-run-{name}")
    me.click("What changed")
    me.sees("Now passes", "Different")
    me.picture("state-run-difference")
