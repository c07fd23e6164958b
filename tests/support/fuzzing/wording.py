"""What makes a message unclear: Python's own words, or characters that cannot be stored."""

import re

# What a message quotes or lists is the user's, and may look like anything.
_OWN_WORDS = re.compile("“.*”|expected one of: .*", re.DOTALL)
_PYTHON = re.compile(
    r"(?<!')[\[{]'|\[\{|object at 0x|<class|\bNoneType|\b(Fraction|Decimal|Field|Literal)\(|\bState\.|\bsys\.|"
    r"Python int|\bC (int|long)|isoformat|recursion|signed integer|[a-z]Error\b|\bb'|\b(True|False|None)\b"
)


class Unclear(Exception):
    pass


def check_wording(message):
    """It must be fit to store and to print, too."""
    if not message.strip() or len(message) > 10_000 or re.search("[\0\ud800-\udfff]", message):
        raise Unclear(f"the message is empty, endless or cannot be stored: {message[:300]!a}")
    if found := _PYTHON.search(_OWN_WORDS.sub("", message)):
        raise Unclear(f"the message speaks Python ({found[0]}): {message[:300]!a}")
