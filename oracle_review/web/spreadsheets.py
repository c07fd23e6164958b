"""Users' text in a CSV file that a spreadsheet will open."""

import re

# A spreadsheet that splits at semicolons or tabs would start a cell in the middle of ours.
# A long gap counts as a formula, since looking to its end from each place in it would take minutes.
_BEFORE_A_FORMULA = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[\s"]{0,99}+[=+\-@\uff1d\uff0b\uff0d\uff20]|[\s"]{100})')


def never_a_formula(text: str) -> str:
    return _BEFORE_A_FORMULA.sub("'", text)
