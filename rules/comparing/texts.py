"""Text that is near other text: awkward variants to search with, and simpler ones to shrink to."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from random import Random

# Each pair is equal as binary floats, or as 32- or 64-bit integers, or sorts differently as text.
_AWKWARD_PAIRS = [
    ("9007199254740993", "9007199254740992"),
    ("100000000000000000001", "100000000000000000000"),
    ("18446744073709551617", "1"),
    ("4294967297", "1"),
    ("2147483648", "2147483647"),
    ("10", "9"),
    ("01", "1"),
    ("00", "0"),
]
_DIGITS = re.compile("[0-9]+")
_RUNS = re.compile(r"[0-9]+|[^\W0-9_]+|.", re.DOTALL)
_TRAITS = {"long number": "[0-9]{10}", "leading zero": "(?<![0-9])0[0-9]", "capital": "[A-Z]", "accent": "[^\x00-\x7f]"}


def twins(text: str, random: Random) -> tuple[str, str]:
    """Two texts that differ in one place. Either may be outside the field's pattern."""
    runs = list(_DIGITS.finditer(text))
    if runs and random.random() < 0.4:
        run, pair = random.choice(runs), random.choice(_AWKWARD_PAIRS)
        one, other = (text[: run.start()] + digits + text[run.end() :] for digits in pair)
        return one, other
    return text, edited(text, random)


def edited(text: str, random: Random) -> str:
    at = random.randrange(len(text) + 1)
    head, here, tail = text[:at], text[at : at + 1], text[at + 1 :]
    new = random.choice("0019aAbzZ -._+é" + text)
    beside = chr(min(max(ord(here or "0") + random.choice((-1, 1)), 32), 126))
    options = [head + middle + tail for middle in ("", new, new + here, here.swapcase(), beside, here * 2)]
    options += [head, text.upper(), text.lower(), f" {text}", f"{text} ", f"0{text}", text + new]
    return random.choice([*options, text + random.choice(".-+ ") + random.choice("01aA")])


def simplifications(text: str) -> Iterator[tuple[int, int, str]]:
    """Spans to replace and what with, the boldest first."""
    cuts = [*(run.start() for run in islice(_RUNS.finditer(text), 60)), len(text)]
    yield from ((start, len(text), "") for start in cuts[:-1])
    for width in (8, 4, 3, 2, 1):
        yield from ((start, end, "") for start, end in zip(cuts, cuts[width:], strict=False))
    for start, end in pairwise(cuts):
        yield from ((start, end, plain) for plain in "01aAb")
    for at in range(min(len(text), 80)):
        yield from ((at, at + 1, plain) for plain in ("", "0", "1", "a", "A", "b", "B"))


def text_size(text: str) -> tuple[int, int]:
    """Digits are simpler than small letters, and those than capitals."""
    return len(text), sum(ord(each) + 100 * each.isupper() + 200 * (not each.isalnum()) for each in text)


def traits(text: str) -> frozenset[str]:
    """What is peculiar about a text. Once it has been shrunk, these tell one cause from another."""
    named = {name for name, pattern in _TRAITS.items() if re.search(pattern, text)}
    return frozenset(named | {each for each in text if not each.isalnum()})
