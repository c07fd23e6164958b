"""Inputs that stand on several of a reference's thresholds at once, as a branch with many conditions needs."""

import math
from collections.abc import Sequence
from itertools import product
from random import Random

from rules.checking.constants import Mention, plain_name
from rules.checking.drawing import Drawer
from rules.contract.fields import Field
from rules.contract.values import Value, Values

MAX_CORNERS = 10_000


def corners(inputs: dict[str, Field], mentions: Sequence[Mention], bases: list[Values], random: Random) -> list[Values]:
    """Each input takes the edges of the constants that stand beside its name, or of all where none does.

    Lists and groups keep their values from one of the `bases`.
    """
    pools: dict[str, list[Value]] = {}
    for name, spec in inputs.items():
        own = [mention for mention in mentions if plain_name(name) in mention.near] or mentions
        if not spec.of and not spec.fields and (edges := Drawer(random, [each.value for each in own]).edges(spec)):
            pools[name] = edges
    if not pools or not bases:
        return []
    if math.prod(map(len, pools.values())) <= MAX_CORNERS:
        rows = list(product(*pools.values()))
    else:
        rows = list(zip(*(random.choices(pool, k=MAX_CORNERS) for pool in pools.values()), strict=True))
    return [random.choice(bases) | dict(zip(pools, row, strict=True)) for row in rows]
