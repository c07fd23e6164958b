"""Whether two pieces have one cause."""

from fractions import Fraction
from functools import cache
from itertools import product

from rules.comparing.bisecting import bisect_lines
from rules.comparing.blaming import Blame
from rules.comparing.limits import Extent, Limit
from rules.comparing.pieces import Piece
from rules.comparing.slots import Path
from rules.contract.numbers import Number, is_number, size
from rules.contract.values import Value

Slopes = dict[Path, tuple[Number, Number]]


class Kinship:
    def __init__(self) -> None:
        self._slopes = cache(_slopes)
        self._recurs = cache(_has_a_second_band)

    def related(self, one: Piece, other: Piece) -> bool:
        first, second = one.prober.aspect, other.prober.aspect
        if first[:2] != second[:2]:
            return bool(one.own) and _extents(one) == _extents(other)
        if one.own and other.own:
            return _share_their_edges(one, other)
        if first != second:
            return False
        if one.own or other.own:
            return _is_a_total_of(one, other) or _is_a_total_of(other, one)
        if one.open_texts and other.open_texts and not (one.computed or other.computed):
            return _are_alike_as_text(one, other)
        if _roles(one.computed) & _roles(other.computed):
            return self._are_one_threshold(one, other)
        if (rates := self._have_one_rate(one, other)) is not None:
            return rates
        if one.flavour == other.flavour and (_are_exchanged(one, other) or _long_lists(one) & _long_lists(other)):
            return True
        return _reaches(one, other) or _reaches(other, one) or _are_under_one_question(one, other)

    def _are_one_threshold(self, one: Piece, other: Piece) -> bool:
        """Two thresholds on one computed amount give different answers in the same setting."""
        if not (one.is_stepped and other.is_stepped):
            return (
                one.flavour == other.flavour
                or "rounding" in (one.flavour, other.flavour)
                or bool(self._have_one_rate(one, other))
            )
        paths = [each.limit.slot.list_path or each.limit.slot.path for each in one.computed + other.computed]
        for host, guest in ((one, other), (other, one)):
            point = host.with_parts_of(guest.seen.given, paths)
            if point and (seen := host.prober.panel.ask([point])[0]) and host.is_like(seen):
                return True
        return one.flavour == other.flavour and not (self._recurs(one) or self._recurs(other))

    def _have_one_rate(self, one: Piece, other: Piece) -> bool | None:
        """None unless the two answers part at some rate in both, along the same slot."""
        ours, theirs = self._slopes(one), self._slopes(other)
        verdicts = []
        for role in ours.keys() & theirs.keys():
            (a, b), (c, d) = ours[role], theirs[role]
            gaps = Fraction(a - b, max(size(a), size(b))), Fraction(c - d, max(size(c), size(d)))
            verdicts.append(abs(gaps[0] - gaps[1]) <= abs(gaps[0]) / 12)
        return any(verdicts) if verdicts else None


def _roles(blames: list[Blame]) -> set[Path]:
    return {blame.limit.slot.role for blame in blames}


def _long_lists(piece: Piece) -> set[Path]:
    return {path for path, length in piece.lists.items() if length > 1}


def _extents(piece: Piece) -> set[Extent]:
    return {blame.limit.extent for blame in piece.own}


def own_edges(piece: Piece) -> set[tuple[Path, Value]]:
    return {
        (blame.limit.slot.role, edge if blame.limit.steps else edge[0]) for blame in piece.own for edge in blame.own
    }


def _share_their_edges(one: Piece, other: Piece) -> bool:
    ours, theirs = own_edges(one), own_edges(other)
    if ours <= theirs or theirs <= ours or _extents(one) == _extents(other):
        return True
    ordered = [{edge for edge in edges if isinstance(edge[1], tuple)} for edges in (ours, theirs)]
    return bool(ours & theirs) and (ordered[0] == ordered[1] or not (one.is_narrow or other.is_narrow))


