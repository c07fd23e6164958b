"""Which values can change without changing whether an input is accepted. To evaluate `accepts` may be slow."""

from collections.abc import Callable, Collection, Hashable

from rules.audit.suggesting.scales import Scale, scales_of
from rules.comparing.slots import Path
from rules.contract.fields import Field
from rules.contract.values import Value, Values
from rules.language import tree as t
from rules.oracle.oracle import Oracle

REMEMBERED = 50_000


def acceptance(oracle: Oracle) -> Callable[[Values], bool]:
    """A condition that loops over a list is evaluated once for all inputs that differ only in what it never names."""
    rulebook, inputs = oracle.rulebook, oracle.contract.inputs
    if oracle.contract.accepts is None:
        return lambda _: True
    if not any(isinstance(node, t.Loop) for node in rulebook.accepted.walk()):
        return rulebook.accepts
    free = {scale.slot.path for scale in unconstrained(rulebook.accepted, list(scales_of(inputs)))}
    gist, known = _gist(Field("group", fields=inputs), (), free), dict[Hashable, bool]()

    def accepts(given: Values) -> bool:
        if (found := known.get(key := gist(given))) is None:
            if len(known) >= REMEMBERED:
                known.clear()
            found = known[key] = rulebook.accepts(given)
        return found

    return accepts


def _gist(spec: Field, path: Path, free: set[Path]) -> Callable[[Value], Hashable]:
    """Gives a value without its parts at the `free` paths."""
    if spec.of:
        of_item = (lambda _: None) if (*path, 0) in free else _gist(spec.of, (*path, 0), free)
        return lambda items: tuple(map(of_item, items)) if isinstance(items, tuple) else items
    if spec.type != "group":
        return lambda value: value
    parts = [(name, _gist(own, (*path, name), free)) for name, own in spec.fields.items() if (*path, name) not in free]
    return lambda group: tuple([part(group[name]) for name, part in parts]) if isinstance(group, dict) else group


def unconstrained(accepted: t.Node, scales: Collection[Scale]) -> set[Scale]:
    """Single values that the condition never names. There are none where it may compare whole groups or lists."""
    nodes = list(accepted.walk())
    named = {node.name for node in nodes if isinstance(node, t.Name | t.Member)}
    wholes = {step for scale in scales for step in scale.slot.path[:-1]}
    singles = (
        {scale.own_name for scale in scales} - wholes - {each.variable for each in nodes if isinstance(each, t.Loop)}
    )

    def is_single(node: t.Node) -> bool:
        if isinstance(node, t.Name | t.Member):
            return node.name in singles
        if isinstance(node, t.Literal):
            return not isinstance(node.value, tuple | dict)
        return isinstance(node, t.Arithmetic | t.Call)

    if any(not is_single(node.left) and not is_single(node.right) for node in nodes if isinstance(node, t.Compare)):
        return set()
    return {scale for scale in scales if scale.slot.is_leaf and scale.own_name not in named}
