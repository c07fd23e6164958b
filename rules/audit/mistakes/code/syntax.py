"""One small syntax tree for Python, JavaScript and FEEL, so that mistakes are planted and described once.

kind        text            parts
literal                     (its `value` is a number, text, a boolean or None)
name        the name
member      the key         the owner
index                       the owner, the key
call                        what is called, the arguments (a named one is a pair)
compare                     the operands (`value` holds the operators)
logic       and, or, ??     the operands
not, sum    the operator    the operands (a sum is any arithmetic)
if          how it is used  the test, and any branches
switch                      what is tested, the cases
case                        its labels (inert, unless they are conditions), any target, any guard, the body
list, table                 the items; the pairs
pair        the key         the value
function    its name        the parameters, the body
assign      any operator    the target, the value
loop                        the target, what it runs over, the body
target      the name        any default
unpack, pick                targets by position; pairs of key and target
import      the module      the target (`value` is the name that is taken from it, if one is)
inert                       parts that are followed, but not planted in: messages, patterns, logging
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from rules.audit.mistakes.mistake import Edit, Span


@dataclass(eq=False, slots=True)
class Node:
    kind: str
    text: str = ""
    parts: list["Node"] = field(default_factory=list)
    value: Any = None
    start: int = 0
    end: int = 0
    parent: "Node | None" = field(default=None, repr=False)
    module: "Module | None" = field(default=None, repr=False)

    def walk(self) -> Iterator["Node"]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += reversed(node.parts)

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    @property
    def function(self) -> "Node | None":
        """The innermost one that it stands in."""
        return next((each for each in self.ancestors() if each.kind == "function"), None)

    @property
    def home(self) -> "Module":
        assert self.module is not None
        return self.module

    @property
    def source(self) -> str:
        return self.home.text[self.start : self.end].decode()

    @property
    def span(self) -> Span:
        return Span(self.home.file, self.start, self.end)

    @property
    def line(self) -> int:
        return self.home.text.count(b"\n", 0, self.start) + 1

    @property
    def callee(self) -> str:
        """The last word of what a call calls."""
        return self.parts[0].text if self.kind == "call" and self.parts[0].kind in ("name", "member") else ""

    @property
    def receiver(self) -> "Node | None":
        return self.parts[0].parts[0] if self.kind == "call" and self.parts[0].kind == "member" else None

    @property
    def arguments(self) -> list["Node"]:
        return [part for part in self.parts[1:] if part.kind != "pair"]

    @property
    def is_guard(self) -> bool:
        """Whether it is a test that only raises an error."""
        if (self.kind, self.text, len(self.parts)) != ("if", "statement", 2):
            return False
        last = self.parts[1].parts[-1] if self.parts[1].kind == "block" and self.parts[1].parts else self.parts[1]
        return (last.kind, last.text) == ("inert", "exit") and last.source.startswith(("raise", "throw"))

    def becomes(self, new: str) -> Edit:
        return Edit(*self.span, new)


@dataclass(eq=False)
class Module:
    file: str
    text: bytes
    root: Node
    imported: dict[str, "Module"] = field(default_factory=dict)  # The candidate's own modules, as imports spell them.

    def __post_init__(self) -> None:
        for node in self.root.walk():
            node.module = self
            for part in node.parts:
                part.parent = node