def _is_a_total_of(total: Piece, single: Piece) -> bool:
    """A threshold on a list's total is met by one item as well as by several."""
    roles = {blame.limit.slot.role for blame in single.own if blame.limit.slot.list_path}
    return not total.own and bool(roles & _roles(total.computed)) and total.flavour == single.flavour


def _are_alike_as_text(one: Piece, other: Piece) -> bool:
    if not {limit.slot.role for limit in one.open_texts} & {limit.slot.role for limit in other.open_texts}:
        return False
    if one.traits and other.traits:
        return one.traits <= other.traits or other.traits <= one.traits
    return one.traits == other.traits and (len(one.open_texts) > 1 or one.flavour == other.flavour)


def _are_exchanged(one: Piece, other: Piece) -> bool:
    """As where a wrong weight tips a count, whichever other findings make up that count."""
    gained, lost, ordered, common = 0, 0, 0, False
    for ours, theirs in product((blame.limit for blame in one.blames), (blame.limit for blame in other.blames)):
        if ours.slot != theirs.slot:
            continue
        if ours.holds(other.seen.given) or theirs.holds(one.seen.given):
            common = True
        elif ours.slot.spec.type == "boolean":
            gained, lost = gained + (True in theirs.values), lost + (True in ours.values)
        else:
            ordered += 1
    is_whole = len(one.blames) == len(other.blames) == 2
    return bool((common or is_whole) and ((gained and lost) or ((gained or lost) and ordered and common)))


def _reaches(one: Piece, other: Piece) -> bool:
    """Whether it runs on into the other, along a slot where it has no end."""
    ends = [
        (limit.slot, limit.slot.value_at(step))
        for limit in (blame.limit for blame in one.blames if blame.is_loose)
        if limit.steps and len(limit.edges) == 1
        for step in limit.steps
    ]
    points = [one.prober.pools.put(one.seen.given, slot, value) for slot, value in ends]
    return any(other.claims([seen for seen in one.prober.panel.ask(points) if seen and one.prober.shows(seen)]))


def _are_under_one_question(one: Piece, other: Piece) -> bool:
    question = one.prober.panel.placer.question
    return question(one.seen.given) is not None and question(one.seen.given) == question(other.seen.given)


def _has_a_second_band(piece: Piece) -> bool:
    prober = piece.prober
    for limit in (blame.limit for blame in piece.computed):
        before = len(prober.panel.differing)
        bisect_lines(prober.panel, prober.pools, [(piece.seen.given, limit.slot)] * 3, 1000)
        for seen in (*limit.line, *prober.panel.differing[before:]):
            if (
                prober.shows(seen)
                and prober.readings(seen) != prober.readings(piece.seen)
                and not limit.holds(seen.given)
            ):
                return True
    return False


def _slopes(piece: Piece) -> Slopes:
    limits = [blame.limit for blame in piece.blames if blame.is_gradual and blame.limit.slot.spec.is_numeric]
    return {limit.slot.role: found for limit in limits if (found := _slope(piece, limit))}


def _slope(piece: Piece, limit: Limit) -> tuple[Number, Number] | None:
    """How much each answer grows just inside the difference's first edge, over the first stretch that parts them."""
    slot, (inside, outside) = limit.slot, map(limit.slot.step_of, limit.edges[0])
    for stretch in (10**power * slot.scale * (1 if inside > outside else -1) for power in range(6)):
        points = piece.prober.along(
            piece.seen.given,
            slot,
            [
                slot.value_at(inside + part * stretch)
                for part in (1, 2)
                if limit.steps and limit.steps[0] <= inside + part * stretch <= limit.steps[1]
            ],
        )
        rows = [row for seen in points if seen and (row := piece.prober.readings(seen)) and all(map(is_number, row))]
        if len(rows) < 2:
            return None
        ours, theirs = rows[1][0] - rows[0][0], rows[1][1] - rows[0][1]
        is_whole = all(isinstance(amount, int) for row in rows for amount in row)
        if abs(ours - theirs) >= (30 if is_whole else Fraction(3, 10)):
            return (ours, theirs) if stretch > 0 else (-ours, -theirs)
    return None
