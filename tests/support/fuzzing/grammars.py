"""Random expressions whose types fit, since few that are made by changing tokens get as far as being evaluated."""

import re

from tests.support.fuzzing.mutations import changed_tokens

# In each form, <kind> stands for another expression. The first list of each kind holds no such gap.
EXPRESSIONS = {
    "number": (
        ["n", "m", "0", "1", "-3", "0.5", "400", "1e300", "1e-300", "9999999999", "out", "rate[colour]", "half"],
        [
            *(f"(<number> {sign} <number>)" for sign in ["+", "-", "*", "/", "//", "%", "**"]),
            *(f"{name}(<number>)" for name in ["abs", "round", "floor", "ceil", "-"]),
            *(f"{name}(<numbers>)" for name in ["sum", "min", "max", "len"]),
            *(f"{unit}_between(<date>, <date>)" for unit in ["days", "months", "years"]),
            *["round(<number>, <number>)", "len(<text>)", "(<number> if <truth> else <number>)", "steps[<number>]"],
        ],
    ),
    "truth": (
        ["u", "true", "false", "quit is none", "colour == 'red'", "word in codes"],
        [
            *(f"(<{kind}> {sign} <{kind}>)" for kind in ["number", "date", "text"] for sign in ["<", "==", ">="]),
            *["(<truth> and <truth>)", "(<truth> or not <truth>)", "(<number> < <number> <= <number>)"],
            *["(<number> in <numbers>)", "(<text> in <text>)", "(<number> is unknown)", "(<numbers> == <numbers>)"],
            *["all(p.age > <number> for p in people if <truth>)", "any([<truth>, <truth>])", "(<number> != none)"],
            *["matches(<text>, '[A-Z]+.*')", "starts_with(<text>, <text>)"],
        ],
    ),
    "text": (["word", "colour", "''", "'2024-02-30'", "'é'"], ["(<text> + <text>)", "lower(<text>)"]),
    "date": (
        ["quit", "date('9999-12-31')", "date(1, 1, 1)", "date('2024-02-29')"],
        [
            *(f"add_{unit}(<date>, <number>)" for unit in ["days", "months", "years"]),
            *["date(<text>)", "date(<number>, <number>, <number>)", "max(<date>, <date>)"],
        ],
    ),
    "numbers": (
        ["[]", "[1, 2]", "[p.age for p in people]"],
        ["[<number>, <number>]", "(<numbers> + <numbers>)", "[x * <number> for x in <numbers> if <truth>]"],
    ),
}
FEEL = {
    "number": (
        ["n", "aged", "0", "1", "-3", ".5", "1e300", "1e-300", "9999999999", "null", "loan.rate", "loan.term months"],
        [
            *(f"(<number> {sign} <number>)" for sign in ["+", "-", "*", "/", "**"]),
            *(f"{name}(<numbers>)" for name in ["sum", "min", "max", "count"]),
            *["-<number>", "(if <truth> then <number> else <number>)", "(<days> / <days>)", "max(<number>, <number>)"],
        ],
    ),
    "truth": (
        ["b", "true", "false", "null"],
        [
            *(f"(<{kind}> {sign} <{kind}>)" for kind in ["number", "date", "text", "days"] for sign in ["<", "="]),
            *["(<truth> and <truth>)", "(<truth> or not(<truth>))", "(<number> between <number> and <number>)"],
            *["(<number> in [<number>..<number>))", "(<number> in (<numbers>, > <number>))", "(<truth> != <truth>)"],
        ],
    ),
    "text": (["s", '""', '"é"', "null"], ["(<text> + <text>)", "(if <truth> then <text> else <text>)"]),
    "date": (
        ["d", 'date("9999-12-31")', '@"0001-01-01"', "null"],
        ["(<date> + <days>)", "(<date> - <days>)", '(<date> + @"P1Y2M" * <number>)', "min(<date>, <date>)"],
    ),
    "days": (['@"P1D"', 'duration("-PT36H")'], ["(<days> * <number>)", "(<date> - <date>)", "-<days>"]),
    "numbers": (["ns", "[]", "null"], ["[<number>, <number>]", "(if <truth> then <numbers> else <numbers>)"]),
}


def generated(random, grammar, kind, depth=3):
    leaves, forms = grammar[kind]
    if not depth or random.random() < 0.15:
        return random.choice(leaves)
    return re.sub(r"<(\w+)>", lambda gap: generated(random, grammar, gap[1], depth - 1), random.choice(forms))


def vocabulary_of(grammar):
    """Its words and signs, and its smallest expressions."""
    forms = " ".join(form for _, each in grammar.values() for form in each)
    leaves = [leaf for each, _ in grammar.values() for leaf in each]
    return sorted({*re.findall(r"\w+|[^\w\s]", re.sub(r"<\w+>", " ", forms)), *leaves})


def from_grammar(random, grammar, kind):
    text = generated(random, grammar, kind, random.choice([1, 2, 3, 4]))
    return changed_tokens(random, text, vocabulary_of(grammar)) if random.random() < 0.5 else text
