"""Whole numbers that serve as names, such as a stage, a zone or a month, and which of them the source speaks of.

"Stage 3" is no amount, so it is not among the figures. A rule may treat that one value unlike both its neighbours.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rules.audit.suggesting.calendars import MONTH_WORD, WEEKDAY_WORD
from rules.audit.suggesting.figures import LABELS, without_humps
from rules.audit.suggesting.scales import Scale
from rules.audit.suggesting.sentences import sentences_in
from rules.contract.dates import MONTHS, WEEK
from rules.documents.clauses import roman

MAX_VALUES, MAX_NAMED = 31, 12
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_CARDINALS = "one two three four five six seven eight nine ten eleven twelve"
_SPELT = {word: at for words in (_ORDINALS, _CARDINALS) for at, word in enumerate(words.split(), 1)}
_SPELT |= {roman(number): number for number in range(1, 13)}
_ROMAN = "|".join(map(roman, range(1, 13)))
_NUMBER = rf"\b(?:(?:\d\d?|{_ROMAN})[a-d]?|{_CARDINALS.replace(' ', '|')})\b(?![.,]\d|%| points?\b)"
_ORDINAL = rf"\b(?:\d\d?(?:st|nd|rd|th)|{_ORDINALS.replace(' ', '|')})\b"
_AND = r"(?:,? (?:and|or|to|through) (?:the )?|, | ?[/–-] ?)"
_SUFFIXES = ("no", "number", "index", "code", "id")
_PAST = re.compile(r"\b(?:(above|over|beyond|after|higher than)|below|under|before|lower than) (?:the )?$")


def values_named(scale: Scale, sentences: Sequence[str]) -> dict[int, set[int]]:
    """Each with the positions of the sentences that name it. "Above level 6" names 7."""
    nouns = _nouns(scale) if scale.spec.type == "integer" and not scale.spec.unit and not scale.is_age else []
    key = set(sentences_in(scale.spec.meaning))  # As in "1 is January", which singles out nothing.
    found = defaultdict(set)
    for at, sentence in (each for each in enumerate(sentences if nouns else ()) if each[1] not in key):
        for start, values in (*_numbered(nouns, sentence), *_of_the_calendar(scale, nouns, sentence)):
            past = _PAST.search(sentence[max(start - 20, 0) : start])
            shift = 0 if not past else 1 if past[1] else -1
            for value in filter(scale.holds, (value + shift for value in values)):
                found[value].add(at)
    return dict(list(found.items())[:MAX_NAMED])


def _nouns(scale: Scale) -> list[str]:
    """What the source may call one of its values. A plural is a count, and an hour is more often a period."""
    names = [re.findall(r"[a-z]+", text.lower()) for text in (without_humps(scale.own_name), scale.spec.label)]
    found = [word for words in names for word in words if word in LABELS]
    if scale.least is not None and scale.most is not None and scale.most - scale.least < MAX_VALUES:
        for words in filter(None, ([word for word in words if word not in _SUFFIXES] for words in names)):
            head = words[words.index("of") - 1] if "of" in words[1:] else words[-1]
            found += [head] * (not head.endswith(("s", "ed", "hour")) and head not in _SPELT)
    return list(dict.fromkeys(found))


def _numbered(nouns: Sequence[str], sentence: str) -> Iterator[tuple[int, list[int]]]:
    """Where each phrase such as "zones 2 and 6" or "the third quarter" starts, and its numbers."""
    noun = rf"(?:{'|'.join(nouns)})(?:e?s)?"
    phrase = rf"\b{noun} {_NUMBER}(?:{_AND}{_NUMBER}){{0,12}}|{_ORDINAL}(?:{_AND}{_ORDINAL}){{0,12}}[ -]{noun}\b"
    for found in re.finditer(phrase + r"|\bq[1-4]\b" * ("quarter" in nouns), sentence):
        words = re.findall(r"\d+|[a-z]+", found[0])
        numbers = (int(word) if word.isdigit() else _SPELT.get(word) or _SPELT.get(word[:-1]) for word in words)
        yield found.start(), [number for number in numbers if number is not None]


def _of_the_calendar(scale: Scale, nouns: Sequence[str], sentence: str) -> Iterator[tuple[int, list[int]]]:
    first, size = scale.least or 0, (scale.most or 0) - (scale.least or 0) + 1
    if size == len(MONTHS) and "month" in nouns:
        yield from ((found.start(), [first + MONTHS.index(found[0])]) for found in MONTH_WORD.finditer(sentence))
    elif size == len(WEEK) and not {"day", "weekday", "dow"}.isdisjoint(nouns):
        for found in WEEKDAY_WORD.finditer(sentence):
            yield found.start(), [first + (WEEK.index(found[1]) - start) % size for start in _week_starts(scale)]


def _week_starts(scale: Scale) -> list[int]:
    """Where the contract does not say which day has the least number, it may be Monday or Sunday."""
    day, link = "(monday|sunday)", r"\W+(?:(?:is|as|for|means) )?"
    said = f"{scale.spec.label} {scale.spec.meaning}".lower()
    found = re.search(rf"\b{scale.least}{link}{day}|{day}{link}{scale.least}\b", said)
    return [WEEK.index(each) for each in ([found[1] or found[2]] if found else ["monday", "sunday"])]
