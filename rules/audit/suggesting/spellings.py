"""One spelling for each way in which a source may write a number, a range, a date or a time of day."""

import re
from fractions import Fraction

from rules.checking.constants import constants_in_prose
from rules.contract.dates import MONTHS
from rules.contract.numbers import numeral

CLOCK = "oclock"  # The unit of a time of day, which is written here in minutes since midnight.
_SMALL = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
SPELT = {word: at for at, word in enumerate([*_SMALL.split(), "eighteen", "nineteen"], 2)}
SPELT |= {word: 10 * at for at, word in enumerate(["twenty", "thirty", "forty", "fifty", "sixty"], 2)}
SPELT |= {"seventy": 70, "eighty": 80, "ninety": 90, "twice": 2}
_TENS = "|".join(word for word, value in SPELT.items() if value >= 20)
_COMPOUND = re.compile(rf"\b({_TENS})[- ](one|{'|'.join(_SMALL.split()[:8])})\b")
_AMOUNT = r"\d[\d,.]{0,20}"
_DASHED = re.compile(rf"(?<![\w.,–-])({_AMOUNT}) ?(?:[–-]|through) ?[£$€]?({_AMOUNT})(?![\d–-])")
_BETWEEN = re.compile(rf"\bbetween ((?:the )?(?:ages? (?:of )?)?[£$€−]?{_AMOUNT}(?: ?%| [a-z]+)?) and (?=[£$€−]?\d)")
_AND_UP = re.compile(r"(?<=\d)\+(?! ?\d)")

_TIMES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_SHORT = {"k": 1000, "m": 10**6, "bn": 10**9}  # Only of money, since "5m" may be a length.
_DECIMAL = r"(?:\d{1,3},\d{3}|\d{1,6})(?:\.\d{1,6})?"
_COUNTS = {"half a": "0.5", "a": "1", "one": "1"} | {word: str(value) for word, value in SPELT.items()}
_COUNTED = rf"{_DECIMAL}|{'|'.join(_COUNTS)}"
_NO_MORE = rf"(?! (?:{'|'.join(_TIMES)})|[.,]\d)"
_MULTIPLE = re.compile(
    rf"(?<![\w.,])({_COUNTED})((?: (?:{'|'.join(_TIMES)})){{1,2}})\b(?: and ({_COUNTED})\b{_NO_MORE})?"
)
_SHORTENED = re.compile(rf"(?<=[£$€])({_DECIMAL}) ?({'|'.join(_SHORT)})\b")
_RANGE_OF_MULTIPLES = re.compile(
    rf"(?<![\w.,])(between )?([£$€]?)({_DECIMAL})(?(1) and |(?: to | ?[–-] ?))"
    rf"([£$€]?)({_DECIMAL})( ?(?:[mb]illion|bn|k|m))\b"
)
_IDIOMS = {"per cent": "%", "a fortnight": "2 weeks", "half an hour": "30 minutes", "noon": "12 pm", "midday": "12 pm"}
_IDIOM = re.compile(rf"\b(?:12 (?=noon|midday))?({'|'.join(_IDIOMS)})\b")

_PARTS = {"½": ".5", "¼": ".25", "¾": ".75"}
_WITH_PART = re.compile(rf"(?<![\w.])(?:(\d{{1,6}}) ?)?([{''.join(_PARTS)}])")
_AND_A_HALF = re.compile(rf"(?<![\w.,])(\d{{1,6}}|one|{'|'.join(SPELT)}) and a half\b")
_BARE_POINT = re.compile(r"(?<![^ (<>=≤≥|−-])\.(?=\d)")
# "100 200" may be two numbers, unlike "£100 200" and "10 000".
_SPACED = re.compile(r"(?:(?<=[£$€])\d{1,3}|(?<![\w.,])\d{1,3}(?= 0\d\d))(?: \d{3}){1,4}(?!\d)")
_DASH_AFTER_WORD = re.compile(r"(?<=[\w%)])−")
_NEGATIVE = re.compile(r"(?<![^ (<>=≤≥|])(?<![\d%] )[-–](?=\d)|(?<=\b(?:at|is|of|to) )minus (?=\d)")
_LIMIT_IN_MINUS = re.compile(r"\b(below|above|under|over|from|than|between) minus (?=\d)")

_MONTH = rf"(?:{'|'.join(month[:3] for month in MONTHS)})[a-z]{{0,6}}"
_NTH_OF_MONTH = re.compile(rf"\b(\d\d?)(?:st|nd|rd|th)(?: of)?(?= {_MONTH},? \d{{4}})")
_MONTH_THE_NTH = re.compile(rf"\b({_MONTH} \d\d?)(?:st|nd|rd|th)(?=,? \d{{4}})")
_NUMERIC_DATE = re.compile(r"(?<![\w./-])(\d\d?)([./-])(\d\d?)\2((?:19|20)\d\d)\b")

