"""Carrying splits from one comparison to the next, so that one cause stays one item."""

import json
from collections import Counter
from typing import Any

from oracle_review.comparisons.blindness import note_seen
from oracle_review.comparisons.models import Comparison, Split
from oracle_review.comparisons.placing import given_in, place
from oracle_review.comparisons.standing import live_cases
from oracle_review.history.services import Log
from oracle_review.records.revisions import inputs_of
from oracle_review.review.models import Glimpse
from oracle_review.runs.models import Finding
from rules.comparing.placing import Placer
from rules.contract.values import Values
from rules.oracle.oracle import Oracle

MAX_FOLLOWED = 500


def to_retry(comparison: Comparison, oracle: Oracle) -> dict[int, Values]:
    """The inputs of earlier splits, by their ids, which a new search might otherwise miss."""
    earlier = comparison.oracle.splits.exclude(status=Split.Status.MERGED).order_by("-status", "-followed_to", "pk")
    return {split.pk: given for split in earlier[:MAX_FOLLOWED] if (given := given_in(oracle, split)) is not None}


def _carry_glimpses(old: str, new: str) -> None:
    """Whoever saw the answers to one input of a cause knows those to the next."""
    note_seen(Glimpse.objects.filter(inputs=old).values_list("user", flat=True), [new])


class Follower:
    """The caller holds the oracle's lock. A slow comparison never undoes what a later one has found."""

    def __init__(self, comparison: Comparison, placer: Placer, log: Log) -> None:
        self.comparison, self.placer, self.log, self.splits = comparison, placer, log, comparison.oracle.splits
        self.candidates = list(comparison.entrants.values_list("version__candidate", flat=True))

    def _among_others(self, *splits: Split) -> list[list[int]]:
        """The sets of candidates that they were seen among, less those that took part whole in this comparison."""
        seen = {tuple(sorted(among)) for split in splits for among in split.seen_among}
        return [list(among) for among in sorted(seen) if not Counter(among) <= Counter(self.candidates)]

    def _inputs(self, given: dict[str, Any]) -> str:
        return inputs_of(self.comparison.oracle_id, given)

    def found(self, details: list[dict[str, Any]]) -> list[int]:
        """Gives the id of the split that follows each."""
        own = {self._inputs(detail["given"]) for detail in details}
        return [self._found(rank, detail, own).pk for rank, detail in enumerate(details)]

    def _found(self, rank: int, detail: dict[str, Any], own: set[str]) -> Split:
        inputs, number = self._inputs(detail["given"]), self.comparison.number
        alike = list(self.splits.filter(inputs__in=set(map(self._inputs, detail["retried"])) - own).order_by("pk"))
        split = self.splits.filter(inputs=inputs).first() or next(iter(alike), None)
        if split is None:
            split = Split(oracle=self.comparison.oracle, inputs=inputs)
        elif split.followed_to > number:
            return split
        else:
            was_gone = split.status == Split.Status.GONE
            split.trend = Finding.Trend.BACK_AGAIN if was_gone else Finding.Trend.STILL_THERE
        split.status, split.merged_into, split.followed_to = Split.Status.OPEN, None, number
        split.seen_among = [*self._among_others(split, *alike), self.candidates]
        # Moving to another input while a case for this one awaits review would ask for a second decision.
        if split.inputs == inputs or not live_cases().filter(inputs=split.inputs, record__approval=None).exists():
            self._describe(split, rank, detail)
        split.save()
        for other in alike:
            if other != split and other.followed_to < number:
                other.merged_into = split
                _carry_glimpses(other.inputs, split.inputs)
                self._close(other, Split.Status.MERGED)
        return split

    def _describe(self, split: Split, rank: int, detail: dict[str, Any]) -> None:
        inputs = self._inputs(detail["given"])
        if inputs != split.inputs:
            _carry_glimpses(split.inputs, inputs)
        split.inputs, split.rank, split.comparison = inputs, rank, self.comparison
        split.detail_text = json.dumps(detail)
        place(split, self.comparison.snapshot_id, self.placer)

    def agreed_on(self, split_ids: list[int]) -> None:
        """That says nothing of candidates that took no part, so it may not end a split."""
        unseen = self.splits.filter(pk__in=split_ids, status=Split.Status.OPEN, followed_to__lt=self.comparison.number)
        for split in unseen:
            split.seen_among = self._among_others(split)
            if split.seen_among:
                split.save()
            else:
                self._close(split, Split.Status.GONE)

    def _close(self, split: Split, status: str) -> None:
        split.status, split.followed_to = status, self.comparison.number
        split.save()
        self.log.note(f"found {status}:", split.name, comparison=self.comparison.number)
