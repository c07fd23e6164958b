"""Which sentence of the source a piece of code comes from."""

from collections import defaultdict
from math import exp, log

from rules.audit.suggesting.closeness import Closeness
from rules.audit.suggesting.omitting.terms import Term, Terms
from rules.audit.suggesting.scales import Scale
from rules.contract.numbers import is_number

WORD, INPUT, FIGURE = 0.5, 1, 1.5  # How much it tells to share one.
NO_SENTENCE = 1  # The score to beat.
SLIGHT = 0.001


class Matcher:
    """Sentences are known by their positions."""

    def __init__(self, closeness: Closeness) -> None:
        clues = closeness.clues
        self._count = len(clues.sentences)
        self._having: dict[Term, set[int]] = defaultdict(set)
        for at, (_, stems) in enumerate(clues.sentences):
            for word in stems:
                self._having[word].add(at)
        for figure in clues.figures:
            for form in figure.forms:
                self._having[form].add(figure.sentence)  # type: ignore[index]
        for scale in clues.scales.values():
            self._having[scale] = closeness.about([scale])

    def chances(self, terms: Terms) -> dict[int, float]:
        """Of each sentence that it may come from. A term tells more, the fewer sentences have it."""
        scores = dict.fromkeys(range(self._count), 0.0)
        for term, nearness in terms.items():
            having = self._having.get(term, set())
            telling = INPUT if isinstance(term, Scale) else FIGURE if is_number(term) else WORD
            for at in having & scores.keys():
                scores[at] += nearness * telling * log(1 + self._count / len(having))
        best = max([NO_SENTENCE, *scores.values()])
        odds = {at: exp(score - best) for at, score in scores.items()}
        total = sum(odds.values()) + exp(NO_SENTENCE - best)
        return {at: each / total for at, each in odds.items() if each / total > SLIGHT}
