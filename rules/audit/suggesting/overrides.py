"""Values that the source names beside an answer, as in "with confusion at any score, send the patient to hospital".

Code may use such a value, say in a score, and still lack that sentence. This shows only where the value comes with an
answer that it seldom does. The sentence may demand its answer or forbid it, so each answer is wanted.
"""

import re

from rules.audit.suggesting import weights
from rules.audit.suggesting.closeness import Closeness
from rules.audit.suggesting.levers import Levers, Pulled
from rules.audit.suggesting.probing import Probed
from rules.audit.suggesting.traits import Trait, Traits
from rules.oracle.contract import Contract

_OVERRIDING = re.compile(r"\b(whatever|whenever|regardless|always|never|nobody|any|even|too|also|still|however)\b")


class Overrides:
    def __init__(self, contract: Contract, closeness: Closeness, traits: Traits, lever: Levers) -> None:
        self._closeness, self._traits, self._lever = closeness, traits, lever
        self._overriding = {at for at, (text, _) in enumerate(closeness.clues.sentences) if _OVERRIDING.search(text)}
        # For each output, the sentences that name one of its choices.
        self._answering = {
            name: {at for choice in spec.choices for at in closeness.having(choice)}
            for name, spec in contract.outputs.items()
        }
        self._shares: dict[Trait, dict[str, float]] = {}

    def pulled(self, probed: Probed) -> Pulled:
        said = probed.answer.outputs
        for trait in (trait for _, scale, value in probed.values for trait in self._traits.of(scale, value)):
            for name, share in self._shares_of(trait).items():
                if name in said:
                    yield self._lever("override", trait.scale, (trait, name, said[name]), trait.reason, share), ()

    def _shares_of(self, trait: Trait) -> dict[str, float]:
        """By the outputs beside which the source names it."""
        if trait not in self._shares:
            naming = self._closeness.naming([trait.scale], trait.values)
            self._shares[trait] = {
                name: trait.share * (1 if self._overriding.isdisjoint(both) else weights.OVERRIDING)
                for name, sentences in self._answering.items()
                if (both := naming & sentences)
            }
        return self._shares[trait]
