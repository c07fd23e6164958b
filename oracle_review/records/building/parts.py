"""What a growing form is made of: its state, which is all in its fields, and the controls that show it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from django import forms

from rules.errors import InputError

MAX_ROWS = 200
MAX_ROWS_IN_ALL = 1000
MAX_FIELDS = 4000  # Django refuses a post of 5,000, and with it all that was typed.


class Option(NamedTuple):
    value: str
    label: str
    heading: str = ""
    key: str = ""


@dataclass
class Part:
    """A control, or a run of them. Each `kind` has a template in components/parts."""

    kind: str
    name: str = ""
    label: str = ""
    value: str = ""
    options: Sequence[Option] = ()
    parts: list["Part"] = field(default_factory=list)
    hint: str = ""
    unit: str = ""  # Beside a box. On a button it is the words, and on a check what is posted.
    placeholder: str = ""
    style: str = ""
    labelled: bool = False  # Otherwise the words around it say what it is, and only a screen reader gets the label.
    redraws: bool = False
    errors: list[str] = field(default_factory=list)
    steps: dict[str, "Part"] = field(default_factory=dict)  # Inner parts, by the engine's word for their place.

    @property
    def template(self) -> str:
        return f"components/parts/{self.kind}.html"

    @property
    def sections(self) -> list[tuple[str, list[Option]]]:
        return [(heading, list(options)) for heading, options in groupby(self.options, lambda option: option.heading)]

    @property
    def has_errors(self) -> bool:
        return bool(self.errors) or any(part.has_errors for part in self.parts)

    def blame(self, message: str) -> None:
        """Follow the place with which the message starts, down to the very box."""
        for step, inner in self.steps.items():
            if message.startswith((f"{step}, ", f"{step}: ")):
                inner.blame(message[len(step) + 2 :])
                return
        self.errors += [] if message in self.errors else [message]

    def with_errors_of(self, form: forms.BaseForm, name: str) -> "Part":
        for message in form.errors.get(name, ()):
            self.blame(str(message))
        return self


def run(*parts: Part, style: str = "") -> Part:
    """Parts that are read along a line, like a sentence."""
    return Part("run", parts=list(parts), style=style)


def stack(*parts: Part, style: str = "") -> Part:
    return Part("stack", parts=list(parts), style=style)


def said(words: str, style: str = "") -> Part:
    return Part("words", value=words, style=style)


def button(action: str, target: str, words: str, label: str = "", *, says: str = "", style: str = "") -> Part:
    """It posts `action`=`target` for a redraw, after which a screen reader `says` what changed."""
    return Part("button", action, label, target, unit=words, hint=says, style=style)


def remover(row: str, label: str) -> Part:
    return button("without", row, "✕", f"Remove {label}", says=f"Removed {label}.", style="remove")


class Sheet:
    """A form's fields as flat text. What is stored is first put into this shape, so one reader serves both."""

    def __init__(self, values: dict[str, str] | None = None, *, saving: bool = False) -> None:
        self.values, self.saving = values or {}, saving
        self.faults, self.row_count = 0, 0

    @classmethod
    def of(cls, form: forms.BaseForm) -> "Sheet":
        return cls(dict(form.data.items()), saving=form.is_bound and not is_redrawn(form))

    def __getitem__(self, name: str) -> str:
        return self.values.get(name, "")

    def __setitem__(self, name: str, value: str) -> None:
        self.values[name] = value

    def put_rows(self, name: str, count: int) -> list[str]:
        self[f"{name}-rows"] = " ".join(map(str, range(count)))
        return [f"{name}-{key}" for key in range(count)]

    def rows(self, name: str, *, at_first: int = 0) -> list[str]:
        """The names of the rows, once the one that was asked for is added, removed or moved."""
        written = self.values.get(f"{name}-rows", " ".join(map(str, range(at_first))))
        keys = list(dict.fromkeys(int(key) for key in written.split() if key.isdecimal() and len(key) < 7))
        if self["add"] == name and len(keys) < MAX_ROWS:
            keys.append(max(keys, default=-1) + 1)
        rows = [f"{name}-{key}" for key in keys if f"{name}-{key}" != self["without"]]
        way, _, moved = self["redraw"].partition(":")
        if way in ("up", "down") and moved in rows:
            at = rows.index(moved)
            rows.insert(max(at + (1 if way == "down" else -1), 0), rows.pop(at))
        self.row_count += len(rows)
        if len(rows) > MAX_ROWS or self.row_count > MAX_ROWS_IN_ALL:
            raise InputError(f"a form holds at most {MAX_ROWS} rows in a list, and {MAX_ROWS_IN_ALL:,} in all")
        return rows

    def adder(self, name: str, rows: list[str], words: str, label: str = "") -> Part:
        """The button below some rows, with the field that remembers them."""
        kept = Part("hidden", f"{name}-rows", value=" ".join(row.rpartition("-")[2] for row in rows))
        if len(rows) >= MAX_ROWS or len(self.values) > MAX_FIELDS or self.all_rows >= MAX_ROWS_IN_ALL - MAX_ROWS:
            return run(kept, said("The form holds no more rows. Import anything longer from a file.", "hint"))
        return run(kept, button("add", name, words, label and f"{words} {label}", says="Added a row.", style="add"))

    @cached_property
    def all_rows(self) -> int:
        return sum(len(keys.split()) for name, keys in self.values.items() if name.endswith("-rows"))

    def control(self, kind: str, name: str, label: str, **details: Any) -> Part:
        """A box on one line would drop the line breaks of stored text."""
        return Part("area" if "\n" in self[name] else kind, name, label, self[name], **details)

    def text(self, name: str) -> str:
        return self[name].replace("\r\n", "\n").strip()

    def select(self, name: str, label: str, options: Sequence[Option], default: str = "", **details: Any) -> Part:
        """A pick that no longer suits the rest of its row counts as not made."""
        picked = self.values.get(name, default)
        value = picked if any(option.value == picked for option in options) else default
        listed = options if default else [Option("", "Choose…"), *options]
        return Part("select", name, label, value, listed, redraws=True, **details)

    def stranded(self, name: str, label: str, options: Sequence[Option]) -> list[Part]:
        """A pick of something that is gone. It may come back, so all that hangs on it is kept meanwhile."""
        select = self.select(name, label, [Option(self[name], "(no longer here)"), *options])
        self.fault(select, "this has been renamed, removed or left unfinished; choose again", at_once=True)
        rest = [(key, text) for key, text in self.values.items() if key.startswith(f"{name}-")]
        return [select, *(Part("hidden", key, value=text) for key, text in rest)]

    def fault(self, part: Part, message: str, *, at_once: bool = False) -> None:
        """It stops the form from being saved. Unless `at_once`, it shows only when someone tries."""
        self.faults += 1
        if self.saving or at_once:
            part.blame(message)

    @contextmanager
    def faults_at(self, part: Part, *, at_once: bool = False) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            for problem in error.problems:
                self.fault(part, str(problem), at_once=at_once)


def is_redrawn(form: forms.BaseForm) -> bool:
    return any(action in form.data for action in ("add", "without", "redraw"))
