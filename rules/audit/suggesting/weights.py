"""How likely each kind of doubt is. `doubts` says what levers and traits are.

These began as judgements, and were then adjusted on the benchmark's tuning rules. The large ones rest on a sign that
the code and the source disagree.
"""

# For a lever that should always be pulled.
ALONE = {
    # Planted mistakes.
    "boundary": 3.5,
    "and_or": 0.4,
    "dropped": 3,
    "together": 3.6,  # Two that each drop something.
    "as_text": 0.3,
    "planted": 1.5,  # Of any other kind.
    "constant": 0.5,  # Where the source has no figures to check it by.
    "stated": 4,  # One that the source has, which few inputs turn on and no input is compared with.
    "unstated": 6,  # A constant that the source lacks.
    "replaced": 50,  # And it is moved toward a figure that the code lacks.
    # Steps in another order.
    "test order": 9,
    "step order": 4,
    # Lines.
    "agreed": 1,  # On a figure, whose wording puts the line where the candidate does.
    "unworded": 2.2,  # On one whose wording does not say, or on a constant that the source lacks.
    "contrary": 32,  # On one whose wording puts the line on its other side.
    "beside": 0.8,  # Just across the line from a figure.
    "stray": 1.5,  # Just across the line from such a constant.
    "misplaced": 5,  # At such a line, on its side toward a figure that the code lacks.
    "worked": 0.6,  # At a line that depends on other values.
    "window": 0.6,  # On the last day of a period.
    "past window": 0.3,
    "astray": 1,  # Between the end of a period and a line that is near it.
    "calendar": 0.5,
    "slip": 10,  # A later date gives an earlier one, as when the 31st overflows a short month.
    "weekend": 15,  # An answer falls on one, and the source speaks of them.
    # One value read as another.
    "swap": 0.4,
    "choice swap": 3,
    "zone swap": 0.4,
    "state swap": 2.2,  # Unknown or none.
    "merged state": 7,  # Which always gets the same answer as some known value.
    "zero as none": 6,
    "gaps": 2.2,  # Several unknowns at once.
    "spelling swap": 6,
    "reversal": 2,
    "beyond": 0.7,  # A high or low value that nothing masks may lie past a line that the code lacks.
    "suspect swap": 12,
    "test": 1.2,  # Any change that way.
    "path": 0.2,  # One that leads from one sort of answer to another.
    "mix-up": 0.5,
    "ignored mix-up": 2.5,
    "unseen": 6,  # With no candidate, any value may matter.
    # Lists.
    "item": 0.25,
    "one more": 0.25,
    "order": 30,  # It should seldom matter.
    "reread": 0.6,
    "pooled": 3,  # Perhaps the amounts of the items should be added up.
    # Answers.
    "sort": 0.5,
    "broken": 30,
    "negative": 3,
    "extreme": 1.2,
    "spare": 2,  # Past a figure that the code lacks.
}
# For one that should be pulled only with some trait. Each pair is for a plain trait, and for one of `SUSPECTS`.
JOINT = {
    "split": (20, 5),
    "dropped": (1.3, 0.4),
    "stated": (0.3, 1.2),
    "limit": (0.5, 1.6),  # Beside a line, an exception shows whether it moves that line or lifts it.
    "worked": (0.7, 0.8),
    "test": (0.9, 1.3),
    "path": (0.6, 0.7),
    "swap": (0.35, 0.3),
    "choice swap": (0.4, 0.3),
    "suspect swap": (3, 3),
    "reversal": (0.2, 0.2),
    "item": (1.5, 1.8),
    "one more": (0.5, 0.8),
    "sort": (3.5, 2.4),
    "present": (3.5, 0.5),  # Another trait stands in for the lever, so that traits are tried in pairs.
    "extreme": (0.2, 0.2),
}
TRAITS = {
    "choice": 1.5,
    "zone": 0.3,
    "state": 0.9,
    "far": 0.75,
    "uneven": 0.1,
    "day": 0.2,
    "gap": 0.4,
    "shape": 0.35,
    "trend": 1,
    "spelling": 0.9,
    "ignored": 12,
    "unmentioned": 3,  # Ignored, by the source too.
    "lacking": 2.8,
    "omitted": 1.8,
    "lacking gap": 3,
    "weekday": 0.8,
}
CLOSE = (3, 4)  # Where the source speaks of the lever and the trait in one sentence.
BESIDE = (4, 9)  # Where that sentence has the very figure or choice of the lever.
ELSEWHERE = 0.25  # For a trait of an item of a list, with a lever outside that item.

# The share of a doubt that an answer leaves: one that shows it alone, vaguely or with a trait,
LEFT_ALONE, LEFT_VAGUE, LEFT_JOINT = 0.03, 0.4, (0.15, 0.07)
# and one that has only its lever, or only its trait.
LEFT_BY_LEVER, LEFT_BY_TRAIT = 0.7, (0.33, 0.45)
LEFT_IGNORED = 0.7  # An input that the source names should matter somewhere.
