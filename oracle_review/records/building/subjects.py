"""What a row may speak of: fields, the fields inside them, terms, and the item in hand."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.text import capfirst

from oracle_review.records.building.parts import Part, Sheet
from rules.contract.fields import Field
from rules.errors import InputError
from rules.language import tree as t
from rules.language.bind import bind
from rules.language.nouns import item_noun
from rules.language.scope import Codes, Scope
from rules.language.typed import BOOLEAN, DATE, NUMBER, TEXT
from rules.language.verbs import on_side
from rules.language.write import write

MAX_NESTING = 6
MOVEMENT = "~"  # Starts the key of a subject whose verb says how it moves between two answers.


class Subject(NamedTuple):
    node: t.Node
    spec: Field
    label: str
    heading: str


class Built(NamedTuple):
    """Controls, and what they say so far. The type is None until it is settled."""

    parts: list[Part]
    tree: t.Node
    spec: Field | None = None


def _with_inner(subject: Subject) -> Iterator[Subject]:
    yield subject
    for name, spec in subject.spec.fields.items():
        label = f"{subject.label}: {spec.title(name)}"
        yield from _with_inner(Subject(t.Member(subject.node, name), spec, label, subject.heading))


def _fields(specs: dict[str, Field], heading: str) -> list[Subject]:
    tops = (Subject(t.Name(name), spec, spec.title(name), heading) for name, spec in specs.items())
    return [subject for top in tops for subject in _with_inner(top)]


def type_of(tree: t.Node, scope: Scope) -> Field | None:
    for wanted in (BOOLEAN, NUMBER, DATE, TEXT):
        with suppress(InputError):
            bind(tree, scope, wanted)
            return wanted
    return None


def _terms(scope: Scope) -> list[Subject]:
    # Binding reads every code, and none of them bears on a type.
    scope = replace(
        scope, terms=scope.terms | {name: Codes({}) for name in scope.terms if isinstance(scope.terms[name], Codes)}
    )
    names = [name for name, term in scope.terms.items() if isinstance(term, t.Node)]
    typed = ((name, type_of(t.Name(name), scope)) for name in names)
    return [Subject(t.Name(name), spec, capfirst(name.replace("_", " ")), "Terms") for name, spec in typed if spec]


def _on_side(side: str, subjects: list[Subject]) -> list[Subject]:
    return [
        Subject(on_side(side, node), spec, f"{label} {side} the change", f"{side.capitalize()} the change")
        for node, spec, label, _ in subjects
    ]


def subjects_in(scope: Scope) -> dict[str, Subject]:
    inputs, outputs = _fields(scope.inputs, "Inputs"), _fields(scope.outputs, "Outputs")
    varying, moving = _fields(scope.extras, "Things that vary"), {}
    if scope.paired:
        terms = _terms(scope.judging())
        moving = {MOVEMENT + write(each.node): each._replace(heading="How the answer moves") for each in outputs}
        given = [each._replace(heading="As first given") for each in inputs + _terms(scope)]
        listed = _on_side("after", outputs + inputs + terms) + _on_side("before", outputs + terms) + given
    else:
        listed = (outputs if scope.sees_outputs else []) + inputs + _terms(scope)
    return moving | {write(subject.node): subject for subject in listed + varying}


@dataclass(frozen=True)
class Setting:
    """Where a row stands: its form's state, what it may name, and how deep inside other rows it is."""

    sheet: Sheet
    scope: Scope
    subjects: dict[str, Subject]
    depth: int = 0

    @classmethod
    def of(cls, sheet: Sheet, scope: Scope) -> "Setting":
        return cls(sheet, scope, subjects_in(scope))

    @property
    def has_room(self) -> bool:
        return self.depth < MAX_NESTING

    def deeper(self) -> "Setting":
        return replace(self, depth=self.depth + 1)

    def with_item(self, variable: str, listed: Subject) -> "Setting":
        noun = item_noun(listed.spec, listed.label.removesuffix(" after the change").removesuffix(" before the change"))
        whole = Subject(t.Name(variable), listed.spec.item, f"The {noun}", f"This {noun}")
        own = [each._replace(label=each.label.replace(": ", "'s ", 1)) for each in _with_inner(whole)]
        subjects = {write(each.node): each for each in own} | self.subjects
        return Setting(self.sheet, self.scope.with_extras({variable: listed.spec.item}), subjects, self.depth)
