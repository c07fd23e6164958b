"""A redaction on a real server, and the operator's commands beside it."""

import subprocess

from tests.support.server import COMMAND, wait_for


def test_a_lead_redacts_a_released_case_and_signs_again_with_a_new_key(serve, visit):
    server, visitor = serve("--demo"), visit()
    page, home = visitor.page, server.folder / "home" / "demo"

    def operator(*arguments):
        environment = server.environment | {"ORACLE_REVIEW_HOME": str(home)}
        return subprocess.run(
            [*COMMAND, *arguments], env=environment, capture_output=True, text=True, check=True
        ).stdout

    def is_on_disk():
        return b"heavy-smoker" in (home / "oracle-review.sqlite3").read_bytes()

    page.goto(server.link)
    visitor.become("lead")
    visitor.click("Fictional lung check")
    visitor.tab("Releases")
    overview = page.url.removesuffix("releases/")
    wait_for(
        lambda: visitor.reload() or page.get_by_role("link", name="Release 2").count(), "the demo's second release"
    )
    visitor.click("Release 2")
    visitor.click("What changed")
    visitor.sees("Stricter")
    visitor.picture("release-difference")

    page.goto(overview + "history/")
    visitor.click("Redactions")
    visitor.click("Redact personal data")
    visitor.fill({"Records": "heavy-smoker"})
    visitor.click("Show what would go")
    visitor.sees("This would remove 1 case", "Release 1, Release 2")
    visitor.picture("redact")
    assert is_on_disk()
    visitor.fill({"Reason": "It was a real patient.", "I understand that this cannot be undone": True})
    visitor.click("Redact for good")
    visitor.sees("Redaction 1: 1 case", "until a reviewer has seen")
    visitor.picture("redactions")
    wait_for(lambda: not is_on_disk(), "the free space to be wiped")
    visitor.click("release 2")
    visitor.sees("It can no longer be downloaded")
    visitor.picture("release-withdrawn")
    visitor.tab("Releases")
    visitor.sees("1 stale record blocks a release")
    visitor.picture("releases-stale")

    visitor.become("reviewer")
    visitor.click("redaction-1")
    visitor.click("Review it")
    visitor.sees("took 1 case out of force")
    visitor.picture("review-redaction")
    visitor.click("Approve")
    key = operator("rotate-key").split("new key")[1].split()[0]
    page.goto(overview + "releases/")
    visitor.become("lead")
    visitor.click("Sign a release")
    visitor.sees("Release 3 is signed", key)
    visitor.picture("release-after-redaction")
    assert "blanked by redaction" in operator("verify-history")
    assert not is_on_disk()
    page.goto(overview + "history/")
    visitor.picture("history-after-redaction")
