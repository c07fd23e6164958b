"""Where `accepts` ties inputs together, one cannot change alone, so another is changed with it.

With `children > 0 or childcare == 0`, chance and single changes would hardly ever reach a claimant with no children.
"""

from collections.abc import Container
from contextlib import suppress
from random import Random

from rules.audit.suggesting.clues import Clues
from rules.audit.suggesting.scales import Scale
from rules.contract.values import Value, Values
from rules.language import tree as t
from rules.language.evaluate import ORDERINGS, CannotEvaluate, Evaluator, evaluator


class Mender:
    def __init__(self, accepted: t.Node, clues: Clues, random: Random) -> None:
        self.random = random
        self._ties: list[tuple[Evaluator, list[Scale]]] = []
        for condition in t.conjuncts(accepted):
            named = [clues.scales.get((name,)) for name in sorted(t.names_in(condition))]
            scales = [scale for scale in named if scale and not scale.is_date and scale.spec.type != "text"]
            is_an_order = isinstance(condition, t.Compare) and condition.operator in ORDERINGS  # Often met by chance.
            if len(scales) > 1 and not is_an_order and not any(isinstance(each, t.Loop) for each in condition.walk()):
                self._ties.append((evaluator(condition), scales))

    def after_change(self, before: Values, after: Values) -> Values:
        """What was changed stays as it is."""
        return self.mended(after, {name for name in after if after[name] != before[name]}) if self._ties else after

    def mended(self, given: Values, kept: Container[str] = ()) -> Values:
        """With one other value for each tie that it breaks, if one will do."""
        for test, scales in self._ties:
            if not _is_met(test, given):
                free = [scale for scale in self.random.sample(scales, len(scales)) if scale.name not in kept]
                others = (given | {scale.name: value} for scale in free for value in _values(scale))
                given = next((other for other in others if _is_met(test, other)), given)
        return given


def _values(scale: Scale) -> list[Value]:
    """The plainest first."""
    return [scale.ordinary, *scale.options, *scale.plain, *scale.levels]


def _is_met(test: Evaluator, given: Values) -> bool:
    with suppress(CannotEvaluate):
        return test(given) is not False
    return False
