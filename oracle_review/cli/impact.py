"""`impact`, which needs no server and imports no Django."""

import re
import sys
from argparse import ArgumentParser, Namespace
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path

from oracle_review.cli.json_output import print_json
from oracle_review.cli.opening import add_oracle_arguments, open_with_warnings
from oracle_review.cli.terminal import Terminal, warn
from rules.documents.document import Document
from rules.documents.extract import extract
from rules.documents.following import Fate, Span, marked
from rules.errors import shorten, within
from rules.oracle.files import Folder
from rules.oracle.impact import Impact, impact_of, source_named, state_of, text_of
from rules.wording import counted

Styled = tuple[str, str]
_STYLES = {"context": "yellow", "changed": "red", "ambiguous": "red", "gone": "red"}
_MOST_NAMES, _MOST_TEXTS, _KEPT_WORDS = 8, 40, 8
_INDENT, _LABEL = 2, 10


def impact_arguments(command: ArgumentParser) -> None:
    add_oracle_arguments(command)
    command.add_argument("source", metavar="SOURCE", help="the source's name in the oracle")
    command.add_argument("new_file", type=Path, metavar="NEW_FILE", help="its new revision, in any format")
    command.add_argument("--all", action="store_true", help="leave no record and no new text out of long lists")
    command.add_argument("--draft", action="store_true", help="accepted as for check, but a draft does not need it")


def impact(arguments: Namespace) -> int:
    oracle, _ = open_with_warnings(arguments.oracle, kind=None)
    source, path = source_named(oracle, arguments.source), arguments.new_file
    with within(str(path)):
        new = extract(path.name, Folder(path.parent).read(path.name))
    for notice in new.notices:
        warn(f"{path}: {notice}")
    found = impact_of(oracle, source, new)
    if arguments.json:
        print_json(found.to_data())
    else:
        _print(Terminal(sys.stdout), found, everything=arguments.all)
    return 0


def _print(terminal: Terminal, found: Impact, *, everything: bool) -> None:
    old, new = found.following.old, found.following.new
    terminal.line((found.oracle.title, "bold"), "  ", (f"{found.source}: {old.filename} → {new.filename}", "dim"))
    paragraphs: dict[tuple[Span, Span | None], list[Fate]] = {}
    for fate in found.passages:
        if fate.state != "unchanged":
            paragraphs.setdefault((fate.old_paragraph, fate.new_paragraph), []).append(fate)
    for fates in paragraphs.values():
        _print_paragraph(terminal, found, fates, everything=everything)
    marked_above = [(before, after) for before, after in paragraphs if after]
    for side, (noun, document) in enumerate((("removed", old), ("new", new))):
        spans = found.following.added if side else found.following.removed
        others = _outside(spans, sorted(pair[side] for pair in marked_above))
        if others:
            title = f"Other {noun} text" if len(others) < len(spans) else f"{noun.capitalize()} text"
            _print_texts(terminal, title, document, others if everything else others[:_MOST_TEXTS], len(others))
    terminal.line()
    for sentence in _summary(found):
        _wrap(terminal, "", [(sentence, "")], margin=0)


def _outside(spans: list[Span], paragraphs: list[Span]) -> list[Span]:
    def is_inside(span: Span) -> bool:
        at = bisect_right(paragraphs, span.start, key=lambda paragraph: paragraph.start)
        return at > 0 and span.end <= paragraphs[at - 1].end

    return [span for span in spans if not is_inside(span)]


def _print_paragraph(terminal: Terminal, found: Impact, fates: list[Fate], *, everything: bool) -> None:
    old, new, first = found.following.old, found.following.new, fates[0]
    terminal.line()
    terminal.line((old.section(first.old_paragraph.start), "bold"))
    if first.new_paragraph:
        parts = list(_marks(text_of(old, first.old_paragraph), text_of(new, first.new_paragraph)))
        if any(style for _, style in parts):
            _wrap(terminal, "paragraph", parts)
    for change in dict.fromkeys(change for fate in fates for change in fate.context_changes):
        if not change.startswith("Other words"):  # They are marked above.
            _wrap(terminal, "around it", [(change, "")])
    for fate in fates:
        records, fields = found.passages[fate]
        _wrap(terminal, fate.state, [(f"“{shorten(text_of(old, fate.old), 300)}”", "")], _STYLES[fate.state])
        for span in fate.lookalikes:
            _wrap(terminal, "", [(f"may now be at {new.section(span.start)}: “{shorten(text_of(new, span), 80)}”", "")])
        names = [f"the contract's {name}" for name in fields] + records
        shown = names if everything else names[:_MOST_NAMES]
        more = f" and {len(names) - len(shown):,} more" if len(names) > len(shown) else ""
        _wrap(terminal, "", [(f"cited by {', '.join(shown)}{more}", "dim")])


def _marks(old: str, new: str) -> Iterator[Styled]:
    """As `git diff --word-diff` writes them, so that they show without colour."""
    for segment in marked(old, new):
        if segment.kind != "same":
            yield from [(f"[-{segment.old}-]", "red")] * bool(segment.old)
            yield from [(f"{{+{segment.new}+}}", "green")] * bool(segment.new)
            continue
        words = max(segment.new, segment.old, key=len).split(" ")
        words = [""] * (segment.old.startswith(" ") and words[0] != "") + words
        yield " ".join([*words[:_KEPT_WORDS], "…", *words[-_KEPT_WORDS:]] if words[3 * _KEPT_WORDS :] else words), ""


def _print_texts(terminal: Terminal, title: str, document: Document, spans: list[Span], total: int) -> None:
    terminal.line()
    terminal.line((title, "bold"))
    section = ""
    for span in spans:
        if section != (section := document.section(span.start)):
            terminal.line(" " * _INDENT, (section, "dim"))
        _wrap(terminal, "", [(text_of(document, span), "")], margin=2 * _INDENT)
    if total > len(spans):
        terminal.line(" " * _INDENT, (f"and {total - len(spans):,} more, which --all lists", "dim"))


def _summary(found: Impact) -> Iterator[str]:
    if found.records:
        counts = ", ".join(f"{count:,} {state}" for state, count in found.counts.items() if count)
        yield f"{counted(len(found.records), 'record')} citing {found.source}: {counts}."
    else:
        yield f"No record cites {found.source}."
    if len(found.records) > found.counts["unchanged"]:
        yield "Only those that are unchanged would keep their approvals."
    if touched := [name for name, fates in found.fields.items() if state_of(fates) != "unchanged"]:
        yield f"The contract needs review too, for {', '.join(touched)}."
    if found.following.added:
        yield "Read the new text: a new exception can undo a passage that nobody touched."
    elif not found.following.removed:
        yield "No text was added or removed."


def _wrap(
    terminal: Terminal, label: str, parts: list[Styled], style: str = "dim", margin: int = _INDENT + _LABEL
) -> None:
    lines: list[list[Styled]] = [[]]
    used = margin
    for text, own in parts:
        for word in re.findall(r"\s*\S+|\s+", text):
            if word[0].isspace() and used > margin and used + len(word) > terminal.width:
                lines.append([])
                used = margin
            word = word if used > margin else word.lstrip()
            lines[-1].append((word, own))
            used += len(word)
    for number, line in enumerate(lines):
        terminal.line((f"{' ' * _INDENT}{label}".ljust(margin) if label and not number else " " * margin, style), *line)
