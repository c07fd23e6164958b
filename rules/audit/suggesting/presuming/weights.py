"""What each aim is worth with no candidate. These are judgements, tried on the benchmark's tuning rules."""

AIMS = {
    "on": 2,  # A figure of the source.
    "across": 1.5,  # One step past it.
    "window": 2,  # Two dates, a period of the source apart.
    "calendar": 0.5,
    # Traits.
    "choice": 1,
    "omitted": 0.7,  # A choice, where the source names some.
    "state": 1.5,
    "lacking": 1,  # One side of a figure.
    "lacking gap": 0.7,  # Or of a period.
    "gap": 0.5,
    "zone": 0.3,
    "far": 1,
    "uneven": 1.5,
    "day": 0.7,
    "weekday": 1,
    "shape": 1,
    "trend": 0.5,
    "spelling": 1,
}
# The kinds for which an exception may be made, and beside which every aim is therefore tried.
PARTNERS = frozenset({"choice", "omitted", "state", "lacking", "lacking gap", "gap", "shape", "spelling", "weekday"})
PAIRS = 0.5  # For all the partners of an aim together.
CLOSE, NAMED = 2, 1.5  # Where one sentence has both inputs, and both values.
# For a choice that would settle the answer. Its case hides much else, but no other shows that it was left out.
OPTIONS, DECISIVE = frozenset({"choice", "omitted"}), 12
NO_OR_YES = (0.6, 1.5)
UNWORDED, GUESSED = 0.6, 0.3  # For a figure with no word such as "over", and for one that may be another input's.

SHOWN = 0.9  # The share of a doubt that an answer takes away, where nothing hides it.
NEW_VALUES = 1  # A power of how unlike the nearest answered input it is.
KEPT = 0.995  # The share of its worth that an input keeps for each odd value,
WILD = 0.001  # and for each amount far past the source's figures, which only a candidate could show to matter.

# Each pair below is for an answer that is worked out, and for a decision, where one value more often settles it.
LIMITS, ON_A_LIMIT = frozenset({"on", "across", "window"}), (1, 3)
# The chance that the other values still matter, beside one that
DENIED = (0.6, 0.5)  # a sentence with a word such as "never" names,
OVERRIDING = (0.8, 0.8)  # or one with a word such as "whatever",
UNMET = (0.65, 0.5)  # or that fails a sentence with a word such as "must",
UNFAVOURED = (0.95, 0.5)  # or the wording of any other limit.
