"""How likely each kind of doubt is. `doubts` says what levers and traits are.

These began as judgements. Most were then fitted, to expose as many faults in the benchmark's tuning rules as can be
within ten answers. The large ones rest on a sign that the code and the source disagree.
"""

# For a lever that should always be pulled.
ALONE = {
    # Planted mistakes.
    "boundary": 10,
    "contrary boundary": 60,  # Which the source's wording puts on the other side of its figure.
    "and_or": 0.82,
    "dropped": 5.5,
    "together": 4.2,  # Two that each drop something.
    "as_text": 0.48,
    "rounding": 8.7,
    "planted": 4.5,  # Of any other kind.
    "constant": 1,  # Where the source has no figures to check it by.
    "stated": 8.9,  # One that the source has, which few inputs turn on and no input is compared with.
    "unstated": 11,  # A constant that the source lacks.
    "replaced": 160,  # And it is moved toward a figure that the code lacks.
    # Steps in another order.
    "test order": 29,
    "step order": 11,
    # Other rewrites.
    "restated": 180,  # A constant that the source lacks gives way to a figure that the code lacks.
    "swapped figure": 11,  # One that the source has too.
    "refined": 15,
    "other tally": 6,
    "raw": 3.7,
    "bound": 15,
    "added": 3,
    "stepped": 5,
    "sign": 4,
    "signed": 4,
    "greater": 4,
    "pool": 2.5,
    "grouping": 15,
    "also": 6.2,
    "narrowed": 20,
    "unknown as yes": 10,
    "one side": 5,
    "proviso": 4.2,
    # Lines.
    "agreed": 1.5,  # On a figure, whose wording puts the line where the candidate does.
    "unworded": 1.7,  # On one whose wording does not say, or on a constant that the source lacks.
    "contrary": 56,  # On one whose wording puts the line on its other side.
    "beside": 1.2,  # Just across the line from a figure.
    "stray": 2.6,  # Just across the line from such a constant.
    "misplaced": 11,  # At such a line, on its side toward a figure that the code lacks.
    "worked": 1.1,  # At a line that depends on other values.
    "window": 0.99,  # On the last day of a period.
    "past window": 0.59,
    "astray": 1.7,  # Between the end of a period and a line that is near it.
    "calendar": 0.86,
    "leap": 6.1,  # An answer falls at the end of a leap year's February.
    "year end": 2.6,
    "named day": 8.3,
    "slip": 15,  # A later date gives an earlier one, as when the 31st overflows a short month.
    "weekend": 35,  # An answer falls on one, and the source speaks of them.
    # One value read as another.
    "swap": 0.68,
    "choice swap": 2.7,
    "zone swap": 0.71,
    "state swap": 4.9,  # Unknown or none.
    "merged state": 19,  # Which always gets the same answer as some known value.
    "zero as none": 19,
    "gaps": 3.2,  # Several unknowns at once.
    "spelling swap": 20,
    "reversal": 6.1,
    "beyond": 1.3,  # A high or low value that nothing masks may lie past a line that the code lacks.
    "suspect swap": 21,
    "test": 1.9,  # Any change that way.
    "path": 0.41,  # One that leads from one sort of answer to another.
    "mix-up": 1.1,
    "ignored mix-up": 5.1,
    # Lists.
    "item": 0.5,
    "one more": 0.48,
    "empty": 1.6,  # No item bears on the answer.
    "busy": 1.9,  # Many items bear on the answer.
    "many": 3.9,  # Several of one kind do.
    "sequence": 2,  # One kind follows another.
    "order": 52,  # It should seldom matter.
    "reread": 1.3,
    "pooled": 3.2,  # Perhaps the amounts of the items should be added up.
    # Answers.
    "sort": 0.89,
    "override": 20,  # Beside a value that the source names in one sentence with some answer.
    "broken": 62,
    "negative": 6.5,
    "extreme": 1.9,
    "uncapped": 12,  # A high one, where the code lacks a greatest sum that the source has.
    "spare": 4,  # Past a figure that the code lacks.
}
# For one that should be pulled only with some trait. Each pair is for a plain trait, and for one of `SUSPECTS`.
JOINT = {
    "split": (6.6, 1.6),
    "dropped": (0.69, 0.21),
    "stated": (0.1, 0.42),
    "limit": (0.14, 0.42),  # Beside a line, an exception shows whether it moves that line or lifts it.
    "worked": (0.22, 0.25),
    "test": (0.39, 0.65),
    "path": (0.19, 0.2),
    "swap": (0.13, 0.11),
    "choice swap": (0.14, 0.11),
    "suspect swap": (0.71, 0.61),
    "reversal": (0.067, 0.067),
    "item": (0.49, 0.67),
    "empty": (0.15, 0.091),
    "one more": (0.13, 0.21),
    "sort": (1.2, 1),
    "says": (0.56, 0.38),  # One output's value.
    "present": (0.94, 0.14),  # Another trait stands in for the lever, so that traits are tried in pairs.
    "extreme": (0.065, 0.065),
}
TRAITS = {
    "choice": 2.1,
    "zone": 0.23,
    "state": 0.68,
    "far": 0.7,
    "uneven": 0.1,
    "day": 0.2,
    "gap": 0.4,
    "shape": 0.39,
    "trend": 1,
    "spelling": 0.98,
    "ignored": 30,
    "unmentioned": 3.1,  # Ignored, by the source too.
    "lacking": 2.2,
    "omitted": 2.4,
    "lacking gap": 2.6,
    "weekday": 0.73,
}
# The more there are of one kind, the less each weighs: by their number to this power.
SHARING_ALONE, SHARING_LEVERS, SHARING_TRAITS = 1.3, 0.52, 1.1

# For a lever and a trait that the source speaks of in one sentence, which has
CLOSE = 1.8  # both inputs,
BESIDE = (1.9, 2.7)  # the very figure or choice of the lever,
NAMED = 3.6  # and that of the trait too.
APART = 1.2  # Where no line of code has both inputs.
MISSING_FROM_LINE = 2.3  # Where the lever is a change to a line of code that lacks the trait's input.

EXCEPTION = 1.5  # For a trait in a sentence with a word such as "unless".
OVERRIDING = 2.7  # For one beside an answer, in a sentence with a word such as "whatever".
NO_OR_YES = ((0.63, 3.6), (1.5, 0.99))  # An exception is more often made for those of whom something is so.
AMOUNT = 0.74  # And seldom for a size of some amount.
ELSEWHERE = 0.35  # For a trait of an item of a list, with a lever outside that item.
# Powers of the number of lines of code with an input: for its levers, and against its traits.
BUSY, SELDOM = 0.45, 0.64

# A power of the number of an input's values that stand on a line. There, small faults of any kind show.
ON_LINES = 0.3
# Powers of how unlike the nearest answered input it is.
NEW_VALUES, NEW_LEVERS = 1.8, 1
WEAK = 6  # They bear on no more of its weight than this: a strong sign is followed even by a near copy.

# The share of a doubt that an answer leaves: one that shows it alone, vaguely or with a trait,
LEFT_ALONE, LEFT_VAGUE, LEFT_JOINT = 0.018, 0.24, (0.14, 0.064)
# and one that has only its lever, or only its trait.
LEFT_BY_LEVER, LEFT_BY_TRAIT = 0.57, (0.38, 0.41)
LEFT_IGNORED = 0.62  # An input that the source names should matter somewhere.
