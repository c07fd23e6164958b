"""All the differing inputs, sorted into causes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from rules.comparing.agreeing import Aspect
from rules.comparing.blaming import Blamer
from rules.comparing.kinship import Kinship, own_edges
from rules.comparing.limits import Extent, Limit, Prober
from rules.comparing.nesting import nested_pieces
from rules.comparing.panel import Panel, Seen
from rules.comparing.pieces import Piece
from rules.comparing.pools import Pools
from rules.comparing.shrinking import Shrinker
from rules.comparing.slots import value_at
from rules.contract.values import Values

MAX_PIECES, MAX_PROBES = 150, 150_000
SCATTERED = 3  # Like pieces along one slot, at no constant, that are taken for one cause.
MANY = 4
MAX_LOOKED_INSIDE = 10
MAX_RECOUNT = 3_000_000


@dataclass(eq=False)
class Cause:
    pieces: list[Piece]
    guessed: list[Seen]  # Put with it when the budget for studying inputs had run out.

    @property
    def members(self) -> list[Seen]:
        return list(dict.fromkeys([*(seen for piece in self.pieces for seen in piece.members), *self.guessed]))

    @property
    def constant(self) -> set[Extent]:
        """Where it has many pieces, the limits that all of them have, other than something's being false."""
        shared = set.intersection(*(piece.extents for piece in self.pieces)) if len(self.pieces) >= MANY else set()
        return {extent for extent in shared if extent[1] != frozenset([False])}


def study(prober: Prober, seen: Seen, bases: Sequence[Values]) -> Piece:
    seen, limits = prober.isolated(Shrinker(prober, seen, ()).drop_items())
    texts = [limit.slot for limit in limits if limit.slot.is_leaf and limit.slot.spec.type == "text"]
    if texts:
        others = [limit for limit in limits if limit.slot not in texts]
        seen = Shrinker(prober, seen, others).shorten_texts(texts)
        limits = prober.limits(seen)
    blames = Blamer(prober, seen, limits, bases).blames()
    if not any(blame.own and blame.limit.steps for blame in blames):
        blames = [replace(blame, limit=_narrowed(prober, seen, blame.limit)) for blame in blames]
    return Piece(prober, seen, blames)


def _narrowed(prober: Prober, seen: Seen, limit: Limit) -> Limit:
    """A few choices that each give a difference of their own are that many wrong entries in a table."""
    slot = limit.slot
    if slot.spec.type != "choice" or 2 * len(limit.values) > len(slot.spec.choices):
        return limit
    alike = [slot.read(each.given) for each in limit.line if prober.readings(each) == prober.readings(seen)]
    return replace(limit, values=tuple(value for value in limit.values if value in alike) or limit.values)


