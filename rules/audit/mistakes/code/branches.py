"""The branches of a `switch` or `match`: when each is taken, and the mistake of leaving one out."""

from collections.abc import Iterator
from itertools import takewhile

from rules.audit.mistakes.code.planter import Planter
from rules.audit.mistakes.code.syntax import Node
from rules.audit.mistakes.code.wording import worded
from rules.audit.mistakes.mistake import Mistake
from rules.audit.mistakes.phrases import constant_words, listed


def in_case(planter: Planter, case: Node) -> Iterator[Mistake]:
    subject = _subject(case)
    for label in case.parts[0].parts:
        words = worded("it drops the rule for when {}", _meets(planter, case, [label]))
        vague = f"a special case{planter.words.about(label if subject.kind == 'literal' else subject)} is dropped"
        yield planter.mistake("dropped", [subject], [label.becomes(planter.dialect.no_match)], words, vague)


def when_taken(planter: Planter, case: Node) -> str:
    """The end of a phrase."""
    assert case.parent is not None
    before = case.parent.parts[case.parent.parts.index(case) - 1 : 0 : -1]
    sharing = [*reversed(list(takewhile(lambda each: len(each.parts) == 1, before))), case]  # They fall through to it.
    if not _guard(case) and not all(each.parts[0].parts for each in sharing):
        return " when no other rule applies"
    return worded(" when {}", _meets(planter, case, [label for each in sharing for label in each.parts[0].parts]))


def _subject(case: Node) -> Node:
    assert case.parent is not None
    return case.parent.parts[0]


def _guard(case: Node) -> list[Node]:
    return [part.parts[0] for part in case.parts if (part.kind, part.text) == ("if", "guard")]


def _meets(planter: Planter, case: Node, labels: list[Node]) -> str:
    parts = [_matches(planter, _subject(case), labels)] if labels else []
    parts += map(planter.words.condition, _guard(case))
    return " and ".join(parts) if all(parts) else ""


def _matches(planter: Planter, subject: Node, labels: list[Node]) -> str:
    words, whole = planter.words, planter.flow.resolve(subject)
    if whole.kind == "literal" and whole.value is True:
        each = [words.condition(label) for label in labels]
        return " or ".join(each) if all(each) else ""
    if (
        whole.kind == "list"
        and len(labels) == 1
        and labels[0].kind == "list"
        and len(labels[0].parts) == len(whole.parts)
    ):
        pairs = [pair for pair in zip(whole.parts, labels[0].parts, strict=True) if pair[1].kind != "target"]
        each = [_matches(planter, part, [label]) for part, label in pairs]
        return " and ".join(each) if all(each) else ""
    values = [planter.meanings.constant(label) for label in labels]
    if days := words.days(subject, "in", values):
        return " is ".join(days)
    known = all(value is not None or label.kind == "literal" for value, label in zip(values, labels, strict=True))
    return worded("{} is {}", words.amount(subject), listed(list(map(constant_words, values)), "or") * known)
