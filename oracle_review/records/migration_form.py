"""The questions that a change of contract raises about existing records. None is answered beforehand."""

from dataclasses import replace
from typing import Any

from django import forms

from oracle_review.records.building.parts import Option, said, stack
from oracle_review.records.building.record_form import GrowingForm
from oracle_review.records.building.values import BLANK, ValueBox
from rules.contract.values import read_value, value_to_data
from rules.errors import InputError
from rules.oracle.changing.likeness import Change, change_of
from rules.oracle.changing.migration import Level, Migration, Place, innermost, levels, lost_choices
from rules.oracle.contract import Contract

GONE = "-"
_FILLING = [Option("all", "Give them all one value"), Option("each", "Suspend each until someone fills it in")]
_OUTSIDE = [Option("suspend", "Suspend it"), Option("refuse", "Require that programs refuse it")]
_MEANING = [Option("same", "It means what it did: keep the approvals"), Option("new", "No: review its records again")]


class MigrationForm(GrowingForm):
    proposal = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any = None, files: Any = None, *, old: Contract, new: Contract, proposal: int) -> None:
        super().__init__(data, files, initial={"proposal": proposal})
        self.migration, self.is_narrower = Migration(), old.accepts != new.accepts and new.accepts is not None
        asked: set[str] = set()
        # A renaming pairs two groups, which may raise more questions.
        while level := next((each for each in levels(old, new, self.migration) if _unasked(each, asked)), None):
            asked.update(place.path for place in level.lost)
            self._ask_of_lost_fields(level)
        for level in levels(old, new, self.migration):
            for was, now in level.pairs:
                self._ask_of_lost_choices(was, now)
            for place in level.added if level.is_input else ():
                self._ask_of_new_input(place)
        for level in levels(old, new, self.migration):
            for was, now in level.pairs:
                self._ask_of_meaning(was, now, level.is_input)
        if self.is_narrower:
            outside = self._ask("outside", "What becomes of a case that the contract no longer accepts?", _OUTSIDE)
            self.migration = replace(self.migration, refuse_outside=outside == "refuse")

    def _ask(self, name: str, question: str, options: list[Option], hint: str = "") -> str:
        part = self.sheet.select(name, question, options, labelled=True, hint=hint)
        if not part.value:
            self.sheet.fault(part, "choose one")
        self.parts.append(part)
        return part.value

    def _ask_of_lost_fields(self, level: Level) -> None:
        options = [Option(place.name, f"It is now “{place.title}” ({place.name})") for place in level.gained]
        for place in level.lost:
            question = f"“{place.title}” ({place.name}) has left the contract. Was it renamed?"
            answer = self._ask(f"field-{place.path}", question, [*options, Option(GONE, "No: it is removed")])
            if answer.strip(GONE):
                self.migration.renamed[place.path] = answer
                options = [option for option in options if option.value != answer]

    def _ask_of_lost_choices(self, was: Place, now: Place) -> None:
        choices = innermost(now.spec).choices
        options = [Option(str(number), f"It is now “{choice}”") for number, choice in enumerate(choices)]
        for number, choice in enumerate(lost_choices(was, now)):
            question = f"“{now.title}” has lost the choice “{choice}”. What is it now?"
            answer = self._ask(f"choice-{was.path}-{number}", question, [*options, Option(GONE, "It is gone")])
            if answer.strip(GONE):
                self.migration.choices.setdefault(was.path, {})[choice] = choices[int(answer)]

    def _ask_of_new_input(self, place: Place) -> None:
        question = f"“{place.title}” is new. What should existing cases have for it?"
        hint = "Either way, a reviewer sees each case again, with its new value."
        if self._ask(f"new-{place.path}", question, _FILLING, hint) != "all":
            return
        box = ValueBox(self.sheet, f"value-{place.path}", place.title, place.spec)
        self.parts.append(stack(box.part, style="boxes"))
        with self.sheet.faults_at(box.part):
            if (entered := box.read()) is BLANK:
                raise InputError("give the value")
            self.migration.filled[place.path] = value_to_data(place.spec, read_value(place.spec, entered))

    def _ask_of_meaning(self, was: Place, now: Place, is_input: bool) -> None:
        change = change_of(was.path, was.spec, now.spec, self.migration)
        self.is_narrower |= is_input and change >= Change.LIMITS and "." not in was.path and _may_be_narrower(was, now)
        if "." in was.path or not change:
            return
        if change > (Change.LIMITS if is_input else Change.WORDING):
            self.parts.append(said(f"“{now.title}” has changed in substance, so its records go back to review."))
            return
        hint = "Its limits have changed, so only cases can keep their approvals." * (change == Change.LIMITS)
        if was.spec.unit != now.spec.unit:
            hint += " No stored number is converted to the new unit."
        question = f"“{now.title}” has changed. Does it mean what it did?"
        if self._ask(f"meaning-{was.path}", question, _MEANING, hint.strip()) == "same":
            self.migration.same_meaning.append(was.path)


def _unasked(level: Level, asked: set[str]) -> bool:
    return bool(level.gained) and any(place.path not in asked for place in level.lost)


def _may_be_narrower(was: Place, now: Place) -> bool:
    """A group that only gains a field takes every old value, once that is filled in."""
    return not was.parts or len(now.parts) <= len(was.parts)
