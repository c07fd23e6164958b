"""The figures that a source states, each with the words around it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from rules.audit.suggesting.sentences import MAX_TEXT, sentences_in
from rules.audit.suggesting.spellings import CLOCK, SPELT, plainly
from rules.checking.constants import constants_in_prose
from rules.contract.fields import Field
from rules.contract.numbers import Number, simplest

MAX_FIGURES, MAX_HEADING = 600, 200
IN_HEADING = 0.9  # How close to a cell the words of its column's heading and its row's first cell stand.
DAYS_IN = {"day": 1, "week": 7, "month": 30.4375, "year": 365.25}
_SMALLER = {"week": [7], "year": [12], "hour": [60], "money": [100], "kg": [1000], "km": [1000]}
_HUNDREDTHS = ("%", "p", "pence", "cent")
_DATE = r"\d{4}-\d\d-\d\d|(?:\d\d? )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* (?:\d\d?,? )?\d{4}"
_NUMBER = r"−?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?"
_TOKEN = re.compile(rf"{_DATE}|{_NUMBER}|[^\W\d_][^\W_]*|[%£$€≥≤|]|[<>]=?")
_CODE_RANGE = re.compile(r"\b([A-Z]{1,4})(\d{1,6})(?: to | through | ?[–-] ?)\1(\d{1,6})\b(?!\.\d)")
_CODE = re.compile(r"\b[A-Z]+[0-9][A-Z0-9]*(?:[.-][A-Z0-9]+)*\b|\b[A-Z]{2,12}\b|(?<=[“\"`])[\w .+-]{1,30}(?=[”\"`])")
_CUT_BELOW = re.compile(r"(least|below|under|(less|fewer|younger|lower) than|before|from|or after|≥|>=|<) #(?! or l)")
_CUT_ABOVE = re.compile(r"(most|above|over|(more|greater|older|later) than|exceeds?|including|up to|≤|<=|>) #")
_UNIT = r"(( [^\W\d]\w*){0,2}| [^\W\d]\w* (per|an?|each) \w+)"  # As in "16 hours a week or more".
_OR_MORE = re.compile(rf"#{_UNIT} (or|and) (more|over|above|older|higher|later)")
_OR_LESS = re.compile(rf"#{_UNIT} (or|and) (less|fewer|under|below|younger|lower|earlier)")
_UPWARD = re.compile(r"least|from|above|over|more|greater|older|exceed|[≥>]")
_DENIAL = re.compile(r"\b(no|not|never|nobody|nothing|exclu\w+|ineligible|unless|except)\b")
_FILLER = frozenset(["the", "of", "in", "a", "an", "is", "to", "or", "and", "for", "has", "it", "at", "on", "with"])
LABELS = frozenset(["type", "stage", "grade", "class", "phase", "tier", "category", "zone", "page", "form"])
LABELS |= {
    "article",
    "part",
    "rule",
    "regulation",
    "schedule",
    "chapter",
    "step",
    "annex",
    "appendix",
    "level",
    "band",
}
_SINGULARS = {"children": "child", "people": "person", "women": "woman", "men": "man", "feet": "foot"}
_JOINING = frozenset(["", "if", "for", "or", "and", "in", "where", "when", "unless", "otherwise"])
_SIGNS = {"£": "money", "$": "money", "€": "money", "percent": "%", "per cent": "%", "per": ""}
_SIGNS |= dict.fromkeys(["pound", "dollar", "euro", "gbp", "usd", "eur"], "money")


@dataclass(frozen=True)
class Figure:
    value: Number | date  # A time of day is in hours.
    unit: str
    words: dict[str, float]  # Stems in its sentence, each with how close it stands, up to 1.
    cut: int  # -1 where the wording draws a line just below it ("at least"), 1 just above it ("over"), else 0.
    leaning: int  # The side of it on which the rule seems to be met, or 0.
    sentence: int  # The position of the one that it stands in.

    @property
    def minutes(self) -> int:
        """For a time of day, those since midnight."""
        assert not isinstance(self.value, date)
        return int(60 * self.value)

    @property
    def forms(self) -> set[Number | date]:
        """The ways in which code may write it."""
        if isinstance(self.value, date):
            return {self.value}
        value = max(self.value, -self.value)  # In code, a minus sign may only be a subtraction.
        if self.unit == CLOCK:
            hour, minute = divmod(self.minutes, 60)
            return {value, hour, self.minutes, 100 * hour + minute, *[minute] * bool(minute)}
        if self.unit in _HUNDREDTHS:
            share = Fraction(value) / 100
            divisor = [1 / share] if share and share.numerator == 1 else []
            return {value, share, 1 + share, 1 - share, 100 + value, 100 - value, *divisor}
        factors = _SMALLER.get(self.unit, [100, 10] if value % 1 else [])
        return {value, *(value * factor for factor in factors)}


def stem(word: str) -> str:
    return re.sub(r"(?<=..)(ing|ed|es|s|e)$", "", _SINGULARS.get(word, word))[:6]


def stems_of(text: str) -> set[str]:
    return set(map(stem, re.findall(r"\w+", text.lower())))


def without_humps(text: str) -> str:
    """So `taxYear` is two words."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)


