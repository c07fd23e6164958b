"""What `audit-tests --json` prints, for uploading."""

import json


def suite_report(slug, **changes):
    report = {
        "report": "audit-tests",
        "oracle": {"slug": slug, "hash": ""},
        "suite": "test_rule.py",
        "failing_tests": [{"test": "test_rule.py::test_rejects_text", "message": "DID NOT RAISE"}],
        "mistakes": [{"description": "the exclusion is ignored", "caught_by": ["a"], "caught_by_tests": []}],
    }
    return json.dumps(report | changes).encode()
