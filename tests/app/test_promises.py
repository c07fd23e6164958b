"""Two short walks, after each step of which all ten promises must hold. `long_promises` has more."""

from tests.support.promises.walking import SHORT_WALKS, walk

# A walk that does none of these would keep every promise. If a change to the product loses one, try another seed.
OVER_EVERYTHING = {
    *(f"by {way}" for way in ("service", "page", "token", "agent", "import")),
    *(f"{who} refused" for who in ("operator", "token", "agent", "release")),
    *(f"took effect: {what}" for what in ("new", "changed", "confirmed", "suspend", "answer")),
    *(f"took effect: {kind}" for kind in ("case", "assertion", "definition", "contract", "policy", "source")),
    *(f"verdict {verdict}" for verdict in ("pass", "fail", "incomplete")),
    "took effect as wording only",
    "took effect with two approvals",
    "went stale",
    "confirm together",
    "read past a hidden case",
    "finding fixed",
    "triage",
    "drew a sample twice",
    "redeliver",
    "redact",
}
OVER_DISPUTES = {"differed", "change", "rejected", "unsure", "undo", "overrule", "blind review", "late review"}


def test_the_promises_hold_on_a_walk_over_everything(db, tmp_path):
    assert OVER_EVERYTHING - walk(tmp_path, "everything", *SHORT_WALKS["everything"]).keys() == set()


def test_the_promises_hold_while_reviewers_cross_on_one_record(db, tmp_path):
    assert OVER_DISPUTES - walk(tmp_path, "disputes", *SHORT_WALKS["disputes"]).keys() == set()