def unit_of(word: str) -> str:
    word = word.lower().removesuffix("s")
    return _SIGNS.get(word, word)


def words_of(name: str, spec: Field) -> dict[str, float]:
    """The stems by which a source may speak of a field. Those of its meaning count for less."""

    def stems(text: str) -> list[str]:
        return [stem(word) for word in _TOKEN.findall(text.lower()) if word not in _FILLER]

    named = stems(without_humps(name) + " " + spec.label)
    also = ["old", "older"] if "ag" in named else []
    return dict.fromkeys(stems(spec.meaning), 0.3) | dict.fromkeys(named + also, 1.0)


def is_denial(sentence: str) -> bool:
    return bool(_DENIAL.search(sentence))


def codes_in(text: str) -> list[str]:
    """For a range such as "C50 to C58", also one inside it and the nearest outside."""
    text = text[:MAX_TEXT]
    near = [
        f"{letters}{number:0{len(first)}}"
        for letters, first, last in _CODE_RANGE.findall(text)
        for number in (int(last) + 1, (int(first) + int(last)) // 2, int(first) - 1)
        if int(first) < int(last) and number >= 0
    ]
    return list(dict.fromkeys([*_CODE.findall(text), *near]))[:MAX_FIGURES]


def figures_in(text: str) -> list[Figure]:
    """Each row of a table is a sentence, with "|" between its cells. The first row has the headings."""
    found, headings = list[Figure](), list[str]()
    for at, sentence in enumerate(sentences_in(text)):
        cells = [cell[:MAX_HEADING] for cell in sentence.split("|")]
        headings = headings if len(cells) == len(headings) > 1 else cells
        found += _figures(sentence, at, [] if headings is cells else [f"{cells[0]} {each}" for each in headings])
    return found[:MAX_FIGURES]


def _figures(sentence: str, position: int, subjects: list[str]) -> Iterator[Figure]:
    """In a table, `subjects` has the words that each cell is about."""
    tokens = _TOKEN.findall(plainly(sentence))[:200]
    period = ""
    for at, token in enumerate(tokens):
        after = [word for word in tokens[at + 1 : at + 6] if word not in ("calendar", "full", "whole", "working")]
        unit = "money" if at and unit_of(tokens[at - 1]) == "money" else unit_of(after[0]) if after else ""
        value = _value(token, unit)
        if value is None or (at and tokens[at - 1] in LABELS):
            continue
        if unit == CLOCK:
            value, unit = (value, "") if isinstance(value, date) else (simplest(Fraction(value, 60)), unit)
        has_subject = stem(tokens[at - 1]) == "ag" or not {"is", "are"}.isdisjoint(tokens[max(at - 3, 0) : at])
        shared = after[2] if unit == "to" and after[2:] and _is_figure(after[1]) else ""  # As in "2 to 3 kg".
        shared = "" if unit_of(shared) in (*_JOINING, CLOCK, "|") else shared
        unit = unit_of(shared) or unit
        if period and unit in _JOINING and not has_subject:  # As in "30 days, or 60 for members".
            unit = period
        period = unit if unit in DAYS_IN else ""
        words = {stem(shared): 1.0} if shared else {}
        words |= dict.fromkeys(stems_of(subjects[tokens[:at].count("|")]) if subjects else (), IN_HEADING)
        for place, word in enumerate(tokens):
            distance = at - place if place < at else 1 if place == at + 1 else 2 * (place - at)
            words[stem(word)] = max(words.get(stem(word), 0), 4 / (3 + distance))
        before = [word for word in tokens[max(at - 4, 0) : at] if unit_of(word) != "money" and stem(word) != "ag"]
        phrase = " ".join([*before, "#", *after])
        below, above = _OR_MORE.search(phrase), _OR_LESS.search(phrase)
        wording = below or above or _CUT_BELOW.search(phrase) or _CUT_ABOVE.search(phrase)
        cut = _end_of_range(tokens, at, unit) if not wording else -1 if wording.re in (_OR_MORE, _CUT_BELOW) else 1
        leaning = (1 if _UPWARD.search(wording[0]) else -1) * (-1 if is_denial(sentence) else 1) if wording else 0
        yield Figure(value, unit, words, cut, leaning, position)


def _end_of_range(tokens: list[str], at: int, unit: str) -> int:
    """In "30 to 75" and in "2 kg to 3 kg", both belong to the range."""
    for side in (1, -1):
        near = (each for each in tokens[at::side][1:5] if each not in "%£$€")
        beyond = [each for each in near if each == "to" or _is_figure(each) or unit_of(each) != unit][:2]
        if len(beyond) == 2 and beyond[0] == "to" and _is_figure(beyond[1]):
            return -side
    return 0


def _is_figure(token: str) -> bool:
    return token[0].isdigit() or token[0] == "−" or " " in token


def _value(token: str, unit: str) -> Number | date | None:
    if token in ("a", "one"):
        return 1 if unit in DAYS_IN and token == "one" else None
    if token in SPELT:
        return SPELT[token]
    found = constants_in_prose(token) if _is_figure(token) else []
    return (-found[0] if token[0] == "−" else found[0]) if found else None
