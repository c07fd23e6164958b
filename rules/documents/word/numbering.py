"""Word's automatic numbers, which a file does not hold: they are counted from its list definitions."""

import re
from collections.abc import Callable
from typing import Any

from rules.documents.characters import tidy_lines
from rules.documents.clauses import BULLET, letters, roman
from rules.documents.word.package import Package, attribute, child, is_on, number

LEVELS = 9


def _ordinal(count: int) -> str:
    return f"{count}{'th' if count % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(count % 10, 'th')}"


_FORMATS: dict[str, Callable[[int], str]] = {
    "lowerLetter": letters,
    "upperLetter": lambda count: letters(count).upper(),
    "lowerRoman": roman,
    "upperRoman": lambda count: roman(count).upper(),
    "decimalZero": "{:02}".format,
    "ordinal": _ordinal,
    "none": lambda _: "",
}


def _by_level(parent: Any, name: str) -> dict[int, Any]:
    return {} if parent is None else {number(each, 0, "ilvl"): each for each in parent.iterchildren("{*}" + name)}


class Numbering:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.lists = {attribute(each, "numId"): each for each in package.within("numbering", "num")}
        self.schemes = {attribute(each, "abstractNumId"): each for each in package.within("numbering", "abstractNum")}
        self.counts: dict[str, dict[int, int]] = {}  # Lists of one scheme count on from each other.
        self.begun: set[tuple[str, int]] = set()

    def _scheme_id(self, list_id: str) -> str:
        scheme_id = attribute(child(self.lists.get(list_id), "abstractNumId"))
        for style in self.package.styles(attribute(child(self.schemes.get(scheme_id), "numStyleLink"))):
            linked = self.lists.get(attribute(child(style, "pPr", "numPr", "numId")))
            return attribute(child(linked, "abstractNumId"))
        return scheme_id

    def count(self, paragraph: Any) -> tuple[str, int]:
        """The paragraph's label and its depth from 1, or nothing. Call it once for each paragraph, in order."""
        list_id = attribute(self.package.inherited(paragraph, "pPr", "numPr", "numId"))
        if list_id not in self.lists:
            return "", 0
        scheme_id, overrides = self._scheme_id(list_id), _by_level(self.lists[list_id], "lvlOverride")
        levels = _by_level(self.schemes.get(scheme_id), "lvl")
        levels |= {at: own for at, override in overrides.items() if (own := child(override, "lvl")) is not None}
        style = attribute(child(paragraph, "pPr", "pStyle"))
        linked = next((at for at, level in levels.items() if style and attribute(child(level, "pStyle")) == style), 0)
        depth = min(number(self.package.inherited(paragraph, "pPr", "numPr", "ilvl"), linked), LEVELS - 1)

        def start(at: int) -> int:
            return number(child(overrides.get(at), "startOverride"), number(child(levels.get(at), "start"), 0))

        counts = self.counts.setdefault(scheme_id, {})
        if (list_id, depth) not in self.begun and child(overrides.get(depth), "startOverride") is not None:
            counts.pop(depth, None)
        self.begun.add((list_id, depth))
        counts[depth] = counts[depth] + 1 if depth in counts else start(depth)
        for at in range(LEVELS):
            if at < depth:
                counts.setdefault(at, start(at))
            elif at > depth and depth < number(child(levels.get(at), "lvlRestart"), at):
                counts.pop(at, None)
        return _label(levels, depth, counts), depth + 1


def _label(levels: dict[int, Any], depth: int, counts: dict[int, int]) -> str:
    level = levels.get(depth)
    if attribute(child(level, "numFmt")) == "bullet":
        return BULLET

    def written(placeholder: re.Match[str]) -> str:
        at = int(placeholder[1]) - 1
        style = "decimal" if is_on(child(level, "isLgl")) else attribute(child(levels.get(at), "numFmt"))
        return _FORMATS.get(style, str)(counts.get(at, 1))

    return tidy_lines(re.sub("%([1-9])", written, attribute(child(level, "lvlText"))[:100]))
