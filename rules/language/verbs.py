"""The verbs of conditions. A form offers the very words in which a reviewer will read them."""

from dataclasses import dataclass

from rules.contract.fields import Field
from rules.language import tree as t

COMPARISONS = {
    "==": "is",
    "!=": "is not",
    "<": "is less than",
    "<=": "is at most",
    ">": "is more than",
    ">=": "is at least",
}
DATE_COMPARISONS = COMPARISONS | {"<": "is before", "<=": "is on or before", ">": "is after", ">=": "is on or after"}
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


def state_words(spec: Field | None, state: str, negated: bool) -> str:
    """The other state passes a test for "not this one", which is said wherever it could arise."""
    if not negated:
        return "is unknown" if state == "unknown" else "is “does not apply”" if _is_flag(spec) else "does not apply"
    if state == "unknown":
        return "is known" if spec and not spec.may_be_none else "is anything but unknown"
    return "applies" if spec and not spec.may_be_unknown and not _is_flag(spec) else "is anything but “does not apply”"


def _is_flag(spec: Field | None) -> bool:
    return spec is None or spec.type == "boolean"


@dataclass(frozen=True)
class Outcome:
    """`after.x operator before.x`, with `sign amount` behind it if there is a sign."""

    operator: str
    sign: str
    words: str
    date_words: str = ""

    def words_for(self, spec: Field | None) -> str:
        """Nothing, where it cannot be said of such a field."""
        if self.operator in ("==", "!=") and not self.sign:
            return self.words
        return "" if spec is None else self.words if spec.is_numeric else self.date_words * (spec.type == "date")

    def tree(self, subject: t.Node, by: t.Node | None) -> t.Node:
        before = on_side("before", subject)
        return t.Compare(
            self.operator, on_side("after", subject), t.Arithmetic(self.sign, before, by) if by else before
        )


OUTCOMES = {
    "same": Outcome("==", "", "stays the same"),
    "differs": Outcome("!=", "", "changes"),
    "no-rise": Outcome("<=", "", "does not rise", "does not move later"),
    "no-fall": Outcome(">=", "", "does not fall", "does not move earlier"),
    "rises": Outcome(">", "", "rises", "moves later"),
    "falls": Outcome("<", "", "falls", "moves earlier"),
    "rises-by": Outcome("==", "+", "rises by exactly"),
    "falls-by": Outcome("==", "-", "falls by exactly"),
    "rises-at-least": Outcome(">=", "+", "rises by at least"),
    "falls-at-least": Outcome("<=", "-", "falls by at least"),
    "rises-at-most": Outcome("<=", "+", "does not rise by more than"),
    "falls-at-most": Outcome(">=", "-", "does not fall by more than"),
    "multiplied": Outcome("==", "*", "is multiplied by"),
}


def on_side(side: str, path: t.Node) -> t.Node:
    if isinstance(path, t.Member):
        return t.Member(on_side(side, path.group), path.name)
    assert isinstance(path, t.Name)
    return t.Member(t.Name(side), path.name)


def off_side(side: str, node: t.Node) -> t.Node | None:
    """`x.y`, given `side.x.y`."""
    match node:
        case t.Member(t.Name(name), inner):
            return t.Name(inner) if name == side else None
        case t.Member(group, inner) if holder := off_side(side, group):
            return t.Member(holder, inner)
    return None


def outcome_in(node: t.Compare) -> tuple[Outcome, t.Node, t.Node | None] | None:
    """The outcome that a comparison states, what it is of, and by how much."""
    for operator, left, right in (
        (node.operator, node.left, node.right),
        (_MIRRORED.get(node.operator), node.right, node.left),
    ):
        sign, old, by = (
            (right.operator, right.left, right.right) if isinstance(right, t.Arithmetic) else ("", right, None)
        )
        if (subject := off_side("after", left)) and subject == off_side("before", old):
            found = (each for each in OUTCOMES.values() if (each.operator, each.sign) == (operator, sign))
            return next(((outcome, subject, by) for outcome in found), None)
    return None
