"""Plausible mistakes, planted in a candidate to see whether the oracle catches them. See docs/mistakes.md."""

from rules.audit.mistakes.auditing import audit_mistakes
from rules.audit.mistakes.results import MistakeAudit

__all__ = ["MistakeAudit", "audit_mistakes"]
