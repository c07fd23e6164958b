import re
import subprocess

from tests.support.server import COMMAND
from tests.support.sign_on import CLIENT_ID, SECRET, Provider
from tests.support.visitor import PASSWORD


def test_people_join_by_single_sign_on_reset_a_password_and_leave(serve, visit):
    with Provider() as provider:
        sso = {"ISSUER": provider.issuer, "CLIENT_ID": CLIENT_ID, "SECRET": SECRET}
        server = serve("--no-worker", environment={f"ORACLE_REVIEW_OIDC_{key}": sso[key] for key in sso}, healthy=False)
        operator, reviewer = visit(), visit()
        operator.register(server.link, "operator")
        operator.page.goto(f"{server.url}/oracles/new/")
        operator.fill({"Title": "Fares"})
        operator.page.get_by_label("I work with colleagues").check()
        operator.click("Create")
        reviewer.page.goto(operator.invite("Reviewer"))
        reviewer.picture("invitation-sso")
        reviewer.click("Join with single sign-on")
        reviewer.fill({"Who": "second reviewer"})
        reviewer.page.get_by_role("button").click()
        reviewer.sees("You will sign in with single sign-on")
        reviewer.picture("join-sso")
        reviewer.click("Create an account and join")
        reviewer.sees("Nothing is ready for your review")

    printed = subprocess.check_output(
        [*COMMAND, "reset-password", "Second.Reviewer"], env=server.environment, text=True
    )
    reviewer.page.goto(server.url + re.search(r"/account/\S+", printed)[0])
    reviewer.picture("reset-password")
    reviewer.fill({"New password": PASSWORD, "New password again": PASSWORD})
    reviewer.click("Set the password")
    reviewer.sees("Your password is changed")

    operator.page.goto(f"{server.url}/account/")
    operator.picture("account-signing-in")
    operator.click("Manage everyone")
    operator.picture("accounts")
    operator.click("Deactivate")
    operator.picture("deactivate")
    operator.click("Deactivate the account")
    operator.sees("second.reviewer is deactivated")
    reviewer.page.reload()
    reviewer.sees("Forgotten your password?")
    reviewer.picture("sign-in-sso")
