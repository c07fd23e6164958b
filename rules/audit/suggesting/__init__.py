"""Which cases are most worth a reviewer's answer."""

from rules.audit.suggesting.suggest import Suggestion, suggest

__all__ = ["Suggestion", "suggest"]
