"""Following passages from one revision of a source to the next."""

from rules.documents.following.fates import STATES, Fate, Following, follow, worst
from rules.documents.following.marking import Segment, marked
from rules.documents.following.words import Span

__all__ = ["STATES", "Fate", "Following", "Segment", "Span", "follow", "marked", "worst"]
