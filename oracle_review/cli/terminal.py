"""Wrapped, coloured lines. Colour is used only on a terminal, and never under NO_COLOR."""

import os
import re
import shutil
import sys
import textwrap
from typing import TextIO

from rules.wording import escaped

_CODES = {"bold": "1", "dim": "2", "red": "1;31", "green": "1;32", "yellow": "1;33"}
_LABEL_WIDTH = 10


class _Wrapper(textwrap.TextWrapper):
    wordsep_simple_re = re.compile(r"(?<! =)( +)(?!= )")  # So that `name = value` stays on one line.


class Terminal:
    def __init__(self, stream: TextIO) -> None:
        self.stream = stream
        self.coloured = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self.width = max(min(shutil.get_terminal_size((120, 24)).columns, 120), 50)

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if self.coloured and style and text else text

    def line(self, *parts: str | tuple[str, str]) -> None:
        """Each part is text, or text and its style. A line break in one is spelt out, so it cannot forge a line."""
        styled = [(part, "") if isinstance(part, str) else part for part in parts]
        painted = (self.paint(escaped(text).replace("\n", "\\n"), style) for text, style in styled)
        print("".join(painted), file=self.stream)

    def block(self, *lead: str | tuple[str, str], text: str) -> None:
        """For text that may have several lines, as a traceback does."""
        first, *rest = text.split("\n")
        self.line(*lead, first)
        for each in rest:
            self.line("    ", each)

    def labelled(self, lines: list[tuple[str, str]], indent: int = 2, *, margin: bool = True) -> None:
        label_width = max([_LABEL_WIDTH, *(len(label) + 1 for label, _ in lines)]) * margin
        wrapper = _Wrapper(self.width - indent - label_width, break_long_words=False, break_on_hyphens=False)
        for label, text in lines:
            for number, part in enumerate(wrapper.wrap(text) or [""]):
                self.line(" " * indent, (("" if number else label).ljust(label_width), "dim"), part)


def warn(words: str) -> None:
    Terminal(sys.stderr).line(("warning: ", "yellow"), words)