_DIAL = r"(1[0-2]|0?[1-9])(?:[:.]([0-5]\d))?"
_TWELVE_HOUR = re.compile(rf"(?<![\w.:]){_DIAL} ?([ap])\.?m\b")
_FIRST_OF_HOURS = re.compile(rf"(?<![\w.:£$€]){_DIAL}(?=(?: (?:to|and|until) | ?[–-] ?){_TWELVE_HOUR.pattern})")
# "1:10" is as likely a ratio, unless it is in a range or a word such as "from" leads to it.
_EARLY = r"(?:(?<=\b(?:at|by|to) )|(?<=from )|(?<=after |until )|(?<=before ))\d|\d(?=:00|:\d\d(?: to | ?[–-] ?)\d\d?:)"
_TWENTY_FOUR_HOUR = re.compile(rf"(?<![\w.:])([01]\d|2[0-4]|{_EARLY}):([0-5]\d)\b(?!:)")
_CLOCK_DASH = re.compile(rf"(?<={CLOCK}) ?[–-] ?(?=\d)")


def plainly(sentence: str) -> str:
    """It must be in small letters. A negative number comes to start with a true minus sign, not a hyphen."""
    sentence = _IDIOM.sub(lambda found: _IDIOMS[found[1]], sentence)
    sentence = _COMPOUND.sub(lambda found: str(SPELT[found[1]] + SPELT.get(found[2], 1)), sentence)
    for respell in (_with_plain_dates, _with_plain_digits, _multiplied_out, _with_times_in_minutes):
        sentence = respell(sentence)
    return _AND_UP.sub(" or more", _DASHED.sub(_as_range, _BETWEEN.sub(r"\1 to ", sentence)))


def _as_range(found: re.Match[str]) -> str:
    ends = constants_in_prose(f"{found[1]} {found[2]}")
    is_rising = len(ends) == 2 and ends[0] < ends[1]  # Unlike "2024-25", or a subtraction.
    return f"{found[1]} to {found[2]}" if is_rising else found[0]


def _with_plain_digits(sentence: str) -> str:
    sentence = _AND_A_HALF.sub(lambda found: f"{_count(found[1])}.5", sentence)
    sentence = _WITH_PART.sub(lambda found: (found[1] or "0") + _PARTS[found[2]], sentence)
    sentence = _SPACED.sub(lambda found: found[0].replace(" ", ""), _BARE_POINT.sub("0.", sentence))
    return _LIMIT_IN_MINUS.sub(r"\1 −", _NEGATIVE.sub("−", _DASH_AFTER_WORD.sub("–", sentence)))


def _with_plain_dates(sentence: str) -> str:
    """Where no date in the sentence shows whether the day or the month comes first, both are read."""
    dates = [(int(first), int(second)) for first, _, second, _ in _NUMERIC_DATE.findall(sentence)]
    orders = [way for way in (1, -1) if all(each[::way][1] <= 12 for each in dates)]

    def in_iso(found: re.Match[str]) -> str:
        pairs = dict.fromkeys((found[1], found[3])[::way] for way in orders)
        return " or ".join(f"{found[4]}-{month:0>2}-{day:0>2}" for day, month in pairs) or found[0]

    return _NUMERIC_DATE.sub(in_iso, _MONTH_THE_NTH.sub(r"\1", _NTH_OF_MONTH.sub(r"\1", sentence)))


def _count(word: str) -> Fraction:
    return Fraction(_COUNTS.get(word, word).replace(",", ""))


def _with_both_ends(found: re.Match[str]) -> str:
    """In "£2 to £3 million", both are in millions. In "£500 to £2 million", one is."""
    _, sign, low, other_sign, high, times = found.groups()
    return f"{sign}{low}{times} to {other_sign or sign}{high}{times}" if _count(low) < _count(high) else found[0]


def _multiplied_out(sentence: str) -> str:
    def multiplied(found: re.Match[str]) -> str:
        total = _count(found[1])
        for word in found[2].split():
            total *= _TIMES[word]
        if found[3] and found[2] == " hundred" and found[3] != "a" and _count(found[3]) < 100:
            return numeral(total + _count(found[3]))
        return numeral(total) + (f" and {found[3]}" if found[3] else "")

    sentence = _RANGE_OF_MULTIPLES.sub(_with_both_ends, sentence)
    sentence = _SHORTENED.sub(lambda found: numeral(_count(found[1]) * _SHORT[found[2]]), sentence)
    return _MULTIPLE.sub(multiplied, sentence)


def _with_times_in_minutes(sentence: str) -> str:
    def written(hour: int, minute: str | None) -> str:
        return f"{60 * hour + int(minute or 0)} {CLOCK}"

    def with_its_half(first: re.Match[str]) -> str:
        """In "2 to 4 pm" both are in the afternoon, and in "9 to 5 pm" only the last."""
        is_later = int(first[1]) % 12 > int(first[3]) % 12
        return first[0] + ("pm" if (first[5] == "p") != is_later else "am")

    sentence = _FIRST_OF_HOURS.sub(with_its_half, sentence)
    sentence = _TWELVE_HOUR.sub(lambda time: written(int(time[1]) % 12 + 12 * (time[3] == "p"), time[2]), sentence)
    sentence = _TWENTY_FOUR_HOUR.sub(lambda time: written(int(time[1]), time[2]), sentence)
    return _CLOCK_DASH.sub(" to ", sentence)
