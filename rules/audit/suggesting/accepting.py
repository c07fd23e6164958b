"""Which values can change without changing whether an input is accepted. To evaluate `accepts` may be slow."""

from collections.abc import Collection

from rules.audit.suggesting.scales import Scale
from rules.language import tree as t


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
