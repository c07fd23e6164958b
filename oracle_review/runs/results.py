"""Reading what a run stored."""

from oracle_review.runs.models import Run


def outcome_of(run: Run, record_id: str) -> str | None:
    """Passed, failed or unchecked, or None where the record had no part in the run."""
    entries = run.result.report["candidates"][0]["records"] if run.verdict else []
    return next((entry["outcome"] for entry in entries if entry["id"] == record_id), None)
