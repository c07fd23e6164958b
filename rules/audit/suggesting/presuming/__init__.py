"""Suggestions with no candidate to ask. What matters to the answer is presumed from the contract and the source."""

from rules.audit.suggesting.presuming.planning import Planner

__all__ = ["Planner"]
