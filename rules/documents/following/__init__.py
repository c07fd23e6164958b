"""Following passages from one revision of a source to the next."""

from rules.documents.following.fates import STATES, Fate, Following, Span, follow, worst
from rules.documents.following.marking import Segment, marked

__all__ = ["STATES", "Fate", "Following", "Segment", "Span", "follow", "marked", "worst"]