class Sorter:
    """It studies one input, sets aside all that differ for its reason, and goes on with those that are left."""

    def __init__(self, panel: Panel, pools: Pools, bases: Sequence[Values]) -> None:
        self.panel, self.pools, self.bases, self.kinship = panel, pools, bases, Kinship()
        self.causes: list[Cause] = []
        self.was_cut_short = False
        self._left: dict[Aspect, list[Seen]] = defaultdict(list)
        self._likely: dict[Aspect, dict[Seen, Piece]] = defaultdict(dict)
        self._second_looks: list[tuple[Aspect, Seen]] = []

    def sort(self, differing: Sequence[Seen]) -> list[Cause]:
        placer, inputs = self.panel.placer, self.pools.inputs
        lists = [name for name, spec in inputs.items() if spec.of]
        points = self.pools.random.sample(list(differing), len(differing))
        points.sort(
            key=lambda seen: (
                placer.question(seen.given) is not None,
                len(seen.aspects),
                sum(len(items) > 1 for name in lists if isinstance(items := seen.given[name], tuple)),
            )
        )
        for seen in points:
            for aspect in seen.aspects:
                self._left[aspect].append(seen)
        shown = {aspect: list(left) for aspect, left in self._left.items()}
        last_probe, studied = self.panel.inputs_tried + MAX_PROBES, 0
        while turns := [(aspect, left[0]) for aspect, left in self._left.items() if left] or self._second_looks[:1]:
            if studied >= MAX_PIECES or (studied >= 10 and self.panel.inputs_tried > last_probe):
                break
            self._second_looks = [each for each in self._second_looks if each not in turns]
            for aspect, seen in turns[:MAX_PIECES]:
                self._take(study(Prober(self.panel, self.pools, aspect), seen, self.bases), seen)
                studied += 1
        self._settle(shown)
        self._look_inside(shown)
        return self.causes

    def _take(self, piece: Piece, start: Seen) -> None:
        aspect, likely = piece.prober.aspect, self._likely[piece.prober.aspect]
        if start in likely and not any(blame.is_written and blame.limit.steps for blame in piece.own):
            return  # A second look found no threshold of its own.
        self._add(piece)
        self._gather_scattered(piece)
        sure, probable = piece.claims(self._left[aspect])
        if piece.own and not piece.is_scattered:
            sure += piece.claims(list(likely))[0]
        sure += self._showing_two(piece)
        piece.members += [piece.seen, *sure]
        for seen in sure:
            likely.pop(seen, None)
        taken = {*sure, *probable}
        likely.update(dict.fromkeys(probable if start in taken else [*probable, start], piece))
        self._left[aspect] = [seen for seen in self._left[aspect] if seen not in taken and seen is not start]
        self._plan_second_looks(piece, probable)

    def _add(self, piece: Piece) -> None:
        others = [other for cause in self.causes for other in cause.pieces]
        for other in others:
            piece.yield_edges_to(other)
        changed = [other for other in others if other.yield_edges_to(piece)]
        self.causes.append(Cause([piece], []))
        for each in (piece, *changed):
            home = next(cause for cause in self.causes if each in cause.pieces)
            rest = (cause for cause in self.causes if cause is not home)
            self._join(home, [cause for cause in rest if any(self.kinship.related(each, kin) for kin in cause.pieces)])

    def _showing_two(self, piece: Piece) -> list[Seen]:
        """Inputs at its threshold and another cause's, which neither can claim, since neither's edge ends them."""
        aspect = piece.prober.aspect
        strangers = [each for cause in self.causes if piece not in cause.pieces for each in cause.pieces]
        others = [each for each in strangers if each.is_narrow and each.prober.aspect == aspect]
        inside = [seen for seen in self._left[aspect] if piece.meets(seen)] if piece.is_narrow and others else []
        both = [(seen, other) for seen in inside for other in others if other.meets(seen)]
        for seen, other in both:
            other.members.append(seen)
        return [seen for seen, _ in both]

    def _plan_second_looks(self, piece: Piece, probable: list[Seen]) -> None:
        """A loose piece may take in a plain threshold on the same slot, which shows as one value that keeps coming."""
        for blame in piece.computed:
            path = blame.limit.slot.path
            for value, count in Counter(value_at(seen.given, path) for seen in probable).most_common(1):
                if count > 4 and len(self._second_looks) < 6:
                    chosen = next(seen for seen in probable if value_at(seen.given, path) == value)
                    self._second_looks.append((piece.prober.aspect, chosen))

    def _join(self, cause: Cause, others: list[Cause]) -> None:
        others = [other for other in others if other is not cause]
        cause.pieces[:0] = [piece for other in others for piece in other.pieces]
        cause.guessed += [seen for other in others for seen in other.guessed]
        self.causes = [each for each in self.causes if each is not cause and each not in others] + [cause]

    def _gather_scattered(self, piece: Piece) -> None:
        def mark(each: Piece) -> object:
            roles = {blame.limit.slot.role for blame in each.own if blame.limit.steps and not blame.is_written}
            return roles and (each.prober.aspect, each.flavour, roles)

        alike = [cause for cause in self.causes if mark(piece) and mark(piece) in map(mark, cause.pieces)]
        if len(alike) >= SCATTERED or any(each.is_scattered for cause in alike for each in cause.pieces):
            piece.is_scattered = True
            self._join(alike[0], alike)

    def _look_inside(self, shown: dict[Aspect, list[Seen]]) -> None:
        for cause in sorted(self.causes, key=lambda cause: -len(cause.members))[:MAX_LOOKED_INSIDE]:
            for piece in nested_pieces(max(cause.pieces, key=lambda piece: len(piece.members))):
                edges = own_edges(piece)
                if not any(
                    edges & own_edges(other) for each in self.causes for other in each.pieces if other.is_narrow
                ):
                    piece.members = [piece.seen, *piece.contains(shown[piece.prober.aspect])]
                    self._add(piece)

    def _settle(self, shown: dict[Aspect, list[Seen]]) -> None:
        for likely in self._likely.values():
            for seen, piece in likely.items():
                piece.members.append(seen)
        pieces = [(piece, cause) for cause in self.causes for piece in cause.pieces]
        for aspect, left in self._left.items():
            options = [each for each in pieces if each[0].prober.aspect == aspect] or pieces
            for seen in left:
                self.was_cut_short = True
                nearest = max(options[-20:], key=lambda each: all(limit.holds(seen.given) for limit in each[0].key))
                nearest[1].guessed.append(seen)
        # An input that shows two causes counts for both.
        if len(self.causes) > 1 and sum(len(shown[piece.prober.aspect]) for piece, _ in pieces) <= MAX_RECOUNT:
            for piece, _ in pieces:
                piece.members += piece.contains(shown[piece.prober.aspect])
        members = {cause: set(cause.members) for cause in self.causes}
        while pair := next((pair for pair in permutations(self.causes, 2) if _follows_from(*pair, members)), None):
            self._join(pair[0], [pair[1]])
            members[pair[0]] |= members[pair[1]]


def _follows_from(one: Cause, other: Cause, members: dict[Cause, set[Seen]]) -> bool:
    """Whether it is the other again, as seen in another output or between another two candidates."""
    ours, theirs = ({piece.prober.aspect for piece in cause.pieces} for cause in (one, other))
    if ours & theirs:
        return _is_the_same_weight(one, other)
    # An input that was made while studying was never sorted, so it counts for nothing here.
    made = {piece.seen for piece in one.pieces + other.pieces}
    inner, outer = members[one] - made, members[other] - made
    inner, outer = inner or members[one], outer or members[other]
    if len(inner & outer) < 0.9 * len(inner):
        return False
    if not {aspect[:2] for aspect in ours} & {aspect[:2] for aspect in theirs}:
        return len(inner & outer) >= 0.9 * len(outer)
    edges = {edge for piece in other.pieces for edge in own_edges(piece)}
    if any(blame.is_written for piece in one.pieces if not own_edges(piece) & edges for blame in piece.own):
        return False
    slots = [{blame.limit.slot.role for piece in cause.pieces for blame in piece.blames} for cause in (one, other)]
    return bool(slots[0] & slots[1]) or len(inner) >= 0.9 * len(outer) or any(piece.computed for piece in one.pieces)


def _is_the_same_weight(one: Cause, other: Cause) -> bool:
    """A wrong weight in a score shows at each of the score's cut-offs, with different answers at each."""
    if any(piece.own for piece in one.pieces + other.pieces) or one.pieces[0].flavour == other.pieces[0].flavour:
        return False
    return bool(one.constant) and all(one.constant <= piece.extents for piece in other.pieces)
