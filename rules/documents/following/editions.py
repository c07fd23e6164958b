"""The words of a title that only say which edition it is."""

import re

_NUMBER = r"\d+(?:\.\d+)*(?: - (?:rc|alpha|beta|draft)(?: \.)?(?: \.?\d+)?)?"
_MONTH = r"(?:(?:jan|feb)(?:r?uary)?|march|april|may|june|july|august|(?:sept|octo|nov|dec)(?:em)?ber)"
_DATE = rf"(?:(?:\d\d? )?{_MONTH} (?:\d\d? , )?)?(?:19|20)\d\d(?: - \d\d - \d\d)?"
_NAMED = (
    rf"(?:version|revision|edition|v|rev)(?: \.)? {_NUMBER}|(?=\d+\.\d+\.\d){_NUMBER}"
    rf"|(?:\d+ (?:st|nd|rd|th)|first|second|third|fourth|fifth|{_DATE}) (?:edition|revision|update)"
    rf"|(?:last )?(?:revised|updated|published) (?:: )?{_DATE}"
)
_EDITION = re.compile(rf"(?<!\S)(?:\( (?:{_NAMED}) \)|(?:[-,:] )?(?:{_NAMED}))(?!\S)")
# A year that stands apart, as in “Screening (2021)”. In “Born before 1960” and “Rates for 2021” it is a condition.
_YEAR_APART = re.compile(rf"\( {_DATE} \)$|(?<!\d )[-,:] {_DATE}$")


def without_edition(keys: tuple[str, ...], *, years: bool = True) -> tuple[str, ...]:
    """`keys` are words in lower case."""
    text = " ".join(keys)
    return tuple(_EDITION.sub("", _YEAR_APART.sub("", text) if years else text).split())
