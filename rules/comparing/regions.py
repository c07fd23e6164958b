"""A cause's inputs as an expression, such as a question may cover."""

from collections.abc import Iterator, Sequence
from datetime import date

from rules.comparing.blaming import Blame
from rules.comparing.pieces import Piece
from rules.comparing.slots import LENGTH, PRESENCE, Path, is_known
from rules.contract.numbers import is_number, numeral
from rules.contract.values import Value, Values, show
from rules.errors import InputError
from rules.language import tree as t
from rules.language.bind import bind
from rules.language.evaluate import CannotEvaluate, evaluator
from rules.language.parse import parse
from rules.language.scope import Scope
from rules.language.write import write

MAX_ALTERNATIVES, MAX_LISTED = 5, 12


def region_of(
    pieces: Sequence[Piece], members: Sequence[Values], anywhere: Sequence[Values], scope: Scope
) -> str | None:
    """Each piece's limits where they are few, or else those limits that hold for every member.

    `anywhere` is a sample of all inputs, which shows up alternatives that leave nothing out.
    """
    boxes = [_conditions(piece, scope) for piece in pieces]
    every = list({write(condition): condition for box in boxes for condition in box}.values())
    common = _tightest([condition for condition in every if _holds_for(condition, members, scope)])
    shared = {write(condition) for condition in every if _holds_for(condition, members, scope)}
    rests = {
        frozenset(map(write, rest)): rest for box in boxes for rest in [[c for c in box if write(c) not in shared]]
    }
    options = [t.all_of(*rest) for words, rest in rests.items() if not any(other < words for other in rests)]
    if 1 < len(options) <= MAX_ALTERNATIVES and _holds_for(either := t.Logic("or", tuple(options)), members, scope):
        common += [] if _holds_for(either, anywhere, scope) else [either]
    return write(t.all_of(*common)) if common else None


def _holds_for(condition: t.Node, members: Sequence[Values], scope: Scope) -> bool:
    try:
        holds = evaluator(bind(parse(write(condition)), scope))
        return all(holds(given) is True for given in members)
    except (InputError, CannotEvaluate):
        return False


def _tightest(conditions: list[t.Node]) -> list[t.Node]:
    """Of several bounds on one side of one value, the closest."""
    kept: dict[object, t.Node] = {}
    for node in conditions:
        is_bound = isinstance(node, t.Compare) and node.operator[0] in "<>"
        key = (write(node.left), node.operator[0]) if isinstance(node, t.Compare) and is_bound else write(node)
        rival = kept.setdefault(key, node)
        if is_bound and isinstance(rival, t.Compare) and isinstance(node, t.Compare):
            ours, theirs = t.constants_in(node.right)[0], t.constants_in(rival.right)[0]
            kept[key] = node if ours != theirs and (ours > theirs) == (node.operator[0] == ">") else rival
    return list(kept.values())


def _conditions(piece: Piece, scope: Scope) -> list[t.Node]:
    item = next(name for name in (f"item{'_' * extra}" for extra in range(99)) if name not in scope.names)
    found: list[t.Node] = []
    by_item: dict[Path, list[t.Node]] = {}
    for blame in sorted(piece.blames, key=lambda blame: not blame.own):
        slot, listed = blame.limit.slot, blame.limit.slot.list_path
        inner = slot.path[len(listed) + 1 :]
        if blame.is_floating or any(isinstance(step, int) for step in inner):
            continue
        if listed:
            by_item.setdefault(slot.path[: len(listed) + 1], []).extend(_bounds(piece, blame, _reach((item, *inner))))
        elif not (slot.is_length and slot.path[:-1] in piece.lists and blame.limit.edges == ((1, 0),)):
            found += _bounds(piece, blame, _reach(slot.path))
    for path, parts in by_item.items():
        found.append(t.Call("any", (t.Comprehension(t.all_of(*parts), (t.Loop(item, _reach(path[:-1]), None),)),)))
    return found


def _reach(path: Path) -> t.Node:
    node: t.Node = t.Name(str(path[0]))
    for step in path[1:]:
        node = t.Call("len", (node,)) if step == LENGTH else node if step == PRESENCE else t.Member(node, str(step))
    return node


def _literal(value: Value) -> t.Node:
    return t.Literal(value.isoformat() if isinstance(value, date) else value)


def _bounds(piece: Piece, blame: Blame, node: t.Node) -> Iterator[t.Node]:
    limit = blame.limit
    states = [t.IsState(node, show(value), negated=False) for value in limit.values if not is_known(value)]
    known = [value for value in limit.values if is_known(value)]
    if limit.steps and limit.edges:
        ways = [t.all_of(*_range(piece, blame, node))]
    elif (
        limit.steps
        or (known and not limit.slot.is_leaf)
        or len(known) == len([v for v in piece.prober.pools.options(limit.slot) if is_known(v)]) > 0
    ):
        yield from (t.IsState(node, show(cure), negated=True) for cure in limit.cures if not is_known(cure))
        return
    elif limit.slot.spec.type == "boolean":
        ways = [node if value else t.Not(node) for value in known]
    elif len(known) > MAX_LISTED or (known and limit.slot.is_ordered):
        return
    elif len(known) > 1:
        ways = [t.Compare("in", node, t.Items(tuple(map(_literal, sorted(known)))))]
    else:
        ways = [t.Compare("==", node, _literal(value)) for value in known]
    yield from [t.Logic("or", (*ways, *states))] if len(ways) + len(states) > 1 else t.conjuncts([*ways, *states][0])


def _range(piece: Piece, blame: Blame, node: t.Node) -> Iterator[t.Node]:
    """Each bound is written with the constant that it comes from, or else with the shorter of its two numbers."""
    limit, exact = blame.limit, piece.prober.pools.exact(blame.limit.slot)
    if limit.steps and limit.steps[0] == limit.steps[1]:
        yield t.Compare("==", node, _literal(limit.edges[0][0]))
        return
    for inside, outside in limit.edges:
        sign = ">" if inside > outside else "<"
        if blame.is_loose and is_number(outside):  # Rounding hides the start of a difference that grows from nothing.
            near = [
                each
                for each in exact
                if abs(each - outside) <= abs(each) / 100 and (inside > each) == (sign == ">") and each != inside
            ]
            outside = min(near, key=lambda each: abs(each - inside), default=outside)
        ranks = [(value not in exact, len(numeral(value)) if is_number(value) else 0) for value in (inside, outside)]
        yield (
            t.Compare(sign, node, _literal(outside))
            if ranks[1] < ranks[0]
            else t.Compare(f"{sign}=", node, _literal(inside))
        )
