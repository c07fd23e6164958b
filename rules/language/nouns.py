"""The little grammar that turns labels into parts of a sentence, and into names. Where unsure, it stays plain."""

import re
import unicodedata
from collections.abc import Collection
from itertools import count

from rules.contract.fields import RESERVED, Field

_IRREGULAR = {"people": "person", "children": "child", "women": "woman", "men": "man", "diagnoses": "diagnosis"}
_IRREGULAR |= {"criteria": "criterion", "analyses": "analysis", "feet": "foot", "teeth": "tooth"}
_ENDINGS = (
    ("(?<=[^aeiou]{2})ies|(?<=[aeiou][^aeiouv])ies", "y"),
    ("(?<=ss|sh|ch)es|(?<=x)es", ""),
    ("(?<![sui])s", ""),
)
_NOT_PLURAL = {"series", "species", "news", "diabetes", "statuses", "viruses", "bonuses", "lives", "headaches"}
_PEOPLE = {"person", "child", "woman", "man", "member", "patient", "adult", "parent", "dependant", "dependent"}
_PEOPLE |= {"applicant", "claimant", "employee", "resident", "student", "participant", "relative", "occupant"}
_LINKING = re.compile(r"\b(of|in|for|with|per|to|at|on|by|and|or)\b|[^\w -]", re.IGNORECASE)
_LONGEST_STATEMENT = 1000
# With one of these, a "not" after the verb might deny something other than the whole label.
_TANGLED = re.compile(
    r"\b(and|or|but|not|no|never|nor|any|all|some|every|each|both|either|only|one|least|most|that|which|who|whose"
    r"|if|when|where|whether|unless|a|an)\b(?=.*\b(is|are|was|were|has|have)\b)"
    r"|\b(and|or|but|not|no|never|nor|some|that|which|who|if|when|unless)\b|[^\w '’-]",
    re.IGNORECASE,
)
_VERB = re.compile(r"\b(is|are|was|were|(?:has|have)(?= been\b))\b(?= )|^has(?= (?!\w+(?:ed|en|ad)\b))", re.IGNORECASE)
_CLAUSE = re.compile(r"\w (applies|exists|holds|qualifies)$", re.IGNORECASE)


def in_sentence(label: str) -> str:
    """Without the capital that it has only as a heading. HbA1c, BMI, X-ray and Child-Pugh keep theirs."""
    first = label.partition(" ")[0]
    is_word = len(first) > 1 and first[1].islower() and first[1:].islower()
    return label[0].lower() + label[1:] if is_word else label


def singular(plural: str) -> str:
    """Nothing, unless it is plainly a plural."""
    start, _, last = in_sentence(plural).rpartition(" ")
    if _LINKING.search(plural) or last in _NOT_PLURAL or len(last) < 3:
        return ""
    found = (re.subn(f"(?:{ending})$", replacement, last) for ending, replacement in _ENDINGS)
    one = _IRREGULAR.get(last) or next((word for word, changed in found if changed), "")
    return f"{start} {one}".strip() if one else ""


def item_noun(listed: Field, title: str) -> str:
    return in_sentence(listed.item.label) if listed.item.label else singular(title) or "item"


def is_person(noun: str) -> bool:
    return noun.rpartition(" ")[2] in _PEOPLE


def statement(label: str, holds: bool) -> str:
    """A label that is a statement already, as it stands or denied. Nothing, for any other."""
    if len(label) > _LONGEST_STATEMENT or _TANGLED.search(label):
        return ""
    verb = _VERB.search(label)
    if holds:
        return label if verb or _CLAUSE.search(label) else ""
    if not verb:
        return ""
    owns = verb[0].lower() == "has" and not label[verb.end() :].startswith(" been")
    return f"Does not have{label[verb.end() :]}" if owns else f"{label[: verb.end()]} not{label[verb.end() :]}"


def name_from(label: str, taken: Collection[str] = (), otherwise: str = "field") -> str:
    """A name that programs can use, and that is still free."""
    letters = "".join(
        each for each in unicodedata.normalize("NFKD", label.casefold()) if not unicodedata.combining(each)
    )
    stem = re.sub(r"[^a-z0-9]+", "_", re.sub("['’]", "", letters)).strip("_")[:60].rstrip("_") or otherwise
    stem = f"{otherwise}_{stem}" if stem[0].isdigit() else f"{stem}_{otherwise}" if stem in RESERVED else stem
    return next(name for name in (stem if at == 1 else f"{stem}_{at}" for at in count(1)) if name not in taken)
