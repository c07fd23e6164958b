"""A cause, made into a split that a person can answer."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rules.candidates.answers import Answer
from rules.checking.spaces import complexity
from rules.comparing.causes import Cause, study
from rules.comparing.limits import Limit
from rules.comparing.panel import Panel, Seen
from rules.comparing.pieces import Piece
from rules.comparing.regions import region_of
from rules.comparing.results import Nearby, Split
from rules.comparing.shrinking import Shrinker
from rules.comparing.slots import ABSENT, is_known, slots_of, value_at
from rules.contract.numbers import is_number
from rules.contract.values import Values

PIECES_SHRUNK, MEMBERS_FOR_A_REGION, ENOUGH_HITS = 3, 2000, 5


@dataclass(frozen=True)
class Splitter:
    panel: Panel
    bases: Sequence[Values]
    even: Sequence[Seen] | None  # Inputs drawn evenly, or None where every input was asked.
    searched: set[Seen]  # The differing inputs that were sorted.
    supply: Callable[[list[Values]], list[dict[str, Answer]]]  # The answers of references.

    def splits(self, causes: Sequence[Cause], retried: Sequence[Seen]) -> list[Split]:
        """Those that need an answer come first, and of those the ones where an answer settles most."""
        by_input: dict[Seen, tuple[Piece, Cause]] = {}
        for cause in causes:
            seen, piece = self._simplest(
                cause, [each for other in causes if other is not cause for each in other.pieces[:1] if each.is_narrow]
            )
            if seen in by_input:  # One answer settles both.
                earlier = by_input[seen][1]
                cause = Cause(earlier.pieces + cause.pieces, earlier.guessed + cause.guessed)
            by_input[seen] = piece, cause
        supplied = dict(zip(by_input, self.supply([seen.given for seen in by_input]), strict=True))
        found = [
            (self._split(seen, piece, cause, supplied[seen]), set(cause.members))
            for seen, (piece, cause) in by_input.items()
        ]
        found.sort(key=lambda each: (bool(each[0].decided_by), -each[0].share, -each[0].count))
        homes = {
            seen: next((split for split, _ in found if split.given == seen.given), None)
            or next(split for split, members in reversed(found) if seen in members)
            for seen in retried
        }
        return [
            replace(split, retried=tuple(seen.given for seen in retried if homes[seen] is split)) for split, _ in found
        ]

    def _rank(self, seen: Seen) -> tuple[bool, int, float]:
        return self.panel.placer.question(seen.given) is not None, len(seen.aspects), _complexity(seen.given)

    def _simplest(self, cause: Cause, rivals: list[Piece]) -> tuple[Seen, Piece]:
        found = []
        for piece in sorted(
            cause.pieces, key=lambda piece: (not piece.is_scattered, not piece.own, self._rank(piece.seen))
        )[:PIECES_SHRUNK]:
            piece = self._rounder(piece)
            fixed = [blame.limit for blame in piece.blames if not blame.is_loose]
            key = [limit for limit in piece.key if not any(limit is text for text in piece.open_texts)]
            texts = [limit.slot for limit in piece.open_texts]
            found.append((Shrinker(piece.prober, piece.seen, key, rivals).simplest(fixed, texts), piece))
        return min(found, key=lambda each: self._rank(each[0]))

    def _rounder(self, piece: Piece) -> Piece:
        """Tied or scattered values cannot be simplified a step at a time, so start from the plainest seen."""
        paths = [blame.limit.slot.path for blame in (piece.own if piece.is_scattered else piece.computed)]
        if not paths or piece.lists:
            return piece
        plainest = sorted(
            piece.members[:MEMBERS_FOR_A_REGION],
            key=lambda seen: complexity(
                tuple(
                    value_at(seen.given, path)
                    for path in paths
                    if value_at(seen.given, path[:-1]) and is_known(value_at(seen.given, path))
                )
            ),
        )
        points = [point for seen in plainest[:20] if (point := piece.with_parts_of(seen.given, paths))]
        for seen in self.panel.ask(points):
            if seen and piece.is_like(seen) and self._rank(seen)[:2] <= self._rank(piece.seen)[:2]:
                return study(piece.prober, seen, self.bases)
        return piece

    def _split(self, seen: Seen, piece: Piece, cause: Cause, supplied: dict[str, Answer]) -> Split:
        answers = tuple(answer or self._absence(at) for at, answer in enumerate(seen.answers))
        present = [at for at, answer in enumerate(seen.answers) if answer]
        place = self.panel.placer.place(seen.given, [answers[at] for at in present], supplied)
        members = cause.members
        count = len(members) if self.even is not None else len(self.searched.intersection(members))
        guessed = set(cause.guessed)
        firm = [each.given for each in members if each not in guessed]
        sample = [seen.given, *firm[:: len(firm) // MEMBERS_FOR_A_REGION + 1]]
        return Split(
            seen.given,
            answers,
            _deciding(seen, piece, cause),
            _nearby(seen, piece),
            count,
            self._share(cause, count),
            region_of(cause.pieces, sample, self.bases, self.panel.rulebook.scope),
            place.question,
            place.decided_by,
            tuple(present[at] for at in place.ruled_out),
            supplied=supplied,
        )

    def _absence(self, at: int) -> Answer:
        session = self.panel.sessions[at]
        return Answer("error", message=session.load_error or f"it was not asked, after {session.stopped}")

    def _share(self, cause: Cause, count: int) -> float:
        if self.even is None:
            return count / self.panel.inputs_tried
        hits, drawn = len(set(cause.members).intersection(self.even)), max(len(self.even), 1)
        if hits >= ENOUGH_HITS:
            return hits / drawn
        return min(max(map(_volume, cause.pieces)), (hits + 1) / drawn)


def _complexity(given: Values) -> float:
    return complexity(given) + sum(value is True for value in given.values()) / 100


def _volume(piece: Piece) -> float:
    """The share within its limits. Of slots that are tied to each other, only one is confined."""
    pools, share = piece.prober.pools, 1.0
    tied = [1.0]
    for blame in piece.blames:
        limit = blame.limit
        low, high = (
            pools.span(limit.slot)
            if limit.steps
            else (1, max(len(pools.options(limit.slot)), 10 * limit.slot.is_ordered))
        )
        part = (
            min((limit.steps[1] - limit.steps[0] + 1 if limit.steps else len(limit.values)) / (high - low + 1), 1)
            if high >= low
            else 1
        )
        tied, share = ([*tied, part], share) if blame.is_floating else (tied, share * part)
    return share * min(tied)


def _deciding(seen: Seen, piece: Piece, cause: Cause) -> tuple[str, ...]:
    """Before the others come those that are not simply false, and then those that decide the most pieces."""
    if not piece.is_stepped and not piece.own:  # Near where a difference fades out, every input seems to matter.
        piece = min(cause.pieces, key=lambda each: len(each.key) or len(seen.given))
    uses = Counter(limit.extent for each in cause.pieces for limit in each.key)
    key = [limit for limit in piece.key if limit.extent in cause.constant] or piece.key
    key = sorted(key, key=lambda limit: (limit.slot.read(seen.given) is False, -uses[limit.extent]))
    if not piece.own and len(cause.pieces) > 1:  # What is false in every piece is only the setting.
        key = [each for each in key if each.values != (False,) or uses[each.extent] < len(cause.pieces)] or key
    return tuple(dict.fromkeys(limit.slot.input for limit in key)) or _influences(piece)


def _influences(piece: Piece) -> tuple[str, ...]:
    """Where no input ends the difference, those that change its size."""
    prober, given, names = piece.prober, piece.seen.given, []

    def gap(seen: Seen) -> object:
        one, other = prober.readings(seen) or (ABSENT, ABSENT)
        return round(float(one - other), 6) if is_number(one) and is_number(other) else (one, other)

    for slot in slots_of(prober.pools.inputs, given):
        line = prober.along(given, slot, [prober.pools.varied(slot) for _ in range(20)])
        names += [slot.input] if any(seen and gap(seen) != gap(piece.seen) for seen in line) else []
    return tuple(dict.fromkeys(names))


def _nearby(seen: Seen, piece: Piece) -> Nearby | None:
    prober = piece.prober
    deciding = {limit.slot for limit in piece.key}
    limits: list[Limit] = sorted(prober.limits(seen), key=lambda limit: limit.slot not in deciding)
    for limit in limits:
        cures = list(limit.cures)
        if limit.steps and limit.edges:
            here, whole = limit.slot.read(seen.given), limit.slot.scale
            steps = [
                limit.slot.step_of(here) + shift for shift in (-whole, whole) if not limit.slot.step_of(here) % whole
            ]
            low, high = prober.pools.span(limit.slot)
            cures = [limit.slot.value_at(step) for step in steps if low <= step <= high] + sorted(
                cures, key=lambda cure: abs(cure - here)
            )
        for near in prober.along(seen.given, limit.slot, cures):
            if near and not near.aspects:
                return Nearby(near.given, next(answer for answer in near.answers if answer))
    return None
